"""Level 3: where the missing ships of one length or shape can go."""

from collections.abc import Iterator
from math import comb

from bsolve.bitboard.position import Position
from bsolve.bitboard.survey import place_count, places
from bsolve.deduce import phrases
from bsolve.deduce.techniques.base import BROKEN, NOTHING, Marks, ShipTechnique
from bsolve.puzzle.shapes import Ship
from bsolve.puzzle.words import counted

# What a person can compare at a glance, and with care.
FEW_CHOICES = 6
MOST_SPOTS = 8
MOST_SHIPS = 3


def _confined(position: Position, ship: Ship) -> str:
    where = phrases.whereabouts(position, ship, places(position, ship))
    few = f"in at most {counted(place_count(position, ship), 'place')}"
    return f"{phrases.unplaced(position, ship)} can lie {f'only {where}' if where else few}"


class OnlyPlaces(ShipTechnique):
    """With as many spots as missing ships, each spot holds one."""

    name = "only places"
    level = 3

    def apply(self, position: Position, kind: Ship) -> Marks:
        spare = place_count(position, kind) - position.number_missing(kind)
        if spare:
            return NOTHING if spare > 0 else BROKEN
        ship = water = 0
        for cover in places(position, kind):
            if cover & (ship | water):
                return BROKEN
            ship |= cover
            water |= position.frame.halo(cover, position.spacing) ^ cover
        return ship, water

    def say(self, position: Position, kind: Ship, ship: int, water: int) -> str:
        who, where = phrases.unplaced(position, kind), phrases.spans(position, places(position, kind))
        if position.number_missing(kind) == 1:
            return f"{who} fits only at {where}, so it goes there, with water around it"
        return f"{who} fit only at {where}, so they go there, with water around them"

    def refute(self, position: Position, kind: Ship) -> str:
        left = places(position, kind)
        if not left:
            return f"there is no place left for {phrases.unplaced(position, kind)}"
        clash = ", and there they would touch" if len(left) == position.number_missing(kind) else ""
        only = f"only {counted(len(left), 'place')} ({phrases.spans(position, left)})"
        return f"{phrases.unplaced(position, kind)} have {only}{clash}"


class Comparison(ShipTechnique):
    """What all the ways to place the missing ships of one kind have in common."""

    level = 3

    def compares(self, spots: int, ships: int) -> bool:
        raise NotImplementedError

    def apply(self, position: Position, kind: Ship) -> Marks:
        spots, number = place_count(position, kind), position.number_missing(kind)
        if spots > MOST_SPOTS or not number or not self.compares(spots, number):
            return NOTHING
        ship = water = position.open
        possible = False
        left = places(position, kind)
        # Neighbouring spots agree on much. Taking the two farthest apart first usually ends the comparison at once.
        left[1:] = left[:0:-1]
        for cover, wet in _ways(position, left, number, position.ship, 0):
            possible = True
            ship &= cover
            water &= wet & ~cover
            if not ship | water:
                break
        return (ship, water) if possible else BROKEN

    def say(self, position: Position, kind: Ship, ship: int, water: int) -> str:
        who = phrases.unplaced(position, kind)
        failures = [f"without {phrases.any_of(position, ship)}"] if ship else []
        failures += [f"with a ship at {phrases.any_of(position, water)}"] if water else []
        end = phrases.they_are(ship | water, "ship" if ship else "water")
        if ship and water:
            end = phrases.outcome(position, ship, water)
        failure = f"would not fit {', nor '.join(failures)}, so {end}"
        return phrases.fitting(
            f"{_confined(position, kind)}. {'It' if position.number_missing(kind) == 1 else 'They'} {failure}",
            f"{who} {failure}",
            f"{who} would not fit otherwise, so {phrases.outcome(position, ship, water)}",
        )

    def refute(self, position: Position, kind: Ship) -> str:
        if not place_count(position, kind):
            return OnlyPlaces().refute(position, kind)
        failure = "every choice makes ships touch or overfills a line"
        return phrases.fitting(
            f"{_confined(position, kind)}, and {failure}",
            f"for {phrases.unplaced(position, kind)}, {failure}",
        )


class Overlap(Comparison):
    """The cells that every spot of the last ship of a kind covers are ship."""

    name = "overlap"
    covered_at = 3

    def compares(self, spots: int, ships: int) -> bool:
        return ships == 1 and 0 < spots <= FEW_CHOICES

    def apply(self, position: Position, kind: Ship) -> Marks:
        return marks if (marks := super().apply(position, kind)) == BROKEN else (marks[0], 0)

    def say(self, position: Position, kind: Ship, ship: int, water: int) -> str:
        end = f"{phrases.are(position, ship, 'ship')}"
        brief = f"wherever {phrases.unplaced(position, kind)} goes, {end}"
        return phrases.fitting(f"{_confined(position, kind)}, and wherever it goes, {end}", brief)


class CommonWater(Overlap):
    """A cell is water if every spot of the last ship of a kind touches it or fills its line."""

    name = "common water"

    def apply(self, position: Position, kind: Ship) -> Marks:
        return marks if (marks := Comparison.apply(self, position, kind)) == BROKEN else (0, marks[1])

    def say(self, position: Position, kind: Ship, ship: int, water: int) -> str:
        halos = [position.frame.halo(cover, position.spacing) for cover in places(position, kind)]
        them, their = ("them", "their") if water & water - 1 else ("it", "its")
        effects = [f"touches {them}"] if any(water & halo for halo in halos) else []
        effects += [f"fills {their} row or column"] if any(water & ~halo for halo in halos) else []
        end = f"so {phrases.are(position, water, 'water')}: each choice {' or '.join(effects)}"
        brief = f"{phrases.unplaced(position, kind)} has few places, {end}"
        return phrases.fitting(f"{_confined(position, kind)}, {end}", brief)


class JointPlacement(Comparison):
    """What the few ways to place all the missing ships of a kind have in common."""

    name = "joint placement"
    covered_at = 4

    def compares(self, spots: int, ships: int) -> bool:
        return ships <= MOST_SHIPS and comb(spots, ships) <= FEW_CHOICES


class TightFit(Comparison):
    """The same, where there are too many ways to see at a glance."""

    name = "tight fit"
    level = 4

    def compares(self, spots: int, ships: int) -> bool:
        return ships <= MOST_SHIPS


def _ways(position: Position, spots: list[int], number: int, ship: int, halo: int) -> Iterator[tuple[int, int]]:
    """For each way to add `number` ships: all the ship cells, and the cells in their halos or in lines they fill."""
    for index in range(len(spots) - number + 1):
        cover = spots[index]
        if cover & halo:
            continue
        more, wet = ship | cover, 0
        for line in position.lines:
            if line.mask & cover and (held := (more & line.mask).bit_count()) >= line.count:
                if held > line.count:
                    break
                wet |= line.mask
        else:
            around = halo | position.frame.halo(cover, position.spacing)
            if number == 1:
                yield more, around | wet
            else:
                yield from _ways(position, spots[index + 1 :], number - 1, more, around | wet & ~more)
