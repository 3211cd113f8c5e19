"""The shape to draw in each cell, in the terminal and on paper alike."""

from collections.abc import Sequence

from bsolve.puzzle.grid import SHIP, WATER
from bsolve.puzzle.placement import Cell
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import HintKind


def hinted_cells(puzzle: Puzzle) -> dict[Cell, HintKind]:
    """Where a cell is given twice, its shape says more than `ship` does."""
    hints = sorted(puzzle.hints, key=lambda hint: hint.kind != HintKind.SHIP)
    return {(hint.row, hint.col): hint.kind for hint in hints}


def settled_shapes(grid: Sequence[str]) -> dict[Cell, HintKind]:
    """The shapes that the marks leave in no doubt, where ships share no edge."""
    border = WATER * (len(grid[0]) + 2)
    padded = [border, *(f"{WATER}{row}{WATER}" for row in grid), border]
    across = {".X": HintKind.LEFT, "X.": HintKind.RIGHT, "XX": HintKind.MIDDLE}
    down = {".X": HintKind.TOP, "X.": HintKind.BOTTOM, "XX": HintKind.MIDDLE}
    shapes = {}
    for row, marks in enumerate(grid):
        for col in (col for col, mark in enumerate(marks) if mark == SHIP):
            beside, upright = padded[row + 1][col : col + 3 : 2], padded[row][col + 1] + padded[row + 2][col + 1]
            if beside == upright == WATER * 2:
                shapes[row, col] = HintKind.SINGLE
            elif (SHIP in beside) != (SHIP in upright) and (shape := across.get(beside) or down.get(upright)):
                shapes[row, col] = shape
    return shapes
