"""Finding a board's rows in a program's literal, in a picture that bsolve printed, or in bare lines."""

import re
from itertools import islice

from bsolve.formats.board_symbols import (
    BOARD_CHARACTERS,
    PUZZLEKIT,
    Alphabet,
    Row,
    alphabet_for,
    characters_in,
    check_side,
)
from bsolve.formats.reading import LineError
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.grid import UNKNOWN, WATER
from bsolve.puzzle.limits import MAX_BOARD_SIDE
from bsolve.puzzle.schema import quoted
from bsolve.puzzle.words import column_name

type Numbered = list[tuple[int, str]]

_NO_PUNCTUATION = str.maketrans("", "", " \t\r\n\xa0,;|\"'")
_ONE_BRACKET = str.maketrans("{(})", "[[]]")
_NO_BRACKETS = str.maketrans("[]()", "    ")
_MOST_OTHER_LINES = 20


def literal_rows(text: str) -> list[Row] | None:
    """The rows of a JSON, Python or Java literal, with or without the assignment around it."""
    if not any(bracket in text for bracket in "[{("):
        return None
    text = re.sub(r"//[^\n]*+", "", text.translate(_ONE_BRACKET))
    # The board starts at a bracket with a row or a string in it, which those of Java's `char[][]` are not.
    start = re.search(r"""\[\s*+(?:#[^\n]*+\s*+)?(?:new \w++\s*+\[\]\s*+)?(?:\[(?!\])|["'])""", text)
    # A program may also print one list a line.
    start = start or re.search(r"(?m)^[ \t]*+\[\s*+(?:[01X.]|True|False)[, ]", text)
    if not start:
        return [Row(None, "")] if re.fullmatch(r"[\[\],\s]++", text) else None
    body = text[start.start() :]
    if "new " in body:
        body = re.sub(r"new \w++(?:\s*+\[\])*+", "", body)
    if "#" in body:
        body = re.sub(r"(?m)#(?<=\s#) [^\n]*+$", "", body)
    check_side(body.count("[") - 3, "rows")
    rows = re.findall(r"\[([^\[\]]*+)\]", body)
    # What is left round the rows may be one list, inside one call such as `np.array(...)`.
    skeleton = re.sub(r"[\s,;`]++|dtype=\w++", "", re.sub(r"\[[^\[\]]*+\]", "\0", body))
    if re.fullmatch(r"(?:\[\0\]|\0)\]?", skeleton) and (strings := _strings(rows[0], nested="[" in skeleton)):
        return strings
    if not re.fullmatch(r"\0++|\[\[\0++\]\]|\[\0++\]\]?", skeleton):
        raise InputError("a board is one list of rows, and here the brackets do not match or hold something else")
    return [Row(None, _literal_cells(row, number)) for number, row in enumerate(rows, 1)]


def _strings(inside: str, *, nested: bool) -> list[Row] | None:
    """The rows of a list that has one string a row."""
    check_side(inside.count(",") - 1, "columns" if nested else "rows")
    if not re.fullmatch(r"""(?:\s*+(?:"[^"]*+"|'[^']*+')\s*+,?)++\s*+""", inside):
        return None
    rows = [Row(None, string[1:-1].replace(" ", "")) for string in re.findall(r""""[^"]*"|'[^']*'""", inside)]
    return None if nested and all(len(row.cells) == 1 for row in rows) else rows


def _literal_cells(row: str, number: int) -> str:
    if "e" in row or "E" in row:
        row = row.replace("true", "1").replace("false", "0").replace("True", "1").replace("False", "0")
    cells = row.translate(_NO_PUNCTUATION)
    fields = row.rstrip().removesuffix(",")
    if "," not in fields and "0." in row:
        raise InputError(f"row {number} holds decimals: write 1 for a ship and 0 for water")
    if "," in fields and (len(cells) != fields.count(",") + 1 or '""' in row or "''" in row):
        for field in fields.split(","):
            if len(field.translate(_NO_PUNCTUATION)) != 1:
                raise InputError(f"row {number} has the cell {quoted(field.strip())}, which is not one symbol")
    return cells


