"""Counting the ships of a finished board."""

from collections.abc import Iterable

from bsolve.check.rows import BoardRows, clean_rows, ship_bits
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.placement import Cell
from bsolve.puzzle.words import cell_name


class BentShip(InputError):
    """A shape that is no straight ship, so the board has no number of ships. `cell` is where it bends."""

    def __init__(self, cell: Cell) -> None:
        super().__init__(cell)
        self.cell = cell

    def __str__(self) -> str:
        return f"the shape at {cell_name(*self.cell)} is bent or solid, not a straight ship"


def count_ships(board: BoardRows) -> int:
    """The number of ships: the cells that have no ship above or to the left. Ships may meet at corners.

    It reads each row once and keeps only the row before, so `board` may be a stream of rows.
    Raises `BentShip` at the first cell that has a ship both beside it and above or below it.
    """
    return count_in_rows(clean_rows(board))


def count_in_rows(rows: Iterable[str]) -> int:
    ships = above = above_flanked = 0
    for index, row in enumerate(rows):
        here = ship_bits(row)
        flanked = here & (here << 1 | here >> 1)
        if bends := above_flanked & here or flanked & above:
            raise BentShip((index - bool(above_flanked & here), (bends & -bends).bit_length() - 1))
        ships += (here & ~(here << 1 | above)).bit_count()
        above, above_flanked = here, flanked
    return ships
