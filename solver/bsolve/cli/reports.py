"""What a command has to say about each item of a batch."""

from collections.abc import Iterable
from typing import NamedTuple

from bsolve.batch.items import Failure
from bsolve.cli.console import ExitStatus, describe, json_line, say, warn
from bsolve.puzzle.errors import BsolveError, Disagreement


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
    error = failure.error
    if isinstance(error, Disagreement):
        raise error
    if isinstance(error, BsolveError | MemoryError | OSError):
        return error_report(name, f"{place}: {describe(error)}", as_json, ExitStatus.of_error(error))
    from concurrent.futures import BrokenExecutor

    if isinstance(error, BrokenExecutor):
        return error_report(name, f"{place}: the process working on it died, perhaps for lack of memory", as_json)
    return error_report(name, f"{place}: a bug in bsolve: {error!r}", as_json, ExitStatus.BUG)
