"""`bsolve reduce`."""

import re
from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.console import ExitStatus, json_line, say
from bsolve.cli.saving import saving, stop_if_failed
from bsolve.formats.api import load_board
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.terms import Status
from bsolve.reduce import Packing, read_packing, reduce_packing, solve_packing


def command(
    items: Annotated[list[str], typer.Argument(metavar="SIZE", help="The items' sizes, as 3 3 2 or 3,3,2.")],
    bins: Annotated[int, typer.Option(metavar="N", min=1, help="The number of bins.")],
    capacity: Annotated[int, typer.Option(metavar="N", min=1, help="How much each bin holds.")],
    solve: Annotated[bool, typer.Option("--solve", help="Solve the puzzle, and print the packing.")] = False,
    board: Annotated[
        str | None, typer.Option(metavar="BOARD", help="Print the packing in this solution of the puzzle.")
    ] = None,
    output: Annotated[str | None, typer.Option("--output", "-o", metavar="FILE", help="Write the puzzle here.")] = None,
    force: options.Force = False,
    time_limit: options.TimeLimit = options.DEFAULT_TIME_LIMIT,
    as_json: Annotated[bool, typer.Option("--json", help="Print the packing as JSON. A puzzle always is.")] = False,
) -> int:
    """Turn a bin-packing problem into a puzzle that has a solution exactly when the items fit, or read a packing back.

    Examples:
      bsolve reduce 3 3 2 2 2 --bins 2 --capacity 6 -o packing.json
      bsolve reduce 3 3 2 2 2 --bins 2 --capacity 6 --solve
      bsolve solve packing.json --json | bsolve reduce 3 3 2 2 2 --bins 2 --capacity 6 --board -

    Exit status: 0 done or packed, 1 there is no packing, 2 bad input, 3 out of time.
    """
    if solve and board is not None:
        raise InputError("give --solve or --board, not both")
    sizes = _sizes(items)
    puzzle = reduce_packing(sizes, bins, capacity)
    with saving(output, [] if board is None else [board], force) as save:
        packing = None if board is None else read_packing(sizes, bins, capacity, load_board(board))
        if solve:
            packing = solve_packing(sizes, bins, capacity, time_limit=time_limit)
        if output or packing is None:
            save(puzzle.to_json())
        if packing is None:
            return ExitStatus.YES
        say(json_line(packing) if as_json else _in_words(packing, capacity))
        stop_if_failed(status := ExitStatus.of(packing.status), output)
    return status


def _sizes(arguments: list[str]) -> list[int]:
    words = " ".join(arguments).replace(",", " ").split()
    for word in words:
        if not re.fullmatch(r"[0-9]{1,9}", word):
            raise InputError(f"{word!r} is not a size: give whole numbers of up to nine digits, such as 3 3 2")
    return list(map(int, words))


def _in_words(packing: Packing, capacity: int) -> str:
    if packing.bins is None:
        return f"{'No packing' if packing.status == Status.NONE else 'Undecided'}: {packing.reason}."
    return "\n".join(
        f"Bin {number}: {' + '.join(map(str, sizes)) or 'empty'} ({sum(sizes)} of {capacity})"
        for number, sizes in enumerate(packing.bins, 1)
    )
