"""Levels 3 and 4: a ship must leave room for the others."""

from collections.abc import Iterator
from itertools import count, islice

from bsolve.bitboard.forms import covering, covers
from bsolve.bitboard.frame import union
from bsolve.bitboard.placements import fleet_spots, with_more
from bsolve.bitboard.position import FleetSpots, Position
from bsolve.bitboard.survey import place_count, places, survey
from bsolve.deduce import phrases
from bsolve.deduce.techniques.area import WastedRoom
from bsolve.deduce.techniques.narrowing import Narrowing
from bsolve.deduce.techniques.one_length import FEW_CHOICES, MOST_SPOTS, far_apart_first
from bsolve.deduce.techniques.singles import SinglesByLine
from bsolve.deduce.techniques.spoiling import SpoiltCount
from bsolve.deduce.techniques.starving import StarvingSpot
from bsolve.deduce.techniques.whole_lines import FinishTheLine
from bsolve.puzzle.shapes import Ship


class Ownership(Narrowing):
    """The cells that the last ship of a kind covers or touches wherever it goes are closed to all the others."""

    name = "ownership"
    level = 3
    covered_at = 4
    before_model = False
    reads_spots = True

    def _claims(self, position: Position) -> Iterator[tuple[Ship, int]]:
        for owner in survey(position).spots:
            if owner != 1 and position.number_missing(owner) == 1 and 0 < place_count(position, owner) <= FEW_CHOICES:
                claimed = ~position.water
                for cover in places(position, owner):
                    claimed &= position.frame.halo(cover, position.spacing)
                if claimed:
                    yield owner, claimed

    def dropped(self, position: Position) -> FleetSpots:
        claims = list(self._claims(position))
        return {
            ship: covering(position.frame, ship, cells)
            for ship in (survey(position).spots if claims else ())
            if (cells := union(claimed for owner, claimed in claims if owner != ship))
        }

    def objections(self, position: Position, ship: Ship, cover: int) -> Iterator[str]:
        for owner, claimed in self._claims(position):
            if owner != ship and cover & claimed:
                yield _no_room(position, owner)


class NoRoomLeft(Narrowing):
    """A ship cannot lie where it blocks, or takes the counts from, too many of the few spots of another kind."""

    name = "no room left"
    level = 4
    before_model = False
    reads_spots = True
    builds_on = (StarvingSpot(), SpoiltCount(), WastedRoom())
    # An explanation remembers what it has ruled out, so everything that reads spots must get to see the fewest.
    also_helps = (FinishTheLine(), SinglesByLine())

    def _losses(self, position: Position) -> Iterator[tuple[Ship, FleetSpots]]:
        """For each kind with few spots, the spots of the others that leave it too few."""
        spots, size = survey(position).spots, position.frame.size
        for owner in spots if len(spots) > 1 else ():
            if owner == 1 or place_count(position, owner) > MOST_SPOTS:
                continue
            others = {ship: starts for ship, starts in spots.items() if ship != owner}
            lost = wanted = _stacked(others, others, size)
            # go_with[n] holds the spots that go with more than n of the owner's.
            go_with = [0] * position.number_missing(owner)
            for cover in far_apart_first(places(position, owner)):
                beside = _stacked(_spots_beside(position, cover), others, size)
                go_with = [known | fewer & beside for known, fewer in zip(go_with, [-1, *go_with], strict=False)]
                if not (lost := wanted & ~go_with[-1]):
                    break
            if lost:
                layers = (lost >> shift & position.frame.full for shift in count(0, size))
                yield owner, {ship: tuple(islice(layers, len(starts))) for ship, starts in others.items()}

    def dropped(self, position: Position) -> FleetSpots:
        dropped: FleetSpots = {}
        for _, lost in self._losses(position):
            dropped = with_more(dropped, lost)
        return dropped

    def objections(self, position: Position, ship: Ship, cover: int) -> Iterator[str]:
        for owner, lost in self._losses(position):
            if cover in covers(position.frame, ship, lost.get(ship, ())):
                yield _no_room(position, owner)


def _no_room(position: Position, owner: Ship) -> str:
    return f"leave no room for {phrases.unplaced(position, owner)}"


def _stacked(spots: FleetSpots, ships: FleetSpots, size: int) -> int:
    """The spots of these ships in one int, a board for each form."""
    stack = shift = 0
    for ship in ships:
        for starts in spots[ship]:
            stack |= starts << shift
            shift += size
    return stack


def _spots_beside(position: Position, cover: int) -> FleetSpots:
    trial = position.copy()
    trial.settle(cover, position.frame.halo(cover, position.spacing) ^ cover)
    trial.done |= cover
    return fleet_spots(trial)
