"""`bsolve place`."""

from bsolve.cli import options
from bsolve.cli.console import ExitStatus, Report, json_line, look_for, print_reports
from bsolve.cli.progress import Progress
from bsolve.generation.layouts import fresh_seed, random_layouts
from bsolve.publish.terminal.board import layout_picture
from bsolve.puzzle.terms import Spacing


def command(
    size: options.Size = None,
    fleet: options.Fleet = None,
    spacing: options.ShipSpacing = None,
    count: options.Count = 1,
    seed: options.Seed = None,
    time_limit: options.TimeLimit = options.DEFAULT_TIME_LIMIT,
    as_json: options.Json = False,
    color: options.Color = None,
) -> int:
    """Place a fleet at random, as for a game of Battleship.

    Examples:
      bsolve place --fleet hasbro --spacing touching
      bsolve place --size 8x12 --count 100 --seed 1 --json

    Exit status: 0 placed, 2 bad input or a fleet that cannot fit, 3 out of time.
    """
    used = fresh_seed() if seed is None else seed
    layouts = random_layouts(
        count, 10 if size is None else size, fleet, spacing=spacing or Spacing.APART, seed=used, time_limit=time_limit
    )
    look = look_for(color)
    with Progress("Placing", count) as progress:
        texts = (
            json_line(layout, seed=used) if as_json else layout_picture(layout.grid, layout.ships, look=look)
            for layout in progress.track(layouts)
        )
        return print_reports(Report(ExitStatus.YES, text) for text in texts)
