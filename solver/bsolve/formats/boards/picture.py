"""A board as bsolve draws it in a terminal."""

import re
from itertools import islice

from bsolve.formats.boards.symbols import (
    Row,
)
from bsolve.formats.boards.typed import numbered
from bsolve.formats.reading import LineError
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.grid import UNKNOWN
from bsolve.puzzle.words import column_name

_NO_BRACKETS = str.maketrans("[](){}|", "       ")


def picture_rows(text: str) -> list[Row] | None:
    """The rows of what `solve` prints: column letters, and under them numbered rows with their counts."""
    if "A" not in text:
        return None
    headers = list(islice(re.finditer(r"(?m)^[ \t]*+A(?: ++[A-Z]{1,3}+)*+[ \t\r]*+\n\s*+1[ \[]", text), 2))
    # A typed board with labels has narrower cells, and neither hints in brackets nor a verdict below.
    if not headers or (
        headers[0][0].lstrip().startswith("A B") and not re.search(r"\[|[a-z]{3}\.\s", text[headers[0].end() :])
    ):
        return None
    if len(headers) > 1:
        raise InputError("it holds several pictures, and a board argument is one board")
    header, *lines = numbered(text[headers[0].start() :], text.count("\n", 0, headers[0].start()) + 1)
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
