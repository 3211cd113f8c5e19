"""What validating a board found, in words."""

from bsolve.check.validator import Validation
from bsolve.publish.terminal import Look, titled
from bsolve.puzzle.words import counted

VERDICTS = {True: "valid", False: "invalid", None: "undecided"}
_STYLES = {True: "good", False: "bad", None: "doubt"}
_PROBLEMS_ON_ONE_LINE = 3


def validation_text(found: Validation, name: str, look: Look, *, has_puzzle: bool, one_line: bool) -> str:
    fleet = "any" if found.fleet == "any" else ",".join(map(str, found.fleet))
    assumed = f"{'against the puzzle' if has_puzzle else f'fleet {fleet}'}, spacing {found.spacing}"
    head = titled(name, f"{look.paint(VERDICTS[found.valid], _STYLES[found.valid])} ({assumed})")
    problems = [problem.text for problem in found.problems]
    if one_line and len(problems) > _PROBLEMS_ON_ONE_LINE + 1:
        del problems[_PROBLEMS_ON_ONE_LINE:]
    if more := found.problem_count - len(problems):
        problems.append(f"And {counted(more, 'more problem')}.")
    if found.valid is None:
        problems = ["Time ran out in the search for a way to cut the grid into the fleet."]
    advice = [f"It would pass with {' or with '.join(found.passes_with)}."] if found.passes_with else []
    if one_line:
        return f"{head}: {' '.join(problems + advice)}" if problems else head
    return "\n".join([head, *(f"  {text}" for text in problems), *advice])
