"""The grid of our text form: cells, with row counts at the left or right and column counts above or below."""

import re
from collections.abc import Iterator
from itertools import filterfalse

from bsolve.formats import EXAMPLE, margins
from bsolve.formats.lines import SEPARATOR_ADVICE, Counts, TextLine, check_height, is_number
from bsolve.formats.margins import HIDDEN, count_column, cut_word, indent, is_count
from bsolve.formats.puzzles.titles import below_titles
from bsolve.formats.symbols import BLANKS, NAMED, TYPED, by_kind
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_PUZZLE_SIDE
from bsolve.puzzle.schema import Hint
from bsolve.puzzle.values import quoted
from bsolve.puzzle.words import counted

type Cells = list[tuple[TextLine, list[str]]]

NO_HINT = "."
_HINTS = TYPED | NAMED
_SYMBOLS = {*_HINTS, *BLANKS}


def is_grid_line(line: TextLine) -> bool:
    return margins.is_grid_line(line, _SYMBOLS)


def read_grid(lines: list[TextLine]) -> tuple[Counts, Counts, list[Hint]]:
    """The row counts, column counts and hints of a grid with margins."""
    counts, *body = _counts_and_rows(_body(lines, has_counts=True))
    if len(body) > MAX_PUZZLE_SIDE:
        raise body[0].fault(f"there are {len(body):,} rows, and the limit is {MAX_PUZZLE_SIDE}")
    cols = counts.counts(counts.words, "column", HIDDEN)
    on_left = margins.counts_are_on_left(body, counts)
    # A spreadsheet may have the sum of the counts in its corner.
    corner = 0 if on_left else -1
    if 2 * (cols[corner] or 0) == sum(filter(None, cols)) and all(_is_as_wide(row, counts) for row in body):
        cols.pop(corner)
    margin = min(map(indent, [counts, *body]))
    rows: Counts = []
    grid: Cells = []
    for line in body:
        count, rest = cut_word(margins.unindented(line, margin), on_left=on_left)
        if not is_count(count):
            raise line.fault(f"row {len(rows) + 1} has {quoted(count)} where its count should be; a hidden count is ?")
        rows.append(None if count in HIDDEN else int(count))
        grid.append((line, _cells(rest, len(cols), is_open_ended=on_left and len(counts.fields) > 1)))
    if any("" in cells for _, cells in grid):
        _check_no_count_is_empty(counts, rows, cols, margin + on_left)
        strays = [line for line in body if count_column(line) != count_column(body[-1])]
        if strays and len(counts.fields) > 1:
            raise strays[0].fault(f"the row counts should all stand in one column, with ? for a hidden one{EXAMPLE}")
    return rows, cols, list(_hints(grid, len(cols)))


def read_hints(lines: list[TextLine], height: int, width: int) -> list[Hint]:
    """The hints of a grid without margins, if there is one."""
    body = margins.without_labels(_body(lines, has_counts=False), has_counts=False)
    if not any(line.words for line in body):
        return []
    if len(body) != height:
        body = [line for line in body if line.words]
    check_height(body, height, body[0])
    return list(_hints([(line, _cells(line, width)) for line in body], width))


def _body(lines: list[TextLine], *, has_counts: bool) -> list[TextLine]:
    lines = margins.without_rules(lines, has_counts=has_counts)
    # Without counts, a spreadsheet's first row may be empty.
    body = below_titles(lines, lambda line: is_grid_line(line) or not (has_counts or line.words))
    for line in body:
        # One letter may be the label of an empty row.
        if len("".join(line.words)) > 1 and not is_grid_line(line):
            advice = f"the other lines are name:, fleet:, spacing: and meta:, and {SEPARATOR_ADVICE}"
            raise line.fault(f"{quoted(line.text.strip())} is not a row of the grid; {advice}{EXAMPLE}")
    return body


def _counts_and_rows(lines: list[TextLine]) -> list[TextLine]:
    filled = [line for line in lines if line.words]
    for line in lines:
        if not line.words and re.search("[,;]|\t\t", line.text) and line.number < filled[-1].number:
            raise line.fault("this row is empty: remove it or, if its count is hidden, write ? for the count")
    body = margins.without_labels(filled, has_counts=True)
    for part in (body, filled if len(filled) == 2 else []):
        lists = [line for line in part if len(line.words) > 1 and all(map(is_number, line.words))]
        lists = list(filterfalse(margins.has_gap, lists))
        if len(lists) in (2, 3) and lists[:2] == part[:2]:
            raise lists[0].fault(f'label these lists "rows:" and "cols:", since either may come first{EXAMPLE}')
    if len(body) < 2:
        raise InputError(f"there is no grid with a count for each row and a line of column counts{EXAMPLE}")
    for end in body[0], body[-1]:
        # Column counts with a slip in them must not pass for a row.
        if _numbers_in(end) > max(2, len(end.words) / 2) and _numbers_in(body[1]) < 2:
            end.counts(end.words, "column", HIDDEN)
    counts = margins.counts_line(body)
    if counts is None:
        raise body[-1].fault(f"the grid's first or last line should hold the column counts, with ? if hidden{EXAMPLE}")
    return [counts, *(line for line in body if line is not counts)]


def _numbers_in(line: TextLine) -> int:
    return sum(map(is_number, line.words))


def _is_as_wide(row: TextLine, counts: TextLine) -> bool:
    return len(row.words) == len(counts.words) > 2 and indent(row) == indent(counts) and not margins.has_gap(row)


def _cells(line: TextLine, width: int, *, is_open_ended: bool = False) -> list[str]:
    """A spreadsheet's row has empty cells, and may leave out the last of them. A typed row may be run together."""
    words, fields = line.words, line.fields
    if len(words) >= width:
        return words
    if is_open_ended:
        fields += [""] * width
    if "" in fields and not any(" " in field or "|" in field for field in fields):
        return fields[:width] if is_open_ended and not any(fields[width:]) else fields
    return words if len(words) > 2 or NAMED.keys() & words else list("".join(words))


def _hints(grid: Cells, width: int) -> Iterator[Hint]:
    blank = None
    for row, (line, cells) in enumerate(grid):
        if len(cells) != width:
            found = f"row {row + 1} has {counted(len(cells), 'cell')}, but there are {width} column counts"
            raise line.fault(f"{found}: put {NO_HINT} in each empty cell{EXAMPLE}" if len(cells) < width else found)
        for col, cell in enumerate(cells):
            if cell in _HINTS:
                yield Hint(row=row, col=col, kind=_HINTS[cell])
            elif cell and cell not in _SYMBOLS:
                legend = ", ".join(f"{symbol} {kind}" for kind, symbol in reversed(by_kind(TYPED).items()))
                raise line.fault(f"{quoted(cell)} is not a cell: use {NO_HINT} for no hint, or {legend}")
            elif cell != (blank := cell if blank is None else blank):
                both = " and ".join(quoted(symbol) if symbol else "empty cells" for symbol in (blank, cell))
                raise line.fault(f"the grid has {both}, and one may be water: write {NO_HINT} for no hint, ~ for water")


def _check_no_count_is_empty(counts: TextLine, rows: Counts, cols: Counts, start: int) -> None:
    """An empty column at the edge is taken for a margin. If the totals then differ, it may be a hidden count."""
    if margins.has_gap(counts) or indent(counts) > start:
        raise counts.fault("a column's count is empty: write ? for a hidden count")
    is_short = None not in rows + cols and sum(filter(None, rows)) > sum(filter(None, cols))
    if is_short and counts.fields.count("") > 1:
        raise counts.fault("the counts do not add up and a column's count is empty: write ? for a hidden count")
