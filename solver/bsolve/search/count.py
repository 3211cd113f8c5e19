"""Counting solutions."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from bsolve.bitboard.frame import frame_of, indices
from bsolve.bitboard.position import Position
from bsolve.cpsat.engine import Settings, Values
from bsolve.cpsat.enumeration import each_grid
from bsolve.cpsat.model import BoardModel
from bsolve.cpsat.search import FIRST_STAGE, IN_ORDER, LEARNING, Found, add_grids
from bsolve.deduce import closure
from bsolve.deduce.proof import spot_guesses, suppositions
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.schema import Puzzle
from bsolve.search.results import SolutionCount
from bsolve.search.searching import model_of, search_model
from bsolve.search.solve import NO_LAYOUT, SOLVING_LEVEL, opening

# Up to this many solutions are found as `solve` finds one. More are enumerated, by the setting that found these.
_FEW_SOLUTIONS = 32


class _Tally:
    def __init__(self, limit: int | None, heat_map: bool) -> None:
        self.limit, self.heat_map = limit, heat_map
        self.count = 0
        self.exact = False
        self.heat: Counter[int] = Counter()

    def add(self, ship_cells: int) -> bool:
        self.count += 1
        self.heat.update(indices(ship_cells))
        return self.count != self.limit

    def visit(self, board: BoardModel, value: Values) -> bool:
        if self.heat_map:
            return self.add(board.ship_cells(value))
        # Reading a solution takes almost as long as finding it.
        self.count += 1
        return self.count != self.limit


def count_solutions(
    puzzle: Puzzle,
    *,
    limit: int | None = None,
    heat_map: bool = False,
    time_limit: float = DEFAULT_TIME_LIMIT,
    deduce: bool = True,
) -> SolutionCount:
    """Counts the grids that solve the puzzle, stopping at `limit`."""
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be 1 or more, not {limit}")
    deadline = Deadline(time_limit)
    few, many = _Tally(limit, heat_map), _Tally(limit, heat_map)
    with suppress(OutOfTime):
        position = opening(puzzle, deadline, deduce)
        if isinstance(position, str):
            return SolutionCount(0, True, reason=position)
        settings = _count_few(position, few, deadline, deduce)
        if not few.exact and few.count != limit:
            parts = _parts(position, deadline) if deduce and settings is IN_ORDER.settings else [position]
            many.exact = all(each_grid(model_of(part, deadline, deduce), settings, many.visit) for part in parts)
    tally = many if many.exact or many.count > few.count else few
    shares = None
    if heat_map and tally.count:
        rows = frame_of(puzzle.height, puzzle.width).rows
        shares = [[tally.heat[index] / tally.count for index in indices(row)] for row in rows]
    if tally.exact:
        return SolutionCount(tally.count, True, shares, None if tally.count else NO_LAYOUT)
    reason = f"the limit of {limit} was reached" if tally.count == limit else deadline.message
    return SolutionCount(tally.count, False, shares, reason)


def _count_few(position: Position, tally: _Tally, deadline: Deadline, deduced: bool) -> Settings:
    """Tallies the first solutions, and returns the settings with which to look for the rest."""
    wanted = min(tally.limit or _FEW_SOLUTIONS, _FEW_SOLUTIONS)
    found: Found = {}
    settings = IN_ORDER.settings
    tally.exact = add_grids(model_of(position, deadline, deduced), FIRST_STAGE, found, wanted)
    if not tally.exact and len(found) < wanted:
        more, tally.exact = search_model(position, wanted, deadline, deduced)
        found = max(more, found, key=len)
        settings = LEARNING.settings
    for ship_cells in found:
        tally.add(ship_cells)
    return settings


def _parts(position: Position, deadline: Deadline) -> Iterator[Position]:
    """Positions that share out the solutions, one for each place of the longest ship: small models enumerate faster."""
    longest = max(position.missing, default=0)
    if position.spacing == "touching" or not position.fleet_known or position.missing.get(longest) != 1:
        yield position
        return
    for _, part in suppositions(position, 0, spot_guesses(position, longest)):
        if closure.deduce(part, SOLVING_LEVEL, deadline):
            yield part
