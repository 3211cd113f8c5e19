"""Counting solutions."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice
from threading import Event

from bsolve.bitboard.frame import indices
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.results import Result
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.values import whole
from bsolve.search.problem import Constraints, Problem

# The validator takes longer over a solution than the search does, so it gets the first few and then a sample.
_CHECKED_ONE_IN = 31


@dataclass(frozen=True, slots=True)
class SolutionCount(Result):
    """Unless `exact`, there are at least `count` solutions, and `heat_map` is not a fair sample of them."""

    count: int
    exact: bool
    heat_map: list[list[float]] | None = None
    reason: str | None = None

    def __bool__(self) -> bool:
        return self.count > 0


def count_solutions(
    puzzle: Puzzle,
    *,
    limit: int | None = None,
    heat_map: bool = False,
    constraints: Constraints | None = None,
    deduce: bool = True,
    time_limit: float = DEFAULT_TIME_LIMIT,
    stop: Event | None = None,
) -> SolutionCount:
    """Counts the grids that solve the puzzle, stopping at `limit`."""
    limit = None if limit is None else whole(limit, "the limit", 1)
    problem, deadline = Problem(puzzle, constraints, techniques=deduce), Deadline(time_limit, stop)
    count, heat, reason = 0, Counter[int](), None
    try:
        for count, solution in enumerate(islice(problem.grids(deadline), limit), 1):
            if count < _CHECKED_ONE_IN or not count % _CHECKED_ONE_IN:
                problem.layout(*solution)
            if heat_map:
                heat.update(indices(solution[1]))
    except OutOfTime:
        reason = deadline.message
    if count == limit:
        reason = f"the limit of {limit} was reached"
    shares = (
        [[heat[index] / count for index in indices(row)] for row in problem.frame.rows] if heat_map and count else None
    )
    return SolutionCount(count, not reason, shares, reason or (None if count else problem.why_none))
