"""The shape to draw in each cell, in the terminal and on paper alike."""

from collections.abc import Sequence

from bsolve.puzzle.grid import SHIP, UNKNOWN, WATER
from bsolve.puzzle.placement import Cell
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.shapes import PIECE_BY_JOINS
from bsolve.puzzle.terms import HintKind


def hinted_cells(puzzle: Puzzle) -> dict[Cell, HintKind]:
    """Where a cell is given twice, its shape says more than `ship` does."""
    hints = sorted(puzzle.hints, key=lambda hint: hint.kind != HintKind.SHIP)
    return {(hint.row, hint.col): hint.kind for hint in hints}


def settled_shapes(grid: Sequence[str], *, bent: bool = False) -> dict[Cell, HintKind]:
    """The shapes that the marks leave in no doubt, where ships share no edge. `bent` says that ships may turn."""
    border = WATER * (len(grid[0]) + 2)
    padded = [border, *(f"{WATER}{row}{WATER}" for row in grid), border]
    shapes = {}
    for row, marks in enumerate(grid):
        for col in (col for col, mark in enumerate(marks) if mark == SHIP):
            beside, upright = padded[row + 1][col : col + 3 : 2], padded[row][col + 1] + padded[row + 2][col + 1]
            if not bent and SHIP in beside and SHIP in upright:
                continue
            if not bent:
                beside, upright = WATER * 2 if SHIP in upright else beside, WATER * 2 if SHIP in beside else upright
            if UNKNOWN not in beside + upright or SHIP * 2 in (beside, upright):
                shapes[row, col] = PIECE_BY_JOINS[tuple(mark == SHIP for mark in beside + upright)]
    return shapes
