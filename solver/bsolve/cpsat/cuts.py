"""The ways to cut one grid into the fleet, where a caller's constraints may allow some and not others."""

from collections.abc import Callable

from bsolve.bitboard.position import Position
from bsolve.cpsat.engine import Listener
from bsolve.cpsat.model import BoardModel
from bsolve.puzzle.deadline import Deadline


def count_cuts(build: Callable[..., BoardModel], position: Position, cells: int, deadline: Deadline) -> int:
    """Each cut is excluded as it is found, since the caller's own variables could repeat it any number of times."""
    position = position.copy()
    position.settle(cells, position.frame.full ^ cells)
    board = build(position, deadline, every_placement=True)
    variables = [variable for _, variable in board.placements()]
    chosen: list[list[int]] = []

    def note(solution: Listener) -> bool:
        chosen.append([~variable for variable in variables if solution.SolutionIntegerValue(variable)])
        return False

    while True:
        known = len(chosen)
        exhausted = board.model.run(deadline, on_solution=note).exhausted
        if len(chosen) > known:
            board.model.any_of(chosen[-1])
        elif exhausted:
            return known
        deadline.check()
