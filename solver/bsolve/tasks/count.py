"""Counting solutions."""

from bsolve.puzzle.bitboard import indices
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.schema import Puzzle
from bsolve.tasks.results import SolutionCount
from bsolve.tasks.solve import NO_LAYOUT, opening


def count_solutions(
    puzzle: Puzzle,
    *,
    limit: int | None = None,
    heat_map: bool = False,
    time_limit: float = DEFAULT_TIME_LIMIT,
    deduce: bool = True,
) -> SolutionCount:
    """Counts the grids that solve the puzzle, stopping at `limit`."""
    from bsolve.cpsat.enumeration import each_grid
    from bsolve.cpsat.model import build_model

    if limit is not None and limit < 1:
        raise InputError(f"the limit must be 1 or more, not {limit}")
    deadline = Deadline(time_limit)
    count = 0
    heat = [0] * (puzzle.height * (puzzle.width + 1))

    def visit(cells: int) -> bool:
        nonlocal count
        count += 1
        if heat_map:
            for index in indices(cells):
                heat[index] += 1
        return count != limit

    try:
        position = opening(puzzle, deadline, deduce)
        if isinstance(position, str):
            return SolutionCount(0, True, reason=position)
        exact = each_grid(build_model(position, deadline), visit)
    except OutOfTime:
        exact = False
    shares = None
    if heat_map and count:
        stride = puzzle.width + 1
        shares = [[heat[row * stride + col] / count for col in range(puzzle.width)] for row in range(puzzle.height)]
    if exact:
        return SolutionCount(count, True, shares, None if count else NO_LAYOUT)
    return SolutionCount(
        count, False, shares, f"the limit of {limit} was reached" if count == limit else deadline.message
    )
