"""All that the page must know about a puzzle's answer, worked out here so that the page needs no solver."""

from dataclasses import dataclass
from time import monotonic

from bsolve.bitboard.frame import frame_of
from bsolve.deduce.step import Step
from bsolve.explanation.grade import grade_proved
from bsolve.explanation.walkthrough import explain
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.grid import SHIP, WATER, Grid
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade
from bsolve.search.forced import forced_cells
from bsolve.search.results import Status
from bsolve.search.solve import check_unique

# An explanation that needs longer is deep in case splits, each of which settles a few cells in thousands of steps.
_EXPLAINING_SHARE = 1 / 6


class Unplayable(InputError):
    """The puzzle is well formed, but has no solution."""


@dataclass(frozen=True, slots=True)
class Answer:
    """`solutions` holds one or two fleets. `certain` has `?` in every cell not proved alike in all solutions."""

    status: Status
    grade: Grade | None
    solutions: list[list[Placement]]
    certain: Grid
    steps: list[Step]
    explained: bool


def work_out(puzzle: Puzzle, name: str, time_limit: float) -> Answer:
    """A puzzle needs a solution to be played. It can do without an explanation, or a proof that it is unique."""
    deadline, start = Deadline(time_limit), monotonic()
    proof = check_unique(puzzle, time_limit=time_limit)
    if proof.status == Status.NONE:
        raise Unplayable(f"{name} cannot be played, because it has no solution: {proof.reason}")
    if not proof.solutions:
        raise OutOfTime(f"{name} cannot be played: no solution was found in {time_limit:g} s")
    # `explain` begins by repeating the search, so it is given that time again.
    allowed = time_limit * _EXPLAINING_SHARE + (monotonic() - start)
    # Half of what is left is held back: Check needs the certain cells more than Hint needs their reasons.
    explanation = explain(puzzle, time_limit=min(allowed, deadline.remaining / 2))
    if proof.status == Status.UNIQUE:
        [grid] = proof.solutions
        grade = explanation.grade
        if not explanation.complete:
            grade = grade_proved(puzzle, frame_of(puzzle.height, puzzle.width).read(grid), deadline).grade
        return Answer(proof.status, grade, proof.ships, grid, explanation.steps, explanation.complete)
    certain = explanation.marks if explanation.complete else _with_forced_cells(puzzle, explanation.marks, deadline)
    return Answer(proof.status, None, proof.ships, certain, explanation.steps, explanation.complete)


def _with_forced_cells(puzzle: Puzzle, marks: Grid, deadline: Deadline) -> Grid:
    forced = forced_cells(puzzle, time_limit=deadline.remaining)
    rows = [list(row) for row in marks]
    for mark, cells in ((SHIP, forced.ship), (WATER, forced.water)):
        for row, col in cells:
            rows[row][col] = mark
    return ["".join(row) for row in rows]
