"""Reading puzzle arguments, and running one task over all their puzzles."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache, lru_cache, partial
from itertools import chain, islice, starmap
from typing import Any, NamedTuple

from pydantic import BaseModel

from bsolve.batch import Failure, board_memory, run_batch
from bsolve.cli import options
from bsolve.cli.console import Report, error_report, failure_report, print_reports, warn
from bsolve.cli.progress import Progress
from bsolve.formats.sources import Entry, read_puzzles
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import parse_fleet_or_any
from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.terms import HintKind
from bsolve.puzzle.values import FrozenList

_LARGEST_FILE_COUNTED = 64 * 2**20


class Job(NamedTuple):
    """A puzzle to work on. `title` is its name or, among several puzzles, its place; a lone one may have none.

    `number` is its position in the input, from 1.
    """

    puzzle: Puzzle
    title: str | None
    place: str
    alphabet: str | None = None
    number: int = 1

    def __reduce__(self) -> tuple[Callable[..., Job], tuple[object, ...]]:
        """Pickling a model for each hint would take a seventh as long as solving an easy puzzle."""
        hints = [(hint.row, hint.col, hint.kind) for hint in self.puzzle.hints]
        return _unpickled_job, (self.puzzle.__dict__ | {"hints": hints}, *self[1:])


def _unpickled_job(fields: dict[str, Any], *rest: Any) -> Job:
    fields["hints"] = FrozenList(starmap(_hint, fields["hints"]))
    # The puzzle's own `model_copy` would check it all again.
    return Job(BaseModel.model_copy(_blank(), update=fields), *rest)


@cache
def _blank() -> Puzzle:
    return Puzzle(rows=[0], cols=[0], fleet=[])


@lru_cache(maxsize=10_000)
def _hint(row: int, col: int, kind: HintKind) -> Hint:
    return Hint(row=row, col=col, kind=kind)


def read_entries(arguments: Iterable[str], format: str | None = None, fleet: str | None = None) -> Iterator[Entry]:
    """Every puzzle of the arguments in turn, with `fleet` if it has none. One that cannot be read has an `error`."""
    ships = None if fleet is None else parse_fleet_or_any(fleet)
    return map(_noted, chain.from_iterable(read_puzzles(argument, format, ships) for argument in arguments))


def _noted(entry: Entry) -> Entry:
    if entry.note:
        warn(f"note: {entry.place}: {entry.note}")
    return entry


def load_puzzles(arguments: Iterable[str], format: str | None = None, fleet: str | None = None) -> Iterator[Puzzle]:
    """The same for a command that needs them all: one that cannot be read raises `InputError`."""
    for entry in read_entries(arguments, format, fleet):
        if entry.puzzle is None:
            raise InputError(entry.error)
        yield entry.puzzle


def load_one(argument: str, format: str | None, fleet: str | None = None) -> Puzzle:
    puzzle, *more = islice(load_puzzles([argument], format, fleet), 2)
    if more:
        raise InputError(f"{argument} holds more than one puzzle, and only one is wanted here")
    return puzzle


def run_puzzles(
    task: Callable[[Job], Report],
    arguments: Sequence[str],
    common: options.Common,
    label: str,
    save: Callable[[str], object] | None = None,
) -> int:
    """Print `task`'s report on each puzzle, in order, and return the highest status.

    `save` is given the puzzle of each report that has one.
    """

    def saving(reports: Iterable[Report]) -> Iterator[Report]:
        for report in reports:
            if save and report.puzzle:
                save(report.puzzle)
            yield report

    entries = read_entries(arguments, common.format, common.fleet)
    # Looking ahead in a stream could hold back the first result.
    first = list(islice(entries, 2 if len(arguments) == 1 and os.path.isfile(arguments[0]) else 0))  # noqa: PTH113
    several = len(arguments) > 1 or len(first) > 1
    typed_in = "-" in arguments and os.isatty(0)
    reports = run_entries(task, chain(first, entries), as_json=common.as_json, jobs=common.jobs, several=several)
    with closing(reports), Progress(label, partial(_count_puzzles, arguments), quiet=typed_in) as progress:
        return print_reports(saving(progress.track(reports)))


def run_entries[R](
    task: Callable[[Job], R], entries: Iterable[Entry], *, as_json: bool, jobs: int, several: bool = False
) -> Generator[R | Report]:
    """For each entry in turn, `task`'s result, or a report of why the puzzle was not read or the task failed.

    `task` may run in another process, and formats its own output there.
    """
    origins: deque[tuple[str, str | None]] = deque()

    def items() -> Iterator[Job | Report]:
        for number, entry in enumerate(entries, 1):
            origins.append((entry.place, entry.name))
            if entry.puzzle is None:
                yield error_report(entry.name, str(entry.error), as_json)
            else:
                title = entry.puzzle.name or (entry.place if several else None)
                yield Job(entry.puzzle, title, entry.place, entry.alphabet, number)

    with closing(run_batch(partial(_work, task), items(), jobs=jobs, memory=_memory)) as results:
        for result in results:
            place, name = origins.popleft()
            yield failure_report(result, name, place, as_json) if isinstance(result, Failure) else result


def _work[R](task: Callable[[Job], R], item: Job | Report) -> R | Report:
    return task(item) if isinstance(item, Job) else item


def _memory(item: Job | Report) -> int:
    return board_memory(len(item.puzzle.rows), len(item.puzzle.cols)) if isinstance(item, Job) else 0


def _count_puzzles(arguments: Sequence[str]) -> int | None:
    """The number of puzzles, if it is cheap to tell: it is only for the progress bar."""
    total = 0
    for argument in arguments:
        if not os.path.isfile(argument) or os.path.getsize(argument) > _LARGEST_FILE_COUNTED:  # noqa: PTH113, PTH202
            return None
        with open(argument, "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
            total += sum(line.count(b'"cols"') for line in file) or 1
    return total
