"""Telling a setter why a puzzle is broken, and repairing it."""

from collections.abc import Mapping

from bsolve.check.rows import BoardRows
from bsolve.diagnosis import cases
from bsolve.diagnosis.intended import first_search, read_target
from bsolve.diagnosis.results import Diagnosis
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.placement import Cell
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import HintKind, Status

_CASES = {Status.NONE: cases.impossible, Status.MULTIPLE: cases.ambiguous, Status.UNIQUE: cases.unique}


def diagnose(
    puzzle: Puzzle,
    *,
    intended: BoardRows | None = None,
    shapes: Mapping[Cell, HintKind] | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Diagnosis:
    """A conflict and repairs if the puzzle is impossible, hints to add if it is ambiguous, or else its spare clues.

    `intended` is the grid that `fixed` is to have as its solution. It must solve the puzzle, unless nothing does: the
    clues are then fitted to it. Where ships may touch, `shapes` can say how it is cut into ships.
    """
    deadline = Deadline(time_limit)
    try:
        target = None if intended is None else read_target(puzzle, intended, shapes or {}, deadline)
        found = first_search(puzzle, target, deadline)
        if case := _CASES.get(found.verdict):
            return case(puzzle, found, target, deadline)
    except OutOfTime:
        pass
    return Diagnosis(Status.UNDECIDED, deadline.message, complete=False)
