"""Boards from the program Fathom It!, as CSPLib problem 14 publishes them. Read only."""

import re

from bsolve.formats.lines import SEPARATOR_ADVICE, Reading, TextLine
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.schema import Hint
from bsolve.puzzle.terms import HintKind
from bsolve.puzzle.values import quoted

_KINDS = ("water", "single", "middle", "top", "bottom", "left", "right")
_HINTS = {"circle" if kind == "single" else kind: HintKind(kind) for kind in _KINDS}
_KEYWORD = re.compile(
    r"(?i)\s*+(board\s++id|nodes|solutions|start-new-board|hint|placeship|row\s++tallies|column\s++tallies"
    r"|displayboardascii)\b\s*+:?"
)
_PICTURE = re.compile(r"(?i)[\s.wcmtblr0-9]*+")


def recognises(lines: list[TextLine]) -> bool:
    return any(re.match(r"(?i)\s*+(?:board id:|start-new-board|placeship)", line.text) for line in lines)


def read(lines: list[TextLine]) -> Reading:
    found = _by_keyword(lines)
    for keyword in ("row tallies", "column tallies", "placeship"):
        if keyword not in found:
            raise InputError(f'the board has no "{keyword}" line')
    for keyword in ("board id", "row tallies", "column tallies"):
        if len(found.get(keyword, ())) > 1:
            raise found[keyword][1].fault(f'"{keyword}" comes twice; {SEPARATOR_ADVICE}')
    (row_line,), (col_line,) = found["row tallies"], found["column tallies"]
    rows, cols = row_line.counts(row_line.words, "row"), col_line.counts(col_line.words, "column")
    for line in found.get("start-new-board", ()):
        if sorted(line.words) != sorted([str(len(rows)), str(len(cols))]):
            raise line.fault(f"this size does not match the {len(rows)} row and {len(cols)} column tallies")
    # The positions on the PLACESHIP lines are the answer, so only the lengths belong to the puzzle.
    fleet = [line.whole((line.words or [""])[0], "a ship's length") for line in found["placeship"]]
    hints = [_hint(line, len(rows), len(cols)) for line in found.get("hint", ())]
    name = found["board id"][0].text.strip() if "board id" in found else None
    return Reading(rows, cols, fleet, hints, more={"name": name or None})


def _by_keyword(lines: list[TextLine]) -> dict[str, list[TextLine]]:
    """What follows each keyword. An unknown line among them may be a damaged hint, so it is an error."""
    found: dict[str, list[TextLine]] = {}
    for line in lines:
        if match := _KEYWORD.match(line.text):
            found.setdefault(" ".join(match[1].lower().split()), []).append(
                TextLine(line.number, line.text[match.end() :])
            )
        elif found and line.words and "displayboardascii" not in found and not _PICTURE.fullmatch(line.text):
            raise line.fault(f"{quoted(line.text.strip())} is not a line of a board")
    return found


def _hint(line: TextLine, height: int, width: int) -> Hint:
    if len(line.words) not in (3, 4):
        raise line.fault("a hint should have a row, a column and a kind")
    row, col = line.whole(line.words[0], "a hint's row"), line.whole(line.words[1], "a hint's column")
    if row >= height or col >= width:
        raise line.fault(f"the hint is outside the board, which is {height}x{width} and counts from 0")
    return Hint(row=row, col=col, kind=line.kind(line.words[2], _HINTS))
