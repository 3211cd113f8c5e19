"""Applying the techniques until they find nothing more, with no record of the steps."""

from collections.abc import Callable
from functools import cache
from typing import Any

from bsolve.bitboard.position import Position, PuzzleKind, Spots
from bsolve.bitboard.survey import survey
from bsolve.deduce.techniques import TECHNIQUES
from bsolve.deduce.techniques.base import Marks, Technique
from bsolve.deduce.techniques.starving import StarvingSpot
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.terms import Spacing

# The highest level of the direct techniques, which suppose nothing.
DEEPEST = 4

type Sweep = Callable[[Position], Marks]


@cache
def usable(rules: PuzzleKind, level: int) -> tuple[Technique[Any], ...]:
    """The techniques up to a level that are sound for this kind of puzzle, easiest first."""
    return tuple(technique for technique in TECHNIQUES if technique.level <= level and technique.suits(rules))


@cache
def _plan(rules: PuzzleKind, level: int, thorough: bool) -> tuple[Sweep, list[Sweep], list[list[Sweep]]]:
    """The given pieces, the rest of level 1, and the groups of techniques that are tried when those stall."""
    general = [
        technique
        for technique in usable(rules, level)
        if (technique.covered_at is None or level < technique.covered_at) and (thorough or technique.before_model)
    ]
    given, *basic = (technique.sweep for technique in general if technique.level == 1)
    groups = [[technique.sweep for technique in general if technique.level == 2]]
    groups += [[technique.sweep] for technique in general if technique.level > 2]
    return given, basic, list(filter(None, groups))


def deduce(position: Position, level: int, deadline: Deadline, goal: int = 0, *, thorough: bool = False) -> bool:
    """Settles all that the techniques up to `level` can. False means a contradiction.

    On a position known to have a solution, `goal` stops it early, once those cells are settled.
    Unless `thorough`, it leaves out the techniques that cost more than they save the model.
    """
    given, basic, groups = _plan(position.rules, level, thorough)
    settle, full = position.settle, position.frame.full
    # In a classic puzzle, a pass of level 1 that finds no ship cell is the last.
    varied = position.sums or position.outlines or not position.straight
    if not settle(*given(position)):
        return False
    while True:
        known_ship, known_water, before = position.ship, position.water, -1
        water_before = known_water
        while known_ship != before or (varied and known_water != water_before):
            before, water_before = known_ship, known_water
            # This is `settle`, spelt out: generating spends most of its time in this loop.
            for sweep in basic:
                ship, water = sweep(position)
                if ship:
                    known_ship |= ship
                    position.ship = known_ship
                if water:
                    known_water |= water
                    position.water = known_water
            if known_ship & known_water:
                position.ship, position.water, position.survey = before, water_before, None
                return False
            if varied:
                deadline.check()
        position.survey = None
        unknown = full ^ (known_ship | known_water)
        if goal and not goal & unknown:
            return True
        position.lines = [line for line in position.lines if line.mask & unknown]
        deadline.check()
        if groups:
            position.take_stock()
        for group in groups:
            ship = water = 0
            for sweep in group:
                marks = sweep(position)
                ship |= marks[0]
                water |= marks[1]
            if not settle(ship, water):
                return False
            if (ship | water) & unknown:
                break
        else:
            return True


def remaining_spots(position: Position) -> Spots | None:
    """After `deduce`: the legal spots that the techniques do not rule out. None where they do not look at spots."""
    if position.spacing is Spacing.TOUCHING:
        return None
    starving = StarvingSpot()
    spots = survey(starving.narrow(position) if starving.suits(position.rules) else position).spots
    return {length: spots[length] for length in position.missing}
