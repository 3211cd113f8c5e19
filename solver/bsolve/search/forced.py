"""The cells that are the same in every solution."""

from dataclasses import dataclass

from bsolve.bitboard.frame import frame_of
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.schema import Puzzle
from bsolve.search.results import ForcedCells, Status
from bsolve.search.solve import opening, search


@dataclass(frozen=True, slots=True)
class Certainty:
    """The cells proved to be `ship` or `water` in every solution. Unless `complete`, there may be more."""

    status: Status
    ship: int
    water: int
    complete: bool
    reason: str | None = None


def forced_cells(puzzle: Puzzle, *, time_limit: float = DEFAULT_TIME_LIMIT) -> ForcedCells:
    """Finds them without listing the solutions. An impossible puzzle has none."""
    frame = frame_of(puzzle.height, puzzle.width)
    certain = certainty(puzzle, Deadline(time_limit))
    rest = frame.full ^ certain.ship ^ certain.water
    status = certain.status if certain.complete else Status.UNDECIDED
    return ForcedCells(status, frame.cells(certain.ship), frame.cells(certain.water), frame.cells(rest))


def certainty(puzzle: Puzzle, deadline: Deadline) -> Certainty:
    full = frame_of(puzzle.height, puzzle.width).full
    ship = water = 0
    found = None
    try:
        position = opening(puzzle, deadline, deduce=True)
        if isinstance(position, str):
            return Certainty(Status.NONE, 0, 0, True, position)
        ship, water = position.ship, position.water
        found = search(puzzle, 2, deadline)
        match list(found.layouts):
            case [] if found.exhausted:
                return Certainty(Status.NONE, 0, 0, True, found.reason)
            case [only] if found.exhausted:
                return Certainty(Status.UNIQUE, only, full ^ only, True)
            case [first, second]:
                from bsolve.cpsat.enumeration import shared_cells
                from bsolve.cpsat.model import build_model

                shared, proved = shared_cells(build_model(position, deadline), first, position.open & ~(first ^ second))
                if proved:
                    return Certainty(Status.MULTIPLE, ship | shared & first, water | shared & ~first, True)
    except OutOfTime:
        pass
    return Certainty(found.verdict if found else Status.UNDECIDED, ship, water, False, deadline.message)