def picture_rows(text: str) -> list[Row] | None:
    """The rows of what `solve` prints: column letters, and under them numbered rows with their counts."""
    if "A" not in text:
        return None
    headers = list(islice(re.finditer(r"(?m)^[ \t]*+A(?: ++[A-Z]{1,3}+)*+[ \t\r]*+\n\s*+1[ \[]", text), 2))
    if not headers:
        return None
    if len(headers) > 1:
        raise InputError("it holds several pictures, and a board argument is one board")
    header, *lines = _numbered(text[headers[0].start() :], text.count("\n", 0, headers[0].start()) + 1)
    letters = header[1].split()
    if letters != list(map(column_name, range(len(letters)))):
        raise LineError(header[0], "the column letters are not A, B, C and so on: this is not one board")
    margin = lines[0][1].index("1") + 1
    rows: list[Row] = []
    for number, line in lines:
        start = re.match(r"\s*+([0-9]++)", line)
        # The column counts may begin with the next row's number, but they are further in.
        if not start or start.end() > margin + 2 or not re.search(r"[^\s0-9?()]|\s{3}", line[start.end() :]):
            break
        if start[1] != str(len(rows) + 1):
            raise LineError(number, f"this should be row {len(rows) + 1}")
        rows.append(Row(number, _drawn_cells(line[start.end() + 1 :], len(letters))))
    return rows


def _drawn_cells(line: str, width: int) -> str:
    """From a row without its number. Each cell is three characters wide, and one that is not known is blank."""
    line = line.translate(_NO_BRACKETS).rstrip()
    symbols = line.split()
    if symbols and (symbols[-1].isdecimal() or (symbols[-1] == UNKNOWN and len(line) > 3 * width)):
        symbols.pop()
    placed = [line[3 * col : 3 * col + 3].strip() for col in range(width)]
    is_aligned = [symbol for symbol in placed if symbol] == symbols
    return "".join(symbol or UNKNOWN for symbol in placed) if is_aligned else "".join(symbols[: width + 1])


def typed_rows(text: str, unknown: bool) -> tuple[list[Row], Alphabet | None]:
    """Bare lines, and the alphabet if their layout tells it. Rows may also be separated by `/`."""
    lines = _numbered(text)
    if len(lines) == 1 and "/" in text:
        check_side(text.count("/"), "rows")
        return [Row(None, row.translate(_NO_PUNCTUATION)) for row in text.strip().removesuffix("/").split("/")], None
    if rows := _puzzlekit_rows(lines):
        return rows, PUZZLEKIT
    lines = _without_counts(lines)
    rows = [Row(number, line.translate(_NO_PUNCTUATION)) for number, line in lines]
    titles = _title_lines(rows)
    rows = _spreadsheet_rows(lines[titles:], UNKNOWN if unknown else None) or rows[titles:]
    return [row for row in rows if row.cells], None


def _numbered(text: str, first: int = 1) -> Numbered:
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
    used = characters_in([Row(None, line.translate(_NO_PUNCTUATION)) for _, line in lines])
    symbols = alphabet_for(used) or {}
    has_water = any(symbols.get(symbol) == "water" for symbol in used)
    if has_water and blank is None:
        # Water is written out, so an empty cell inside a row is one that was left unfinished.
        return [Row(number, _filled(line.strip(f" {delimiter}"), delimiter, UNKNOWN)) for number, line in lines]
    lines = [line for line in lines if delimiter in line[1]] if has_water else lines
    return [Row(number, _filled(line, delimiter, blank or WATER)) for number, line in lines]


def _filled(line: str, delimiter: str, blank: str) -> str:
    cells = line.translate(_NO_PUNCTUATION)
    if not line or len(cells) > line.count(delimiter):
        return cells
    return "".join(field.translate(_NO_PUNCTUATION) or blank for field in line.split(delimiter))
