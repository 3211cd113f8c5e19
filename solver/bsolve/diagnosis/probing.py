"""Searches of altered puzzles, none of which may use up the time of the rest."""

from collections.abc import Iterator

from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.schema import Puzzle
from bsolve.search.problem import Problem, Search

FIRST_PATIENCE = 0.5


def growing_patience(deadline: Deadline) -> Iterator[float]:
    """The seconds to give each search in successive passes, so that easy questions are answered before hard ones."""
    seconds = FIRST_PATIENCE
    while deadline.remaining:
        yield seconds
        if seconds >= deadline.seconds:
            return
        seconds *= 4


def probe(puzzle: Puzzle, limit: int, deadline: Deadline) -> Search:
    """A puzzle that has lost clues may outgrow the model's size limit. That is undecided, not bad input."""
    try:
        return Problem(puzzle).search(limit, deadline)
    except InputError as error:
        return Search({}, False, str(error))
