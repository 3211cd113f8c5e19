"""The rule that chooses how to count."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from math import exp, inf, log
from random import Random
from typing import TYPE_CHECKING

from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.tally.choices import MEMORY_CAP, Choices, OutOfReach, Pick, Tally

if TYPE_CHECKING:
    from bsolve.tally.boards import Debts
    from bsolve.tally.estimate import Estimator

# Solutions are listed if there seem to be no more than this many for each second allowed.
_LISTED_A_SECOND = 20_000
_MOST_LISTED = 4_000_000
# That is the tree's rate at this much work for each solution. The model's is lower, on boards that the tree gives up.
_WORDS_A_SOLUTION = 200
_MODEL_SLOWER = 8
# With more boards than this for each solution, the model does better: it learns from dead ends.
_SLOWEST_PACE = 300
# On a board with no more open cells than this, the tree is tried before anything is known of the count.
SMALL_BOARD = 110
_FIRST_TREE = 100_000
# With its counts shown, a wider board is too much for a sweep.
_WIDEST_COUNTED = 10
# The share of the time left that a method gets, so that an estimate can follow it.
_SWEEP_SHARE = 0.7
_TRIAL_SHARE = 0.2
_LISTING_SHARE = 0.5
_CHECKED = 8


class Reckoning:
    """`by_grid` counts a grid once, however it can be cut into ships. `check` raises unless it is given a solution.

    After `tally` has failed, `estimator` is there if the population suits the puzzle, and `worth_listing` says whether
    the model might yet list every solution.
    """

    def __init__(
        self, choices: Choices, check: Callable[[Sequence[Pick]], object], deadline: Deadline, by_grid: bool, seed: int
    ) -> None:
        self._choices, self._check, self._deadline, self._by_grid, self._seed = choices, check, deadline, by_grid, seed
        self.reach = int(min(_MOST_LISTED, _LISTED_A_SECOND * deadline.seconds))
        self.estimator: Estimator | None = None
        self.worth_listing = True

    def tally(self, *, quick: bool = False, patient: bool = False) -> Tally | None:
        """All the solutions, or None if they are out of reach. It raises OutOfTime only when all the time is up.

        `quick` leaves out what is worth trying only before an estimate. `patient` is for when no model can follow.
        """
        if not self._choices.fits_in_memory:
            return None
        for method in self._methods(quick, patient):
            with suppress(OutOfReach, OutOfTime):
                found = method()
                ranks = [Random(number).randrange(found.count) for number in range(_CHECKED if found.count else 0)]
                for picks in found.solutions(ranks, self._deadline) if ranks else ():
                    self._check(picks)
                return found
            self._deadline.check()
        return None

    def _methods(self, quick: bool, patient: bool) -> Iterator[Callable[[], Tally]]:
        route = self._choices.route
        tree_first = self._by_grid or (route.is_counted and self._choices.fleet is not None)
        if not tree_first:
            yield self._sweep
        if self._choices.position.open.bit_count() <= SMALL_BOARD:
            yield self._tree
        if tree_first and not self._by_grid and route.width <= _WIDEST_COUNTED:
            yield self._sweep
        if not quick:
            with suppress(OutOfReach, OutOfTime):
                self._try_estimating()
            rough = self.estimator.rough if self.estimator else -inf
            self.worth_listing = rough <= log(self.reach / _MODEL_SLOWER or 1)
            if rough <= log(self.reach or 1):
                yield partial(self._last_tree, exp(rough), patient)

    def _sweep(self) -> Tally:
        from bsolve.tally.sweep import Sweep

        return Sweep(self._choices, self._deadline.share(_SWEEP_SHARE), MEMORY_CAP)

    def _tree(self, most: int = _FIRST_TREE, pace: float = _SLOWEST_PACE) -> Tally:
        from bsolve.tally.tree import Tree

        return Tree(self._debts, self._deadline.share(self.listing_share), most, self._by_grid, pace)

    def _last_tree(self, expected: float, patient: bool) -> Tally:
        """It must keep a pace at which it would finish in its share of the time."""
        boards = self.reach * _WORDS_A_SOLUTION / self._debts.payers.shape[1]
        pace = min(_SLOWEST_PACE, boards / max(1, expected))
        return self._tree(2 * self.reach, inf if patient and not expected else pace)

    @property
    def can_estimate(self) -> bool:
        """Whether the trial runs met any solution."""
        return self.estimator is not None and self.estimator.rough > -inf

    @property
    def listing_share(self) -> float:
        return _LISTING_SHARE if self.can_estimate else 1

    @cached_property
    def _debts(self) -> Debts:
        from bsolve.tally.boards import Debts

        return Debts(self._choices, self._deadline)

    def _try_estimating(self) -> None:
        from bsolve.tally.estimate import Estimator
        from bsolve.tally.population import Population

        population = Population(self._debts, self._deadline, by_grid=self._by_grid, seed=self._seed)
        self.estimator = Estimator(population, self._check)
        self.estimator.try_out(self._deadline.share(_TRIAL_SHARE))
