"""Reading a finished board, or a player's marks, from a file, standard input or the argument itself."""

import os
import re
from dataclasses import dataclass, field
from typing import Any

from bsolve.formats.boards.literal import literal_rows
from bsolve.formats.boards.picture import picture_rows
from bsolve.formats.boards.symbols import BOARD_CHARACTERS, DRAWN, Row, interpret
from bsolve.formats.boards.typed import typed_rows
from bsolve.formats.puzzles.json_form import parse_json
from bsolve.formats.reading import label, naming, read_file
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.grid import SHIP, Grid
from bsolve.puzzle.limits import MAX_BOARD_BYTES, MAX_BOARD_SIDE, MAX_LISTED_CELLS, MAX_SHIPS
from bsolve.puzzle.placement import Cell, Placement
from bsolve.puzzle.terms import Direction, HintKind
from bsolve.puzzle.values import known_keys, quoted

_SHIP_KEYS = ("row", "col", "length", "direction")


@dataclass(frozen=True, slots=True)
class BoardFile:
    """`shapes` holds the ship cells whose shape the file states. `grid` is None only for a bare list of ships."""

    grid: Grid | None
    shapes: dict[Cell, HintKind] = field(default_factory=dict)
    ships: list[Placement] | None = None


def read_board(argument: str, *, unknown: bool = False) -> BoardFile:
    """`unknown` allows cells that are not settled yet, which the grid shows as `?`."""
    text = argument if _is_typed(argument) else read_file(argument, MAX_BOARD_BYTES)
    with naming(label(argument)):
        return parse_board(text, unknown=unknown)


def parse_board(text: str, *, unknown: bool = False) -> BoardFile:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)
    if rows := picture_rows(text):
        return BoardFile(*interpret(rows, unknown, DRAWN))
    if re.match(r'\s*+(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:', text):
        return _from_json(text, unknown)
    if rows := literal_rows(text):
        return BoardFile(*interpret(rows, unknown))
    rows, alphabet = typed_rows(text, unknown)
    return BoardFile(*interpret(rows, unknown, alphabet))


def _is_typed(argument: str) -> bool:
    # `../..` is a folder, and also a board.
    if argument in ("-", "") or (os.path.lexists(argument) and not os.path.isdir(argument)):  # noqa: PTH112
        return False
    if "\n" in argument or re.match(r"""[^/]*?[\[{(]\s*[\[{("']""", argument):
        return True
    if set(argument) <= set("X.01?/, "):
        return True
    widths = set(map(len, argument.split("/")))
    return "/" in argument and len(widths) == 1 and set(argument) <= {*BOARD_CHARACTERS, "/", " "}


def _from_json(text: str, unknown: bool) -> BoardFile:
    """A list of ships, or what `solve`, `unique` or `place` prints with `--json`."""
    if re.search(r"\}[ \t\r]*+\n\s*+\{", text):
        raise InputError("it holds several results, and a board argument is one board")
    data = parse_json(text)
    if isinstance(data, list):
        return BoardFile(None, ships=_ships(data))
    data = {key.lower(): value for key, value in data.items()}
    grid, ships = data.get("grid") or data.get("board"), data.get("ships")
    if isinstance(solutions := data.get("solutions"), list) and solutions:
        if len(solutions) > 1:
            raise InputError("it holds several solutions, and a board argument is one board")
        grid, ships = solutions[0], None
    if not grid and not ships:
        if "rows" in data and "cols" in data:
            raise InputError("this is a puzzle, not a finished board")
        status = f" (its status is {quoted(data['status'])})" if "status" in data else ""
        raise InputError(f'the JSON has no board under "grid" or "ships"{status}')
    if not grid:
        return BoardFile(None, ships=_ships(ships))
    board = BoardFile(*interpret(_json_rows(grid), unknown), ships=_ships(ships) if ships else None)
    _check_agreement(board)
    return board


def _json_rows(grid: Any) -> list[Row]:
    if not isinstance(grid, list) or not all(isinstance(row, str | list) for row in grid):
        raise InputError('"grid" must be a list of rows, such as ["XX.", "..X"]')
    rows = []
    for row in grid:
        if isinstance(row, list):
            cells = [str(int(cell) if isinstance(cell, bool) else cell) for cell in row]
            if any(len(cell) != 1 for cell in cells):
                raise InputError('each cell of "grid" must be one symbol')
            row = "".join(cells)
        rows.append(Row(None, row))
    return rows


def _ships(listed: Any) -> list[Placement]:
    if not isinstance(listed, list):
        raise InputError(f'"ships" must be a list, not {quoted(listed)}')
    if len(listed) > MAX_SHIPS:
        raise InputError(f"the list has {len(listed):,} ships, and the limit is {MAX_SHIPS:,}")
    ships = [_ship(ship, f"ship {number}") for number, ship in enumerate(listed, 1)]
    if (cells := sum(ship.length for ship in ships)) > MAX_LISTED_CELLS:
        raise InputError(f"the ships have {cells:,} cells, and the limit for a list is {MAX_LISTED_CELLS:,}")
    return ships


def _ship(data: Any, which: str) -> Placement:
    if not isinstance(data, dict):
        raise InputError(f"{which} must be an object with {', '.join(_SHIP_KEYS)}, not {quoted(data)}")
    ship = known_keys(data, _SHIP_KEYS, f" in {which}")
    # A ship that starts off the board is a wrong answer, which the validator reports, and not bad input.
    for key, least in (("row", -MAX_BOARD_SIDE), ("col", -MAX_BOARD_SIDE), ("length", 1)):
        if type(value := ship.get(key)) is not int or not least <= value <= MAX_BOARD_SIDE:
            limits = f"{max(least, 0)} to {MAX_BOARD_SIDE:,}"
            raise InputError(f'{which} needs a "{key}" that is a whole number from {limits}, not {quoted(value)}')
    direction = str(ship.get("direction", Direction.HORIZONTAL if ship["length"] == 1 else "")).lower()
    if direction not in Direction:
        raise InputError(f'{which} needs a "direction": horizontal or vertical')
    return Placement(ship["row"], ship["col"], ship["length"], Direction(direction))


def _check_agreement(board: BoardFile) -> None:
    if board.grid is None or board.ships is None:
        return
    covered = {cell for ship in board.ships for cell in ship.cells}
    drawn = {(row, match.start()) for row, line in enumerate(board.grid) for match in re.finditer(SHIP, line)}
    if covered != drawn:
        row, col = min(covered ^ drawn)
        raise InputError(f'"grid" and "ships" disagree at row {row}, col {col}: correct one, or leave it out')
