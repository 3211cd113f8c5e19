"""`bsolve validate`."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Annotated

import typer

from bsolve.batch import Failure, run_batch
from bsolve.check.validator import Validation, fleet_of, validate
from bsolve.cli import options
from bsolve.cli.console import ExitStatus, Report, error_report, failure_report, json_line, look_for, print_reports
from bsolve.cli.progress import Progress
from bsolve.formats.boards import read_board
from bsolve.formats.reading import label
from bsolve.publish.terminal import Look, inert
from bsolve.publish.terminal.validation import VERDICTS, validation_text
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import parse_size

_STATUSES = {True: ExitStatus.YES, False: ExitStatus.NO, None: ExitStatus.UNDECIDED}


def command(
    boards: options.Boards,
    fleet: Annotated[
        str | None,
        typer.Option(metavar="FLEET", help="Such as 4,3,X./XX, classic or any. Default: hasbro (5,4,3,3,2)."),
    ] = None,
    puzzle: Annotated[
        str | None, typer.Option(metavar="PUZZLE", help="Check its size, fleet, counts and hints.")
    ] = None,
    spacing: options.ShipSpacing = None,
    size: Annotated[
        str | None, typer.Option(metavar="SIZE", help="The size that the board must have. Default: any.")
    ] = None,
    format: options.From = None,
    time_limit: options.TimeLimit = options.DEFAULT_TIME_LIMIT,
    jobs: options.Jobs = 0,
    as_json: options.Json = False,
    color: options.Color = None,
) -> int:
    """Check finished boards, or lists of ships, against a fleet or a whole puzzle. Shape letters are checked too.

    One board gets a list of all its problems. Several boards get one line each.

    Examples:
      bsolve validate XX./..X --fleet 2,1 --spacing corners
      bsolve validate answers/*.txt --puzzle puzzles/classic.json

    Exit status: 0 valid, 1 invalid, 2 bad input, 3 out of time.
    """
    options.check_stdin(*boards, puzzle)
    check = partial(validate, spacing=spacing, time_limit=time_limit)
    if puzzle is None:
        check = partial(check, fleet=fleet_of(fleet), size=None if size is None else parse_size(size))
    elif size is None:
        from bsolve.cli.batch import load_one

        check = partial(check, puzzle=load_one(puzzle, format, fleet))
    else:
        raise InputError("a puzzle has its own size: give --puzzle without --size")

    task = partial(_report, check, len(boards) > 1, puzzle is not None, None if as_json else look_for(color))
    # Workers have no standard input.
    with (
        closing(run_batch(task, boards, jobs=1 if "-" in boards else jobs)) as results,
        Progress("Validating", len(boards), quiet="-" in boards) as progress,
    ):
        return print_reports(
            failure_report(result, label(board), label(board), as_json) if isinstance(result, Failure) else result
            for board, result in zip(boards, progress.track(results), strict=True)
        )


def _report(check: Callable[..., Validation], several: bool, has_puzzle: bool, look: Look | None, board: str) -> Report:
    name = label(board)
    try:
        read = read_board(board)
        found = check(read or read.ships)
    except InputError as error:
        cause = str(error).removeprefix(name).lstrip(":, ")
        if look is None:
            line = json_line(name=name, status="error", valid=False, problems=[], error=str(error))
            return error_report(name, str(error), True)._replace(text=line)
        line = f"{inert(name)}: {look.paint('error', 'bad')}: {inert(cause)}"
        return Report(ExitStatus.BAD_INPUT, line) if several else error_report(name, str(error), False)
    if look is None:
        return Report(_STATUSES[found.valid], json_line(found, name=name, status=VERDICTS[found.valid]))
    return Report(_STATUSES[found.valid], validation_text(found, name, look, has_puzzle=has_puzzle, one_line=several))
