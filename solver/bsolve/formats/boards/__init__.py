"""Reading a finished board, or a player's marks, from a file, standard input or the argument itself."""

import os
import re

from bsolve.formats.boards import json_form
from bsolve.formats.boards.literal import literal_rows
from bsolve.formats.boards.picture import picture_rows
from bsolve.formats.boards.symbols import BOARD_CHARACTERS, DRAWN, interpret, shots_in
from bsolve.formats.boards.typed import typed_rows
from bsolve.formats.reading import label, naming, read_file
from bsolve.puzzle.grid import Board
from bsolve.puzzle.limits import MAX_BOARD_BYTES


def read_board(argument: str, *, unknown: bool = False, shots: bool = False) -> Board:
    """A bare list of ships gives a board with `ships` and no rows. `unknown` allows `?`, for a cell not yet settled.

    With `shots`, it is a board of the two-player game, and keeps its `S` for the cells of sunk ships.
    """
    text = argument if _is_typed(argument) else read_file(argument, MAX_BOARD_BYTES)
    with naming(label(argument)):
        return parse_board(text, unknown=unknown, shots=shots)


def parse_board(text: str, *, unknown: bool = False, shots: bool = False) -> Board:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)
    symbols = ships = None
    if rows := picture_rows(text):
        symbols = DRAWN
    elif json_form.is_json(text):
        rows, ships = json_form.rows_and_ships(text)
    elif not (rows := literal_rows(text)):
        rows, symbols = typed_rows(text, unknown or shots)
    if shots:
        return Board(shots_in(rows or []))
    if rows is None:
        return Board([], ships=ships)
    board = Board(*interpret(rows, unknown, symbols), ships)
    if ships:
        json_form.check_agreement(board)
    return board


def _is_typed(argument: str) -> bool:
    # `../..` is a folder, and also a board.
    if argument in ("-", "") or (os.path.lexists(argument) and not os.path.isdir(argument)):  # noqa: PTH112
        return False
    if "\n" in argument or re.match(r"""[^/]*?[\[{(]\s*[\[{("']""", argument):
        return True
    if set(argument) <= set("XS.01?/, "):
        return True
    widths = set(map(len, argument.split("/")))
    return "/" in argument and len(widths) == 1 and set(argument) <= {*BOARD_CHARACTERS, "/", " "}
