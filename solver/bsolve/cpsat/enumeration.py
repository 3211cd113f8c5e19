"""Visiting every solution, and finding the cells that they all share."""

from collections.abc import Callable

from bsolve.cpsat.engine import Values
from bsolve.cpsat.model import BoardModel
from bsolve.cpsat.search import Stage, in_stages, optimise, run_stage


def each_grid(board: BoardModel, visit: Callable[[int], bool]) -> bool:
    """Calls `visit` with each solution's ship cells, once each, while it returns true. True if there are no others."""
    seen: set[int] = set()
    exhausted = stopped = False

    def keep(value: Values) -> bool:
        nonlocal stopped
        cells = board.ship_cells(value)
        if cells not in seen:
            seen.add(cells)
            stopped = not visit(cells)
        return not stopped

    def attempt(stage: Stage) -> bool:
        nonlocal exhausted
        exhausted = run_stage(board, stage, keep).exhausted
        return exhausted or stopped

    in_stages(board, attempt)
    return exhausted


def shared_cells(board: BoardModel, known: int, candidates: int) -> tuple[int, bool]:
    """Of the candidate cells, those where every solution agrees with the `known` one, and whether that is proved.

    Each round asks for a solution that differs on some remaining candidate, and so removes at least one.
    """
    while candidates:
        board.model.any_of(board.differs(known, candidates))
        outcome = optimise(board)
        if outcome.values is None:
            return candidates, outcome.exhausted
        candidates &= ~(known ^ board.ship_cells(outcome.values.__getitem__))
    return 0, True
