"""Level 1 for the variants that count or weigh any set of cells."""

from collections.abc import Iterable
from functools import lru_cache

from bsolve.bitboard.frame import bits
from bsolve.bitboard.position import Position, PuzzleKind, Sum
from bsolve.deduce import phrases
from bsolve.deduce.techniques.base import (
    ANY_SPACING,
    BROKEN,
    Marks,
    Technique,
)
from bsolve.puzzle.clues import ClueKind
from bsolve.puzzle.words import counted, listed

# Past this, the totals that digits can make are not listed, and only the digits that are too large are found.
_LARGEST_LISTED_TOTAL = 10_000
_MOST_DIGITS_NAMED = 3


class SumTechnique(Technique[Sum]):
    level = 1
    spacings = ANY_SPACING
    weighted: bool

    def suits(self, rules: PuzzleKind) -> bool:
        return rules.has_sums

    def subjects(self, position: Position) -> Iterable[Sum]:
        return [clue for clue in position.sums if clue.is_weighted is self.weighted]

    def place(self, position: Position, clue: Sum) -> tuple[str, int]:
        return clue.clue.subject, clue.mask


class CellCount(SumTechnique):
    """A minesweeper number, a lighthouse or a region that has its count, or has room for no more than that."""

    name = "cell count"
    weighted = False

    def apply(self, position: Position, clue: Sum) -> Marks:
        held, room = position.ship & clue.mask, clue.mask & ~position.water
        least, most = held.bit_count(), room.bit_count()
        if not least <= clue.count <= most:
            return BROKEN
        return room if most == clue.count else 0, clue.mask ^ held if least == clue.count else 0

    def reason(self, position: Position, clue: Sum, settled: int) -> str:
        if not clue.count:
            return f"{clue.clue.subject} has a count of 0"
        has = "sees" if clue.clue.kind is ClueKind.LIGHTHOUSE else "has"
        has += "" if clue.total(position.ship) == clue.count else " room for only"
        return f"{clue.clue.subject} {has} its {counted(clue.count, 'ship cell')}"

    def refute(self, position: Position, clue: Sum) -> str:
        return phrases.missed_count(clue.clue.subject, clue.count, position, clue.mask)


class DigitSum(SumTechnique):
    """The digits that every way to make a line's total uses are ship, and those that none uses are water."""

    name = "digit sum"
    weighted = True

    def apply(self, position: Position, clue: Sum) -> Marks:
        return digit_marks(clue, position.ship, position.open)

    def _need(self, position: Position, clue: Sum) -> tuple[int, str]:
        need = clue.count - clue.total(position.ship)
        return need, f"{clue.clue.subject} needs {need} from {phrases.cells(position, position.open & clue.mask)}"

    def say(self, position: Position, clue: Sum, ship: int, water: int) -> str:
        need, needs = self._need(position, clue)
        outcome = phrases.outcome(position, ship, water)
        if not need:
            return f"{clue.clue.subject} has its total of {clue.count}, so {outcome}"
        if clue.total(position.open) == need:
            return f"{needs}, which takes every one of those digits, so {outcome}"
        if (ship | water) == position.open & clue.mask and ship.bit_count() <= _MOST_DIGITS_NAMED and ship and water:
            only = "the " * (ship.bit_count() == 1) + "+".join(str(clue.total(cell)) for cell in bits(ship))
            brief = f"only {only} makes the {need} that {clue.clue.subject} needs, so {outcome}"
            return phrases.fitting(f"{needs}, and only {only} makes that, so {outcome}", brief)
        ways = [
            f"{word} {self._digits(position, clue, cells)}"
            for word, cells in (("without", ship), ("with", water))
            if cells
        ]
        end = outcome if ship and water else phrases.they_are(ship | water, "ship" if ship else "water")
        return phrases.fitting(
            f"{needs}, and no choice of those digits makes {need} {', or '.join(ways)}, so {end}",
            f"no other choice of the digits in {clue.clue.subject} makes {clue.count}, so {outcome}",
        )

    def _digits(self, position: Position, clue: Sum, cells: int) -> str:
        if cells.bit_count() > _MOST_DIGITS_NAMED:
            return phrases.any_of(position, cells)
        return listed([f"the {clue.total(cell)} at {phrases.span(position, cell)}" for cell in bits(cells)], "or")

    def refute(self, position: Position, clue: Sum) -> str:
        need, needs = self._need(position, clue)
        if need < 0 or not position.open & clue.mask:
            return f"the ships in {clue.clue.subject} add up to {clue.count - need}, but its total is {clue.count}"
        return f"{needs}, but no choice of those digits makes {need}"


def digit_marks(clue: Sum, ship: int, unknown: int) -> Marks:
    """What a sum says of the `unknown` cells, given those that are ship."""
    digits = tuple([(weight, (part & unknown).bit_count()) for weight, part in clue.parts.items() if part & unknown])
    verdict = _digits_used(digits, clue.count - clue.total(ship))
    if verdict is None:
        return BROKEN
    always, never = (sum([clue.parts[weight] for weight in weights]) & unknown for weights in verdict)
    return always, never


@lru_cache(maxsize=4096)
def _digits_used(digits: tuple[tuple[int, int], ...], need: int) -> tuple[list[int], list[int]] | None:
    """Of these (weight, number): the weights that every way to make `need` takes all of, and those that none takes."""
    slack = sum([weight * number for weight, number in digits]) - need
    target = min(need, slack)
    if target < 0:
        return None
    if target > _LARGEST_LISTED_TOTAL:
        return [weight for weight, _ in digits if weight > slack], [weight for weight, _ in digits if weight > need]
    # Bit n of before[i] says that the cells before the i-th can make n; of `after`, that the rest can go on from n.
    weights = [weight for weight, number in digits for _ in range(number)]
    before, within = [1], (2 << target) - 1
    for weight in weights:
        before.append(before[-1] if weight > target else (before[-1] | before[-1] << weight) & within)
    if not before.pop() >> target:
        return None
    after, always, never = 1 << target, set(), set()
    for weight, made in zip(reversed(weights), reversed(before), strict=True):
        if not made & after:
            always.add(weight)
        if not made & after >> weight:
            never.add(weight)
        after |= after >> weight
    # Choosing the water is the same problem, and the smaller one when most digits are ship.
    return (list(always), list(never)) if target == need else (list(never), list(always))
