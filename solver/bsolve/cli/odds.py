"""`bsolve odds`."""

from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.console import ExitStatus, json_line, look_for, say
from bsolve.formats.boards import read_board
from bsolve.publish.terminal.heat import odds_text
from bsolve.puzzle.terms import Spacing
from bsolve.search.odds import odds


def command(
    board: Annotated[
        str, typer.Argument(metavar="BOARD", help="A file, - for standard input, or rows such as ??X/.SS.")
    ],
    fleet: Annotated[
        str, typer.Option(metavar="FLEET", help="A name, or lengths such as 4,3,3,2. Include sunk ships.")
    ] = "hasbro",
    spacing: Annotated[
        Spacing, typer.Option(case_sensitive=False, help="How close the ships may lie.")
    ] = Spacing.TOUCHING,
    time_limit: options.TimeLimit = options.DEFAULT_TIME_LIMIT,
    as_json: options.Json = False,
    color: options.Color = None,
) -> int:
    """Give each cell's chance of a hit in the two-player game, and the best next shot.

    On the board, ? is not shot, . is a miss, X is a hit on a ship still afloat, and S is a cell of a sunk ship.

    Examples:
      bsolve odds puzzles/shots.txt
      bsolve odds '????/?X.?/????/SS??' --fleet 3,2 --spacing apart

    Exit status: 0 odds given, 1 no layout fits the shots, 2 bad input, 3 out of time.
    """
    shots = read_board(board, shots=True)
    found = odds(shots, fleet=fleet, spacing=spacing, time_limit=time_limit)
    say(json_line(found) if as_json else odds_text(shots, found, look_for(color)))
    return ExitStatus.YES if found else ExitStatus.NO if found.exact else ExitStatus.UNDECIDED
