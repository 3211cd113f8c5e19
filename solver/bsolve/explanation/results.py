"""What explaining, hinting and grading return. Each field is a key of the command's `--json` line."""

from dataclasses import dataclass

from bsolve.deduce.step import Step
from bsolve.puzzle.grid import Grid
from bsolve.puzzle.placement import Cell
from bsolve.puzzle.results import Result
from bsolve.puzzle.terms import Grade, Status


@dataclass(frozen=True, slots=True)
class Grading(Result):
    """Only a unique puzzle has a grade; `reason` says why one has none.

    `score` orders puzzles: its whole part is the grade (1 easy to 5 extreme), and its fraction grows with the work.
    """

    status: Status
    grade: Grade | None
    score: float | None
    techniques: list[str]
    reason: str | None = None

    def __bool__(self) -> bool:
        return self.grade is not None


@dataclass(frozen=True, slots=True)
class Explanation(Result):
    """`steps` lead from the hinted cells to `marks`, a grid with `?` where logic settles nothing.

    `status` is unique, multiple, none, or undecided when time ran out. `complete` means that the steps reach the
    solution, all that the solutions share, or the contradiction.
    """

    status: Status
    grade: Grade | None
    summary: str
    steps: list[Step]
    marks: Grid
    complete: bool

    def __bool__(self) -> bool:
        return self.status is Status.UNIQUE and self.complete


@dataclass(frozen=True, slots=True)
class Advice(Result):
    """Help for a player. `text` is the whole message, and `nudge` is the same with the answer held back.

    `status` is the puzzle's. `wrong` lists the marks that no solution has. If there are none, `steps` holds the easiest
    next step, or nothing when the board is finished or no step was found. `grade` is that step's.
    """

    status: Status
    text: str
    nudge: str
    grade: Grade | None
    steps: list[Step]
    wrong: list[Cell]

    def __bool__(self) -> bool:
        return self.status is Status.UNIQUE and not self.wrong
