"""Levels 3 and 4: a ship must leave room for the others."""

from collections.abc import Iterator

from bsolve.bitboard.frame import union
from bsolve.bitboard.placements import covering, covers, fleet_spots
from bsolve.bitboard.position import FleetSpots, Position
from bsolve.bitboard.survey import place_count, places, survey
from bsolve.deduce import phrases
from bsolve.deduce.techniques.area import WastedRoom
from bsolve.deduce.techniques.narrowing import Narrowing
from bsolve.deduce.techniques.one_length import FEW_CHOICES, MOST_SPOTS
from bsolve.deduce.techniques.spoiling import SpoiltCount
from bsolve.deduce.techniques.starving import StarvingSpot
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
            if position.number_missing(owner) == 1 and 0 < place_count(position, owner) <= FEW_CHOICES:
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
                yield f"leave no room for {phrases.unplaced(position, owner)}"


class NoRoomLeft(Narrowing):
    """A ship cannot lie where it blocks, or takes the counts from, too many of the few spots of another kind."""

    name = "no room left"
    level = 4
    before_model = False
    reads_spots = True
    builds_on = (StarvingSpot(), SpoiltCount(), WastedRoom())

    def _rooms(self, position: Position) -> Iterator[tuple[Ship, FleetSpots]]:
        """For each kind with few spots, the spots of the others that leave it enough."""
        spots = survey(position).spots
        for owner in spots:
            number = position.number_missing(owner)
            if len(spots) > 1 and place_count(position, owner) <= MOST_SPOTS:
                # with_at_least[n] holds the spots that go with more than n of the owner's.
                with_more_than = [
                    {ship: (0,) * len(starts) for ship, starts in spots.items() if ship != owner}
                ] * number
                for cover in places(position, owner):
                    beside = _spots_beside(position, cover)
                    with_more_than = [
                        {
                            ship: tuple(map(_either_or_both, starts, fewer[ship], beside[ship], strict=True))
                            for ship, starts in known.items()
                        }
                        for known, fewer in zip(with_more_than, [beside, *with_more_than], strict=False)
                    ]
                yield owner, with_more_than[-1]

    def dropped(self, position: Position) -> FleetSpots:
        kept = survey(position).spots.copy()
        for _, room in self._rooms(position):
            for ship, starts in room.items():
                kept[ship] = tuple(map(int.__and__, kept[ship], starts, strict=True))
        return {ship: tuple(map(int.__invert__, starts)) for ship, starts in kept.items()}

    def objections(self, position: Position, ship: Ship, cover: int) -> Iterator[str]:
        for owner, room in self._rooms(position):
            if owner != ship and cover not in covers(position.frame, ship, room[ship]):
                yield f"leave no room for {phrases.unplaced(position, owner)}"


def _either_or_both(known: int, fewer: int, beside: int) -> int:
    return known | fewer & beside


def _spots_beside(position: Position, cover: int) -> FleetSpots:
    trial = position.copy()
    trial.settle(cover, position.frame.halo(cover, position.spacing) ^ cover)
    trial.done |= cover
    return fleet_spots(trial)
