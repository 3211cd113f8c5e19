"""Finding clues that cannot all hold, of which none can be left out."""

from contextlib import suppress

from bsolve.diagnosis.clues import all_clues
from bsolve.diagnosis.probing import growing_patience, probe
from bsolve.puzzle.clues import FLEET, Citation, without
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.faults import Fault
from bsolve.puzzle.schema import Puzzle
from bsolve.search.problem import Problem


def clues_at_fault(puzzle: Puzzle, fault: Fault) -> list[Citation]:
    return [clue for clue in all_clues(puzzle) if clue.key in fault.clues]


def rough_conflict(puzzle: Puzzle, deadline: Deadline) -> list[Citation]:
    """Drops each clue that the techniques can find a contradiction without. It is quick, and people can follow it."""
    clues = all_clues(puzzle)
    dropped: set[Citation] = set()
    with suppress(OutOfTime):
        if not Problem(puzzle).opening(deadline):
            for clue in _dropping_order(clues):
                deadline.check()
                if not Problem(without(puzzle, [*dropped, clue])).opening(deadline):
                    dropped.add(clue)
    return [clue for clue in clues if clue not in dropped]


def minimal_conflict(puzzle: Puzzle, conflict: list[Citation], deadline: Deadline) -> tuple[list[Citation], bool]:
    """Part of the conflict that is still one, and whether it is proved minimal.

    A clue is needed if the rest have a solution without it, and it stays needed as they grow fewer.
    """
    dropped = set(all_clues(puzzle)).difference(conflict)
    untested = _dropping_order(conflict)
    for patience in growing_patience(deadline):
        for clue in untested.copy():
            found = probe(without(puzzle, [*dropped, clue]), 1, deadline.within(patience))
            if found.layouts or found.exhausted:
                untested.remove(clue)
                if not found.layouts:
                    dropped.add(clue)
            if not deadline.remaining:
                break
        if not untested:
            break
    return [clue for clue in conflict if clue not in dropped], not untested


def _dropping_order(clues: list[Citation]) -> list[Citation]:
    """A conflict without the fleet is local. Large counts go next: they tell least, and take the most arguing."""
    return sorted(clues, key=lambda clue: (clue != FLEET, clue.count is None, -(clue.count or 0)))
