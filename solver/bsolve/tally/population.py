"""An unbiased estimate of the count, from a population of boards that is thinned after each ship."""

from math import log
from typing import NamedTuple

import numpy as np

from bsolve.puzzle.deadline import Deadline
from bsolve.tally.boards import Boards, Debts, Floats, Indices, members
from bsolve.tally.choices import Pick, cells_of
from bsolve.tally.outlook import Outlook, Weighting

# A step with fewer children a board than this is cheap, so it keeps more boards, up to this many times as many.
_USUAL_CHILDREN = 30
_MOST_GROWTH = 8
_MOST_CHILDREN = 1_000_000
_GRIDS_CUT = 100


class Sample(NamedTuple):
    """Solutions, whose `shares` add up to 1. The exponential of `log_count` is an unbiased estimate of the count."""

    log_count: float
    taken: Indices
    shares: Floats


class Population:
    """Each board carries a weight, such that the weighted sum of the boards' numbers of solutions is right on average.

    `children` measures the work.
    """

    def __init__(self, debts: Debts, deadline: Deadline, *, by_grid: bool, seed: int) -> None:
        self.debts, self.children = debts, 0
        self._by_grid, self._random = by_grid, np.random.default_rng(seed)
        self._outlook = Outlook(debts, deadline)
        self._amounts = np.take_along_axis(debts.gives.T, debts.slots, 0)
        most_payers = int(np.bitwise_count(debts.payers).sum(1).max())
        self._largest = max(1, _MOST_CHILDREN // max(most_payers, debts.payers.shape[1] * _MOST_GROWTH))

    def run(self, size: int, deadline: Deadline) -> Sample | None:
        """One independent run. None stands for an estimate of 0."""
        weights: Floats = np.ones(1)
        boards, log_count = self.debts.start(), 0.0
        for debt in self._outlook.order:
            while most := int(boards.needs[:, debt].max()):
                deadline.check()
                if most < 0 or not (stepped := self._step(boards, weights, debt, most, min(size, self._largest))):
                    return None
                boards, weights = stepped
                log_count += log(total := weights.sum())
                weights /= total
        sample = Sample(log_count, boards.taken, weights)
        return self._of_grids(sample, deadline) if self._by_grid else sample

    def one_of(self, sample: Sample) -> list[Pick]:
        return self.debts.picks(self._random.choice(sample.taken, p=sample.shares))

    def _step(self, boards: Boards, weights: Floats, debt: int, most: int, size: int) -> tuple[Boards, Floats] | None:
        """The boards that owe the most of this debt pay some, in every way. The others wait."""
        debts, is_due = self.debts, boards.needs[:, debt] == most
        options = boards.open & debts.payers[debt]
        options[~is_due] = 0
        options.view(np.uint8)[~is_due, debts.nowhere >> 3] = 1 << (debts.nowhere & 7)
        parents, places = members(options)
        if not len(parents):
            return None
        self.children += len(parents)
        # A solution is reached through each of its places that pay, and their shares of the debt add up to 1.
        shares = debts.gives[:, debt] / most
        shares[debts.nowhere] = 1
        weights = weights.take(parents) * shares.take(places)
        size = int(size * min(_MOST_GROWTH, max(1, _USUAL_CHILDREN * len(options) / len(parents))))
        if len(parents) > size:
            promise = self._promise(boards, parents, places, self._outlook.after(debt, most - 1))
            kept, scale = self._thin(weights * np.exp(promise - promise.max()), size)
            parents, places, weights = parents.take(kept), places.take(kept), weights.take(kept) * scale
        return debts.grown(boards, parents, places), weights

    def _promise(self, boards: Boards, parents: Indices, places: Indices, guess: Weighting) -> Floats:
        """The logarithm of the guess at each child's solutions."""
        units, table = self._outlook.units, guess.by_need
        is_coarse = units.max() > 1
        rows = np.arange(0, table.size, table.shape[1])
        own = table.take(rows + (boards.needs // units if is_coarse else boards.needs))
        promise: Floats = (np.einsum("ij->i", own) + np.einsum("ij->i", guess.by_place.take(boards.taken))).take(
            parents
        )
        promise += guess.by_place.take(places)
        firsts = parents * own.shape[1]
        for slot, amounts in zip(self.debts.slots_of(places), self._amounts, strict=False):
            entries = firsts + slot.take(places)
            left = boards.needs.take(entries) - amounts.take(places)
            promise += table.take(rows[slot].take(places) + (left // units[slot].take(places) if is_coarse else left))
            promise -= own.take(entries)
        return promise

    def _thin(self, worth: Floats, size: int) -> tuple[Indices, Floats]:
        """Draws in proportion to `worth`, one from each stratum. Returns those drawn, and their weights' factors."""
        ends = worth.cumsum()
        stratum = ends[-1] / size
        # Each stratum has a number of its own: with one for all, equal boards would all choose alike.
        drawn = ends.searchsorted((np.arange(size) + self._random.random(size)) * stratum, "right")
        times = np.bincount(drawn)[: len(ends)]
        kept = (times > 0).nonzero()[0]
        return kept, times.take(kept) * stratum / worth.take(kept)

    def _of_grids(self, sample: Sample, deadline: Deadline) -> Sample:
        """A grid that can be cut into the fleet in n ways is met n times as often, so it counts for 1/n."""
        kept, scale = self._thin(sample.shares, _GRIDS_CUT)
        grids = [cells_of(self.debts.picks(taken)) for taken in sample.taken[kept]]
        weights = sample.shares[kept] * scale * [1 / self.debts.choices.cuts(cells, deadline) for cells in grids]
        return Sample(sample.log_count + log(weights.sum()), sample.taken[kept], weights / weights.sum())
