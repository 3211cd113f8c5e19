"""The grid of our text form: cells, with row counts at the left or right and column counts above or below."""

import re
from itertools import dropwhile
from typing import NamedTuple

from bsolve.formats.boards.symbols import alphabet
from bsolve.formats.puzzles.lines import SEPARATOR_ADVICE, Counts, TextLine, is_number, symbols_for
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_PUZZLE_SIDE
from bsolve.puzzle.schema import Hint, quoted
from bsolve.puzzle.terms import HintKind
from bsolve.puzzle.words import column_name, counted

NO_HINT = "."
WRITTEN = symbols_for(water="~", ship="X", single="O", middle="#", top="^", bottom="v", left="<", right=">")
# `x` is left out because many people mark water with it, and `C` because it means single to some and centre to others.
_HINTS = {
    **WRITTEN,
    **alphabet(water="Ww≈", ship="□", single="oSs●", middle="Mm■", top="Tt▲", bottom="VBb▼", left="Ll◀", right="Rr▶"),
    **{spelling: kind for kind in HintKind for spelling in (kind.value, kind.upper(), kind.title())},
}
_BLANKS = ("", NO_HINT, "-", "_", "·")
_HIDDEN = ("?", "-")
_CELLS = {*_HINTS, *_BLANKS}
_SIZE = re.compile(r"\s*+[0-9]++ *+[x\u00d7] *+[0-9]++\s*+")
_RULE = re.compile(r"[\s|+]*+-{3,}+(?:[\s:]*+[|+][-\s:]*+)++|\s*+-{3,}+\s*+")


class _Table(NamedTuple):
    counts: TextLine
    rows: list[TextLine]


def _is_count(word: str) -> bool:
    return is_number(word) or word in _HIDDEN


def _tokens(line: TextLine) -> list[str]:
    """The cells and counts that are written out. A row's cells may be run together, as in `.<.... 3`."""
    words = line._replace(text=line.text.replace("|", " ")).words
    if not 2 <= len(words) <= 3:
        return words
    return [token for word in words for token in (word if _is_run_together(word) else [word])]


def _is_run_together(word: str) -> bool:
    if word in _CELLS or any(map(str.isdecimal, word)) or len(word) > 2 * MAX_PUZZLE_SIDE:
        return False
    return 2 * sum(map(word.count, ".-_")) >= len(word) or (set(word) <= _CELLS and not word.istitle())


def is_grid_line(line: TextLine) -> bool:
    """Whether a line belongs to the grid and not to a title. A row with a mistyped cell must count as a row."""
    tokens = _tokens(line)[: 2 * MAX_PUZZLE_SIDE]
    known = sum(token in _CELLS or _is_count(token) for token in tokens)
    cells = sum(token in _CELLS for token in tokens)
    if not tokens or _SIZE.fullmatch(line.text):
        return False
    if known == len(tokens) or (cells > 1 and 2 * cells >= len(tokens)):
        return True
    # In a spreadsheet, a title is one field with nothing after it.
    if re.search(r"[\t,;]{2}", line.text) and (cells or re.search(r"[\t,;]{2}[^\t,;]++$", line.text.rstrip(" "))):
        return True
    if not known or re.match(r"\W*+[^\W\d]{3}", line.text):
        return False
    is_terse = all(len(token) == 1 or is_number(token) for token in tokens)
    has_empty_cells = re.search(r"[\t,;]{2}", line.text.rstrip(" \t,;"))
    return is_terse or bool(has_empty_cells) or (len(tokens) > 3 and 3 * known >= 2 * len(tokens))


def read_grid(lines: list[TextLine]) -> tuple[Counts, Counts, list[Hint]]:
    table = _table(lines)
    words = _tokens(table.counts)
    cols = table.counts.counts(words, "column", _HIDDEN)
    if len(table.rows) > MAX_PUZZLE_SIDE:
        raise table.rows[0].fault(f"there are {len(table.rows):,} rows, and the limit is {MAX_PUZZLE_SIDE}")
    written = [_tokens(line) for line in table.rows]
    labelled = all(len(row) > 1 and row[0] == str(n) and row[-1] != "-" for n, row in enumerate(written, 1))
    labelled = labelled and all(_is_count(row[-1]) for row in written)
    on_left = not labelled and _counts_are_on_left(table.rows, written)
    if _ends_with_total(cols, written, on_left, labelled):
        cols.pop(0 if on_left else -1)
    rows: Counts = []
    hints: list[Hint] = []
    for index, (line, tokens) in enumerate(zip(table.rows, written, strict=True)):
        fields = tokens if len(tokens) > len(cols) + labelled else _with_empty_cells(line, table, len(cols), on_left)
        count, cells = (fields[0], fields[1:]) if on_left else (fields[-1], fields[labelled:-1])
        if not _is_count(count):
            raise line.fault(f"row {index + 1} has {quoted(count)} where its count should be; a hidden count is ?")
        rows.append(None if count in _HIDDEN else int(count))
        hints += _hints(line, index, cells, len(cols))
    _check_margins(table, rows, cols)
    return rows, cols, hints


