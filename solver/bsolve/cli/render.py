"""`bsolve render`."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.batch import Job, read_entries, run_entries
from bsolve.cli.console import ExitStatus, Report, error_report, json_line, print_reports, warn
from bsolve.cli.progress import Progress
from bsolve.files import OutputFile
from bsolve.formats.sources import Entry
from bsolve.publish.language import language_of
from bsolve.publish.render import Picture, check_view, picture_format, picture_width, render
from bsolve.publish.terminal import inert
from bsolve.puzzle.errors import InputError, NoSolution
from bsolve.puzzle.schema import Puzzle

_FIELD = re.compile(r"\{(?:(?P<name>name)|n(?::0?(?P<digits>[1-9])d?)?|(?P<unknown>[^{}/\\]*))\}")
_LONGEST_NAME_BYTES = 120
_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com[0-9]|lpt[0-9])(\.|$)")


def command(
    puzzles: options.Puzzles,
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", metavar="FILE", help="An .svg, .png or .pdf file. For a batch, put {n} or {name} in it."
        ),
    ],
    solution: Annotated[bool, typer.Option("--solution", help="Draw the solution.")] = False,
    compact: Annotated[
        bool, typer.Option("--compact", help="Draw the solution's ships alone, to print small.")
    ] = False,
    step: Annotated[int | None, typer.Option(metavar="N", min=1, help="Draw step N of the explanation.")] = None,
    heat_map: Annotated[bool, typer.Option("--heat-map", help="Draw how often each cell holds a ship.")] = False,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Stop a heat map at N solutions.")] = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The heading, or '' for none. Default: the puzzle's name.")
    ] = None,
    width: Annotated[str | None, typer.Option(metavar="LENGTH", help="The picture's width, such as 80mm.")] = None,
    fleet_below: Annotated[bool, typer.Option("--fleet-below", help="Draw the fleet below the grid.")] = False,
    blank_hidden: Annotated[bool, typer.Option("--blank-hidden", help="Draw no ? for a hidden count.")] = False,
    rules: Annotated[bool, typer.Option(help="Say under the board how its rules differ from the classic ones.")] = True,
    language: options.Language = "en",
    format: options.From = None,
    fleet: options.GivenFleet = None,
    time_limit: options.TimeLimit = options.DEFAULT_TIME_LIMIT,
    jobs: options.Jobs = 0,
    as_json: options.Json = False,
) -> int:
    """Draw each puzzle, its solution, a step of its explanation or a heat map, as SVG, PNG or PDF.

    Examples:
      bsolve render puzzles/classic.json -o puzzle.svg
      bsolve render puzzles/classic.json --solution -o solution.png
      bsolve render puzzles/classic.json --width 80mm --fleet-below -o column.pdf
      bsolve render puzzles/week.jsonl -o 'day-{n}.pdf'

    Exit status: 0 drawn, 1 no solution to draw, 2 bad input, 3 out of time.
    """
    check_view(solution or compact, step, heat_map, limit)
    picture_width(width)
    words = language_of(language)
    if words.warning:
        warn(f"warning: {words.warning}")
    draw = partial(render, format=picture_format(output, None), title=title, language=words, time_limit=time_limit)
    draw = partial(draw, solution=solution, compact=compact, step=step, heat_map=heat_map, limit=limit)
    draw = partial(draw, width=width, fleet_below=fleet_below, blank_hidden=blank_hidden, rules=rules)
    entries = list(read_entries(puzzles, format, fleet))
    files = _output_files(output, entries, puzzles)
    with (
        closing(run_entries(partial(_picture, draw, as_json), entries, as_json=as_json, jobs=jobs)) as pictures,
        Progress("Drawing", len(entries)) as progress,
    ):
        return print_reports(
            picture if isinstance(picture, Report) else _write(picture, files[number], entry.name, as_json)
            for number, (entry, picture) in enumerate(zip(entries, progress.track(pictures), strict=True), 1)
        )


def _output_files(pattern: str, entries: Sequence[Entry], inputs: Sequence[str]) -> dict[int, OutputFile]:
    """A file for each puzzle that was read, by its position. All are checked before the first is written."""
    files, claims = {}, dict[str, tuple[OutputFile, str]]()
    for number, entry in enumerate(entries, 1):
        if entry.puzzle:
            file = files[number] = OutputFile(file_name(pattern, number, entry.puzzle.name), inputs=inputs)
            # Most Windows and macOS disks take no notice of case.
            first, place = claims.setdefault(str(file.path.resolve()).casefold(), (file, entry.place))
            if first is not file:
                raise InputError(
                    f"the pictures of {place} and of {entry.place} would both be {first.path}: "
                    f"put {{n}} in the name to number them, as in 'day-{{n}}{first.path.suffix}'"
                )
    return files


def file_name(pattern: str, number: int, name: str | None) -> str:
    """`{n}` is the number, `{n:03}` pads it with zeros, and `{name}` is the name, or the number for want of one."""

    def value(field: re.Match[str]) -> str:
        if field["unknown"] is not None:
            raise InputError(f"{field[0]} is not known in a file name: use {{n}}, {{n:03}} or {{name}}")
        return (field["name"] and _safe(name or "")) or str(number).zfill(int(field["digits"] or 0))

    return _FIELD.sub(value, pattern)


def _safe(name: str) -> str:
    """One harmless part of a path, on any system."""
    words = re.sub(r"[^\w.]+", "-", unicodedata.normalize("NFC", name))
    words = words.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore").strip("-.")
    return f"_{words}" if _WINDOWS_DEVICE.match(words) else words


def _picture(draw: Callable[[Puzzle], Picture], as_json: bool, job: Job) -> Picture | Report:
    try:
        return draw(job.puzzle)
    except NoSolution as error:
        line = json_line(name=job.puzzle.name, status="none", reason=str(error))
        return Report(ExitStatus.NO, line if as_json else None, f"{job.place}: {error}")


def _write(picture: Picture, file: OutputFile, name: str | None, as_json: bool) -> Report:
    try:
        file.write(picture.data)
    except OSError as error:
        return error_report(name, f"cannot write {file.path}: {error.strerror}", as_json)
    status, word = (ExitStatus.UNDECIDED, "undecided") if picture.cut_short else (ExitStatus.YES, "drawn")
    line = json_line(name=name, status=word, file=str(file.path), warning=picture.warning)
    note = picture.warning and f"{file.path}: {picture.warning}"
    return Report(status, line if as_json else f"Wrote {inert(str(file.path))}", note)
