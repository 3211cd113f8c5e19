"""How likely each place of a straight ship is, roughly: the most even spread of the fleet that meets the counts.

Each line and each unfinished run has a weight, and a place's chance is the product of those that it meets. Iterative
scaling adjusts the weights until the expected counts are right. Nothing here is proved.
"""

import numpy as np
from numpy.typing import NDArray

from bsolve.bitboard.placements import Group
from bsolve.bitboard.position import Position

type Floats = NDArray[np.float64]

# Of the open water's many like places for a ship, a sample is enough.
_MOST_PLACES = 1500
# Larger steps than these make the weights swing.
_LINE_RATE = 0.4
_RUN_RATE = 0.6
_MOMENTUM = 0.6
_TINY = 1e-300


class Places:
    """Placements as arrays. The board is laid out twice, by rows and then by columns, so that each is one slice."""

    def __init__(self, position: Position, groups: list[Group], random: np.random.Generator) -> None:
        frame, unfinished, side = position.frame, position.ship ^ position.done, _side(position)
        self._forms = [form for form, _ in groups]
        starts = []
        for form, legal in groups:
            if (number := legal.bit_count()) > _MOST_PLACES:
                kept = int.from_bytes(np.packbits(random.random(frame.size) * number < _MOST_PLACES).tobytes())
                for offset in form.offsets:
                    kept |= unfinished >> offset
                legal &= kept
            starts.append(_set_bits(legal))
        self._start = np.concatenate(starts)
        self._form = np.repeat(np.arange(len(groups)), list(map(len, starts)))
        self.size = np.array([form.size for form in self._forms])[self._form]
        row, col = np.divmod(self._start, frame.stride)
        lying = np.array([form.step == 1 for form in self._forms])[self._form]
        self.first = np.where(lying, row * side + col, (side + col) * side + row)
        self.past = self.first + self.size

    def cover(self, index: int) -> int:
        return self._forms[self._form[index]].cover << int(self._start[index])


class Weights:
    """They are kept as logarithms, and carry over as more ships are placed."""

    def __init__(self, position: Position) -> None:
        self._side = side = _side(position)
        self._lines, self._runs = np.zeros((2, side)), np.zeros((side, side))

    def fit(self, position: Position, places: Places, rounds: int) -> Floats:
        """The chance of each place."""
        side, stride, unfinished = self._side, position.frame.stride, position.ship ^ position.done
        need, missing, step = np.zeros((2, side)), np.zeros(side), np.zeros((2, side))
        for line in position.lines:
            need[int(line.step != 1), line.index] = position.left_to_place(line)
        missing[list(position.missing)] = list(position.missing.values())
        runs = np.divmod(_set_bits(unfinished & ~(unfinished << 1 | unfinished << stride)), stride)
        # A line's weight counts once for each cell of a ship, so long ships need short steps.
        rate = (need > 0) * _LINE_RATE * (missing @ np.arange(side)) / (missing @ np.arange(side) ** 2)
        for _ in range(rounds):
            chances = self._chances(places, missing)
            begun, ended = (np.bincount(ends, chances, 2 * side**2) for ends in (places.first, places.past))
            lying, standing = (begun - ended).reshape(2, side, side).cumsum(2)
            cells = lying + standing.T
            step = _MOMENTUM * step + rate * _shortfall(need, np.array([cells.sum(1), cells.sum(0)]))
            self._lines += step
            self._runs[runs] += _RUN_RATE * _shortfall(1, cells[runs])
        return self._chances(places, missing)

    def _chances(self, places: Places, missing: Floats) -> Floats:
        cells = self._lines[0][:, None] + self._lines[1] + self._runs
        both = np.array([cells, cells.T])
        before = both.cumsum(2) - both
        weights = np.exp((before.take(places.past) - before.take(places.first)).clip(-300, 300))
        shares: Floats = missing / (np.bincount(places.size, weights, len(missing)) + _TINY)
        return weights * shares[places.size] + _TINY


def _side(position: Position) -> int:
    return max(position.frame.height, position.frame.width) + 1


def _shortfall(wanted: Floats | int, held: Floats) -> Floats:
    shortfall: Floats = np.log((wanted / np.maximum(held, 1e-9)).clip(0.1, 10))
    return shortfall


def _set_bits(mask: int) -> NDArray[np.intp]:
    octets = np.frombuffer(mask.to_bytes(mask.bit_length() // 8 + 1, "little"), np.uint8)
    return np.flatnonzero(np.unpackbits(octets, bitorder="little"))
