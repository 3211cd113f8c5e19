"""Penpa+ links. The editor stores a drawing: numbers and symbols by cell index, and no fleet but in its rules."""

import base64
import html
import json
import re
import zlib
from itertools import accumulate, chain, pairwise, product
from typing import Any, NamedTuple
from urllib.parse import unquote

from bsolve.formats.lines import Counts, Reading, TextLine, is_number
from bsolve.formats.puzzles.json_form import parse_json
from bsolve.formats.puzzles.writing import Capacity, hint_grid
from bsolve.formats.reading import TOO_LONG
from bsolve.formats.symbols import alphabet, by_kind
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.fleet import parse_fleet, parse_size
from bsolve.puzzle.grid import shapes_of
from bsolve.puzzle.limits import MAX_PUZZLE_BYTES, MAX_PUZZLE_SIDE
from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.shapes import Cell, Ship
from bsolve.puzzle.terms import Status
from bsolve.puzzle.values import quoted
from bsolve.puzzle.words import cell_name, line_name

ANSWER_CHECK = "&a="
_HINTS = alphabet(single="1", middle="2", left="3", top="4", right="5", bottom="6", water="78")
CAPACITY = Capacity(_HINTS)
_COLOURS = ("battleship_B", "battleship_G", "battleship_W")
_LINK = re.compile(r"(?i)penpa[\w./-]{0,40}+[?#]|[?#]m=(?:edit|solve)&")
_SHORT_KEYS = {"zN": '"number"', "z1": '"numberS"', "zY": '"symbol"', "zS": '"surface"', "zO": "null"}
_RULES_ESCAPES = {",": "%2C", "\n": "%2D", "&": "%2E", "=": "%2F"}
_RULES = """Place the fleet in the grid. Ships are straight and do not touch, even at a corner.
A number outside the grid counts the ship cells in its row or column.
Fleet (ship lengths): """
_MAPS = ("surface", "number", "numberS", "symbol", "line", "lineE", "wall", "cage", "deletelineE")
_LISTS = ("thermo", "arrows", "direction", "squareframe", "polygon", "killercages", "nobulbthermo")
_CELL_PIXELS = 38


class _Canvas(NamedTuple):
    """Where the board lies among Penpa's cells, which are numbered row by row, `stride` to a row."""

    first: int
    stride: int
    height: int
    width: int

    def at(self, row: int, col: int) -> int:
        return self.first + row * self.stride + col

    def cells(self) -> dict[int, Cell]:
        return {self.at(*cell): cell for cell in product(range(self.height), range(self.width))}


def recognises(lines: list[TextLine]) -> bool:
    return any(_LINK.search(line.text) for line in lines)


def read(lines: list[TextLine]) -> Reading:
    parts = _inflated(lines[0].text).split("\n", 6)
    settings = parts[0].split(",")
    if settings[0] != "square":
        raise InputError(f"its grid is {quoted(settings[0])}, and a Battleship puzzle's is square")
    if len(parts) < 6 or not is_number("".join(settings[1:2])):
        raise InputError("the link is damaged: it lacks the size, the drawing or the list of cells")
    canvas, drawing = _canvas(int(settings[1]) + 4, _value(parts[5], list)), _value(parts[3], dict)
    numbers, symbols, shading = (_layer(drawing, name) for name in ("number", "symbol", "surface"))
    cells = canvas.cells()
    for what, layer in (("a number or text", numbers), ("shading", shading)):
        if inside := cells.keys() & layer:
            raise InputError(f"{cell_name(*cells[min(inside)])} has {what} in it, and only counts and pieces are read")
    if _layer(drawing, "numberS"):
        raise InputError("it has small numbers in its cells, and only counts and pieces are read")
    rows, cols = _counts(numbers, canvas, is_row=True), _counts(numbers, canvas, is_row=False)
    if any(is_number(_text(entry)) for entry in numbers.values()) and not any(n is not None for n in rows + cols):
        raise InputError("its numbers are not next to the board, where counts should be")
    hints = [_hint(*cells[index], entry) for index, entry in symbols.items() if index in cells]
    title, _, _, rules = (text.replace("zZ", "z") for text in (settings[15:19] + [""] * 4)[:4])
    name = html.unescape(title.removeprefix("Title: ").replace("%2C", ","))
    return Reading(rows, cols, _stated_fleet(rules), hints, more={"name": name or None})


def _inflated(text: str) -> str:
    found = re.findall(r"[?#&]p=([^&\s\"'<>),;]*+)", text)
    if len(found) != 1:
        raise InputError("a line should hold one link, with its puzzle after p=")
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        data = inflater.decompress(base64.b64decode(f"{unquote(found[0])}=="), MAX_PUZZLE_BYTES + 1)
        if len(data) <= MAX_PUZZLE_BYTES and inflater.eof:
            return data.decode()
    except ValueError, zlib.error:
        data = b""
    raise InputError(TOO_LONG if len(data) > MAX_PUZZLE_BYTES else "the link is damaged or cut short")


def _value(text: str, kind: type) -> Any:
    """Outside strings, each pair that starts with `z` is short for a key."""

    def spelt(match: re.Match[str]) -> str:
        return match[0] if match[0][0] == '"' else _SHORT_KEYS.get(match[0], f'"{match[0]}"')

    try:
        value = parse_json(re.sub(r'"(?:[^"\\]|\\.)*+"?|z.', spelt, text))
    except InputError:
        value = None
    if not isinstance(value, kind):
        raise InputError("the link is damaged: its drawing or its list of cells is malformed")
    return value


