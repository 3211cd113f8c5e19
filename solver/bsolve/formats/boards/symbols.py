"""What a board's characters mean. One letter can mean two things, so the whole board chooses its alphabet."""

import re
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from bsolve.formats.reading import LineError
from bsolve.formats.symbols import BLANKS, TYPED, Alphabet, alphabet
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.grid import SHIP, SUNK, UNKNOWN, WATER, Grid
from bsolve.puzzle.limits import MAX_BOARD_SIDE
from bsolve.puzzle.placement import Cell
from bsolve.puzzle.terms import HintKind
from bsolve.puzzle.values import quoted
from bsolve.puzzle.words import cell_name, counted, listed


class Row(NamedTuple):
    """One character a cell. `line` is None where the row's number says more than its line."""

    line: int | None
    cells: str


PLAIN = alphabet(ship="Xx1#*■□█", water=".0~-_·≈")
# The IST and CSC384 answers agree wherever they share a letter. `C` is a single, as at IST.
COURSES = alphabet(
    water=".Ww~", ship="X", single="CcSs", middle="Mm", top="Tt^", bottom="BbvV", left="Ll<", right="Rr>"
)
PUZZLEKIT = alphabet(water="-x", single="o", middle="m", top="n", bottom="s", left="w", right="e")
# As in a puzzle, and as bsolve draws.
DRAWN = TYPED | alphabet(water=BLANKS, top_left="◢", top_right="◣", bottom_left="◥", bottom_right="◤")
BOARD_CHARACTERS = {*PLAIN, *COURSES, *PUZZLEKIT, *DRAWN, UNKNOWN}


def alphabet_for(used: set[str]) -> Alphabet | None:
    """The first alphabet that has all of these characters, unless they are ambiguous in it."""
    used = used - {UNKNOWN}
    # Two marks for water, or for ship, were meant to differ: one may be "not known" or "a miss".
    if used <= PLAIN.keys():
        return PLAIN if len({symbol.upper() for symbol in used}) == len({PLAIN[symbol] for symbol in used}) else None
    # Among crosses alone, a nought may be water or a single.
    if used & set("Oo") and (used == set("xo") or ("X" in used and used <= set("XOo~≈" + BLANKS))):
        return None
    return next((symbols for symbols in (COURSES, PUZZLEKIT, DRAWN) if used <= symbols.keys()), None)


def characters_in(rows: list[Row]) -> set[str]:
    # Deleting each character as it is met is far quicker than a set of millions of cells.
    used: set[str] = set()
    known: dict[int, None] = {}
    for row in rows:
        if fresh := row.cells.translate(known):
            used.update(fresh)
            known = dict.fromkeys(map(ord, used))
    return used


def interpret(rows: list[Row], unknown: bool, symbols: Alphabet | None = None) -> tuple[Grid, Mapping[Cell, HintKind]]:
    """The grid, and the shapes that its symbols state. `symbols` is the alphabet, if the layout has told it."""
    _check_size(rows)
    used = characters_in(rows)
    symbols = symbols if symbols is PUZZLEKIT else alphabet_for(used) or symbols
    if strangers := used - {UNKNOWN, *(symbols or BOARD_CHARACTERS)}:
        raise _fault_at(rows, strangers, "is not a ship or water symbol: write X for a ship and . for water")
    if symbols is None:
        raise _mixture_fault(rows)
    if UNKNOWN in used and not unknown:
        raise _fault_at(rows, {UNKNOWN}, "is a cell that is not settled, and this needs a finished board")
    if unknown and symbols is not PUZZLEKIT and (dashes := used & set("-_")):
        raise _fault_at(rows, dashes, "may be water or not known: write . for water and ? for not known")
    if unknown and symbols is PLAIN and "x" in used:
        raise _fault_at(rows, {"x"}, "is water to some and a ship to others: write . for water and X for a ship")
    _check_widths(rows)
    plain = {ord(symbol): WATER if kind == HintKind.WATER else SHIP for symbol, kind in symbols.items()}
    return [row.cells.translate(plain) for row in rows], _shapes(rows, symbols, used)


def _shapes(rows: list[Row], symbols: Alphabet, used: set[str]) -> Mapping[Cell, HintKind]:
    shaped = [symbol for symbol in used - {UNKNOWN} if symbols[symbol] not in (HintKind.WATER, HintKind.SHIP)]
    # Where one round symbol is the only one for ships, it stands for any ship cell.
    if not shaped or (len(shaped) == 1 and shaped[0] in "Oo●S" and not used & set("X□")):
        return {}
    return _Pieces([row.cells for row in rows], {symbol: symbols[symbol] for symbol in shaped})


class _Pieces(Mapping[Cell, HintKind]):
    """The pieces that a board's symbols show. A dict of them would take a hundred times the memory of its rows."""

    def __init__(self, rows: list[str], symbols: Alphabet) -> None:
        self._rows, self._symbols = rows, symbols

    def __getitem__(self, cell: Cell) -> HintKind:
        row, col = cell
        is_inside = 0 <= row < len(self._rows) and col >= 0
        return self._symbols[self._rows[row][col : col + 1] if is_inside else ""]

    def __iter__(self) -> Iterator[Cell]:
        find = re.compile(f"[{re.escape(''.join(self._symbols))}]").finditer
        return ((index, match.start()) for index, row in enumerate(self._rows) for match in find(row))

    def __len__(self) -> int:
        return sum(row.count(symbol) for row in self._rows for symbol in self._symbols)


def shots_in(rows: list[Row]) -> Grid:
    """A board of the two-player game, as it is written."""
    _check_size(rows)
    if strangers := characters_in(rows) - {UNKNOWN, WATER, SHIP, SUNK}:
        raise _fault_at(
            rows, strangers, f"is not a shot: write ? for not shot, . for a miss, X for a hit and {SUNK} for sunk"
        )
    _check_widths(rows)
    return [row.cells for row in rows]


def check_side(cells: int, what: str) -> None:
    if cells > MAX_BOARD_SIDE:
        raise InputError(f"the board has more than {MAX_BOARD_SIDE:,} {what}, which is the limit")


def _check_size(rows: list[Row]) -> None:
    if not any(row.cells for row in rows):
        raise InputError("it is empty: there is no board in it")
    check_side(len(rows), "rows")
    check_side(max(len(row.cells) for row in rows), "columns")


def _check_widths(rows: list[Row]) -> None:
    width = len(rows[0].cells)
    for index, row in enumerate(rows):
        if len(row.cells) != width:
            raise _fault(row, f"row {index + 1} has {counted(len(row.cells), 'cell')}, but row 1 has {width}")


def _fault_at(rows: list[Row], symbols: set[str], cause: str) -> InputError:
    index, col = next(
        (index, next(col for col, symbol in enumerate(row.cells) if symbol in symbols))
        for index, row in enumerate(rows)
        if not symbols.isdisjoint(row.cells)
    )
    return _fault(rows[index], f"{quoted(rows[index].cells[col])} at {cell_name(index, col)} {cause}")


def _mixture_fault(rows: list[Row]) -> InputError:
    """At the first row where the symbols so far fit no alphabet."""
    so_far = accumulate((set(row.cells) for row in rows), lambda before, fresh: before | fresh)
    row, used = next(pair for pair in zip(rows, so_far, strict=True) if not alphabet_for(pair[1]))
    mixture = listed([quoted(symbol) for symbol in sorted(used)])
    return _fault(row, f"the mixture of {mixture} is ambiguous: write X for a ship and . for water")


def _fault(row: Row, cause: str) -> InputError:
    return LineError(row.line, cause) if row.line else InputError(cause)
