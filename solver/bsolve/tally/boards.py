"""Many part-filled boards at once, to which ships are added one at a time."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bsolve.bitboard.frame import indices
from bsolve.puzzle.deadline import Deadline
from bsolve.tally.choices import Choices, OutOfReach, Pick

# Each row is a set of places or of cells, a bit for each.
type Sets = NDArray[np.uint64]
type Indices = NDArray[np.signedinteger[Any]]
type Floats = NDArray[np.floating[Any]]

# The tables have a bit for each pair of places, and a few numbers for each place and debt.
_MOST_PLACES = 32_000
_LARGEST_TABLE = 5_000_000


class Boards(NamedTuple):
    """A row for each board: the places still open, what each debt still needs, and the places taken."""

    open: Sets
    needs: Indices
    taken: Indices

    def batches(self, size: int) -> list[Boards]:
        parts = (slice(first, first + size) for first in range(0, len(self.open), size))
        return [Boards(self.open[part], self.needs[part], self.taken[part]) for part in parts]


class Debts:
    """The choices as tables. Each kind of ship, each required cell and each sum is a *debt*, in that order.

    A board is a solution when it has paid them all. `gives[place, debt]` is what a place pays, and `payers[debt]` is
    the set of those that pay anything. `slots[n]` has each place's nth debt or else the last, which is always 0.
    One more place, `nowhere`, pays nothing and is in no one's way.
    """

    def __init__(self, choices: Choices, deadline: Deadline) -> None:
        self.choices, self.places = choices, choices.places
        ships = {ship: debt for debt, ship in enumerate(choices.fleet or ())}
        cells = {cell: debt for debt, cell in enumerate(indices(choices.required), len(ships))}
        owing = [number for number, need in enumerate(choices.needs) if need]
        sums = {number: debt for debt, number in enumerate(owing, len(ships) + len(cells))}
        needs = [*(choices.fleet or {}).values(), *[1] * len(cells), *filter(None, choices.needs), 0]
        self.kinds, self.first_sum, self.nowhere = len(ships), len(ships) + len(cells), len(self.places)
        if self.nowhere > _MOST_PLACES or self.nowhere * len(needs) > _LARGEST_TABLE or not choices.is_bound:
            raise OutOfReach
        self.needs: Indices = np.array(needs, np.int16 if max(map(abs, needs)) < 2**15 else np.int64)
        self.gives: Indices = np.zeros((self.nowhere + 1, len(needs)), self.needs.dtype)
        self.covers = np.zeros((self.nowhere + 1, choices.frame.size), bool)
        for row, (form, _, covered, _, gives) in enumerate(self.places):
            for cell in covered:
                self.covers[row, cell] = True
                if cell in cells:
                    self.gives[row, cells[cell]] = 1
            for number, amount in gives.items():
                self.gives[row, sums[number]] = amount
            if ships:
                self.gives[row, ships[form.ship]] = 1
        self.payers = as_sets(self.gives.T > 0)
        self.slot_counts = np.count_nonzero(self.gives, axis=1)
        slots = np.argsort(self.gives == 0, axis=1, kind="stable")[:, : self.slot_counts.max()]
        self.slots = np.where(np.take_along_axis(self.gives, slots, 1) > 0, slots, len(needs) - 1).T.copy()
        self.compatible = self._compatible(deadline)
        self._cells = as_sets(self.covers)
        # A debt that needs from `_amounts[level]` up to the next amount can still take the places of that level.
        self._amounts = np.union1d(self.gives, [0])
        if self.gives.size * len(self._amounts) > 64 * _LARGEST_TABLE:
            raise OutOfReach
        self._affordable = np.concatenate([as_sets(paid <= self._amounts[:, None]) for paid in self.gives.T[:, None]])

    def _compatible(self, deadline: Deadline) -> Sets:
        over = as_sets(self.covers.T)
        clashing = np.zeros((self.nowhere + 1, over.shape[1]), np.uint64)
        for row, place in enumerate(self.places):
            deadline.check()
            np.bitwise_or.reduce(over.take(place.cells + place.ring, 0), out=clashing[row])
        return np.invert(clashing, out=clashing)

    def start(self) -> Boards:
        return Boards(as_sets(np.ones((1, self.nowhere + 1), bool)), self.needs[None], np.zeros((1, 0), np.int16))

    def grown(self, boards: Boards, parents: Indices, places: Indices) -> Boards:
        """Each of the `parents` with one more ship, at the place beside it in `places`."""
        still_open = boards.open.take(parents, 0) & self.compatible.take(places, 0)
        needs = boards.needs.take(parents, 0) - self.gives.take(places, 0)
        rows = np.arange(0, needs.size, needs.shape[1])
        for slot in self.slots_of(places):
            debts = slot.take(places)
            level = self._level(needs.take(rows + debts))
            still_open &= self._affordable.take(debts * len(self._amounts) + level, 0)
        taken = np.concatenate([boards.taken.take(parents, 0), places[:, None]], axis=1, dtype=np.int16)
        return Boards(still_open, needs, taken)

    def _level(self, needs: Indices) -> Any:
        top = len(self._amounts) - 1
        return np.minimum(needs, top) if self._amounts[-1] == top else self._amounts.searchsorted(needs, "right") - 1

    def slots_of(self, places: Indices) -> Indices:
        return self.slots[: self.slot_counts.take(places).max(initial=0)]

    def grids(self, taken: Indices) -> NDArray[np.void]:
        """Each board's ship cells as one item, for comparing."""
        cells = np.zeros((len(taken), self._cells.shape[1]), np.uint64)
        for places in taken.T:
            cells |= self._cells.take(places, 0)
        return cells.view(f"V{8 * cells.shape[1]}").ravel()

    def cover(self, uses: NDArray[Any]) -> NDArray[Any]:
        """For each cell, the total of the `uses` of the places on it."""
        places, cells = self.covers.nonzero()
        covered = np.zeros(self.covers.shape[1], uses.dtype)
        np.add.at(covered, cells, uses[places])
        return covered

    def picks(self, taken: Indices) -> list[Pick]:
        return [self.places[place][:2] for place in taken.tolist() if place != self.nowhere]


def as_sets(is_member: NDArray[np.bool]) -> Sets:
    sets = np.zeros((len(is_member), -(-is_member.shape[1] // 64)), np.uint64)
    octets = np.packbits(is_member, axis=1, bitorder="little")
    sets.view(np.uint8)[:, : octets.shape[1]] = octets
    return sets


def sets_from(masks: list[int], words: int) -> Sets:
    return np.frombuffer(b"".join([mask.to_bytes(8 * words, "little") for mask in masks]), np.uint64).reshape(-1, words)


def members(sets: Sets) -> tuple[Indices, Indices]:
    """The row and the number of each member, in order."""
    octets = sets.view(np.uint8).ravel()
    used = (octets != 0).nonzero()[0]
    found = np.unpackbits(octets.take(used), bitorder="little").view(bool).nonzero()[0]
    rows = used // (8 * sets.shape[1])
    owner = found >> 3
    return rows.take(owner), (used - rows * (8 * sets.shape[1]) << 3).take(owner) | found & 7
