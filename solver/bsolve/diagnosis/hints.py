"""The fewest hints that leave one grid as the only solution, by implicit hitting sets.

Any set that works has a hint against each rival. So the smallest set that hits the rivals seen so far is a lower bound,
and it either works or shows up new rivals. A shape tells all that "ship" does, so only shapes and water are tried.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from random import Random

from bsolve.bitboard.frame import Frame, indices
from bsolve.bitboard.position import Position
from bsolve.cpsat.fewest_hints import HittingSet
from bsolve.cpsat.nearest_layouts import Shown
from bsolve.deduce.closure import deduce
from bsolve.deduce.trial import DEEPEST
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
_MOST_LISTED = 300
_FEW_LISTED = 40
# With more open cells than this, there are usually too many solutions to list, and each is slow to find.
_MOST_OPEN_CELLS = 65
_MOST_STEPS = 300_000
_FIRST_BUDGET = 0.03
_PATIENCE_SHARE = 0.02
_GREEDY_CHOICES = 12
_NARROW_GAP = 2
_SHAKES = 3
_SHAKEN_OUT = 3


def shapes_by_bit(frame: Frame, ships: Iterable[Placement]) -> Shapes:
    return {row * frame.stride + col: shape for (row, col), shape in shapes_of(ships).items()}


def after(position: Position, hints: Iterable[Shown], deadline: Deadline) -> Position:
    """The position with these hints, which some solution has, and all that the techniques make of them."""
    position = position.copy()
    for index, kind in hints:
        position.reveal(1 << index, kind)
    deduce(position, DEEPEST, deadline)
    return position


def choose_layout(
    problem: Problem, start: Position, known: list[Placement], deadline: Deadline
) -> tuple[list[Placement], int]:
    """Adds the most telling hint until the solutions can be listed, then takes the one that stands out most.

    No layout of the puzzle can do with fewer hints than the number returned.
    """
    position = start
    with suppress(OutOfTime):
        while True:
            limit = _MOST_LISTED if position.open.bit_count() <= _MOST_OPEN_CELLS else _FEW_LISTED
            search = problem.search(limit, deadline, position)
            found, exhausted = search.layouts, search.exhausted
            if len(found) < limit and not exhausted:
                break
            cuts = [layout.ships for layout in found.values()]
            layouts = [shapes_by_bit(start.frame, ships) for ships in cuts]
            if exhausted or (start.spacing == Spacing.TOUCHING and position is not start):
                number, least = _most_distinct(layouts, deadline)
                # Where ships touch, the list holds only one of each grid's cuts.
                return cuts[number], least if position is start and start.spacing != Spacing.TOUCHING else 1
            pieces = {hint: number for number, layout in enumerate(layouts) for hint in layout.items()}
            unknown = position.open
            outcomes = ((hint, after(position, [hint], deadline)) for hint in pieces if unknown >> hint[0] & 1)
            hint, position = min(outcomes, key=lambda outcome: outcome[1].open.bit_count())
            known = cuts[pieces[hint]]
    return known, 1


def _most_distinct(layouts: list[Shapes], deadline: Deadline) -> tuple[int, int]:
    """The number of a layout that the fewest hints single out, and a lower bound on how many that takes."""
    cells = sorted({index for layout in layouts for index in layout})
    # For each hint, the layouts that have it, as bits.
    having: dict[Shown, int] = defaultdict(int)
    for number, layout in enumerate(layouts):
        for index in cells:
            having[index, layout.get(index, HintKind.WATER)] |= 1 << number
    groups = {(1 << len(layouts)) - 1}
    splits = set(having.values())
    for hints in count():
        smallest = min(groups, key=lambda group: (group.bit_count(), group))
        if smallest.bit_count() == 1:
            break
        if len(groups) * len(splits) > _MOST_STEPS:
            return smallest.bit_length() - 1, hints + 1
        deadline.check()
        groups = {group & split for group in groups for split in splits} - {0}
    return smallest.bit_length() - 1, max(hints, 1)


class HintSearch:
    """`best` always works, and no set smaller than `at_least` does. `start` must have more than one solution."""

    def __init__(
        self, problem: Problem, start: Position, ships: list[Placement], least: int, deadline: Deadline
    ) -> None:
        self._problem, self._start, self._deadline = problem, start, deadline
        self._random = Random(0)
        self._rivals: list[Shapes] = []
        # How many rivals differ from the layout at each cell.
        self._disputes = Counter[int]()
        self._use(ships)
        self.at_least = least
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
        """Some solutions that the hints leave, with another grid. An empty list is a proof that there are none."""
        position, frame = after(self._start, hints, deadline), self._start.frame
        own = frame.mask(shapes_of(self._ships))
        loose = [ship for ship in self._ships if frame.mask(ship.cells) & position.open]
        for held_share in (*_HELD_SHARES, 0) if position.open.bit_count() > _SMALL_ENOUGH else (0,):
            held = self._random.sample(loose, int(len(loose) * held_share))
            narrowed = after(position, shapes_by_bit(frame, held).items(), deadline) if held else position
            if not narrowed.open:
                continue
            found = self._problem.search(_RIVALS_A_SEARCH, deadline, narrowed)
            if rivals := [shapes_by_bit(frame, each.ships) for cells, each in found.layouts.items() if cells != own]:
                self._rivals += rivals
                self._disputes.update(index for rival in rivals for index in self._differences(rival))
                return rivals
            if not found.exhausted:
                raise OutOfTime(deadline.message)
        return []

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
