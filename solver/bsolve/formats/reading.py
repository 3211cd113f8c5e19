"""What every reader shares: results, opening and decoding, and errors that name a place."""

import sys
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any, BinaryIO

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_JSON_DEPTH, MAX_PUZZLE_BYTES, MAX_PUZZLE_LINES, MAX_PUZZLE_SIDE
from bsolve.puzzle.schema import Puzzle, quoted, suggestion
from bsolve.puzzle.terms import HintKind, Spacing

NOT_UTF8 = "this is not UTF-8 text: save the file with the encoding UTF-8"
TOO_DEEP = f"the JSON is nested deeper than the limit of {MAX_JSON_DEPTH} levels"
TOO_MANY_LINES = f"one puzzle is longer than the limit of {MAX_PUZZLE_LINES:,} lines"
TOO_LONG = f"one puzzle is longer than the limit of {MAX_PUZZLE_BYTES // 2**20} MiB"


@dataclass(slots=True)
class Entry:
    """One puzzle of an input, or the whole message for one that could not be read.

    `alphabet` is what an answer must copy from the input: the CSC384 alphabet, if it showed one, or puzzlekit's first
    line. Pass it to `write_answer`.
    """

    place: str
    puzzle: Puzzle | None = None
    error: str | None = None
    name: str | None = None
    alphabet: str | None = None


class LineError(InputError):
    """Bad input at a known line. The caller adds the file's name."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def located(error: InputError, source: str, place: str | None = None) -> str:
    """The whole message: the error's own line in `source` if it knows one, or else `place`, and then the cause."""
    return f"{source}, line {error.line}: {error}" if isinstance(error, LineError) else f"{place or source}: {error}"


def opened(path: str) -> AbstractContextManager[BinaryIO]:
    """A file or, for `-`, standard input, which is left open."""
    if path != "-":
        return open(path, "rb")  # noqa: PTH123 (pathlib is slow to import)
    if sys.stdin is None:
        raise OSError("it is closed")
    return nullcontext(sys.stdin.buffer)


def unreadable(source: str, error: OSError | ValueError) -> str:
    return f"{source}: cannot be read: {getattr(error, 'strerror', None) or error}"


def label(argument: str) -> str:
    """What messages call an argument."""
    if argument == "-":
        return "standard input"
    return argument if argument.isprintable() and 0 < len(argument) <= 300 else quoted(argument)


def decoded(data: bytes | bytearray, first_line: int = 1) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = first_line + error.object.count(b"\n", 0, error.start)
        raise LineError(line, NOT_UTF8) from None


def checked_puzzle(data: Any) -> Puzzle:
    """The puzzle for this data, with pydantic's findings put in plain words."""
    try:
        return Puzzle.model_validate(data)
    except ValidationError as error:
        raise InputError("; ".join(map(_plain_words, error.errors()[:4]))) from None


def _plain_words(error: ErrorDetails) -> str:
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in error["loc"]).lstrip(".")
    given = quoted(error["input"])
    match error["type"]:
        case "value_error":
            return f"{path}: {error['ctx']['error']}".removeprefix(": ")[:300]
        case "missing":
            return f'the key "{path}" is missing'
        case "model_type":
            return f'a puzzle is an object with "rows", "cols" and "fleet", not {given}'
        case "too_long" | "too_short":
            return f"{path} has {error['ctx']['actual_length']} counts, and the limit is 1 to {MAX_PUZZLE_SIDE} a side"
        case "enum":
            choices = list(Spacing if path == "spacing" else HintKind)
            return f"{path} cannot be {given}: {suggestion(error['input'], choices)}"
        case "int_type" | "greater_than_equal":
            hidden = "" if path.startswith("hints") else ", or null for a hidden count"
            return f"{path} must be a whole number, 0 or more{hidden}, not {given}"
    return f"{path} {error['msg'].removeprefix('Input ')}, not {given}"
