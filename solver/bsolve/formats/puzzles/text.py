"""Our own text form, for copying a puzzle from a newspaper or pasting it from a spreadsheet.

name: example
. < . . . . 3
. . . . . ^ 1
X . . . . . ?
. . . . . ~ 1
1 ? ? 2 0 2
fleet: 3 2 1 1

The counts may instead be two lists, `rows: 3 1 ? 1` and `cols: 1 ? ? 2 0 2`, with or without a grid of hints.
"""

import json
import re
from difflib import get_close_matches
from typing import Any

from bsolve.formats import EXAMPLE
from bsolve.formats.lines import SEPARATOR_ADVICE, Counts, Reading, TextLine
from bsolve.formats.margins import HIDDEN, with_whole_numbers
from bsolve.formats.puzzles.json_form import parse_json
from bsolve.formats.puzzles.text_grid import NO_HINT, is_grid_line, read_grid, read_hints
from bsolve.formats.puzzles.writing import Capacity, hint_grid, text_of
from bsolve.formats.symbols import TYPED
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import parse_fleet_or_any
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Spacing
from bsolve.puzzle.values import escape_unprintable, quoted, suggestion

CAPACITY = Capacity(TYPED, house_rules=True, longest_ship=10**9 - 1)
_GAPS = " \t,;"
_COUNTS = r"s?(?:[ _-]?(?:count|total|sum|clue|number|hint|target|tallie)s?)?(?: \([a-z -]++\))?"
# Without its colon, a key must be followed by a value, and not by the rest of a title such as "Fleet week".
_SETTING = re.compile(
    r"(?i)[\s,;]*+(?:[-*] (?=\w{3}))?(?:(?P<name>name)|(?P<fleet>fleet|ships|boats)|(?P<spacing>spacing)|(?P<meta>meta)"
    rf"|(?P<rows>row{_COUNTS})|(?P<cols>col(?:umn)?{_COUNTS}))"
    r"""(?: *+[:=]|\t|(?=[\s,;"]++(?:[0-9?]|(?:any|none|classic|hasbro|apart|corners|touching)[\s,;]*+$)))"""
)


def recognises(lines: list[TextLine]) -> bool:
    # Apart from its colon, a Boats ID looks much like a line of counts.
    grid_lines = sum(":" not in line.text and is_grid_line(with_whole_numbers(line)) for line in lines[:300])
    return grid_lines > 1 or not {"rows", "cols"}.isdisjoint(_sorted_out(lines[:300])[0])


def read(lines: list[TextLine]) -> Reading:
    given, others = _sorted_out(lines)
    for key, (_, *repeats) in given.items():
        if repeats:
            raise repeats[0].fault(f"the {key} line is given twice; {SEPARATOR_ADVICE}")
    values = {key: line for key, (line,) in given.items()}
    row_list, col_list = values.pop("rows", None), values.pop("cols", None)
    settings = {key: _value(key, line) for key, line in values.items()}
    for line in others:
        _refuse_misspelt_key(line)
    # "Rows: 6" and "Columns: 6" above a grid give its size.
    if row_list and col_list and not (len(row_list.words) == len(col_list.words) == 1 and recognises(others)):
        rows, cols = _listed_counts(row_list, "row", col_list), _listed_counts(col_list, "column", row_list)
        hints = read_hints(others, len(rows), len(cols))
    elif bool(row_list) == bool(col_list):
        rows, cols, hints = read_grid(others)
    else:
        raise InputError(
            f'there is a list of counts, and no "{"cols" if row_list else "rows"}:" line to go with it{EXAMPLE}'
        )
    return Reading(rows, cols, settings.pop("fleet", None), hints, more=settings)


def _sorted_out(lines: list[TextLine]) -> tuple[dict[str, list[TextLine]], list[TextLine]]:
    """What follows each key, and the lines that have none."""
    given: dict[str, list[TextLine]] = {}
    others = []
    for line in lines:
        # A spreadsheet quotes any cell that holds commas.
        text = re.sub(r'^[\s,;]*+"((?:[^"]|"")*+)"', lambda cell: cell[1].replace('""', '"'), line.text)
        match = _SETTING.match(text)
        if not match:
            others.append(with_whole_numbers(line))
            continue
        value = TextLine(line.number, text[match.end() :].strip(_GAPS))
        if match["fleet"] and re.fullmatch(r"\w++ ++[0-9]++(?:\W++[0-9]{4})?", text.strip(_GAPS)):
            raise line.fault(
                f'{quoted(text.strip(_GAPS))} may be a title or the fleet: start it with "name:" or "fleet:"'
            )
        given.setdefault(str(match.lastgroup), []).append(value)
    return given, others


def _listed_counts(line: TextLine, what: str, other: TextLine) -> Counts:
    inside = TextLine(line.number, line.text.removesuffix(".").strip('"[]()'))
    if "" in inside.fields:
        raise line.fault(f"a {what} count is missing: put them all on this line, with ? for a hidden one")
    if re.fullmatch("[0-9]{2,}", inside.text) and (inside.text[0] == "0" or float(inside.text) > len(other.words)):
        raise line.fault(f"put spaces between the {what} counts")
    return line.counts([word.removesuffix(".0") for word in inside.words], what, (*HIDDEN, "null", "None", "-1"))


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
        if word == "none":
            return []
        return parse_fleet_or_any(re.sub(r"\.0\b|;", " ", word).strip("[]"))
    except InputError as error:
        raise line.fault(str(error)[:300]) from None


def _refuse_misspelt_key(line: TextLine) -> None:
    """Otherwise the line would pass for a title, and the puzzle would silently get the usual fleet or spacing."""
    word = re.match(r"\s*+([A-Za-z]{4,9}) *+:", line.text)
    if word and (nearest := get_close_matches(word[1].lower(), ("fleet", "spacing"), n=1, cutoff=0.75)):
        raise line.fault(f'unknown key "{word[1]}": did you mean "{nearest[0]}"?')


def write(puzzle: Puzzle, dialect: str | None) -> str:
    rows, cols = (["?" if count is None else str(count) for count in side] for side in (puzzle.rows, puzzle.cols))
    table = [[*cells, count] for cells, count in zip(hint_grid(puzzle, TYPED, NO_HINT), rows, strict=True)]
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
