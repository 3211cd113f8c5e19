"""Telling which spots a step needs ruled out, and why: no more of them than it must."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

from bsolve.bitboard.forms import covering, covers, starts_of
from bsolve.bitboard.frame import bits, union
from bsolve.bitboard.placements import without
from bsolve.bitboard.position import FleetSpots, Position
from bsolve.bitboard.survey import ban, narrowed, survey
from bsolve.deduce import phrases
from bsolve.deduce.techniques.narrowing import Narrowing
from bsolve.puzzle.shapes import Ship
from bsolve.puzzle.words import line_name

# A kind of ship, and the cells of one place for it.
type Spot = tuple[Ship, int]


class Ruling(NamedTuple):
    """Spots that one objection rules out. `subject` names them, as "a ship of 3 at A1-A3 or C2-C4"."""

    technique: Narrowing
    subject: str
    objection: str
    cells: int

    @property
    def text(self) -> str:
        return f"{self.subject} would {self.objection}"


def fewest[Item](items: Sequence[Item], enough: Callable[[list[Item]], bool]) -> list[Item]:
    """Enough of the items, with none to spare. It tries to do without all, then halves, and so on, the last first."""
    kept, size = list(items), len(items)
    while size:
        for end in range(len(kept), 0, -size):
            if enough(fewer := kept[: max(0, end - size)] + kept[end:]):
                kept = fewer
        size = min(len(kept), (size + 1) // 2) if size > 1 else 0
    return kept


def rule_out(position: Position, technique: Narrowing, enough: Callable[[Position], bool]) -> list[Ruling]:
    """Bans just so many of the technique's spots that the position is `enough`."""
    stages, dropped, before = [], [], position
    for stage, after in technique.stages(position):
        stages.append(stage)
        dropped.append(_listed(position, without(survey(before).spots, survey(after).spots)))
        before = after
    for index in reversed(range(len(stages))):
        start = position
        for earlier in dropped[:index]:
            start = narrowed(start, _starts(position, earlier))

        def suffices(spots: list[Spot], start: Position = start, index: int = index) -> bool:
            after = narrowed(start, _starts(position, spots))
            for stage, needed in zip(stages[index + 1 :], dropped[index + 1 :], strict=True):
                if needed:
                    wanted = _starts(position, needed)
                    if any(map(any, without(wanted, stage.dropped(after)).values())):
                        return False
                    after = narrowed(after, wanted)
            return enough(after)

        dropped[index] = fewest(dropped[index], suffices)
    rulings: list[Ruling] = []
    for stage, spots in zip(stages, dropped, strict=True):
        if spots:
            rulings += _rulings(position, stage, spots)
            ban(position, _starts(position, spots))
    return rulings


def _listed(position: Position, spots: FleetSpots) -> list[Spot]:
    return [(ship, cover) for ship, starts in spots.items() for cover in covers(position.frame, ship, starts)]


def _starts(position: Position, spots: list[Spot]) -> FleetSpots:
    by_ship: dict[Ship, list[int]] = {}
    for ship, cover in spots:
        by_ship.setdefault(ship, []).append(cover)
    return {ship: starts_of(position.frame, ship, places) for ship, places in by_ship.items()}


def _rulings(position: Position, technique: Narrowing, spots: list[Spot]) -> Iterator[Ruling]:
    """One for each objection, taking first the one that most of the spots share."""
    objections = {spot: list(technique.objections(position, *spot)) for spot in spots}
    while objections:
        [(objection, _)] = Counter(text for texts in objections.values() for text in texts).most_common(1)
        alike = [spot for spot, texts in objections.items() if objection in texts]
        while not (subject := _all_through_a_cell(position, alike) or _subject(position, alike, len(objection))):
            alike.pop()
        for spot in alike:
            del objections[spot]
        yield Ruling(technique, subject, objection, union(cover for _, cover in alike))


def _all_through_a_cell(position: Position, spots: list[Spot]) -> str | None:
    """Their name, if they are all the spots through some cell, or all of those that lie one way."""
    frame, named = position.frame, {cover for _, cover in spots}
    every = survey(position).spots
    for cell in bits(reduce(and_, named)):
        through = {
            cover
            for ship, starts in every.items()
            for cover in covers(frame, ship, tuple(map(and_, starts, covering(frame, ship, cell), strict=True)))
        }
        where = phrases.span(position, cell)
        if through == named and (len(named) > 1 or cell in named):
            return f"any ship at {where}"
        row, col = divmod(cell.bit_length() - 1, frame.stride)
        for is_row, index, mask in ((True, row, frame.rows[row]), (False, col, frame.columns[col])):
            if len(named) > 2 and named | {cell} == {cover for cover in through if not cover & ~mask} | {cell}:
                single = ", or a single there," if cell in named else ""
                return f"any ship along {line_name(is_row, index)} through {where}{single}"
    return None


def _subject(position: Position, spots: list[Spot], room_taken: int) -> str | None:
    """None if there are too many for one sentence."""
    ship = spots[0][0] if len({ship for ship, _ in spots}) == 1 else None
    where = phrases.whereabouts(position, ship, [cover for _, cover in spots])
    subject = f"a {phrases.ship(ship) if ship else 'ship'} {where}"
    fits = len(subject) + len(" would ") + room_taken < phrases.LONGEST_STEP
    return subject if where and (fits or len(spots) == 1) else None
