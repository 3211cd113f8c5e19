"""`bsolve diagnose`."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import Annotated

import typer

from bsolve.board.ships import draw
from bsolve.cli import options
from bsolve.cli.batch import Job, read_entries, run_puzzles
from bsolve.cli.console import ExitStatus, fields_of, json_line, look_for, warn
from bsolve.cli.diagnosis_text import diagnosis_text
from bsolve.cli.progress import Progress
from bsolve.cli.reports import Report, error_report, failure_report, print_reports
from bsolve.formats.boards import BoardFile, read_board
from bsolve.formats.files import OutputFile
from bsolve.publish.terminal import Look
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.grid import shapes_of
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.words import counted
from bsolve.tasks.batch import Failure, board_memory, run_batch
from bsolve.tasks.diagnose import diagnose

# A report, and the fixed puzzle's JSON if there is one.
type Outcome = tuple[Report, str | None]


def command(
    puzzles: options.Puzzles,
    intended: Annotated[
        str | None, typer.Option("--intended", metavar="BOARD", help="The layout that is meant to be the solution.")
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write the fixed puzzles here. With -, print only them."),
    ] = None,
    format: options.From = None,
    time_limit: options.TimeLimit = options.DEFAULT_TIME_LIMIT,
    jobs: options.Jobs = 0,
    as_json: options.Json = False,
    color: options.Color = None,
) -> int:
    """Say why a puzzle is impossible or ambiguous, and repair it. For a unique one, say which clues can go.

    Examples:
      bsolve diagnose puzzles/impossible.json -o fixed.json
      bsolve diagnose draft.json --intended layout.txt

    Exit status, for the puzzle as given: 0 unique, 1 several solutions or none, 2 bad input, 3 out of time.
    """
    if intended == "-" and "-" in puzzles:
        raise InputError("standard input can be read only once")
    inputs = [*puzzles, *([] if intended is None else [intended])]
    file = None if output is None or output == "-" else OutputFile(output, inputs=inputs)
    board = None if intended is None else read_board(intended)
    task = partial(_outcome, board, time_limit, None if as_json else look_for(color))
    if file is None:
        report = partial(_fixed_only if output else _report_only, task)
        return run_puzzles(report, puzzles, format, label="Diagnosing", as_json=as_json and not output, jobs=jobs)
    fixed: list[str] = []
    try:
        status = print_reports(_collecting(task, puzzles, format, as_json, jobs, fixed))
        if fixed:
            file.write("".join(f"{line}\n" for line in fixed))
    except BaseException:
        if fixed:
            warn(f"Saved {counted(len(fixed), 'finished puzzle')} in {file.rescue(fixed)}")
        raise
    warn(f"Wrote {counted(len(fixed), 'puzzle')} to {output}" if fixed else f"Nothing was written to {output}")
    return status


def _outcome(board: BoardFile | None, time_limit: float, look: Look | None, job: Job) -> Outcome:
    puzzle = job.puzzle
    if board is None:
        found = diagnose(puzzle, time_limit=time_limit)
    else:
        shapes = board.shapes | shapes_of(board.ships or ())
        found = diagnose(puzzle, intended=board.grid or _drawn(board, puzzle), shapes=shapes, time_limit=time_limit)
    fixed = found.fixed.to_json() if found.fixed else None
    if look is None:
        text = json_line(name=puzzle.name, **fields_of(found) | {"fixed": fixed and json.loads(fixed)})
    else:
        text = diagnosis_text(job, found, look, intended=board is not None)
    return Report(ExitStatus.of(found.status), text), fixed


def _drawn(board: BoardFile, puzzle: Puzzle) -> list[str]:
    grid, outside = draw(board.ships or (), puzzle.height, puzzle.width)
    if outside:
        raise InputError(f"an intended ship sticks out of the puzzle's {puzzle.height}x{puzzle.width} board")
    return grid


def _report_only(task: Callable[[Job], Outcome], job: Job) -> Report:
    return task(job)[0]


def _fixed_only(task: Callable[[Job], Outcome], job: Job) -> Report:
    report, fixed = task(job)
    return Report(report.status, fixed) if fixed else _left_out(report._replace(text=None), job)


def _left_out(report: Report, job: Job) -> Report:
    note = f"{job.place}: left out, as no version of it was proved unique in time"
    return Report(ExitStatus.UNDECIDED, report.text, note)


def _collecting(
    task: Callable[[Job], Outcome], arguments: list[str], format: str | None, as_json: bool, jobs: int, fixed: list[str]
) -> Iterator[Report]:
    """Each puzzle's report in turn, with its fixed form added to `fixed`."""
    entries = list(read_entries(arguments, format))
    work = [
        Job(entry.puzzle, entry.puzzle.name or (entry.place if len(entries) > 1 else None), entry.place)
        for entry in entries
        if entry.puzzle
    ]
    batch = run_batch(task, work, jobs=jobs, memory=lambda job: board_memory(job.puzzle.height, job.puzzle.width))
    with closing(batch) as results, Progress("Diagnosing", len(work)) as progress:
        finished = zip(work, progress.track(results), strict=True)
        for entry in entries:
            if entry.puzzle is None:
                yield error_report(entry.name, str(entry.error), as_json)
                continue
            job, result = next(finished)
            if isinstance(result, Failure):
                yield failure_report(result, entry.name, entry.place, as_json)
            elif result[1]:
                fixed.append(result[1])
                yield result[0]
            else:
                yield _left_out(result[0], job)
