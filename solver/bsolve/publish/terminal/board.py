"""A board in characters, three to a cell, with its counts round it."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from bsolve.publish.shapes import hinted_cells, settled_shapes
from bsolve.publish.terminal import PLAIN, Look, inert
from bsolve.puzzle.grid import SHIP, UNKNOWN, WATER, shapes_of
from bsolve.puzzle.placement import Cell, Placement
from bsolve.puzzle.terms import HintKind, Spacing
from bsolve.puzzle.words import column_name

if TYPE_CHECKING:
    from bsolve.puzzle.schema import Puzzle


def picture(
    puzzle: Puzzle,
    grid: Sequence[str] | None = None,
    ships: Sequence[Placement] = (),
    *,
    marked: Collection[Cell] = (),
    marked_rows: Collection[int] = (),
    marked_cols: Collection[int] = (),
    title: str | None = None,
    look: Look = PLAIN,
) -> str:
    """The puzzle's counts and hints, round a solution or a player's marks (`X`, `.` and `?`) if `grid` is given.

    A hinted cell is in [square brackets] and a `marked` one in (round ones); one that is both is in {braces}.
    The counts of `marked_rows` and `marked_cols` are in round brackets too.
    """
    grid = grid or [UNKNOWN * puzzle.width] * puzzle.height
    shapes = shapes_of(ships) if ships or puzzle.spacing == Spacing.TOUCHING else settled_shapes(grid)
    cells = _cells(grid, shapes, hinted_cells(puzzle), set(marked), look)
    rows = [_count(count, row in marked_rows, look) for row, count in enumerate(puzzle.rows)]
    cols = [_count(count, col in marked_cols, look) for col, count in enumerate(puzzle.cols)]
    return _frame(cells, rows, cols, title, look)


def layout_picture(grid: Sequence[str], ships: Sequence[Placement], *, look: Look = PLAIN) -> str:
    """A fleet on a board that has no puzzle, with the counts that it gives."""
    rows = [_count(row.count(SHIP), False, look) for row in grid]
    cols = [_count(column.count(SHIP), False, look) for column in zip(*grid, strict=True)]
    return _frame(_cells(grid, shapes_of(ships), {}, set(), look), rows, cols, None, look)


def heat_picture(puzzle: Puzzle, shares: Sequence[Sequence[float]], *, look: Look = PLAIN) -> str:
    """Each cell's share in per cent. Only a cell that is the same in every solution is drawn as water or ship."""
    symbols = look.symbols

    def cell(share: float) -> str:
        water, ship = symbols[HintKind.WATER], symbols[HintKind.MIDDLE]
        text = (
            f" {water} " if share == 0 else f" {ship} " if share == 1 else f"{min(99, max(1, round(share * 100))):2} "
        )
        # The 256-colour palette's grey ramp, with ink that stands out from it.
        ink, paper = 16 if share > 0.5 else 231, 232 + round(share * 23)
        return f"\x1b[38;5;{ink};48;5;{paper}m{text}\x1b[0m" if look.color else text

    rows, cols = ([_count(count, False, look) for count in counts] for counts in (puzzle.rows, puzzle.cols))
    return _frame([[cell(share) for share in row] for row in shares], rows, cols, None, look)


def _cells(
    grid: Sequence[str], shapes: Mapping[Cell, HintKind], hints: Mapping[Cell, HintKind], marked: set[Cell], look: Look
) -> list[list[str]]:
    symbols = look.symbols
    plain = {UNKNOWN: "   ", WATER: look.paint(f" {symbols[HintKind.WATER]} ", "water")}
    plain[SHIP] = f" {symbols[HintKind.SHIP]} "
    cells = [[plain[mark] for mark in row] for row in grid]
    for cell in shapes.keys() | hints.keys() | marked:
        row, col = cell
        hint = hints.get(cell)
        drawn = shapes.get(cell) or {SHIP: HintKind.SHIP, WATER: HintKind.WATER}.get(grid[row][col])
        if hint is None:
            symbol = symbols[drawn] if drawn else " "
            cells[row][col] = look.paint(f"({symbol})", "marked") if cell in marked else f" {symbol} "
        else:
            symbol = (
                "~" if hint == HintKind.WATER else symbols[shapes.get(cell, hint) if hint == HintKind.SHIP else hint]
            )
            cells[row][col] = look.paint(*((f"{{{symbol}}}", "marked") if cell in marked else (f"[{symbol}]", "hint")))
    return cells


class _Count(NamedTuple):
    text: str
    painted: str


def _count(count: int | None, marked: bool, look: Look) -> _Count:
    text = UNKNOWN if count is None else str(count)
    return _Count(f"({text})", look.paint(f"({text})", "marked")) if marked else _Count(text, text)


def _frame(cells: list[list[str]], rows: list[_Count], cols: list[_Count], title: str | None, look: Look) -> str:
    lines = [look.paint(inert(title), "bold")] if title else []
    lines.append(look.paint("    " + "".join(f"{column_name(col):>2} " for col in range(len(cols))).rstrip(), "faint"))
    for number, (row, count) in enumerate(zip(cells, rows, strict=True), 1):
        gap = "" if count.text.startswith("(") else " "
        lines.append(f"{look.paint(f'{number:3}', 'faint')} {''.join(row)}{gap}{count.painted}")
    return "\n".join(lines + _column_counts(cols))


def _column_counts(counts: list[_Count]) -> list[str]:
    """The counts under their columns. One too wide to keep clear of its neighbour drops to another line."""
    lines: list[str] = []
    ends: list[int] = []
    for col, (text, painted) in enumerate(counts):
        start = 4 + 3 * col + (3 if text.startswith("(") else 2) - len(text)
        # A bracket parts two counts as well as a space does.
        room = (level for level, end in enumerate(ends) if end < start or (end == start and text.startswith("(")))
        level = next(room, len(lines))
        if level == len(lines):
            lines.append("")
            ends.append(0)
        lines[level] += " " * (start - ends[level]) + painted
        ends[level] = start + len(text)
    return lines
