"""A board in characters, with its counts round it. A cell is three wide, or more if a variant's text needs it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from bsolve.publish.shapes import hinted_cells, settled_shapes
from bsolve.publish.terminal import PLAIN, Look, inert
from bsolve.publish.terminal.variants import cell_labels, cell_numbers, open_outlines, variant_key
from bsolve.puzzle.grid import SHIP, UNKNOWN, WATER, shapes_of
from bsolve.puzzle.placement import Cell, Placement
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import HintKind, Spacing, Variant
from bsolve.puzzle.words import column_name


class _Text(NamedTuple):
    """A cell or a count. `painted` shows as `plain` does."""

    plain: str
    painted: str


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
    key: bool = True,
) -> str:
    """The puzzle's clues, round a solution or a player's marks (`X`, `.` and `?`) if `grid` is given.

    A given cell is in [square brackets] and a `marked` one in (round ones); one that is both is in {braces}.
    The counts of `marked_rows` and `marked_cols` are in round brackets too. `key` explains the variants, if any.
    """
    grid = grid or [UNKNOWN * puzzle.width] * puzzle.height
    if ships or puzzle.spacing is Spacing.TOUCHING:
        shapes = shapes_of(ships)
    else:
        shapes = settled_shapes(grid, bent=Variant.SHAPES in puzzle.variants)
    symbols = {cell: look.symbols[shape] for cell, shape in shapes.items()} | open_outlines(puzzle, grid, look)
    cells = _cells(grid, symbols, look, _givens(puzzle, shapes, look), cell_labels(puzzle, grid), set(marked))
    rows = [_count(count, row in marked_rows, look) for row, count in enumerate(puzzle.rows)]
    cols = [_count(count, col in marked_cols, look) for col, count in enumerate(puzzle.cols)]
    heading = [look.paint(inert(title), "bold")] if title else []
    return "\n".join([*heading, _frame(cells, rows, cols, look), *(variant_key(puzzle, grid, look) if key else ())])


def layout_picture(grid: Sequence[str], ships: Sequence[Placement], *, look: Look = PLAIN) -> str:
    """A fleet on a board that has no puzzle, with the counts that it gives."""
    rows = [_count(row.count(SHIP), False, look) for row in grid]
    cols = [_count(column.count(SHIP), False, look) for column in zip(*grid, strict=True)]
    symbols = {cell: look.symbols[shape] for cell, shape in shapes_of(ships).items()}
    return _frame(_cells(grid, symbols, look, {}, {}, set()), rows, cols, look)


def framed(cells: Iterable[Iterable[tuple[str, str]]], puzzle: Puzzle | None, look: Look) -> str:
    """Cells, each given plain and painted, in a board's frame. Only a puzzle brings counts."""
    texts = [[_Text(*cell) for cell in row] for row in cells]
    if puzzle is None:
        blank = [_Text("", "")]
        lines = _frame(texts, blank * len(texts), blank * len(texts[0]), look).split("\n")
        return "\n".join(line.rstrip() for line in lines[:-1])
    rows, cols = ([_count(count, False, look) for count in counts] for counts in (puzzle.rows, puzzle.cols))
    return _frame(texts, rows, cols, look)


def _givens(puzzle: Puzzle, shapes: Mapping[Cell, HintKind], look: Look) -> dict[Cell, str]:
    givens = {
        cell: "~" if hint is HintKind.WATER else look.symbols[shapes.get(cell, hint) if hint is HintKind.SHIP else hint]
        for cell, hint in hinted_cells(puzzle).items()
    }
    return givens | {cell: givens.get(cell, "").strip("~") + number for cell, number in cell_numbers(puzzle).items()}


def _cells(
    grid: Sequence[str],
    symbols: Mapping[Cell, str],
    look: Look,
    givens: Mapping[Cell, str],
    labels: Mapping[Cell, str],
    marked: set[Cell],
) -> list[list[_Text]]:
    """`givens` and `symbols` stand in place of the grid's plain marks, and `labels` follow them."""
    usual = {UNKNOWN: " ", WATER: look.symbols[HintKind.WATER], SHIP: look.symbols[HintKind.SHIP]}

    def drawn(cell: Cell | None, mark: str) -> _Text:
        body = (givens.get(cell) or symbols.get(cell) or usual[mark]) + labels.get(cell, "") if cell else usual[mark]
        if cell in marked:
            text, style = f"{{{body}}}" if cell in givens else f"({body})", "marked"
        elif cell in givens:
            text, style = f"[{body}]", "hint"
        else:
            text, style = f" {body} ", "water" if mark == WATER else ""
        return _Text(text, look.paint(text, style) if style else text)

    plain = {mark: drawn(None, mark) for mark in usual}
    cells = [[plain[mark] for mark in row] for row in grid]
    for row, col in marked.union(symbols, givens, labels):
        cells[row][col] = drawn((row, col), grid[row][col])
    return cells


def _count(count: int | None, marked: bool, look: Look) -> _Text:
    text = UNKNOWN if count is None else str(count)
    return _Text(f"({text})", look.paint(f"({text})", "marked")) if marked else _Text(text, text)


def _frame(cells: list[list[_Text]], rows: list[_Text], cols: list[_Text], look: Look) -> str:
    """Each cell's symbol stands under the last letter of its column's name."""
    pitch = max([len(plain) for row in cells for plain, _ in row])
    names = "".join(f"{column_name(col):>2}".ljust(pitch) for col in range(len(cols)))
    lines = [look.paint(f"    {names}".rstrip(), "faint")]
    for number, (row, count) in enumerate(zip(cells, rows, strict=True), 1):
        board = "".join([painted + " " * (pitch - len(plain)) for plain, painted in row])
        gap = "" if count.plain.startswith("(") else " "
        lines.append(f"{look.paint(f'{number:3}', 'faint')} {board}{gap}{count.painted}")
    return "\n".join(lines + _column_counts(cols, pitch))


def _column_counts(counts: list[_Text], pitch: int) -> list[str]:
    """The counts under their columns. One too wide to keep clear of its neighbour drops to another line."""
    lines: list[str] = []
    ends: list[int] = []
    for col, (text, painted) in enumerate(counts):
        start = 4 + pitch * col + (3 if text.startswith("(") else 2) - len(text)
        # A bracket parts two counts as well as a space does.
        room = (level for level, end in enumerate(ends) if end < start or (end == start and text.startswith("(")))
        level = next(room, len(lines))
        if level == len(lines):
            lines.append("")
            ends.append(0)
        lines[level] += " " * (start - ends[level]) + painted
        ends[level] = start + len(text)
    return lines
