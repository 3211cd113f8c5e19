"""What the variants add to a board in the terminal: text in its cells, and a key under it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import assert_never

from bsolve.publish.terminal import Look
from bsolve.puzzle.grid import UNKNOWN, WATER
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.shapes import Cell, Shape, Ship
from bsolve.puzzle.terms import CORNER_PIECES, PIECES, HintKind, Variant
from bsolve.puzzle.words import cell_name, column_name, counted, listed

_HOLLOW = dict(zip(PIECES, "○◇◁▷△▽◿◺◹◸", strict=True))
_WIDEST_FLEET = 79


def cell_numbers(puzzle: Puzzle) -> dict[Cell, str]:
    """The minesweeper numbers and the lighthouses. Like hints, they are drawn in brackets."""
    numbers: dict[Cell, list[str]] = defaultdict(list)
    for sign, clues in (("", puzzle.minesweeper), ("*", puzzle.lighthouses)):
        for clue in dict.fromkeys(clues):
            numbers[clue.row, clue.col].append(f"{sign}{clue.count}")
    # Three or more in one cell contradict one another, which two are enough to show.
    return {cell: ",".join(texts[:2]) for cell, texts in numbers.items()}


def cell_labels(puzzle: Puzzle, grid: Sequence[str]) -> dict[Cell, str]:
    """What follows each cell's symbol: its weight, unless it is water, and its region's letter."""
    numbers = cell_numbers(puzzle)
    labels = {
        (row, col): str(weight)
        for row, weights in enumerate(puzzle.weights or ())
        for col, weight in enumerate(weights)
        if grid[row][col] != WATER and (row, col) not in numbers
    }
    for region, letter in zip(puzzle.regions, _letters(puzzle), strict=True):
        if letter:
            labels |= {cell: labels.get(cell, "") + letter for cell in region.cells}
    return labels


def open_outlines(puzzle: Puzzle, grid: Sequence[str], look: Look) -> dict[Cell, str]:
    """An outline is drawn until its cell is settled."""
    return {
        (each.row, each.col): _outline(each.kind, look)
        for each in puzzle.outlines
        if grid[each.row][each.col] == UNKNOWN
    }


def _outline(piece: HintKind, look: Look) -> str:
    return _HOLLOW[piece] if look.unicode else f"{UNKNOWN}{look.symbols[piece]}"


def _letters(puzzle: Puzzle) -> Iterator[str | None]:
    """A region that overlaps a lettered one gets no letter, and the key names its cells."""
    lettered: set[Cell] = set()
    for index, region in enumerate(puzzle.regions):
        if lettered.isdisjoint(region.cells):
            lettered.update(region.cells)
            yield column_name(index).lower()
        else:
            yield None


def variant_key(puzzle: Puzzle, grid: Sequence[str], look: Look) -> Iterator[str]:
    """What a reader needs to know about each variant in the picture."""
    for variant in puzzle.variants:
        match variant:
            case Variant.DIGITAL:
                yield look.paragraph("A count is the sum of the weights under the ships in its row or column.")
            case Variant.MINESWEEPER:
                yield look.paragraph("[N] is water, with N ship cells among its eight neighbours.")
            case Variant.LIGHTHOUSES:
                yield look.paragraph("[*N] is a lighthouse: water all round, and N ship cells in its row and column.")
            case Variant.REGIONS:
                yield from _regions(puzzle, look)
            case Variant.RETROGRADE:
                if open_outlines(puzzle, grid, look):
                    end, middle = _outline(HintKind.TOP, look), _outline(HintKind.MIDDLE, look)
                    yield look.paragraph(f"An outline, such as {end} or the middle {middle}, is that piece or water.")
            case Variant.SHAPES:
                yield from _shapes(puzzle, look)
            case _:
                assert_never(variant)


def _regions(puzzle: Puzzle, look: Look) -> Iterator[str]:
    regions = list(zip(puzzle.regions, _letters(puzzle), strict=True))
    counts = ", ".join(f"{letter}={region.count}" for region, letter in regions if letter)
    yield look.paragraph(f"Ship cells in each lettered region, where a is region 1: {counts}.")
    for number, (region, letter) in enumerate(regions, 1):
        if not letter:
            cells = listed([cell_name(*cell) for cell in region.cells])
            yield look.paragraph(f"Region {number} has {counted(region.count, 'ship cell')} among {cells}.")


def _shapes(puzzle: Puzzle, look: Look) -> Iterator[str]:
    corners = f"{' '.join(look.symbols[piece] for piece in CORNER_PIECES)} are corners."
    if puzzle.fleet == "any":
        yield corners
        return
    yield look.paragraph(f"{corners} The fleet, whose ships may be turned and mirrored:")
    bands: list[list[list[str]]] = [[]]
    for ship, number in Counter(puzzle.fleet).items():
        drawn = _drawn_ship(ship, number, look)
        if bands[-1] and sum(len(each[0]) for each in [*bands[-1], drawn]) > (look.columns or _WIDEST_FLEET):
            bands.append([])
        bands[-1].append(drawn)
    yield "\n\n".join(map(_side_by_side, bands))


def _drawn_ship(ship: Ship, number: int, look: Look) -> list[str]:
    """Lines of one width, with a margin on the left."""
    rows = ship.split("/") if isinstance(ship, Shape) else ["X" * ship]
    lines = [" ".join(row).replace("X", look.symbols[HintKind.MIDDLE]).replace(WATER, " ") for row in rows]
    lines[0] += f" x{number}" * (number > 1)
    return [f"    {line}".ljust(4 + len(lines[0])) for line in lines]


def _side_by_side(ships: list[list[str]]) -> str:
    return "\n".join(
        "".join(line.ljust(len(ship[0])) for ship, line in zip(ships, lines, strict=True)).rstrip()
        for lines in zip_longest(*ships, fillvalue="")
    )
