"""The list of formats. Each is a module, imported when it is first needed.

A module other than JSON's has `recognises(lines) -> bool` and `read(lines) -> Puzzle`. One that can be written has
`write(puzzle) -> str`. One with an answer of its own has `write_answer(puzzle, ships, dialect) -> str`, and may have
`dialect(lines)`: whatever the answer must copy from the input and the puzzle does not hold.
"""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from bsolve.puzzle.errors import InputError


class PuzzleFormat(NamedTuple):
    module_name: str
    suffix: str
    one_line: bool = False
    writable: bool = True
    has_answer: bool = False
    holds_name: bool = False

    @property
    def module(self) -> ModuleType:
        return import_module(f"bsolve.formats.puzzles.{self.module_name}")


# In the order of recognition: those with keywords first, and then our own text form, which is the most lenient.
# Links come last, because one above a grid only says where the puzzle came from.
FORMATS = {
    "json": PuzzleFormat("json_form", ".json", one_line=True, holds_name=True),
    "fathomit": PuzzleFormat("fathomit", ".txt", writable=False),
    "dzn": PuzzleFormat("dzn", ".dzn"),
    "ist": PuzzleFormat("ist", ".txt", has_answer=True),
    "csc384": PuzzleFormat("csc384", ".txt", has_answer=True),
    "puzzlekit": PuzzleFormat("puzzlekit", ".txt", has_answer=True),
    "text": PuzzleFormat("text", ".txt", holds_name=True),
    "puzzlink": PuzzleFormat("puzzlink", ".url", one_line=True),
    "boats": PuzzleFormat("boats", ".id", one_line=True),
}
READABLE = tuple(FORMATS)
WRITABLE = tuple(name for name, format in FORMATS.items() if format.writable)
ANSWERS = tuple(name for name, format in FORMATS.items() if format.has_answer)
ALPHABETS = ("arrows", "letters")
# The line between two puzzles in a format that takes several lines for each.
SEPARATOR = "====="


def chosen(word: str, choices: tuple[str, ...], what: str) -> str:
    """`word` in lower case, provided that it is one of the choices."""
    if word.lower() not in choices:
        raise InputError(f"{word!r} is not {what}: use one of {', '.join(choices)}")
    return word.lower()
