"""The text of the puzzlekit solver and its data set. Column counts come first, and ends are compass points."""

import re
from collections import Counter
from collections.abc import Iterable

from bsolve.formats.lines import (
    Draft,
    TextLine,
    answer_grid,
    check_counts,
    check_height,
    fleet_tally,
    from_numbers,
    hint_grid,
    is_numbers,
    text_of,
)
from bsolve.formats.puzzles.titles import below_titles
from bsolve.formats.symbols import alphabet
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import parse_size
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Puzzle

_HINTS = alphabet(water="x", single="o", middle="m", top="n", bottom="s", left="w", right="e")


def recognises(lines: list[TextLine]) -> bool:
    # Our text form may start with a line of numbers too, but it has a count on every row of its grid.
    body = from_numbers(lines)
    if len(body) < 4 or len(body[0].words) < 2 or re.search("(?i)[0-9?:]|fleet", body[3].text):
        return False
    # Two lists of counts above a grid are not this format, unless the first gives the second's length.
    has_counts = [re.fullmatch(r"[-0-9\s,;]++", line.text) for line in body[1:3]]
    return all(has_counts) and (bool(body[2].text.strip("- ")) or body[0].words[1] == str(len(body[1].words)))


def read(lines: list[TextLine]) -> Draft:
    body = from_numbers(below_titles(lines, is_numbers))
    if len(body) < 3 or len(body[0].words) < 2:
        raise lines[0].fault("three lines should come first: the size and fleet, column counts, and row counts")
    head, col_line, row_line, *grid = body
    try:
        height, width = parse_size((head.whole(head.words[0], "the height"), head.whole(head.words[1], "the width")))
    except InputError as error:
        raise head.fault(str(error)) from None
    cols, rows = col_line.counts(col_line.words, "column", ["-"]), row_line.counts(row_line.words, "row", ["-"])
    for line, what, found, wanted in ((col_line, "column", len(cols), width), (row_line, "row", len(rows), height)):
        if found != wanted:
            raise line.fault(f"there are {found} {what} counts, but line {head.number} gives the size {height}x{width}")
    check_height(grid, height, row_line)
    hints = [hint for row, line in enumerate(grid) for hint in line.hints(row, line.words, width, _HINTS, "-")]
    # An answer repeats the first line, with any zeros at the end of its fleet.
    return Draft(rows, cols, head.fleet(head.words[2:]), hints, " ".join(head.words))


def write(puzzle: Puzzle, dialect: str | None) -> str:
    head = [puzzle.height, puzzle.width, *(fleet_tally(puzzle) or [0])]
    check_counts(puzzle, hidden=True)
    counts = [["-" if count is None else count for count in side] for side in (puzzle.cols, puzzle.rows)]
    return text_of([head, *counts, *hint_grid(puzzle, _HINTS, "-")], " ")


def write_answer(puzzle: Puzzle, ships: list[Placement], dialect: str | None) -> str:
    numbers = Counter(ship.length for ship in ships)
    head: Iterable[object] = [puzzle.height, puzzle.width, *(numbers[n + 1] for n in range(max(numbers, default=1)))]
    if dialect and dialect[0].isdecimal():
        head = [dialect]
    return text_of([head, *answer_grid(puzzle, ships, _HINTS, "-")], " ")
