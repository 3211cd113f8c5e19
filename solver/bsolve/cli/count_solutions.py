"""`bsolve count-solutions`."""

import sys
from functools import partial
from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.batch import Job, run_puzzles
from bsolve.cli.console import ExitStatus, Report, json_line
from bsolve.publish.terminal import Look, titled
from bsolve.publish.terminal.heat import count_text
from bsolve.search.count import SolutionCount, count_solutions
from bsolve.search.listing import Unit


def command(
    puzzles: options.Puzzles,
    *,
    by: Annotated[
        Unit, typer.Option(case_sensitive=False, help="What makes two solutions differ, where ships may touch.")
    ] = Unit.GRID,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, help="Stop at this many. Default: no limit.")] = None,
    heat_map: Annotated[bool, typer.Option("--heat-map", help="Give each cell's share of the solutions.")] = False,
    no_deduce: options.NoDeduce = False,
    common: options.Common,
) -> int:
    """Count each puzzle's solutions: exactly, or else with a lower bound and a fair estimate.

    Examples:
      bsolve count-solutions puzzles/tomography.json
      bsolve count-solutions puzzles/ambiguous.json --heat-map

    Exit status: 0 counted, or stopped by --limit; 1 no solution; 2 bad input; 3 estimated, or out of time.
    """
    count = partial(
        count_solutions, by=by, limit=limit, heat_map=heat_map, deduce=not no_deduce, time_limit=common.time_limit
    )
    task = partial(_report, count, common.look)
    return run_puzzles(task, puzzles, common, "Counting")


def _report(count: partial[SolutionCount], look: Look | None, job: Job) -> Report:
    found = count(job.puzzle)
    status = ExitStatus.YES if found else ExitStatus.NO if found.exact else ExitStatus.UNDECIDED
    # An exact count can have more digits than Python prints by default. That guard is still wanted for input.
    digits = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        if look is None:
            return Report(status, json_line(found, name=job.puzzle.name))
        text = count_text(found, look, job.puzzle, wants_map=count.keywords["heat_map"])
        return Report(status, titled(job.title, text))
    finally:
        sys.set_int_max_str_digits(digits)
