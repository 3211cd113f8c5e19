"""Solving, uniqueness, listing and forced cells, as users call them.

Each takes `constraints`, a function of (model, board) that adds a rule of the caller's own. With `deduce=False`, the
model works alone. Setting `stop` acts as time running out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from threading import Event
from time import monotonic

from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.grid import Grid
from bsolve.puzzle.placement import Cell, Placement
from bsolve.puzzle.results import Layout, Pictured, Result
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Status
from bsolve.search.problem import Constraints, Problem


@dataclass(frozen=True, slots=True)
class Solution(Result, Pictured):
    """`status` is solved, none or undecided. `reason` says why there is no grid."""

    status: Status
    grid: Grid | None
    ships: list[Placement]
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class Uniqueness(Result):
    """`status` is unique, multiple, none or undecided. `ships[i]` is the fleet of `solutions[i]`."""

    status: Status
    solutions: list[Grid]
    ships: list[list[Placement]]
    differences: list[Cell]
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class ForcedCells(Result):
    """The cells that are `ship` or `water` in every solution, and the `open` rest.

    `status` is unique, multiple, none or undecided. When it is undecided, `ship` and `water` hold what was proved in
    time, and some of the open cells may be forced too.
    """

    status: Status
    ship: list[Cell]
    water: list[Cell]
    open: list[Cell]

    def __bool__(self) -> bool:
        return self.status in (Status.UNIQUE, Status.MULTIPLE)


def solve(
    puzzle: Puzzle,
    *,
    constraints: Constraints | None = None,
    deduce: bool = True,
    time_limit: float = DEFAULT_TIME_LIMIT,
    stop: Event | None = None,
) -> Solution:
    """Finds one solution."""
    found = Problem(puzzle, constraints, techniques=deduce).search(1, Deadline(time_limit, stop))
    for layout in found.layouts.values():
        return Solution(Status.SOLVED, layout.grid, layout.ships)
    return Solution(found.verdict, None, [], found.reason)


def check_unique(
    puzzle: Puzzle,
    *,
    constraints: Constraints | None = None,
    deduce: bool = True,
    time_limit: float = DEFAULT_TIME_LIMIT,
    stop: Event | None = None,
) -> Uniqueness:
    """Proves that there is exactly one solution, or none, or finds two."""
    problem = Problem(puzzle, constraints, techniques=deduce)
    found = problem.prove(Deadline(time_limit, stop))
    differences = []
    if len(found.layouts) > 1:
        first, second = found.layouts
        differences = problem.frame.cells(first ^ second)
    layouts = found.layouts.values()
    grids, ships = [layout.grid for layout in layouts], [layout.ships for layout in layouts]
    return Uniqueness(found.verdict, grids, ships, differences, found.reason)


def solutions(
    puzzle: Puzzle,
    *,
    constraints: Constraints | None = None,
    deduce: bool = True,
    time_limit: float = DEFAULT_TIME_LIMIT,
    stop: Event | None = None,
) -> Iterator[Layout]:
    """Each grid once, found as it is asked for. Raises OutOfTime once its own share of the time passes the limit."""
    return _listed(Problem(puzzle, constraints, techniques=deduce), Deadline(time_limit, stop), monotonic())


def _listed(problem: Problem, deadline: Deadline, paused: float) -> Iterator[Layout]:
    deadline.postpone(monotonic() - paused)
    for solution in problem.grids(deadline):
        if deadline.stopped:
            deadline.check()
        layout, paused = problem.layout(*solution), monotonic()
        yield layout
        deadline.postpone(monotonic() - paused)


def forced_cells(
    puzzle: Puzzle,
    *,
    constraints: Constraints | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    stop: Event | None = None,
) -> ForcedCells:
    """The cells that are the same in every solution. An impossible puzzle has none."""
    problem = Problem(puzzle, constraints)
    certain, frame = problem.forced(Deadline(time_limit, stop)), problem.frame
    rest = frame.full ^ certain.ship ^ certain.water
    status = certain.status if certain.complete else Status.UNDECIDED
    return ForcedCells(status, frame.cells(certain.ship), frame.cells(certain.water), frame.cells(rest))
