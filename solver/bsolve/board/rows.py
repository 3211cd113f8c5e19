"""A caller's board, as rows of `X` and `.`."""

from collections.abc import Iterable, Iterator

from bsolve.puzzle.errors import InputError
from bsolve.puzzle.grid import SHIP, WATER
from bsolve.puzzle.limits import MAX_BOARD_SIDE
from bsolve.puzzle.words import cell_name, counted

type BoardRows = str | Iterable[str | Iterable[str | int]]

_CELLS: dict[object, str] = {"X": SHIP, "x": SHIP, "1": SHIP, 1: SHIP, ".": WATER, "0": WATER, 0: WATER}
_PLAIN = (SHIP + WATER).encode()
_DIGITS = bytes.maketrans(_PLAIN, b"10")
_LETTERS = str.maketrans("x10", SHIP + SHIP + WATER)


def clean_rows(board: BoardRows) -> Iterator[str]:
    """Each row in turn, from strings or lists of `X`/`.` or 1/0. One string is read as lines."""
    width = 0
    for index, row in enumerate(board.split() if isinstance(board, str) else board):
        text = _clean_row(row, index)
        if index == 0:
            width = len(text)
        elif len(text) != width:
            raise InputError(f"row {index + 1} has {counted(len(text), 'cell')}, but row 1 has {width}")
        if index >= MAX_BOARD_SIDE or width > MAX_BOARD_SIDE:
            raise InputError(f"the board is past the limit of {MAX_BOARD_SIDE:,} cells a side")
        yield text
    if not width:
        raise InputError("the board is empty")


def ship_bits(cells: str) -> int:
    """Bit i is set where `cells[i]` is ship."""
    return int(cells[::-1].encode().translate(_DIGITS) or b"0", 2)


def _clean_row(row: str | Iterable[str | int], index: int) -> str:
    if isinstance(row, str):
        if row.isascii() and not row.encode().translate(None, _PLAIN):
            return row
        text = row.translate(_LETTERS)
        if text.count(SHIP) + text.count(WATER) == len(text):
            return text
    if not isinstance(row, Iterable):
        raise InputError(f"row {index + 1} is {row!r}, but a row is a string or a list of cells")
    cells = list(row)
    try:
        return "".join(map(_CELLS.__getitem__, cells))
    except KeyError, TypeError:
        col, cell = next((col, cell) for col, cell in enumerate(cells) if cell not in tuple(_CELLS))
        raise InputError(f"{cell_name(index, col)} is {cell!r}, but a cell is X or 1 (ship), . or 0 (water)") from None
