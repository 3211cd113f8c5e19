"""A board as bsolve draws it in a terminal."""

import re
from itertools import islice

from bsolve.formats.boards.symbols import Row
from bsolve.formats.boards.typed import numbered
from bsolve.formats.reading import LineError
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.grid import UNKNOWN, WATER
from bsolve.puzzle.words import column_name

# A variant's number or lighthouse stands in water. A weight or a region's letter may follow a symbol.
_CELL = re.compile(r"(?:[\[{](?:(?P<clue>[0-9*])|(?P<given>.))\S*|[ (](?P<mark>.)(?:(?<=\?)\S)?[0-9a-z]*+[ )]) *+")
_OPEN = str.maketrans(dict.fromkeys(" ○△▽◁▷◇◿◺◹◸", UNKNOWN))
_ASCII_CORNERS = str.maketrans("/\\LJ", "◢◣◥◤")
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
    pitch = header.text.index("B") - header.text.index("A") if len(letters) > 1 else None
    rows: list[Row] = []
    for number, line in lines:
        start = re.match(r"\s*+([0-9]++)", line)
        # The column counts may begin with the next row's number, but they are further in.
        if not start or start.end() > margin + 2 or not re.search(r"[^\s0-9?()]|\s{3}", line[start.end() :]):
            break
        if start[1] != str(len(rows) + 1):
            raise LineError(number, f"this should be row {len(rows) + 1}")
        rows.append(Row(number, _drawn_cells(line[start.end() + 1 :], len(letters), pitch)))
    # In ASCII, L is a corner, unless the board is in the letters that have R too.
    has_letters = any("R" in row.cells.upper() for row in rows)
    return rows if has_letters else [Row(row.line, row.cells.translate(_ASCII_CORNERS)) for row in rows]


def _drawn_cells(line: str, width: int, pitch: int | None) -> str:
    """From a row without its number. Each cell is `pitch` wide, and one that is not known is blank."""
    pitch = pitch or len(line.rstrip().rpartition(" ")[0]) or 3
    cells = [_CELL.fullmatch(line[pitch * col : pitch * (col + 1)].ljust(pitch, " ")) for col in range(width)]
    if all(cells) and re.fullmatch(r"[\s|]*+\(?(?:[0-9]*+|\?)\)?\s*+", line[pitch * width :]):
        return "".join([WATER if cell["clue"] else cell["given"] or cell["mark"] for cell in cells if cell]).translate(
            _OPEN
        )
    # Its spaces were changed on the way here.
    symbols = line.translate(_NO_BRACKETS).split()
    if symbols and (symbols[-1].isdecimal() or symbols[width:] == [UNKNOWN]):
        symbols.pop()
    return "".join(symbols)
