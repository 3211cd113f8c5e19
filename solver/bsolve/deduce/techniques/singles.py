"""Level 4: lines that can only meet their counts with singles use those singles up."""

from collections.abc import Iterable

from bsolve.bitboard.position import Line, Position
from bsolve.bitboard.survey import narrowed, survey
from bsolve.deduce import phrases
from bsolve.deduce.techniques.base import BROKEN, NOTHING, Marks, Technique
from bsolve.deduce.techniques.one_ship import FinishTheShip, NothingFits
from bsolve.puzzle.words import counted


class SinglesByLine(Technique[int]):
    """Its subject is a step: the rows or the columns. If some of them take every missing single, the rest have none."""

    name = "singles by line"
    level = 4
    needs_fleet = needs_straight = True

    def subjects(self, position: Position) -> Iterable[int]:
        return position.frame.steps

    def apply(self, position: Position, step: int) -> Marks:
        demands = _demands(position, step)
        if not demands:
            return NOTHING
        spare = position.missing[1] - sum(demands.values())
        if spare:
            return NOTHING if spare > 0 else BROKEN
        elsewhere = narrowed(position, {1: (~sum(line.mask for line in demands), 0)})
        ship, water = NothingFits().sweep(elsewhere)
        return ship | FinishTheShip().sweep(elsewhere)[0], water

    def reason(self, position: Position, step: int, settled: int) -> str:
        return f"{_shortfalls(position, step)}, which leaves only longer ships elsewhere"

    def refute(self, position: Position, step: int) -> str:
        if sum(_demands(position, step).values()) == position.missing[1]:
            return f"{_shortfalls(position, step)}. That leaves none for a ship cell elsewhere that can only be one"
        return f"{_shortfalls(position, step)}, but the fleet has only {position.missing[1]} left"

    def place(self, position: Position, step: int) -> tuple[str, int]:
        demands = _demands(position, step)
        names = phrases.lines(step, [line.index for line in demands])
        return f"the singles in {names}", sum(line.mask for line in demands)


def _demands(position: Position, step: int) -> dict[Line, int]:
    """The singles that each line needs even if longer ships take every cell that they can reach."""
    found = survey(position)
    reached = found.across[0] | found.down[0] | position.done
    only_singles = found.singles & ~reached
    if not only_singles:
        return {}
    return {
        line: short
        for line in position.all_lines
        if line.step == step
        and line.mask & only_singles
        and (short := line.count - (reached & line.mask).bit_count()) > 0
    }


def _shortfalls(position: Position, step: int) -> str:
    demands = _demands(position, step)
    singles = sum(demands.values())
    needed = phrases.unplaced(position, 1) if singles == position.missing[1] else counted(singles, "single")
    return f"longer ships cannot make up {phrases.lines(step, [line.index for line in demands])} without {needed}"
