"""Searches of altered puzzles, on a budget of work so that none uses up the share of the rest."""

from collections.abc import Callable, Iterable
from typing import Self

from bsolve.puzzle.clues import Citation, ClueKind, without
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.schema import Puzzle
from bsolve.search.problem import Problem, Search

FIRST_PATIENCE = 0.1
# What each step costs. They are fitted so that a unit of work is about a second of an ordinary core.
_CHECK, _CHECK_A_CELL = 1e-4, 2e-7
_SETUP, _SETUP_A_CLUE = 2e-4, 3e-6
_SEARCH, _SEARCH_A_VARIABLE = 1.5, 5e-6


class Budget(Deadline):
    """A deadline that also passes when its work is done. Work is counted, not timed, so every run stops alike.

    It is CP-SAT's deterministic time, with a charge for each model, each altered puzzle and each call of `check`.
    """

    __slots__ = ("_cells", "_parent", "_work", "size")

    def __init__(self, parent: Deadline, seconds: float, work: float, cells: int) -> None:
        super().__init__(seconds, parent.stop)
        self._parent, self._work, self._cells = parent, work, cells
        self.size = min(seconds, work)

    @classmethod
    def of(cls, work: float, puzzle: Puzzle, deadline: Deadline) -> Self:
        return cls(deadline, deadline.remaining, work, puzzle.height * puzzle.width)

    @property
    def work(self) -> float:
        return max(0.0, self._work) / _SEARCH

    @property
    def remaining(self) -> float:
        return super().remaining if self._work > 0 else 0.0

    def check(self) -> None:
        self._charge(_CHECK + _CHECK_A_CELL * self._cells)
        if not self.remaining:
            raise OutOfTime(self.message)

    def spend(self, work: float, variables: int) -> None:
        self._charge(_SEARCH * work + _SEARCH_A_VARIABLE * variables)

    def share(self, fraction: float) -> Budget:
        return Budget(self, self.remaining * fraction, self._work * fraction, self._cells)

    def within(self, seconds: float) -> Budget:
        return Budget(self, self.remaining, min(self._work, seconds), self._cells)

    def altered(self, problem: Problem, puzzle: Puzzle) -> Problem:
        """Another puzzle under the same rule."""
        self._charge(_SETUP + _SETUP_A_CLUE * (puzzle.height + puzzle.width + len(puzzle.hints) + len(puzzle.outlines)))
        return Problem(puzzle, problem.constraints)

    def lacking(self, problem: Problem, clues: Iterable[Citation]) -> Problem:
        clues = list(clues)
        rest = self.altered(problem, without(problem.puzzle, clues))
        return Problem(rest.puzzle) if any(clue.kind is ClueKind.RULE for clue in clues) else rest

    def _charge(self, work: float) -> None:
        self._work -= work
        if isinstance(self._parent, Budget):
            self._parent._charge(work)


def probe(problem: Problem, limit: int, deadline: Deadline) -> Search:
    """A puzzle that has lost clues may outgrow the model's size limit. That is undecided, not bad input."""
    try:
        return problem.search(limit, deadline)
    except InputError as error:
        return Search({}, False, str(error))


def patiently[Item](items: list[Item], settle: Callable[[Item, Budget], bool], budget: Budget) -> list[Item]:
    """Settles each, in passes of growing patience so that easy ones come before hard ones. Returns the unsettled."""
    patience = FIRST_PATIENCE
    while items and budget.remaining:
        items = [item for item in items if not (budget.remaining and settle(item, budget.within(patience)))]
        if patience >= budget.size:
            break
        patience *= 4
    return items
