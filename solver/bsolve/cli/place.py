"""`bsolve place`."""

from collections.abc import Iterable, Iterator
from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.console import ExitStatus, Report, json_line, look_for, print_reports
from bsolve.cli.progress import Progress
from bsolve.generation.layouts import RandomLayout, fresh_seed, random_layouts
from bsolve.publish.terminal.board import layout_picture, picture
from bsolve.puzzle.errors import NoSolution
from bsolve.puzzle.schema import Puzzle

_NOT_UNIFORM = "note: these draws are not exactly uniform, as that would take too long here"


def command(
    size: options.Size = None,
    fleet: options.Fleet = None,
    spacing: options.ShipSpacing = None,
    source: Annotated[
        str | None, typer.Option("--puzzle", metavar="PUZZLE", help="Draw from this puzzle's solutions.")
    ] = None,
    count: options.Count = 1,
    seed: options.Seed = None,
    format: options.From = None,
    time_limit: options.TimeLimit = options.DEFAULT_TIME_LIMIT,
    as_json: options.Json = False,
    color: options.Color = None,
) -> int:
    """Place a fleet at random, as for a game of Battleship. Every layout is equally likely, unless it says otherwise.

    Examples:
      bsolve place --fleet hasbro --spacing touching
      bsolve place --size 8x12 --count 100 --seed 1 --json
      bsolve place --puzzle puzzles/tomography.json

    Exit status: 0 placed, 1 a puzzle with no solution, 2 bad input or a fleet that cannot fit, 3 out of time.
    """
    puzzle = None if source is None else _load(source, format)
    used, look = fresh_seed() if seed is None else seed, look_for(color)
    layouts = random_layouts(count, size, fleet, spacing=spacing, puzzle=puzzle, seed=used, time_limit=time_limit)

    def text(layout: RandomLayout) -> str:
        if as_json:
            return json_line(layout, seed=used)
        if puzzle:
            return picture(puzzle, layout.grid, layout.ships, look=look, key=False)
        return layout_picture(layout.grid, layout.ships, look=look)

    def reports(drawn: Iterable[RandomLayout]) -> Iterator[Report]:
        told = False
        try:
            for layout in drawn:
                yield Report(ExitStatus.YES, text(layout), None if layout.uniform or told else _NOT_UNIFORM)
                told = not layout.uniform
        except NoSolution as none:
            line = json_line(status="none", reason=str(none)) if as_json else None
            yield Report(ExitStatus.NO, line, f"no solution: {none}")

    with Progress("Placing", count) as progress:
        return print_reports(reports(progress.track(layouts)))


def _load(source: str, format: str | None) -> Puzzle:
    """The readers are imported only for this."""
    from bsolve.cli.batch import load_one

    return load_one(source, format)
