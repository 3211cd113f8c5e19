"""Level 3: where the missing ships of one length can go."""

from collections.abc import Iterator
from itertools import combinations

from bsolve.bitboard.placements import covers
from bsolve.bitboard.position import Position
from bsolve.bitboard.survey import survey
from bsolve.deduce import phrases
from bsolve.deduce.techniques.base import BROKEN, NOTHING, LengthTechnique, Marks
from bsolve.puzzle.words import counted, listed

# What a person can compare by eye.
MOST_SPOTS = 8
MOST_SHIPS = 3
_MOST_LISTED = 6


def _places(position: Position, length: int) -> list[int]:
    return covers(position.frame, length, survey(position).spots[length])


def _missing(position: Position, length: int) -> str:
    number = position.missing[length]
    return f"the missing {phrases.ship(length)}" if number == 1 else f"the {number} missing {phrases.ships(length)}"


def _fit_only(position: Position, length: int) -> str:
    verb = "fits" if position.missing[length] == 1 else "fit"
    return f"{_missing(position, length)} {verb} only at {phrases.spans(position, _places(position, length), 'or')}"


class OnlyPlaces(LengthTechnique):
    """With as many spots as missing ships, each spot holds one."""

    name = "only places"
    level = 3

    def apply(self, position: Position, length: int) -> Marks:
        starts = survey(position).spots.get(length)
        if starts is None:
            return NOTHING
        spare = starts[0].bit_count() + starts[1].bit_count() - position.missing[length]
        if spare:
            return NOTHING if spare > 0 else BROKEN
        ship = water = 0
        for cover in _places(position, length):
            if cover & (ship | water):
                return BROKEN
            ship |= cover
            water |= position.frame.halo(cover, position.spacing) ^ cover
        return ship, water

    def say(self, position: Position, length: int, ship: int, water: int) -> str:
        places = phrases.spans(position, _places(position, length), "and")
        if position.missing[length] == 1:
            return f"{_missing(position, length)} fits only at {places}, so it goes there, with water around it"
        return f"{_missing(position, length)} fit only at {places}, so they go there, with water around them"

    def refute(self, position: Position, length: int) -> str:
        places = _places(position, length)
        if not places:
            return f"there is no place left for a {phrases.ship(length)}"
        left = f"only {counted(len(places), 'place')} ({phrases.spans(position, places, 'and')})"
        clash = ", and there they would touch" if len(places) == position.missing[length] else ""
        return f"{_missing(position, length)} have {left}{clash}"


class Overlap(LengthTechnique):
    """The cells that every spot of a length's last ship covers are ship."""

    name = "overlap"
    level = 3
    special_case = True

    def apply(self, position: Position, length: int) -> Marks:
        marks = _shared(position, length, 1)
        return (marks[0], 0) if marks != BROKEN else NOTHING

    def say(self, position: Position, length: int, ship: int, water: int) -> str:
        return f"{_fit_only(position, length)}, and wherever it goes, {phrases.are(position, ship, 'ship')}"


class CommonWater(LengthTechnique):
    """A cell is water if every spot of a length's last ship touches it or fills its line."""

    name = "common water"
    level = 3
    special_case = True

    def apply(self, position: Position, length: int) -> Marks:
        marks = _shared(position, length, 1)
        return (0, marks[1]) if marks != BROKEN else NOTHING

    def say(self, position: Position, length: int, ship: int, water: int) -> str:
        them = "them or fills their line" if water & water - 1 else "it or fills its line"
        return f"{_fit_only(position, length)}, so {phrases.are(position, water, 'water')}: each choice touches {them}"


class JointPlacement(LengthTechnique):
    """What all the ways to place a length's missing ships have in common."""

    name = "joint placement"
    level = 3

    def apply(self, position: Position, length: int) -> Marks:
        return _shared(position, length, MOST_SHIPS)

    def reason(self, position: Position, length: int, settled: int) -> str:
        number, places = position.missing[length], _places(position, length)
        ways = [
            " with ".join(phrases.span(position, place) for place in way)
            for way in combinations(places, number)
            if any(_ways(position, list(way), number, position.ship, 0))
        ]
        legally = "without touching or overfilling a line"
        if len(ways) > _MOST_LISTED:
            return f"{_fit_only(position, length)}. There are {len(ways)} ways to choose {legally}, and they all agree"
        return f"{legally}, {_missing(position, length)} can lie only at {listed(ways, 'or')}"

    def refute(self, position: Position, length: int) -> str:
        if not _places(position, length):
            return f"there is no place left for a {phrases.ship(length)}"
        return f"{_fit_only(position, length)}, and every choice makes ships touch or overfills a line"


def _shared(position: Position, length: int, most_ships: int) -> Marks:
    starts = survey(position).spots.get(length)
    if starts is None or starts[0].bit_count() + starts[1].bit_count() > MOST_SPOTS:
        return NOTHING
    number = position.missing[length]
    if number > most_ships:
        return NOTHING
    ship = water = position.open
    possible = False
    places = covers(position.frame, length, starts)
    # Neighbouring spots agree on much. Taking the two farthest apart first usually ends the comparison at once.
    places[1:] = places[:0:-1]
    for cover, wet in _ways(position, places, number, position.ship, 0):
        possible = True
        ship &= cover
        water &= wet & ~cover
        if not ship | water:
            break
    return (ship, water) if possible else BROKEN


def _ways(position: Position, places: list[int], number: int, ship: int, halo: int) -> Iterator[tuple[int, int]]:
    """For each way to add `number` ships: all the ship cells, and the cells in their halos or in lines they fill."""
    for index in range(len(places) - number + 1):
        cover = places[index]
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
                yield from _ways(position, places[index + 1 :], number - 1, more, around | wet & ~more)
