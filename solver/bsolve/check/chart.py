"""A finished grid, held so that whole-board questions cost a few string or integer operations."""

import re
from collections.abc import Iterable, Iterator
from itertools import repeat

from bsolve.check.rows import ship_bits
from bsolve.puzzle.grid import SHIP, WATER, Grid
from bsolve.puzzle.shapes import PIECE_BY_JOINS, Cell
from bsolve.puzzle.terms import HintKind

_LONG_RUN = re.compile(f"{SHIP}{SHIP}+")


class Chart:
    """`text` is the rows end to end, with water after each and a row of it below. An *offset* is an index into `text`.

    The padding makes every neighbour a valid index: those of the top row are negative, and wrap round to water.
    """

    __slots__ = ("bits", "columns", "height", "rows", "stride", "text", "width")

    def __init__(self, grid: Grid) -> None:
        self.rows = grid
        self.height, self.width = len(grid), len(grid[0])
        self.stride = stride = self.width + 1
        self.text = text = WATER.join(grid) + WATER * (stride + 1)
        self.columns = [text[col::stride] for col in range(self.width)]
        self.bits = ship_bits(text)

    def bends(self) -> int:
        """The cells with a ship both beside them and above or below."""
        bits, stride = self.bits, self.stride
        return bits & (bits << 1 | bits >> 1) & (bits << stride | bits >> stride)

    def corner_contacts(self, sideways: int) -> int:
        """The cells that meet a ship one down and `sideways` (1 or -1) at the corner only."""
        bits, stride = self.bits, self.stride
        diagonal = bits & bits >> stride + sideways
        return diagonal and diagonal & ~(bits >> stride | (bits >> 1 if sideways > 0 else bits << 1))

    def long_runs(self) -> list[int]:
        """The length of each run of two or more cells, across or down."""
        return list(map(len, _LONG_RUN.findall(self.text + "".join(self.columns))))

    def straight_ships(self) -> Iterator[range]:
        """The offsets of each ship. Right only where there are no bends."""
        bits, stride = self.bits, self.stride
        for run in _LONG_RUN.finditer(self.text):
            yield range(*run.span())
        for col, column in enumerate(self.columns):
            for run in _LONG_RUN.finditer(column):
                yield range(run.start() * stride + col, run.end() * stride + col, stride)
        for offset in set_bits(bits & ~(bits << 1 | bits >> 1 | bits << stride | bits >> stride)):
            yield range(offset, offset + 1)

    def shapes_around(self, seeds: int) -> Iterator[list[int]]:
        """The sorted offsets of each group of edge-joined cells that holds one of the `seeds`."""
        unseen, ship = bytearray(self.text, "ascii"), ord(SHIP)
        steps = (1, self.stride, -1, -self.stride)
        for seed in set_bits(seeds):
            if unseen[seed] == ship:
                unseen[seed] = 0
                group = [seed]
                for offset in group:
                    for step in steps:
                        if unseen[offset + step] == ship:
                            unseen[offset + step] = 0
                            group.append(offset + step)
                yield sorted(group)

    def without(self, groups: list[list[int]]) -> Chart:
        cells, water = bytearray(self.text, "ascii"), ord(WATER)
        for group in groups:
            for offset in group:
                cells[offset] = water
        return Chart(rows_of(cells, self.height, self.width))

    def neighbours(self, offset: int) -> tuple[bool, bool, bool, bool]:
        """Whether there is ship to the left, to the right, above and below."""
        text, stride = self.text, self.stride
        return (
            text[offset - 1] == SHIP,
            text[offset + 1] == SHIP,
            text[offset - stride] == SHIP,
            text[offset + stride] == SHIP,
        )

    def piece_at(self, offset: int) -> HintKind:
        """The piece at a ship cell, where ships share no edge."""
        return PIECE_BY_JOINS[self.neighbours(offset)]

    def is_bend(self, offset: int) -> bool:
        left, right, above, below = self.neighbours(offset)
        return (left or right) and (above or below)

    def cell(self, offset: int) -> Cell:
        return divmod(offset, self.stride)

    def cells(self, offsets: Iterable[int]) -> list[Cell]:
        return list(map(divmod, offsets, repeat(self.stride)))


def rows_of(cells: bytearray, height: int, width: int) -> Grid:
    """The grid in `cells`, which is laid out like `Chart.text`."""
    text = cells.decode()
    return [text[start : start + width] for start in range(0, height * (width + 1), width + 1)]


def set_bits(bits: int) -> Iterator[int]:
    """The set bits, lowest first. Clearing them one at a time would copy the whole board for each."""
    digits = f"{bits:b}"[::-1]
    offset = digits.find("1")
    while offset >= 0:
        yield offset
        offset = digits.find("1", offset + 1)
