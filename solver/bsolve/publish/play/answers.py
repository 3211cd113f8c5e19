"""All that the page must know about a puzzle's answer, worked out here so that the page needs no solver."""

from dataclasses import dataclass

from bsolve.explanation.coaching import Tip, plain_tips, short_cuts, walk_tips
from bsolve.explanation.grade import grade_of
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import NoSolution, OutOfTime
from bsolve.puzzle.grid import Grid
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, Status
from bsolve.search.problem import Problem

# An explanation that needs longer is deep in case splits, each of which settles a few cells in thousands of steps.
_EXPLAINING_SHARE = 1 / 6


@dataclass(frozen=True, slots=True)
class Answer:
    """`solutions` holds one or two fleets. `certain` has `?` in every cell not proved alike in all solutions.

    `walk` is the explanation, and `plain` holds the steps that a player may come to in some other order.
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
        raise NoSolution(f"{name} cannot be played, because it has no solution: {proof.reason}")
    if not proof.layouts:
        raise OutOfTime(f"{name} cannot be played: no solution was found before {deadline.message}")
    # Half of what is left is held back: Check needs the certain cells more than Hint needs their reasons.
    walk, explained = walk_tips(problem, deadline.share(0.5).within(deadline.seconds * _EXPLAINING_SHARE))
    grade = grade_of(problem, deadline).grade if proof.verdict is Status.UNIQUE else None
    frame, forced = problem.frame, problem.forced(deadline)
    settled = forced.ship | forced.water | frame.mask({cell for tip in walk for cell in tip.step.ship + tip.step.water})
    ship, first = next(iter(proof.layouts.items()))
    certain = frame.grid(ship & settled, frame.full ^ settled)
    solutions = [layout.ships for layout in proof.layouts.values()]
    plain = plain_tips(puzzle, first.grid)
    plain += short_cuts(puzzle, first.grid, plain + walk, deadline.within(deadline.seconds * _EXPLAINING_SHARE))
    return Answer(proof.verdict, grade, solutions, certain, walk, plain, explained)
