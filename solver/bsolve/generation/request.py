"""What a caller may ask of the generator, as they gave it. `Recipe` checks it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from threading import Event
from typing import SupportsIndex, TypedDict

from bsolve.check.rows import BoardRows
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT
from bsolve.puzzle.fleet import FleetSpec, SizeSpec
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Grade, Variant
from bsolve.search.problem import Constraints

# Text may list several, with commas between. Lines and cells are named as printed, or numbered from 0.
type KindsSpec = str | Iterable[str]
type LinesSpec = str | Iterable[str | SupportsIndex]
type CellsSpec = str | Iterable[str | Iterable[SupportsIndex]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """The arguments of `generate`, which the manual's page on generating describes."""

    size: SizeSpec | None = None
    fleet: FleetSpec | None = None
    difficulty: Grade | str | None = None
    variant: Variant | str | None = None
    seed: SupportsIndex | None = None
    index: SupportsIndex = 0
    min_score: float | None = None
    max_score: float | None = None
    needs: str | None = None
    max_hints: SupportsIndex | None = None
    hint_kinds: KindsSpec | None = None
    symmetric: bool = False
    pin: CellsSpec = ()
    forbid: CellsSpec = ()
    hide_counts: SupportsIndex = 0
    hide_rows: LinesSpec = ()
    hide_cols: LinesSpec = ()
    from_board: BoardRows | None = None
    constraints: Constraints | None = None
    exclude: Iterable[Puzzle | Sequence[str]] = ()
    certify: bool = True
    time_limit: float = DEFAULT_TIME_LIMIT
    stop: Event | None = None


class Options(TypedDict, total=False):
    """The request's keywords, in the form that type checkers can follow through `**options`."""

    difficulty: Grade | str | None
    variant: Variant | str | None
    seed: SupportsIndex | None
    index: SupportsIndex
    min_score: float | None
    max_score: float | None
    needs: str | None
    max_hints: SupportsIndex | None
    hint_kinds: KindsSpec | None
    symmetric: bool
    pin: CellsSpec
    forbid: CellsSpec
    hide_counts: SupportsIndex
    hide_rows: LinesSpec
    hide_cols: LinesSpec
    from_board: BoardRows | None
    constraints: Constraints | None
    exclude: Iterable[Puzzle | Sequence[str]]
    certify: bool
    time_limit: float
    stop: Event | None
