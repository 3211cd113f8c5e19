"""Level 5, the what-ifs: suppose one cell, follow the lower levels to a contradiction, and conclude the opposite."""

from collections.abc import Iterator

from bsolve.bitboard.position import Position
from bsolve.deduce.closure import deduce
from bsolve.deduce.techniques.base import Marks
from bsolve.puzzle.deadline import Deadline

SHORT_WHAT_IF = "short what-if"
DEEP_WHAT_IF = "deep what-if"
CASE_SPLIT = "case split"
TRIAL_LEVEL = 5
# The highest level of the direct techniques, which suppose nothing.
DEEPEST = 4


def failing_guesses(position: Position, truth: Marks, level: int, deadline: Deadline) -> Iterator[tuple[Marks, int]]:
    """Each one-cell guess that techniques up to `level` refute, with the number of cells settled on the way.

    A guess that some solution has cannot fail, so only those against `truth` are tried, which saves time and
    changes nothing else. The position may be advanced between guesses.
    """
    as_water, as_ship = truth
    while True:
        unknown = position.open
        as_water, as_ship = as_water & unknown, as_ship & unknown
        if not as_water | as_ship:
            return
        guess = (0, as_water & -as_water) if as_water else (as_ship & -as_ship, 0)
        trial = position.copy()
        trial.settle(*guess)
        if deduce(trial, level, deadline, thorough=True):
            # What follows from a guess that stands, stands too.
            as_ship, as_water = as_ship & ~trial.ship, as_water & ~trial.water
        else:
            as_ship, as_water = as_ship ^ guess[0], as_water ^ guess[1]
            yield guess, (unknown ^ trial.open).bit_count()


def shave(position: Position, truth: Marks, level: int, deadline: Deadline, goal: int) -> None:
    """Settles all that what-ifs following `level` can, or stops at `goal`. The position must have a solution."""
    deduce(position, DEEPEST, deadline, goal, thorough=True)
    before = 0
    while (unknown := position.open) != before and unknown & goal:
        before = unknown
        for (ship, water), _ in failing_guesses(position, truth, level, deadline):
            position.settle(water, ship)
            deduce(position, DEEPEST, deadline, goal, thorough=True)
            if not position.open & goal:
                return
