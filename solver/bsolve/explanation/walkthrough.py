"""From the empty board to the solution, in steps that a person can follow."""

from collections import Counter
from dataclasses import dataclass
from threading import Event

from bsolve.bitboard.frame import frame_of
from bsolve.bitboard.position import Position
from bsolve.deduce.explainer import direct_steps, steps_to, steps_to_contradiction
from bsolve.deduce.grading import grade_of_steps
from bsolve.deduce.narration import CONTRADICTION
from bsolve.deduce.proof import NoProof
from bsolve.deduce.step import Step, total_steps
from bsolve.deduce.techniques.base import Marks
from bsolve.deduce.trial import TRIAL_LEVEL
from bsolve.puzzle.clues import citations
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import Disagreement, OutOfTime
from bsolve.puzzle.faults import Fault
from bsolve.puzzle.grid import Grid
from bsolve.puzzle.results import Result
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, Spacing, Status
from bsolve.puzzle.words import counted, listed, sentence
from bsolve.search.problem import Problem

TOUCHING_LIMIT = "where ships may touch, the techniques cannot use the fleet list"
VERDICTS = {
    Status.UNIQUE: "The puzzle has one solution.",
    Status.MULTIPLE: "The puzzle has more than one solution.",
    Status.NONE: "The puzzle has no solution.",
    Status.UNDECIDED: "It is not known whether the puzzle has exactly one solution.",
}


@dataclass(frozen=True, slots=True)
class Explanation(Result):
    """`steps` lead from the hinted cells to `marks`, a grid with `?` where logic settles nothing.

    `status` is unique, multiple, none, or undecided when time ran out. `complete` means that the steps reach the
    solution, all that the solutions share, or the contradiction.
    """

    status: Status
    grade: Grade | None
    summary: str
    steps: list[Step]
    marks: Grid
    complete: bool

    def __bool__(self) -> bool:
        return self.status is Status.UNIQUE and self.complete


def explain(puzzle: Puzzle, *, time_limit: float = DEFAULT_TIME_LIMIT, stop: Event | None = None) -> Explanation:
    """Explains the solution, all that the solutions share, or why there is none."""
    return explain_by(Problem(puzzle), Deadline(time_limit, stop))


def explain_by(problem: Problem, deadline: Deadline) -> Explanation:
    puzzle = problem.puzzle
    if problem.fault:
        return _plainly_impossible(puzzle, problem.fault)
    position = Position.of(puzzle)
    steps: list[Step] = []
    status, obstacle = Status.UNDECIDED, None
    try:
        steps += direct_steps(position, deadline)
        if steps and steps[-1].technique == CONTRADICTION:
            status = Status.NONE
        elif not position.open and puzzle.spacing is not Spacing.TOUCHING:
            problem.layout(position, position.ship, ())
            status = Status.UNIQUE
        else:
            status = problem.prove(deadline).verdict
            certain = forced_marks(problem, deadline)
            if status is not Status.NONE:
                steps += steps_to(position, certain, deadline)
                if (position.ship, position.water) != certain:
                    raise Disagreement(f"the explanation and the model disagree on {puzzle.to_json()}")
        if status is Status.NONE:
            afresh = Position.of(puzzle)
            steps, position = steps_to_contradiction(afresh, deadline), afresh
    except OutOfTime:
        obstacle = deadline.message
    except NoProof:
        obstacle = why_no_proof(puzzle)
    grade = grade_of_steps(steps) if status is Status.UNIQUE and not obstacle else None
    summary = f"{VERDICTS[status]} {_reach(status, position, steps, obstacle)}{_tally(steps)}"
    return Explanation(status, grade, summary, steps, position.frame.grid(position.ship, position.open), not obstacle)


def forced_marks(problem: Problem, deadline: Deadline) -> Marks:
    certain = problem.forced(deadline)
    if not certain.complete:
        raise OutOfTime(deadline.message)
    return certain.ship, certain.water


def why_no_proof(puzzle: Puzzle) -> str:
    return TOUCHING_LIMIT if puzzle.spacing is Spacing.TOUCHING else "the cases are too many to follow"


def _plainly_impossible(puzzle: Puzzle, fault: Fault) -> Explanation:
    frame = frame_of(puzzle.height, puzzle.width)
    focus = [(clue.hint.row, clue.hint.col) for clue in citations(puzzle) if clue.hint and clue.key in fault.clues]
    step = Step(CONTRADICTION, 1, sentence(fault.text), [], [], "the clues", focus, [])
    summary = f"{VERDICTS[Status.NONE]} Its clues contradict each other."
    return Explanation(Status.NONE, None, summary, [step], frame.grid(0, frame.full), True)


def _reach(status: Status, position: Position, steps: list[Step], obstacle: str | None) -> str:
    taken, left = counted(len(steps), "step"), counted(position.open.bit_count(), "cell")
    if obstacle:
        return f"The explanation stops after {taken}, with {left} open: {obstacle}."
    if status is Status.MULTIPLE:
        return f"Logic goes as far as it can in {taken}, and leaves {left} open."
    return f"It takes {taken} to reach {'the contradiction' if status is Status.NONE else 'it'}."


def _tally(steps: list[Step]) -> str:
    trials = Counter(step.technique for step in steps if step.level == TRIAL_LEVEL)
    if not trials:
        return ""
    kinds = listed([counted(number, name) for name, number in trials.items()])
    return f" That includes {kinds}, with {counted(total_steps(steps) - len(steps), 'more step')} inside."
