"""Faults that make a puzzle impossible and can be named without a search."""

from collections.abc import Iterator
from dataclasses import dataclass

from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.terms import HintKind
from bsolve.puzzle.words import counted, hint_name, line_name


@dataclass(frozen=True, slots=True)
class Fault:
    """What is wrong, and the clues that are enough to make the puzzle impossible."""

    text: str
    rows: tuple[int, ...] = ()
    cols: tuple[int, ...] = ()
    hints: tuple[Hint, ...] = ()
    fleet: bool = False


def plain_faults(puzzle: Puzzle) -> Iterator[Fault]:
    yield from _hint_faults(puzzle)
    yield from _overlong_counts(puzzle)
    if puzzle.fleet != "any" and puzzle.fleet and puzzle.fleet[0] > max(puzzle.height, puzzle.width):
        size = f"{puzzle.height}x{puzzle.width}"
        yield Fault(f"a ship of length {puzzle.fleet[0]} does not fit on a {size} board", fleet=True)
    yield from _unequal_totals(puzzle)


def _hint_faults(puzzle: Puzzle) -> Iterator[Fault]:
    last_row, last_col = puzzle.height - 1, puzzle.width - 1
    shown: dict[tuple[int, int], Hint] = {}
    for hint in puzzle.hints:
        row, col, kind = hint.row, hint.col, hint.kind
        if (kind, row) in (("top", last_row), ("bottom", 0)) or (kind, col) in (("left", last_col), ("right", 0)):
            yield Fault(f"{hint_name(row, col, kind)} would continue off the board", hints=(hint,))
        elif kind == "middle" and row in (0, last_row) and col in (0, last_col):
            yield Fault(f"{hint_name(row, col, kind)} is in a corner, with no room on both sides", hints=(hint,))
        other = shown.setdefault((row, col), hint)
        if other.kind != kind:
            kinds = {kind, other.kind}
            if HintKind.WATER in kinds or HintKind.SHIP not in kinds:
                text = f"{hint_name(row, col, other.kind)} and {hint_name(row, col, kind)} share a cell"
                yield Fault(text, hints=(other, hint))
            elif other.kind == HintKind.SHIP:
                shown[row, col] = hint


def _overlong_counts(puzzle: Puzzle) -> Iterator[Fault]:
    for is_row, counts, room in ((True, puzzle.rows, puzzle.width), (False, puzzle.cols, puzzle.height)):
        for index, count in enumerate(counts):
            if count and count > room:
                text = f"{line_name(is_row, index)} has a count of {count} but only {counted(room, 'cell')}"
                yield Fault(text, rows=(index,)) if is_row else Fault(text, cols=(index,))


def _unequal_totals(puzzle: Puzzle) -> Iterator[Fault]:
    """Rows, columns and fleet each give the number of ship cells, or a range for it where counts are hidden."""
    ranges = {}
    for name, counts, room in (("row", puzzle.rows, puzzle.width), ("column", puzzle.cols, puzzle.height)):
        least = sum(filter(None, counts))
        ranges[name] = least, least + room * counts.count(None)
    if puzzle.fleet != "any":
        ranges["fleet"] = (sum(puzzle.fleet),) * 2

    def total(name: str, bound: int) -> str:
        if name == "fleet":
            return f"the fleet has {counted(ranges[name][0], 'cell')}"
        least, most = ranges[name]
        hedge = "" if least == most else ("at least ", "at most ")[bound]
        return f"the {name} counts add up to {hedge}{ranges[name][bound]}"

    for larger, (least, _) in ranges.items():
        for smaller, (_, most) in ranges.items():
            if least > most:
                yield Fault(
                    f"{total(larger, 0)}, but {total(smaller, 1)}",
                    rows=_shown(puzzle.rows) if "row" in (larger, smaller) else (),
                    cols=_shown(puzzle.cols) if "column" in (larger, smaller) else (),
                    fleet="fleet" in (larger, smaller),
                )


def _shown(counts: list[int | None]) -> tuple[int, ...]:
    return tuple(index for index, count in enumerate(counts) if count is not None)
