"""How hard a puzzle is for a person."""

from dataclasses import dataclass
from threading import Event

from bsolve.bitboard.position import Position
from bsolve.deduce.grading import measure
from bsolve.explanation.walkthrough import TOUCHING_LIMIT, explain_by
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.results import Result
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, Spacing, Status
from bsolve.search.problem import Problem


@dataclass(frozen=True, slots=True)
class Grading(Result):
    """Only a unique puzzle has a grade; `reason` says why one has none.

    `score` orders puzzles: its whole part is the grade (1 easy to 5 extreme), and its fraction grows with the work.
    """

    status: Status
    grade: Grade | None
    score: float | None
    techniques: list[str]
    reason: str | None = None

    def __bool__(self) -> bool:
        return self.grade is not None


def grade(puzzle: Puzzle, *, time_limit: float = DEFAULT_TIME_LIMIT, stop: Event | None = None) -> Grading:
    """The grade of a unique puzzle. It does not depend on rotation, reflection, the order of hints or the machine."""
    return grade_of(Problem(puzzle), Deadline(time_limit, stop))


def grade_of(problem: Problem, deadline: Deadline) -> Grading:
    found, puzzle = problem.prove(deadline), problem.puzzle
    if found.verdict is not Status.UNIQUE:
        return Grading(found.verdict, None, None, [], found.reason or "the puzzle has more than one solution")
    [ship] = found.layouts
    position = Position.of(puzzle)
    try:
        measured, score, techniques = measure(position, (ship, position.frame.full ^ ship), deadline)
    except OutOfTime:
        return Grading(Status.UNDECIDED, None, None, [], deadline.message)
    if measured is Grade.EXTREME and puzzle.spacing is Spacing.TOUCHING:
        # Case splits finish any other unique puzzle. Here they may not.
        explanation = explain_by(problem, deadline)
        if not explanation.complete:
            reason = TOUCHING_LIMIT if deadline.remaining else deadline.message
            return Grading(Status.UNIQUE if deadline.remaining else Status.UNDECIDED, None, None, [], reason)
    return Grading(Status.UNIQUE, measured, score, techniques)
