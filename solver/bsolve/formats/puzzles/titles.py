"""The lines above a puzzle. A title is skipped, but nothing that could be a clue is."""

import re
from collections.abc import Callable, Iterable, Sequence
from unicodedata import normalize

from bsolve.formats.lines import TextLine
from bsolve.puzzle.values import quoted

_DATE_OR_TIME = (
    r"\b[0-9]{4}[-/. ][0-9]{1,2}[-/. ][0-9]{1,2}\b|\b(?:[0-9]{1,2}[-/. ]){2}[0-9]{4}|[0-9]{1,2}:[0-9]{2}\b"
    r"|\b[0-9]{1,2}(?:[-/.][0-9]{1,2}[-/.]| [A-Z][a-z]{2} )[1-9][0-9]\b"
)
_SMALL = r"(?<![\w.])[1-9]?[0-9](?![\w.]\w|\w)"
# The start of a line such as "Boats: ...", in any language. "Puzzle 7: ..." has no key.
_KEY = r"^\W*+[^\W\d][^\d:=]*+[:=]"
_SQUARE = r"\b[a-z][0-9]{1,2}\b"
_CELL = rf"(?:{_SQUARE}|\b[0-9]{{1,2}}[, ] ?[0-9]{{1,2}}\b|\brow [0-9])"
_PIECE = r"(?:\b(?:water|wasser|eau|[aá]gua|acqua|sea|ship|single|sub\w*|middle|top|bottom|left|right)\b|[<>^~])"
_FLEET_WORDS = (
    "fleet|ship|boat|vessel|navy|armada|flott?[ae]|frota|vloot|schiffe|boote|schepen|barco|navi[eor]?e?|bateaux"
    "|флот|корабли"
)
_VESSELS = r"(?:cruiser|destroyer|sub(?:marine)?|carrier|length)s?\b"
_CONTACT = r"\b(?:touch|adjacent|diagonal|corners|contact\b(?!:)|berühr|tocar|toccar)"
_FEWEST_KINDS_OF_SHIP = 3
_WRITE_A_FLEET = 'write a fleet as "fleet: 3 2 2 1", and lists of counts as "rows: 2 0 1" and "cols: 1 1 1"'
# Each pattern, and how to write the clue so that it is read.
_CLUES = {
    'write the hints in the grid, or use JSON\'s "hints"': [
        rf"^\W*+(?:hint|given|clue)s?\b(?: *+[:=](?!\W*+(?:none|[0-9]++)?\W*+$)|.*{_CELL})",
        rf"{_CELL}.*{_PIECE}|{_PIECE}(?! [0-9]++ [a-z]).*{_CELL}",
        rf"{_KEY}.*(?:{_SQUARE}[ ,:=]++\S|\([0-9]+, ?[0-9]+\))|\br[0-9]+c[0-9]+\b",
        rf"{_SQUARE} ?[:=] ?\S(?!\w)|(?:{_SQUARE}|[0-9][, ] ?[0-9]++)[ ,]++[wxosmtblrv](?:[,;]|\s*+$)",
    ],
    _WRITE_A_FLEET: [
        rf"^\W*+(?:\w++ ){{0,2}}(?:{_FLEET_WORDS})s?\b(?: *+[:=]| classic|\D++{_SMALL}\W++{_SMALL} *+$)",
        rf"\b(?:{_FLEET_WORDS}|size|piece)s?\b\D++[1-9]{{3}}|\blongest\b.*[0-9]",
        rf"(?:{_SMALL} ?(?:[\s,;+&|]++|and )){{2}}{_SMALL}|(?:\b[1-9] ?[-/] ?){{2}}[1-9]\b|(?:\b[1-9]\.){{3}}[1-9]\b",
        rf"{_KEY}(?:\W*+{_SMALL}[\s,;]++{_SMALL}\W*+$|\W*+{_SMALL}(?:\D++{_SMALL}){{2}})",
        r"^\W*+(?:size )?[1-9] ?[:=] ?[0-9]\W*+$|[0-9] ?[x\u00d7*] ?[0-9]\b.*[0-9] ?[x\u00d7*] ?[0-9]\b",
        r"\b(?:hasbro fleet|classic fleet|[a-z]++ominoes)\b|[:=] *+hasbro\W*+$|(?:[X#■□<>◀▶◄►]{2,}+[\s,;]++){2}",
        rf"(?:[0-9]|\b(?:one|two|three|four))[\sx\u00d7]*+(?:{_VESSELS}|ships? of\b)|\b{_VESSELS}\W++(?:x ?)?[0-9]",
    ],
    'write it as "spacing: apart", "spacing: corners" or "spacing: touching"': [
        r"\b(?:spacing|abstand|touching)\b|^\W*+(?:variant|rules?|gap) *+[:=](?! *+(?:classic|standard|link)?\W*+$)",
        rf"(?=.*{_CONTACT}).*(?:[:=] *+\w++\W*+$|\b(?:{_FLEET_WORDS}|may|can|allowed|at|not?)s?\b)|^\W*+{_CONTACT}",
    ],
}


def refuse_clues(titles: Iterable[TextLine]) -> None:
    tallies = 0
    for line in titles:
        text = re.sub(_DATE_OR_TIME, "date", re.sub(r"\S*://\S*", "link", normalize("NFKC", line.text[:300])))
        # A fleet in any language, at one kind of ship a line: "Dreier: 1", "Zweier: 2", "Einer: 3".
        tallies += bool(re.fullmatch(r"\W*+[^\W\d]\D*+[1-9]\W*+|\W*+[1-9]\D++", text))
        for advice, patterns in _CLUES.items():
            is_tally = tallies == _FEWEST_KINDS_OF_SHIP and advice is _WRITE_A_FLEET
            if is_tally or any(re.search(pattern, text, re.IGNORECASE) for pattern in patterns):
                shown = quoted(line.text.strip(" \t,;"))
                raise line.fault(f"{shown} may be a clue, and is not read: remove it or, in the text form, {advice}")


def below_titles(lines: Sequence[TextLine], starts_puzzle: Callable[[TextLine], object]) -> list[TextLine]:
    start = next((index for index, line in enumerate(lines) if starts_puzzle(line)), len(lines))
    refuse_clues(lines[:start])
    return list(lines[start:])
