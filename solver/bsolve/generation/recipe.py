"""A request once it is checked, with its defaults filled in."""

from collections.abc import Iterable
from math import inf, isqrt
from typing import Any

from bsolve.bitboard.frame import Frame, frame_of, indices
from bsolve.check.rows import BoardRows, clean_rows
from bsolve.check.validator import validate
from bsolve.deduce.grading import GRADES, TECHNIQUE_GRADES
from bsolve.generation.layouts import fresh_seed
from bsolve.generation.request import Request, parse_cells, parse_kinds, parse_lines, parse_score, parse_technique
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.faults import area_with_margin
from bsolve.puzzle.fleet import SizeSpec, default_fleet, parse_fleet, parse_size
from bsolve.puzzle.grid import Board
from bsolve.puzzle.shapes import Shape, Ship, standard
from bsolve.puzzle.terms import Grade, Variant, choose
from bsolve.puzzle.values import whole
from bsolve.puzzle.words import cell_name, column_name

_NEAREST_TO_MEDIUM = (Grade.MEDIUM, Grade.EASY, Grade.HARD, Grade.EXPERT, Grade.EXTREME)
_WITHOUT_COUNTS = (Variant.MINESWEEPER, Variant.LIGHTHOUSES, Variant.RETROGRADE)
# The share of the board that published fleets of shapes fill, with their margins.
_FULLEST = 0.64


class Recipe:
    """Cells are bitboards. `drawn` is the ships of the setter's own layout, and `hidden` the lines chosen, rows first.

    `grades` are those that the request allows, the best first. Under constraints it is `[None]`.
    """

    def __init__(self, request: Request) -> None:
        self.variant = None if request.variant is None else choose(Variant, request.variant)
        self.height, self.width, self.fleet, self.drawn = _board(request, self.variant)
        self.variants: list[Variant] = [] if self.variant is None or self.variant is Variant.SHAPES else [self.variant]
        self.variants += [Variant.SHAPES] * _is_bent(self.fleet)
        self.seed = fresh_seed() if request.seed is None else whole(request.seed, "the seed", None)
        self.constraints, self.certify = request.constraints, request.certify
        self.time_limit, self.stop = request.time_limit, request.stop
        self.min_score, self.max_score = parse_score(request.min_score), parse_score(request.max_score)
        self.needs = None if request.needs is None else parse_technique(request.needs)
        self.grades = self._grades(None if request.difficulty is None else choose(Grade, request.difficulty))
        self.max_hints = None if request.max_hints is None else whole(request.max_hints, "the most hints")
        self.hint_kinds = None if request.hint_kinds is None else parse_kinds(request.hint_kinds)
        self.symmetric = bool(request.symmetric)
        self.pin = self.paired(parse_cells(request.pin, self.frame))
        self.forbid = self.paired(parse_cells(request.forbid, self.frame))
        self.hide_counts = whole(request.hide_counts, "the number of counts to hide")
        self.hidden = parse_lines(request.hide_rows, self.height, True)
        self.hidden += [self.height + col for col in parse_lines(request.hide_cols, self.width, False)]
        self._check_choices()
        self.options = self._options()

    @property
    def frame(self) -> Frame:
        return frame_of(self.height, self.width)

    @property
    def countable_lines(self) -> range:
        """The lines, rows first, that the variant gives counts to."""
        if self.variant in _WITHOUT_COUNTS:
            return range(0)
        return range(self.height if self.variant is Variant.REGIONS else self.height + self.width)

    @property
    def shows_counts(self) -> bool:
        return len(self.countable_lines) > self.hide_counts + len(self.hidden)

    def paired(self, cells: int) -> int:
        """The cells, with those opposite them if hints are to be symmetric."""
        return cells | half_turned(self.frame, cells) if self.symmetric else cells

    def _grades(self, difficulty: Grade | None) -> list[Grade | None]:
        if self.constraints is not None:
            if (difficulty, self.needs, self.min_score, self.max_score) != (None,) * 4:
                raise InputError("a puzzle under constraints has no grade: leave out difficulty, scores and needs")
            return [None]
        least = -inf if self.min_score is None else self.min_score
        most = inf if self.max_score is None else self.max_score
        if least > most:
            raise InputError(f"the least score, {least:g}, is above the most, {most:g}")
        grades = [difficulty] if difficulty else _NEAREST_TO_MEDIUM
        # A grade's scores lie strictly between its number and the next.
        grades = [grade for grade in grades if least - 1 < GRADES.index(grade) + 1 < most]
        if not grades:
            low, high = (GRADES.index(difficulty) + 1, GRADES.index(difficulty) + 2) if difficulty else (1, 6)
            raise InputError(f"no score is in that range: {difficulty or 'all'} puzzles score between {low} and {high}")
        if self.needs:
            easiest = TECHNIQUE_GRADES[self.needs]
            grades = [grade for grade in GRADES[GRADES.index(easiest) :] if grade in grades]
            if not grades:
                raise InputError(f'a puzzle that needs "{self.needs}" is at least {easiest}: ask for no less')
            # Some medium techniques are outdone by plainer ones until the puzzle is hard.
            grades = grades[: 2 if grades[0] is Grade.MEDIUM else 1]
        return list(grades)

    def _check_choices(self) -> None:
        lines, hidden = self.countable_lines, self.hide_counts + len(self.hidden)
        if hidden > len(lines):
            board = f"{self.height}x{self.width} {f'{self.variant} puzzle' if self.variant else 'board'}"
            raise InputError(f"a {board} has {len(lines)} counts, so {hidden} cannot be hidden")
        if self.hidden and self.hidden[-1] not in lines:
            raise InputError(f"a {self.variant} puzzle has no column counts to hide")
        if both := self.pin & self.forbid:
            turned = ", or lies opposite one that is" if self.symmetric else ""
            raise InputError(f"{self.names(both)[0]} is both pinned and forbidden{turned}")
        if self.max_hints is not None and self.pin.bit_count() > self.max_hints:
            raise InputError(f"{self.pin.bit_count()} hints are pinned, but the most allowed is {self.max_hints}")

    def _options(self) -> dict[str, Any]:
        """The keywords in use, as JSON, apart from those that every puzzle records."""
        options = {
            "variant": None if self.variant in (None, Variant.SHAPES) else str(self.variant),
            "min_score": self.min_score,
            "max_score": self.max_score,
            "needs": self.needs,
            "max_hints": self.max_hints,
            "hint_kinds": [kind.value for kind in self.hint_kinds or ()] or None,
            "symmetric": self.symmetric or None,
            "pin": self.names(self.pin) or None,
            "forbid": self.names(self.forbid) or None,
            "hide_counts": self.hide_counts or None,
            "hide_rows": [str(line + 1) for line in self.hidden if line < self.height] or None,
            "hide_cols": [column_name(line - self.height) for line in self.hidden if line >= self.height] or None,
            "from_board": bool(self.drawn) or None,
            "constraints": self.constraints is not None or None,
        }
        return {name: value for name, value in options.items() if value is not None}

    def names(self, cells: int) -> list[str]:
        return [cell_name(*divmod(index, self.width + 1)) for index in indices(cells)]


