"""Drawing solutions at random: exactly uniformly, wherever that is affordable."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random

from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import NoSolution, OutOfTime
from bsolve.search.listing import Listed, Unit, choices_of, listed, reckoning_of, worth_listing_first
from bsolve.search.problem import Problem
from bsolve.tally import darts
from bsolve.tally.choices import Choices, OutOfReach, Pick, Tally, cells_of

type Source = Callable[[Deadline], Listed]

# A tally traces its solutions in growing batches.
_LARGEST_BATCH = 4096
_BATCH_GROWTH = 16
# The model's solutions are kept whole, so fewer are listed than a count would.
_MOST_KEPT = 200_000
_LISTING_SHARE = 0.5
_MOST_REFUSED = 1000
# A game wants its layout at once, so a board with no clues is swept only if it is narrow, and with less memory.
_WIDEST_SWEPT = 10
_GAME_MEMORY = 150 * 2**20


class Drawer:
    """It keeps to one source until that gives out. Which source is used never depends on what would be drawn.

    With `scatter`, the puzzle is an empty board, its layouts differ by ships, and that is the last resort.
    """

    def __init__(self, problem: Problem, random: Random, scatter: Source | None = None) -> None:
        self._problem, self._random, self._scatter = problem, random, scatter
        self._source: Source | None = None
        self._thrown = False
        self.is_uniform = True

    def draw(self, deadline: Deadline) -> Listed:
        while True:
            deadline.check()
            self._source = self._source or self._next_source(deadline)
            try:
                return self._source(deadline)
            except OutOfReach:
                self._source = None

    def _next_source(self, deadline: Deadline) -> Source:
        if not (position := self._problem.opening(deadline)):
            raise NoSolution(self._problem.why_none)
        choices, by_grid = choices_of(self._problem, position, Unit.SHIPS if self._scatter else Unit.GRID)
        if not self._thrown and darts.suits(choices):
            self._thrown = True
            return partial(self._throw, darts.Darts(choices, self._random), choices, by_grid)
        if self._scatter:
            return self._for_game(choices, self._scatter, deadline)
        return self._for_puzzle(choices, by_grid, deadline)

    def _throw(self, thrower: darts.Darts, choices: Choices, by_grid: bool, deadline: Deadline) -> Listed:
        """A grid with n cuts is thrown n times as often, so it is kept once in n."""
        for _ in range(_MOST_REFUSED):
            picks = thrower.draw(deadline)
            if not by_grid or not self._random.randrange(choices.cuts(cells_of(picks), deadline)):
                return choices.solution(picks)
        raise OutOfReach

    def _for_game(self, choices: Choices, scatter: Source, deadline: Deadline) -> Source:
        if choices.route.width <= _WIDEST_SWEPT and choices.fits_in_memory:
            from bsolve.tally.sweep import Sweep

            with suppress(OutOfReach):
                return self._from_tally(Sweep(choices, deadline, _GAME_MEMORY), choices)
        self.is_uniform = False
        return scatter

    def _for_puzzle(self, choices: Choices, by_grid: bool, deadline: Deadline) -> Source:
        listing, first = listed(self._problem, deadline), worth_listing_first(self._problem, choices)
        if len(found := list(islice(listing, first))) < first:
            return self._from_list(found)
        reckoning = reckoning_of(self._problem, choices, by_grid, deadline, self._random.getrandbits(128))
        if tally := reckoning.tally():
            return self._from_tally(tally, choices)
        if reckoning.worth_listing:
            with suppress(OutOfTime):
                found = []
                found.extend(islice(listed(self._problem, deadline.share(_LISTING_SHARE)), _MOST_KEPT))
                if len(found) < _MOST_KEPT:
                    return self._from_list(found)
        self.is_uniform = False
        if (estimator := reckoning.estimator) and reckoning.can_estimate:
            return lambda deadline: choices.solution(estimator.draw(deadline))
        return self._from_list(found or list(islice(listing, 1)))

    def _from_list(self, solutions: list[Listed]) -> Source:
        if not solutions:
            raise NoSolution(self._problem.why_none)
        return lambda _: self._random.choice(solutions)

    def _from_tally(self, tally: Tally, choices: Choices) -> Source:
        if not tally.count:
            raise NoSolution(self._problem.why_none)
        ready: list[list[Pick]] = []
        batch = 1

        def draw(deadline: Deadline) -> Listed:
            nonlocal batch
            if not ready:
                ready.extend(tally.solutions([self._random.randrange(tally.count) for _ in range(batch)], deadline))
                batch = min(batch * _BATCH_GROWTH, _LARGEST_BATCH)
            return choices.solution(ready.pop())

        return draw
