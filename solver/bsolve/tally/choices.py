"""A position as a choice among placements: those that the model has, and what they must add up to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

from bsolve.bitboard.forms import Form
from bsolve.bitboard.frame import indices
from bsolve.bitboard.placements import Group, legal_groups
from bsolve.bitboard.position import Position
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.shapes import Ship
from bsolve.puzzle.terms import Spacing

MEMORY_CAP = 700 * 2**20
# Past this many placements times cells, their tables would not fit in memory. A 50x50 board comes to half of it.
_LARGEST_TABLE = 300_000_000
# A sum within this many lines is soon over, and adds little to a sweep.
_SHORT_SUM = 3
_MOST_REMAINDERS = 1_000_000


class Place(NamedTuple):
    """A legal placement. It covers `cells`, keeps other ships out of `ring`, and `gives` an amount to some sums."""

    form: Form
    start: int
    cells: list[int]
    ring: list[int]
    gives: dict[int, int]


class Route(NamedTuple):
    """The rows or the columns, each with `width` cells to decide, and how many sums run across them."""

    lines: list[int]
    width: int
    crossing: int

    @property
    def is_counted(self) -> bool:
        return 2 * self.crossing > self.width


# One ship of a solution.
type Pick = tuple[Form, int]


class OutOfReach(Exception):
    """A method gives up, for the memory or the work that it would take."""


class Tally(Protocol):
    """All the solutions, numbered from 0. There must be one before the methods are called."""

    count: int

    def cover(self, deadline: Deadline) -> dict[int, int]:
        """For each cell, how many of the solutions put a missing ship on it."""

    def solutions(self, ranks: Sequence[int], deadline: Deadline) -> list[list[Pick]]:
        """Those with these numbers."""


class Choices:
    """A solution takes `fleet[ship]` places for each ship, or any number if `fleet` is None.

    None of them lies in another's cells or ring. They cover the `required` cells, and give each sum its `needs`.
    """

    def __init__(self, position: Position, groups: list[Group] | None = None) -> None:
        self.position, self.frame = position, position.frame
        self.groups = legal_groups(position) if groups is None else groups
        self.fleet = position.missing_fleet if position.fleet_known else None
        self.required = position.ship ^ position.done
        counted = [(line.count, {1: line.mask}) for line in position.lines]
        counted += [(clue.count, clue.parts) for clue in position.sums]
        self.sums = [parts for _, parts in counted]
        self.needs = [count - _total(parts, position.done) for count, parts in counted]

    @property
    def fits_in_memory(self) -> bool:
        return sum(starts.bit_count() for _, starts in self.groups) * self.frame.size <= _LARGEST_TABLE

    @cached_property
    def places(self) -> list[Place]:
        """Largest first, and without those that would overfill a sum by themselves."""
        feeds = defaultdict(list)
        for number, parts in enumerate(self.sums):
            for weight, part in parts.items():
                for cell in indices(part):
                    feeds[cell].append((number, weight))
        usable = set(indices(self.position.open))
        places = []
        for form, starts in self.groups:
            ring = form.rings[self.position.spacing]
            for start in indices(starts):
                cells = [start + offset for offset in form.offsets]
                gives: dict[int, int] = {}
                for cell in cells:
                    for number, weight in feeds[cell]:
                        gives[number] = gives.get(number, 0) + weight
                if all(amount <= self.needs[number] for number, amount in gives.items()):
                    places.append(Place(form, start, cells, [start + to for to in ring if start + to in usable], gives))
        return places

    @cached_property
    def route(self) -> Route:
        """The better way to sweep the board: short lines, and few sums that cross them."""
        unsettled = self.position.open | self.required
        masks = [sum(parts.values()) & unsettled for parts, need in zip(self.sums, self.needs, strict=True) if need]
        routes = []
        for lines, others in ((self.frame.rows, self.frame.columns), (self.frame.columns, self.frame.rows)):
            crossing = sum(sum(bool(mask & line) for line in lines) > _SHORT_SUM for mask in masks)
            routes.append(Route(lines, sum(bool(unsettled & line) for line in others), crossing))
        return min(routes, key=lambda route: route.width + 2 * route.crossing)

    @cached_property
    def is_bound(self) -> bool:
        """Whether every place adds to something that a solution must total, so that none is optional."""
        return self.fleet is not None or all(
            place.gives or place.form.cover << place.start & self.required for place in self.places
        )

    def crowding(self) -> float:
        """About how many pairs of ships would clash if each were dropped at random."""
        margin = {Spacing.APART: 2, Spacing.CORNERS: 1.5, Spacing.TOUCHING: 0}[self.position.spacing]
        sizes = {form.ship: form.size for form, _ in self.groups}
        ships = [(sizes.get(ship, 0) + margin, number) for ship, number in (self.fleet or {}).items()]
        pairs = sum(size * number for size, number in ships) ** 2 - sum(size**2 * number for size, number in ships)
        return pairs / 2 / ((self.position.open | self.required).bit_count() or 1)

    def are_met(self, cells: int) -> bool:
        """Whether ships on these cells meet the clues."""
        return cells & self.required == self.required and [_total(parts, cells) for parts in self.sums] == self.needs

    def solution(self, picks: Sequence[Pick]) -> tuple[Position, int, list[Placement]]:
        """The arguments of `Problem.layout`."""
        return self.position, self.position.done | cells_of(picks), [form.at(start) for form, start in picks]

    def cuts(self, cells: int, deadline: Deadline) -> int:
        """In how many ways a solution's cells are the fleet. It is 1 unless ships may touch."""
        ships = list(self.fleet or ())
        # Equal remainders are merged, and the one whose first cell is earliest goes next.
        waiting: dict[int, dict[tuple[int, tuple[int, ...]], int]] = defaultdict(lambda: defaultdict(int))
        cells &= ~self.position.done
        waiting[cells & -cells][cells, tuple((self.fleet or {}).values())] = 1
        for first in indices(cells):
            deadline.check()
            if sum(map(len, waiting.values())) > _MOST_REMAINDERS:
                raise OutOfTime("a grid can be cut into ships in too many ways to count")
            fitting = [(ship, cover) for ship, cover in self._starting_at(first) if cover & cells == cover]
            for (rest, left), ways in waiting.pop(1 << first, {}).items():
                for ship, cover in fitting:
                    kind = ships.index(ship) if ships else 0
                    if cover & rest == cover and (not ships or left[kind]):
                        after = rest ^ cover
                        fewer = left and (*left[:kind], left[kind] - 1, *left[kind + 1 :])
                        waiting[after & -after][after, fewer] += ways
        return sum(waiting[0].values())

    def _starting_at(self, cell: int) -> Iterator[tuple[Ship, int]]:
        for form, starts in self.groups:
            if (start := cell - form.offsets[0]) >= 0 and starts >> start & 1:
                yield form.ship, form.cover << start


def cells_of(picks: Sequence[Pick]) -> int:
    return sum([form.cover << start for form, start in picks])


def _total(parts: dict[int, int], cells: int) -> int:
    return sum([weight * (part & cells).bit_count() for weight, part in parts.items()])
