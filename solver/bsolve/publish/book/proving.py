"""Proving and grading a book's puzzles."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from threading import Event
from typing import Final, Literal

from bsolve.batch import Failure, board_memory, run_batch
from bsolve.explanation.grade import grade_of
from bsolve.generation.repeats import Repeats
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.grid import Grid, symmetries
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
    """`grade` and `score` are what `bsolve grade` says: None and 0 if it gives none."""

    puzzle: Puzzle
    grade: Grade | None
    score: float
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
class BatchRunner:
    """Where the work runs, how long each puzzle may take, and whom to tell as each is done."""

    time_limit: float
    stop: Event | None
    jobs: int
    executor: Executor | None
    on_puzzle: Callable[[], object]

    def each[R](self, function: Callable[..., R], puzzles: Sequence[Puzzle]) -> Iterator[R]:
        task = partial(function, time_limit=self.time_limit, stop=self.stop)
        results = run_batch(
            task, puzzles, executor=self.executor, jobs=self.jobs, memory=lambda p: board_memory(p.height, p.width)
        )
        with closing(results):
            for result in results:
                if isinstance(result, Failure):
                    raise result.error
                yield result


def prove_all(
    puzzles: Sequence[Puzzle], labels: Sequence[str], exclude: Sequence[Puzzle | Grid], runner: BatchRunner
) -> list[Proved]:
    """Every puzzle is tried, so that one run names all that are at fault."""
    results, earlier = list[Proved | Refusal](), Repeats(exclude)
    is_new = cache(lambda solution: earlier.admit(list(solution)))
    for result in runner.each(_prove, puzzles):
        if exclude and isinstance(result, Proved) and not is_new(tuple(min(symmetries(result.solution.grid)))):
            result = Refusal(EXCLUDED, "has the solution of an excluded puzzle")
        results.append(result)
        runner.on_puzzle()
    if refusals := {index: result for index, result in enumerate(results) if isinstance(result, Refusal)}:
        faults = "; ".join(f"{labels[index]} {refusal.reason}" for index, refusal in refusals.items())
        raise NotProved(f"every puzzle in a book must be proved unique, but {faults}", refusals)
    return [result for result in results if isinstance(result, Proved)]


def certify(puzzle: Puzzle, time_limit: float, stop: Event | None) -> Proved:
    """For a generated puzzle, which the techniques have finished: the model confirms it."""
    problem, deadline = Problem(puzzle), Deadline(time_limit, stop)
    problem.certify(deadline)
    if isinstance(result := _graded(problem, deadline), Refusal):
        raise OutOfTime(f"a new puzzle {result.reason}")
    return result


def _prove(puzzle: Puzzle, time_limit: float, stop: Event | None) -> Proved | Refusal:
    return _graded(Problem(puzzle), Deadline(time_limit, stop))


def _graded(problem: Problem, deadline: Deadline) -> Proved | Refusal:
    grading = grade_of(problem, deadline)
    if grading.status != Status.UNIQUE:
        return Refusal(grading.status, _FAULTS[grading.status].format(reason=grading.reason))
    [solution] = problem.prove(deadline).layouts.values()
    return Proved(problem.puzzle, grading.grade, grading.score or 0, solution)
