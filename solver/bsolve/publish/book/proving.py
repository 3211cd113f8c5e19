"""Proving and grading the puzzles that a book is given."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Final, Literal

from bsolve.batch import Failure, board_memory, run_batch
from bsolve.explanation.grade import grade_of
from bsolve.generation.repeats import Repeats
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.grid import Grid
from bsolve.puzzle.results import Layout
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, Status
from bsolve.search.problem import Problem

EXCLUDED: Final = "excluded"
_FAULTS = {
    Status.MULTIPLE: "has more than one solution",
    Status.NONE: "has no solution: {reason}",
    Status.UNDECIDED: "is undecided: {reason}",
}


@dataclass(frozen=True, slots=True)
class Proved:
    """`grade` is what `bsolve grade` says: None if it gives none."""

    puzzle: Puzzle
    grade: Grade | None
    solution: Layout


@dataclass(frozen=True, slots=True)
class Refusal:
    status: Status | Literal["excluded"]
    reason: str


class NotProved(InputError):
    """Some puzzles cannot go in a book. `refusals` is keyed by their positions in the input, from 0."""

    def __init__(self, message: str, refusals: dict[int, Refusal] | None = None) -> None:
        super().__init__(message)
        self.refusals = refusals or {}


@dataclass(frozen=True, slots=True)
class BatchSettings:
    """Where the work runs, how long each puzzle may take, and whom to tell as each is done."""

    time_limit: float
    stop: Event | None
    jobs: int
    executor: Executor | None
    on_puzzle: Callable[[], object]


def prove_all(
    puzzles: Sequence[Puzzle], labels: Sequence[str], exclude: Sequence[Puzzle | Grid], work: BatchSettings
) -> list[Proved]:
    """Every puzzle is tried, so that one run names all that are at fault."""
    proved, refusals, earlier = list[Proved](), dict[int, Refusal](), Repeats(exclude)
    task = partial(_prove, time_limit=work.time_limit, stop=work.stop)
    results = run_batch(
        task, puzzles, executor=work.executor, jobs=work.jobs, memory=lambda p: board_memory(p.height, p.width)
    )
    with closing(results):
        for index, result in enumerate(results):
            if isinstance(result, Failure):
                raise result.error
            if isinstance(result, Refusal):
                refusals[index] = result
            elif exclude and earlier.is_excluded(result.solution.grid):
                refusals[index] = Refusal(EXCLUDED, "has the solution of an excluded puzzle")
            else:
                proved.append(result)
            work.on_puzzle()
    if refusals:
        faults = "; ".join(f"{labels[index]} {refusal.reason}" for index, refusal in refusals.items())
        raise NotProved(f"every puzzle in a book must be proved unique, but {faults}", refusals)
    return proved


def _prove(puzzle: Puzzle, time_limit: float, stop: Event | None) -> Proved | Refusal:
    problem, deadline = Problem(puzzle), Deadline(time_limit, stop)
    grading = grade_of(problem, deadline)
    if grading.status != Status.UNIQUE:
        return Refusal(grading.status, _FAULTS[grading.status].format(reason=grading.reason))
    [solution] = problem.prove(deadline).layouts.values()
    return Proved(puzzle, grading.grade, solution)
