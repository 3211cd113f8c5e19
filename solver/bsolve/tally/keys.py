"""The plan of a sweep: its steps, and how each changes a state's key.

A key is a few 64-bit words of *fields*: what a sum still needs, how many of a ship are left, or 1 for a cell that is
still free. A field holds its bits only from the first step that changes it to the last that reads it. To place a ship
is to subtract from fields, so it is legal exactly when the subtraction borrows from none.
"""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bsolve.bitboard.frame import indices
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.shapes import Ship
from bsolve.tally.choices import Choices, Place

# The top bit of each word is spare, to show a borrow from the field below it.
_BITS = 63


@dataclass(slots=True, eq=False)
class Field:
    """It starts at `value`. An `owed` one must reach 0, and `room` says the most that it may hold after some steps."""

    value: int
    owed: bool
    first: int
    last: int = -1
    word: int = 0
    shift: int = 0
    room: dict[int, int] = field(default_factory=dict)

    @property
    def mask(self) -> int:
        return (1 << self.value.bit_length()) - 1 << self.shift


class Move(NamedTuple):
    """For each word: what to subtract, the bits where a borrow would show, and the bits to clear."""

    place: Place
    take: list[int]
    borrows: list[int]
    clear: list[int]


class SweepStep(NamedTuple):
    """Add `born`, make one move or none, keep the states within `limits` (word, mask, most), and clear `dead`.

    Every move needs the cell at `gate` (word, mask) to be free, unless nothing can have blocked it.
    """

    born: list[int]
    gate: tuple[int, int] | None
    moves: list[Move]
    limits: list[tuple[int, int, int]]
    dead: list[int]


class SweepPlan:
    """There is a step for each cell where a place begins. `ships` masks the fleet's fields; the `laned` have none."""

    def __init__(self, choices: Choices, laned: Container[Ship], deadline: Deadline) -> None:
        self._choices, self._deadline = choices, deadline
        route = (cell for line in choices.route.lines for cell in indices(line))
        rank = {cell: number for number, cell in enumerate(route)}
        beginning = defaultdict(list)
        for place in choices.places:
            beginning[min(place.cells, key=rank.__getitem__)].append(place)
        self._stops = sorted(beginning.items(), key=lambda stop: rank[stop[0]])
        self._fleet = {ship: number for ship, number in (choices.fleet or {}).items() if ship not in laned}
        self._cells, self._ships, self._sums = self._fields()
        self._all = [*self._ships.values(), *self._sums.values(), *self._cells.values()]
        self.words = _allocate(self._all)
        self.ships = self._masks(self._ships.values())

    @property
    def is_hopeless(self) -> bool:
        """Something is owed that no place gives."""
        choices = self._choices
        return (
            len(self._ships) < len(self._fleet)
            or any(need and number not in self._sums for number, need in enumerate(choices.needs))
            or any(cell not in self._cells for cell in indices(choices.required))
        )

    def steps(self) -> list[SweepStep]:
        born, dead, limits = defaultdict(list), defaultdict(list), defaultdict(list)
        for own in self._all:
            born[own.first].append(own)
            if not own.owed:
                dead[own.last].append(own)
            for step, most in (own.room | {own.last: 0}).items() if own.owed else ():
                limits[step].append((own.word, own.mask, most << own.shift))
        steps = []
        for step, (cell, places) in enumerate(self._stops):
            self._deadline.check()
            gate = (first.word, first.mask) if (first := self._cells.get(cell)) else None
            moves = [self._move(step, place) for place in places]
            start = self._packed((own, own.value) for own in born[step])
            steps.append(SweepStep(start, gate, moves, limits[step], self._masks(dead[step])))
        return steps

    def spare_cells(self, step: int) -> list[int]:
        """The bits of the cells that may stay empty."""
        return self._masks(own for own in self._cells.values() if own.first <= step <= own.last and not own.owed)

    def _fields(self) -> tuple[dict[int, Field], dict[Ship, Field], dict[int, Field]]:
        choices = self._choices
        cells: dict[int, Field] = {}
        ships: dict[Ship, Field] = {}
        sums: dict[int, Field] = {}

        def touch[K: Hashable](fields: dict[K, Field], key: K, value: int, owed: bool) -> Field:
            return fields.get(key) or fields.setdefault(key, Field(value, owed, step))

        for step, (_, places) in enumerate(self._stops):
            self._deadline.check()
            for place in places:
                for cell in place.ring:
                    touch(cells, cell, 1, False)
                for cell in place.cells:
                    touch(cells, cell, 1, bool(choices.required >> cell & 1)).last = step
                for number in place.gives:
                    touch(sums, number, choices.needs[number], True).last = step
                if (ship := place.form.ship) in self._fleet:
                    # These are there from the start, so that zeros always mean that the fleet is placed.
                    ships.setdefault(ship, Field(self._fleet[ship], True, 0)).last = step
        self._find_room(sums)
        return {cell: own for cell, own in cells.items() if own.owed or own.last > own.first}, ships, sums

    def _find_room(self, sums: dict[int, Field]) -> None:
        """A sum can get no more than the weight of its cells that later places cover."""
        later = 0
        for step, (_, places) in reversed(list(enumerate(self._stops))):
            for number in {number for place in places for number in place.gives}:
                parts = self._choices.sums[number].items()
                if (room := sum(weight * (part & later).bit_count() for weight, part in parts)) < sums[number].value:
                    sums[number].room[step] = room
            for place in places:
                later |= place.form.cover << place.start

    def _move(self, step: int, place: Place) -> Move:
        cells = self._cells
        taken = [(cells[cell], 1) for cell in place.cells if cell in cells]
        taken += [(self._sums[number], amount) for number, amount in place.gives.items()]
        if own := self._ships.get(place.form.ship):
            taken.append((own, 1))
        borrows = self._packed((own, 1 << own.value.bit_length()) for own, _ in taken)
        ring = [cells[cell] for cell in place.ring if cell in cells and cells[cell].last > step]
        return Move(place, self._packed(taken), borrows, self._masks(ring))

    def _packed(self, values: Iterable[tuple[Field, int]]) -> list[int]:
        words = [0] * self.words
        for own, value in values:
            words[own.word] |= value << own.shift
        return words

    def _masks(self, fields: Iterable[Field]) -> list[int]:
        return self._packed((own, own.mask >> own.shift) for own in fields)


def _allocate(fields: Sequence[Field]) -> int:
    """Gives each field the highest bits that are free all its life, and returns the number of words."""
    # For each bit, the steps at which it is taken.
    words: list[list[int]] = [[0] * _BITS]
    for own in fields:
        life, width = (2 << own.last) - (1 << own.first), own.value.bit_length()
        own.word = run = 0
        own.shift = _BITS
        while run < width:
            if not own.shift:
                own.word, own.shift, run = own.word + 1, _BITS, 0
                if own.word == len(words):
                    words.append([0] * _BITS)
            own.shift -= 1
            run = 0 if words[own.word][own.shift] & life else run + 1
        for bit in range(own.shift, own.shift + width):
            words[own.word][bit] |= life
    return len(words)
