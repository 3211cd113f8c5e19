"""A board as JSON: a list of ships, or what `solve`, `unique` or `place` prints with `--json`."""

import re
from typing import Any

from bsolve.formats.boards.symbols import Row
from bsolve.formats.puzzles.json_form import parse_json
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.grid import SHIP, Board
from bsolve.puzzle.limits import MAX_SHIPS
from bsolve.puzzle.placement import Placement, parse_ships
from bsolve.puzzle.values import quoted


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*+(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:', text))


def rows_and_ships(text: str) -> tuple[list[Row] | None, list[Placement] | None]:
    if re.search(r"\}[ \t\r]*+\n\s*+\{", text):
        raise InputError("it holds several results, and a board argument is one board")
    data = parse_json(text)
    data = {"ships": data} if isinstance(data, list) else {key.lower(): value for key, value in data.items()}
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
    return _rows(grid) if grid else None, _ships(ships) if ships else None


def _rows(grid: Any) -> list[Row]:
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
    return parse_ships(listed)


def check_agreement(board: Board) -> None:
    covered = {cell for ship in board.ships or () for cell in ship.cells}
    drawn = {(row, match.start()) for row, line in enumerate(board) for match in re.finditer(SHIP, line)}
    if covered != drawn:
        row, col = min(covered ^ drawn)
        raise InputError(f'"grid" and "ships" disagree at row {row}, col {col}: correct one, or leave it out')
