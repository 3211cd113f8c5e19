"""`bsolve explain`."""

from functools import partial
from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.batch import Job, run_puzzles
from bsolve.cli.console import ExitStatus, Report, json_line
from bsolve.explanation.walkthrough import explain
from bsolve.publish.terminal.steps import StepWriter
from bsolve.puzzle.errors import InputError


def command(
    puzzles: options.Puzzles,
    *,
    pictures: Annotated[bool, typer.Option("--pictures", help="Draw the board after each step.")] = False,
    fold: Annotated[bool, typer.Option("--fold", help="Show only the top level: the same as --depth 1.")] = False,
    depth: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Show this many levels of nested steps.")
    ] = None,
    common: options.Common,
) -> int:
    """Solve each puzzle as a person would, by the easiest step each time, and give the reason for it.

    The steps inside a what-if are numbered under it. JSON always holds them all.

    Examples:
      bsolve explain puzzles/classic.json
      bsolve explain puzzles/classic.json --pictures --fold

    Exit status: 0 explained, 1 several solutions or none, 2 bad input, 3 not explained to the end.
    """
    if fold and depth not in (None, 1):
        raise InputError("--fold is --depth 1: give one of them")
    writer = StepWriter(common.look, 1 if fold else depth, pictures) if common.look else None
    return run_puzzles(partial(_report, common.time_limit, writer), puzzles, common, "Explaining")


def _report(time_limit: float, writer: StepWriter | None, job: Job) -> Report:
    found = explain(job.puzzle, time_limit=time_limit)
    status = ExitStatus.of(found.status) or (ExitStatus.YES if found.complete else ExitStatus.UNDECIDED)
    text = writer.explanation(job.puzzle, found, job.title) if writer else json_line(found, name=job.puzzle.name)
    return Report(status, text)
