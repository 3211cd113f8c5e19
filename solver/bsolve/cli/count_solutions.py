"""`bsolve count-solutions`."""

from functools import partial
from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.batch import Job, run_puzzles
from bsolve.cli.console import ExitStatus, Report, json_line, look_for
from bsolve.publish.terminal import Look, titled
from bsolve.publish.terminal.board import heat_picture
from bsolve.search.count import SolutionCount, count_solutions


def command(
    puzzles: options.Puzzles,
    limit: Annotated[
        int | None, typer.Option("--limit", metavar="N", min=1, help="Stop at this many. Default: no limit.")
    ] = None,
    heat_map: Annotated[bool, typer.Option("--heat-map", help="Give each cell's share of the solutions.")] = False,
    format: options.From = None,
    no_deduce: options.NoDeduce = False,
    time_limit: options.TimeLimit = options.DEFAULT_TIME_LIMIT,
    jobs: options.Jobs = 0,
    as_json: options.Json = False,
    color: options.Color = None,
) -> int:
    """Count each puzzle's solutions exactly, or say "at least" when a limit stops the count.

    Examples:
      bsolve count-solutions puzzles/tomography.json
      bsolve count-solutions puzzles/ambiguous.json --heat-map

    Exit status: 0 counted, or stopped by --limit; 1 no solution; 2 bad input; 3 out of time.
    """
    task = partial(_report, limit, heat_map, not no_deduce, time_limit, None if as_json else look_for(color))
    return run_puzzles(task, puzzles, format, label="Counting", as_json=as_json, jobs=jobs)


def _report(limit: int | None, heat_map: bool, deduce: bool, time_limit: float, look: Look | None, job: Job) -> Report:
    found = count_solutions(job.puzzle, limit=limit, heat_map=heat_map, deduce=deduce, time_limit=time_limit)
    if found.exact:
        status = ExitStatus.YES if found.count else ExitStatus.NO
    else:
        status = ExitStatus.YES if limit and found.count >= limit else ExitStatus.UNDECIDED
    if look is None:
        return Report(status, json_line(found, name=job.puzzle.name))
    lines = [titled(job.title, _tally(found))]
    if found.heat_map and found.count:
        lines.append(heat_picture(job.puzzle, found.heat_map, look=look))
        lines.append("Each number is the per cent of the solutions that have a ship there.")
        if not found.exact:
            lines.append(look.paint("The count was cut short, so these shares are not a fair sample.", "doubt"))
    return Report(status, "\n".join(lines))


def _tally(found: SolutionCount) -> str:
    solutions = f"{found.count} solution{'' if found.count == 1 else 's'}"
    tally = solutions if found.exact else f"at least {solutions}"
    return f"{tally} ({found.reason})" if found.reason else tally
