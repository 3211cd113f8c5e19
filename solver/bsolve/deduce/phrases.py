"""Bitboards in players' words. What is said of a position stays true when more of its cells are known."""

import re
from collections.abc import Sequence

from bsolve.bitboard.frame import bits, indices, runs_by_length
from bsolve.bitboard.position import Line, Position
from bsolve.puzzle.shapes import Ship, size_of
from bsolve.puzzle.words import cell_name, counted, line_name, listed

LONGEST_STEP = 200
MOST_ALTERNATIVES = 4
_MOST_PARTS = 6
_LONGEST_SPELLING = 20
_PLACE = r"[A-Z]+\d+(?:[-+][A-Z]+\d+)*"
_LIST = re.compile(rf"{_PLACE}(?:, {_PLACE})+ and {_PLACE}")


def fitting(*wordings: str) -> str:
    """The first that is short enough for a step, or else the last."""
    return next((text for text in wordings if len(text) < LONGEST_STEP), wordings[-1])


def brief(text: str) -> str:
    """A step's text, with its longest lists cut short if it is too long. The step's own cells hold the whole."""
    while len(text) >= LONGEST_STEP and (found := max(_LIST.findall(text), key=len, default=None)):
        room = max(0, len(found) - (len(text) - LONGEST_STEP) - len(" and others"))
        kept = found[: max(found.rfind(",", 0, room), found.index(","))]
        text = text.replace(found, f"{kept} and others")
    return text


def line(subject: Line) -> str:
    return line_name(subject.step == 1, subject.index)


def lines(step: int, numbers: Sequence[int], joiner: str = "and") -> str:
    """Rows (step 1) or columns, as "rows 2 and 5"."""
    if len(numbers) > _MOST_PARTS:
        return counted(len(numbers), "row" if step == 1 else "column")
    kind, _, first = line_name(step == 1, numbers[0]).partition(" ")
    names = [first, *(line_name(step == 1, index).partition(" ")[2] for index in numbers[1:])]
    return f"{kind}{'s' if len(names) > 1 and joiner == 'and' else ''} {listed(names, joiner)}"


def named_lines(subjects: Sequence[Line]) -> str:
    """As "rows 2 and 5, and column C"."""
    steps = sorted({subject.step for subject in subjects})
    parts = [lines(step, sorted(subject.index for subject in subjects if subject.step == step)) for step in steps]
    return (", and " if len(subjects) > 2 else " and ").join(parts)


def ship(kind: Ship, plural: bool = False) -> str:
    ending = "s" if plural else ""
    if isinstance(kind, int):
        return f"single{ending}" if kind == 1 else f"ship{ending} of {kind}"
    return f"ship{ending} {kind}" if len(kind) <= _LONGEST_SPELLING else f"bent ship{ending} of {size_of(kind)}"


def unplaced(position: Position, kind: Ship) -> str:
    """Those of a kind that are missing, as "the other 2 singles"."""
    number = position.number_missing(kind)
    other = "other " if number < position.fleet.count(kind) else ""
    return f"the {other}{ship(kind)}" if number == 1 else f"the {other}{number} {ship(kind, plural=True)}"


def span(position: Position, cover: int) -> str:
    """A straight run, as "C4" or "C4-C6", or a bent ship, as "C4-C6+D6"."""
    frame, parts = position.frame, _parts(position, cover, 2)
    if len(parts) > _MOST_PARTS:
        return f"the {cover.bit_count()} cells from {span(position, cover & -cover)}"
    ends = [dict.fromkeys([(part & -part).bit_length() - 1, part.bit_length() - 1]) for part in parts]
    return "+".join("-".join(cell_name(*divmod(index, frame.stride)) for index in pair) for pair in ends)


def spans(position: Position, covers: Sequence[int], joiner: str = "and") -> str:
    return listed([span(position, cover) for cover in covers], joiner)


