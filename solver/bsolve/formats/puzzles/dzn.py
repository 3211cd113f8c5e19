"""MiniZinc data for `sb.mzn`, the model of CSPLib problem 14."""

import re

from bsolve.formats.lines import SEPARATOR_ADVICE, Reading, TextLine
from bsolve.formats.puzzles.titles import below_titles
from bsolve.formats.puzzles.writing import Capacity, hint_grid, ships_of, tally_of
from bsolve.formats.symbols import alphabet
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.values import quoted, suggestion

_HINTS = alphabet(water="1", single="2", left="3", right="4", top="5", bottom="6", middle="7")
# The model has a name for each code.
_HINTS |= alphabet(water="w", single="c", left="l", right="r", top="t", bottom="b", middle="m")
CAPACITY = Capacity(_HINTS, hidden_counts=False, square_only=True)
_NAMES = ("width", "height", "maxship", "ship", "hint", "rowsum", "colsum")


def recognises(lines: list[TextLine]) -> bool:
    return any(re.search(r"(?i)\b(?:rowsum|colsum|maxship)\s*+=", line.text) for line in lines)


def read(lines: list[TextLine]) -> Reading:
    values = _statements(lines)
    for name in ("rowsum", "colsum", "ship", "hint"):
        if name not in values:
            raise InputError(f'the statement "{name} = ...;" is missing')
    rows = values["rowsum"].counts(_items(values["rowsum"]), "row")
    cols = values["colsum"].counts(_items(values["colsum"]), "column")
    tally = _items(values["ship"])
    # The model mixes up width and height, so either may be either side.
    allowed = {"width": (len(cols), len(rows)), "height": (len(rows), len(cols)), "maxship": (len(tally),)}
    for name, numbers in allowed.items():
        if (value := values.get(name)) and value.whole(value.text, name) not in numbers:
            raise value.fault(f"{name} is {value.text}, but the lists make it {numbers[0]}")
    return Reading(rows, cols, values["ship"].fleet(tally), _hints(values["hint"], len(rows), len(cols)))


def _statements(lines: list[TextLine]) -> dict[str, TextLine]:
    """Each value, with the line on which its statement starts. The last one needs no semicolon."""
    whole = "\n".join(line.text for line in lines)
    text = re.sub(r"%.*|(?s:/\*.*?(?:\*/|$))", lambda note: "\n" * note[0].count("\n"), whole)
    lines = [TextLine(line.number, code) for line, code in zip(lines, text.split("\n"), strict=True)]
    lines = below_titles(lines, lambda line: "=" in line.text or line.text.strip().lower() in _NAMES)
    values: dict[str, TextLine] = {}
    passed = 0
    for statement in re.finditer(r"(\s*+)([^;]*+);*+", "\n".join(line.text for line in lines)):
        start, passed = passed + statement[1].count("\n"), passed + statement[0].count("\n")
        if not statement[2]:
            continue
        name, equals, value = (part.strip() for part in statement[2].lower().partition("="))
        line = TextLine(lines[start].number, value)
        if not equals or "=" in value:
            raise line.fault(f"{quoted(statement[2])} should be one statement, as name = value;")
        if name not in _NAMES:
            raise line.fault(f"unknown name {quoted(name)}: {suggestion(name, _NAMES)}")
        if values.setdefault(name, line) is not line:
            raise line.fault(f"{name} is given twice; {SEPARATOR_ADVICE}")
    return values


def _items(value: TextLine) -> list[str]:
    """The entries of a list, which may be inside `array1d` or `array2d`."""
    match = re.fullmatch(r"(?:array[12]d\s*+\([^\[\]]*+)?\[([^\[\]]*+)\]\s*+\)?", value.text)
    if not match:
        raise value.fault(f"{quoted(value.text)} should be a list, as [1, 2, 3]")
    return _fields(match[1])


def _fields(text: str) -> list[str]:
    text = text.strip().removesuffix(",")
    return list(map(str.strip, text.split(","))) if text else []


def _hints(value: TextLine, height: int, width: int) -> list[Hint]:
    opening, *rest = map(str.strip, value.text.split("|"))
    if opening.startswith("array2d") and not rest:
        cells = _items(value)
        rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    elif opening == "[" and rest[-1:] == ["]"]:
        rows = list(map(_fields, rest[:-1]))
    else:
        raise value.fault("hint should be a grid, as [| 0, 0 | 0, 0 |] or array2d(1..2, 1..2, [0, 0, 0, 0])")
    if len(rows) != height:
        raise value.fault(f"hint has {len(rows)} rows, but rowsum has {height}")
    return [hint for row, cells in enumerate(rows) for hint in value.hints(row, cells, width, _HINTS, "0")]


def write(puzzle: Puzzle, dialect: str | None) -> str:
    tally = tally_of(ships_of(puzzle)) or [0]
    grid = " |\n".join(map(", ".join, hint_grid(puzzle, _HINTS, "0")))
    values = (puzzle.width, puzzle.height, len(tally), tally, f"[|\n{grid} |]", puzzle.rows, puzzle.cols)
    return "".join(f"{name} = {value};\n" for name, value in zip(_NAMES, values, strict=True))
