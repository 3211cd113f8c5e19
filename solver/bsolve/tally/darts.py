"""Uniform draws by rejection: each ship takes any of its places, and the whole throw is dropped if two ships clash."""

from random import Random
from typing import TYPE_CHECKING

from bsolve.bitboard.frame import indices
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.shapes import Ship
from bsolve.tally.choices import Choices, OutOfReach, Pick, cells_of

if TYPE_CHECKING:
    from bsolve.tally.volleys import Volleys

# Past this `crowding`, about one throw in a million would do.
_MOST_CROWDED = 11
_MOST_CLUES = 4
# This many throws take about as long as importing NumPy, and nearly always place the classic fleet.
_THROWN_BY_HAND = 25_000
_BY_HAND_A_HIT = 100
_VOLLEY = 2**15
_MOST_MISSES = 4_000_000


def suits(choices: Choices) -> bool:
    clues = len(choices.sums) + choices.required.bit_count()
    return choices.fleet is not None and clues <= _MOST_CLUES and choices.crowding() <= _MOST_CROWDED


class Darts:
    """It throws one fleet at a time and then, if that has proved slow, many at once. The fleet must be known."""

    def __init__(self, choices: Choices, random: Random) -> None:
        self._choices, self._random = choices, random
        self._spots: dict[Ship, list[Pick]] = {ship: [] for ship in choices.fleet or ()}
        for form, starts in choices.groups:
            self._spots[form.ship] += [(form, start) for start in indices(starts)]
        self._ships = [ship for ship, number in (choices.fleet or {}).items() for _ in range(number)]
        self._thrown = self._hits = 0
        self._volleys: Volleys | None = None
        self._landed: list[list[Pick]] = []

    def draw(self, deadline: Deadline) -> list[Pick]:
        """Raises OutOfReach if solutions are too rare."""
        give_up_at = self._thrown + _MOST_MISSES
        while all(self._spots.values()) and self._thrown < give_up_at:
            deadline.check()
            if self._landed:
                # To test a throw against the clues is as much work as many throws.
                self._thrown += _BY_HAND_A_HIT
                if self._choices.are_met(cells_of(picks := self._landed.pop())):
                    self._hits += 1
                    return picks
            elif self._thrown < _THROWN_BY_HAND + 2 * _BY_HAND_A_HIT * self._hits:
                self._throw()
            else:
                self._volley()
        raise OutOfReach

    def _throw(self) -> None:
        halo, spacing, choose = self._choices.frame.halo, self._choices.position.spacing, self._random.choice
        self._thrown += 1
        picks, blocked = [], 0
        for ship in self._ships:
            form, start = pick = choose(self._spots[ship])
            if (cover := form.cover << start) & blocked:
                return
            blocked |= halo(cover, spacing)
            picks.append(pick)
        self._landed.append(picks)

    def _volley(self) -> None:
        from bsolve.tally.volleys import Volleys

        if not self._choices.fits_in_memory:
            raise OutOfReach
        self._volleys = self._volleys or Volleys(self._choices, self._spots, self._random.getrandbits(128))
        self._thrown += _VOLLEY
        self._landed = self._volleys.throw(self._ships, _VOLLEY)
