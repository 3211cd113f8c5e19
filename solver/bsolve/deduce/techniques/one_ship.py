"""Level 2: one ship and the fleet list."""

from collections.abc import Iterable

from bsolve.bitboard.position import Position
from bsolve.bitboard.survey import survey
from bsolve.deduce import phrases
from bsolve.deduce.techniques.base import ALL_CELLS, BROKEN, NOTHING, CellTechnique, Marks, Technique


class FleetList(Technique[None]):
    """It settles no cell, and only notices one ship too many."""

    name = "fleet list"
    level = 2
    needs_fleet = True

    def subjects(self, position: Position) -> Iterable[None]:
        return (None,)

    def apply(self, position: Position, _: None = None) -> Marks:
        survey(position)
        return BROKEN if position.surplus else NOTHING

    sweep = apply

    def refute(self, position: Position, _: None) -> str:
        length = position.surplus
        found = [run for run in position.frame.joined(position.done) if run.bit_count() == length]
        if len(found) == 1:
            return f"{phrases.span(position, found[0])} is a {phrases.ship(length)}, but the fleet has none"
        places = phrases.spans(position, found, "and")
        return f"there are {len(found)} {phrases.ships(length)} ({places}), which is more than the fleet has"

    def place(self, position: Position, _: None) -> tuple[str, int]:
        return "the fleet list", position.done


class FinishTheShip(CellTechnique):
    """A run grows into the cells that every spot through it covers."""

    name = "finish the ship"
    level = 2

    def apply(self, position: Position, cells: int = ALL_CELLS) -> Marks:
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

    def reason(self, position: Position, cells: int, settled: int) -> str:
        through = phrases.cells(position, cells & position.ship)
        return f"every missing ship that fits through {through} also covers {phrases.cells(position, settled)}"

    def say(self, position: Position, cells: int, ship: int, water: int) -> str:
        return f"{self.reason(position, cells, ship)}, which must be ship"


class NothingFits(CellTechnique):
    """A cell that no spot covers is water."""

    name = "nothing fits"
    level = 2

    def subjects(self, position: Position) -> Iterable[int]:
        uncovered = self._uncovered(position)
        return position.frame.joined(uncovered) if position.missing else (uncovered,)

    def apply(self, position: Position, cells: int = ALL_CELLS) -> Marks:
        uncovered = self._uncovered(position) & cells
        return BROKEN if uncovered & position.ship else (0, uncovered)

    sweep = apply

    def _uncovered(self, position: Position) -> int:
        found = survey(position)
        return position.frame.full & ~(found.across[0] | found.down[0] | found.singles | position.done | position.water)

    def say(self, position: Position, cells: int, ship: int, water: int) -> str:
        if not position.missing:
            return "the whole fleet is placed, so every open cell is water"
        they = "they are" if water & water - 1 else "it is"
        return f"{phrases.missing_ships(position)} fits over {phrases.cells(position, water, 'or')}, so {they} water"

    def refute(self, position: Position, cells: int) -> str:
        stranded = self._uncovered(position) & cells & position.ship
        why = f"{phrases.missing_ships(position)} fits there" if position.missing else "the fleet is already placed"
        return f"{phrases.are(position, stranded, 'ship')}, but {why}"
