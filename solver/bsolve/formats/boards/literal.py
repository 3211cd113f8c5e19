"""A board as a JSON, Python or Java literal."""

import re

from bsolve.formats.boards.symbols import Row, check_side
from bsolve.formats.boards.typed import NO_PUNCTUATION
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.values import quoted

_ONE_BRACKET = str.maketrans("{(})", "[[]]")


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
    cells = row.translate(NO_PUNCTUATION)
    fields = row.rstrip().removesuffix(",")
    if "," not in fields and "0." in row:
        raise InputError(f"row {number} holds decimals: write 1 for a ship and 0 for water")
    if "," in fields and (len(cells) != fields.count(",") + 1 or '""' in row or "''" in row):
        for field in fields.split(","):
            if len(field.translate(NO_PUNCTUATION)) != 1:
                raise InputError(f"row {number} has the cell {quoted(field.strip())}, which is not one symbol")
    return cells
