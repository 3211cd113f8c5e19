"""The puzzle's JSON form, as pydantic models."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import parse_fleet
from bsolve.puzzle.limits import MAX_PUZZLE_SIDE
from bsolve.puzzle.terms import HintKind, Spacing

type Natural = Annotated[int, Field(ge=0, strict=True)]
type Counts = Annotated[list[Natural | None], Field(min_length=1, max_length=MAX_PUZZLE_SIDE)]


class Hint(BaseModel):
    """A cell that the puzzle gives away. Positions count from 0 at the top left."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    row: Natural
    col: Natural
    kind: HintKind


class Puzzle(BaseModel):
    """A Solitaire Battleship puzzle. It is well formed, which does not mean that it has a solution."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str | None = None
    rows: Counts
    cols: Counts
    fleet: list[int] | Literal["any"]
    hints: list[Hint] = []
    spacing: Spacing = Spacing.APART
    meta: dict[str, Any] | None = None
    version: Literal[1] = 1

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.cols)

    def to_json(self) -> str:
        """One line of JSON, without the keys that are at their defaults."""
        return self.model_dump_json(exclude_defaults=True)

    @field_validator("fleet", mode="before")
    @classmethod
    def _longest_first(cls, fleet: Any) -> Any:
        return fleet if fleet == "any" else parse_fleet(fleet)

    @model_validator(mode="after")
    def _hints_are_on_the_board(self) -> Self:
        for hint in self.hints:
            if hint.row >= self.height or hint.col >= self.width:
                raise InputError(f"the hint at row {hint.row}, col {hint.col} is outside the board")
        return self
