"""Good guesses for large boards: most of the fleet placed by rule of thumb, and the rest left to the model.

A guess can lead to a solution. It never shows that there is none.
"""

from collections.abc import Iterator
from heapq import nlargest
from itertools import accumulate
from random import Random

from bsolve.bitboard.frame import indices
from bsolve.bitboard.position import Position
from bsolve.bitboard.survey import survey
from bsolve.deduce.closure import deduce
from bsolve.deduce.trial import DEEPEST
from bsolve.puzzle.deadline import Deadline

_LEFT_TO_THE_MODEL = 12
_SPOTS_TRIED = 5
_SHARE_LIFTED = (0.15, 0.6)
# A layout that leaves up to this many more cells unplaced may still replace the last, which gets out of dead ends.
_SETBACK = 8
# The weights in a spot's score: of a line's lack of room, of covering a known ship cell, and of chance.
_CROWDING_POWER = 1.5
_KNOWN_CELL = 30
_NOISE = 3


def guesses(position: Position, deadline: Deadline) -> Iterator[Position | None]:
    """A large-neighbourhood search. Each round lifts some ships from the last layout, and places as many as it can.

    It yields the round's position when few ships are left, or None if it does not get that far.
    """
    random = Random(0)
    placed, unplaced = 0, position.fleet_cells
    while True:
        share = random.uniform(*_SHARE_LIFTED)
        kept = sum(ship for ship in position.frame.joined(placed) if random.random() > share)
        trial = _place_until(_LEFT_TO_THE_MODEL, _with_ships(position, kept, deadline) or position, random, deadline)
        yield trial if sum(trial.missing.values()) <= _LEFT_TO_THE_MODEL else None
        trial = _place_until(0, trial, random, deadline)
        left = position.fleet_cells - trial.done.bit_count()
        if left <= unplaced + _SETBACK * random.random():
            placed, unplaced = trial.done, left


def _with_ships(position: Position, ships: int, deadline: Deadline) -> Position | None:
    trial = position.copy()
    if trial.settle(ships, position.frame.halo(ships, position.spacing) ^ ships) and deduce(trial, DEEPEST, deadline):
        return trial
    return None


def _place_until(left: int, position: Position, random: Random, deadline: Deadline) -> Position:
    """Places the longest missing ship again and again, until `left` are missing or its best spots all fail."""
    while sum(position.missing.values()) > left:
        for spot in _best_spots(position, max(position.missing), random):
            if trial := _with_ships(position, spot, deadline):
                position = trial
                break
        else:
            break
    return position


def _best_spots(position: Position, length: int, random: Random) -> list[int]:
    """Long ships go to the hungriest lines. That leaves the needs even, which suits the short ships."""
    frame, live = position.frame, position.ship ^ position.done
    hunger = _hunger(position)
    scored = []
    for step, starts in zip(frame.steps, survey(position).spots[length], strict=True):
        along, crossing = hunger[step], [0, *accumulate(hunger[frame.stride + 1 - step])]
        for start in indices(starts):
            row, col = divmod(start, frame.stride)
            line, first = (row, col) if step == 1 else (col, row)
            cover = frame.bars[step][length] << start
            fed = length * along[line] + crossing[first + length] - crossing[first]
            scored.append((fed + _KNOWN_CELL * (cover & live).bit_count() + _NOISE * length * random.random(), cover))
    return [cover for _, cover in nlargest(_SPOTS_TRIED, scored)]


def _hunger(position: Position) -> dict[int, list[float]]:
    """For each step, what each line still needs, raised where it has little room. A hidden count gets the mean."""
    frame = position.frame
    room, cells = frame.full ^ position.water ^ position.done, position.fleet_cells - position.done.bit_count()
    hunger = {1: [cells / frame.height] * frame.height, frame.stride: [cells / frame.width] * frame.width}
    for line in position.lines:
        crowding = (line.count + line.spare) / max(1, (room & line.mask).bit_count())
        hunger[line.step][line.index] = position.left_to_place(line) * crowding**_CROWDING_POWER
    return hunger