def cells(position: Position, mask: int, joiner: str = "and") -> str:
    """Cells in reading order, with three or more in a line as a span."""
    return spans(position, _parts(position, mask, 3), joiner)


def _parts(position: Position, mask: int, shortest: int) -> list[int]:
    frame = position.frame
    steps = frame.steps
    if shortest == 2 and (mask & mask >> frame.stride).bit_count() > (mask & mask >> 1).bit_count():
        steps = steps[::-1]
    parts = []
    for step in steps:
        for length, starts in runs_by_length(mask, step):
            if length >= shortest:
                bar = frame.bars[step][length]
                parts += [bar << start for start in indices(starts)]
                mask ^= starts * bar
    return sorted(parts + bits(mask), key=lambda part: part & -part)


def stretches(covers: Sequence[int]) -> list[int]:
    """Straight places that overlap in one line, joined up. They must come as `covers` lists them."""
    joined: list[int] = []
    for cover in covers:
        tail = cover ^ 1 << cover.bit_length() - 1
        lane = next((index for index, known in enumerate(joined) if tail & tail - 1 and not tail & ~known), None)
        if lane is None:
            joined.append(cover)
        else:
            joined[lane] |= cover
    return joined


def whereabouts(position: Position, kind: Ship | None, covers: Sequence[int]) -> str | None:
    """The places, as "at A1-A3 or C2-C4" or "within A1-A7", if that takes few enough alternatives."""
    for word, parts in (("at", covers), ("within", stretches(covers) if isinstance(kind, int) else covers)):
        if len(parts) <= MOST_ALTERNATIVES:
            return f"{word} {listed([span(position, part) for part in parts], 'or')}"
    return None


def lines_holding(position: Position, covers: Sequence[int]) -> str | None:
    """The places by their lines, as "in row 7 or column A", if those are few. Or else as `whereabouts` has them."""
    frame = position.frame
    every = [(True, frame.rows), (False, frame.columns)]
    holding = {
        line_name(is_row, index): [cover for cover in covers if not cover & ~mask]
        for is_row, masks in every
        for index, mask in enumerate(masks)
    }
    names = [name for name, inside in holding.items() if inside]
    if len(covers) > len(names) <= MOST_ALTERNATIVES and sum(map(len, holding.values())) == len(covers):
        return f"in {listed(names, 'or')}"
    return whereabouts(position, None, covers)


def only_places(position: Position, kind: Ship, covers: Sequence[int]) -> str:
    """What is left to a kind of ship. Too many places to list are named by their stretches or their lines."""
    if len(covers) <= MOST_ALTERNATIVES:
        return f"only {spans(position, covers)}" if covers else "no place"
    where = whereabouts(position, kind, covers) or lines_holding(position, covers)
    return f"only {len(covers)} places{f' ({where})' if where else ''}"


def are(position: Position, mask: int, what: str) -> str:
    return f"{cells(position, mask)} {'are' if mask & mask - 1 else 'is'} {what}"


def they_are(mask: int, what: str) -> str:
    return f"they are {what}" if mask & mask - 1 else f"it is {what}"


def outcome(position: Position, ship_cells: int, water: int) -> str:
    parts = [are(position, mask, what) for mask, what in ((ship_cells, "ship"), (water, "water")) if mask]
    return ", and ".join(parts)


def any_of(position: Position, mask: int) -> str:
    if mask.bit_count() <= MOST_ALTERNATIVES:
        return spans(position, bits(mask), "or")
    return f"any of {cells(position, mask)}"


def missed_count(subject: str, count: int, position: Position, mask: int) -> str:
    """Why these cells cannot hold their count."""
    held, room = (position.ship & mask).bit_count(), (mask & ~position.water).bit_count()
    if held > count:
        return f"{subject} has {counted(held, 'ship cell')}, but its count is {count}"
    left = f"room for only {room}" if room else "no room left"
    return f"{subject} needs {counted(count, 'ship cell')}, but has {left}"
