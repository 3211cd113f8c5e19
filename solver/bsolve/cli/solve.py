"""`bsolve solve`."""

from functools import partial
from typing import Annotated

import typer

from bsolve.cli import options
from bsolve.cli.batch import Job, run_puzzles
from bsolve.cli.console import ExitStatus, Report, json_line
from bsolve.formats.registry import ANSWERS, chosen
from bsolve.publish.terminal import Look
from bsolve.publish.terminal.results import solution_text, verdict
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.terms import Status
from bsolve.search.solving import check_unique, solve


def command(
    puzzles: options.Puzzles,
    *,
    to: Annotated[
        str | None, typer.Option(metavar="FORMAT", help=f"Print just the answer, for {', '.join(ANSWERS)}.")
    ] = None,
    alphabet: options.Alphabet = None,
    no_deduce: options.NoDeduce = False,
    common: options.Common,
) -> int:
    """Find a solution to each puzzle. Hinted cells are shown in [square brackets].

    Examples:
      bsolve solve puzzles/classic.json
      bsolve solve puzzles/week.jsonl --json
      bsolve solve instance.txt --to ist

    Exit status: 0 solved, 1 no solution, 2 bad input, 3 out of time.
    """
    to = None if to is None else chosen(to, ANSWERS, "a format that has answers")
    alphabet = options.chosen_alphabet(alphabet, to)
    if to and common.as_json:
        raise InputError("--to and --json each choose the output: give one of them")
    if to:
        task = partial(_answer, common.time_limit, not no_deduce, to, alphabet)
    else:
        task = partial(_report, common.time_limit, not no_deduce, common.look)
    return run_puzzles(task, puzzles, common, "Solving")


def _report(time_limit: float, deduce: bool, look: Look | None, job: Job) -> Report:
    solution = solve(job.puzzle, time_limit=time_limit, deduce=deduce)
    text = solution_text(job.puzzle, solution, job.title, look) if look else json_line(solution, name=job.puzzle.name)
    return Report(ExitStatus.of(solution.status), text)


def _answer(time_limit: float, deduce: bool, to: str, alphabet: str | None, job: Job) -> Report:
    """A reference answer is compared letter for letter, so its user must hear if another is just as right."""
    from bsolve.formats.api import write_answer

    found = check_unique(job.puzzle, time_limit=time_limit, deduce=deduce)
    if not found.solutions:
        return Report(ExitStatus.of(found.status), None, f"{job.place}: {verdict(found.status, found.reason)}")
    text = write_answer(job.puzzle, found.ships[0], to, alphabet=alphabet or job.alphabet).removesuffix("\n")
    doubts = {
        Status.MULTIPLE: f"{job.place}: this answer is not unique: the puzzle has another solution",
        Status.UNDECIDED: f"{job.place}: this answer may not be unique: time ran out before that was settled",
    }
    return Report(ExitStatus.YES, text, doubts.get(found.status))
