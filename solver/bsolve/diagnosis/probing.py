"""Searches of altered puzzles, none of which may use up the time of the rest."""

from collections.abc import Iterator

from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.schema import Puzzle
from bsolve.search.solve import Search, search

FIRST_PATIENCE = 0.5


def share(deadline: Deadline, fraction: float) -> Deadline:
    return Deadline(deadline.remaining * fraction)


def within(deadline: Deadline, seconds: float) -> Deadline:
    return Deadline(min(seconds, deadline.remaining))


def growing_patience(deadline: Deadline) -> Iterator[float]:
    """The seconds to give each search in successive passes, so that easy questions are answered before hard ones."""
    seconds = FIRST_PATIENCE
    while deadline.remaining:
        yield seconds
        if seconds >= deadline.seconds:
            return
        seconds *= 4


def probe(puzzle: Puzzle, limit: int, deadline: Deadline, *, deduce: bool = True) -> Search:
    """A puzzle that has lost clues may outgrow the model's size limit. That is undecided, not bad input."""
    try:
        return search(puzzle, limit, deadline, deduce)
    except InputError as error:
        return Search({}, False, str(error))
