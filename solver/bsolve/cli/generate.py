"""`bsolve generate`."""

from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.batch import load_puzzles
from bsolve.cli.progress import Progress
from bsolve.cli.saving import saving
from bsolve.formats.api import load_board
from bsolve.generation.stream import generate_many


def command(
    *,
    size: options.Size = None,
    fleet: options.Fleet = None,
    difficulty: options.Difficulty = None,
    count: options.Count = 1,
    seed: options.Seed = None,
    index: Annotated[
        int, typer.Option(metavar="N", min=0, help="Where to start in the seed's stream, as in meta.")
    ] = 0,
    wishes: options.Wishes,
    pin: Annotated[
        list[str] | None, typer.Option(metavar="CELLS", help="Give hints at these cells, such as B3,F7.")
    ] = None,
    forbid: Annotated[list[str] | None, typer.Option(metavar="CELLS", help="Give no hint at these cells.")] = None,
    hide_rows: Annotated[
        list[str] | None, typer.Option(metavar="ROWS", help="Hide the counts of these, such as 1,10.")
    ] = None,
    hide_cols: Annotated[
        list[str] | None, typer.Option(metavar="COLUMNS", help="Hide the counts of these, such as A,J.")
    ] = None,
    no_certify: Annotated[
        bool, typer.Option("--no-certify", help="Skip the model's separate proof that each is unique.")
    ] = False,
    from_board: Annotated[str | None, typer.Option(metavar="BOARD", help="Make this layout the solution.")] = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Never repeat a solution of these puzzles. May be repeated."),
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
    ] = None,
    force: options.Force = False,
    time_limit: options.TimeLimit = options.DEFAULT_TIME_LIMIT,
    jobs: options.Jobs = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Changes nothing: the output is always JSON.")] = False,
) -> None:
    """Make puzzles that have one solution and no clue to spare, as a line of JSON each.

    Examples:
      bsolve generate --size 10 --difficulty hard --seed 1
      bsolve generate --size 8x12 --count 20 -o march.jsonl --exclude february.jsonl
      bsolve generate --variant minesweeper
      bsolve generate --from-board drawn.txt --pin B3 --hide-rows 1,10

    Exit status: 0 done, 2 bad input or a request that cannot be met, 3 out of time.
    """
    inputs = [*(exclude or ()), *([] if from_board is None else [from_board])]
    options.check_stdin(*inputs)
    with saving(output, inputs, force) as save, Progress("Generating", count, quiet="-" in inputs) as progress:
        puzzles = generate_many(
            count,
            size,
            fleet,
            difficulty=difficulty,
            seed=seed,
            index=index,
            **wishes._asdict(),
            pin=pin or (),
            forbid=forbid or (),
            hide_rows=hide_rows or (),
            hide_cols=hide_cols or (),
            certify=not no_certify,
            from_board=None if from_board is None else load_board(from_board),
            exclude=load_puzzles(exclude or ()),
            time_limit=time_limit,
            jobs=jobs,
        )
        for puzzle in progress.track(puzzles):
            save(puzzle.to_json())
