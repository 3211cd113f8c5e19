"""Where the model's listing meets the counting that does without it."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from bsolve.bitboard.placements import legal_groups
from bsolve.bitboard.position import Position
from bsolve.deduce.closure import remaining_spots
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.terms import Spacing
from bsolve.search.problem import Problem
from bsolve.tally.choices import Choices
from bsolve.tally.reckoning import SMALL_BOARD, Reckoning

# The arguments of `Problem.layout`.
type Listed = tuple[Position, int, Sequence[Placement]]

# The validator takes longer over a solution than the search does, so it gets the first few and then a sample.
_CHECKED_ONE_IN = 31
_TINY_BOARD = 50
_SHORT_LISTING = 32
# Setting up costs more on a large board, so more is listed first.
_LONG_LISTING = 2000


class Unit(StrEnum):
    """What makes two solutions differ. Only where ships may touch can one grid be several placings of the ships."""

    GRID = "grid"
    SHIPS = "ships"


def listed(problem: Problem, deadline: Deadline) -> Iterator[Listed]:
    """Each grid once, by the model, with a sample of them checked."""
    for number, solution in enumerate(problem.grids(deadline), 1):
        if number < _CHECKED_ONE_IN or not number % _CHECKED_ONE_IN:
            problem.layout(*solution)
        yield solution


def choices_of(problem: Problem, position: Position, by: Unit) -> tuple[Choices, bool]:
    """The choices at the opening position, and whether several of their solutions may count as one."""
    groups = legal_groups(position, remaining_spots(position) if problem.techniques else None)
    by_grid = by is Unit.GRID and position.spacing is Spacing.TOUCHING
    if by_grid and not position.fleet_known and not any(position.pieces + position.outlines):
        # In tomography every grid is, in just one way, a fleet of singles.
        return Choices(position, [(form, starts) for form, starts in groups if form.size == 1]), False
    return Choices(position, groups), by_grid


def reckoning_of(problem: Problem, choices: Choices, by_grid: bool, deadline: Deadline, seed: int = 0) -> Reckoning:
    return Reckoning(choices, lambda picks: problem.layout(*choices.solution(picks)), deadline, by_grid, seed)


def worth_listing_first(problem: Problem, choices: Choices) -> int:
    """How many solutions to list before NumPy is loaded. A puzzle that looks to have been set may well have fewer."""
    open_cells = choices.position.open.bit_count()
    looks_set = problem.puzzle.hints or problem.puzzle.variants or choices.frame.full.bit_count() <= _TINY_BOARD
    if open_cells and not (looks_set and 2 * len(choices.sums) > choices.route.width):
        return 0
    return _SHORT_LISTING if open_cells <= SMALL_BOARD else _LONG_LISTING
