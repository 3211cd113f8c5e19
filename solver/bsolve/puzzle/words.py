"""The board in players' words: columns are letters, and rows count from 1."""

from collections.abc import Sequence

from bsolve.puzzle.terms import CORNER_PIECES, HintKind

PIECE_NAMES = {
    HintKind.WATER: "water",
    HintKind.SHIP: "ship cell",
    HintKind.SINGLE: "single",
    HintKind.MIDDLE: "middle",
    HintKind.TOP: "top end",
    HintKind.BOTTOM: "bottom end",
    HintKind.LEFT: "left end",
    HintKind.RIGHT: "right end",
    **{corner: f"{corner} corner" for corner in CORNER_PIECES},
}


def column_name(col: int) -> str:
    """A to Z, then AA, AB and on, as in a spreadsheet."""
    before, letter = divmod(col, 26)
    return (column_name(before - 1) if before > 0 else "") + chr(ord("A") + letter)


def cell_name(row: int, col: int) -> str:
    return f"{column_name(col)}{row + 1}"


def line_name(is_row: bool, index: int) -> str:
    return f"row {index + 1}" if is_row else f"column {column_name(index)}"


def hint_name(row: int, col: int, kind: HintKind) -> str:
    return f"the {PIECE_NAMES[kind]} at {cell_name(row, col)}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
