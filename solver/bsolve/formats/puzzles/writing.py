"""What the writers share. Each declares its `Capacity`, so that a clue is refused by name and never dropped."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple, assert_never

from bsolve.formats.symbols import Alphabet, by_kind
from bsolve.puzzle.clues import CellSum, LineCount, clues_of
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import sizes_of
from bsolve.puzzle.grid import shapes_of
from bsolve.puzzle.limits import MAX_PUZZLE_SIDE
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Hint, Outline, Puzzle
from bsolve.puzzle.shapes import Ship
from bsolve.puzzle.terms import Spacing, Variant
from bsolve.puzzle.words import cell_name, hint_name, line_name, listed

_VARIANT_NAMES = {
    Variant.DIGITAL: "the weights of a digital puzzle",
    Variant.MINESWEEPER: "minesweeper numbers",
    Variant.RETROGRADE: "the outlines of a retrograde puzzle",
    Variant.SHAPES: "the shapes and corner pieces of bent ships",
}


class Capacity(NamedTuple):
    """What a format can hold. `house_rules` are a spacing other than apart, and the fleet "any"."""

    pieces: Alphabet
    variants: Collection[Variant] = ()
    house_rules: bool = False
    hidden_counts: bool = True
    largest_count: int = 10**9 - 1
    longest_ship: int = MAX_PUZZLE_SIDE
    sides: range = range(1, MAX_PUZZLE_SIDE + 1)
    square_only: bool = False

    def check(self, puzzle: Puzzle) -> None:
        self.check_variants(puzzle)
        self._check_rules(puzzle)
        for is_row, counts in ((True, puzzle.rows), (False, puzzle.cols)):
            if None in counts and not self.hidden_counts:
                raise cannot_hold(f"the hidden count of {line_name(is_row, counts.index(None))}")
        for clue in clues_of(puzzle):
            match clue:
                case LineCount(is_row, index, count):
                    self._check_count(count, line_name(is_row, index))
                case CellSum():
                    self._check_count(clue.count, clue.subject)
                case Hint() | Outline():
                    if clue.kind not in self.pieces.values():
                        raise cannot_hold(f'the "{clue.kind}" hint at {cell_name(clue.row, clue.col)}')
                case _:
                    assert_never(clue)

    def check_variants(self, puzzle: Puzzle) -> None:
        if others := [variant for variant in puzzle.variants if variant not in self.variants]:
            raise cannot_hold(listed([_VARIANT_NAMES.get(variant, variant) for variant in others], "or"))

    def _check_rules(self, puzzle: Puzzle) -> None:
        size = f"the size {puzzle.height}x{puzzle.width}"
        if puzzle.height not in self.sides or puzzle.width not in self.sides:
            sides = f"{self.sides[0]} to {self.sides[-1]}" if len(self.sides) > 1 else f"always {self.sides[0]}"
            raise cannot_hold(f"{size}: its sides are {sides}")
        if self.square_only and puzzle.height != puzzle.width:
            raise cannot_hold(f"{size}: its boards are square")
        if puzzle.spacing is not Spacing.APART and not self.house_rules:
            raise cannot_hold(f'the spacing "{puzzle.spacing}": its ships always lie apart')
        if puzzle.fleet == "any" and not self.house_rules:
            raise cannot_hold('the fleet "any": it lists every ship')
        for ship in ships_of(puzzle):
            length = ship if isinstance(ship, int) else max(ship.height, ship.width)
            if length > self.longest_ship:
                raise cannot_hold(f"a ship of length {length}: its longest is {self.longest_ship}")

    def _check_count(self, count: int, subject: str) -> None:
        if count > self.largest_count:
            raise cannot_hold(f"the count {count} of {subject}: its largest is {self.largest_count}")


def cannot_hold(what: str) -> InputError:
    """`dumps` puts the format's name in front."""
    return InputError(f"cannot hold {what}")


def ships_of(puzzle: Puzzle) -> list[Ship]:
    return [] if puzzle.fleet == "any" else puzzle.fleet


def tally_of(fleet: Iterable[Ship]) -> list[int]:
    """The number of ships of each length from 1 up."""
    numbers = Counter(sizes_of(fleet))
    return [numbers[length + 1] for length in range(max(numbers, default=0))]


def hint_grid(puzzle: Puzzle, symbols: Alphabet, blank: str) -> list[list[str]]:
    written = by_kind(symbols)
    cells = [[blank] * puzzle.width for _ in puzzle.rows]
    drawn: list[Hint | Outline] = [*puzzle.hints, *puzzle.outlines]
    for hint in drawn:
        if cells[hint.row][hint.col] not in (blank, written[hint.kind]):
            raise cannot_hold(f"two hints in one cell: {hint_name(hint.row, hint.col, hint.kind)} is the second")
        cells[hint.row][hint.col] = written[hint.kind]
    return cells


def answer_grid(puzzle: Puzzle, ships: Iterable[Placement], symbols: Alphabet, water: str) -> list[list[str]]:
    written = by_kind(symbols)
    cells = [[water] * puzzle.width for _ in puzzle.rows]
    for (row, col), shape in shapes_of(ships).items():
        cells[row][col] = written[shape]
    return cells


def text_of(rows: Iterable[Iterable[object]], gap: str = "") -> str:
    return "".join(f"{gap.join(map(str, row))}\n" for row in rows)
