"""Our own text form, for copying a puzzle from a newspaper or pasting it from a spreadsheet.

name: example
. < . . . . 3
. . . . . ^ 1
X . . . . . ?
. . . . . ~ 1
1 ? ? 2 0 2
fleet: 3 2 1 1
"""

import json
import re
from difflib import get_close_matches
from typing import Any

from bsolve.formats.puzzles.json_form import parse_json
from bsolve.formats.puzzles.lines import (
    SEPARATOR_ADVICE,
    Draft,
    TextLine,
    cannot_hold,
    check_counts,
    hint_grid,
    text_of,
)
from bsolve.formats.puzzles.text_grid import NO_HINT, WRITTEN, is_grid_line, read_grid
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import default_fleet, parse_fleet
from bsolve.puzzle.schema import Puzzle, escape_unprintable, quoted, suggestion
from bsolve.puzzle.terms import Spacing

_GAPS = " \t,;"
# Without its colon, a key must be followed by a value, and not by the rest of a title such as "Fleet week".
_SETTING = re.compile(
    r"(?i)[\s,;]*+(name|fleet|ships|spacing|meta)"
    r"(?: *+[:=]|\t|(?=[\s,;]++(?:[0-9]|(?:any|none|classic|hasbro|apart|corners|touching)[\s,;]*+$)))"
)


def recognises(lines: list[TextLine]) -> bool:
    # Apart from its colon, a Boats ID looks much like a line of counts.
    return sum(":" not in line.text and is_grid_line(line) for line in lines[:300]) > 1


def read(lines: list[TextLine]) -> Draft:
    settings: dict[str, Any] = {}
    others = []
    for line in lines:
        if match := _SETTING.match(line.text):
            key = match[1].lower().replace("ships", "fleet")
            if key in settings:
                raise line.fault(f"the {key} is given twice; {SEPARATOR_ADVICE}")
            settings[key] = _value(key, TextLine(line.number, line.text[match.end() :].strip(_GAPS)))
        else:
            _refuse_misspelt_key(line)
            others.append(line)
    rows, cols, hints = read_grid(others)
    if "fleet" not in settings:
        settings["fleet"] = _usual_fleet(rows, cols)
    return Draft(rows, cols, settings.pop("fleet"), hints, more=settings)


def _value(key: str, line: TextLine) -> Any:
    word = line.text.lower().strip('"')
    try:
        if key == "meta" or (key == "name" and re.fullmatch(r'"(?:[^"\\]|\\.)*+"', line.text)):
            return parse_json(line.text, line.number)
        if key == "name":
            return line.text
        if key == "spacing":
            if word not in Spacing:
                raise InputError(f"the spacing cannot be {quoted(word)}: {suggestion(word, list(Spacing))}")
            return word
        if word in ("any", "none"):
            return word if word == "any" else []
        return parse_fleet(word.replace(";", " ").strip("[]"))
    except InputError as error:
        raise line.fault(str(error)[:300]) from None


def _refuse_misspelt_key(line: TextLine) -> None:
    """Otherwise the line would pass for a title, and the puzzle would silently get the usual fleet or spacing."""
    word = re.match(r"\s*+([A-Za-z]{4,9}) *+:", line.text)
    if word and (nearest := get_close_matches(word[1].lower(), ("fleet", "spacing"), n=1, cutoff=0.75)):
        raise line.fault(f'unknown key "{word[1]}": did you mean "{nearest[0]}"?')


def _usual_fleet(rows: list[int | None], cols: list[int | None]) -> list[int]:
    fleet = default_fleet(len(rows), len(cols))
    totals = [sum(filter(None, counts)) for counts in (rows, cols) if None not in counts]
    if sum(fleet) in totals:
        return fleet
    usual = f"the usual fleet for {len(rows)}x{len(cols)} has {sum(fleet)} cells"
    cause = f"the counts add up to {totals[0]} and {usual}" if totals else "hidden counts leave the total open"
    raise InputError(f'the fleet is not given, and {cause}: add a line such as "fleet: 3 2 2 1"')


def write(puzzle: Puzzle, dialect: str | None) -> str:
    check_counts(puzzle, hidden=True)
    if puzzle.fleet != "any" and max(puzzle.fleet, default=0) >= 10**9:
        raise cannot_hold(f"a ship of length {puzzle.fleet[0]}")
    rows, cols = (["?" if count is None else str(count) for count in side] for side in (puzzle.rows, puzzle.cols))
    table = [[*cells, count] for cells, count in zip(hint_grid(puzzle, WRITTEN, NO_HINT), rows, strict=True)]
    width = max(map(len, cols))
    lines = [] if puzzle.name is None else [f"name: {_plain_or_quoted(puzzle.name)}"]
    lines += [" ".join(cell.ljust(width) for cell in cells).rstrip() for cells in (*table, cols)]
    lines.append(f"fleet: {'any' if puzzle.fleet == 'any' else ' '.join(map(str, puzzle.fleet)) or 'none'}")
    if puzzle.spacing != Spacing.APART:
        lines.append(f"spacing: {puzzle.spacing}")
    if puzzle.meta is not None:
        lines.append(f"meta: {_json(puzzle.model_dump(mode='json')['meta'])}")
    return text_of([line] for line in lines)


def _plain_or_quoted(name: str) -> str:
    is_plain = name and name.isprintable() and name == name.strip(f'{_GAPS}"') and "=" not in name
    # Escaping `=` keeps a name from looking like a MiniZinc statement.
    return name if is_plain else _json(name)


def _json(value: object) -> str:
    return escape_unprintable(json.dumps(value, ensure_ascii=False)).replace("=", "\\u003d")
