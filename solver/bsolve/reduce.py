"""Bin packing as Battleship: the reduction that shows the puzzle to be NP-complete, and the way back.

Each bin is a column whose count is the capacity, and each item is a ship with a band of rows of count 1. Items of size
1 take up the slack, and lines of count 0 lie between. docs/np-completeness.md has the proof.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from threading import Event
from typing import SupportsIndex

from bsolve.check.rows import BoardRows, clean_rows
from bsolve.check.validator import validate
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.grid import SHIP, Grid
from bsolve.puzzle.limits import MAX_PUZZLE_SIDE
from bsolve.puzzle.results import Result
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Status
from bsolve.puzzle.values import whole
from bsolve.puzzle.words import counted
from bsolve.search.solving import solve


@dataclass(frozen=True, slots=True)
class Packing(Result):
    """`status` is solved, none or undecided. `bins` holds the item sizes in each bin, as read from `grid`."""

    status: Status
    bins: list[list[int]] | None
    grid: Grid | None
    reason: str | None = None


def reduce_packing(items: Iterable[SupportsIndex], bins: SupportsIndex, capacity: SupportsIndex) -> Puzzle:
    """A puzzle that has a solution exactly when the items fit in the bins. Its `meta` records the instance."""
    sizes, bins, capacity = _instance(items, bins, capacity)
    slack = max(0, bins * capacity - sum(sizes))
    height, width = sum(sizes) + len(sizes) + 2 * slack - 1, 2 * bins - 1
    if max(height, width) > MAX_PUZZLE_SIDE:
        hopeless = plain_misfit(sizes, bins, capacity)
        raise InputError(
            f"the puzzle would be {height}x{width}, and the limit is {MAX_PUZZLE_SIDE} a side: it takes a row for each "
            f"unit of size, one between items, and two for each unit of spare room"
            + (f". There is no packing in any case: {hopeless}" if hopeless else "")
        )
    fleet = sizes + [1] * slack
    rows: list[int | None] = [count for size in fleet for count in (*[1] * size, 0)]
    cols: list[int | None] = [capacity, 0] * bins
    meta = {"packing": {"items": sizes, "bins": bins, "capacity": capacity}}
    return Puzzle(rows=rows[:-1], cols=cols[:-1], fleet=fleet, meta=meta)


def _instance(
    items: Iterable[SupportsIndex], bins: SupportsIndex, capacity: SupportsIndex
) -> tuple[list[int], int, int]:
    if not (sizes := [whole(size, "a size", 1) for size in items]):
        raise InputError("give at least one item")
    return sizes, whole(bins, "the number of bins", 1), whole(capacity, "the capacity", 1)


def plain_misfit(items: list[int], bins: int, capacity: int) -> str | None:
    """Why there is no packing, where that takes no search."""
    if max(items) > capacity:
        return f"an item of size {max(items)} is larger than the capacity of {capacity}"
    if sum(items) > bins * capacity:
        return f"the items add up to {sum(items)}, and there is room for {bins * capacity}"
    return None


def read_packing(
    items: Iterable[SupportsIndex], bins: SupportsIndex, capacity: SupportsIndex, board: BoardRows
) -> Packing:
    """The packing in a solution of the instance's puzzle. Any other board is an `InputError`."""
    sizes, bins, capacity = _instance(items, bins, capacity)
    grid = list(clean_rows(board))
    for problem in validate(grid, puzzle=reduce_packing(sizes, bins, capacity)).problems:
        raise InputError(f"the board is not a solution of this instance's puzzle. {problem.text}")
    packed: list[list[int]] = [[] for _ in range(bins)]
    row = 0
    for size in sizes:
        packed[grid[row].index(SHIP) // 2].append(size)
        row += size + 1
    return Packing(Status.SOLVED, packed, grid)


def solve_packing(
    items: Iterable[SupportsIndex],
    bins: SupportsIndex,
    capacity: SupportsIndex,
    *,
    time_limit: float = DEFAULT_TIME_LIMIT,
    stop: Event | None = None,
) -> Packing:
    """Packs the items by solving their puzzle."""
    sizes, bins, capacity = _instance(items, bins, capacity)
    puzzle = reduce_packing(sizes, bins, capacity)
    if reason := plain_misfit(sizes, bins, capacity):
        return Packing(Status.NONE, None, None, reason)
    solution = solve(puzzle, time_limit=time_limit, stop=stop)
    if solution.grid:
        return read_packing(sizes, bins, capacity, solution.grid)
    reason = f"the puzzle has no solution, so the items do not fit in {counted(bins, 'bin')} of {capacity}"
    return Packing(solution.status, None, None, reason if solution.status == Status.NONE else solution.reason)
