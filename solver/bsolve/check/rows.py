"""A caller's board, as rows of `X` and `.`."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from bsolve.puzzle.errors import InputError
from bsolve.puzzle.grid import SHIP, WATER
from bsolve.puzzle.limits import MAX_BOARD_SIDE
from bsolve.puzzle.values import plain
from bsolve.puzzle.words import cell_name, counted

type BoardRows = str | Iterable[str | Iterable[Any]]

_CELLS: dict[object, str] = {"X": SHIP, "x": SHIP, "1": SHIP, 1: SHIP, ".": WATER, "0": WATER, 0: WATER}
_PLAIN = (SHIP + WATER).encode()
_DIGITS = bytes.maketrans(_PLAIN, b"10")
_NUMBERS = (WATER + SHIP).encode().ljust(256)
_LETTERS = str.maketrans("x10", SHIP + SHIP + WATER)


def clean_rows(board: BoardRows) -> Iterator[str]:
    """Each row in turn, from strings or lists of `X`/`.` or 1/0. One string is read as lines."""
    width = 0
    for index, row in enumerate(items_of(board)):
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


def items_of(board: object) -> Iterable[Any]:
    """A board's rows, or its ships."""
    if not isinstance(board, Iterable):
        advice = "pass its grid" if hasattr(board, "grid") else "give its rows, or call load_board for a file"
        raise InputError(f"a {type(board).__name__} is not a board: {advice}")
    return board.split() if isinstance(board, str) else board


def ship_bits(cells: str) -> int:
    """Bit i is set where `cells[i]` is ship."""
    return int(cells[::-1].encode().translate(_DIGITS) or b"0", 2)


def _clean_row(row: str | Iterable[str | int], index: int) -> str:
    if isinstance(row, str):
        if _is_plain(row):
            return row
        cells: Sequence[Any] = row
    elif isinstance(row, Iterable):
        cells = list(plain(row))
    else:
        raise InputError(f"row {index + 1} is {row!r}, but a row is a string or a list of cells")
    if len(text := _joined(cells)) == len(cells) and _is_plain(text):
        return text
    for col, cell in enumerate(cells):
        if not isinstance(cell, Hashable) or cell not in _CELLS:
            raise InputError(f"{cell_name(index, col)} is {cell!r}, but a cell is X or 1 (ship), . or 0 (water)")
    return "".join(map(_CELLS.__getitem__, cells))


def _joined(cells: Sequence[Any]) -> str:
    """The whole row at once, which is several times as quick as a look-up for each cell. Empty if it is mixed."""
    try:
        if isinstance(cells, str):
            return cells.translate(_LETTERS)
        if cells and isinstance(cells[0], str):
            return "".join(cells).translate(_LETTERS) if all(cells) else ""
        return bytes(cells).translate(_NUMBERS).decode()
    except TypeError, ValueError:
        return ""


def _is_plain(text: str) -> bool:
    return text.isascii() and not text.encode().translate(None, _PLAIN)
