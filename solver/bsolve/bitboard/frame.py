"""Sets of cells as Python ints, so that one operation covers the whole board.

Cell (row, col) is bit `row * stride + col`. Each row ends in a padding bit that is never a cell, so a shift cannot
carry a ship from one row into the next. A direction is a *step*: 1 along a row, `stride` down a column.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_

from bsolve.puzzle.grid import SHIP, UNKNOWN, WATER, Grid
from bsolve.puzzle.placement import Cell, Placement, placement_on
from bsolve.puzzle.terms import Direction, Spacing

_DRAWN = str.maketrans("10", SHIP + WATER)


def indices(mask: int) -> list[int]:
    """The set bits' numbers, in reading order."""
    found = []
    while mask:
        top = mask.bit_length() - 1
        found.append(top)
        mask ^= 1 << top
    found.reverse()
    return found


def bits(mask: int) -> list[int]:
    """Each cell by itself, in reading order."""
    found = []
    while mask:
        found.append(first := mask & -mask)
        mask ^= first
    return found


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def runs_by_length(cells: int, step: int) -> Iterator[tuple[int, int]]:
    """For each length from 2 up, the first cells of the unbroken runs of exactly that length."""
    starts = cells & cells >> step & ~(cells << step)
    length = 2
    while starts:
        longer = starts & cells >> length * step
        if longer != starts:
            yield length, starts ^ longer
        starts = longer
        length += 1


class Frame:
    """The geometry of one board size."""

    __slots__ = ("bars", "columns", "full", "height", "layer", "rows", "size", "steps", "stride", "width")

    def __init__(self, height: int, width: int) -> None:
        self.height, self.width = height, width
        self.stride = stride = width + 1
        self.size = height * stride
        # Boards stacked in one int lie this far apart, with a padding row between them.
        self.layer = self.size + stride
        self.steps = (1, stride)
        # bars[step][length] is a ship in the top left corner.
        self.bars = {
            step: [((1 << length * step) - 1) // ((1 << step) - 1) for length in range(max(height, width) + 1)]
            for step in self.steps
        }
        self.rows = [self.bars[1][width] << row * stride for row in range(height)]
        self.columns = [self.bars[stride][height] << col for col in range(width)]
        self.full = sum(self.rows)

    def bit(self, row: int, col: int) -> int:
        return 1 << row * self.stride + col

    def mask(self, cells: Iterable[Cell]) -> int:
        return sum(self.bit(row, col) for row, col in cells)

    def cells(self, mask: int) -> list[Cell]:
        return [divmod(index, self.stride) for index in indices(mask)]

    def read(self, grid: Sequence[str], mark: str = SHIP) -> int:
        """The cells of the grid that hold this mark."""
        digits = {ord(other): "01"[other == mark] for other in (SHIP, WATER, UNKNOWN)}
        return int("0".join(grid).translate(digits)[::-1], 2)

    def grid(self, ship: int, unknown: int = 0) -> Grid:
        text = f"{ship:0{self.size}b}"[::-1].translate(_DRAWN)
        if unknown:
            marks = list(text)
            for index in indices(unknown):
                marks[index] = UNKNOWN
            text = "".join(marks)
        return [text[start : start + self.width] for start in range(0, self.size, self.stride)]

    def sides(self, cells: int) -> int:
        return (cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride) & self.full

    def corners(self, cells: int) -> int:
        beside = cells << 1 | cells >> 1
        return (beside << self.stride | beside >> self.stride) & self.full

    def halo(self, cells: int, spacing: Spacing) -> int:
        """The cells, with those around them that no other ship may cover."""
        if spacing is Spacing.APART:
            wide = cells | cells << 1 | cells >> 1
            return (wide | wide << self.stride | wide >> self.stride) & self.full
        return cells | self.sides(cells) if spacing is Spacing.CORNERS else cells

    @lru_cache(maxsize=4096)  # noqa: B019 (frames are cached too)
    def placement(self, start: int, length: int, step: int) -> Placement:
        row, col = divmod(start, self.stride)
        return Placement(row, col, length, Direction.HORIZONTAL if step == 1 or length == 1 else Direction.VERTICAL)

    def placement_on(self, cover: int) -> Placement:
        return placement_on(self.cells(cover))

    def spread(self, seed: int, within: int) -> int:
        """The cells of `within` that the seed reaches through shared edges."""
        reached = seed & within
        while more := self.sides(reached) & within & ~reached:
            reached |= more
        return reached

    def joined(self, cells: int) -> Iterator[int]:
        """The groups of cells that share edges, in reading order."""
        while cells:
            yield (group := self.spread(cells & -cells, cells))
            cells ^= group

    def ships(self, cells: int) -> list[Placement]:
        """Cuts the cells into straight ships: the runs along rows, then the runs down what is left, then singles."""
        ships = []
        for step in self.steps:
            for length, starts in runs_by_length(cells, step):
                ships += [self.placement(start, length, step) for start in indices(starts)]
                cells ^= starts * self.bars[step][length]
        return ships + [self.placement(start, 1, 1) for start in indices(cells)]


frame_of = lru_cache(maxsize=64)(Frame)
