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
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import parse_size
from bsolve.puzzle.words import counted

_VERDICTS = {
    True: (ExitStatus.YES, "valid", "good"),
    False: (ExitStatus.NO, "invalid", "bad"),
    None: (ExitStatus.UNDECIDED, "undecided", "doubt"),
}
_PROBLEMS_ON_ONE_LINE = 3


def command(
    boards: Annotated[list[str], typer.Argument(metavar="BOARD", help=options.BOARDS_HELP)],
    fleet: Annotated[
        str | None,
        typer.Option("--fleet", metavar="FLEET", help="Such as 4,3,3,2, classic or any. Default: hasbro (5,4,3,3,2)."),
    ] = None,
    puzzle: Annotated[
        str | None, typer.Option("--puzzle", metavar="PUZZLE", help="Check its size, fleet, counts and hints.")
    ] = None,
    spacing: options.ShipSpacing = None,
    size: Annotated[
        str | None, typer.Option("--size", metavar="SIZE", help="The size that the board must have. Default: any.")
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
    elif fleet is None and size is None:
        from bsolve.cli.batch import load_one

        check = partial(check, puzzle=load_one(puzzle, format))
    else:
        raise InputError("a puzzle has its own fleet and size: give --puzzle without --fleet and --size")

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
        found = check(read.grid, shapes=read.shapes, ships=read.ships) if read.grid else check(read.ships)
    except InputError as error:
        cause = str(error).removeprefix(name).lstrip(":, ")
        if look is None:
            line = json_line(name=name, status="error", valid=False, problems=[], error=str(error))
            return error_report(name, str(error), True)._replace(text=line)
        line = f"{inert(name)}: {look.paint('error', 'bad')}: {inert(cause)}"
        return Report(ExitStatus.BAD_INPUT, line) if several else error_report(name, str(error), False)
    status, word, style = _VERDICTS[found.valid]
    if look is None:
        return Report(status, json_line(found, name=name, status=word))
    head = f"{inert(name)}: {look.paint(word, style)} ({_assumed(found, has_puzzle)})"
    problems = [problem.text for problem in found.problems]
    if found.valid is None:
        problems = ["Time ran out in the search for a way to cut the grid into the fleet."]
    advice = [f"It would pass with {' or with '.join(found.passes_with)}."] if found.passes_with else []
    if not several:
        return Report(status, "\n".join([head, *(f"  {text}" for text in problems), *advice]))
    if (more := len(problems) - _PROBLEMS_ON_ONE_LINE) > 1:
        problems[_PROBLEMS_ON_ONE_LINE:] = [f"And {counted(more, 'more problem')}."]
    return Report(status, f"{head}: {' '.join(problems + advice)}" if problems else head)


def _assumed(found: Validation, has_puzzle: bool) -> str:
    fleet = "any" if found.fleet == "any" else ",".join(map(str, found.fleet))
    rules = "against the puzzle" if has_puzzle else f"fleet {fleet}"
    return f"{rules}, spacing {found.spacing}"
