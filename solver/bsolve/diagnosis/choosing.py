"""Choosing, of an ambiguous puzzle's solutions, one that few hints single out."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from bsolve.bitboard.position import Position
from bsolve.diagnosis.rivals import Shapes, Shown, after, shapes_by_bit
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.terms import HintKind, Spacing
from bsolve.search.problem import Problem

_MOST_LISTED = 300
_FEW_LISTED = 40
# With more open cells than this, there are usually too many solutions to list, and each is slow to find.
_MOST_OPEN_CELLS = 65
_MOST_STEPS = 300_000


@dataclass(frozen=True, slots=True)
class Chosen:
    """No layout of the puzzle can do with fewer hints than `at_least`."""

    ships: list[Placement]
    at_least: int = 1


def choose_layout(problem: Problem, start: Position, known: list[Placement], deadline: Deadline) -> Chosen:
    """Adds the most telling hint until the solutions can be listed, then takes the one that stands out most."""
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
                return Chosen(cuts[number], least if position is start and start.spacing != Spacing.TOUCHING else 1)
            pieces = {hint: number for number, layout in enumerate(layouts) for hint in layout.items()}
            unknown = position.open
            outcomes = ((hint, after(position, [hint], deadline)) for hint in pieces if unknown >> hint[0] & 1)
            hint, position = min(outcomes, key=lambda outcome: outcome[1].open.bit_count())
            known = cuts[pieces[hint]]
    return Chosen(known)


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
