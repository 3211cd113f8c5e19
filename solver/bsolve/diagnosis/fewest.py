"""The fewest hints that leave one grid as the only solution, by implicit hitting sets.

Any set that works has a hint against each rival. So the smallest set that hits the rivals seen so far is a lower bound,
and it either works or shows up new rivals. A shape tells all that "ship" does, so only shapes and water are tried.
"""

from collections import Counter
from contextlib import suppress
from random import Random

from bsolve.bitboard.frame import indices
from bsolve.bitboard.position import Position
from bsolve.cpsat.hitting import HittingSet
from bsolve.diagnosis.rivals import Shapes, Shown, after, rivals_of, shapes_by_bit
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.terms import HintKind
from bsolve.search.problem import Problem

_FIRST_BUDGET = 0.03
_PATIENCE_SHARE = 0.02
_GREEDY_CHOICES = 12
_NARROW_GAP = 2
_SHAKES = 3
_SHAKEN_OUT = 3


class HintSearch:
    """`best` always works, and no set smaller than `at_least` does. `start` must have more than one solution."""

    def __init__(self, problem: Problem, start: Position, ships: list[Placement], deadline: Deadline) -> None:
        self._problem, self._start, self._deadline = problem, start, deadline
        self._random = Random(0)
        self._rivals: list[Shapes] = []
        # How many rivals differ from the layout at each cell.
        self._disputes = Counter[int]()
        self._use(ships)
        self.at_least = 1
        self.best, self._best_ships = self._by_deduction(), ships

    def improve(self, finished: Position, deadline: Deadline) -> None:
        """Closes the gap between `best` and `at_least`, until the deadline. `finished` is the puzzle with its grid."""
        self._deadline = deadline
        told, budget = 0, _FIRST_BUDGET
        with suppress(OutOfTime):
            self._offer(self.best)
            chooser = HittingSet(finished, deadline)
            while self.at_least < len(self.best):
                deadline.check()
                if len(self.best) - self.at_least > _NARROW_GAP:
                    self._shake()
                for rival in self._rivals[told:]:
                    chooser.rule_out(rival)
                told = len(self._rivals)
                choice = chooser.smallest(budget)
                if choice and choice.least:
                    self.at_least = max(self.at_least, len(choice.hints))
                if choice and len(choice.hints) < len(self.best):
                    self._use(choice.ships)
                    self._complete(choice.hints, deadline)
                else:
                    budget *= 2

    def _shake(self) -> None:
        """Replaces a few of the best hints. While the bound is far below, that improves them much sooner."""
        self._use(self._best_ships)
        for _ in range(_SHAKES):
            kept = self._random.sample(self.best, max(0, len(self.best) - _SHAKEN_OUT))
            with suppress(OutOfTime):
                self._complete(kept, self._patience())

    def _patience(self) -> Deadline:
        return self._deadline.within(self._deadline.seconds * _PATIENCE_SHARE)

    def _use(self, ships: list[Placement]) -> None:
        self._ships, self._shapes = ships, shapes_by_bit(self._start.frame, ships)

    def _shown(self, index: int) -> Shown:
        return index, self._shapes.get(index, HintKind.WATER)

    def _by_deduction(self) -> list[Shown]:
        """Hints with which the techniques finish. It needs no search, so there is soon an answer on any board."""
        position, deadline, hints = self._start, self._deadline, []
        while position.open:
            cells = indices(position.open)
            cells = [index for index in cells if index in self._shapes] or cells
            # Late on, there is no time to compare.
            choices = _GREEDY_CHOICES if deadline.remaining > deadline.seconds / 2 else 1
            tried = map(self._shown, self._random.sample(cells, min(choices, len(cells))))
            outcomes = [(hint, after(position, [hint], deadline)) for hint in tried]
            hint, position = min(outcomes, key=lambda outcome: outcome[1].open.bit_count())
            hints.append(hint)
        with suppress(OutOfTime):
            for hint in hints[:-1]:
                others = [other for other in hints if other != hint]
                if not after(self._start, others, deadline).open:
                    hints = others
        return hints

    def _new_rivals(self, hints: list[Shown], deadline: Deadline) -> list[Shapes]:
        rivals = rivals_of(self._problem, after(self._start, hints, deadline), self._ships, self._random, deadline)
        self._rivals += rivals
        for rival in rivals:
            self._disputes.update(self._differences(rival))
        return rivals

    def _differences(self, rival: Shapes) -> set[int]:
        return {index for index, _ in rival.items() ^ self._shapes.items()}

    def _complete(self, hints: list[Shown], deadline: Deadline) -> None:
        """Adds hints against the rivals that turn up, until none do or the set is too large to be of use."""
        while rivals := self._new_rivals(hints, deadline):
            if len(hints) >= len(self.best):
                return
            hits = Counter(index for rival in rivals for index in sorted(self._differences(rival)))
            hints = [*hints, self._shown(max(hits, key=lambda index: (hits[index], self._disputes[index])))]
        self._offer(hints)

    def _offer(self, hints: list[Shown]) -> None:
        """Takes a set that works, drops the hints that it can soon be shown not to need, and keeps it if it is best."""
        for hint in hints:
            others = [other for other in hints if other != hint]
            if len(others) < self.at_least or any(_agrees(rival, others) for rival in reversed(self._rivals)):
                continue
            with suppress(OutOfTime):
                if not self._new_rivals(others, self._patience()):
                    hints = others
            if not self._deadline.remaining:
                break
        if len(hints) <= len(self.best):
            self.best, self._best_ships = hints, self._ships


def _agrees(rival: Shapes, hints: list[Shown]) -> bool:
    return all(rival.get(index, HintKind.WATER) == kind for index, kind in hints)
