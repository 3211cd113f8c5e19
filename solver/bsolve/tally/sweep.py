"""Exact counts, by a sweep over the board that merges equal states."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, product
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.shapes import Ship
from bsolve.tally.boards import Indices
from bsolve.tally.choices import MEMORY_CAP, Choices, OutOfReach, Pick, Place
from bsolve.tally.keys import Move, SweepPlan, SweepStep

# A row for each word, and a column for each state.
type Keys = NDArray[np.uint64]
# A row for each lane, and a column for each state. They are 64-bit until they might overflow, then Python's own.
type Ways = NDArray[Any]

# Sorting a step's keys takes this many times their own size, for a moment.
_WORKING_COPIES = 8
# The sweep gives up early if this share of the steps left, at the present size, would pass the cap.
_FORESIGHT = 0.25
_BIG_INTEGER_BYTES = 64
_MOST_LANES = 64
_ALL = 2**64 - 1


class Edges(NamedTuple):
    """States `sources` lead to `targets` by this place, or by none, and each of `lanes` leads from one to another."""

    place: Place | None
    sources: Indices
    targets: Indices
    lanes: list[tuple[int, int]]


class Layer(NamedTuple):
    """The ways to reach each state before a step, and where the step leads."""

    ways: Ways
    edges: list[Edges]


class Sweep:
    """`count` is the number of ways to place the ships.

    Small ships that come in numbers barely show in the blocked cells, so on a board with few counts nearly every state
    occurs with every number of them. Those numbers are then *lanes*, side by side, and not part of the key.
    """

    def __init__(self, choices: Choices, deadline: Deadline, memory: int = MEMORY_CAP) -> None:
        self.choices, self._deadline, self._memory = choices, deadline, memory
        self.count = 0
        self._layers: list[Layer] = []
        laned = _laned_ships(choices)
        self._lanes = _lanes(laned)
        self._plan = SweepPlan(choices, laned, deadline)
        if not self._plan.is_hopeless:
            self._run(self._plan.steps())

    def _run(self, steps: list[SweepStep]) -> None:
        keys = np.zeros((self._plan.words, 1), np.uint64)
        ways: Ways = np.zeros((len(self._lanes[None]), 1), np.uint64)
        ways[0] = most = 1
        for number, step in enumerate(steps):
            self._deadline.check()
            # `most` bounds the total of all the ways, so it bounds each.
            most *= len(step.moves) + 1
            if most > _ALL and ways.dtype != object and (most := int(ways.sum()) * (len(step.moves) + 1)) > _ALL:
                ways = ways.astype(object)
            keys, edges = self._advance(keys, step, number)
            if not keys.size:
                return
            self._charge(ways, edges, len(steps) - number)
            self._layers.append(Layer(ways, _compact(edges)))
            before, ways = ways, np.zeros((len(ways), keys.shape[1]), ways.dtype)
            for _, sources, targets, lanes in edges:
                for lane, onward in lanes:
                    np.add.at(ways[onward], targets, before[lane].take(sources))
        self.count, self._last = int(ways[-1, 0]), ways

    def _advance(self, keys: Keys, step: SweepStep, number: int) -> tuple[Keys, list[Edges]]:
        """Each part keeps nearly the order of `keys`, so a merge sort has little to do."""
        if any(step.born):
            keys = keys | _column(step.born)
        if step.gate:
            is_free = keys[step.gate[0]] & step.gate[1] != 0
            free, blocked = is_free.nonzero()[0], (~is_free).nonzero()[0]
            parts: list[tuple[Place | None, Indices, Keys]] = [(None, blocked, keys.take(blocked, 1))]
            keys = keys.take(free, 1)
        else:
            free, parts = np.arange(keys.shape[1]), []
        parts.append((None, free, keys))
        spare = self._plan.spare_cells(number) if self._forgets else None
        size = keys.nbytes
        for move in step.moves:
            legal, after = _moved(keys, move)
            if spare:
                # Once the whole fleet is placed, it no longer matters which cells are free.
                after &= ~(_column(spare) * ~(after & _column(self._plan.ships)).any(0))
            parts.append((move.place, free.take(legal), after))
            if (size := size + after.nbytes) * _WORKING_COPIES > self._memory:
                raise OutOfReach
        return self._merge([(place, *_within(step, sources, after)) for place, sources, after in parts], step)

    @property
    def _forgets(self) -> bool:
        return len(self._lanes) == 1 and not self.choices.sums and self.choices.fleet is not None

    def _merge(self, parts: list[tuple[Place | None, Indices, Keys]], step: SweepStep) -> tuple[Keys, list[Edges]]:
        keys = np.concatenate([after for *_, after in parts], axis=1)
        keys &= ~_column(step.dead)
        whole = keys[0] if len(keys) == 1 else np.ascontiguousarray(keys.T, ">u8").view(f"S{8 * len(keys)}").ravel()
        order = whole.argsort(kind="stable")
        keys = keys.take(order, 1)
        is_new = np.ones(len(order), bool)
        is_new[1:] = _any(keys[:, 1:] != keys[:, :-1])
        numbers, targets = is_new.astype(np.intp), np.empty_like(order)
        numbers[:1] = 0
        targets[order] = numbers.cumsum(out=numbers)
        ends = accumulate(len(sources) for _, sources, _ in parts)
        edges = [
            Edges(place, sources, targets[end - len(sources) : end], self._lanes_of(place))
            for (place, sources, _), end in zip(parts, ends, strict=True)
            if len(sources)
        ]
        return keys.compress(is_new, 1), edges

    def _lanes_of(self, place: Place | None) -> list[tuple[int, int]]:
        return self._lanes.get(place.form.ship if place else None) or self._lanes[None]

    def _charge(self, ways: Ways, edges: list[Edges], steps_left: int) -> None:
        size = ways.size * (_BIG_INTEGER_BYTES if ways.dtype == object else 8)
        size += sum(8 * len(edge.sources) for edge in edges)
        self._memory -= size
        if size * steps_left * _FORESIGHT > self._memory:
            raise OutOfReach

    def cover(self, deadline: Deadline) -> dict[int, int]:
        """No product or sum that matters is above `count`. One that wraps round is of a lane that is never reached."""
        covered: dict[int, int] = defaultdict(int)
        onward = np.zeros_like(self._last)
        onward[-1] = 1
        for ways, edges in reversed(self._layers):
            deadline.check()
            after, onward = onward, np.zeros(ways.shape, onward.dtype)
            for place, sources, targets, lanes in edges:
                sources, targets, uses = sources.astype(np.intp), targets.astype(np.intp), 0
                for lane, later in lanes:
                    ahead = after[later].take(targets)
                    np.add.at(onward[lane], sources, ahead)
                    if place:
                        uses += int(ways[lane].take(sources) @ ahead)
                for cell in place.cells if place else ():
                    covered[cell] += uses
        return covered

    def solutions(self, ranks: Sequence[int], deadline: Deadline) -> list[list[Pick]]:
        """Each is traced from the last step back. A walk is at a *spot*: a state, times the lanes, plus a lane."""
        lanes, after = len(self._last), self._last
        spots, left = np.full(len(ranks), lanes - 1), np.array(ranks, after.dtype)
        picks: list[list[Pick]] = [[] for _ in ranks]
        for layer in reversed(self._layers):
            deadline.check()
            is_wanted = np.zeros(after.shape[1], bool)
            is_wanted[spots // lanes] = True
            ends, starts, ways, moves = _arrivals(layer, is_wanted)
            passed = ways.cumsum() - ways
            left = left.astype(ways.dtype) + passed[ends.searchsorted(spots)]
            taken = passed.searchsorted(left, "right") - 1
            spots, left, after = starts[taken], left - passed[taken], layer.ways
            for own, move in zip(picks, moves[taken].tolist(), strict=True):
                if place := layer.edges[move].place:
                    own.append((place.form, place.start))
        return picks


def _arrivals(layer: Layer, is_wanted: NDArray[np.bool]) -> list[Any]:
    """For each edge into a wanted state, in order of the first: its two spots, its ways, and its move's number."""
    found, width = [], len(layer.ways)
    for move, (_, sources, targets, lanes) in enumerate(layer.edges):
        if len(edges := is_wanted.take(targets).nonzero()[0]):
            lane, onward = np.array(lanes).T[:, :, None]
            source, target = sources[edges].astype(np.intp), targets[edges].astype(np.intp)
            ways = layer.ways[lane, source]
            found.append((target * width + onward, source * width + lane, ways, np.full(ways.shape, move)))
    columns = [np.concatenate(column, axis=None) for column in zip(*found, strict=True)]
    order = columns[0].argsort(kind="stable")
    return [column[order] for column in columns]


