"""Level 3: where the missing ships of one length or shape can go."""

from collections.abc import Iterator
from itertools import combinations, islice

from bsolve.bitboard.frame import bits
from bsolve.bitboard.position import Position
from bsolve.bitboard.survey import place_count, places, survey
from bsolve.deduce import phrases
from bsolve.deduce.techniques.base import BROKEN, NOTHING, Marks, ShipTechnique, Technique, merged
from bsolve.puzzle.shapes import Ship
from bsolve.puzzle.words import listed

# What a person can compare at a glance, and with care.
FEW_CHOICES = 6
MOST_SPOTS = 8
MOST_SHIPS = 3
# The ways to place one, two or three ships that a medium step may show.
_MOST_WAYS = {1: FEW_CHOICES, 2: 4, 3: 3}


def _confined(position: Position, ship: Ship) -> str:
    left = places(position, ship)
    where = phrases.whereabouts(position, ship, left) or phrases.lines_holding(position, left)
    who = phrases.unplaced(position, ship)
    return f"{who} can lie only {where}" if where else f"{who} has {phrases.only_places(position, ship, left)}"


def _too_little(position: Position, kind: Ship, left: list[int]) -> str:
    only = phrases.only_places(position, kind, left)
    if len(left) >= position.number_missing(kind):
        return f"{only}, where they would touch or overfill a line"
    return f"{only}, which is too few" if left else only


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
        return f"{phrases.unplaced(position, kind)} have {_too_little(position, kind, left)}"


def far_apart_first(spots: list[int]) -> list[int]:
    """Neighbouring spots agree on much, so taking the two farthest apart first usually ends a comparison at once."""
    return spots[:1] + spots[:0:-1]


def shared_marks(position: Position, kind: Ship) -> Marks:
    """What all the ways to place the missing ships of a kind have in common, if there are few enough to compare."""
    number = position.number_missing(kind)
    if not 0 < number <= MOST_SHIPS or place_count(position, kind) > MOST_SPOTS:
        return NOTHING
    ship = water = position.open
    possible = False
    for cover, wet in _ways(position, far_apart_first(places(position, kind)), number, position.ship, 0):
        possible = True
        ship &= cover
        water &= wet & ~cover
        if not ship | water:
            break
    return (ship, water) if possible else BROKEN


class Overlap(ShipTechnique):
    """The cells that every spot of the last ship of a kind covers are ship."""

    name = "overlap"
    level = covered_at = 3

    def shared(self, position: Position, kind: Ship) -> Marks:
        few = position.number_missing(kind) == 1 and 0 < place_count(position, kind) <= FEW_CHOICES
        marks = shared_marks(position, kind) if few else NOTHING
        return NOTHING if marks == BROKEN else marks

    def apply(self, position: Position, kind: Ship) -> Marks:
        return self.shared(position, kind)[0], 0

    def say(self, position: Position, kind: Ship, ship: int, water: int) -> str:
        return f"{_confined(position, kind)}, and wherever it goes, {phrases.are(position, ship, 'ship')}"


class CommonWater(Overlap):
    """A cell is water if every spot of the last ship of a kind touches it or fills its line."""

    name = "common water"

    def apply(self, position: Position, kind: Ship) -> Marks:
        return 0, self.shared(position, kind)[1]

    def say(self, position: Position, kind: Ship, ship: int, water: int) -> str:
        why = _wetting(position, places(position, kind), water)
        return f"{_confined(position, kind)}, so {phrases.are(position, water, 'water')}: each choice {why}"


def _wetting(position: Position, choices: list[int], water: int) -> str:
    halos = [position.frame.halo(cells, position.spacing) for cells in choices]
    them, their = ("them", "their") if water & water - 1 else ("it", "its")
    effects = [f"touches {them}"] if any(water & halo for halo in halos) else []
    effects += [f"fills {their} row or column"] if any(water & ~halo for halo in halos) else []
    return " or ".join(effects)


class JointPlacement(ShipTechnique):
    """What the few ways to place all the missing ships of a kind have in common."""

    name = "joint placement"
    level = 3
    covered_at = 4

    def apply(self, position: Position, kind: Ship) -> Marks:
        marks = shared_marks(position, kind)
        if marks == NOTHING:
            return marks
        number = position.number_missing(kind)
        most = _MOST_WAYS[number]
        beyond = islice(_ways(position, places(position, kind), number, position.ship, 0), most, None)
        if any(beyond):
            return NOTHING
        return (marks[0], 0) if marks[0] > 0 else marks

    def say(self, position: Position, kind: Ship, ship: int, water: int) -> str:
        number = position.number_missing(kind)
        ways = [
            way
            for way in combinations(places(position, kind), number)
            if any(_ways(position, list(way), number, position.ship, 0))
        ]
        shown = [f"({', '.join(phrases.span(position, place) for place in way)})" for way in ways]
        where = listed(shown, "or") if len(ways) > 1 else phrases.spans(position, ways[0])
        why = f": each choice {_wetting(position, list(map(sum, ways)), water)}" if water and len(ways) > 1 else ""
        outcome = phrases.outcome(position, ship, water)
        text = f"{phrases.unplaced(position, kind)} fit together only at {where}, so {outcome}"
        return phrases.fitting(text + why, text)

    def refute(self, position: Position, kind: Ship) -> str:
        return OnlyPlaces().refute(position, kind)


class TightFit(Technique[tuple[Ship, int]]):
    """The same where there are too many ways to show. It takes one cell, and names the places that would be left."""

    name = "tight fit"
    level = 4
    needs_fleet = True

    def subjects(self, position: Position) -> Iterator[tuple[Ship, int]]:
        for kind in survey(position).spots:
            ship, water = shared_marks(position, kind)
            yield from ((kind, cell) for cell in ([0] if ship < 0 else bits(ship) + bits(water)))

    def apply(self, position: Position, subject: tuple[Ship, int]) -> Marks:
        kind, cell = subject
        ship, water = marks = shared_marks(position, kind)
        return marks if marks == BROKEN else (ship & cell, water & cell)

    def sweep(self, position: Position) -> Marks:
        return merged([shared_marks(position, kind) for kind in survey(position).spots])

    def say(self, position: Position, subject: tuple[Ship, int], ship: int, water: int) -> str:
        kind, cell = subject
        supposed = position.copy()
        supposed.settle(water, ship)
        left = [cover for cover in places(supposed, kind) if cover in places(position, kind)]
        wrong, right = ("water", "ship") if ship else ("ship", "water")
        who, failure = phrases.unplaced(position, kind), _too_little(position, kind, left)
        return f"if {phrases.span(position, cell)} were {wrong}, {who} would have {failure}, so it is {right}"

    def refute(self, position: Position, subject: tuple[Ship, int]) -> str:
        return JointPlacement().refute(position, subject[0])

    def place(self, position: Position, subject: tuple[Ship, int]) -> tuple[str, int]:
        return JointPlacement().place(position, subject[0])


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
