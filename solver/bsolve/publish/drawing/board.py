"""The grid, its counts and what lies in its cells. The unit is one cell, from the grid's top left corner."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from bsolve.publish.drawing.lettering import CAP_HEIGHT
from bsolve.publish.drawing.pieces import piece, whole_ship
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
from bsolve.publish.shapes import hinted_cells
from bsolve.puzzle.placement import Cell, Placement
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import HintKind
from bsolve.puzzle.words import column_name

# The room that the counts take, to the right and below, and that the cells' names take, to the left and above.
COUNTS = 0.9
LABELS = 0.7
COUNT_SIZE = 0.63
LABEL_SIZE = 0.42


def board(
    puzzle: Puzzle, under: Iterable[Mark] = (), over: Iterable[Mark] = (), *, labels: float = 0, hidden: str = "?"
) -> Figure:
    """The puzzle as it is set, with other marks `under` and `over` its grid lines.

    `labels` is the size of the rows' and columns' names, if they are wanted. `hidden` stands for a hidden count.
    """
    hints = [piece(kind).at(col, row) for (row, col), kind in hinted_cells(puzzle).items()]
    marks = [*under, grid_lines(puzzle.height, puzzle.width).at(0, 0), *hints, *over, *_counts(puzzle, hidden)]
    figure = Figure(puzzle.width + COUNTS, puzzle.height + COUNTS, marks)
    if not labels:
        return figure
    named = Figure(figure.width, figure.height, [*marks, *_labels(puzzle, labels)])
    return Figure(figure.width + LABELS, figure.height + LABELS, [named.at(LABELS, LABELS)])


def compact_answer(height: int, width: int, ships: Iterable[Placement]) -> Figure:
    """Ships alone, on lines heavy enough to print small."""
    marks = [whole_ship(ship.length, ship.direction).at(ship.col, ship.row) for ship in ships]
    return Figure(width, height, [grid_lines(height, width, 0.045, GREY).at(0, 0), *marks])


@lru_cache(maxsize=128)
def grid_lines(height: int, width: int, weight: float = 0.028, ink: float = DARK) -> Figure:
    lines = [polyline((0, row), (width, row)) for row in range(1, height)]
    lines += [polyline((col, 0), (col, height)) for col in range(1, width)]
    frame = Linework([rectangle(0, 0, width, height)], stroke=BLACK, weight=weight * 2.6)
    return Figure(width, height, [Linework(lines, stroke=ink, weight=weight), frame], shared=True)


def found_pieces(puzzle: Puzzle, pieces: Mapping[Cell, HintKind]) -> Iterator[Mark]:
    """What a solver has filled in: lighter than the hints, which `board` draws on top."""
    hinted = hinted_cells(puzzle)
    for (row, col), kind in pieces.items():
        hint = hinted.get((row, col))
        if hint is None or hint == HintKind.SHIP != kind:
            yield piece(kind, GREY if kind == HintKind.WATER else DARK + 0.07).at(col, row)


def shading(cells: Iterable[Cell], ink: float = PALE) -> Linework:
    return Linework([rectangle(col, row, 1, 1) for row, col in cells], fill=ink)


def border(cells: Iterable[Cell]) -> Linework:
    """A heavy line round each patch of these cells."""
    patch = set(cells)
    edges = []
    for row, col in sorted(patch):
        edges += [polyline((col, row + s), (col + 1, row + s)) for s in (0, 1) if (row + 2 * s - 1, col) not in patch]
        edges += [polyline((col + s, row), (col + s, row + 1)) for s in (0, 1) if (row, col + 2 * s - 1) not in patch]
    return Linework(edges, stroke=BLACK, weight=0.1)


def heat(puzzle: Puzzle, shares: Sequence[Sequence[float]]) -> Iterator[Mark]:
    """Each cell's share as a tint and as a percentage, so that a photocopy loses nothing."""
    hinted = hinted_cells(puzzle)
    for row, line in enumerate(shares):
        for col, share in enumerate(line):
            if (row, col) not in hinted:
                yield shading([(row, col)], round(WHITE - 0.85 * share, 3))
                ink = WHITE if share > 0.6 else BLACK
                yield _centred(_percentage(share), col + 0.5, row + 0.5, 0.36, ink, bold=share > 0)


def _percentage(share: float) -> str:
    """0 and 100 mean never and always, so nothing is rounded to them."""
    if 0 < share < 0.01:
        return "<1"
    return ">99" if 0.99 < share < 1 else f"{share * 100:.0f}"


def _counts(puzzle: Puzzle, hidden: str) -> Iterator[Text]:
    places = [(count, puzzle.width + 0.52, row + 0.5) for row, count in enumerate(puzzle.rows)]
    places += [(count, col + 0.5, puzzle.height + 0.52) for col, count in enumerate(puzzle.cols)]
    for count, x, y in places:
        if count is not None:
            yield _centred(str(count), x, y, min(COUNT_SIZE, 1.3 / len(str(count))), BLACK, bold=True)
        elif hidden:
            yield _centred(hidden, x, y, COUNT_SIZE, DARK)


def _labels(puzzle: Puzzle, size: float) -> Iterator[Text]:
    yield from (_centred(column_name(col), col + 0.5, -0.38, size, DARK) for col in range(puzzle.width))
    yield from (_centred(str(row + 1), -0.42, row + 0.5, size, DARK) for row in range(puzzle.height))


def _centred(text: str, x: float, y: float, size: float, ink: float, *, bold: bool = False) -> Text:
    return Text(text, x, y + size * CAP_HEIGHT / 2, size, bold, "middle", ink)
