"""A guess at how many solutions a part-filled board has. A poor guess makes an estimate noisy, but never biased.

Each place gets a *rate*, such that ships dropped independently at those rates would pay each debt on average. The
guess is the chance that the ships still to come pay just what is left, with the rates' lean towards that taken out.
"""

from typing import NamedTuple

import numpy as np

from bsolve.puzzle.deadline import Deadline
from bsolve.tally.boards import Debts, Floats

_FITTING_ROUNDS = 200
_ROUNDS_A_CROWDING = 5
# With more places than this, the table of their clashes is too large, and crowding is left out.
_MOST_PLACES_CROWDED = 4500
# Larger needs, which weights give, are taken in coarser units.
_LARGEST_NEED = 128
# Every debt is thought to get this much by luck, so that no board that might be finished is ruled out.
_LUCK = 1e-3
_TINY = 1e-200


class Weighting(NamedTuple):
    """Logarithms, to add up: `by_need[debt, need // unit]` for each debt, and `by_place` for each ship placed."""

    by_need: Floats
    by_place: Floats


class Outlook:
    """`order` is that in which the debts are paid: required cells, ships from the largest, and any sums left."""

    def __init__(self, debts: Debts, deadline: Deadline) -> None:
        self._gives = debts.gives.astype(float)
        self.order = [*range(debts.kinds, debts.first_sum), *range(debts.kinds)]
        self.order += range(debts.first_sum, len(debts.needs) - 1)
        self.units = debts.needs // _LARGEST_NEED + 1
        self._size = int((debts.needs // self.units).max()) + 1
        self._payments = payers, paid = debts.gives.nonzero()
        self._amounts = (debts.gives[payers, paid] // self.units[paid]).clip(1, self._size - 1)
        self._clashes = None
        if debts.nowhere <= _MOST_PLACES_CROWDED:
            clashing = np.unpackbits(~debts.compatible.view(np.uint8), 1, debts.nowhere + 1, "little")
            self._clashes = clashing.astype(np.float32)
        self._rates, self._lean = self._fit(debts.needs + _TINY, deadline)
        self._guesses: dict[tuple[int, int], Weighting] = {}

    def _fit(self, needs: Floats, deadline: Deadline) -> tuple[Floats, Floats]:
        """Iterative scaling. A place is also the rarer for the ships that it would clash with."""
        gives = self._gives / self.units
        needs = needs / self.units
        spans = gives * gives.sum(1)[:, None]
        lean, crowding, rates = np.zeros(len(needs)), np.zeros(len(gives)), np.ones(len(gives))
        for number in range(_FITTING_ROUNDS):
            deadline.check()
            rates = np.exp((gives @ lean - crowding).clip(-100, 2))
            paid = rates @ gives + _TINY
            lean += (np.log(needs / paid) * paid / (rates @ spans + _TINY)).clip(-1, 1)
            if number > _FITTING_ROUNDS // 10 and not number % _ROUNDS_A_CROWDING:
                crowding += (self._crowding(rates) - crowding) / 3
        return rates, lean

    def _crowding(self, rates: Floats) -> Floats:
        return np.zeros(len(rates)) if self._clashes is None else self._clashes @ rates.astype(np.float32)

    def after(self, debt: int, most: int) -> Weighting:
        """For boards that have paid the debts before this one, and owe it no more than `most`."""
        key = debt, -(-most // int(self.units[debt]))
        if key not in self._guesses:
            rates = self._rates * ~self._gives[:, self.order[: self.order.index(debt)]].any(1)
            gives = self._gives[:, debt]
            rates[gives > 0] *= min(1, most / (rates @ gives + _TINY))
            self._guesses[key] = Weighting(self._chances(rates), -self._crowding(rates))
        return self._guesses[key]

    def _chances(self, rates: Floats) -> Floats:
        """Each debt is paid a compound Poisson amount, whose chances follow by Panjer's recursion."""
        payers, paid = self._payments
        by_amount = np.zeros((len(self.units), self._size))
        np.add.at(by_amount, (paid, self._amounts), rates[payers] * self._amounts)
        by_amount[:, 1:2] += np.where(self.units > 1, 1, _LUCK)[:, None]
        chances = np.ones_like(by_amount)
        for need in range(1, self._size):
            chances[:, need] = (by_amount[:, need:0:-1] * chances[:, :need]).sum(1) / need
        logs: Floats = np.log(chances.clip(_TINY, 1 / _TINY))
        logs -= self._lean[:, None] * np.arange(self._size)
        return logs