def _moved(keys: Keys, move: Move) -> tuple[Indices, Keys]:
    """The states that allow the move, and their keys after it."""
    after = keys - _column(move.take)
    flipped = after ^ keys
    flipped &= _column(move.borrows)
    unborrowed = [take & borrows for take, borrows in zip(move.take, move.borrows, strict=True)]
    legal = (~_any(flipped != _column(unborrowed))).nonzero()[0]
    after = after.take(legal, 1)
    after &= ~_column(move.clear)
    return legal, after


def _within(step: SweepStep, sources: Indices, keys: Keys) -> tuple[Indices, Keys]:
    if not step.limits or not len(sources):
        return sources, keys
    fits = np.logical_and.reduce([keys[word] & mask <= most for word, mask, most in step.limits]).nonzero()[0]
    return sources.take(fits), keys.take(fits, 1)


def _compact(edges: list[Edges]) -> list[Edges]:
    return [Edges(place, old.astype(np.int32), new.astype(np.int32), lanes) for place, old, new, lanes in edges]


def _column(words: list[int]) -> Any:
    return np.uint64(words[0]) if len(words) == 1 else np.array(words, np.uint64)[:, None]


def _any(rows: NDArray[np.bool]) -> Any:
    return rows[0] if len(rows) == 1 else rows.any(0)


def _laned_ships(choices: Choices) -> dict[Ship, int]:
    laned: dict[Ship, int] = {}
    if not choices.route.is_counted:
        for ship in (1, 2):
            number = (choices.fleet or {}).get(ship, 0)
            if number > 2 and prod(more + 1 for more in (number, *laned.values())) <= _MOST_LANES:
                laned[ship] = number
    return laned


def _lanes(laned: dict[Ship, int]) -> dict[Ship | None, list[tuple[int, int]]]:
    """For each laned ship, where placing it takes each lane. Anything else, under None, leaves them be."""
    placed = list(product(*(range(number + 1) for number in laned.values())))
    lanes: dict[Ship | None, list[tuple[int, int]]] = {None: [(lane, lane) for lane in range(len(placed))]}
    for axis, (ship, number) in enumerate(laned.items()):
        stride = prod(more + 1 for more in list(laned.values())[axis + 1 :])
        lanes[ship] = [(lane, lane + stride) for lane, used in enumerate(placed) if used[axis] < number]
    return lanes
