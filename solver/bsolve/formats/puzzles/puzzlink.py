"""puzz.link URLs: `?battleship/<width>/<height>/<clues><cells>/<bank>`, and `retroships`, which has no clues."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import batched, groupby

from bsolve.formats.lines import Reading, TextLine, is_number
from bsolve.formats.puzzles.writing import Capacity, cannot_hold, hint_grid, ships_of
from bsolve.formats.symbols import alphabet
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import FleetSpec, parse_fleet, parse_size, triangular_fleet
from bsolve.puzzle.grid import SHIP, WATER
from bsolve.puzzle.limits import MAX_SHIPS
from bsolve.puzzle.schema import Hint, Outline, Puzzle
from bsolve.puzzle.shapes import Ship, parse_shape, size_of, standard
from bsolve.puzzle.terms import PIECES, HintKind, Variant
from bsolve.puzzle.values import quoted
from bsolve.puzzle.words import cell_name

_HINTS = alphabet(water="0", top="1", bottom="2", left="3", right="4", middle="5", single="6", ship=".")
_HINTS |= alphabet(top_left="7", top_right="8", bottom_left="9", bottom_right="a")
_PRESETS: dict[str, FleetSpec] = {
    "c": triangular_fleet(3),
    "d": "classic",
    "e": triangular_fleet(5),
    "z": [],
    "t": "tetrominoes",
    "p": "pentominoes",
}
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
CAPACITY = Capacity(_HINTS, (Variant.SHAPES, Variant.RETROGRADE), largest_count=255, longest_ship=len(_DIGITS) - 1)
_LONGEST_GAP = 20
_TOKEN = re.compile(r"-[0-9a-f]{2}|[0-9a-z.]")
_LINK = re.compile(r"(?i)https?://|\?[\w=&%.-]{1,200}+/|^\s*+(?:battleship|retroships)\w*+/")


def recognises(lines: list[TextLine]) -> bool:
    return any(_LINK.search(line.text) for line in lines)


def read(lines: list[TextLine]) -> Reading:
    genre, *fields = _fields(lines[0].text)
    if len(fields) < 2 or not all(map(is_number, fields[:2])):
        raise InputError(f"the link is damaged: a width and a height should follow {genre}/")
    height, width = parse_size((int(fields[1]), int(fields[0])))
    body, *bank = fields[2:] or [""]
    if not body:
        return Reading([None] * height, [None] * width, _fleet(bank) if bank else _PRESETS["d"])
    is_retrograde = genre == "retroships"
    clues, end = ([""] * (width + height), 0) if is_retrograde else _slots(body, 0, width + height, "counts")
    cells, end = _slots(body, end, width * height, "cells")
    if end < len(body):
        raise InputError(f"the link is damaged: {quoted(body[end:])} follows the last cell")
    counts = [None if clue in ("", ".") else int(clue.lstrip("-"), 16) for clue in clues]
    hints, outlines = [], []
    for row, col, kind in _pieces(cells, width):
        if is_retrograde and kind in PIECES:
            outlines.append(Outline(row=row, col=col, kind=kind))
        else:
            hints.append(Hint(row=row, col=col, kind=kind))
    return Reading(counts[width:], counts[:width], _fleet(bank), hints, more={"outlines": outlines})


def _fields(text: str) -> list[str]:
    """The genre, and the fields from the width on."""
    links = [word for word in text.split() if _LINK.search(word)]
    if len(links) > 1:
        raise InputError("there are several links here: put each on a line of its own")
    link = (links or [text])[0].strip(" \t\"'<>(),;").partition("#")[0]
    if "%" in link:
        from urllib.parse import unquote

        link = unquote(link)
    if "://" in link and "?" not in link:
        raise InputError("this URL holds no puzzle: a puzz.link URL has ?battleship/ in it, and no URL is visited")
    # Sites that pass a link on add `key=value` pairs, before the puzzle or after it.
    data = next((part for part in link.split("?", 1)[-1].split("&") if "=" not in part.partition("/")[0]), "")
    genre, *fields = data.lower().removesuffix("=").removesuffix("/").split("/")
    if genre.startswith("pzprv3"):
        raise InputError("this is a saved game (pzprv3), not a puzzle's link: export the puzzle as a URL")
    genre = re.sub("_(?:edit|play)$", "", genre)
    if genre not in ("battleship", "retroships"):
        raise InputError(f"this link is to another genre, {quoted(genre)}, and not to battleship")
    if any(field.startswith("v:") for field in fields[:2]):
        raise InputError("this link is marked as a variant (v:), with extra rules that it does not state")
    return [genre, *(fields[1:] if fields and not fields[0].isdecimal() else fields)]


def _slots(body: str, at: int, wanted: int, what: str) -> tuple[list[str], int]:
    """The next slots, with "" for an empty one, and where they end."""
    slots: list[str] = []
    while len(slots) < wanted:
        if at == len(body):
            raise InputError(f"the link is cut short: it has {len(slots)} of its {wanted} {what}")
        token = _TOKEN.match(body, at)
        if not token:
            raise InputError(f"the link is damaged: {quoted(body[at : at + 3])} cannot stand among the {what}")
        slots += [""] * (ord(token[0]) - ord("f")) if token[0] > "f" else [token[0]]
        at = token.end()
    if len(slots) > wanted:
        raise InputError(f"the link is damaged: a gap runs past the last of the {what}")
    return slots, at


def _pieces(cells: list[str], width: int) -> Iterator[tuple[int, int, HintKind]]:
    for index, cell in enumerate(cells):
        row, col = divmod(index, width)
        if cell in _HINTS:
            yield row, col, _HINTS[cell]
        elif cell:
            raise InputError(f"the link is damaged: {quoted(cell)} at {cell_name(row, col)} is not a hint")


def _fleet(bank: list[str]) -> FleetSpec:
    if not any(bank):
        raise InputError("the link is cut short: the fleet is missing from its end")
    count, *pieces = bank
    if not count:
        preset = "/".join(pieces)
        if preset not in _PRESETS:
            raise InputError(f"the link is damaged: {quoted(preset)} is not a preset fleet")
        return _PRESETS[preset]
    if not is_number(count) or int(count) != len(pieces):
        raise InputError(f"the link is damaged or cut short: it announces {quoted(count)} ships and has {len(pieces)}")
    if len(pieces) > MAX_SHIPS:
        raise InputError(f"the fleet has {len(pieces):,} ships, and the limit is {MAX_SHIPS:,}")
    return list(map(_ship, pieces))


def _ship(piece: str) -> Ship:
    """From its width, its height, and its cells row by row, five to a digit."""
    if not re.fullmatch("[1-9a-z]{2}[0-9a-v]{1,245}", piece):
        raise InputError(f"the link is damaged or cut short: {quoted(piece)} is not a ship")
    width, height = (int(digit, 36) for digit in piece[:2])
    marks = "".join(f"{int(digit, 32):05b}" for digit in piece[2:]).rstrip("0").ljust(width * height, "0")
    rows = list(map("".join, batched(marks.replace("1", SHIP).replace("0", WATER), width, strict=False)))
    if len(rows) > height or SHIP not in rows[-1] or not any(row.endswith(SHIP) for row in rows):
        raise InputError(f"the link is damaged or cut short: the piece {quoted(piece)} does not fit its own size")
    return parse_shape("/".join(rows))


def _piece(ship: Ship) -> str:
    rows = [SHIP * ship] if isinstance(ship, int) else ship.split("/")
    bits = "".join(rows).replace(SHIP, "1").replace(WATER, "0")
    bitmap = "".join(_DIGITS[int("".join(five).ljust(5, "0"), 2)] for five in batched(bits, 5, strict=False))
    return f"{_DIGITS[len(rows[0])]}{_DIGITS[len(rows)]}{bitmap.rstrip('0')}"


def write(puzzle: Puzzle, dialect: str | None) -> str:
    counts = puzzle.cols + puzzle.rows
    clues = _packed("" if count is None else f"{count:x}" if count < 16 else f"-{count:x}" for count in counts)
    if puzzle.outlines:
        if any(count is not None for count in counts) or any(hint.kind in PIECES for hint in puzzle.hints):
            raise cannot_hold("outlines together with counts or with given pieces")
        clues = ""
    cells = _packed(cell for row in hint_grid(puzzle, _HINTS, "") for cell in row)
    genre = "retroships" if puzzle.outlines else "battleship"
    return f"https://puzz.link/p?{genre}/{puzzle.width}/{puzzle.height}/{clues}{cells}/{_bank(ships_of(puzzle))}\n"


def _bank(fleet: list[Ship]) -> str:
    ships = Counter(map(standard, fleet))
    for letter, preset in _PRESETS.items():
        if Counter(map(standard, parse_fleet(preset))) == ships:
            return f"/{letter}"
    return "/".join([str(len(fleet)), *map(_piece, sorted(fleet, key=size_of))])


def _packed(slots: Iterable[str]) -> str:
    parts: list[str] = []
    for filled, run in groupby(slots, bool):
        if filled:
            parts += run
        else:
            full, rest = divmod(len(list(run)), _LONGEST_GAP)
            parts += "z" * full, chr(ord("f") + rest) if rest else ""
    return "".join(parts)
