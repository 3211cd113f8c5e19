"""The list of puzzle formats, and what each one's module provides. A module is imported when it is first needed."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from bsolve.puzzle.errors import InputError

if TYPE_CHECKING:
    from bsolve.formats.lines import Reading, TextLine
    from bsolve.formats.puzzles import boats, csc384, dzn, fathomit, ist, json_form, penpa, puzzlekit, puzzlink, text
    from bsolve.formats.puzzles.writing import Capacity
    from bsolve.puzzle.placement import Placement
    from bsolve.puzzle.schema import Puzzle

    # This has mypy hold each module to its protocols.
    _READERS: list[Reader] = [boats, csc384, dzn, fathomit, ist, penpa, puzzlekit, puzzlink, text]
    _WRITERS: list[Writer] = [boats, csc384, dzn, ist, json_form, penpa, puzzlekit, puzzlink, text]
    _ANSWER_WRITERS: list[AnswerWriter] = [csc384, ist, puzzlekit]


class Reader(Protocol):
    def recognises(self, lines: list[TextLine]) -> bool: ...
    def read(self, lines: list[TextLine]) -> Reading: ...


class Writer(Protocol):
    @property
    def CAPACITY(self) -> Capacity | None: ...
    def write(self, puzzle: Puzzle, dialect: str | None) -> str: ...


class AnswerWriter(Writer, Protocol):
    def write_answer(self, puzzle: Puzzle, ships: list[Placement], dialect: str | None) -> str: ...


class PuzzleFormat(NamedTuple):
    """`labels` are those of "name" and "meta" that it has a place for."""

    suffix: str
    one_line: bool = False
    writable: bool = True
    has_answer: bool = False
    labels: tuple[str, ...] = ()


def module_of(format: str) -> Any:
    return import_module(f"bsolve.formats.puzzles.{'json_form' if format == 'json' else format}")


# In the order of recognition: those with keywords first, and then our own text form, which is the most lenient.
# Links come last, because one above a grid only says where the puzzle came from.
FORMATS = {
    "json": PuzzleFormat(".json", one_line=True, labels=("name", "meta")),
    "fathomit": PuzzleFormat(".txt", writable=False),
    "dzn": PuzzleFormat(".dzn"),
    "ist": PuzzleFormat(".txt", has_answer=True),
    "csc384": PuzzleFormat(".txt", has_answer=True),
    "puzzlekit": PuzzleFormat(".txt", has_answer=True),
    "text": PuzzleFormat(".txt", labels=("name", "meta")),
    "penpa": PuzzleFormat(".url", one_line=True, labels=("name",)),
    "puzzlink": PuzzleFormat(".url", one_line=True),
    "boats": PuzzleFormat(".id", one_line=True),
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
