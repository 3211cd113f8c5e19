"""`bsolve hint`."""

from functools import partial
from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.batch import Job, run_puzzles
from bsolve.cli.console import ExitStatus, Report, json_line, look_for
from bsolve.deduce.step import Step
from bsolve.explanation.advice import hint
from bsolve.explanation.results import Advice
from bsolve.formats.api import load_board
from bsolve.publish.terminal import titled
from bsolve.publish.terminal.board import picture
from bsolve.publish.terminal.steps import Outline, with_step
from bsolve.puzzle.clues import hinted_marks
from bsolve.puzzle.grid import UNKNOWN, Grid


def command(
    puzzles: options.Puzzles,
    board: Annotated[
        str | None, typer.Option("--board", metavar="MARKS", help="Your marks so far: X ship, . water, ? unknown.")
    ] = None,
    nudge: Annotated[bool, typer.Option("--nudge", help="Say only where to look.")] = False,
    format: options.From = None,
    time_limit: options.TimeLimit = options.DEFAULT_TIME_LIMIT,
    jobs: options.Jobs = 0,
    as_json: options.Json = False,
    color: options.Color = None,
) -> int:
    """Point out a wrong mark, or else give the easiest next step.

    Examples:
      bsolve hint puzzles/classic.json
      bsolve hint puzzles/classic.json --board marks.txt --nudge

    Exit status: 0 a hint; 1 a wrong mark, or a puzzle with several solutions or none; 2 bad input; 3 out of time.
    """
    options.check_stdin(*puzzles, board)
    marks = None if board is None else load_board(board, unknown=True)
    outline = None if as_json else Outline(look_for(color))
    task = partial(_report, marks, nudge, time_limit, outline)
    return run_puzzles(task, puzzles, format, label="Thinking", as_json=as_json, jobs=jobs)


def _report(marks: Grid | None, nudge: bool, time_limit: float, outline: Outline | None, job: Job) -> Report:
    advice = hint(job.puzzle, marks, time_limit=time_limit)
    status = ExitStatus.NO if advice.wrong else ExitStatus.of(advice.status)
    if outline is None:
        return Report(status, _nudge_json(job, advice) if nudge else json_line(advice, name=job.puzzle.name))
    return Report(
        status,
        outline.look.paragraph(titled(job.title, advice.nudge)) if nudge else _shown(job, marks, advice, outline),
    )


def _nudge_json(job: Job, advice: Advice) -> str:
    """The usual keys, built afresh so that nothing which settles a cell can slip through."""
    steps = [Step(step.technique, step.level, advice.nudge, [], [], step.where, [], []) for step in advice.steps]
    return json_line(Advice(advice.status, advice.nudge, advice.nudge, advice.grade, steps, []), name=job.puzzle.name)


def _shown(job: Job, marks: Grid | None, advice: Advice, outline: Outline) -> str:
    hinted = hinted_marks(job.puzzle)
    rows = zip(marks or hinted, hinted, strict=True)
    board = ["".join(mine if mine != UNKNOWN else given for mine, given in zip(*pair, strict=True)) for pair in rows]
    lines, cells = [outline.look.paragraph(titled(job.title, advice.text))], list(advice.wrong)
    for step in advice.steps:
        lines.extend(outline.lines(job.puzzle, step.steps, board))
        board = with_step(board, step)
        cells += step.ship + step.water
    if cells:
        lines.append(picture(job.puzzle, board, marked=cells, look=outline.look))
    return "\n".join(lines)
