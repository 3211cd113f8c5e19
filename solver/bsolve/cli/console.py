"""Printing, and exit statuses. Results go to standard output, and everything else to standard error."""

import errno
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

from bsolve.batch import Failure
from bsolve.cli.progress import hide_progress
from bsolve.formats import EXAMPLE
from bsolve.publish.terminal import Look, inert
from bsolve.puzzle.errors import BsolveError, Disagreement, OutOfTime
from bsolve.puzzle.results import json_line as json_line


class ExitStatus(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    BUG = 70

    @classmethod
    def of(cls, status: str) -> ExitStatus:
        """For a task's status, where the question is "is it solved?" or "is it unique?"."""
        return {"solved": cls.YES, "unique": cls.YES, "undecided": cls.UNDECIDED}.get(status, cls.NO)

    @classmethod
    def of_error(cls, error: BaseException) -> ExitStatus:
        return cls.UNDECIDED if isinstance(error, OutOfTime) else cls.BAD_INPUT


def say(text: str) -> None:
    """Print a result as it is. Whatever in it came from the user must have been through `inert` or `json_line`."""
    # What goes to a file or a program is UTF-8, whatever the locale.
    encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
    try:
        with hide_progress(sys.stdout):
            sys.stdout.buffer.write(f"{text}\n".encode(encoding, "backslashreplace"))
            sys.stdout.buffer.flush()
    except OSError as error:
        # That is how Windows tells of a closed pipe.
        raise BrokenPipeError if error.errno == errno.EINVAL else error from None


def warn(text: str) -> None:
    """Print one line on standard error, if anyone is still there to read it. It may hold the user's text."""
    line = text.removesuffix(EXAMPLE)
    with suppress(OSError), hide_progress(sys.stderr):
        print(inert(line) + text[len(line) :], file=sys.stderr, flush=True)


def complain(text: str) -> None:
    warn(f"error: {text}")


def describe(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def look_for(color: bool | None) -> Look:
    """What standard output can show. Unless `color` decides, colour needs a terminal and no NO_COLOR."""
    terminal = sys.stdout.isatty()
    if color is None:
        color = terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    columns = None
    # On Windows, NUL passes for a terminal but has no size.
    with suppress(OSError):
        columns = min(os.get_terminal_size(sys.stdout.fileno()).columns or 80, 120) - 1 if terminal else None
    return Look.for_encoding(sys.stdout.encoding or "utf-8", color=color, columns=columns)


class Report(NamedTuple):
    """What one item comes to: its exit status, its standard output, a line for standard error, and JSON to save."""

    status: int
    text: str | None
    note: str | None = None
    puzzle: str | None = None


def print_reports(reports: Iterable[Report]) -> int:
    """Print each as it comes, with an empty line round those of several lines. Returns the highest status."""
    highest, last = 0, None
    for status, text, note, _ in reports:
        if text is not None:
            say(f"\n{text}" if last is not None and ("\n" in last or "\n" in text) else text)
            last = text
        if note:
            warn(note)
        highest = max(highest, status)
    return highest


def error_report(name: str | None, message: str, as_json: bool, status: int = ExitStatus.BAD_INPUT) -> Report:
    word = "undecided" if status == ExitStatus.UNDECIDED else "error"
    return Report(status, json_line(name=name, status=word, error=message) if as_json else None, f"{word}: {message}")


def failure_report(failure: Failure, name: str | None, place: str, as_json: bool) -> Report:
    """An error line for the one item. A `Disagreement` casts doubt on every answer, so it stops the batch."""
    from concurrent.futures import BrokenExecutor

    error = failure.error
    if isinstance(error, Disagreement):
        raise error
    if isinstance(error, BsolveError | MemoryError | OSError):
        return error_report(name, f"{place}: {describe(error)}", as_json, ExitStatus.of_error(error))
    if isinstance(error, BrokenExecutor):
        return error_report(name, f"{place}: the process working on it died, perhaps for lack of memory", as_json)
    return error_report(name, f"{place}: a bug in bsolve: {error!r}", as_json, ExitStatus.BUG)
