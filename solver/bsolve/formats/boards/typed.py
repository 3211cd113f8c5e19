"""A board as bare lines: typed, pasted from a spreadsheet, or printed by another solver."""

import re
from itertools import pairwise, takewhile

from bsolve.formats import margins
from bsolve.formats.boards.symbols import (
    BOARD_CHARACTERS,
    DRAWN,
    PUZZLEKIT,
    Row,
    alphabet_for,
    characters_in,
    check_side,
)
from bsolve.formats.lines import TextLine
from bsolve.formats.reading import LineError
from bsolve.formats.symbols import BLANKS, NAMED, Alphabet, by_kind
from bsolve.puzzle.grid import SHIP, UNKNOWN, WATER
from bsolve.puzzle.limits import MAX_BOARD_SIDE
from bsolve.puzzle.terms import HintKind
from bsolve.puzzle.values import quoted

type Numbered = list[TextLine]

NO_PUNCTUATION = str.maketrans("", "", " \t\r\n\xa0,;|│\"'")
_MOST_OTHER_LINES = 20
_FRAMED = {*BOARD_CHARACTERS, *"0123456789"}
_NAME = re.compile(rf"(?<![\w-])(?:{'|'.join(NAMED)})(?![\w-])")
_WRITTEN = by_kind(DRAWN)
_THIN_ADVICE = "write a board of one row or column without labels or counts, as X for ship, . for water"


def typed_rows(text: str, unknown: bool) -> tuple[list[Row], Alphabet | None]:
    """Bare lines, and the alphabet if their layout tells it. Rows may also be separated by `/`."""
    lines = numbered(text)
    # A puzzle in the text form, filled in, ends with its settings.
    while len(lines) > 1 and re.match(r'(?i)[\s"]*+(?:fleet|ships|boats|spacing|name|meta) *+:', lines[-1].text):
        lines.pop()
    if len(lines) == 1 and "/" in text:
        check_side(text.count("/"), "rows")
        return [Row(None, row.translate(NO_PUNCTUATION)) for row in text.strip().removesuffix("/").split("/")], None
    if rows := _puzzlekit_rows(lines):
        return rows, PUZZLEKIT
    whole = lines
    if len(lines) > 1:
        lines = _inside_margins(whole := list(map(margins.with_whole_numbers, lines)))
    rows = _closed_up(lines)
    titles = _title_lines(rows)
    lines, rows = lines[titles:], rows[titles:]
    rows = _spreadsheet_rows(lines, rows, UNKNOWN if unknown else None) or _spaced_rows(lines, rows)
    rows = [row for row in rows if row.cells]
    if len(whole) > 1 and (len(rows) == 1 or all(len(row.cells) == 1 for row in rows)):
        _check_no_cell_is_empty(rows, whole)
    return rows, None


def _check_no_cell_is_empty(rows: list[Row], whole: Numbered) -> None:
    """In one row or column, an empty cell cannot be told from a margin, nor from a blank line."""
    cells, written = ("".join(row.cells for row in each) for each in (rows, _closed_up(whole)))
    has_margins = written != cells and re.search("[0-9]", written) and any("" in line.fields for line in whole)
    numbers = [row.line for row in rows if row.line]
    has_gaps = any(after > before + 1 for before, after in pairwise(numbers))
    # Among margins, a digit that passes for water may be a count.
    shown = set(cells) & set(written) - ({"0", "1"} if has_margins else set())
    if (has_margins or has_gaps) and not _shows_water(shown):
        raise whole[0].fault(_THIN_ADVICE)


def _closed_up(lines: Numbered) -> list[Row]:
    return [Row(number, line.translate(NO_PUNCTUATION)) for number, line in lines]


def numbered(text: str, first: int = 1) -> Numbered:
    """The lines that are not blank. Tabs alone are a spreadsheet's row of empty cells."""
    lines = []
    number, counted_to = first, 0
    for match in re.finditer(r"[^\r\n]++", text):
        if match[0].strip(" \xa0`"):
            number += text.count("\n", counted_to, match.start())
            counted_to = match.start()
            lines.append(TextLine(number, match[0]))
            check_side(len(lines) - _MOST_OTHER_LINES, "rows")
            if len(match[0]) > 10 * MAX_BOARD_SIDE:
                raise LineError(number, f"this line is too long: the limit is {MAX_BOARD_SIDE:,} columns")
    return lines


