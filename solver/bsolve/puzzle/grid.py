"""Grids: lists of strings of `X` (ship) and `.` (water). A player's marks may also hold `?` (unknown)."""

from collections.abc import Iterable, Iterator, Sequence

from bsolve.puzzle.placement import Cell, Placement
from bsolve.puzzle.terms import HintKind

type Grid = list[str]

SHIP = "X"
WATER = "."
UNKNOWN = "?"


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
