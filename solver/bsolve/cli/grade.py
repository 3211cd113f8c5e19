"""`bsolve grade`."""

from functools import partial

from bsolve.cli import options
from bsolve.cli.batch import Job, run_puzzles
from bsolve.cli.console import ExitStatus, Report, json_line
from bsolve.explanation.grade import grade
from bsolve.publish.terminal import Look, titled
from bsolve.puzzle.terms import Status


def command(puzzles: options.Puzzles, common: options.Common) -> int:
    """Grade each puzzle easy, medium, hard, expert or extreme, by the techniques that it needs.

    The score orders puzzles more finely: its whole part is the grade, from 1 to 5.

    Examples:
      bsolve grade puzzles/week.jsonl

    Exit status: 0 graded, 1 several solutions or none, 2 bad input, 3 out of time.
    """
    task = partial(_report, common.time_limit, common.look)
    return run_puzzles(task, puzzles, common, "Grading")


def _report(time_limit: float, look: Look | None, job: Job) -> Report:
    found = grade(job.puzzle, time_limit=time_limit)
    # Where ships may touch, a unique puzzle can be beyond the techniques.
    ungraded = found.status == Status.UNIQUE and found.grade is None
    status = ExitStatus.UNDECIDED if ungraded else ExitStatus.of(found.status)
    if look is None:
        return Report(status, json_line(found, name=job.puzzle.name))
    if found.grade is None:
        word = look.paint("no grade", "doubt" if status == ExitStatus.UNDECIDED else "bad")
        return Report(status, titled(job.title, f"{word}: {found.reason}"))
    needs = f"; needs {', '.join(found.techniques)}" if found.techniques else ""
    return Report(status, titled(job.title, f"{look.paint(found.grade, 'bold')} (score {found.score:.2f}){needs}"))
