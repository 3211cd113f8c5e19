"""The text of the puzzlekit solver and its data set. Column counts come first, and ends are compass points.

A Digital puzzle has a grid of weights in place of the grid of hints.
"""

import re
from collections.abc import Iterable

from bsolve.formats.lines import Reading, TextLine, check_height, from_numbers, is_numbers
from bsolve.formats.puzzles.titles import below_titles
from bsolve.formats.puzzles.writing import Capacity, answer_grid, cannot_hold, hint_grid, ships_of, tally_of, text_of
from bsolve.formats.symbols import alphabet
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import parse_size
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Variant

_HINTS = alphabet(water="x", single="o", middle="m", top="n", bottom="s", left="w", right="e")
CAPACITY = Capacity(_HINTS, (Variant.DIGITAL,))


def recognises(lines: list[TextLine]) -> bool:
    body = from_numbers(lines)
    if (
        len(body) < 4
        or len(body[0].words) < 2
        or not all(re.fullmatch(r"[-0-9\s,;]++", line.text) for line in body[1:3])
    ):
        return False
    gives_width = body[0].words[1] == str(len(body[1].words))
    if is_numbers(body[3]):
        has_empty_cells = any(re.search(r"[\t,;] *+[\t,;]", line.text) for line in body[1:4])
        return not has_empty_cells and (
            gives_width or body[0].words[0] == str(len(body[2].words)) == str(len(body) - 3)
        )
    # Our text form may start with a line of numbers too, but it has a count on every row of its grid.
    return not re.search("(?i)[0-9?:]|fleet", body[3].text) and (gives_width or bool(body[2].text.strip("- ")))


def read(lines: list[TextLine]) -> Reading:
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
    # An answer repeats the first line, with any zeros at the end of its fleet.
    draft = Reading(rows, cols, head.fleet(head.words[2:]), dialect=" ".join(head.words))
    if is_numbers(grid[0]):
        return draft._replace(
            more={"weights": [[line.whole(word, "a weight") for word in line.words] for line in grid]}
        )
    hints = [hint for row, line in enumerate(grid) for hint in line.hints(row, line.words, width, _HINTS, "-")]
    return draft._replace(hints=hints)


def write(puzzle: Puzzle, dialect: str | None) -> str:
    head = [puzzle.height, puzzle.width, *(tally_of(ships_of(puzzle)) or [0])]
    counts = [["-" if count is None else count for count in side] for side in (puzzle.cols, puzzle.rows)]
    if puzzle.weights and puzzle.hints:
        raise cannot_hold("hints together with weights")
    return text_of([head, *counts, *(puzzle.weights or hint_grid(puzzle, _HINTS, "-"))], " ")


def write_answer(puzzle: Puzzle, ships: list[Placement], dialect: str | None) -> str:
    head: Iterable[object] = [puzzle.height, puzzle.width, *(tally_of(ship.length for ship in ships) or [0])]
    if dialect and dialect[0].isdecimal():
        head = [dialect]
    return text_of([head, *answer_grid(puzzle, ships, _HINTS, "-")], " ")
