"""One step of an explanation."""

from collections.abc import Sequence
from dataclasses import dataclass

from bsolve.puzzle.placement import Cell


@dataclass(frozen=True, slots=True)
class Step:
    """A deduction, with the cells that it settles as `ship` and as `water`.

    `level` is the technique's, 1 to 5. `where` names the place to look ("row 4") and `focus` lists its cells.
    A what-if or a case split holds its argument in `steps`. There, a `suppose` step lists the cells that it assumes and
    holds what follows from them, down to a `contradiction`. Nested steps' cells are true only inside the supposition.
    """

    technique: str
    level: int
    text: str
    ship: list[Cell]
    water: list[Cell]
    where: str
    focus: list[Cell]
    steps: list[Step]


def total_steps(steps: Sequence[Step]) -> int:
    """Nested ones included."""
    return sum(1 + total_steps(step.steps) for step in steps)
