"""What solving, proving and counting return. Each field is a key of the command's `--json` line."""

from dataclasses import dataclass
from enum import StrEnum

from bsolve.puzzle.grid import Grid
from bsolve.puzzle.placement import Cell, Placement


class Status(StrEnum):
    SOLVED = "solved"
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    UNDECIDED = "undecided"


@dataclass(frozen=True, slots=True)
class Layout:
    """A fleet on a board. `ships` is longest first."""

    grid: Grid
    ships: list[Placement]


@dataclass(frozen=True, slots=True)
class Solution:
    """`status` is solved, none or undecided. `reason` says why there is no grid."""

    status: Status
    grid: Grid | None
    ships: list[Placement]
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class Uniqueness:
    """`status` is unique, multiple, none or undecided. `ships[i]` is the fleet of `solutions[i]`."""

    status: Status
    solutions: list[Grid]
    ships: list[list[Placement]]
    differences: list[Cell]
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class SolutionCount:
    """Unless `exact`, there are at least `count` solutions, and `heat_map` is not a fair sample of them."""

    count: int
    exact: bool
    heat_map: list[list[float]] | None = None
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class ForcedCells:
    """The cells that are `ship` or `water` in every solution, and the `open` rest.

    `status` is unique, multiple, none or undecided. When it is undecided, `ship` and `water` hold what was proved in
    time, and some of the open cells may be forced too.
    """

    status: Status
    ship: list[Cell]
    water: list[Cell]
    open: list[Cell]
