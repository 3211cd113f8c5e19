"""All that the page must know about a puzzle's answer, worked out here so that the page needs no solver."""

from dataclasses import dataclass

from bsolve.explanation.coaching import Tip, plain_tips, tips_of
from bsolve.explanation.grade import grade_of
from bsolve.explanation.walkthrough import explain_by
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.grid import SHIP, WATER, Grid
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, Status
from bsolve.search.problem import Problem

# An explanation that needs longer is deep in case splits, each of which settles a few cells in thousands of steps.
_EXPLAINING_SHARE = 1 / 6


class Unplayable(InputError):
    """The puzzle is well formed, but has no solution."""


@dataclass(frozen=True, slots=True)
class Answer:
    """`solutions` holds one or two fleets. `certain` has `?` in every cell not proved alike in all solutions.

    `walk` is the explanation, and `plain` holds the easiest steps, in whatever order a player may come to them.
    """

    status: Status
    grade: Grade | None
    solutions: list[list[Placement]]
    certain: Grid
    walk: list[Tip]
    plain: list[Tip]
    explained: bool


def work_out(puzzle: Puzzle, name: str, deadline: Deadline) -> Answer:
    """A puzzle needs a solution to be played. It can do without an explanation, or a proof that it is unique."""
    problem = Problem(puzzle)
    proof = problem.prove(deadline)
    if proof.verdict is Status.NONE:
        raise Unplayable(f"{name} cannot be played, because it has no solution: {proof.reason}")
    if not proof.layouts:
        raise OutOfTime(f"{name} cannot be played: no solution was found before {deadline.message}")
    # Half of what is left is held back: Check needs the certain cells more than Hint needs their reasons.
    explanation = explain_by(problem, deadline.share(0.5).within(deadline.seconds * _EXPLAINING_SHARE))
    grade = explanation.grade
    if proof.verdict is Status.UNIQUE and not explanation.complete:
        grade = grade_of(problem, deadline).grade
    frame, forced = problem.frame, problem.forced(deadline)
    ship, water = forced.ship | frame.read(explanation.marks, SHIP), forced.water | frame.read(explanation.marks, WATER)
    solutions = [layout.ships for layout in proof.layouts.values()]
    certain = frame.grid(ship, frame.full ^ ship ^ water)
    walk, plain = tips_of(puzzle, explanation.steps), plain_tips(puzzle, next(iter(proof.layouts.values())).grid)
    return Answer(proof.verdict, grade, solutions, certain, walk, plain, explanation.complete)
