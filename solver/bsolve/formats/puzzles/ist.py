"""Bimaru files of the AI course at Instituto Superior Técnico: always 10x10, with the classic fleet."""

import re
from collections.abc import Iterable

from bsolve.formats.lines import SEPARATOR_ADVICE, Reading, TextLine
from bsolve.formats.puzzles.titles import below_titles
from bsolve.formats.puzzles.writing import Capacity, answer_grid, cannot_hold, text_of
from bsolve.formats.symbols import alphabet, by_kind
from bsolve.puzzle.fleet import NAMED_FLEETS
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.terms import HintKind
from bsolve.puzzle.words import counted

_HINTS = alphabet(water="W", single="C", middle="M", top="T", bottom="B", left="L", right="R")
_SIDE = 10
CAPACITY = Capacity(_HINTS, hidden_counts=False, sides=range(_SIDE, _SIDE + 1))
_FLEET = list(NAMED_FLEETS["classic"])
_KEYWORD = re.compile(r'(?i)[\s"]*+(?:ROW|COLUMN|HINT)(?:[\s,;"]++[0-9]++){2}')


def recognises(lines: list[TextLine]) -> bool:
    return any(_KEYWORD.match(line.text) for line in lines)


def read(lines: list[TextLine]) -> Reading:
    body = [line for line in below_titles(lines, lambda line: _KEYWORD.match(line.text)) if line.words] or lines
    counts = [_counts(line, keyword) for line, keyword in zip(body, ("ROW", "COLUMN"), strict=False)]
    if len(body) < 3 or len(body[2].words) != 1:
        raise body[:3][-1].fault("after the ROW and COLUMN lines should come a line with the number of hints")
    announced = body[2].whole(body[2].words[0], "the number of hints")
    hints = list(map(_hint, body[3:]))
    if len(hints) != announced:
        raise body[2].fault(f"this line announces {counted(announced, 'hint')}, but there are {len(hints)}")
    return Reading(counts[0], counts[1], _FLEET, hints)


def _counts(line: TextLine, keyword: str) -> list[int | None]:
    if "".join(line.words[:1]).upper() != keyword:
        raise line.fault(f"this should be the {keyword} line")
    counts = line.words[1:]
    if len(counts) != _SIDE:
        raise line.fault(f"{keyword} has {counted(len(counts), 'count')}, but the board is always {_SIDE}x{_SIDE}")
    return line.counts(counts, keyword.lower())


def _hint(line: TextLine) -> Hint:
    keyword, *fields = line.words or [""]
    if keyword.upper() != "HINT" or len(fields) != 3:
        advice = f"; {SEPARATOR_ADVICE}" if keyword.upper() == "ROW" else ""
        raise line.fault("this should be HINT, a row, a column and a letter" + advice)
    row, col = line.whole(fields[0], "a hint's row"), line.whole(fields[1], "a hint's column")
    if max(row, col) >= _SIDE:
        raise line.fault(f"the hint is outside the board, whose rows and columns are 0 to {_SIDE - 1}")
    return Hint(row=row, col=col, kind=line.kind(fields[2], _HINTS))


def write(puzzle: Puzzle, dialect: str | None) -> str:
    if puzzle.fleet != _FLEET:
        raise cannot_hold(f"this fleet: its fleet is always {','.join(map(str, _FLEET))}")
    hints = [["HINT", hint.row, hint.col, by_kind(_HINTS)[hint.kind]] for hint in puzzle.hints]
    return text_of([["ROW", *puzzle.rows], ["COLUMN", *puzzle.cols], [len(hints)], *hints], "\t")


def write_answer(puzzle: Puzzle, ships: Iterable[Placement], dialect: str | None) -> str:
    cells = answer_grid(puzzle, ships, {letter.lower(): kind for letter, kind in _HINTS.items()}, ".")
    for hint in puzzle.hints:
        cells[hint.row][hint.col] = "W" if hint.kind == HintKind.WATER else cells[hint.row][hint.col].upper()
    return text_of(cells)
