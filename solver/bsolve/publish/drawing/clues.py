"""The variants' clues, drawn in the cells. The unit is one cell, from the grid's top left corner."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from typing import assert_never

from bsolve.publish.drawing.lettering import CAP_HEIGHT, centred, text_width
from bsolve.publish.drawing.pieces import outline
from bsolve.publish.drawing.scene import (
    BLACK,
    DARK,
    WHITE,
    Figure,
    Linework,
    Mark,
    Point,
    Text,
    polyline,
    rectangle,
    rounded_square,
    wave,
)
from bsolve.puzzle.schema import Puzzle, Region
from bsolve.puzzle.shapes import SIDES, Cell
from bsolve.puzzle.terms import HintKind, Variant
from bsolve.puzzle.words import column_name

NUMBER_SIZE = 0.63
# The width that a number may take in a cell, which is enough for two digits.
_ROOM = 0.76


def variant_marks(puzzle: Puzzle, pieces: Mapping[Cell, HintKind], small: float) -> Iterator[Mark]:
    """To go over `pieces`, which is all that is filled in. `small` is the size of a region's number."""
    tags = _region_tags(puzzle.regions, pieces.keys() | numbered_cells(puzzle)) if puzzle.regions else {}
    for variant in puzzle.variants:
        match variant:
            case Variant.DIGITAL:
                yield from _weights(puzzle, pieces, tags)
            case Variant.MINESWEEPER:
                for clue in puzzle.minesweeper:
                    yield number(clue.count, clue.col + 0.5, clue.row + 0.5)
                    if puzzle.weights:
                        yield ripple(BLACK).at(clue.col, clue.row)
            case Variant.LIGHTHOUSES:
                for clue in puzzle.lighthouses:
                    yield _lamp().at(clue.col, clue.row)
                    yield number(clue.count, clue.col + 0.5, clue.row + 0.5, room=0.56)
            case Variant.REGIONS:
                yield from _regions(puzzle.regions, tags, small)
            case Variant.RETROGRADE:
                yield from _outlines(puzzle, pieces)
            case Variant.SHAPES:
                pass
            case _:
                assert_never(variant)


def numbered_cells(puzzle: Puzzle) -> set[Cell]:
    """Those whose number says that they are water."""
    return {(clue.row, clue.col) for clue in (*puzzle.minesweeper, *puzzle.lighthouses)}


def number(value: int, x: float, y: float, ink: float = BLACK, *, bold: bool = True, room: float = _ROOM) -> Text:
    return centred(str(value), x, y, min(NUMBER_SIZE, room / text_width(str(value), 1, True)), ink, bold=bold)


def edges(cells: Collection[Cell], inset: float = 0) -> Iterator[tuple[Point, Point]]:
    """The sides of each patch of these cells, a cell's length at a time, drawn in by `inset`."""

    def end(row: int, col: int, out: Cell, way: int) -> Point:
        down, across = way * out[1], way * out[0]
        goes_on, turns_out = (row + down, col + across) in cells, (row + down + out[0], col + across + out[1]) in cells
        along = 0.5 + (inset * turns_out if goes_on else -inset)
        return col + 0.5 + out[1] * (0.5 - inset) + across * along, row + 0.5 + out[0] * (0.5 - inset) + down * along

    for row, col in sorted(cells):
        for out in SIDES:
            if (row + out[0], col + out[1]) not in cells:
                yield end(row, col, out, -1), end(row, col, out, 1)


@cache
def ripple(ink: float) -> Figure:
    """Water, under a number."""
    return Figure(1, 1, [Linework([wave(0.18, 0.86, 0.64, 2)], stroke=ink, weight=0.045)], shared=True)


def _weights(puzzle: Puzzle, pieces: Mapping[Cell, HintKind], tagged: Collection[Cell]) -> Iterator[Text]:
    taken = numbered_cells(puzzle) | {(hint.row, hint.col) for hint in puzzle.hints if hint.kind == HintKind.WATER}
    for row, weights in enumerate(puzzle.weights or ()):
        for col, weight in enumerate(weights):
            if (row, col) not in taken:
                on_ship = pieces.get((row, col), HintKind.WATER) != HintKind.WATER
                ink, room = (WHITE, 0.6) if on_ship else (DARK, _ROOM)
                text = number(weight, col + 0.5, row + 0.5, ink, bold=on_ship, room=room)
                yield replace(text, y=row + 0.84, size=text.size * 0.7) if (row, col) in tagged else text


def _outlines(puzzle: Puzzle, pieces: Mapping[Cell, HintKind]) -> Iterator[Mark]:
    numbered = numbered_cells(puzzle)
    for clue in puzzle.outlines:
        if (cell := (clue.row, clue.col)) not in numbered and pieces.get(cell) != clue.kind:
            yield outline(clue.kind).at(clue.col, clue.row)


@cache
def _lamp() -> Figure:
    """A ring, with a beam along its row and its column each way."""
    tip = ((0.5, 0), (0.35, 0.13), (0.35, -0.13), (0.5, 0))
    beams = [polyline(*((0.5 + x * out + y * off, 0.5 + y * out + x * off) for out, off in tip)) for y, x in SIDES]
    ring = Linework([rounded_square(0.14, 0.14, 0.72, [0.36] * 4)], WHITE, BLACK, 0.045)
    return Figure(1, 1, [Linework(beams, BLACK), ring], shared=True)


def _region_tags(regions: Sequence[Region], occupied: Collection[Cell]) -> dict[Cell, str]:
    """A border cannot show a region that overlaps another or is in parts, so each of its cells gets a letter."""
    owners = Counter(cell for region in regions for cell in region.cells)
    tags, letters = defaultdict[Cell, list[str]](list), (column_name(index).lower() for index in count())
    for region in regions:
        is_plain = _is_one_patch(region.cells) and all(owners[cell] == 1 for cell in region.cells)
        letter, first = "" if is_plain else next(letters), min(region.cells, key=lambda cell: (cell in occupied, cell))
        for cell in region.cells if letter else [first]:
            tags[cell].append(f"{letter}={region.count}".lstrip("=") if cell == first else letter)
    return {cell: " ".join(texts) for cell, texts in tags.items()}


def _regions(regions: Sequence[Region], tags: Mapping[Cell, str], size: float) -> Iterator[Mark]:
    sides = [polyline(*edge) for region in regions for edge in edges(set(region.cells), 0.037)]
    yield Linework(sides, stroke=DARK, weight=0.074)
    for (row, col), text in tags.items():
        fitted = min(size, 0.8 / text_width(text, 1, True))
        width, height = text_width(text, fitted, True), fitted * CAP_HEIGHT
        yield Linework([rectangle(col + 0.07, row + 0.07, width + 0.08, height + 0.1)], WHITE)
        yield Text(text, col + 0.11, row + 0.12 + height, fitted, bold=True)


def _is_one_patch(cells: Collection[Cell]) -> bool:
    left = set(cells)
    reached = [left.pop()]
    for row, col in reached:
        reached += (near := {(row + down, col + across) for down, across in SIDES} & left)
        left -= near
    return not left
