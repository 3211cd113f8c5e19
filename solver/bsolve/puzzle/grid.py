"""Grids: lists of strings of `X` (ship) and `.` (water). A player's marks may also hold `?` (unknown)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from bsolve.puzzle.placement import Cell, Placement
from bsolve.puzzle.terms import HintKind

type Grid = list[str]

SHIP = "X"
WATER = "."
UNKNOWN = "?"
# Only on a board of the two-player game.
SUNK = "S"


class Board(list[str]):
    """A grid that remembers what else its file said: the pieces that its letters show, and how it is cut into ships."""

    def __init__(
        self, rows: Iterable[str], shapes: Mapping[Cell, HintKind] | None = None, ships: list[Placement] | None = None
    ) -> None:
        super().__init__(rows)
        self.shapes = {} if shapes is None else shapes
        self.ships = ships


def grid_of(ships: Iterable[Placement], height: int, width: int) -> Grid:
    cells = [[WATER] * width for _ in range(height)]
    for ship in ships:
        for row, col in ship.cells:
            cells[row][col] = SHIP
    return ["".join(row) for row in cells]


def shapes_of(ships: Iterable[Placement]) -> dict[Cell, HintKind]:
    return {cell: shape for ship in ships for cell, shape in zip(ship.cells, ship.shapes, strict=True)}


def transposed(grid: Sequence[str]) -> Grid:
    return list(map("".join, zip(*grid, strict=True)))


def symmetries(grid: Sequence[str]) -> Iterator[Grid]:
    """The eight rotations and reflections."""
    for turned in (list(grid), transposed(grid)):
        for mirrored in (turned, [row[::-1] for row in turned]):
            yield mirrored
            yield mirrored[::-1]
