"""Good guesses for large boards: most of the fleet placed where it is likeliest, and the rest left to the model.

A guess can lead to a solution. It never shows that there is none.
"""

from collections.abc import Collection, Iterator
from itertools import islice

import numpy as np

from bsolve.bitboard.placements import legal_groups
from bsolve.bitboard.position import Position
from bsolve.deduce.closure import DEEPEST, deduce, remaining_spots
from bsolve.puzzle.deadline import Deadline
from bsolve.search.likelihood import Places, Weights

_LEFT_TO_THE_MODEL = 20
_SHARE_LIFTED = (0.3, 0.9)
# A layout that leaves up to this many more cells unplaced may still replace the last, which gets out of dead ends.
_SETBACK = 8
# The rounds of fitting and the share of the missing ships placed after each: careless at first, as that often does.
_HASTY = 5, 1 / 5
_CAREFUL = 15, 1 / 16
_NOISE = 0.1
_TRIES_NEARBY = 3


class Guesser:
    """A large-neighbourhood search from a deduced position. `solutions` may grow between guesses."""

    def __init__(self, position: Position, solutions: Collection[int], deadline: Deadline) -> None:
        self._position, self._solutions, self._deadline = position, solutions, deadline
        self._random = np.random.default_rng([position.open.bit_count(), position.ship.bit_length()])
        self._rounds, self._share = _HASTY
        self._weights = Weights(position)

    def __iter__(self) -> Iterator[Position | None]:
        """Positions with few ships left, or None for a round that did not get that far.

        Each round lifts some ships from the best layout so far, and places as many as it can.
        """
        position, random = self._position, self._random
        placed, unplaced = 0, position.fleet_cells
        while True:
            for _ in range(_TRIES_NEARBY if self._solutions else 0):
                yield self._near_a_solution()
            self._weights = Weights(position)
            share = random.uniform(*_SHARE_LIFTED)
            kept = sum(ship for ship in position.frame.joined(placed) if random.random() > share)
            trial = self._place_until(_LEFT_TO_THE_MODEL, self._with_ships(position, kept) or position)
            yield trial if _missing(trial) <= _LEFT_TO_THE_MODEL else None
            self._rounds, self._share = _CAREFUL
            if not self._solutions:
                trial = self._place_until(0, trial)
                left = position.fleet_cells - trial.done.bit_count()
                if left <= unplaced + _SETBACK * random.random():
                    placed, unplaced = trial.done, left

    def _near_a_solution(self) -> Position | None:
        """Short ships are lifted most often, as they have the most other places."""
        position, random = self._position, self._random
        [cells] = islice(self._solutions, chosen := int(random.integers(len(self._solutions))), chosen + 1)
        ships = position.frame.joined(cells ^ position.done)
        lifted_first = sorted(ships, key=lambda ship: ship.bit_count() * random.exponential())
        return self._with_ships(position, sum(lifted_first[_LEFT_TO_THE_MODEL:]))

    def _with_ships(self, position: Position, ships: int) -> Position | None:
        trial, water = position.copy(), position.frame.halo(ships, position.spacing) ^ ships
        return trial if trial.settle(ships, water) and deduce(trial, DEEPEST, self._deadline) else None

    def _place_until(self, left: int, position: Position) -> Position:
        """Places the likeliest ships again and again, until `left` are missing or even the likeliest fails."""
        while (missing := _missing(position)) > left:
            ships = self._likeliest(position, max(1, min(int(missing * self._share), missing - left)))
            while ships and not (trial := self._with_ships(position, sum(ships))):
                ships = ships[: len(ships) // 2]
            if not ships or not trial:
                break
            position = trial
        return position

    def _likeliest(self, position: Position, wanted: int) -> list[int]:
        """Places that do not touch one another, weighted by length: short ships are best left to mend the counts."""
        groups = legal_groups(position, remaining_spots(position))
        if {form.size for form, _ in groups} != position.missing.keys():
            return []
        places = Places(position, groups, self._random)
        chances = self._weights.fit(position, places, self._rounds)
        scores = np.log(chances * places.size) + _NOISE * self._random.gumbel(size=len(chances))
        ships, blocked, missing = list[int](), 0, position.missing.copy()
        for cover in map(places.cover, np.argsort(-scores)[: 20 * wanted]):
            if not cover & blocked and missing[cover.bit_count()]:
                ships.append(cover)
                missing[cover.bit_count()] -= 1
                blocked |= position.frame.halo(cover, position.spacing)
                if len(ships) == wanted:
                    break
        return ships


def _missing(position: Position) -> int:
    return sum(position.missing.values())
