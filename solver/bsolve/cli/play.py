"""`bsolve play`."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.batch import Job, read_entries, run_entries
from bsolve.cli.console import ExitStatus, Report, json_line, print_reports, say, warn
from bsolve.cli.progress import Progress
from bsolve.files import OutputFile
from bsolve.formats.sources import Entry
from bsolve.publish.play.entry import PageEntry
from bsolve.publish.play.page import DEFAULT_TITLE, page_of, prepare
from bsolve.publish.terminal import inert
from bsolve.puzzle.errors import InputError, NoSolution
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Status
from bsolve.puzzle.words import counted

_CAUTIONS = {
    Status.MULTIPLE: "has several solutions, and the page accepts any of them",
    Status.UNDECIDED: "was not proved unique in time, and the page accepts any grid that meets the rules",
}
_UNEXPLAINED = "was not explained to the end, so Hint reveals a cell once the steps run out"


def command(
    puzzles: Annotated[
        list[str] | None,
        typer.Argument(metavar="PUZZLE", help="Files, - for standard input, URLs or game IDs. Default: a new one."),
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE.html", help="Write the page here, and do not open it.")
    ] = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help=f"The page's title. Default: {DEFAULT_TITLE}.")
    ] = None,
    size: options.Size = None,
    fleet: options.Fleet = None,
    difficulty: options.Difficulty = None,
    variant: options.Variant = None,
    seed: options.Seed = None,
    count: options.Count = 1,
    format: options.From = None,
    time_limit: options.TimeLimit = options.DEFAULT_TIME_LIMIT,
    jobs: options.Jobs = 0,
    as_json: options.Json = False,
) -> int:
    """Make one self-contained web page on which to play puzzles, and open it in the browser.

    With no puzzle argument it generates them. If any puzzle cannot be played, no page is written.

    Examples:
      bsolve play --size 8 --difficulty hard
      bsolve play --variant minesweeper
      bsolve play puzzles/week.jsonl --title "This week" -o week.html

    Exit status: 0 done, 1 a puzzle has no solution, 2 bad input, 3 out of time.
    """
    if puzzles and (count != 1 or any(option is not None for option in (size, difficulty, variant, seed))):
        raise InputError(
            "--size, --difficulty, --variant, --seed and --count are for new puzzles: give no PUZZLE with them"
        )
    file = None if output is None else _page_file(output, puzzles or ())
    generated: list[Puzzle] = []
    path = None
    try:
        if puzzles:
            sources = list(read_entries(puzzles, format, fleet))
        else:
            from bsolve.generation.stream import generate_many

            fresh = generate_many(
                count, size, fleet, difficulty=difficulty, variant=variant, seed=seed, time_limit=time_limit, jobs=jobs
            )
            with Progress("Generating", count) as progress:
                generated.extend(progress.track(fresh))
            # "Puzzle 1" makes a better heading than a generated name.
            sources = [Entry("new puzzle", puzzle.model_copy(update={"name": None})) for puzzle in generated]
        results = _prepare_all(sources, time_limit, jobs, as_json)
        entries = [result for result in results if not isinstance(result, Report)]
        if len(entries) == len(results):
            path = _write(page_of(entries, title), file)
    finally:
        if path is None and file and generated:
            warn(file.rescue([puzzle.to_json() for puzzle in generated]))
    used_seed = (generated[0].meta or {}).get("seed") if generated else None
    status = print_reports(_report(result, path, used_seed, as_json) for result in results)
    if path is None:
        warn("No page was written.")
    else:
        _hand_over(path, len(entries), used_seed, as_json, opens=file is None)
    return status


def _page_file(output: str, inputs: Sequence[str]) -> OutputFile:
    file = OutputFile(output, inputs=inputs)
    # `bsolve play -o puzzle.json` is a slip for `bsolve play puzzle.json`, and must not cost the puzzle.
    if file.replaces and file.path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{output} exists and is not a page: give -o a name that ends with .html")
    return file


def _prepare_all(sources: Sequence[Entry], time_limit: float, jobs: int, as_json: bool) -> list[PageEntry | Report]:
    """For each puzzle, its data for the page, or why it cannot go there."""
    with (
        closing(run_entries(partial(_prepare, time_limit, as_json), sources, as_json=as_json, jobs=jobs)) as results,
        Progress("Solving, and working out hints", len(sources)) as progress,
    ):
        return list(progress.track(results))


def _prepare(time_limit: float, as_json: bool, job: Job) -> PageEntry | Report:
    try:
        return prepare((job.number, job.puzzle), time_limit)
    except NoSolution as error:
        line = json_line(name=job.puzzle.name, status="none", error=str(error))
        return Report(ExitStatus.NO, line if as_json else None, f"error: {job.place}: {error}")


def _write(page: str, file: OutputFile | None) -> Path:
    if file is not None:
        file.write(page)
        return file.path
    from tempfile import NamedTemporaryFile

    # It must outlive this process, which ends before the browser has read it.
    with NamedTemporaryFile("w", encoding="utf-8", prefix="bsolve-", suffix=".html", delete=False) as temporary:
        temporary.write(page)
    return Path(temporary.name)


def _report(result: PageEntry | Report, path: Path | None, seed: int | None, as_json: bool) -> Report:
    if isinstance(result, Report):
        return result
    facts = {key: result[key] for key in ("name", "status", "grade", "explained")}
    line = json_line(**facts, seed=seed, file=path and str(path)) if as_json else None
    cautions = [_CAUTIONS.get(result["status"]), None if result["explained"] else _UNEXPLAINED]
    caution = "; it ".join(filter(None, cautions)) if path else ""
    return Report(ExitStatus.YES, line, caution and f"note: {result['name']} {caution}")


def _hand_over(path: Path, count: int, seed: int | None, as_json: bool, *, opens: bool) -> None:
    if not as_json:
        message = f"Wrote {counted(count, 'puzzle')}{'' if seed is None else f' (seed {seed})'} to {path}."
        # With `-o /dev/stdout`, standard output is the page.
        if path.is_file() and not path.is_symlink():
            say(inert(message))
        else:
            warn(message)
    if opens:
        import webbrowser

        if not webbrowser.open(path.as_uri()):
            warn(f"No browser could be started: open {path} in one.")
