"""Faults that make a puzzle impossible and can be named without a search."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product

from bsolve.puzzle.clues import CLUE_KEYS, FLEET, CellSum, ClueKey, ClueKind, clues_of
from bsolve.puzzle.fleet import sizes_of
from bsolve.puzzle.limits import MAX_SHIPS
from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.shapes import JOINS, SIDES, Shape, Ship
from bsolve.puzzle.terms import CORNER_PIECES, HintKind, Spacing
from bsolve.puzzle.words import counted, hint_name, line_name, listed

_ONWARD = {piece: [side for side, joined in zip(SIDES, joins, strict=True) if joined] for piece, joins in JOINS.items()}
# A tally of more lengths, or of more ships, is read in one order only.
_MOST_REORDERED = 6
_MOST_SHIPS_REORDERED = 100


@dataclass(frozen=True, slots=True)
class Fault:
    """What is wrong, and the clues that are enough to make the puzzle impossible."""

    text: str
    clues: Sequence[ClueKey]


def plain_faults(puzzle: Puzzle) -> Iterator[Fault]:
    yield from _hint_faults(puzzle)
    if not puzzle.weights:
        yield from _overlong_counts(puzzle)
    if puzzle.version > 1:
        yield from _variant_faults(puzzle)
    advised = False
    for fault in _total_faults(puzzle):
        if not advised and FLEET.key in fault.clues and (tally := next(tally_readings(puzzle), None)):
            advised, fleet = True, ",".join(map(str, tally.fleet))
            yield Fault(f"{fault.text} (if you meant {tally.text}, write the fleet as {fleet})", fault.clues)
        else:
            yield fault


@dataclass(frozen=True, slots=True)
class FleetByLength:
    """A fleet's lengths, taken instead as the `numbers` of ships of length 1, 2, 3 and on."""

    numbers: Sequence[int]

    @property
    def fleet(self) -> list[int]:
        return [length for length, number in enumerate(self.numbers, 1) for _ in range(number)][::-1]

    @property
    def text(self) -> str:
        first, *others = self.numbers
        later = [f"{number} of length {length}" for length, number in enumerate(others, 2)]
        return listed([f"{counted(first, 'ship')} of length 1", *later])


def tally_readings(puzzle: Puzzle) -> Iterator[FleetByLength]:
    """Those that fit the board and the counts, likeliest first. A fleet does not keep the order it was written in."""
    numbers = [ship for ship in puzzle.fleet if isinstance(ship, int)]
    if not numbers or len(numbers) < len(puzzle.fleet) or sum(numbers) > MAX_SHIPS:
        return
    sides = [] if puzzle.weights else _count_totals(puzzle).values()
    few = len(numbers) <= _MOST_REORDERED and sum(numbers) <= _MOST_SHIPS_REORDERED
    for order in dict.fromkeys(permutations(numbers)) if few else [tuple(numbers)]:
        cells = sum([length * number for length, number in enumerate(order, 1)])
        if all(least <= cells <= most for least, most in sides):
            fleet = (tally := FleetByLength(order)).fleet
            if fleet != numbers and not misfit(puzzle.height, puzzle.width, fleet, puzzle.spacing):
                yield tally


def misfit(height: int, width: int, fleet: Sequence[Ship], spacing: Spacing) -> str | None:
    """Why a fleet cannot fit on an empty board, where counting shows it."""
    cells = area = odd_cells = 0
    for ship in fleet:
        if isinstance(ship, int):
            if ship > height and ship > width:
                return f"a ship of length {ship} does not fit on a {height}x{width} board"
            cells, area, odd_cells = cells + ship, area + 2 * ship + 2, odd_cells + (ship + 1) // 2
        elif any(turn.height <= height and turn.width <= width for turn in ship.turns):
            cells, area, odd_cells = cells + len(ship.cells), area + area_with_margin(ship), odd_cells + 1
        else:
            return f"the ship {ship} does not fit on a {height}x{width} board"
    if cells > height * width:
        return f"the fleet has {cells} cells, more than a {height}x{width} board"
    # With its water below and to the right, a straight ship is a block of 2 by (length + 1) on a board one cell larger.
    # Blocks do not overlap, and each covers at least (length + 1) // 2 cells whose row and column are both odd.
    if spacing is Spacing.APART and (
        area > (height + 1) * (width + 1) or odd_cells > (height + 1) // 2 * ((width + 1) // 2)
    ):
        return f"the fleet's {len(fleet)} ships cannot all be kept apart on a {height}x{width} board"
    return None


def area_with_margin(ship: Ship) -> int:
    """The ship's cells, with those below them, to their right and between the two."""
    if isinstance(ship, int):
        return 2 * ship + 2
    return len({(row + down, col + across) for row, col in ship.cells for down, across in product((0, 1), repeat=2)})


def _named(hint: Hint) -> str:
    return hint_name(hint.row, hint.col, hint.kind)


