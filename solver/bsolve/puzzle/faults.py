"""Faults that make a puzzle impossible and can be named without a search."""

from collections.abc import Iterator
from dataclasses import dataclass

from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.terms import HintKind, Spacing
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
    if puzzle.fleet != "any" and (text := misfit(puzzle.height, puzzle.width, puzzle.fleet, puzzle.spacing)):
        yield Fault(text, fleet=True)
    yield from _unequal_totals(puzzle)


def misfit(height: int, width: int, fleet: list[int], spacing: Spacing) -> str | None:
    """Why a fleet (longest first) cannot fit on an empty board, where counting shows it."""
    if fleet and fleet[0] > max(height, width):
        return f"a ship of length {fleet[0]} does not fit on a {height}x{width} board"
    cells = sum(fleet)
    if cells > height * width:
        return f"the fleet has {cells} cells, more than a {height}x{width} board"
    if spacing == "apart":
        # With its water below and to the right, a ship is a block of 2 by (length + 1) on a board one cell larger.
        # Blocks do not overlap, and each covers at least (length + 1) // 2 cells whose row and column are both odd.
        blocks = 2 * (cells + len(fleet))
        odd_cells = sum([(length + 1) // 2 for length in fleet])
        if blocks > (height + 1) * (width + 1) or odd_cells > (height + 1) // 2 * ((width + 1) // 2):
            return f"the fleet's {len(fleet)} ships cannot all be kept apart on a {height}x{width} board"
    return None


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
