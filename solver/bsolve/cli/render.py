"""`bsolve render`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.batch import read_entries
from bsolve.cli.console import ExitStatus, json_line
from bsolve.cli.progress import Progress
from bsolve.cli.reports import Report, error_report, failure_report, print_reports
from bsolve.formats.files import OutputFile
from bsolve.formats.sources import Entry
from bsolve.publish.file_names import file_name
from bsolve.publish.render import Picture, check_view, picture_format, render
from bsolve.publish.terminal import inert
from bsolve.publish.views import NoSolution
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.schema import Puzzle
from bsolve.tasks.batch import Failure, board_memory, run_batch


def command(
    puzzles: options.Puzzles,
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", metavar="FILE", help="An .svg, .png or .pdf file. For a batch, put {n} or {name} in it."
        ),
    ],
    solution: Annotated[bool, typer.Option("--solution", help="Draw the solution.")] = False,
    step: Annotated[int | None, typer.Option(metavar="N", min=1, help="Draw step N of the explanation.")] = None,
    heat_map: Annotated[bool, typer.Option("--heat-map", help="Draw how often each cell holds a ship.")] = False,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Stop a heat map at N solutions.")] = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The heading, or '' for none. Default: the puzzle's name.")
    ] = None,
    format: options.From = None,
    time_limit: options.TimeLimit = options.DEFAULT_TIME_LIMIT,
    jobs: options.Jobs = 0,
    as_json: options.Json = False,
) -> int:
    """Draw each puzzle, its solution, a step of its explanation or a heat map, as SVG, PNG or PDF.

    Examples:
      bsolve render puzzles/classic.json -o puzzle.svg
      bsolve render puzzles/classic.json --solution -o solution.png
      bsolve render puzzles/week.jsonl -o 'day-{n}.pdf'

    Exit status: 0 drawn, 1 no solution to draw, 2 bad input, 3 out of time.
    """
    check_view(solution, step, heat_map, limit)
    kind = picture_format(output, None)
    draw = partial(render, format=kind, title=title, time_limit=time_limit)
    draw = partial(draw, solution=solution, step=step, heat_map=heat_map, limit=limit)
    entries = list(read_entries(puzzles, format))
    files = _output_files(output, entries, puzzles)
    with Progress("Drawing", len(entries)) as progress:
        return print_reports(progress.track(_reports(draw, entries, files, jobs, as_json)))


def _output_files(pattern: str, entries: Sequence[Entry], inputs: Sequence[str]) -> list[OutputFile]:
    """A file for each puzzle that was read. All are checked before the first is written."""
    files: dict[str, tuple[OutputFile, str]] = {}
    for number, entry in enumerate(entries, 1):
        if entry.puzzle:
            file = OutputFile(file_name(pattern, number, entry.puzzle.name), inputs=inputs)
            # Most Windows and macOS disks take no notice of case.
            first, place = files.setdefault(str(file.path.resolve()).casefold(), (file, entry.place))
            if first is not file:
                raise InputError(
                    f"the pictures of {place} and of {entry.place} would both be {first.path}: "
                    f"put {{n}} in the name to number them, as in 'day-{{n}}{first.path.suffix}'"
                )
    return [file for file, _ in files.values()]


def _reports(
    draw: Callable[[Puzzle], Picture], entries: Sequence[Entry], files: Sequence[OutputFile], jobs: int, as_json: bool
) -> Iterator[Report]:
    puzzles = (entry.puzzle for entry in entries if entry.puzzle)
    with closing(run_batch(draw, puzzles, jobs=jobs, memory=lambda p: board_memory(p.height, p.width))) as pictures:
        drawn = zip(pictures, files, strict=True)
        for entry in entries:
            if entry.puzzle:
                yield _report(entry, *next(drawn), as_json)
            else:
                yield error_report(entry.name, str(entry.error), as_json)


def _report(entry: Entry, picture: Picture | Failure, file: OutputFile, as_json: bool) -> Report:
    if isinstance(picture, Failure):
        if not isinstance(picture.error, NoSolution):
            return failure_report(picture, entry.name, entry.place, as_json)
        line = json_line(name=entry.name, status="none", reason=str(picture.error))
        return Report(ExitStatus.NO, line if as_json else None, f"{entry.place}: {picture.error}")
    try:
        file.write(picture.data)
    except OSError as error:
        return error_report(entry.name, f"cannot write {file.path}: {error.strerror}", as_json)
    status, word = (ExitStatus.UNDECIDED, "undecided") if picture.cut_short else (ExitStatus.YES, "drawn")
    line = json_line(name=entry.name, status=word, file=str(file.path), warning=picture.warning)
    note = picture.warning and f"{file.path}: {picture.warning}"
    return Report(status, line if as_json else f"Wrote {inert(str(file.path))}", note)