def _hint_faults(puzzle: Puzzle) -> Iterator[Fault]:
    last_row, last_col, hints = puzzle.height - 1, puzzle.width - 1, puzzle.hints
    shown: dict[tuple[int, int], int] = {}
    for index, hint in enumerate(hints):
        row, col, kind = hint.row, hint.col, hint.kind
        for down, across in _ONWARD.get(kind, ()):
            if not (0 <= row + down <= last_row and 0 <= col + across <= last_col):
                yield Fault(f"{_named(hint)} would continue off the board", [(ClueKind.HINT, index)])
                break
        if kind is HintKind.MIDDLE and row in (0, last_row) and col in (0, last_col):
            yield Fault(f"{_named(hint)} is in a corner, with no room on both sides", [(ClueKind.HINT, index)])
        other = hints[first := shown.setdefault((row, col), index)]
        if other.kind is not kind:
            kinds = {kind, other.kind}
            if HintKind.WATER in kinds or HintKind.SHIP not in kinds:
                both = [(ClueKind.HINT, first), (ClueKind.HINT, index)]
                yield Fault(f"{_named(other)} and {_named(hint)} share a cell", both)
            elif other.kind is HintKind.SHIP:
                shown[row, col] = index


def _overlong_counts(puzzle: Puzzle) -> Iterator[Fault]:
    for kind, counts, room in ((ClueKind.ROW, puzzle.rows, puzzle.width), (ClueKind.COL, puzzle.cols, puzzle.height)):
        for index, count in enumerate(counts):
            if count and count > room:
                line = line_name(kind is ClueKind.ROW, index)
                yield Fault(f"{line} has a count of {count} but only {counted(room, 'cell')}", [(kind, index)])


def _variant_faults(puzzle: Puzzle) -> Iterator[Fault]:
    ships = {(hint.row, hint.col): index for index, hint in enumerate(puzzle.hints) if hint.kind is not HintKind.WATER}
    for clue in clues_of(puzzle):
        if isinstance(clue, CellSum):
            key = clue.kind, clue.index
            if clue.count > (room := sum(weight for cell, weight in clue.weights.items() if cell not in clue.water)):
                yield Fault(f"{clue.subject} has a count of {clue.count} but can reach only {room}", [key])
            for index in (ships[cell] for cell in clue.water if cell in ships):
                text = f"{_named(puzzle.hints[index])} is in a cell that the {clue.kind} clue makes water"
                yield Fault(text, [key, (ClueKind.HINT, index)])
    if not any(isinstance(ship, Shape) for ship in puzzle.fleet):
        for index, hint in enumerate(puzzle.hints):
            if hint.kind in CORNER_PIECES:
                yield Fault(f"{_named(hint)} needs a bent ship, and the fleet has none", [(ClueKind.HINT, index)])


def _total_faults(puzzle: Puzzle) -> Iterator[Fault]:
    """Rows, columns and fleet each give the total under ships, or a range for it where counts are hidden."""
    if puzzle.fleet != "any" and (text := misfit(puzzle.height, puzzle.width, puzzle.fleet, puzzle.spacing)):
        yield Fault(text, [FLEET.key])
    ranges = _count_totals(puzzle)
    if puzzle.fleet != "any" and not puzzle.weights:
        ranges[ClueKind.FLEET] = (sum(sizes_of(puzzle.fleet)),) * 2

    def total(kind: ClueKind, bound: int) -> str:
        least, most = ranges[kind]
        if kind is ClueKind.FLEET:
            return f"the fleet has {counted(least, 'cell')}"
        hedge = "" if least == most else ("at least ", "at most ")[bound]
        return f"the {'row' if kind is ClueKind.ROW else 'column'} counts add up to {hedge}{ranges[kind][bound]}"

    def shown(kind: ClueKind) -> list[ClueKey]:
        if kind is ClueKind.FLEET:
            return [FLEET.key]
        return [(kind, index) for index, count in enumerate(getattr(puzzle, CLUE_KEYS[kind])) if count is not None]

    for larger, (least, _) in ranges.items():
        for smaller, (_, most) in ranges.items():
            if least > most:
                yield Fault(f"{total(larger, 0)}, but {total(smaller, 1)}", shown(larger) + shown(smaller))


def _count_totals(puzzle: Puzzle) -> dict[ClueKind, tuple[int, int]]:
    """The least and most that each side's counts can add up to."""
    ranges = {}
    for kind, counts in ((ClueKind.ROW, puzzle.rows), (ClueKind.COL, puzzle.cols)):
        least = sum(filter(None, counts))
        ranges[kind] = least, least + (_hidden_room(puzzle, kind, counts) if None in counts else 0)
    return ranges


def _hidden_room(puzzle: Puzzle, kind: ClueKind, counts: Sequence[int | None]) -> int:
    if not puzzle.weights:
        return counts.count(None) * (puzzle.width if kind is ClueKind.ROW else puzzle.height)
    lines = puzzle.weights if kind is ClueKind.ROW else zip(*puzzle.weights, strict=True)
    return sum(sum(line) for line, count in zip(lines, counts, strict=True) if count is None)
