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

# The tree lists this many solutions for each second allowed, if each takes no more than so many words of boards.
_LISTED_A_SECOND = 20_000
_WORDS_A_SOLUTION = 200
_MOST_LISTED = 4_000_000
# The model is slower by this much, on the boards that the tree gives up.
_MODEL_SLOWER = 8
# With more boards than this for each solution, the model does better: it learns from dead ends.
_SLOWEST_PACE = 300
# On a board with no more open cells than this, a short tree is tried before anything is known of the count.
SMALL_BOARD = 110
_FIRST_TREE = 60_000
_FIRST_PACE = 40
# With its counts shown, a board is swept only if it is narrow and has many solutions, and for a shorter while.
_WIDEST_COUNTED = 10
_FEWEST_SWEPT = 200_000
_COUNTED_BYTES_A_SECOND = 12 * 2**20
# The shares of the time left that methods get, so that an estimate can follow them.
_SWEEP_SHARE = 0.7
_LISTING_SHARE = 0.5
_SHORT_SHARE = 0.3
_CHECKED = 8


class Reckoning:
    """`by_grid` counts a grid once, however it can be cut into ships. `check` raises unless it is given a solution.

    After `tally` has failed, `estimator` is there if the population suits the puzzle.
    """

    def __init__(
        self, choices: Choices, check: Callable[[Sequence[Pick]], object], deadline: Deadline, by_grid: bool, seed: int
    ) -> None:
        self._choices, self._check, self._deadline, self._by_grid, self._seed = choices, check, deadline, by_grid, seed
        self.reach = max(1, int(min(_MOST_LISTED, _LISTED_A_SECOND * deadline.seconds)))
        self.estimator: Estimator | None = None

    @property
    def can_estimate(self) -> bool:
        """Whether the trial runs met any solution."""
        return self._rough > -inf

    @property
    def worth_listing(self) -> bool:
        """Whether the model might yet list every solution."""
        return self._rough <= log(self.reach / _MODEL_SLOWER)

    @property
    def listing_share(self) -> float:
        return _LISTING_SHARE if self.can_estimate else 1

    @property
    def _rough(self) -> float:
        return self.estimator.rough if self.estimator else -inf

    def tally(self, *, quick: bool = False, patient: bool = False) -> Tally | None:
        """All the solutions, or None if they are out of reach. It raises OutOfTime only when all the time is up.

        `quick` leaves out what is worth trying only before an estimate. `patient` is for when no model can follow.
        """
        if not self._choices.fits_in_memory:
            return None
        for method in self._methods(quick, patient):
            with suppress(OutOfReach, OutOfTime):
                found = method()
                if found.count:
                    ranks = [Random(number).randrange(found.count) for number in range(_CHECKED)]
                    for picks in found.solutions(ranks, self._deadline):
                        self._check(picks)
                return found
            self._deadline.check()
        return None

    def _methods(self, quick: bool, patient: bool) -> Iterator[Callable[[], Tally]]:
        route = self._choices.route
        is_counted = route.is_counted and self._choices.fleet is not None
        if not self._by_grid and not is_counted:
            yield partial(self._sweep, _SWEEP_SHARE, MEMORY_CAP)
        if self._choices.position.open.bit_count() <= SMALL_BOARD:
            yield partial(self._tree, _SHORT_SHARE, _FIRST_TREE, _FIRST_PACE)
        if quick:
            return
        with suppress(OutOfReach, OutOfTime):
            self._try_estimating()
        if not self._by_grid and is_counted and route.width <= _WIDEST_COUNTED and self._rough > log(_FEWEST_SWEPT):
            memory = min(MEMORY_CAP, _COUNTED_BYTES_A_SECOND * self._deadline.seconds)
            yield partial(self._sweep, _SHORT_SHARE, int(memory))
        if self._rough <= log(self.reach):
            yield partial(self._last_tree, patient)

    def _sweep(self, share: float, memory: int) -> Tally:
        from bsolve.tally.sweep import Sweep

        return Sweep(self._choices, self._deadline.share(share), memory)

    def _tree(self, share: float, most: int, pace: float) -> Tally:
        from bsolve.tally.tree import Tree

        return Tree(self._debts, self._deadline.share(share), most, self._by_grid, pace)

    def _last_tree(self, patient: bool) -> Tally:
        """It must keep a pace at which it would finish in its share of the time."""
        boards = self.reach * _WORDS_A_SOLUTION / self._debts.payers.shape[1]
        pace = inf if patient and not self.can_estimate else min(_SLOWEST_PACE, boards / max(1, exp(self._rough)))
        return self._tree(self.listing_share, 2 * self.reach, pace)

    @cached_property
    def _debts(self) -> Debts:
        from bsolve.tally.boards import Debts

        return Debts(self._choices, self._deadline)

    def _try_estimating(self) -> None:
        from bsolve.tally.estimate import Estimator
        from bsolve.tally.population import Population

        population = Population(self._debts, self._deadline, by_grid=self._by_grid, seed=self._seed)
        self.estimator = Estimator(population, self._check)
        self.estimator.try_out(self._deadline.share(_SHORT_SHARE))
