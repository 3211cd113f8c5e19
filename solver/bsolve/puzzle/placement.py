"""One ship at one place."""

from dataclasses import dataclass

from bsolve.puzzle.terms import Direction, HintKind

type Cell = tuple[int, int]


@dataclass(frozen=True, slots=True, order=True)
class Placement:
    """A ship whose top or left cell is at (`row`, `col`), counted from 0. A single is horizontal."""

    row: int
    col: int
    length: int
    direction: Direction = Direction.HORIZONTAL

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The (row, col) of each cell, from the top or left end."""
        if self.direction == Direction.VERTICAL:
            return tuple((self.row + offset, self.col) for offset in range(self.length))
        return tuple((self.row, self.col + offset) for offset in range(self.length))

    @property
    def shapes(self) -> tuple[HintKind, ...]:
        """The shape of each cell, in the order of `cells`."""
        if self.length == 1:
            return (HintKind.SINGLE,)
        middles = (HintKind.MIDDLE,) * (self.length - 2)
        if self.direction == Direction.VERTICAL:
            return (HintKind.TOP, *middles, HintKind.BOTTOM)
        return (HintKind.LEFT, *middles, HintKind.RIGHT)