def _puzzlekit_rows(lines: Numbered) -> list[Row] | None:
    """A puzzlekit answer, which starts with its size and fleet."""
    for index, (number, line) in enumerate(lines[: min(_MOST_OTHER_LINES, len(lines) - 1)]):
        size = re.fullmatch(r"\s*([0-9]{1,9})\s+([0-9]{1,9})(?:\s++[0-9]++)*+\s*", line)
        if size and re.fullmatch(r"(?i)[-xomnswe\s]+", lines[-1][1]) and lines[-1][1].strip():
            rows = [Row(number, "".join(line.lower().split())) for number, line in lines[index + 1 :] if line.strip()]
            is_sized = (len(rows), len(rows[0].cells)) == (int(size[1]), int(size[2]))
            # The line may instead be the column counts of a typed board.
            if any(SHIP in line.text for line in lines[index + 1 :]) or (
                not is_sized and len(line.split()) == len(rows[0].cells)
            ):
                return None
            if not is_sized:
                found = f"{len(rows)}x{len(rows[0].cells)}"
                raise LineError(number, f"this line gives the size {size[1]}x{size[2]}, but the board is {found}")
            return rows
    return None


def _inside_margins(lines: Numbered) -> Numbered:
    """The cells of a grid that has rules, labels or counts. Any other lines come back as they are."""
    start = max((index + 1 for index, line in enumerate(takewhile(_is_no_row, lines)) if line.words), default=0)
    edges = lines[start : start + 3] + lines[start:][-3:]
    if _are_cells(edges) and not any("|" in line.text for line in edges):
        return lines
    body = margins.without_rules(lines[start:], has_counts=False)
    body = [TextLine(number, _NAME.sub(lambda name: _WRITTEN[NAMED[name[0]]], text)) for number, text in body]
    if _are_cells(body):
        return body
    inside = margins.without_labels(body, has_counts=False)
    if not _are_cells(inside):
        # They are the puzzle's counts, which a wrong answer does not meet, so they are not checked.
        choices = (_without_row_counts(inside, None), _without_counts(inside))
        inside = next(
            (rows for rows in choices if not any(map(str.isdecimal, characters_in(_closed_up(rows))))), inside
        )
    _check_is_clear(inside, body)
    return _under_heading(inside, {line.number: line for line in body})


def _check_is_clear(inside: Numbered, whole: Numbered) -> None:
    """In one row or column, a label or a count cannot be told from a digit for a cell, nor a margin from water."""
    rows = [row.cells for row in _closed_up(inside)]
    is_thin = len(rows) == 1 or all(len(line.fields) == 1 >= len(row) for line, row in zip(inside, rows, strict=True))
    is_plain = all(re.fullmatch(r"\D++", row) for row in rows) and "".join(rows).strip(BLANKS)
    if inside != whole and is_thin and not is_plain:
        raise whole[0].fault(_THIN_ADVICE)


def _under_heading(rows: Numbered, whole: dict[int, TextLine]) -> Numbered:
    """In a spreadsheet, the columns' labels or counts show which empty columns are not the board's."""
    others = [whole[number] for number in sorted(whole.keys() - {row.number for row in rows})]
    head = next((line for line in others if len(line.words) > 1 and len(line.fields) > 1), None)
    if head is None:
        return rows
    start, width = margins.indent(head), len(head.words)
    under = [TextLine(row.number, "\t".join(whole[row.number].fields[start : start + width])) for row in rows]
    return under if _closed_up(under) == _closed_up(rows) else rows


def _are_cells(lines: Numbered) -> bool:
    return bool(alphabet_for(characters_in(_closed_up(lines))))


def _is_no_row(line: TextLine) -> bool:
    cells = set(line.text.translate(NO_PUNCTUATION))
    return not cells or not (cells <= _FRAMED or margins.is_grid_line(line, BOARD_CHARACTERS | NAMED.keys()))


