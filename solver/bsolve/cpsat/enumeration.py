"""Visiting every solution, and finding the cells that they all share."""

from collections.abc import Callable

from bsolve.cpsat.engine import Settings, Values
from bsolve.cpsat.model import BoardModel
from bsolve.cpsat.search import find_grids

_REPEATS_BEFORE_RESTART = 50


def each_grid(board: BoardModel, settings: Settings, visit: Callable[[BoardModel, Values], bool]) -> bool:
    """Calls `visit` once for each solution's grid, for as long as it returns true. True if there are no others."""
    if board.position.spacing != "touching" or not board.groups:
        # The grid fixes every variable, so nothing comes twice and nothing need be remembered.
        return board.model.run(board.deadline, settings, on_solution=lambda value: visit(board, value)).exhausted
    seen: set[int] = set()
    patience = 0

    def visit_once(value: Values) -> bool:
        nonlocal patience
        if (cells := board.ship_cells(value)) in seen:
            patience -= 1
            return patience > 0
        seen.add(cells)
        return visit(board, value)

    # One grid can be cut into ships in very many ways. When repeats take over, exclude those seen and start again.
    while not patience:
        patience = _REPEATS_BEFORE_RESTART + len(seen)
        board.exclude(seen)
        exhausted = board.model.run(board.deadline, settings, on_solution=visit_once).exhausted
    return exhausted


def shared_cells(board: BoardModel, known: int, candidates: int) -> tuple[int, bool]:
    """Of the candidate cells, those where every solution agrees with the `known` one, and whether that is proved.

    Each round asks for a solution that differs on some remaining candidate, and so removes at least one.
    """
    while candidates:
        board.model.any_of(board.differs(known, candidates))
        found, exhausted = find_grids(board, 1)
        if not found:
            return candidates, exhausted
        candidates &= ~(known ^ next(iter(found)))
    return 0, True