def _canvas(stride: int, steps: list[Any]) -> _Canvas:
    if not 0 < len(steps) <= MAX_PUZZLE_SIDE**2 or any(type(step) is not int for step in steps):
        raise InputError(f"its board is empty or damaged, or past the limit of {MAX_PUZZLE_SIDE} a side")
    indices = set(accumulate(steps))
    down, across = divmod(max(indices) - min(indices), stride)
    canvas = _Canvas(min(indices), stride, *parse_size((down + 1, across + 1)))
    if canvas.cells().keys() != indices:
        raise InputError("its board is not one rectangle")
    return canvas


def _layer(drawing: dict[str, Any], name: str) -> dict[int, Any]:
    layer = drawing.get(name, {})
    if not isinstance(layer, dict):
        raise InputError(f"the link is damaged: its {name} layer is malformed")
    # A key with a letter in it stands on an edge, and not in a cell.
    return {int(key): entry for key, entry in layer.items() if is_number(key) and _text(entry)}


def _text(entry: Any) -> str:
    return str(entry[0] if isinstance(entry, list) and entry else entry or "").strip()


def _counts(numbers: dict[int, Any], canvas: _Canvas, *, is_row: bool) -> Counts:
    counts: Counts = []
    for line in range(canvas.height if is_row else canvas.width):
        ends = [(line, -1), (line, canvas.width)] if is_row else [(-1, line), (canvas.height, line)]
        texts = sorted({_text(numbers.get(canvas.at(*end))) for end in ends} - {"", "?"})
        if len(texts) > 1 or not all(map(is_number, texts)):
            raise InputError(f"{line_name(is_row, line)} has {' and '.join(map(quoted, texts))} for its count")
        counts.append(int(texts[0]) if texts else None)
    return counts


def _hint(row: int, col: int, entry: Any) -> Hint:
    shape = entry[1] if isinstance(entry, list) and len(entry) > 1 else entry
    if shape not in _COLOURS or _text(entry) not in _HINTS:
        raise InputError(f"the symbol {quoted(shape)} at {cell_name(row, col)} is not a piece of a straight ship")
    return Hint(row=row, col=col, kind=_HINTS[_text(entry)])


def _stated_fleet(rules: str) -> list[Ship] | None:
    for plain, escaped in _RULES_ESCAPES.items():
        rules = rules.replace(escaped, plain)
    stated = re.search(r"(?im)\bfleet(?: \(ship lengths\))?: *+([0-9][0-9, ]*+|none)\.?$", rules)
    return None if not stated else [] if stated[1].lower() == "none" else parse_fleet(stated[1])


def write(puzzle: Puzzle, dialect: str | None) -> str:
    # One row and one column of margin hold the counts, and Penpa keeps two more on every side.
    stride = puzzle.width + 5
    canvas = _Canvas(3 * stride + 3, stride, puzzle.height, puzzle.width)
    counts = {canvas.at(row, -1): count for row, count in enumerate(puzzle.rows)}
    counts |= {canvas.at(-1, col): count for col, count in enumerate(puzzle.cols)}
    drawing: dict[str, Any] = {f"command_{name}": {"__a": []} for name in ("redo", "undo", "replay")}
    drawing |= {name: {} for name in _MAPS} | {name: [] for name in _LISTS}
    drawing["number"] = {index: [str(count), 1, "1"] for index, count in counts.items() if count is not None}
    symbols = zip(canvas.cells(), chain.from_iterable(hint_grid(puzzle, _HINTS, "")), strict=True)
    drawing["symbol"] = {index: [int(symbol), _COLOURS[0], 2] for index, symbol in symbols if symbol}
    steps = [later - earlier for earlier, later in pairwise([0, *canvas.cells()])]
    tools = '["1","2","1"]~"combi"~["battleship",3]'
    parts = [_settings(puzzle), "[1,0,1,0]", tools, _json(drawing), "", _json(steps), "[]", '{"sol_battleship":true}']
    link = f"https://swaroopg92.github.io/penpa-edit/#m=solve&p={_deflated('\n'.join(parts).replace('z', 'zZ'))}"
    return f"{link}{_answer_check(puzzle, canvas)}\n"


def _settings(puzzle: Puzzle) -> str:
    across, down = puzzle.width + 1, puzzle.height + 1
    middle = (down // 2 + 2) * (across + 4) + across // 2 + 2
    size = [(across + 1) * _CELL_PIXELS, (down + 1) * _CELL_PIXELS]
    name = "".join(char if char.isprintable() else " " for char in puzzle.name or "")
    title = f"Title: {html.escape(name, quote=False).replace(',', '%2C')}"
    rules = (_RULES + (", ".join(map(str, puzzle.fleet)) or "none")).translate(str.maketrans(_RULES_ESCAPES))
    grid = ["square", across, down, _CELL_PIXELS, 0, 1, 1, *size, middle, middle, 0, 0, 0, 0]
    return ",".join(map(str, [*grid, title, "Author: ", "", rules, "OFF", "false"]))


def _answer_check(puzzle: Puzzle, canvas: _Canvas) -> str:
    """Penpa compares a player's pieces with one answer, so a puzzle that has several or none goes without."""
    from bsolve.search.solving import check_unique

    found = check_unique(puzzle)
    if found.status is Status.UNDECIDED:
        raise OutOfTime("time ran out in the search for the answer that a Penpa+ link checks")
    if found.status is not Status.UNIQUE:
        return ""
    hinted, written = {(hint.row, hint.col) for hint in puzzle.hints}, by_kind(_HINTS)
    pieces = shapes_of(found.ships[0]).items()
    answer = sorted(f"{canvas.at(*cell)},{written[piece]}D" for cell, piece in pieces if cell not in hinted)
    return ANSWER_CHECK + _deflated(_json([[], [], [], [], [], answer]))


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _deflated(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(), 9, -zlib.MAX_WBITS)).decode()