def _table(lines: list[TextLine]) -> _Table:
    body = [line for line in lines if not _RULE.fullmatch(line.text) and not _is_letters(line)]
    body = list(dropwhile(lambda line: not is_grid_line(line), body))
    while body and not body[-1].words:
        body.pop()
    if len(body) < 2:
        raise InputError("there is no grid with a count for each row and a line of column counts")
    for line in body:
        if not line.words and re.search("[,;]|\t\t", line.text):
            raise line.fault("this row is empty: remove it or, if its count is hidden, write ? for the count")
        if line.words and not is_grid_line(line):
            advice = f"the other lines are name:, fleet:, spacing: and meta:, and {SEPARATOR_ADVICE}"
            raise line.fault(f"{quoted(line.text.strip())} is not a row of the grid; {advice}")
    body = [line for line in body if line.words]
    # A row of dashes with its count looks like counts too, but it is one longer.
    ends = [line for line in (body[-1], body[0]) if all(map(_is_count, _tokens(line)))]
    if not ends:
        raise body[-1].fault("the first or last line of the grid should hold the column counts, with ? for hidden ones")
    counts = max(ends, key=lambda line: (sum(token != "-" for token in _tokens(line)), -len(_tokens(line))))
    return _Table(counts, [line for line in body if line is not counts])


def _is_letters(line: TextLine) -> bool:
    tokens = _tokens(line)
    return bool(tokens) and all(token.upper() == column_name(col) for col, token in enumerate(tokens))


def _counts_are_on_left(lines: list[TextLine], written: list[list[str]]) -> bool:
    def votes(end: int) -> int:
        # A count among empty cells is first and last at once, so the line's own end decides.
        ends = [row[end] if len(row) > 1 else _fields(line)[end] for line, row in zip(lines, written, strict=True)]
        return sum(_is_count(word) and word != "-" for word in ends)

    return votes(0) > votes(-1)


def _ends_with_total(cols: Counts, written: list[list[str]], on_left: bool, labelled: bool) -> bool:
    """A spreadsheet may have the sum of the counts in its corner."""
    corner = cols[0 if on_left else -1]
    is_sum = len(cols) > 1 and corner is not None and 2 * corner == sum(filter(None, cols))
    return is_sum and all(len(row) == len(cols) + labelled for row in written) and len(written[0]) > 2


def _fields(line: TextLine) -> list[str]:
    """The line's fields with the empty ones, if it comes from a spreadsheet."""
    delimiter = next((mark for mark in "\t;," if mark in line.text), None)
    fields = [field.strip(' "') for field in line.text.split(delimiter)]
    return (_tokens(line) or [""]) if delimiter is None or any(" " in field for field in fields) else fields


def _with_empty_cells(line: TextLine, table: _Table, width: int, on_left: bool) -> list[str]:
    """A row whose cells are not all written out, cut to the columns that have counts."""
    fields, above = _fields(line), _fields(table.counts)
    first, last = (next(index for index, field in enumerate(side) if field) for side in (above, above[::-1]))
    if not all(above[first : len(above) - last]):
        raise table.counts.fault("a column's count is empty: write ? for a hidden count")
    labels = not on_left and bool(fields[0]) and first == 1 and is_number(fields[0])
    margin = max(first - (on_left or labels), 0)
    if "" not in fields and len(fields) > 1 and not on_left:
        return fields
    if not any(fields[:margin]):
        fields = fields[margin:]
    if on_left and re.search("[\t,;]|^\\S+$", line.text):
        fields += [""] * (width + 1 - len(fields))
    while len(fields) > width + 1 + labels and not fields[-1]:
        fields.pop()
    return fields


def _hints(line: TextLine, row: int, cells: list[str], width: int) -> list[Hint]:
    if len(cells) != width:
        raise line.fault(f"row {row + 1} has {counted(len(cells), 'cell')}, but there are {width} column counts")
    for cell in cells:
        if cell not in _CELLS:
            legend = ", ".join(f"{symbol} {kind}" for symbol, kind in WRITTEN.items())
            raise line.fault(f"{quoted(cell)} is not a cell: use {NO_HINT} for no hint, or {legend}")
    return [Hint(row=row, col=col, kind=_HINTS[cell]) for col, cell in enumerate(cells) if cell in _HINTS]


def _check_margins(table: _Table, rows: Counts, cols: Counts) -> None:
    """An empty column at the edge is taken for a margin. If the totals then differ, it may be a hidden count."""
    if None in rows or None in cols or _fields(table.counts).count("") < 2:
        return
    if sum(filter(None, rows)) > sum(filter(None, cols)):
        raise table.counts.fault("the counts do not add up and a column's count is empty: write ? for a hidden count")