def _without_counts(lines: Numbered) -> Numbered:
    counts = margins.counts_line([line for line in lines if line.words])
    if counts is None or "-" in counts.words:
        return lines
    at = lines.index(counts)
    rows = _without_row_counts(lines[:at] if any(line.words for line in lines[:at]) else lines[at + 1 :], counts)
    # The first count may have passed for the label of a row.
    is_wide_enough = rows and all(len(row.cells) <= len("".join(counts.words)) + 1 for row in _closed_up(rows))
    return rows if is_wide_enough else lines


def _without_row_counts(lines: Numbered, counts: TextLine | None) -> Numbered:
    rows = [line for line in lines if line.words]
    on_left = bool(rows) and margins.counts_are_on_left(rows, counts)
    cut = [margins.cut_word(line, on_left=on_left) for line in rows]
    words = {word for word, _ in cut}
    are_counts = all(map(margins.is_count, words)) and words - {*margins.HIDDEN} and all(rest.text for _, rest in cut)
    return [rest for _, rest in cut] if are_counts else lines


def _title_lines(rows: list[Row]) -> int:
    """How many lines come before the board. A damaged first row is not one of them: it must be reported."""
    filled = [row for row in rows if row.cells]
    if not filled:
        return 0
    used = characters_in(filled[len(filled) // 2 :][-50:]) & BOARD_CHARACTERS
    width, titles = len(filled[-1].cells), 0
    for index, (_, cells) in enumerate(rows[:_MOST_OTHER_LINES]):
        if not cells:
            continue
        is_word = re.search(r"[A-Z][a-z]{2}", cells) and not set(cells) <= BOARD_CHARACTERS
        as_wide = len(cells) == width and not is_word
        fills_a_row = sum(cells.count(symbol) for symbol in used if not symbol.islower()) >= 0.6 * width
        if (
            as_wide
            or fills_a_row
            or alphabet_for(used | set(cells))
            or 2 * sum(map(cells.count, used | {WATER})) >= len(cells)
        ):
            return titles
        titles = index + 1
    return 0


def _spreadsheet_rows(lines: Numbered, rows: list[Row], blank: str | None) -> list[Row] | None:
    """Rows with empty cells, which would otherwise close up. In a finished board they are water."""
    delimiter = next((mark for mark in "\t,;" if any(mark in line for _, line in lines)), None)
    if delimiter is None:
        return None
    for line, row in zip(lines, rows, strict=True):
        if 0 < line.text.strip(f" {delimiter}").count(delimiter) < len(row.cells) - 1:
            cell = quoted(max(line.text.split(delimiter), key=len).strip())
            raise line.fault(f"the cell {cell} holds several symbols: put one row on a line, and one symbol in a cell")
    has_water = _shows_water(characters_in(rows))
    if has_water and blank is None:
        # Water is written out, so an empty cell inside a row is one that was left unfinished.
        return [Row(number, _filled(line.strip(f" {delimiter}"), delimiter, UNKNOWN)) for number, line in lines]
    lines = [line for line in lines if delimiter in line[1]] if has_water else lines
    return [Row(number, _filled(line, delimiter, blank or WATER)) for number, line in lines]


def _spaced_rows(lines: Numbered, rows: list[Row]) -> list[Row]:
    """Spaces only part cells. On a board that shows no water they may be the water, and would close up."""
    used = characters_in(rows) if any(" " in line.text for line in lines) else {WATER}
    if alphabet_for(used) and UNKNOWN not in used and not _shows_water(used):
        outlines = [re.sub(r"\S", SHIP, line.text.rstrip()) for line in lines]
        if len(set(outlines)) > 1:
            raise lines[0].fault(f"this board shows no water: put {WATER} in each empty cell")
    return rows


def _shows_water(used: set[str]) -> bool:
    return HintKind.WATER in map((alphabet_for(used) or {}).get, used)


def _filled(line: str, delimiter: str, blank: str) -> str:
    cells = line.translate(NO_PUNCTUATION)
    if not line or len(cells) > line.count(delimiter):
        return cells
    return "".join(field.translate(NO_PUNCTUATION) or blank for field in line.split(delimiter))
