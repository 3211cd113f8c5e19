"""Every solution, by a search that grows thousands of boards at a step. It suits boards whose counts are shown."""

from collections.abc import Sequence
from math import inf

import numpy as np
from numpy.typing import NDArray

from bsolve.puzzle.deadline import Deadline
from bsolve.tally.boards import Boards, Debts, Indices, members, sets_from
from bsolve.tally.choices import OutOfReach, Pick

# Boards are taken this many words at a time, to stay in the cache, and fewer if they have very many children.
_BATCH_WORDS = 2**14
_MOST_CHILD_WORDS = 2**20
_MOST_SHIPS_KEPT = 50_000_000
# The first solutions may take this much work, whatever the pace.
_WORDS_AT_FIRST = 5_000_000


class Tree:
    """Each board pays the debt that leaves it the least choice. It raises OutOfReach past `most` placings of the fleet.

    `by_grid` keeps one of those that share a grid. It also gives up if it takes over `pace` boards a solution.
    `boards` measures the work.
    """

    def __init__(self, debts: Debts, deadline: Deadline, most: int, by_grid: bool, pace: float = inf) -> None:
        self._debts, self.boards = debts, 0
        # A long ship settles much, so it goes first even when it has more places.
        sizes = (debts.gives[:, : debts.kinds] * debts.covers.sum(1)[:, None]).max(0)
        self._urgency = np.ones((len(debts.needs), 1), np.float32)
        self._urgency[: debts.kinds, 0] = sizes.clip(1) ** 1.5
        self._earlier = sets_from([(1 << place) - 1 for place in range(debts.nowhere + 1)], debts.payers.shape[1])
        found, placings, waiting = [], 0, [debts.start()]
        while waiting:
            deadline.check()
            solved, children = self._expand(waiting.pop())
            waiting += children
            if len(solved):
                found.append(solved)
                placings += len(solved)
            is_slow = self.boards > _WORDS_AT_FIRST // debts.payers.shape[1] + pace * (placings + 1)
            if is_slow or placings > min(most, _MOST_SHIPS_KEPT // (solved.shape[1] + 1)):
                raise OutOfReach
        self._taken = self._joined(found)
        if by_grid:
            self._taken = self._taken[np.unique(debts.grids(self._taken), return_index=True)[1]]
        self.count = len(self._taken)

    def _expand(self, boards: Boards) -> tuple[Indices, list[Boards]]:
        """The solutions among the boards, and the boards to look at next."""
        debts = self._debts
        needs = np.ascontiguousarray(boards.needs.T)
        is_owed = needs != 0
        is_solved = ~is_owed.any(0)
        if is_solved.all():
            self.boards += len(boards.open)
            return boards.taken, []
        options = debts.payers.take(self._tightest(boards, needs, is_owed), 0) & boards.open
        options[is_solved] = 0
        if len(options) > 1 and int(np.bitwise_count(options).sum()) * options.shape[1] > _MOST_CHILD_WORDS:
            return boards.taken[:0], boards.batches((len(options) + 1) // 2)
        self.boards += len(boards.open)
        parents, places = members(options)
        children = debts.grown(boards, parents, places)
        # Each child takes the first of the options that its solutions use, so that none is found twice.
        children.open[...] &= ~(options.take(parents, 0) & self._earlier.take(places, 0))
        return boards.taken[is_solved], children.batches(_BATCH_WORDS // options.shape[1])

    def _tightest(self, boards: Boards, needs: Indices, is_owed: NDArray[np.bool]) -> Indices:
        live = is_owed.any(1).nonzero()[0]
        room = np.zeros((len(live), len(boards.open)), np.uint16)
        for payers, still_open in zip(self._debts.payers[live].T, np.ascontiguousarray(boards.open.T), strict=True):
            if still_open.any():
                room += np.bitwise_count(payers[:, None] & still_open)
        with np.errstate(divide="ignore", invalid="ignore"):
            # A debt that is paid scores NaN, which `fmax` passes over. One that no place can pay scores infinity.
            pressure = needs[live] * self._urgency[live] / room
        tightest: Indices = live[(pressure == np.fmax.reduce(pressure)).argmax(0)]
        return tightest

    def _joined(self, found: list[Indices]) -> Indices:
        """With a fleet of "any", solutions differ in their number of ships."""
        ships = max((part.shape[1] for part in found), default=0)
        taken = np.full((sum(map(len, found)), ships), self._debts.nowhere, np.int16)
        row = 0
        for part in found:
            taken[row : (row := row + len(part)), : part.shape[1]] = part
        return taken

    def cover(self, deadline: Deadline) -> dict[int, int]:
        uses = np.zeros(self._debts.nowhere + 1, np.int64)
        for places in self._taken.T:
            uses += np.bincount(places, minlength=len(uses))
        return dict(enumerate(self._debts.cover(uses).tolist()))

    def solutions(self, ranks: Sequence[int], deadline: Deadline) -> list[list[Pick]]:
        return [self._debts.picks(self._taken[rank]) for rank in ranks]
