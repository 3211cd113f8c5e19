"""What the readers of lines share: numbered lines, numbers and rows of hints."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import dropwhile
from typing import NamedTuple

from bsolve.formats.reading import LineError
from bsolve.formats.registry import SEPARATOR
from bsolve.formats.symbols import Alphabet
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import parse_fleet
from bsolve.puzzle.limits import MAX_PUZZLE_SIDE
from bsolve.puzzle.schema import Hint
from bsolve.puzzle.shapes import Ship
from bsolve.puzzle.terms import HintKind
from bsolve.puzzle.values import quoted
from bsolve.puzzle.words import counted

type Counts = list[int | None]

_GAPS = str.maketrans(',;|│"', "     ")
SEPARATOR_ADVICE = f"between two puzzles, put a line of {SEPARATOR}"


class TextLine(NamedTuple):
    """A line that is not blank, without its line end."""

    number: int
    text: str

    @property
    def words(self) -> list[str]:
        return self.text.translate(_GAPS).split()

    @property
    def fields(self) -> list[str]:
        """A spreadsheet's cells, with the empty ones."""
        delimiter = next((mark for mark in "\t;" if mark in self.text), ",")
        return [field.strip(' "') for field in self.text.split(delimiter)]

    def fault(self, cause: str) -> LineError:
        return LineError(self.number, cause)

    def whole(self, word: str, what: str) -> int:
        if not is_number(word):
            raise self.fault(f"{what} must be a whole number, 0 or more, not {quoted(word)}")
        return int(word)

    def counts(self, words: Sequence[str], what: str, hidden: Sequence[str] = ()) -> Counts:
        if not 1 <= len(words) <= MAX_PUZZLE_SIDE:
            raise self.fault(f"there are {len(words):,} {what} counts, and the limit is 1 to {MAX_PUZZLE_SIDE} a side")
        return [None if word in hidden else self.whole(word, f"a {what} count") for word in words]

    def fleet(self, tally: Sequence[str]) -> list[Ship]:
        """The fleet from the number of ships of length 1, of length 2, and so on."""
        if len(tally) > MAX_PUZZLE_SIDE:
            raise self.fault(f"the fleet lists {len(tally):,} lengths, and the limit is {MAX_PUZZLE_SIDE}")
        numbers = {length: self.whole(word, "a number of ships") for length, word in enumerate(tally, 1)}
        try:
            return parse_fleet(numbers)
        except InputError as error:
            raise self.fault(str(error)) from None

    def kind(self, symbol: str, symbols: Alphabet) -> HintKind:
        """The hint that a symbol stands for, in either case."""
        kind = symbols.get(symbol) or symbols.get(symbol.upper()) or symbols.get(symbol.lower())
        if kind is None:
            raise self.fault(f"{quoted(symbol)} is not a hint in this format, which has {' '.join(symbols)}")
        return kind

    def hints(self, row: int, cells: Sequence[str], width: int, symbols: Alphabet, blank: str) -> list[Hint]:
        """The hints in one row of a grid."""
        if len(cells) != width:
            found = f"{counted(len(cells), 'cell')}, but the board has {counted(width, 'column')}"
            raise self.fault(f"row {row + 1} of the grid has {found}")
        return [
            Hint(row=row, col=col, kind=self.kind(cell, symbols)) for col, cell in enumerate(cells) if cell != blank
        ]


class Reading(NamedTuple):
    """What a reader found, before it is checked as a puzzle.

    `fleet` is None if the input does not give it. `dialect` is whatever an answer must copy from the input.
    `more` holds the puzzle's other JSON keys.
    """

    rows: Counts
    cols: Counts
    fleet: object
    hints: Iterable[Hint] = ()
    dialect: str | None = None
    more: Mapping[str, object] = {}


def is_number(word: str) -> bool:
    return word.isascii() and word.isdecimal() and len(word) <= 9


def is_numbers(line: TextLine) -> bool:
    return bool(re.fullmatch(r"[\s,;]*+[0-9][0-9\s,;]*+", line.text))


def from_numbers(lines: Iterable[TextLine]) -> list[TextLine]:
    """From the first line that holds only numbers. A damaged one before it leaves too few lines, which is reported."""
    return [line for line in dropwhile(lambda line: not is_numbers(line), lines) if line.words]


def check_height(grid: Sequence[TextLine], height: int, above: TextLine) -> None:
    if len(grid) > height:
        raise grid[height].fault(f"the grid's {counted(height, 'row')} ended before this line; {SEPARATOR_ADVICE}")
    if len(grid) < height:
        raise (above, *grid)[-1].fault(f"the grid ends here, after {len(grid)} of its {counted(height, 'row')}")
