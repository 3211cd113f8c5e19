"""A board as bare lines: typed, pasted from a spreadsheet, or printed by another solver."""

import re

from bsolve.formats.boards.symbols import (
    BOARD_CHARACTERS,
    PUZZLEKIT,
    Alphabet,
    Row,
    alphabet_for,
    characters_in,
    check_side,
)
from bsolve.formats.reading import LineError
from bsolve.puzzle.grid import UNKNOWN, WATER
from bsolve.puzzle.limits import MAX_BOARD_SIDE

type Numbered = list[tuple[int, str]]

NO_PUNCTUATION = str.maketrans("", "", " \t\r\n\xa0,;|\"'")
_MOST_OTHER_LINES = 20


def typed_rows(text: str, unknown: bool) -> tuple[list[Row], Alphabet | None]:
    """Bare lines, and the alphabet if their layout tells it. Rows may also be separated by `/`."""
    lines = numbered(text)
    if len(lines) == 1 and "/" in text:
        check_side(text.count("/"), "rows")
        return [Row(None, row.translate(NO_PUNCTUATION)) for row in text.strip().removesuffix("/").split("/")], None
    if rows := _puzzlekit_rows(lines):
        return rows, PUZZLEKIT
    lines = _without_counts(lines)
    rows = [Row(number, line.translate(NO_PUNCTUATION)) for number, line in lines]
    titles = _title_lines(rows)
    rows = _spreadsheet_rows(lines[titles:], UNKNOWN if unknown else None) or rows[titles:]
    return [row for row in rows if row.cells], None


def numbered(text: str, first: int = 1) -> Numbered:
    """The lines that are not blank. Tabs alone are a spreadsheet's row of empty cells."""
    lines = []
    number, counted_to = first, 0
    for match in re.finditer(r"[^\r\n]++", text):
        if match[0].strip(" \xa0`"):
            number += text.count("\n", counted_to, match.start())
            counted_to = match.start()
            lines.append((number, match[0]))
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
            if (len(rows), len(rows[0].cells)) != (int(size[1]), int(size[2])):
                found = f"{len(rows)}x{len(rows[0].cells)}"
                raise LineError(number, f"this line gives the size {size[1]}x{size[2]}, but the board is {found}")
            return rows
    return None


def _without_counts(lines: Numbered) -> Numbered:
    """Fathom It! and the MiniZinc model print a count after each row, and a line of column counts."""
    kept = [line for line in lines if not re.fullmatch(r"-{10}|={10}", line[1].strip())]
    if len(kept) < 2 or not re.fullmatch(r"[0-9\s]+", kept[-1][1]):
        return lines
    matches = [(number, re.fullmatch(r"\s*([^0-9\s]+) +[0-9]+\s*", line)) for number, line in kept[:-1]]
    rows = [(number, match[1]) for number, match in matches if match]
    return rows if len(rows) == len(matches) else lines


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


def _spreadsheet_rows(lines: Numbered, blank: str | None) -> list[Row] | None:
    """Rows with empty cells, which would otherwise close up. In a finished board they are water."""
    delimiter = next((mark for mark in "\t,;" if any(mark in line for _, line in lines)), None)
    if delimiter is None:
        return None
    used = characters_in([Row(None, line.translate(NO_PUNCTUATION)) for _, line in lines])
    symbols = alphabet_for(used) or {}
    has_water = any(symbols.get(symbol) == "water" for symbol in used)
    if has_water and blank is None:
        # Water is written out, so an empty cell inside a row is one that was left unfinished.
        return [Row(number, _filled(line.strip(f" {delimiter}"), delimiter, UNKNOWN)) for number, line in lines]
    lines = [line for line in lines if delimiter in line[1]] if has_water else lines
    return [Row(number, _filled(line, delimiter, blank or WATER)) for number, line in lines]


def _filled(line: str, delimiter: str, blank: str) -> str:
    cells = line.translate(NO_PUNCTUATION)
    if not line or len(cells) > line.count(delimiter):
        return cells
    return "".join(field.translate(NO_PUNCTUATION) or blank for field in line.split(delimiter))
