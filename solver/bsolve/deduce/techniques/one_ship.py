"""Level 2: one ship and the fleet list."""

from collections.abc import Iterable

from bsolve.bitboard.position import Position
from bsolve.bitboard.survey import places_through, survey
from bsolve.deduce import phrases
from bsolve.deduce.techniques.base import ALL_CELLS, BROKEN, NOTHING, CellTechnique, Marks, Technique
from bsolve.puzzle.shapes import size_of


class FleetList(Technique[None]):
    """It settles no cell, and only notices one ship too many."""

    name = "fleet list"
    level = 2
    needs_fleet = True

    def subjects(self, position: Position) -> Iterable[None]:
        return (None,)

    def apply(self, position: Position, _: None = None) -> Marks:
        return BROKEN if position.surplus else NOTHING

    sweep = apply

    def refute(self, position: Position, _: None) -> str:
        length = position.surplus
        found = [run for run in position.frame.joined(position.done) if run.bit_count() == length]
        if len(found) == 1:
            return f"{phrases.span(position, found[0])} is a {phrases.ship(length)}, but the fleet has none"
        places = phrases.spans(position, found, "and")
        return f"there are {len(found)} {phrases.ship(length, plural=True)} ({places}), more than the fleet has"

    def place(self, position: Position, _: None) -> tuple[str, int]:
        return "the fleet list", position.done


class FinishTheShip(CellTechnique):
    """A run grows into the cells that every spot through it covers."""

    name = "finish the ship"
    level = 2

    def apply(self, position: Position, cells: int = ALL_CELLS) -> Marks:
        if not position.straight:
            return _shared_by_bent_spots(position, cells)
        found = survey(position)
        live = (position.ship ^ position.done) & cells & ~found.singles
        if not live:
            return NOTHING
        ship = 0
        for step, (covered, firsts, lasts), crossing in (
            (1, found.across, found.down[0]),
            (position.frame.stride, found.down, found.across[0]),
        ):
            forward = backward = live & covered & ~crossing
            while forward := (forward & ~lasts) << step:
                ship |= forward
            while backward := (backward & ~firsts) >> step:
                ship |= backward
        return ship, 0

    sweep = apply

    def say(self, position: Position, cells: int, ship: int, water: int) -> str:
        through = f"any remaining ship that fits through {phrases.cells(position, cells & position.ship)}"
        claims = [f"also covers {phrases.cells(position, ship)}"] if ship else []
        if water:
            claims.append(f"has water at {phrases.cells(position, water)}")
        return f"{through} {' and '.join(claims)}{'' if water else ', which must be ship'}"


def _shared_by_bent_spots(position: Position, cells: int) -> Marks:
    """Where some ships are bent: what all the spots through each group of ship cells cover, and all touch."""
    frame, live = position.frame, position.ship ^ position.done
    ship = water = 0
    for group in frame.joined(frame.spread(cells, live)):
        covered = touched = position.open
        fits = False
        for cover in places_through(position, group & -group):
            fits = True
            covered &= cover
            touched &= frame.halo(cover, position.spacing) ^ cover
            if not covered | touched:
                break
        if fits:
            ship, water = ship | covered, water | touched
    return ship, water


class NothingFits(CellTechnique):
    """A cell that no spot covers is water."""

    name = "nothing fits"
    level = 2
    most_joined = 4

    def subjects(self, position: Position) -> Iterable[int]:
        uncovered = self._uncovered(position)
        return position.frame.joined(uncovered) if position.missing_fleet else (uncovered,)

    def apply(self, position: Position, cells: int = ALL_CELLS) -> Marks:
        uncovered = self._uncovered(position) & cells
        return BROKEN if uncovered & position.ship else (0, uncovered)

    sweep = apply

    def _uncovered(self, position: Position) -> int:
        return position.frame.full & ~(survey(position).reached | position.done | position.water)

    def say(self, position: Position, cells: int, ship: int, water: int) -> str:
        if not position.missing_fleet:
            return "the whole fleet is placed, so every open cell is water"
        return (
            f"{_no_ship(position)} fits over {phrases.any_of(position, water)}, so {phrases.they_are(water, 'water')}"
        )

    def refute(self, position: Position, cells: int) -> str:
        stranded = self._uncovered(position) & cells & position.ship
        why = f"{_no_ship(position)} fits there" if position.missing_fleet else "the fleet is already placed"
        return f"{phrases.are(position, stranded, 'ship')}, but {why}"


def _no_ship(position: Position) -> str:
    if not position.fleet_known:
        return "no ship"
    shortest = min(map(size_of, position.missing_fleet))
    return f"no remaining ship (each has at least {shortest} cells)" if shortest > 1 else "no remaining ship"
