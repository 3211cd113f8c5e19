"""Level 4: a ship cannot lie where the water around it would leave a line short."""

from collections.abc import Iterator

from bsolve.bitboard.placements import overdrawn
from bsolve.bitboard.position import FleetSpots, Position
from bsolve.deduce import phrases
from bsolve.deduce.techniques.narrowing import Narrowing
from bsolve.puzzle.shapes import Ship
from bsolve.puzzle.terms import Spacing


class StarvingSpot(Narrowing):
    """It works on all the spots at once, which takes straight ships and plain counts."""

    name = "starving spot"
    level = 4
    spacings = (Spacing.APART,)
    needs_straight = True

    def dropped(self, position: Position) -> FleetSpots:
        return _starving(position) if position.lines else {}

    def objections(self, position: Position, ship: Ship, cover: int) -> Iterator[str]:
        wet = position.water | position.frame.halo(cover, position.spacing) ^ cover
        for line in position.lines:
            if (wet & line.mask).bit_count() > line.spare:
                yield f"leave {phrases.line(line)} short, with the water around it"


def _starving(position: Position) -> FleetSpots:
    frame, water, unknown = position.frame, position.water, position.open
    stride = frame.stride
    widest = min(max(position.missing, default=1), max(frame.height, frame.width)) + 2
    budgets, tight = {1: 0, stride: 0}, {1: 0, stride: 0}
    for line in position.lines:
        slack = line.spare - (water & line.mask).bit_count()
        if 0 <= slack < widest:
            budgets[line.step] |= line.mask << slack * frame.layer
            if slack <= 1:
                tight[line.step] |= line.mask & unknown
    over = {step: overdrawn(frame, budgets[step], unknown, step, widest) for step in frame.steps}
    directions = []
    for step, side in ((1, stride), (stride, 1)):
        # A window that starts a cell before the ship may start off the board, so the shorter one is tried too.
        capping = over[side][3] << side | over[side][2]
        pinched = tight[side] << side & tight[side] >> side
        crossed = capping << step
        starving = {}
        for length in range(1, widest - 1):
            crossed |= pinched
            pinched >>= step
            if length in position.missing:
                flank = over[step][length + 2] << step | over[step][length + 1]
                beyond = capping | tight[step] & tight[step] << (length + 1) * step
                starving[length] = crossed | flank << side | flank >> side | beyond >> length * step
        directions.append(starving)
    return {length: (across, directions[1][length]) for length, across in directions[0].items()}
