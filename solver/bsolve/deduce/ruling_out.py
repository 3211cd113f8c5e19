"""Telling which spots a step needs ruled out, and why: no more of them than it must."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bsolve.bitboard.forms import covers, starts_of
from bsolve.bitboard.frame import bits, union
from bsolve.bitboard.placements import spots_without
from bsolve.bitboard.position import FleetSpots, Position
from bsolve.bitboard.survey import ban, narrowed, places_through, survey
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
        dropped.append(_listed(position, spots_without(survey(before).spots, survey(after).spots)))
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
                    if any(map(any, spots_without(wanted, stage.dropped(after)).values())):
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
    """The spots go under as few objections as will do. The commonest comes last, where "any other ship" may name it."""
    objections = {spot: list(technique.objections(position, *spot)) for spot in spots}
    groups = []
    while objections:
        [(objection, _)] = Counter(text for texts in objections.values() for text in texts).most_common(1)
        groups.append((objection, [spot for spot, texts in objections.items() if objection in texts]))
        objections = {spot: texts for spot, texts in objections.items() if objection not in texts}
    told: set[int] = set()
    for objection, waiting in reversed(groups):
        while waiting:
            subject, named = _first_named(position, waiting, told, len(objection))
            told.update(named)
            waiting[:] = [spot for spot in waiting if spot[1] not in named]
            yield Ruling(technique, subject, objection, union(named))


def _first_named(position: Position, spots: list[Spot], told: set[int], room_taken: int) -> tuple[str, set[int]]:
    """A name for as many of the spots as one sentence can take, and their covers."""
    size = len(spots)
    while not (subject := _subject(position, spots[:size], room_taken)):
        size -= 1
    waiting = {cover for _, cover in spots}
    [(cell, _)] = Counter(cell for cover in sorted(waiting) for cell in bits(cover)).most_common(1)
    for name, named in _through(position, cell, told, waiting):
        if (
            named <= waiting
            and len(named) >= size
            and (len(named) > 2 or (cell in named and name.startswith("any ship at")))
        ):
            return name, named
    return subject, {cover for _, cover in spots[:size]}


def _through(position: Position, cell: int, told: set[int], waiting: set[int]) -> Iterator[tuple[str, set[int]]]:
    """Names for the spots through a cell that are not yet told of: for all of them, and for those that lie one way."""
    frame, where = position.frame, phrases.span(position, cell)
    row, col = divmod(cell.bit_length() - 1, frame.stride)
    every = set(places_through(position, cell))
    yield f"any {'other ' if every & told else ''}ship at {where}", every - told
    single = every & waiting & {cell}
    for is_row, index, mask in ((True, row, frame.rows[row]), (False, col, frame.columns[col])):
        along = {cover for cover in every - {cell} if not cover & ~mask}
        name = f"any {'other ' if along & told else ''}ship along {line_name(is_row, index)} through {where}"
        yield f"{name}, or a single there," if single else name, along - told | single


def _subject(position: Position, spots: list[Spot], room_taken: int) -> str | None:
    """None if there are too many for one sentence."""
    ship = spots[0][0] if len({ship for ship, _ in spots}) == 1 else None
    where = phrases.whereabouts(position, ship, [cover for _, cover in spots])
    subject = f"a {phrases.ship(ship) if ship else 'ship'} {where}"
    fits = len(subject) + len(" would ") + room_taken < phrases.LONGEST_STEP
    return subject if where and (fits or len(spots) == 1) else None