def half_turned(frame: Frame, cells: int) -> int:
    return int(f"{cells:0{frame.size - 1}b}"[::-1], 2)


def _board(request: Request, variant: Variant | None) -> tuple[int, int, list[Ship], list[int]]:
    """The height, the width, the fleet and the drawn ships."""
    fleet, drawn = None if request.fleet is None else parse_fleet(request.fleet), list[int]()
    if request.from_board is not None:
        height, width, fleet, drawn = _drawn_board(request.from_board, request.size, fleet, variant)
    else:
        if fleet is None and variant is Variant.SHAPES:
            fleet = parse_fleet("tetrominoes")
        height, width = parse_size(_side_for(fleet or []) if request.size is None else request.size)
        fleet = [*default_fleet(height, width)] if fleet is None else fleet
    if not fleet:
        raise InputError("a puzzle needs at least one ship")
    if variant is Variant.SHAPES and not _is_bent(fleet):
        raise InputError("the variant shapes needs a bent ship: give a fleet such as tetrominoes, or 3,X./XX")
    return height, width, fleet, drawn


def _drawn_board(
    board: BoardRows, size: SizeSpec | None, fleet: list[Ship] | None, variant: Variant | None
) -> tuple[int, int, list[Ship], list[int]]:
    """A bent ship is more likely a slip than a wish, unless the fleet or the variant asks for one."""
    grid = list(clean_rows(board))
    frame = frame_of(*parse_size((len(grid), len(grid[0]))))
    drawn = list(frame.joined(frame.read(grid)))
    found = parse_fleet(frame.placement_on(ship).ship for ship in drawn)
    expected = fleet or (found if variant is Variant.SHAPES else "any")
    for problem in validate(board if isinstance(board, Board) else grid, expected, size=size).problems:
        advice = " For bent ships, give their fleet or the variant shapes." if _is_bent(found) and not fleet else ""
        raise InputError(f"the board is not a legal layout. {problem.text}{advice}")
    return frame.height, frame.width, fleet or parse_fleet(map(standard, found)), drawn


def _is_bent(fleet: Iterable[Ship]) -> bool:
    return Shape in map(type, fleet)


def _side_for(fleet: list[Ship]) -> int:
    if not _is_bent(fleet):
        return 10
    spans = [max(ship.height, ship.width) if isinstance(ship, Shape) else ship for ship in fleet]
    return max(isqrt(int(sum(map(area_with_margin, fleet)) / _FULLEST)), max(spans) + 2)
