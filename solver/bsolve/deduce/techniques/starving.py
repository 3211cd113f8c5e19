"""Level 4: a ship cannot lie where the water around it would leave a line short."""

from collections.abc import Iterator
from typing import Any

from bsolve.bitboard.placements import covers, overdrawn, without
from bsolve.bitboard.position import Position, Spots
from bsolve.bitboard.survey import narrowed, survey
from bsolve.deduce import phrases
from bsolve.deduce.techniques.base import ALL_CELLS, LengthTechnique, Marks, Technique
from bsolve.deduce.techniques.one_length import JointPlacement, OnlyPlaces
from bsolve.deduce.techniques.one_ship import FinishTheShip, NothingFits
from bsolve.puzzle.terms import Spacing
from bsolve.puzzle.words import listed

type FollowUp = tuple[Technique[Any], Any]

_FOLLOW_UPS: tuple[Technique[int], ...] = (FinishTheShip(), NothingFits(), OnlyPlaces(), JointPlacement())
_MOST_NAMED = 6


class StarvingSpot(Technique[FollowUp]):
    """Drops the spots that would starve a line, and then looks at the spots again as levels 2 and 3 do."""

    name = "starving spot"
    level = 4
    spacings = (Spacing.APART,)
    needs_fleet = True

    def subjects(self, position: Position) -> Iterator[FollowUp]:
        fed = well_fed(position)
        for technique in _FOLLOW_UPS:
            for subject in technique.subjects(fed):
                yield technique, subject

    def apply(self, position: Position, follow_up: FollowUp) -> Marks:
        technique, subject = follow_up
        return technique.apply(well_fed(position), subject)

    def sweep(self, position: Position) -> Marks:
        fed = well_fed(position)
        before, after = survey(position).spots, survey(fed).spots
        lengths = [length for length in before if before[length] != after[length]]
        ship = water = 0
        for technique in _FOLLOW_UPS if lengths else ():
            for subject in lengths if isinstance(technique, LengthTechnique) else (ALL_CELLS,):
                marks = technique.apply(fed, subject)
                ship |= marks[0]
                water |= marks[1]
        return ship, water

    def say(self, position: Position, follow_up: FollowUp, ship: int, water: int) -> str:
        technique, subject = follow_up
        then = technique.say(well_fed(position), subject, ship, water)
        return f"{self._starved(position, follow_up, water)}{then}"

    def refute(self, position: Position, follow_up: FollowUp) -> str:
        technique, subject = follow_up
        return f"{self._starved(position, follow_up, 0)}{technique.refute(well_fed(position), subject)}"

    def place(self, position: Position, follow_up: FollowUp) -> tuple[str, int]:
        return follow_up[0].place(position, follow_up[1])

    def _starved(self, position: Position, follow_up: FollowUp, water: int) -> str:
        """The dropped spots that bear on the follow-up, grouped by the line that they would starve."""
        technique, subject = follow_up
        by_length = isinstance(technique, LengthTechnique)
        by_line: dict[str, list[int]] = {}
        for length, starts in without(survey(position).spots, survey(well_fed(position)).spots).items():
            for cover in covers(position.frame, length, starts):
                if length == subject if by_length else cover & subject:
                    wet = position.water | position.frame.halo(cover, position.spacing) ^ cover
                    line = next(line for line in position.lines if (wet & line.mask).bit_count() > line.spare)
                    by_line.setdefault(phrases.line(line), []).append(cover)
        if not by_line:
            return ""
        if sum(map(len, by_line.values())) > _MOST_NAMED:
            return f"no ship may lie where the water around it leaves {listed(list(by_line), 'or')} short. Then "
        parts = [
            f"at {phrases.spans(position, spots, 'or')} would leave {line} short" for line, spots in by_line.items()
        ]
        return f"the water around a ship {', and around one '.join(parts)}. Without those places, "


def well_fed(position: Position) -> Position:
    """The position, with its starving spots left out of its survey."""
    found = survey(position)
    if found.fed is None:
        found.fed = narrowed(position, _starving(position, found.spots))
    return found.fed


def _starving(position: Position, spots: Spots) -> Spots:
    frame, water, unknown = position.frame, position.water, position.open
    stride = frame.stride
    widest = min(max(spots, default=1), max(frame.height, frame.width)) + 2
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
            if length in spots:
                flank = over[step][length + 2] << step | over[step][length + 1]
                beyond = capping | tight[step] & tight[step] << (length + 1) * step
                starving[length] = crossed | flank << side | flank >> side | beyond >> length * step
        directions.append(starving)
    return {length: (across, directions[1][length]) for length, across in directions[0].items()}
