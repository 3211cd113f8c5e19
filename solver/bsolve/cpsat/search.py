"""Running the model in stages: lean first, and heavier only when a fixed amount of work has not been enough."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, count
from typing import NamedTuple

from bsolve.cpsat.engine import LEAN, Model, Outcome, Settings, Values
from bsolve.cpsat.model import BoardModel
from bsolve.cpsat.redundant import bound_crowding, count_ships_by_line
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.placement import Placement

# Each solution's ships, by its ship cells.
type Found = dict[int, list[Placement]]


class Strategy(NamedTuple):
    """A way to search: CP-SAT's settings, and what adds the redundant constraints that help them."""

    settings: Settings
    add_redundant: Callable[[BoardModel, Model], None] | None = None


# Conflicts are so cheap here that shortening them does not pay: on crowded boards it costs half as much again.
_PLAIN = LEAN | {"binary_minimization_algorithm": "NO_BINARY_MINIMIZATION"}
# The quickest on most puzzles.
IN_ORDER = Strategy(_PLAIN | {"search_branching": "FIXED_SEARCH"})
# Several times as quick on crowded boards.
LEARNING = Strategy(_PLAIN | {"default_restart_algorithms": "LUBY_RESTART"}, count_ships_by_line)
# Far slower on puzzles, but it alone sees that a fleet is too large for its room.
RELAXED = Strategy(LEAN | {"linearization_level": 2}, bound_crowding)
_GROWTH = 4


class Stage(NamedTuple):
    """`budget` is in CP-SAT's deterministic time, so the same puzzle takes the same path on any machine."""

    strategy: Strategy
    budget: float | None


FIRST_STAGE = Stage(IN_ORDER, 0.015)


def later_stages(best: Strategy, second: Strategy) -> Iterator[list[Stage]]:
    """Endless rounds with growing budgets. No one setting wins, so each gets a share."""
    for number in count():
        seed = {"random_seed": number + 1}
        shares = (best, 1), (RELAXED, 0.05), (second, 0.5)
        yield [
            Stage(strategy._replace(settings=strategy.settings | seed), share * _GROWTH**number)
            for strategy, share in shares
        ]


def run_stage(board: BoardModel, stage: Stage, on_solution: Callable[[Values], bool] | None = None) -> Outcome:
    settings, add_redundant = stage.strategy
    model = board.model
    if add_redundant:
        # On a copy, since they would slow the other stages.
        model = model.copy()
        add_redundant(board, model)
    return model.run(board.deadline, settings, budget=stage.budget, on_solution=on_solution)


def add_grids(board: BoardModel, stage: Stage, found: Found, limit: int) -> bool:
    """Adds solutions to `found` until it holds `limit`. True if the board is proved to have no others."""
    repeated = True

    def keep(value: Values) -> bool:
        nonlocal repeated
        cells = board.ship_cells(value)
        repeated = cells in found
        found[cells] = board.ships(value, cells)
        return len(found) < limit and not repeated

    # Where ships may touch, one grid can be cut into ships in very many ways: exclude it, and start again.
    while repeated:
        repeated = False
        board.exclude(found)
        exhausted = run_stage(board, stage, keep).exhausted
    return exhausted


def find_grids(board: BoardModel, limit: int) -> tuple[Found, bool]:
    """Up to `limit` solutions, and whether there are proved to be no others."""
    found: Found = {}
    # Time can also run out while a stage is set up, and what was found before that still counts.
    with suppress(OutOfTime):
        for stage in chain([FIRST_STAGE], chain.from_iterable(later_stages(LEARNING, IN_ORDER))):
            if add_grids(board, stage, found, limit):
                return found, True
            if len(found) == limit or not board.deadline.remaining:
                break
    return found, False
