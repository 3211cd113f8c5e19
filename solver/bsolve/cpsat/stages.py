"""Running the model in stages: lean first, and heavier only when a fixed amount of work has not been enough."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from bsolve.cpsat.engine import LEAN, Listener, Model, Settings
from bsolve.cpsat.model import BoardModel
from bsolve.cpsat.redundant import bound_crowding, count_shadows, count_ships_by_line
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.terms import Spacing

# Each solution's ship cells and, where ships may touch, the placements that say how to cut them.
type Found = dict[int, Sequence[Placement]]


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
# For bent ships, where CP-SAT's own restarts and clause shortening do pay.
SHADOWS = Strategy(LEAN, count_shadows)
# Far slower on puzzles, but it alone sees that a fleet is too large for its room.
RELAXED = Strategy(LEAN | {"linearization_level": 2}, bound_crowding)
_GROWTH = 4
# With more placements than this, loading the model takes too long for short stages.
_USUAL_SIZE = 5000
_MOST_REPEATS = 8


class Stage(NamedTuple):
    """`budget` is in CP-SAT's deterministic time, so the same puzzle takes the same path on any machine."""

    strategy: Strategy
    budget: float


FIRST_STAGE = Stage(IN_ORDER, 0.015)


def rounds(board: BoardModel) -> Iterator[list[Stage]]:
    """Endless rounds with growing budgets. No one setting wins, so each gets a share."""
    scale = board.size / _USUAL_SIZE
    best = (LEARNING, 0.5) if board.position.straight else (SHADOWS, 4)
    for number in count():
        seed, growth = {"random_seed": number + 1}, max(1, scale) * _GROWTH**number
        first = [FIRST_STAGE] if scale < 1 and not number else []
        yield first + [
            Stage(strategy._replace(settings=strategy.settings | seed), share * growth)
            for strategy, share in (best, (RELAXED, 0.03), (IN_ORDER, 0.1))
        ]


def add_grids(board: BoardModel, stage: Stage, found: Found, limit: int) -> bool:
    """Adds solutions to `found` until it holds `limit`. True if the board is proved to have no others.

    One grid can come very many times: where ships touch, or with a caller's own variables. When repeats take over,
    the grids so far are excluded and the search starts again.
    """
    settings, add_redundant = stage.strategy
    needs_cut = board.position.spacing is Spacing.TOUCHING
    repeats = _MOST_REPEATS

    def keep(solution: Listener) -> bool:
        nonlocal repeats
        if (cells := board.ship_cells(solution)) in found:
            repeats += 1
            return repeats < _MOST_REPEATS
        repeats, found[cells] = 0, board.chosen(solution.SolutionIntegerValue) if needs_cut else ()
        return len(found) < limit

    while repeats == _MOST_REPEATS:
        repeats = 0
        board.exclude(found)
        model = board.model
        if add_redundant:
            # On a copy, since they would slow the other stages.
            model = model.copy()
            add_redundant(board, model)
        exhausted = model.run(board.deadline, settings, budget=stage.budget, on_solution=keep).exhausted
    return exhausted
