"""An estimate with its interval, and a heat map with its margin, from independent runs of a population."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from math import ceil, floor, inf, log
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.tally.boards import Floats
from bsolve.tally.choices import Pick
from bsolve.tally.population import Population, Sample

GOOD_COUNT = 0.01
GOOD_MAP = 0.02
# A few lucky runs can carry most of the total, and their spread then says little. So the total must be as evenly
# shared as among this many equal runs.
_FAIR_RUNS = 30
_DOUBT = 0.05
# Runs that agree to the last bit are still only floats.
_ROUNDING = 1e-9
# The population is the first of these sizes whose trial runs agree well.
_SIZES = (25, 100, 400, 1600)
_TRIAL_RUNS = 6
_STEADY = 0.2
_MOST_TRIAL_CHILDREN = 3_000_000
_CHECKED_RUNS = 3
_MOST_GRIDS_KEPT = 100_000
_GROWTH_BETWEEN_LOOKS = 1.1


class Estimate(NamedTuple):
    """The count is from `low` to `high`, and all the `shares` by cell are within `error`, each 19 times in 20."""

    middle: int
    low: int
    high: int
    shares: list[float]
    error: float


class Estimator:
    """`check` is given a few of the solutions met. `rough` is the logarithm of a first idea of the count, or -inf."""

    def __init__(self, population: Population, check: Callable[[Sequence[Pick]], object]) -> None:
        self._population, self._check = population, check
        self._grids: set[bytes] = set()
        self._checked = 0
        self.size, self.rough = _SIZES[0], -inf

    @property
    def met(self) -> int:
        """How many different solutions the runs have met, at least."""
        return len(self._grids)

    def try_out(self, deadline: Deadline) -> None:
        """These runs choose the size, so they are kept out of the estimate."""
        for self.size in _SIZES:
            logs = []
            for _ in range(_TRIAL_RUNS):
                logs.append(sample.log_count if (sample := self._run(deadline)) else -inf)
                if max(logs) > -inf:
                    self.rough = float(np.logaddexp.reduce(logs)) - log(len(logs))
            is_steady = max(logs) > -inf and np.exp(np.subtract(logs, self.rough)).std() < _STEADY
            if is_steady or self._population.children > _MOST_TRIAL_CHILDREN:
                return

    def estimate(self, deadline: Deadline, heat_map: bool) -> Estimate | None:
        """Runs until it is good or the time is up. None if it is not fair by then."""
        logs, maps, look_at = [], [], _FAIR_RUNS
        with suppress(OutOfTime):
            while True:
                deadline.check()
                sample = self._run(deadline)
                logs.append(sample.log_count if sample else -inf)
                maps.append(self._map(sample) if heat_map else np.zeros(1))
                if len(logs) >= look_at:
                    found, look_at = _combine(np.array(logs), np.array(maps)), ceil(len(logs) * _GROWTH_BETWEEN_LOOKS)
                    if (
                        found
                        and (found.high - found.middle - 1) / found.middle <= GOOD_COUNT
                        and found.error <= GOOD_MAP
                    ):
                        return found
        return _combine(np.array(logs), np.array(maps))

    def draw(self, deadline: Deadline) -> list[Pick]:
        """A solution, nearly but not exactly uniform."""
        while not (sample := self._run(deadline)):
            deadline.check()
        return self._population.one_of(sample)

    def _map(self, sample: Sample | None) -> Floats:
        debts = self._population.debts
        uses = np.zeros(debts.nowhere + 1)
        if sample:
            np.add.at(uses, sample.taken.ravel(), sample.shares.repeat(sample.taken.shape[1]))
        return debts.cover(uses)

    def _run(self, deadline: Deadline) -> Sample | None:
        debts = self._population.debts
        if sample := self._population.run(self.size, deadline):
            if self._checked < _CHECKED_RUNS:
                self._checked += 1
                for taken in sample.taken[:: len(sample.taken) // 8 + 1]:
                    self._check(debts.picks(taken))
            if len(self._grids) < _MOST_GRIDS_KEPT:
                self._grids.update(debts.grids(sample.taken).tolist())
        return sample


def _combine(logs: Floats, maps: Floats) -> Estimate | None:
    if (top := float(logs.max(initial=-inf))) == -inf:
        return None
    counts = np.exp(logs - top)
    if (even_runs := float(counts.sum() ** 2 / (counts**2).sum())) < _FAIR_RUNS:
        return None
    mean, weights = float(counts.mean()), counts / counts.sum()
    margin = _quantile(_DOUBT, even_runs) * float(counts.std(ddof=1)) / len(counts) ** 0.5 + _ROUNDING
    # The runs are skewed, and a total that misses the rare large ones also looks steadier, so the top is the wider.
    low, middle, high = (Decimal(top).exp() * Decimal(x) for x in (mean - margin, mean, mean**2 / (mean - margin)))
    shares = weights @ maps
    spreads = np.sqrt(weights**2 @ (maps - shares) ** 2 / (1 - 1 / even_runs))
    # The doubt is shared among the cells, so that the margin holds for all of them at once.
    error = _quantile(_DOUBT / max(1, int(np.count_nonzero(spreads))), even_runs) * spreads.max()
    return Estimate(max(1, round(middle)), floor(low), ceil(high), shares.clip(0, 1).tolist(), float(error))


def _quantile(doubt: float, runs: float) -> float:
    """Student's two-sided t, by the first term of its expansion about the normal."""
    normal = NormalDist().inv_cdf(1 - doubt / 2)
    return normal + (normal**3 + normal) / (4 * (runs - 1))
