"""Level 4 for the variants: a ship cannot lie where it, with the water around it, makes a sum impossible."""

from collections.abc import Iterator
from functools import lru_cache

from bsolve.bitboard.forms import covering, covers, starts_of
from bsolve.bitboard.position import FleetSpots, Line, Position, PuzzleKind, Sum
from bsolve.bitboard.survey import survey
from bsolve.deduce import phrases
from bsolve.deduce.techniques.base import BROKEN
from bsolve.deduce.techniques.narrowing import Narrowing
from bsolve.deduce.techniques.sums import digit_marks
from bsolve.puzzle.shapes import Ship
from bsolve.puzzle.terms import Spacing


class SpoiltCount(Narrowing):
    """It tries the spots one by one, which suits any sum and any shape."""

    name = "spoilt count"
    level = 4
    before_model = False

    def suits(self, rules: PuzzleKind) -> bool:
        return super().suits(rules) and (rules.has_sums or not rules.straight)

    def _clues(self, position: Position) -> list[Line | Sum]:
        unknown = position.open
        return [
            clue for clue in (*position.sums, *(() if position.straight else position.lines)) if clue.mask & unknown
        ]

    def dropped(self, position: Position) -> FleetSpots:
        frame, spacing, unknown = position.frame, position.spacing, position.open
        kept = survey(position).spots.copy()
        for clue in self._clues(position):
            held, free = position.ship & clue.mask, unknown & clue.mask
            judged = _judged(clue, spacing, held, free)
            for ship, starts in kept.items():
                untried, bad = judged.get(ship) or (
                    covering(frame, ship, frame.halo(free, spacing)),
                    (0,) * len(starts),
                )
                if any(fresh := tuple(map(int.__and__, starts, untried, strict=True))):
                    spoilers = [cover for cover in covers(frame, ship, fresh) if _spoils(position, clue, cover)]
                    bad = tuple(map(int.__or__, bad, starts_of(frame, ship, spoilers), strict=True))
                    untried = tuple(map(int.__xor__, untried, fresh, strict=True))
                judged[ship] = untried, bad
                if any(bad):
                    kept[ship] = tuple([firsts & ~lost for firsts, lost in zip(starts, bad, strict=True)])
        return {ship: tuple(map(int.__invert__, starts)) for ship, starts in kept.items()}

    def objections(self, position: Position, ship: Ship, cover: int) -> Iterator[str]:
        for clue in self._clues(position):
            if _spoils(position, clue, cover):
                subject = phrases.line(clue) if isinstance(clue, Line) else clue.clue.subject
                if isinstance(clue, Sum) and clue.is_weighted:
                    yield f"leave {subject} no way to make {clue.count}"
                elif ((position.ship | cover) & clue.mask).bit_count() > clue.count:
                    yield f"give {subject} more than its {clue.count}"
                else:
                    yield f"leave {subject} short, with the water around it"


@lru_cache(maxsize=4096)
def _judged(
    clue: Line | Sum, spacing: Spacing, held: int, free: int
) -> dict[Ship, tuple[tuple[int, ...], tuple[int, ...]]]:
    """For a clue in one state: each ship's starts that are yet to be tried against it, and those found to spoil it."""
    return {}


def _spoils(position: Position, clue: Line | Sum, cover: int) -> bool:
    held = (position.ship | cover) & clue.mask
    free = clue.mask & ~(position.ship | position.water | position.frame.halo(cover, position.spacing))
    if isinstance(clue, Sum) and clue.is_weighted:
        return digit_marks(clue, held, free) == BROKEN
    return not 0 <= clue.count - held.bit_count() <= free.bit_count()
