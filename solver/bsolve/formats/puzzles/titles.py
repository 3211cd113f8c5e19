"""The lines above a puzzle. A title is skipped, but nothing that could be a clue is."""

import re
from collections.abc import Callable, Iterable, Sequence

from bsolve.formats.lines import TextLine
from bsolve.puzzle.values import quoted

_DATE_OR_TIME = r"\b[0-9]{4}[-/. ][0-9]{1,2}[-/. ][0-9]{1,2}\b|\b(?:[0-9]{1,2}[-/. ]){2}[0-9]{4}|[0-9]{1,2}:[0-9]{2}\b"
_SMALL = r"(?<![\w.])[1-9]?[0-9](?![\w.]\w|\w)"
# The start of a line such as "Boats: ...", in any language. "Puzzle 7: ..." has no key.
_KEY = r"^\W*+[^\W\d][^\d:=]*+[:=]"
_CELL = r"(?:\b[a-z][0-9]{1,2}\b|\br[0-9]+c[0-9]+|\b[0-9]{1,2}[, ] ?[0-9]{1,2}\b|\brow [0-9])"
_PIECE = r"(?:\b(?:water|ship|single|middle|top|bottom|left|right)\b|[<>^~])"
_FLEET_WORDS = "fleet|ship|boat|vessel|flott?[ae]|frota|vloot|schiffe|schepen|barco|navi[eor]?e?|bateaux|флот|корабли"
# Each pattern, and how to write the clue so that it is read.
_CLUES = {
    'write the hints in the grid, or use JSON\'s "hints"': [
        r"^\W*+(?:hint|given|clue)s?\b(?:\W*+[:=](?!\W*+(?:none|[0-9]++)?\W*+$)|.*" + _CELL + ")",
        rf"{_CELL}.*{_PIECE}|{_PIECE}.*{_CELL}",
        rf"{_KEY}.*(?:\b[a-z][0-9]{{1,2}}\b[ :=]++\S|\([0-9]+, ?[0-9]+\))|\b[a-z][0-9]{{1,2}} ?[:=] ?\S(?!\w)",
    ],
    'write a fleet as "fleet: 3 2 2 1", and lists of counts as "rows: 2 0 1" and "cols: 1 1 1"': [
        rf"^\W*+(?:\w++ ){{0,2}}(?:{_FLEET_WORDS})s?\b(?: *+[:=]|\D++(?:{_SMALL}\W++{_SMALL} *+$|[1-9]{{3}}))",
        rf"(?:{_SMALL} ?(?:[\s,;+&]++|and )){{2}}{_SMALL}|(?:\b[1-9] ?[-/] ?){{2}}[1-9]\b",
        rf"{_KEY}(?:\W*+{_SMALL}[\s,;]++{_SMALL}\W*+$|\W*+{_SMALL}(?:\D++{_SMALL}){{2}})",
        r"[0-9] ?[x\u00d7*] ?[0-9]\b.*[0-9] ?[x\u00d7*] ?[0-9]\b|\b(?:hasbro fleet|classic fleet|[a-z]++ominoes)\b",
        r"(?=.*[0-9])(?:.*\b(?:cruiser|destroyer|submarine|carrier|length)s?\b|.*\bships? of\b)|(?:[X#■□]{2,}+\W++){2}",
    ],
    'write it as "spacing: apart", "spacing: corners" or "spacing: touching"': [
        r"\b(?:spacing|touch|touching|adjacent|diagonal|diagonally|corners|no contact|contact allowed)\b"
    ],
}


def refuse_clues(titles: Iterable[TextLine]) -> None:
    for line in titles:
        text = re.sub(_DATE_OR_TIME, "date", re.sub(r"\S*://\S*", "link", line.text[:300]))
        for advice, patterns in _CLUES.items():
            if any(re.search(pattern, text, re.IGNORECASE) for pattern in patterns):
                shown = quoted(line.text.strip(" \t,;"))
                raise line.fault(f"{shown} may be a clue, and is not read: remove it or, in the text form, {advice}")


def below_titles(lines: Sequence[TextLine], starts_puzzle: Callable[[TextLine], object]) -> list[TextLine]:
    start = next((index for index, line in enumerate(lines) if starts_puzzle(line)), len(lines))
    refuse_clues(lines[:start])
    return list(lines[start:])
