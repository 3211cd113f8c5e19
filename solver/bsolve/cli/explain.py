"""`bsolve explain`."""

from functools import partial
from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.batch import Job, run_puzzles
from bsolve.cli.console import ExitStatus, Report, json_line, look_for
from bsolve.deduce.step import total_steps
from bsolve.explanation.walkthrough import explain
from bsolve.publish.terminal import inert
from bsolve.publish.terminal.board import picture
from bsolve.publish.terminal.steps import Outline
from bsolve.puzzle.clues import hinted_marks
from bsolve.puzzle.errors import InputError

# Past about a screenful, a reader wants to know what is coming.
_LONG_EXPLANATION_STEPS = 15


def command(
    puzzles: options.Puzzles,
    pictures: Annotated[bool, typer.Option("--pictures", help="Draw the board after each step.")] = False,
    fold: Annotated[bool, typer.Option("--fold", help="Show only the top level: the same as --depth 1.")] = False,
    depth: Annotated[
        int | None, typer.Option("--depth", metavar="N", min=1, help="Show this many levels of nested steps.")
    ] = None,
    format: options.From = None,
    time_limit: options.TimeLimit = options.DEFAULT_TIME_LIMIT,
    jobs: options.Jobs = 0,
    as_json: options.Json = False,
    color: options.Color = None,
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
    outline = None if as_json else Outline(look_for(color), 1 if fold else depth, pictures)
    return run_puzzles(
        partial(_report, time_limit, outline), puzzles, format, label="Explaining", as_json=as_json, jobs=jobs
    )


def _report(time_limit: float, outline: Outline | None, job: Job) -> Report:
    found = explain(job.puzzle, time_limit=time_limit)
    status = ExitStatus.of(found.status) or (ExitStatus.YES if found.complete else ExitStatus.UNDECIDED)
    if outline is None:
        return Report(status, json_line(found, name=job.puzzle.name))
    look, summary = outline.look, outline.look.paragraph(found.summary)
    opens_with_summary = total_steps(found.steps) > _LONG_EXPLANATION_STEPS
    parts = [
        look.paint(inert(job.title), "bold") if job.title else "",
        summary if opens_with_summary else "",
        picture(job.puzzle, look=look),
        "\n".join(outline.lines(job.puzzle, found.steps, hinted_marks(job.puzzle))).rstrip(),
        picture(job.puzzle, found.marks, look=look, key=False) if found.steps else "",
        "" if opens_with_summary else summary,
    ]
    return Report(status, "\n\n".join(filter(None, parts)))
