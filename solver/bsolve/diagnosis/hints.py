"""The fewest hints that leave one grid as the only solution, by implicit hitting sets.

Any set that works has a hint against each rival. So the smallest set that hits the rivals seen so far is a lower bound,
and it either works or shows up new rivals. A shape tells all that "ship" does, so only shapes and water are tried.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from random import Random

from bsolve.bitboard.frame import Frame, indices
from bsolve.bitboard.position import Position
from bsolve.cpsat.fewest_hints import HittingSet
from bsolve.cpsat.nearest_layouts import Shown as Shown
from bsolve.diagnosis.probing import Budget
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.grid import shapes_of
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.terms import HintKind, Spacing
from bsolve.search.problem import Problem

# The shape of each ship cell of a layout.
type Shapes = dict[int, HintKind]

_RIVALS_A_SEARCH = 8
# The shares of the ships to hold still, in turn. A rival that moves few ships rules out most sets of hints.
_HELD_SHARES = (0.5, 0.3, 0.15)
_SMALL_ENOUGH = 60
_FIRST_BUDGET = 0.03
_PATIENCE_SHARE = 0.05
_GREEDY_CHOICES = 12
_NARROW_GAP = 2
_SHAKES = 3
_SHAKEN_OUT = 3


def shapes_by_bit(frame: Frame, ships: Iterable[Placement]) -> Shapes:
    return {row * frame.stride + col: shape for (row, col), shape in shapes_of(ships).items()}


def opening_of(problem: Problem, deadline: Deadline) -> Position:
    """For a puzzle that has a solution."""
    return problem.opening(deadline) or Position.of(problem.puzzle)


def after(problem: Problem, position: Position, hints: Iterable[Shown], deadline: Deadline) -> Position:
    """The position with these hints, which some solution has, and all that the techniques make of them."""
    deadline.check()
    position = position.copy()
    for index, kind in hints:
        position.reveal(1 << index, kind)
    problem.deduced(position, deadline)
    return position


class HintSearch:
    """No set smaller than `at_least` singles out the grid of `ships`. The puzzle must have more than one solution."""

    def __init__(self, problem: Problem, ships: list[Placement], at_least: int) -> None:
        self._problem, self.at_least = problem, at_least
        self._random = Random(0)
        self._rivals: list[Shapes] = []
        # How many rivals differ from the layout at each cell.
        self._disputes = Counter[int]()
        self._use(ships)
        self._best: list[Shown] = []
        self._best_ships = ships

    def by_deduction(self, budget: Budget, deadline: Deadline) -> list[Shown]:
        """Hints with which the techniques finish. It needs no search, so there is soon an answer on any board.

        Only comparing hints, and dropping those not needed, is on the budget.
        """
        problem, choosing = self._problem, budget.share(0.5)
        position = start = opening_of(problem, deadline)
        hints = []
        while position.open:
            cells = indices(position.open)
            cells = [index for index in cells if index in self._shapes] or cells
            first, *others = map(self._shown, self._random.sample(cells, min(_GREEDY_CHOICES, len(cells))))
            outcomes = {first: after(problem, position, [first], deadline)}
            with suppress(OutOfTime):
                outcomes |= {hint: after(problem, position, [hint], choosing) for hint in others}
            hint, position = min(outcomes.items(), key=lambda outcome: outcome[1].open.bit_count())
            hints.append(hint)
        with suppress(OutOfTime):
            for hint in hints[:-1]:
                others = [other for other in hints if other != hint]
                if not after(problem, start, others, budget).open:
                    hints = others
        return hints

    def improve(self, hints: list[Shown], finished: Position, budget: Budget) -> list[Shown]:
        """Closes the gap between `hints`, which work, and `at_least`. `finished` is the puzzle with its grid."""
        self._best, told, work = hints, 0, _FIRST_BUDGET
        with suppress(OutOfTime):
            if self.at_least < len(hints):
                self._offer(hints, budget)
                chooser = HittingSet(finished, self._problem.builder, budget)
            while self.at_least < len(self._best):
                budget.check()
                if len(self._best) - self.at_least > _NARROW_GAP:
                    self._shake(budget)
                for rival in self._rivals[told:]:
                    budget.check()
                    chooser.rule_out(rival)
                told = len(self._rivals)
                choice = chooser.smallest(work)
                if choice and choice.least:
                    self.at_least = max(self.at_least, len(choice.hints))
                if choice and len(choice.hints) < len(self._best):
                    self._use(choice.ships)
                    self._complete(choice.hints, budget, budget)
                else:
                    work *= 2
        return self._best

    def _shake(self, budget: Budget) -> None:
        """Replaces a few of the best hints. While the bound is far below, that improves them much sooner."""
        self._use(self._best_ships)
        for _ in range(_SHAKES):
            kept = self._random.sample(self._best, max(0, len(self._best) - _SHAKEN_OUT))
            with suppress(OutOfTime):
                self._complete(kept, _patience(budget), budget)

    def _use(self, ships: list[Placement]) -> None:
        self._ships, self._shapes = ships, shapes_by_bit(self._problem.frame, ships)

    def _shown(self, index: int) -> Shown:
        return index, self._shapes.get(index, HintKind.WATER)

    def _new_rivals(self, hints: list[Shown], deadline: Deadline) -> list[Shapes]:
        """Some solutions that the hints leave, with another grid. An empty list is a proof that there are none."""
        problem, frame = self._problem, self._problem.frame
        position = after(problem, opening_of(problem, deadline), hints, deadline)
        own = frame.mask(shapes_of(self._ships))
        known = [] if position.spacing is Spacing.TOUCHING else [own]
        loose = [ship for ship in self._ships if frame.mask(ship.cells) & position.open]
        for held_share in (*_HELD_SHARES, 0) if position.open.bit_count() > _SMALL_ENOUGH else (0,):
            held = self._random.sample(loose, int(len(loose) * held_share))
            narrowed = after(problem, position, shapes_by_bit(frame, held).items(), deadline) if held else position
            if not narrowed.open:
                continue
            found = problem.search(_RIVALS_A_SEARCH, deadline, narrowed, known)
            if rivals := [shapes_by_bit(frame, each.ships) for cells, each in found.layouts.items() if cells != own]:
                self._rivals += rivals
                self._disputes.update(index for rival in rivals for index in self._differences(rival))
                return rivals
            if not found.exhausted:
                raise OutOfTime(deadline.message)
        return []

    def _differences(self, rival: Shapes) -> set[int]:
        return {index for index, _ in rival.items() ^ self._shapes.items()}

    def _complete(self, hints: list[Shown], patience: Budget, budget: Budget) -> None:
        """Adds hints against the rivals that turn up, until none do or the set is too large to be of use."""
        while rivals := self._new_rivals(hints, patience):
            if len(hints) >= len(self._best):
                return
            hits = Counter(index for rival in rivals for index in sorted(self._differences(rival)))
            hints = [*hints, self._shown(max(hits, key=lambda index: (hits[index], self._disputes[index])))]
        self._offer(hints, budget)

    def _offer(self, hints: list[Shown], budget: Budget) -> None:
        """Takes a set that works, drops the hints that it can soon be shown not to need, and keeps it if it is best."""
        for hint in hints:
            others = [other for other in hints if other != hint]
            if len(others) < self.at_least or any(_agrees(rival, others) for rival in reversed(self._rivals)):
                continue
            with suppress(OutOfTime):
                if not self._new_rivals(others, _patience(budget)):
                    hints = others
            if not budget.remaining:
                break
        if len(hints) <= len(self._best):
            self._best, self._best_ships = hints, self._ships


def _patience(budget: Budget) -> Budget:
    return budget.within(budget.size * _PATIENCE_SHARE)


def _agrees(rival: Shapes, hints: list[Shown]) -> bool:
    return all(rival.get(index, HintKind.WATER) == kind for index, kind in hints)
