"""Counting solutions: exactly where that is within reach, and otherwise by a fair estimate."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from threading import Event
from typing import TYPE_CHECKING, SupportsIndex

from bsolve.bitboard.frame import indices
from bsolve.bitboard.position import Position
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT, Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.results import Pictured, Result
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Spacing, choose
from bsolve.puzzle.values import whole
from bsolve.search.listing import Unit, choices_of, listed, reckoning_of, worth_listing_first
from bsolve.search.problem import Constraints, Problem
from bsolve.tally.choices import Choices, Tally

if TYPE_CHECKING:
    from bsolve.tally.estimate import Estimator

# Up to this limit, listing is as quick as anything.
_LOW_LIMIT = 1000
_FIRST_LISTING_SHARE = 0.1


@dataclass(frozen=True, slots=True)
class SolutionCount(Result, Pictured):
    """Unless `exact`, there are at least `count` solutions.

    There is then an `estimate`, with its 95% interval from `low` to `high`, or else no fair one and no `heat_map`.
    An estimated map is within `heat_map_error` on every cell, 19 times in 20. A count that time cut short is false.
    """

    count: int
    exact: bool
    heat_map: list[list[float]] | None = None
    reason: str | None = None
    by: Unit = Unit.GRID
    estimate: int | None = None
    low: int | None = None
    high: int | None = None
    heat_map_error: float | None = None

    def __bool__(self) -> bool:
        return self.count > 0 and (self.exact or self.reason == _limit_reached(self.count))


def _limit_reached(limit: int) -> str:
    return f"the limit of {limit} was reached"


def count_solutions(
    puzzle: Puzzle,
    *,
    by: Unit | str = Unit.GRID,
    limit: SupportsIndex | None = None,
    heat_map: bool = False,
    constraints: Constraints | None = None,
    deduce: bool = True,
    time_limit: float = DEFAULT_TIME_LIMIT,
    stop: Event | None = None,
) -> SolutionCount:
    """Counts the puzzle's solutions, `by` grid or by ships, stopping at `limit`."""
    limit = None if limit is None else whole(limit, "the limit", 1)
    problem = Problem(puzzle, constraints, techniques=deduce)
    census = Census(problem, choose(Unit, by), limit, heat_map, Deadline(time_limit, stop))
    by_model = constraints or not deduce or (limit and limit <= _LOW_LIMIT and not heat_map)
    return census.take(census.by_model if by_model else census.by_any_means)


class Census:
    """One count as it goes on. What has been found so far stands as the lower bound if time runs out."""

    def __init__(self, problem: Problem, by: Unit, limit: int | None, heat_map: bool, deadline: Deadline) -> None:
        self._problem, self._by, self._limit, self._heat_map, self._deadline = problem, by, limit, heat_map, deadline
        self._cuts_count = by is Unit.SHIPS and problem.puzzle.spacing is Spacing.TOUCHING
        self._found = 0
        self._estimator: Estimator | None = None

    def take(self, method: Callable[[], SolutionCount]) -> SolutionCount:
        try:
            found = method()
        except OutOfTime as late:
            found = self._at_least(str(late))
        if self._limit is None or found.count < self._limit:
            return found
        if found.exact:
            error = None if found.heat_map is None else 0.0
            found = replace(found, estimate=found.count, low=found.count, high=found.count, heat_map_error=error)
        return replace(found, count=self._limit, exact=False, reason=_limit_reached(self._limit))

    def by_model(self) -> SolutionCount:
        return self._list(self._deadline)

    def by_any_means(self) -> SolutionCount:
        if not (position := self._problem.opening(self._deadline)):
            return self.by_model()
        choices, by_grid = choices_of(self._problem, position, self._by)
        if first := worth_listing_first(self._problem, choices):
            found = self._list(self._deadline, first, self._deadline.share(_FIRST_LISTING_SHARE))
            if found.exact:
                return found
        return self.by_choices(choices, by_grid, listable=True)

    def by_choices(self, choices: Choices, by_grid: bool, *, listable: bool) -> SolutionCount:
        """Unless `listable`, the choices are fewer than the model would have, so it cannot help."""
        reckoning = reckoning_of(self._problem, choices, by_grid, self._deadline)
        quick = self._limit is not None and self._limit <= reckoning.reach
        if tally := reckoning.tally(quick=quick, patient=not listable):
            return self._tallied(tally, choices.position.ship)
        self._estimator = reckoning.estimator
        if listable and not reckoning.can_estimate:
            return self.by_model()
        if listable and reckoning.worth_listing:
            with suppress(OutOfTime):
                return self._list(self._deadline.share(reckoning.listing_share))
        if not self._estimator:
            return self._at_least("the board is too large to count")
        return self._estimated(self._estimator, choices.position.ship)

    def _list(self, deadline: Deadline, most: float = inf, pause: Deadline | None = None) -> SolutionCount:
        """To the end, or else as far as `most`, the limit, or the first solution after `pause`."""
        most, count, cover = min(most, self._limit or inf), 0, Counter[int]()
        for position, cells, _ in listed(self._problem, deadline):
            self._found = max(self._found, count + 1)
            ways = self._cuts(position, cells) if self._cuts_count else 1
            count += ways
            self._found = max(self._found, count)
            if count >= most or (pause and not pause.remaining):
                return self._at_least(None)
            if self._heat_map:
                cover.update(indices(cells) if ways == 1 else dict.fromkeys(indices(cells), ways))
        return self._exactly(count, cover, 0)

    def _cuts(self, position: Position, cells: int) -> int:
        if not self._problem.constraints:
            return self._opening_choices.cuts(cells, self._deadline)
        from bsolve.cpsat.cuts import count_cuts

        return count_cuts(self._problem.builder, position, cells, self._deadline)

    @cached_property
    def _opening_choices(self) -> Choices:
        return Choices(Position.of(self._problem.puzzle))

    def _tallied(self, tally: Tally, ship: int) -> SolutionCount:
        self._found = tally.count
        return self._exactly(tally.count, tally.cover(self._deadline) if self._heat_map and tally.count else {}, ship)

    def _exactly(self, count: int, cover: Mapping[int, int], ship: int) -> SolutionCount:
        if not count:
            return SolutionCount(0, True, None, self._problem.why_none, self._by)
        return SolutionCount(count, True, self._map(lambda cell: cover.get(cell, 0) / count, ship), None, self._by)

    def _estimated(self, estimator: Estimator, ship: int) -> SolutionCount:
        if not (guess := estimator.estimate(self._deadline, self._heat_map)):
            return self._at_least(f"{self._deadline.message} before there was a fair estimate")
        found = self._at_least("too many to count exactly" if self._deadline.remaining else self._deadline.message)
        low, middle, high = (max(found.count, number) for number in (guess.low, guess.middle, guess.high))
        heat_map, error = self._map(guess.shares.__getitem__, ship), guess.error if self._heat_map else None
        return replace(
            found, estimate=middle, low=low, high=max(high, low + 1), heat_map=heat_map, heat_map_error=error
        )

    def _at_least(self, reason: str | None) -> SolutionCount:
        count = max(self._found, self._estimator.met if self._estimator else 0)
        return SolutionCount(count, False, None, reason, self._by)

    def _map(self, share: Callable[[int], float], ship: int) -> list[list[float]] | None:
        """The `ship` cells are known to be ship."""
        if not self._heat_map:
            return None
        return [[1.0 if ship >> cell & 1 else share(cell) for cell in indices(row)] for row in self._problem.frame.rows]
