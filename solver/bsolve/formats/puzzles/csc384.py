"""Files of the University of Toronto's course CSC384, in its older letters or its newer arrows."""

from collections.abc import Iterable

from bsolve.formats.lines import Reading, TextLine, check_height, from_numbers, is_numbers
from bsolve.formats.puzzles.titles import below_titles
from bsolve.formats.puzzles.writing import Capacity, answer_grid, cannot_hold, hint_grid, ships_of, tally_of, text_of
from bsolve.formats.symbols import Alphabet, alphabet
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Puzzle

# Water comes first in each. `.` is known water, and `0` is a cell without a hint.
_ALPHABETS = {
    "arrows": alphabet(water=".", single="S", middle="M", top="^", bottom="v", left="<", right=">"),
    "letters": alphabet(water="W", single="S", middle="M", top="T", bottom="B", left="L", right="R"),
}
_EITHER = _ALPHABETS["arrows"] | _ALPHABETS["letters"]
CAPACITY = Capacity(_EITHER, hidden_counts=False, largest_count=9, longest_ship=5, square_only=True)


def recognises(lines: list[TextLine]) -> bool:
    # Several tabs are the empty cells of a spreadsheet, beside one count. So are spaces, in a grid of many lines.
    body = [line.text for line in from_numbers(lines)]
    if len(body) < 2 or (len(body[0].strip()) == 1 and len(body) > 4):
        return False
    return all(text.strip().isdecimal() and "\t\t" not in text for text in body[:2])


def read(lines: list[TextLine]) -> Reading:
    body = [TextLine(line.number, line.text.strip()) for line in from_numbers(below_titles(lines, is_numbers))]
    if len(body) < 3:
        raise lines[-1].fault("three lines of digits should come first: row counts, column counts and the fleet")
    row_line, col_line, fleet_line, *grid = body
    rows, cols = row_line.counts(row_line.text, "row"), col_line.counts(col_line.text, "column")
    if len(rows) != len(cols):
        raise col_line.fault(f"there are {len(rows)} row counts and {len(cols)} column counts, but boards are square")
    fleet = fleet_line.fleet(fleet_line.text)
    check_height(grid, len(rows), fleet_line)
    hints = [hint for row, line in enumerate(grid) for hint in line.hints(row, line.text, len(cols), _EITHER, "0")]
    return Reading(rows, cols, fleet, hints, _alphabet(grid))


def _alphabet(grid: list[TextLine]) -> str | None:
    """The alphabet, unless the hints are in both or in neither."""
    used = {symbol.upper() for line in grid for symbol in line.text} - set("0SM")
    shown = [name for name, symbols in _ALPHABETS.items() if used & set(map(str.upper, symbols))]
    return shown[0] if len(shown) == 1 else None


def _symbols(dialect: str | None) -> Alphabet:
    return _ALPHABETS.get(dialect or "", _ALPHABETS["arrows"])


def write(puzzle: Puzzle, dialect: str | None) -> str:
    tally = tally_of(ships_of(puzzle))
    for length, number in enumerate(tally, 1):
        if number > 9:
            raise cannot_hold(f"{number} ships of length {length}: it has at most 9 of each")
    padded = tally + [0] * (4 - len(tally))
    return text_of([puzzle.rows, puzzle.cols, padded, *hint_grid(puzzle, _symbols(dialect), "0")])


def write_answer(puzzle: Puzzle, ships: Iterable[Placement], dialect: str | None) -> str:
    symbols = _symbols(dialect)
    return text_of(answer_grid(puzzle, ships, symbols, next(iter(symbols))))
