"""Where to shoot next, in the two-player game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from threading import Event

from bsolve.bitboard.placements import Group, legal_groups
from bsolve.bitboard.position import Position
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import FleetSpec, parse_fleet, parse_size
from bsolve.puzzle.grid import SHIP, SUNK, UNKNOWN, WATER, Grid
from bsolve.puzzle.results import fields_of
from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.shapes import Cell
from bsolve.puzzle.terms import HintKind, Spacing, choose
from bsolve.puzzle.values import plain, quoted
from bsolve.puzzle.words import cell_name, counted
from bsolve.search.count import Census, SolutionCount
from bsolve.search.listing import Unit
from bsolve.search.problem import Problem
from bsolve.tally.choices import Choices

_NO_LAYOUT = "no layout of the fleet fits these shots"
_SHOWN = {WATER: HintKind.WATER, SHIP: HintKind.SHIP, SUNK: HintKind.SHIP}


@dataclass(frozen=True, slots=True)
class Odds(SolutionCount):
    """The layouts that fit the shots, counted by ships. `best` is the likeliest cell not yet shot."""

    best: Cell | None = None

    def __bool__(self) -> bool:
        return self.heat_map is not None


def odds(
    board: str | Iterable[str] | Iterable[Iterable[str]],
    *,
    fleet: FleetSpec = "hasbro",
    spacing: Spacing | str = Spacing.TOUCHING,
    time_limit: float = DEFAULT_TIME_LIMIT,
    stop: Event | None = None,
) -> Odds:
    """Each cell's chance of a hit. The board has ? (not shot), . (a miss), X (a hit) and S (a cell of a sunk ship).

    The `fleet` is the whole of it, sunk ships too.
    """
    shots, deadline = _rows(board), Deadline(time_limit, stop)
    cells = [(row, col, mark) for row, marks in enumerate(shots) for col, mark in enumerate(marks)]
    puzzle = Puzzle(
        rows=[None] * len(shots),
        cols=[None] * len(shots[0]),
        fleet=parse_fleet(fleet),
        spacing=choose(Spacing, spacing),
        hints=[Hint(row=row, col=col, kind=_SHOWN[mark]) for row, col, mark in cells if mark != UNKNOWN],
    )
    problem = Problem(puzzle)
    if problem.fault:
        return Odds(0, True, None, problem.fault.text, Unit.SHIPS)
    # Deduction would finish ships without asking whether they were sunk.
    position = Position.of(puzzle)
    choices = Choices(position, _sunk_or_afloat(position, problem.frame.mask(at[:2] for at in cells if at[2] == SUNK)))
    census = Census(problem, Unit.SHIPS, None, True, deadline)
    found = fields_of(census.take(lambda: census.by_choices(choices, False, listable=False)))
    if not (chances := found["heat_map"]):
        return replace(Odds(**found), reason=_NO_LAYOUT) if found["exact"] else Odds(**found)
    unshot = [(row, col) for row, col, mark in cells if mark == UNKNOWN and chances[row][col]]
    return Odds(**found, best=max(unshot, key=lambda cell: chances[cell[0]][cell[1]], default=None))


def _sunk_or_afloat(position: Position, sunk: int) -> list[Group]:
    """A ship lies wholly on sunk cells, or else on none of them and on some cell that has not been shot."""
    groups = []
    for form, starts in legal_groups(position):
        all_sunk, any_sunk, any_unshot = starts, 0, 0
        for offset in form.offsets:
            all_sunk &= sunk >> offset
            any_sunk |= sunk >> offset
            any_unshot |= position.open >> offset
        if kept := all_sunk | starts & any_unshot & ~any_sunk:
            groups.append((form, kept))
    return groups


def _rows(board: object) -> Grid:
    given = board.replace("/", " ").split() if isinstance(board, str) else plain(board)
    try:
        rows = ["".join(row).upper() for row in given]
    except TypeError:
        raise InputError(f'give the board as rows such as ["??X", ".SS"], not {quoted(given)}') from None
    _, width = parse_size((len(rows), len(rows[0]) if rows else 0))
    for row, marks in enumerate(rows):
        if len(marks) != width:
            raise InputError(f"row {row + 1} has {counted(len(marks), 'cell')}, but row 1 has {width}")
        for col, mark in enumerate(marks):
            if mark != UNKNOWN and mark not in _SHOWN:
                marks = "? (not shot), . (a miss), X (a hit) or S (sunk)"
                raise InputError(f"{quoted(mark)} at {cell_name(row, col)} is none of {marks}")
    return rows
