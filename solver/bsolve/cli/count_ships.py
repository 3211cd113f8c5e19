"""`bsolve count-ships`."""

from bsolve.check.counter import BentShip, count_ships
from bsolve.cli import options
from bsolve.cli.console import ExitStatus, Report, error_report, json_line, print_reports
from bsolve.formats.boards import read_board
from bsolve.formats.reading import label
from bsolve.publish.terminal import inert
from bsolve.puzzle.errors import InputError


def command(boards: options.Boards, as_json: options.Json = False) -> int:
    """Count the ships on a finished board. Ships may meet at corners, but a bent or solid shape is not counted.

    Examples:
      bsolve count-ships XX./..X
      bsolve place --json | bsolve count-ships -

    Exit status: 0 counted, 1 a bent or solid shape, 2 bad input.
    """
    return print_reports(_report(argument, len(boards) > 1, as_json) for argument in boards)


def _report(argument: str, several: bool, as_json: bool) -> Report:
    name = label(argument)
    try:
        grid = read_board(argument)
        if not grid:
            raise InputError(f"{name}: this is a list of ships, not a grid: bsolve validate checks such a list")
        count = count_ships(grid)
    except BentShip as bent:
        line = json_line(name=name, status="invalid", count=None, error=str(bent), cell=bent.cell)
        return Report(ExitStatus.NO, line if as_json else None, f"{name}: invalid board: {bent}")
    except InputError as error:
        return error_report(name, str(error), as_json)
    text = f"{inert(name)}: {count}" if several else str(count)
    return Report(ExitStatus.YES, json_line(name=name, count=count) if as_json else text)
