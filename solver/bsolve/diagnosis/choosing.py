"""Choosing, of an ambiguous puzzle's solutions, one that few hints single out."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from bsolve.bitboard.frame import indices
from bsolve.bitboard.placements import legal_groups
from bsolve.bitboard.position import Position
from bsolve.diagnosis.hints import Shapes, Shown, after, opening_of, shapes_by_bit
from bsolve.diagnosis.probing import Budget, patiently
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.results import Layout
from bsolve.puzzle.terms import HintKind, Spacing
from bsolve.search.problem import Problem, Search

_MOST_LISTED = 300
_FEW_LISTED = 40
# With more open cells than this, there are usually too many solutions to list, and each is slow to find.
_MOST_OPEN_CELLS = 65
# With more than this, one hint seldom does, and the work is better spent on shortening a longer list.
_MANY_OPEN_CELLS = 200
_MOST_STEPS = 300_000
_SOLUTIONS_A_HINT = 4


@dataclass(frozen=True, slots=True)
class Chosen:
    """No layout of the puzzle can do with fewer hints than `at_least`. `hints`, if there are any, are that few."""

    ships: list[Placement]
    at_least: int = 1
    hints: list[Shown] = field(default_factory=list)


def choose_layout(problem: Problem, known: list[Placement], budget: Budget) -> Chosen:
    """The best of all if the solutions can be listed, or if one hint will do. `known` is the last resort."""
    least = 1
    with suppress(OutOfTime):
        start = opening_of(problem, budget)
        budget = budget.share(0.8 if start.open.bit_count() <= _MANY_OPEN_CELLS else 0.4)
        found = _listed(problem, start, budget.share(0.3))
        # Where ships touch, the list holds only one of each grid's cuts.
        if found.exhausted and start.spacing is not Spacing.TOUCHING:
            return _most_distinct(problem, found, budget)
        single = _OneHint(problem, start, found)
        if not patiently(single.candidates(budget.share(0.3)), single.settle, budget.share(0.8)):
            least = 2
        if single.chosen:
            return single.chosen
        least = least if single.screened_all else 1
        # The most telling hint is added until the solutions can be listed.
        position = start
        while not found.exhausted and found.layouts:
            cuts = [layout.ships for layout in found.layouts.values()]
            pieces = {hint: ships for ships in cuts for hint in shapes_by_bit(start.frame, ships).items()}
            unknown = position.open
            outcomes = [(hint, after(problem, position, [hint], budget)) for hint in pieces if unknown >> hint[0] & 1]
            if not outcomes:
                break
            hint, position = min(outcomes, key=lambda outcome: outcome[1].open.bit_count())
            known, found = pieces[hint], _listed(problem, position, budget)
        if found.layouts:
            known = _most_distinct(problem, found, budget).ships
    return Chosen(known, least)


def _listed(problem: Problem, position: Position, budget: Budget) -> Search:
    return problem.search(
        _MOST_LISTED if position.open.bit_count() <= _MOST_OPEN_CELLS else _FEW_LISTED, budget, position
    )


class _OneHint:
    """Tries every hint that the puzzle could be given. Two grids that share a hint rule it out, with no search."""

    def __init__(self, problem: Problem, start: Position, found: Search) -> None:
        self._problem, self._start = problem, start
        self._open = indices(start.open)
        # The first grid seen with each hint, and the hints seen in a second.
        self._first: dict[Shown, int] = {}
        self._shared: set[Shown] = set()
        self._positions: dict[Shown, Position] = {}
        self.chosen: Chosen | None = None
        self.screened_all = False
        self._note(found.layouts.items())

    def candidates(self, budget: Budget) -> list[Shown]:
        """Those that deduction does not refute, with the ones that it takes furthest first."""
        pieces = {
            (start + offset, piece)
            for form, starts in legal_groups(self._start)
            for start in indices(starts)
            for offset, piece in zip(form.offsets, form.pieces, strict=True)
        }
        hints = sorted(pieces) + [(index, HintKind.WATER) for index in self._open]
        untried = [hint for hint in hints if hint not in self._shared]
        with suppress(OutOfTime):
            for hint in untried:
                (position := self._start.copy()).reveal(1 << hint[0], hint[1])
                if self._problem.deduced(position, budget):
                    self._positions[hint] = position
            self.screened_all = True
        return sorted(self._positions, key=lambda hint: self._positions[hint].open.bit_count())

    def settle(self, hint: Shown, patience: Budget) -> bool:
        if self.chosen or hint in self._shared:
            return True
        found = self._problem.search(_SOLUTIONS_A_HINT, patience, self._positions[hint])
        self._note(found.layouts.items())
        if found.exhausted and len(found.layouts) == 1:
            [layout] = found.layouts.values()
            self.chosen = Chosen(layout.ships, 1, [hint])
        return found.exhausted or len(found.layouts) > 1

    def _note(self, layouts: Iterable[tuple[int, Layout]]) -> None:
        for cells, layout in layouts:
            shapes = dict.fromkeys(self._open, HintKind.WATER) | shapes_by_bit(self._start.frame, layout.ships)
            self._shared.update(hint for hint in shapes.items() if self._first.setdefault(hint, cells) != cells)


def _most_distinct(problem: Problem, found: Search, budget: Budget) -> Chosen:
    """The layout that the fewest hints tell from the others found, with a lower bound on how many that takes."""
    cuts = [layout.ships for layout in found.layouts.values()]
    layouts: list[Shapes] = [shapes_by_bit(problem.frame, ships) for ships in cuts]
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
            return Chosen(cuts[smallest.bit_length() - 1], hints + 1)
        budget.check()
        groups = {group & split for group in groups for split in splits} - {0}
    return Chosen(cuts[smallest.bit_length() - 1], max(hints, 1))
