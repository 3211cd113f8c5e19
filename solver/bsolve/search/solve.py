"""Finding a solution, and proving that it is the only one."""

from dataclasses import dataclass

from bsolve.bitboard.frame import frame_of
from bsolve.bitboard.position import Position
from bsolve.check.crosscheck import check_solution
from bsolve.deduce import closure
from bsolve.deduce.trial import DEEPEST
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.faults import plain_faults
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Puzzle
from bsolve.search.results import Layout, Solution, Status, Uniqueness

NO_LAYOUT = "no layout of the fleet meets all the counts and hints"
# Every direct technique, but no what-ifs: suppositions are left to the model.
SOLVING_LEVEL = DEEPEST


@dataclass(frozen=True, slots=True)
class Search:
    """What was found, apart from what was proved. `layouts` are distinct and checked, and keyed by their ship cells."""

    layouts: dict[int, Layout]
    exhausted: bool
    reason: str | None = None

    @property
    def verdict(self) -> Status:
        if len(self.layouts) > 1:
            return Status.MULTIPLE
        if not self.exhausted:
            return Status.UNDECIDED
        return Status.UNIQUE if self.layouts else Status.NONE


def solve(puzzle: Puzzle, *, time_limit: float = DEFAULT_TIME_LIMIT, deduce: bool = True) -> Solution:
    """Finds one solution. With `deduce=False` the model works alone."""
    found = search(puzzle, 1, Deadline(time_limit), deduce)
    for layout in found.layouts.values():
        return Solution(Status.SOLVED, layout.grid, layout.ships)
    return Solution(found.verdict, None, [], found.reason)


def check_unique(puzzle: Puzzle, *, time_limit: float = DEFAULT_TIME_LIMIT, deduce: bool = True) -> Uniqueness:
    """Proves that there is exactly one solution, or none, or finds two."""
    found = search(puzzle, 2, Deadline(time_limit), deduce)
    differences = []
    if len(found.layouts) > 1:
        first, second = found.layouts
        differences = frame_of(puzzle.height, puzzle.width).cells(first ^ second)
    layouts = found.layouts.values()
    grids, ships = [layout.grid for layout in layouts], [layout.ships for layout in layouts]
    return Uniqueness(found.verdict, grids, ships, differences, found.reason)


def search(puzzle: Puzzle, limit: int, deadline: Deadline, deduce: bool = True) -> Search:
    """Looks for up to `limit` solutions."""
    try:
        position = opening(puzzle, deadline, deduce)
        if isinstance(position, str):
            return Search({}, True, position)
        found, exhausted = search_from(position, limit, deadline, deduce)
    except OutOfTime:
        found, exhausted = {}, False
    layouts = {cells: checked_layout(puzzle, cells, ships) for cells, ships in found.items()}
    if exhausted or len(layouts) == limit:
        return Search(layouts, exhausted, None if layouts else NO_LAYOUT)
    return Search(layouts, False, deadline.message)


def opening(puzzle: Puzzle, deadline: Deadline, deduce: bool) -> Position | str:
    """The position to hand to the model, or the reason why there is no solution."""
    for fault in plain_faults(puzzle):
        return fault.text
    position = Position.of(puzzle)
    if deduce and not closure.deduce(position, SOLVING_LEVEL, deadline):
        return NO_LAYOUT
    return position


def search_from(
    position: Position, limit: int, deadline: Deadline, deduced: bool
) -> tuple[dict[int, list[Placement]], bool]:
    # Where ships may touch, a full grid still has to be cut into the fleet.
    if deduced and not position.open and position.spacing != "touching":
        return {position.ship: position.frame.ships(position.ship)}, True
    from bsolve.search.searching import search_model

    return search_model(position, limit, deadline, deduced)


def checked_layout(puzzle: Puzzle, cells: int, ships: list[Placement]) -> Layout:
    grid = frame_of(len(puzzle.rows), len(puzzle.cols)).grid(cells)
    ships.sort(key=lambda ship: (-ship.length, ship.row, ship.col))
    check_solution(puzzle, grid, ships)
    return Layout(grid, ships)
