"""Searches of altered puzzles, on a budget of work so that none uses up the share of the rest."""

from collections.abc import Callable, Collection, Iterable
from math import inf
from typing import Self

from bsolve.puzzle.clues import Citation, ClueKind, without
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.shapes import Shape
from bsolve.search.problem import Problem, Search

FIRST_PATIENCE = 0.1
# What each step costs. They are fitted so that a unit of work is about a second of an ordinary core.
_CHECK, _CHECK_A_CELL = 5e-5, 1.4e-7
_WHAT_IF_RATE, _RATE_A_SHAPE = 4, 0.4
_SETUP, _SETUP_A_CLUE = 2e-4, 3e-6
_SEARCH, _SEARCH_A_VARIABLE, _SEARCH_A_CELL = 0.7, 3e-6, 8e-6


class Budget(Deadline):
    """A deadline that also passes when its work is done. Work is counted, not timed, so every run stops alike.

    It is CP-SAT's deterministic time, with a charge for each model, each altered puzzle and each call of `check`.
    """

    __slots__ = ("_cells", "_parent", "_rate", "_work", "size")

    def __init__(self, parent: Deadline, seconds: float, work: float, cells: int, rate: float) -> None:
        super().__init__(seconds, parent.stop)
        self._parent, self._work, self._cells, self._rate = parent, work, cells, rate
        self.size = min(seconds, work)

    @classmethod
    def of(cls, work: float, puzzle: Puzzle, deadline: Deadline) -> Self:
        shapes = {ship for ship in puzzle.fleet if isinstance(ship, Shape)}
        return cls(deadline, deadline.remaining, work, puzzle.height * puzzle.width, 1 + _RATE_A_SHAPE * len(shapes))

    @property
    def work(self) -> float:
        return max(0.0, self._work) / _SEARCH

    @property
    def left(self) -> float:
        return min(self._work, self.size)

    @property
    def remaining(self) -> float:
        return super().remaining if self._work > 0 else 0.0

    def check(self) -> None:
        self._charge(self._rate * (_CHECK + _CHECK_A_CELL * self._cells))
        if not self.remaining:
            raise OutOfTime(self.message)

    def spend(self, work: float, variables: int) -> None:
        self._charge(_SEARCH * work + _SEARCH_A_VARIABLE * variables + _SEARCH_A_CELL * self._cells)

    def share(self, fraction: float) -> Budget:
        return self._part(self.remaining * fraction, self._work * fraction)

    def within(self, seconds: float) -> Budget:
        return self._part(self.remaining, min(self._work, seconds))

    def for_what_ifs(self) -> Budget:
        """They do several times as much as other steps between one check and the next."""
        return self._part(self.remaining, self._work, _WHAT_IF_RATE)

    def unlimited(self) -> Budget:
        """For a step that must not be cut short, except by the clock. Its work still counts."""
        return self._part(super().remaining, inf)

    def top_up(self, work: float) -> None:
        self._work = max(self._work, work)

    def altered(self, problem: Problem, puzzle: Puzzle) -> Problem:
        """Another puzzle under the same rule."""
        self._charge(_SETUP + _SETUP_A_CLUE * (puzzle.height + puzzle.width + len(puzzle.hints) + len(puzzle.outlines)))
        return Problem(puzzle, problem.constraints)

    def lacking(self, problem: Problem, clues: Iterable[Citation]) -> Problem:
        clues = list(clues)
        rest = self.altered(problem, without(problem.puzzle, clues))
        return Problem(rest.puzzle) if any(clue.kind is ClueKind.RULE for clue in clues) else rest

    def _part(self, seconds: float, work: float, rate: float = 1) -> Budget:
        return Budget(self, seconds, work, self._cells, self._rate * rate)

    def _charge(self, work: float) -> None:
        self._work -= work
        if isinstance(self._parent, Budget):
            self._parent._charge(work)


def probe(problem: Problem, limit: int, deadline: Deadline, known: Collection[int] = ()) -> Search:
    """A puzzle that has lost clues may outgrow the model's size limit. That is undecided, not bad input."""
    try:
        return problem.prove(deadline) if limit == 2 and not known else problem.search(limit, deadline, known=known)
    except InputError as error:
        return Search({}, False, str(error))


def patiently[Item](
    items: list[Item], settle: Callable[[Item, Budget], bool], budget: Budget, patience: float = FIRST_PATIENCE
) -> list[Item]:
    """Settles each, in passes of growing patience so that easy ones come before hard ones. Returns the unsettled."""
    while items and budget.remaining:
        # A search starts afresh in each pass, so a few items go straight to a large share.
        patience = max(patience, budget.left / (2 * len(items) - 1))
        items = [item for item in items if not (budget.remaining and settle(item, budget.within(patience)))]
        if patience >= budget.size:
            break
        patience *= 4
    return items
