"""Good guesses for large boards: most of the fleet placed where it is likeliest, and the rest left to the model.

A guess can lead to a solution. It never shows that there is none.
"""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from bsolve.bitboard.position import Position
from bsolve.deduce.closure import DEEPEST, deduce, remaining_spots
from bsolve.puzzle.deadline import Deadline
from bsolve.search.likelihood import Beliefs, Floats


class _Pace(NamedTuple):
    """After so many rounds of fitting, this `share` of the missing ships is placed. `noise` varies the choice."""

    first_rounds: int
    rounds: int
    share: float
    noise: float


# The first guess is hasty, as that often does.
_HASTY = _Pace(3, 1, 1 / 5, 0.1)
_CAREFUL = _Pace(6, 3, 1 / 10, 0.3)
_LEFT_TO_THE_MODEL = 20
_TRIES_NEARBY = 3


class Guesser:
    """Endless guesses from a deduced position. `solutions` may grow between them."""

    def __init__(self, position: Position, solutions: Collection[int], deadline: Deadline) -> None:
        self._position, self._solutions, self._deadline = position, solutions, deadline
        self._random = np.random.default_rng([position.open.bit_count(), position.ship.bit_length()])

    def __iter__(self) -> Iterator[Position | None]:
        """Positions with few ships left, or None for a try that did not get that far."""
        pace = _HASTY
        while True:
            for _ in range(_TRIES_NEARBY if self._solutions else 0):
                yield self._near_a_solution()
            yield self._afresh(pace)
            pace = _CAREFUL

    def _near_a_solution(self) -> Position | None:
        """Short ships are lifted most often, as they have the most other places."""
        position, random = self._position, self._random
        [cells] = islice(self._solutions, chosen := int(random.integers(len(self._solutions))), chosen + 1)
        ships = position.frame.joined(cells ^ position.done)
        lifted_first = sorted(ships, key=lambda ship: ship.bit_count() * random.exponential())
        return self._with_ships(position, sum(lifted_first[_LEFT_TO_THE_MODEL:]))

    def _afresh(self, pace: _Pace) -> Position | None:
        """Places the likeliest ships again and again, unless even the likeliest fails."""
        position, rounds = self._position, pace.first_rounds
        beliefs = Beliefs(position, self._deadline)
        while (missing := sum(position.missing.values())) > _LEFT_TO_THE_MODEL:
            if not (spots := remaining_spots(position)) or not all(map(any, spots.values())):
                return None
            wanted = max(1, min(int(missing * pace.share), missing - _LEFT_TO_THE_MODEL))
            ships = self._likeliest(position, beliefs.fit(position, spots, rounds), wanted, pace.noise)
            while ships and not (placed := self._with_ships(position, sum(ships))):
                ships = ships[: len(ships) // 2]
            if not ships or not placed:
                return None
            position, rounds = placed, pace.rounds
        return position

    def _with_ships(self, position: Position, ships: int) -> Position | None:
        trial, water = position.copy(), position.frame.halo(ships, position.spacing) ^ ships
        return trial if trial.settle(ships, water) and deduce(trial, DEEPEST, self._deadline) else None

    def _likeliest(self, position: Position, chances: Floats, wanted: int, noise: float) -> list[int]:
        """Places that do not touch one another, weighted by length: short ships are best left to mend the counts."""
        frame, places = position.frame, np.argwhere(possible := chances > 0)
        scores = np.log(chances[possible] * places[:, -1] ** 2) + noise * self._random.gumbel(size=len(places))
        ships, blocked, missing = list[int](), 0, position.missing.copy()
        for axis, row, col, length in places[np.argsort(-scores)[: 20 * wanted]].tolist():
            cover = frame.bars[frame.steps[axis]][length] * frame.bit(row, col)
            if not cover & blocked and missing[length]:
                ships.append(cover)
                missing[length] -= 1
                blocked |= frame.halo(cover, position.spacing)
                if len(ships) == wanted:
                    break
        return ships
