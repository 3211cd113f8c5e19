"""`bsolve unique`."""

from functools import partial

from bsolve.cli import options
from bsolve.cli.batch import Job, run_puzzles
from bsolve.cli.console import ExitStatus, Report, json_line
from bsolve.publish.terminal import Look
from bsolve.publish.terminal.results import uniqueness_text
from bsolve.search.solving import check_unique


def command(puzzles: options.Puzzles, *, no_deduce: options.NoDeduce = False, common: options.Common) -> int:
    """Prove that each puzzle has exactly one solution, or show two and where they differ.

    Examples:
      bsolve unique puzzles/week.jsonl
      bsolve unique puzzles/ambiguous.json

    Exit status: 0 unique, 1 several solutions or none, 2 bad input, 3 out of time.
    """
    task = partial(_report, common.time_limit, not no_deduce, common.look)
    return run_puzzles(task, puzzles, common, "Proving")


def _report(time_limit: float, deduce: bool, look: Look | None, job: Job) -> Report:
    found = check_unique(job.puzzle, time_limit=time_limit, deduce=deduce)
    text = uniqueness_text(job.puzzle, found, job.title, look) if look else json_line(found, name=job.puzzle.name)
    return Report(ExitStatus.of(found.status), text)
