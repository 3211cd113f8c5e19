"""The ways to cut one grid into the fleet, where a caller's constraints may allow some and not others."""

from collections.abc import Callable
from typing import Any

from bsolve.bitboard.position import Position
from bsolve.cpsat.embed import build_with_constraints
from bsolve.cpsat.engine import Listener
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.schema import Puzzle


def count_cuts(
    puzzle: Puzzle, constraints: Callable[[Any, Any], object], position: Position, cells: int, deadline: Deadline
) -> int:
    """Each cut is excluded as it is found, since the caller's own variables could repeat it any number of times."""
    position = position.copy()
    position.settle(cells, position.frame.full ^ cells)
    board = build_with_constraints(puzzle, constraints, position, deadline, every_placement=True)
    variables = [variable for _, variable in board.placements()]

    def note(solution: Listener) -> bool:
        chosen.append([~variable for variable in variables if solution.SolutionIntegerValue(variable)])
        return False

    chosen: list[list[int]] = []
    while True:
        known = len(chosen)
        exhausted = board.model.run(deadline, on_solution=note).exhausted
        if len(chosen) > known:
            board.model.any_of(chosen[-1])
        elif exhausted:
            return known
        deadline.check()
