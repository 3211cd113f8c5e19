"""What every reader shares: results, opening and decoding, and errors that name a place."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from io import BufferedReader, IncrementalNewlineDecoder
from math import inf
from typing import Any, NamedTuple, cast

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from webencodings import iter_decode

from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import Fleet
from bsolve.puzzle.limits import MAX_PUZZLE_BYTES, MAX_PUZZLE_SIDE
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import HintKind, Spacing
from bsolve.puzzle.values import quoted, suggestion

EMPTY = "it is empty: there is no puzzle in it"
NOT_UTF8 = "this is not UTF-8 text: save the file with the encoding UTF-8"
TOO_LONG = f"one puzzle is longer than the limit of {MAX_PUZZLE_BYTES // 2**20} MiB"


@dataclass(slots=True)
class Entry:
    """One puzzle of an input, or the whole message for one that could not be read.

    `alphabet` is what an answer must copy from the input: the CSC384 alphabet, if it showed one, or puzzlekit's first
    line. Pass it to `write_answer`. `note` says what was assumed, and is for the user.
    """

    place: str
    puzzle: Puzzle | None = None
    error: str | None = None
    name: str | None = None
    alphabet: str | None = None
    note: str | None = None


class ReadingRequest(NamedTuple):
    """What messages call an input, its format if that is given, and the fleet for a puzzle that has none."""

    source: str
    format: str | None = None
    fleet: Fleet | None = None


class LineError(InputError):
    """Bad input at a known line. The caller adds the file's name."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def located(error: InputError, source: str, place: str | None = None) -> str:
    """The whole message: the error's own line in `source` if it knows one, or else `place`, and then the cause."""
    return f"{source}, line {error.line}: {error}" if isinstance(error, LineError) else f"{place or source}: {error}"


def text_chunks(path: str, limit: float = inf) -> Iterator[str]:
    """The text of a file or, for `-`, standard input, as it arrives. Pass what is used of it to `checked_text`."""
    # UTF-8, unless a byte-order mark says UTF-16.
    chunks, _ = iter_decode(_byte_chunks(path, limit), "utf-8", "surrogateescape")
    yield from map(IncrementalNewlineDecoder(None, translate=True).decode, chunks)


def _byte_chunks(path: str, limit: float) -> Iterator[bytes]:
    if path == "-" and sys.stdin is None:
        raise OSError("it is closed")
    size = 0
    with nullcontext(cast(BufferedReader, sys.stdin.buffer)) if path == "-" else open(path, "rb") as stream:  # noqa: PTH123 (pathlib is slow to import)
        while chunk := stream.read1(2**18):
            if (size := size + len(chunk)) > limit:
                raise InputError(f"the file is longer than the limit of {limit:,} bytes")
            yield chunk


def checked_text(text: str, first_line: int = 1) -> str:
    """The text, unless some of its bytes were not text. Checking this late lets a bad line cost only itself."""
    if ("\0" in text or not text.isascii()) and (bad := re.search("[\0\ud800-\udfff]", text)):
        raise LineError(first_line + text.count("\n", 0, bad.start()), NOT_UTF8)
    return text


def read_file(path: str, limit: int) -> str:
    """The whole text of a file of at most `limit` bytes."""
    with naming(label(path)):
        return checked_text("".join(text_chunks(path, limit)))


@contextmanager
def naming(source: str) -> Iterator[None]:
    """Whatever goes wrong in reading becomes an InputError that says where."""
    try:
        yield
    except InputError as error:
        raise InputError(located(error, source)) from None
    except UnicodeDecodeError:
        raise InputError(f"{source}: {NOT_UTF8}") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{source}: cannot be read: {getattr(error, 'strerror', None) or error}") from None


def label(argument: str) -> str:
    """What messages call an argument."""
    if argument == "-":
        return "standard input"
    return argument if argument.isprintable() and 0 < len(argument) <= 300 else quoted(argument)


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
