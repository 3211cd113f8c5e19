"""What a ship is: a length if it is straight, and otherwise a shape."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache
from itertools import product

from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_SHAPE_CELLS
from bsolve.puzzle.terms import HintKind
from bsolve.puzzle.values import quoted

type Cell = tuple[int, int]
type Ship = int | Shape

# The steps to the left, right, above and below.
SIDES = ((0, -1), (0, 1), (-1, 0), (1, 0))
# The sides on which each piece's ship goes on. A middle has two opposite ones, and may have more.
JOINS = {
    HintKind.SINGLE: (False, False, False, False),
    HintKind.LEFT: (False, True, False, False),
    HintKind.RIGHT: (True, False, False, False),
    HintKind.TOP: (False, False, False, True),
    HintKind.BOTTOM: (False, False, True, False),
    HintKind.TOP_LEFT: (False, True, False, True),
    HintKind.TOP_RIGHT: (True, False, False, True),
    HintKind.BOTTOM_LEFT: (False, True, True, False),
    HintKind.BOTTOM_RIGHT: (True, False, True, False),
}
PIECE_BY_JOINS: dict[tuple[bool, ...], HintKind] = {
    **dict.fromkeys(product((False, True), repeat=4), HintKind.MIDDLE),
    **{joins: piece for piece, joins in JOINS.items()},
}


class Shape(str):
    """A bent or wide ship as it lies, spelt like `X./XX`. In a fleet it may be turned and mirrored."""

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """In reading order, from the top left of the box around it."""
        return _cells_in(self)

    @cached_property
    def pieces(self) -> tuple[HintKind, ...]:
        return pieces_of(self.cells)

    @cached_property
    def turns(self) -> tuple[Shape, ...]:
        """Its different rotations and reflections. Every spelling of one shape has them in the same order."""
        turned = (
            [(down * cell[swap], across * cell[not swap]) for cell in self.cells]
            for swap, down, across in product((False, True), (1, -1), (1, -1))
        )
        return tuple(sorted(set(map(_spelt, turned))))

    @property
    def height(self) -> int:
        return self.count("/") + 1

    @property
    def width(self) -> int:
        return len(self.partition("/")[0])


def size_of(ship: Ship) -> int:
    return ship if isinstance(ship, int) else len(ship.cells)


def standard(ship: Ship) -> Ship:
    """What all the spellings of one ship have in common."""
    return ship if isinstance(ship, int) else ship.turns[0]


def pieces_of(cells: Collection[Cell]) -> tuple[HintKind, ...]:
    """The piece at each cell of one ship."""
    own = set(cells)
    return tuple(
        PIECE_BY_JOINS[tuple((row + down, col + across) in own for down, across in SIDES)] for row, col in cells
    )


def ship_on(cells: Collection[Cell]) -> Ship:
    """The ship that covers these joined cells."""
    is_straight = any(len(set(axis)) == 1 for axis in zip(*cells, strict=True))
    return len(cells) if is_straight else _spelt(cells)


@lru_cache(maxsize=1024)
def parse_shape(text: str) -> Ship:
    """From rows of `X` and `.` with `/` between them. A straight shape is the same ship as its length."""
    spelling = text.strip().upper()
    if not re.fullmatch(r"[X./]*X[X./]*", spelling[: MAX_SHAPE_CELLS**2]):
        raise InputError(f'{quoted(text)} is not a ship: give its length as a whole number, or a shape such as "X./XX"')
    if spelling.count("X") > MAX_SHAPE_CELLS or len(spelling) > MAX_SHAPE_CELLS**2:
        raise InputError(f"the shape {quoted(text)} is larger than the limit of {MAX_SHAPE_CELLS} cells")
    if len(set(map(len, spelling.split("/")))) > 1:
        raise InputError(f"the rows of the shape {quoted(text)} differ in length: fill them out with .")
    cells = _cells_in(spelling)
    reached = [cells[0]]
    for row, col in reached:
        reached += {(row + down, col + across) for down, across in SIDES}.intersection(cells).difference(reached)
    if len(reached) < len(cells):
        raise InputError(f"the shape {quoted(text)} is in more than one piece: a ship's cells are joined by edges")
    return ship_on(cells)


def _cells_in(spelling: str) -> tuple[Cell, ...]:
    rows = enumerate(spelling.split("/"))
    return tuple((row, col) for row, marks in rows for col, mark in enumerate(marks) if mark == "X")


def _spelt(cells: Iterable[Cell]) -> Shape:
    own = set(cells)
    rows, cols = (range(min(axis), max(axis) + 1) for axis in zip(*own, strict=True))
    return _shape("/".join("".join(".X"[(row, col) in own] for col in cols) for row in rows))


# One object for each spelling, so that its cells and turns are worked out once.
_shape = lru_cache(maxsize=4096)(Shape)
