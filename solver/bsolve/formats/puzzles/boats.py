"""Game IDs and saved games of Boats, a puzzle in the style of Simon Tatham's collection."""

import re
from collections.abc import Iterator

from bsolve.formats.lines import Reading, TextLine
from bsolve.formats.puzzles.writing import Capacity, cannot_hold, hint_grid, ships_of, tally_of
from bsolve.formats.symbols import alphabet
from bsolve.puzzle.fleet import parse_size, triangular_fleet
from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.values import quoted

# `C` is the centre of a ship here, and a single at IST.
_HINTS = alphabet(water="W", single="S", middle="C", top="T", bottom="B", left="L", right="R", ship="V")
_LONGEST_SHIP = 9
CAPACITY = Capacity(_HINTS, longest_ship=_LONGEST_SHIP, sides=range(2, 100))
_LONGEST_GAP = 26
_ID = re.compile(r"""[\s"']*+[0-9]++(?:[xf][0-9][0-9a-zS,]*+[:#]|[0-9,]*+(?::(?:[0-9]++|-),|#[0-9]{4}))""")
_PARAMETERS = re.compile(r"([0-9]{1,9})(?:x([0-9]{1,9}))?(?:f([0-9]{1,9}))?(?:d[enth])?S?(?:,([0-9,]*))?")


def recognises(lines: list[TextLine]) -> bool:
    return any(_ID.match(line.text) or line.text.startswith("SAVEFILE") for line in lines)


def read(lines: list[TextLine]) -> Reading:
    line = _saved_id(lines) if lines[0].text.startswith("SAVEFILE") else lines[0]
    parameters, colon, description = line.text.strip(" \t\"'").partition(":")
    if "#" in parameters:
        raise line.fault("this is a random seed, not a puzzle: copy the game ID, which has a colon for the #")
    match = _PARAMETERS.fullmatch(parameters)
    if not match or not colon:
        raise line.fault(f"a game ID starts like 6x6f3,3,2,1: and this starts {quoted(parameters + colon)}")
    height, width = parse_size((int(match[2] or match[1]), int(match[1])))
    longest = int(match[3] or 4)
    if not 1 <= longest <= _LONGEST_SHIP:
        raise line.fault(f"the longest ship is 1 to {_LONGEST_SHIP}, not {longest}")
    fleet = line.fleet(match[4].removesuffix(",").split(",")[:longest]) if match[4] else triangular_fleet(longest)
    *clues, cells = description.split(",")
    if len(clues) != width + height:
        raise line.fault(f"there should be {width + height} counts, each followed by a comma, not {len(clues)}")
    cols, rows = line.counts(clues[:width], "column", ["-"]), line.counts(clues[width:], "row", ["-"])
    return Reading(rows, cols, fleet, _hints(line, cells, height, width))


def _saved_id(lines: list[TextLine]) -> TextLine:
    values = {}
    for line in lines:
        key, _, rest = line.text.partition(":")
        length, _, value = rest.partition(":")
        values[key.strip()] = TextLine(line.number, value.strip())
        if key.strip() in ("CPARAMS", "DESC") and length != str(len(value.strip())):
            raise line.fault("the saved game is damaged: this value is not as long as the line says")
    if "GAME" in values and values["GAME"].text != "Boats":
        raise values["GAME"].fault(f"this is a saved game of {quoted(values['GAME'].text)}, not of Boats")
    if "CPARAMS" not in values or "DESC" not in values:
        raise lines[-1].fault("the saved game lacks its CPARAMS or DESC line")
    return TextLine(values["DESC"].number, f"{values['CPARAMS'].text}:{values['DESC'].text}")


def _hints(line: TextLine, cells: str, height: int, width: int) -> Iterator[Hint]:
    passed = 0
    for letter in cells:
        is_gap = "a" <= letter <= "z"
        if not is_gap:
            yield Hint(row=passed // width, col=passed % width, kind=line.kind(letter, _HINTS))
        passed += ord(letter) - ord("a") + 1 if is_gap else 1
        if passed > height * width:
            raise line.fault(f"the hints run past the last of the {height * width} cells")


def write(puzzle: Puzzle, dialect: str | None) -> str:
    tally = tally_of(ships_of(puzzle))
    if not tally:
        raise cannot_hold("an empty fleet")
    clues = "".join(f"{'-' if count is None else count}," for count in puzzle.cols + puzzle.rows)
    cells = "".join(map("".join, hint_grid(puzzle, _HINTS, " "))).replace(" " * _LONGEST_GAP, "z").rstrip()
    cells = re.sub(" +", lambda gap: chr(ord("a") + len(gap[0]) - 1), cells)
    return f"{puzzle.width}x{puzzle.height}f{len(tally)},{','.join(map(str, tally))}:{clues}{cells}\n"
