"""`bsolve unique`."""

from functools import partial

from bsolve.cli import options
from bsolve.cli.batch import Job, run_puzzles
from bsolve.cli.console import ExitStatus, json_line, look_for
from bsolve.cli.reports import Report
from bsolve.cli.verdicts import verdict
from bsolve.publish.terminal import Look, picture
from bsolve.puzzle.words import cell_name, counted, listed
from bsolve.search.results import Status, Uniqueness
from bsolve.search.solve import check_unique

_MOST_CELLS_NAMED = 12


def command(
    puzzles: options.Puzzles,
    format: options.From = None,
    no_deduce: options.NoDeduce = False,
    time_limit: options.TimeLimit = options.DEFAULT_TIME_LIMIT,
    jobs: options.Jobs = 0,
    as_json: options.Json = False,
    color: options.Color = None,
) -> int:
    """Prove that each puzzle has exactly one solution, or show two and where they differ.

    Examples:
      bsolve unique puzzles/week.jsonl
      bsolve unique puzzles/ambiguous.json

    Exit status: 0 unique, 1 several solutions or none, 2 bad input, 3 out of time.
    """
    task = partial(_report, time_limit, not no_deduce, None if as_json else look_for(color))
    return run_puzzles(task, puzzles, format, label="Proving", as_json=as_json, jobs=jobs)


def _report(time_limit: float, deduce: bool, look: Look | None, job: Job) -> Report:
    found = check_unique(job.puzzle, time_limit=time_limit, deduce=deduce)
    if look is None:
        text = json_line(found, name=job.puzzle.name)
    elif found.status == Status.MULTIPLE:
        text = _both_solutions(job, found, look)
    else:
        reason = "it has exactly one solution" if found.status == Status.UNIQUE else found.reason
        text = job.titled(verdict(found.status, reason, look))
    return Report(ExitStatus.of(found.status), text)


def _both_solutions(job: Job, found: Uniqueness, look: Look) -> str:
    cells = found.differences
    names = listed([cell_name(*cell) for cell in cells]) if len(cells) <= _MOST_CELLS_NAMED else None
    where = f"these two solutions differ at {names or counted(len(cells), 'cell')}, shown in (round brackets)"
    pictures = (
        picture(job.puzzle, grid, ships, marked=cells, title=f"Solution {number}", look=look)
        for number, (grid, ships) in enumerate(zip(found.solutions, found.ships, strict=True), 1)
    )
    return "\n\n".join([job.titled(verdict(found.status, where, look)), *pictures])
