"""Proving and grading the puzzles that a book is given."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from bsolve.batch import Failure, board_memory, run_batch
from bsolve.explanation.grade import grade_of
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, Status
from bsolve.search.problem import Problem


@dataclass(frozen=True, slots=True)
class Proved:
    """`ships` is the puzzle's only solution, and `grade` is what `bsolve grade` says: None if it gives none."""

    puzzle: Puzzle
    grade: Grade | None
    ships: list[Placement]


@dataclass(frozen=True, slots=True)
class Refusal:
    status: Status
    reason: str


class NotProved(InputError):
    """Some puzzles cannot go in a book. `refusals` is keyed by their positions in the input, from 0."""

    def __init__(self, message: str, refusals: dict[int, Refusal] | None = None) -> None:
        super().__init__(message)
        self.refusals = refusals or {}


@dataclass(frozen=True, slots=True)
class Workforce:
    """Where the work runs, how long each puzzle may take, and whom to tell as each is done."""

    time_limit: float
    jobs: int
    executor: Executor | None
    on_puzzle: Callable[[], object]

    def each[R](self, function: Callable[..., R], puzzles: Sequence[Puzzle]) -> Iterator[R]:
        task = partial(function, time_limit=self.time_limit)
        results = run_batch(task, puzzles, executor=self.executor, jobs=self.jobs, memory=_memory)
        with closing(results):
            for result in results:
                if isinstance(result, Failure):
                    raise result.error
                yield result


def prove_all(puzzles: Sequence[Puzzle], labels: Sequence[str], workforce: Workforce) -> list[Proved]:
    """Every puzzle is tried, so that one run names all that are at fault."""
    proved, refusals = [], {}
    for index, (puzzle, result) in enumerate(zip(puzzles, workforce.each(_prove, puzzles), strict=True)):
        if isinstance(result, Refusal):
            refusals[index] = result
        else:
            proved.append(Proved(puzzle, *result))
        workforce.on_puzzle()
    if refusals:
        faults = "; ".join(f"{labels[index]} {refusal.reason}" for index, refusal in refusals.items())
        raise NotProved(f"every puzzle in a book must be proved unique, but {faults}", refusals)
    return proved


def _prove(puzzle: Puzzle, time_limit: float) -> tuple[Grade | None, list[Placement]] | Refusal:
    """One search gives the proof, the answer, and the solution that grading needs."""
    deadline = Deadline(time_limit)
    problem = Problem(puzzle)
    found = problem.prove(deadline)
    if found.verdict == Status.MULTIPLE:
        return Refusal(found.verdict, "has more than one solution")
    if found.verdict != Status.UNIQUE:
        fault = "has no solution" if found.verdict == Status.NONE else "is undecided"
        return Refusal(found.verdict, f"{fault}: {found.reason}")
    [layout] = found.layouts.values()
    grading = grade_of(problem, deadline)
    if grading.status == Status.UNDECIDED:
        return Refusal(grading.status, f"was not graded: {grading.reason}")
    return grading.grade, layout.ships


def _memory(puzzle: Puzzle) -> int:
    return board_memory(puzzle.height, puzzle.width)
