"""Searches of altered puzzles, none of which may use up the time of the rest."""

from collections.abc import Callable, Iterable

from bsolve.puzzle.clues import Citation, without
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.schema import Puzzle
from bsolve.search.problem import Problem, Search

FIRST_PATIENCE = 0.5


def edited(puzzle: Puzzle, **changes: object) -> Puzzle:
    return puzzle.model_copy(update=changes)


def lacking(problem: Problem, clues: Iterable[Citation]) -> Problem:
    return Problem(without(problem.puzzle, clues))


def probe(problem: Problem, limit: int, deadline: Deadline) -> Search:
    """A puzzle that has lost clues may outgrow the model's size limit. That is undecided, not bad input."""
    try:
        return problem.search(limit, deadline)
    except InputError as error:
        return Search({}, False, str(error))


def patiently[Item](
    items: list[Item], settle: Callable[[Item, Deadline], bool], deadline: Deadline, patience: float = FIRST_PATIENCE
) -> list[Item]:
    """Settles each, in passes of growing patience so that easy ones come before hard ones. Returns the unsettled."""
    while items and deadline.remaining:
        items = [item for item in items if not (deadline.remaining and settle(item, deadline.within(patience)))]
        if patience >= deadline.seconds:
            break
        patience *= 4
    return items
