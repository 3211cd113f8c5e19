"""`bsolve diagnose`."""

import json
from functools import partial
from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.batch import Job, run_puzzles
from bsolve.cli.console import ExitStatus, Report, json_line, warn
from bsolve.cli.saving import saving, stop_if_failed
from bsolve.diagnosis import diagnose
from bsolve.formats.boards import read_board
from bsolve.publish.terminal import Look
from bsolve.publish.terminal.diagnosis import diagnosis_text
from bsolve.puzzle.grid import Board
from bsolve.puzzle.results import fields_of


def command(
    puzzles: options.Puzzles,
    *,
    intended: Annotated[
        str | None, typer.Option(metavar="BOARD", help="The layout that is meant to be the solution.")
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write the fixed puzzles here. With -, print only them."),
    ] = None,
    force: options.Force = False,
    effort: Annotated[
        float, typer.Option(metavar="N", min=0, help="Work N times as long on improving a first answer.")
    ] = 1,
    common: options.Common,
) -> int:
    """Say why a puzzle is impossible or ambiguous, and repair it. For a unique one, say which clues can go.

    Examples:
      bsolve diagnose puzzles/impossible.json -o fixed.json
      bsolve diagnose draft.json --intended layout.txt

    Exit status, for the puzzle as given: 0 unique, 1 several solutions or none, 2 bad input, 3 out of time.
    """
    inputs = [*puzzles, *([] if intended is None else [intended])]
    options.check_stdin(*inputs)
    board = None if intended is None else read_board(intended)
    task = partial(_report, board, effort, common.time_limit, common.look, output)
    run = partial(run_puzzles, task, puzzles, common._replace(as_json=False) if output == "-" else common, "Diagnosing")
    if output is None or output == "-":
        return run()
    with saving(output, inputs, force) as save:
        status = run(save=save)
        stop_if_failed(status, output)
    warn(f"Wrote {output}")
    return status


def _report(
    board: Board | None, effort: float, time_limit: float, look: Look | None, output: str | None, job: Job
) -> Report:
    puzzle = job.puzzle
    found = diagnose(puzzle, intended=board, effort=effort, time_limit=time_limit)
    fixed = found.fixed.to_json() if found.fixed else None
    if output == "-":
        text = fixed
    elif look is None:
        text = json_line(name=puzzle.name, **fields_of(found) | {"fixed": fixed and json.loads(fixed)})
    else:
        text = diagnosis_text(puzzle, found, job.title, look, intended=board is not None)
    if output and not fixed:
        note = f"{job.place}: left out, as no version of it was proved unique within the limits"
        return Report(ExitStatus.UNDECIDED, text, note)
    return Report(ExitStatus.of(found.status), text, puzzle=fixed)
