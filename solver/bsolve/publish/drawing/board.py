"""The grid, its counts and what lies in its cells. The unit is one cell, from the grid's top left corner."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from bsolve.publish.drawing.clues import NUMBER_SIZE, edges, number, numbered_cells, ripple, variant_marks
from bsolve.publish.drawing.lettering import centred
from bsolve.publish.drawing.pieces import piece
from bsolve.publish.drawing.scene import (
    BLACK,
    DARK,
    GREY,
    PALE,
    WHITE,
    Figure,
    Linework,
    Mark,
    Text,
    polyline,
    rectangle,
)
from bsolve.publish.rules import shows_counts
from bsolve.publish.shapes import hinted_cells
from bsolve.puzzle.placement import Cell
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import HintKind
from bsolve.puzzle.words import column_name

# The room that the counts take, to the right and below, and that the cells' names take, to the left and above.
COUNTS = 0.9
LABELS = 0.7
SMALL_TEXT = 0.42


def board(
    puzzle: Puzzle,
    found: Mapping[Cell, HintKind] | None = None,
    *,
    under: Iterable[Mark] = (),
    over: Iterable[Mark] = (),
    labelled: bool = False,
    small: float = SMALL_TEXT,
    hidden: str = "?",
) -> Figure:
    """The puzzle as it is set, with the pieces that a solver has `found`, and other marks `under` and `over` it.

    `small` is the size of the lines' names and the regions' numbers. `hidden` stands for a hidden count.
    """
    hinted, found = hinted_cells(puzzle), found or {}
    marks = [*under, *_found(puzzle, found, hinted), grid_lines(puzzle.height, puzzle.width).at(0, 0)]
    marks += [_piece(puzzle, kind, BLACK).at(col, row) for (row, col), kind in hinted.items()]
    marks += [*variant_marks(puzzle, {**found, **hinted}, small), *over]
    room = COUNTS if shows_counts(puzzle) else 0
    marks += [*(_counts(puzzle, hidden) if room else ()), *(_labels(puzzle, small) if labelled else ())]
    figure = Figure(puzzle.width + room, puzzle.height + room, marks)
    return Figure(figure.width + LABELS, figure.height + LABELS, [figure.at(LABELS, LABELS)]) if labelled else figure


def compact_answer(height: int, width: int, pieces: Mapping[Cell, HintKind]) -> Figure:
    """Ships alone, on lines heavy enough to print small."""
    marks = [piece(kind).at(col, row) for (row, col), kind in pieces.items() if kind != HintKind.WATER]
    return Figure(width, height, [grid_lines(height, width, 0.045, GREY).at(0, 0), *marks])


@lru_cache(maxsize=128)
def grid_lines(height: int, width: int, weight: float = 0.028, ink: float = DARK) -> Figure:
    lines = [polyline((0, row), (width, row)) for row in range(1, height)]
    lines += [polyline((col, 0), (col, height)) for col in range(1, width)]
    frame = Linework([rectangle(0, 0, width, height)], stroke=BLACK, weight=weight * 2.6)
    return Figure(width, height, [Linework(lines, stroke=ink, weight=weight), frame], shared=True)


def shading(cells: Iterable[Cell], ink: float = PALE) -> Linework:
    return Linework([rectangle(col, row, 1, 1) for row, col in cells], fill=ink)


def border(cells: Iterable[Cell]) -> Linework:
    """A heavy line round each patch of these cells."""
    return Linework([polyline(*edge) for edge in edges(set(cells))], stroke=BLACK, weight=0.1)


def heat(puzzle: Puzzle, shares: Sequence[Sequence[float]], *, exact: bool) -> Iterator[Mark]:
    """Each cell's share as a tint and as a percentage, so that a photocopy loses nothing."""
    given = hinted_cells(puzzle).keys() | numbered_cells(puzzle)
    for row, line in enumerate(shares):
        for col, share in enumerate(line):
            if (row, col) not in given:
                yield shading([(row, col)], round(WHITE - 0.85 * share, 3))
                ink = WHITE if share > 0.6 else BLACK
                yield centred(_percentage(share, exact), col + 0.5, row + 0.5, 0.36, ink, bold=share > 0)


def _percentage(share: float, exact: bool) -> str:
    """0 and 100 mean never and always, so nothing is rounded to them, and no estimate claims them."""
    if 0.01 <= share <= 0.99 or (exact and share in (0, 1)):
        return f"{share * 100:.0f}"
    return "<1" if share < 0.01 else ">99"


def _found(puzzle: Puzzle, found: Mapping[Cell, HintKind], hinted: Mapping[Cell, HintKind]) -> Iterator[Mark]:
    """Lighter than the hints, which go on top."""
    numbered = numbered_cells(puzzle)
    for (row, col), kind in found.items():
        hint = hinted.get((row, col))
        if kind != HintKind.WATER and (hint is None or hint == HintKind.SHIP != kind):
            yield _piece(puzzle, kind, DARK + 0.07).at(col, row)
        elif hint is None and (row, col) not in numbered:
            yield (ripple(GREY) if puzzle.weights else piece(kind, GREY)).at(col, row)


def _piece(puzzle: Puzzle, kind: HintKind, ink: float) -> Figure:
    """A diamond grows to hold its cell's weight."""
    figure = piece(kind, ink)
    return Figure(1, 1, [figure.at(-0.2, -0.2, 1.4)]) if kind == HintKind.SHIP and puzzle.weights else figure


def _counts(puzzle: Puzzle, hidden: str) -> Iterator[Text]:
    places = [(count, puzzle.width + 0.52, row + 0.5) for row, count in enumerate(puzzle.rows)]
    places += [(count, col + 0.5, puzzle.height + 0.52) for col, count in enumerate(puzzle.cols)]
    for count, x, y in places:
        if count is not None:
            yield number(count, x, y)
        elif hidden:
            yield centred(hidden, x, y, NUMBER_SIZE, DARK)


def _labels(puzzle: Puzzle, size: float) -> Iterator[Text]:
    yield from (centred(column_name(col), col + 0.5, -0.38, size, DARK) for col in range(puzzle.width))
    yield from (centred(str(row + 1), -0.42, row + 0.5, size, DARK) for row in range(puzzle.height))
