"""`bsolve hint`."""

from functools import partial
from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.batch import Job, run_puzzles
from bsolve.cli.console import ExitStatus, Report, json_line
from bsolve.deduce.step import Step
from bsolve.explanation.advice import Advice, hint
from bsolve.formats.api import load_board
from bsolve.publish.terminal import Look, titled
from bsolve.publish.terminal.steps import StepWriter
from bsolve.puzzle.grid import Grid


def command(
    puzzles: options.Puzzles,
    *,
    board: Annotated[
        str | None, typer.Option(metavar="MARKS", help="Your marks so far: X ship, . water, ? unknown.")
    ] = None,
    nudge: Annotated[bool, typer.Option("--nudge", help="Say only where to look.")] = False,
    common: options.Common,
) -> int:
    """Point out a wrong mark, or else give the easiest next step.

    Examples:
      bsolve hint puzzles/classic.json
      bsolve hint puzzles/classic.json --board marks.txt --nudge

    Exit status: 0 a hint; 1 a wrong mark, or a puzzle with several solutions or none; 2 bad input; 3 out of time.
    """
    options.check_stdin(*puzzles, board)
    marks = None if board is None else load_board(board, unknown=True)
    task = partial(_report, marks, nudge, common.time_limit, common.look)
    return run_puzzles(task, puzzles, common, "Thinking")


def _report(marks: Grid | None, nudge: bool, time_limit: float, look: Look | None, job: Job) -> Report:
    advice = hint(job.puzzle, marks, time_limit=time_limit)
    status = ExitStatus.NO if advice.wrong else ExitStatus.of(advice.status)
    if look is None:
        return Report(status, _nudge_json(job, advice) if nudge else json_line(advice, name=job.puzzle.name))
    if nudge:
        return Report(status, look.paragraph(titled(job.title, advice.nudge)))
    return Report(status, StepWriter(look).advice(job.puzzle, marks, advice, job.title))


def _nudge_json(job: Job, advice: Advice) -> str:
    """The usual keys, built afresh so that nothing which settles a cell can slip through."""
    steps = [Step(step.technique, step.level, advice.nudge, [], [], step.where, [], []) for step in advice.steps]
    return json_line(Advice(advice.status, advice.nudge, advice.nudge, advice.grade, steps, []), name=job.puzzle.name)
