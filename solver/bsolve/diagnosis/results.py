"""What diagnosing returns. Each field is a key of the command's `--json` line."""

from dataclasses import dataclass, field
from enum import StrEnum

from bsolve.puzzle.clues import Citation
from bsolve.puzzle.grid import Grid
from bsolve.puzzle.results import Layout, Result
from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.terms import Grade, Status


@dataclass(frozen=True, slots=True)
class Repair:
    """`puzzle` is the result of the change, and has a solution. `unique` is None if the proof was cut short."""

    text: str
    puzzle: Puzzle
    unique: bool | None


class Fewest(StrEnum):
    """What is proved of the hints to add: fewest for any layout, fewest for this layout, or nothing."""

    OVERALL = "overall"
    FOR_LAYOUT = "for_layout"
    BEST_FOUND = "best_found"


@dataclass(frozen=True, slots=True)
class Spare:
    """Without all of `clues` the puzzle is still unique, and has this `grade` (None if it could not be graded)."""

    clues: list[Citation]
    grade: Grade | None


@dataclass(frozen=True, slots=True)
class Diagnosis(Result):
    """`status` is that of the puzzle as given. `fixed` is proved unique by the model, and `solution` is its solution.

    Unless `complete`, some search was cut short. What is stated is still true.
    """

    status: Status
    reason: str | None = None
    complete: bool = True
    # Impossible: the plain faults, clues that cannot all hold, and changes that give a solution, best first.
    faults: list[str] = field(default_factory=list)
    conflict: list[Citation] = field(default_factory=list)
    conflict_minimal: bool = False
    repairs: list[Repair] = field(default_factory=list)
    repairs_complete: bool = False
    # Ambiguous: the cells that all solutions share, with `?` for the rest.
    certain: Grid | None = None
    certain_complete: bool = False
    # Ambiguous, as given or after the first repair. No fewer than `at_least` hints would do for `solution`.
    add_hints: list[Hint] = field(default_factory=list)
    proved: bool = False
    fewest: Fewest | None = None
    at_least: int | None = None
    # Unique: each of `redundant_hints`, and each of `spare_alone`, can go only if all the other clues stay.
    grade: Grade | None = None
    redundant_hints: list[Hint] = field(default_factory=list)
    spare_alone: list[Spare] = field(default_factory=list)
    hints_together: Spare | None = None
    counts_together: Spare | None = None
    others_together: Spare | None = None
    fixed: Puzzle | None = None
    solution: Layout | None = None
