"""A puzzle as a list of typed clues. Code that matches on `Clue` cannot pass strict mypy and miss a kind."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import product
from typing import assert_never

from bsolve.puzzle.grid import SHIP, UNKNOWN, WATER, Grid
from bsolve.puzzle.schema import CellNumber, Hint, Outline, Puzzle
from bsolve.puzzle.shapes import Cell
from bsolve.puzzle.terms import HintKind
from bsolve.puzzle.words import PIECE_NAMES, cell_name, hint_name, line_name


class ClueKind(StrEnum):
    """`rule` is a caller's own constraints."""

    ROW = "row"
    COL = "col"
    HINT = "hint"
    MINESWEEPER = "minesweeper"
    LIGHTHOUSE = "lighthouse"
    REGION = "region"
    OUTLINE = "outline"
    FLEET = "fleet"
    RULE = "rule"


# A clue's kind, and its place in the puzzle's list of that kind.
type ClueKey = tuple[ClueKind, int | None]

# The puzzle's key that lists each kind.
CLUE_KEYS = {
    ClueKind.ROW: "rows",
    ClueKind.COL: "cols",
    ClueKind.HINT: "hints",
    ClueKind.MINESWEEPER: "minesweeper",
    ClueKind.LIGHTHOUSE: "lighthouses",
    ClueKind.REGION: "regions",
    ClueKind.OUTLINE: "outlines",
}


@dataclass(frozen=True, slots=True)
class LineCount:
    """A row or column holds `count` ship cells: the quick case of a `CellSum`."""

    is_row: bool
    index: int
    count: int


@dataclass(frozen=True, slots=True)
class CellSum:
    """The `weights` of the cells under ships add up to `count`, and the cells in `water` are water.

    It is a weighted row or column, a minesweeper number, a lighthouse or a region. `subject` names it, as "row 3".
    """

    kind: ClueKind
    index: int
    subject: str
    count: int
    weights: dict[Cell, int]
    water: tuple[Cell, ...] = ()


type Clue = LineCount | CellSum | Hint | Outline

_line_count = lru_cache(maxsize=4096)(LineCount)


def clues_of(puzzle: Puzzle) -> list[Clue]:
    """All that a solution must meet, apart from the fleet and the spacing."""
    clues: list[Clue] = [
        _weighted_line(puzzle.weights, is_row, index, count) if puzzle.weights else _line_count(is_row, index, count)
        for is_row, counts in ((True, puzzle.rows), (False, puzzle.cols))
        for index, count in enumerate(counts)
        if count is not None
    ]
    clues += puzzle.hints
    if puzzle.version > 1:
        clues += [*_other_sums(puzzle), *puzzle.outlines]
    return clues


def _weighted_line(weights: list[list[int]], is_row: bool, index: int, count: int) -> CellSum:
    cells = product([index], range(len(weights[0]))) if is_row else product(range(len(weights)), [index])
    kind = ClueKind.ROW if is_row else ClueKind.COL
    return CellSum(kind, index, line_name(is_row, index), count, {(row, col): weights[row][col] for row, col in cells})


def _other_sums(puzzle: Puzzle) -> Iterator[CellSum]:
    for index, number in enumerate(puzzle.minesweeper):
        yield minesweeper_sum(number, puzzle.height, puzzle.width, index)
    for index, number in enumerate(puzzle.lighthouses):
        yield lighthouse_sum(number, puzzle.height, puzzle.width, index)
    for index, region in enumerate(puzzle.regions):
        subject = f"region {index + 1} (at {cell_name(*min(region.cells))})"
        yield CellSum(ClueKind.REGION, index, subject, region.count, dict.fromkeys(region.cells, 1))


def minesweeper_sum(number: CellNumber, height: int, width: int, index: int = 0) -> CellSum:
    own = number.row, number.col
    around = {cell: 1 for cell in _block(own, height, width) if cell != own}
    return CellSum(ClueKind.MINESWEEPER, index, f"the block around {cell_name(*own)}", number.count, around, (own,))


def lighthouse_sum(number: CellNumber, height: int, width: int, index: int = 0) -> CellSum:
    own = number.row, number.col
    beams = dict.fromkeys([*product([number.row], range(width)), *product(range(height), [number.col])], 1)
    subject = f"the lighthouse at {cell_name(*own)}"
    return CellSum(ClueKind.LIGHTHOUSE, index, subject, number.count, beams, _block(own, height, width))


def _block(centre: Cell, height: int, width: int) -> tuple[Cell, ...]:
    row, col = centre
    return tuple(product(range(max(row - 1, 0), min(row + 2, height)), range(max(col - 1, 0), min(col + 2, width))))


def hinted_marks(puzzle: Puzzle) -> Grid:
    """The board before any step: the cells that the clues state outright, and `?` for the rest."""
    marks = [[UNKNOWN] * puzzle.width for _ in puzzle.rows]
    for clue in clues_of(puzzle):
        if isinstance(clue, Hint):
            marks[clue.row][clue.col] = WATER if clue.kind is HintKind.WATER else SHIP
        elif isinstance(clue, CellSum):
            for row, col in clue.water:
                marks[row][col] = WATER
    return list(map("".join, marks))


@dataclass(frozen=True, slots=True)
class Citation:
    """A clue, or the fleet, as a report names it. `index` is its place in that list of the puzzle.

    `count` is a sum's number, and `hint` is a hint or an outline.
    """

    kind: ClueKind
    index: int | None
    text: str
    count: int | None = None
    hint: Hint | Outline | None = None

    @property
    def key(self) -> ClueKey:
        return self.kind, self.index


FLEET = Citation(ClueKind.FLEET, None, "the fleet")


def citations(puzzle: Puzzle) -> list[Citation]:
    """One for each of `clues_of`, in the same order."""
    cited = []
    hints = outlines = 0
    for clue in clues_of(puzzle):
        match clue:
            case LineCount(is_row, index, count):
                kind = ClueKind.ROW if is_row else ClueKind.COL
                cited.append(Citation(kind, index, f"the {count} of {line_name(is_row, index)}", count))
            case CellSum():
                cited.append(Citation(clue.kind, clue.index, f"the {clue.count} of {clue.subject}", clue.count))
            case Hint():
                cited.append(Citation(ClueKind.HINT, hints, hint_name(clue.row, clue.col, clue.kind), hint=clue))
                hints += 1
            case Outline():
                text = f"the outline of a {PIECE_NAMES[clue.kind]} at {cell_name(clue.row, clue.col)}"
                cited.append(Citation(ClueKind.OUTLINE, outlines, text, hint=clue))
                outlines += 1
            case _:
                assert_never(clue)
    return cited


def without(puzzle: Puzzle, dropped: Iterable[Citation]) -> Puzzle:
    """A dropped count is hidden, and a dropped fleet is "any"."""
    gone: dict[ClueKind, set[int | None]] = {}
    for clue in dropped:
        gone.setdefault(clue.kind, set()).add(clue.index)
    changes: dict[str, object] = {"fleet": "any"} if ClueKind.FLEET in gone else {}
    for kind in gone.keys() & CLUE_KEYS:
        listed = enumerate(getattr(puzzle, CLUE_KEYS[kind]))
        if kind in (ClueKind.ROW, ClueKind.COL):
            changes[CLUE_KEYS[kind]] = [None if index in gone[kind] else count for index, count in listed]
        else:
            changes[CLUE_KEYS[kind]] = [clue for index, clue in listed if index not in gone[kind]]
    return puzzle.model_copy(update=changes)
