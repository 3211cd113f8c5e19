"""Finding clues that cannot all hold, of which none can be left out."""

from contextlib import suppress

from bsolve.diagnosis.clues import FLEET, clues_of, without
from bsolve.diagnosis.probing import growing_patience, probe, within
from bsolve.diagnosis.results import Clue, ClueKind
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.faults import Fault
from bsolve.puzzle.schema import Puzzle
from bsolve.search.solve import opening


def clues_at_fault(puzzle: Puzzle, fault: Fault) -> list[Clue]:
    named = {(ClueKind.ROW, row) for row in fault.rows} | {(ClueKind.COL, col) for col in fault.cols}
    named |= {(ClueKind.HINT, puzzle.hints.index(hint)) for hint in fault.hints}
    return [clue for clue in clues_of(puzzle) if (clue.kind, clue.index) in named or (fault.fleet and clue == FLEET)]


def rough_conflict(puzzle: Puzzle, deadline: Deadline) -> list[Clue]:
    """Drops each clue that the techniques can find a contradiction without. It is quick, and people can follow it."""
    clues = clues_of(puzzle)
    dropped: set[Clue] = set()
    with suppress(OutOfTime):
        if isinstance(opening(puzzle, deadline, deduce=True), str):
            for clue in _dropping_order(clues):
                deadline.check()
                if isinstance(opening(without(puzzle, [*dropped, clue]), deadline, deduce=True), str):
                    dropped.add(clue)
    return [clue for clue in clues if clue not in dropped]


def minimal_conflict(puzzle: Puzzle, conflict: list[Clue], deadline: Deadline) -> tuple[list[Clue], bool]:
    """Part of the conflict that is still one, and whether it is proved minimal.

    A clue is needed if the rest have a solution without it, and it stays needed as they grow fewer.
    """
    dropped = set(clues_of(puzzle)).difference(conflict)
    untested = _dropping_order(conflict)
    for patience in growing_patience(deadline):
        for clue in untested.copy():
            found = probe(without(puzzle, [*dropped, clue]), 1, within(deadline, patience))
            if found.layouts or found.exhausted:
                untested.remove(clue)
                if not found.layouts:
                    dropped.add(clue)
            if not deadline.remaining:
                break
        if not untested:
            break
    return [clue for clue in conflict if clue not in dropped], not untested


def _dropping_order(clues: list[Clue]) -> list[Clue]:
    """A conflict without the fleet is local. Large counts go next: they tell least, and take the most arguing."""
    return sorted(clues, key=lambda clue: (clue != FLEET, clue.count is None, -(clue.count or 0)))
