"""puzz.link URLs: `?battleship/<width>/<height>/<clues><cells>/<bank>`. They are decoded, never visited."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from bsolve.formats.lines import Draft, TextLine, check_counts, fleet_tally, hint_grid, is_number
from bsolve.formats.symbols import alphabet
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import parse_size, triangular_fleet
from bsolve.puzzle.limits import MAX_SHIPS
from bsolve.puzzle.schema import Hint, Puzzle, quoted
from bsolve.puzzle.words import cell_name

_HINTS = alphabet(water="0", top="1", bottom="2", left="3", right="4", middle="5", single="6", ship=".")
_PRESETS = {"c": triangular_fleet(3), "d": triangular_fleet(4), "e": triangular_fleet(5), "z": []}
_OTHER_PRESETS = {"t": "tetrominoes", "p": "pentominoes"}
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_LONGEST_GAP = 20
_TOKEN = re.compile(r"-[0-9a-f]{2}|[0-9a-z.]")
_LINK = re.compile(r"(?i)https?://|\?[\w=&%.-]{1,200}+/|^\s*+battleship\w*+/")


def recognises(lines: list[TextLine]) -> bool:
    return any(_LINK.search(line.text) for line in lines)


def read(lines: list[TextLine]) -> Draft:
    fields = _fields(lines[0].text)
    if len(fields) < 2 or not all(map(is_number, fields[:2])):
        raise InputError("the link is damaged: a width and a height should follow battleship/")
    height, width = parse_size((int(fields[1]), int(fields[0])))
    body, *bank = fields[2:] or [""]
    if not body:
        return Draft([None] * height, [None] * width, _fleet(bank) if bank else _PRESETS["d"])
    clues, end = _slots(body, 0, width + height, "counts")
    cells, end = _slots(body, end, width * height, "cells")
    if end < len(body):
        raise InputError(f"the link is damaged: {quoted(body[end:])} follows the last cell")
    counts = [None if clue in ("", ".") else int(clue.lstrip("-"), 16) for clue in clues]
    return Draft(counts[width:], counts[:width], _fleet(bank), _hints(cells, width))


def _fields(text: str) -> list[str]:
    """The fields from the width on."""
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
    if genre not in ("battleship", "battleship_edit", "battleship_play"):
        raise InputError(f"this link is to another genre, {quoted(genre)}, and not to battleship")
    if any(field.startswith("v:") for field in fields[:2]):
        raise InputError("this link is marked as a variant (v:), with extra rules that it does not state")
    return fields[1:] if fields and not fields[0].isdecimal() else fields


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


def _hints(cells: list[str], width: int) -> Iterator[Hint]:
    for index, cell in enumerate(cells):
        row, col = divmod(index, width)
        if cell in _HINTS:
            yield Hint(row=row, col=col, kind=_HINTS[cell])
        elif cell in ("7", "8", "9", "a"):
            raise InputError(f"the hint at {cell_name(row, col)} is the corner of a bent ship, and ours are straight")
        elif cell:
            raise InputError(f"the link is damaged: {quoted(cell)} at {cell_name(row, col)} is not a hint")


def _fleet(bank: list[str]) -> list[int]:
    if not any(bank):
        raise InputError("the link is cut short: the fleet is missing from its end")
    count, *pieces = bank
    if not count:
        preset = "/".join(pieces)
        if preset in _OTHER_PRESETS:
            raise InputError(f"the fleet is the {_OTHER_PRESETS[preset]}, which are bent or wide; ours are straight")
        if preset not in _PRESETS:
            raise InputError(f"the link is damaged: {quoted(preset)} is not a preset fleet")
        return _PRESETS[preset]
    if not is_number(count) or int(count) != len(pieces):
        raise InputError(f"the link is damaged or cut short: it announces {quoted(count)} ships and has {len(pieces)}")
    if len(pieces) > MAX_SHIPS:
        raise InputError(f"the fleet has {len(pieces):,} ships, and the limit is {MAX_SHIPS:,}")
    return list(map(_length, pieces))


def _length(piece: str) -> int:
    if not re.fullmatch("[1-9a-z]{2}[0-9a-v]+", piece):
        raise InputError(f"the link is damaged or cut short: {quoted(piece)} is not a ship")
    across, along = sorted(int(digit, 36) for digit in piece[:2])
    if across > 1:
        raise InputError(f"the piece {quoted(piece)} is a bent or wide ship, and ours are straight")
    if piece[2:].rstrip("0") != _bitmap(along):
        raise InputError(f"the piece {quoted(piece)} has a gap or is cut short, so it is not a straight ship")
    return along


def _bitmap(length: int) -> str:
    return "v" * (length // 5) + ("", "g", "o", "s", "u")[length % 5]


def write(puzzle: Puzzle, dialect: str | None) -> str:
    tally = fleet_tally(puzzle, longest=len(_DIGITS) - 1)
    check_counts(puzzle, hidden=True, largest=255)
    counts = puzzle.cols + puzzle.rows
    clues = ["" if count is None else f"{count:x}" if count < 16 else f"-{count:x}" for count in counts]
    cells = [cell for row in hint_grid(puzzle, _HINTS, "") for cell in row]
    pieces = [f"{_DIGITS[size]}1{_bitmap(size)}" for size, number in enumerate(tally, 1) for _ in range(number)]
    presets = [f"/{letter}" for letter, fleet in _PRESETS.items() if fleet == puzzle.fleet]
    bank = "/".join(presets or [str(len(pieces)), *pieces])
    return f"https://puzz.link/p?battleship/{puzzle.width}/{puzzle.height}/{_packed(clues)}{_packed(cells)}/{bank}\n"


def _packed(slots: Iterable[str]) -> str:
    parts: list[str] = []
    for filled, run in groupby(slots, bool):
        if filled:
            parts += run
        else:
            full, rest = divmod(len(list(run)), _LONGEST_GAP)
            parts += "z" * full, chr(ord("f") + rest) if rest else ""
    return "".join(parts)
