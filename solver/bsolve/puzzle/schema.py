"""The puzzle's JSON form, as pydantic models."""

from collections.abc import Callable, Iterable, Mapping
from operator import not_
from types import NoneType
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, SupportsIndex

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    PlainValidator,
    ValidationError,
    field_validator,
    model_validator,
)

from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import NAMED_FLEETS, Fleet, FleetSpec, parse_fleet_or_any
from bsolve.puzzle.limits import MAX_CLUE_CELLS, MAX_PUZZLE_SIDE, MAX_REGIONS, MAX_SHIPS, MAX_WEIGHT
from bsolve.puzzle.results import Pictured
from bsolve.puzzle.shapes import Cell, Ship
from bsolve.puzzle.terms import CORNER_PIECES, PIECES, HintKind, Spacing, Variant
from bsolve.puzzle.tidying import tidied_entry, tidied_puzzle, without_iterators
from bsolve.puzzle.values import FrozenList, escape_unprintable, folded, plain, whole

VERSION = 2

Natural = Annotated[int, Field(ge=0, strict=True)]
Counts = Annotated[list[Natural | None], Field(min_length=1, max_length=MAX_PUZZLE_SIDE, fail_fast=True)]
if TYPE_CHECKING:
    type CheckedFleet = list[Ship] | Literal["any"]
else:
    CheckedFleet = Annotated[Any, PlainValidator(parse_fleet_or_any)]


class _Entry(BaseModel):
    """An item in one of a puzzle's lists of clues."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    if not TYPE_CHECKING:

        def __init__(self, **fields: Any) -> None:
            super().__init__(**tidied_entry(fields, type(self)))

        # A puzzle's own entries are built without this call, and tidied only if that fails.
        __init__.__pydantic_base_init__ = True

        @classmethod
        def model_validate(cls, data: Any, **options: Any) -> Self:
            return cls(**data) if isinstance(data, dict) else super().model_validate(data, **options)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        return type(self)(**self.__dict__ | dict(update or {}))


class Hint(_Entry):
    """A cell that the puzzle gives away. Positions count from 0 at the top left."""

    row: Natural
    col: Natural
    kind: HintKind

    if TYPE_CHECKING:

        def __init__(self, *, row: SupportsIndex, col: SupportsIndex, kind: HintKind | str) -> None: ...


class Outline(_Entry):
    """If the cell is ship, it is this piece. It may be water."""

    row: Natural
    col: Natural
    kind: HintKind = Field(json_schema_extra={"enum": [*PIECES]})

    if TYPE_CHECKING:

        def __init__(self, *, row: SupportsIndex, col: SupportsIndex, kind: HintKind | str) -> None: ...


class CellNumber(_Entry):
    """A number written in a cell of water: a minesweeper clue, or a lighthouse."""

    row: Natural
    col: Natural
    count: Natural

    if TYPE_CHECKING:

        def __init__(self, *, row: SupportsIndex, col: SupportsIndex, count: SupportsIndex) -> None: ...


class Region(_Entry):
    """`count` of these cells are ship."""

    cells: tuple[tuple[Natural, Natural], ...] = Field(min_length=1, fail_fast=True)
    count: Natural

    if TYPE_CHECKING:

        def __init__(self, *, cells: Iterable[Iterable[SupportsIndex]], count: SupportsIndex) -> None: ...


type Entries[Entry] = Iterable[Entry | Mapping[str, Any]]

_ENTRY_TYPES: dict[str, type[_Entry]] = {
    "hints": Hint,
    "minesweeper": CellNumber,
    "lighthouses": CellNumber,
    "regions": Region,
    "outlines": Outline,
}
_VARIANT_KEYS = {
    "weights": Variant.DIGITAL,
    "minesweeper": Variant.MINESWEEPER,
    "lighthouses": Variant.LIGHTHOUSES,
    "regions": Variant.REGIONS,
    "outlines": Variant.RETROGRADE,
}
_CORNERS = frozenset(CORNER_PIECES)


def _describe_input(schema: dict[str, Any]) -> None:
    """Add what files may hold and the fields do not show: `$schema`, -1 as a hidden count, and the forms of a fleet."""
    properties = schema["properties"]
    properties["$schema"] = {"type": "string", "description": "Where an editor finds this schema."}
    for side in ("rows", "cols"):
        properties[side]["items"] = {"type": ["integer", "null"], "minimum": -1}
    shape = "[Xx./]*[Xx][Xx./]*"
    ship = {"anyOf": [{"type": "integer", "minimum": 1}, {"type": "string", "pattern": f"^{shape}$"}]}
    properties["fleet"]["anyOf"] = [
        {"type": "array", "items": ship, "maxItems": MAX_SHIPS},
        {
            "type": "object",
            "propertyNames": {"pattern": f"^([1-9][0-9]*|{shape})$"},
            "additionalProperties": {"type": "integer", "minimum": 0, "maximum": MAX_SHIPS},
        },
        {"enum": ["any", *NAMED_FLEETS]},
    ]


def _variant(description: str, most: int | None = None, unused: Callable[[], Any] = FrozenList) -> Any:
    return Field(default_factory=unused, description=description, max_length=most, fail_fast=True, exclude_if=not_)


class Puzzle(Pictured, BaseModel):
    """A Solitaire Battleship puzzle. It is well formed, which does not mean that it has a solution."""

    model_config = ConfigDict(frozen=True, extra="forbid", json_schema_extra=_describe_input)

    version: Literal[1, 2] = Field(default=1, description="The version of this format: 2 if any variant is used.")
    name: str | None = Field(default=None, description="A label for results and printed pages.")
    rows: Counts = Field(description="Ship cells in each row, from the top. null is a hidden count.")
    cols: Counts = Field(description="Ship cells in each column, from the left. null is a hidden count.")
    fleet: CheckedFleet = Field(description='Lengths and shapes, {"length": how many}, a name, or "any".')
    hints: list[Hint] = Field(default_factory=FrozenList, fail_fast=True, description="The cells that are given away.")
    weights: list[list[Annotated[Natural, Field(le=MAX_WEIGHT)]]] | None = _variant(
        "A number for each cell. The counts then add up the numbers under ships.", MAX_PUZZLE_SIDE, NoneType
    )
    minesweeper: list[CellNumber] = _variant("Water, with this many ship cells among its eight neighbours.")
    lighthouses: list[CellNumber] = _variant("Water all round, with this many ship cells in its row and column.")
    regions: list[Region] = _variant("Groups of cells, each with its number of ship cells.", most=MAX_REGIONS)
    outlines: list[Outline] = _variant("Cells that are either water or the piece shown.")
    spacing: Spacing = Spacing.APART
    meta: dict[str, Any] | None = Field(default=None, description="A free object, carried through unchanged.")

    if TYPE_CHECKING:

        def __init__(
            self,
            *,
            rows: Iterable[SupportsIndex | None],
            cols: Iterable[SupportsIndex | None],
            fleet: FleetSpec | Fleet,
            hints: Entries[Hint] = ...,
            weights: Iterable[Iterable[SupportsIndex]] | None = ...,
            minesweeper: Entries[CellNumber] = ...,
            lighthouses: Entries[CellNumber] = ...,
            regions: Entries[Region] = ...,
            outlines: Entries[Outline] = ...,
            spacing: Spacing | str = ...,
            name: str | None = ...,
            meta: Mapping[str, Any] | None = ...,
            version: int = ...,
        ) -> None: ...

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.cols)

    @property
    def variants(self) -> list[Variant]:
        """What it uses beyond the classic rules."""
        return [] if self.version == 1 else _variants_in(self.__dict__)

    def to_json(self) -> str:
        """One line of JSON, with no control characters. Keys at their defaults are left out, apart from `hints`."""
        defaults = ("version", 1), ("name", None), ("meta", None), ("spacing", Spacing.APART)
        unused = {key for key, default in defaults if getattr(self, key) == default}
        return escape_unprintable(self.model_dump_json(exclude=unused, fallback=plain))

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A copy with some keys changed. Unlike pydantic's, it is checked."""
        copy = super().model_copy(deep=deep)
        return self.model_validate(copy.__dict__ | dict(update)) if update else copy

    def __hash__(self) -> int:
        return hash(tuple(value for key, value in self.__dict__.items() if key != "meta"))

    @field_validator("version", mode="before")
    @classmethod
    def _not_a_boolean(cls, version: Any) -> Any:
        # True == 1, so the literal alone would let it through.
        return whole(version, "it", 1)

    @model_validator(mode="wrap")
    @classmethod
    def _checked(cls, data: Any, build: ModelWrapValidatorHandler[Self]) -> Self:
        puzzle = _built(without_iterators(data), build)
        fields = puzzle.__dict__
        _check_places(puzzle, "the hint", puzzle.hints)
        fields["version"] = 1
        if _variants_in(fields) or puzzle.weights is not None:
            fields["version"] = VERSION
            _check_variants(puzzle)
            fields["weights"] = puzzle.weights and list(map(FrozenList, puzzle.weights))
        for key, value in fields.items():
            if type(value) is list:
                fields[key] = FrozenList(value)
        return puzzle


def require_puzzle(puzzle: object) -> None:
    """For a function that was given something else in place of a puzzle."""
    if isinstance(puzzle, Puzzle):
        return
    if isinstance(puzzle, Mapping):
        advice = "call Puzzle.model_validate(data) first"
    elif isinstance(puzzle, str) and ("\n" in puzzle or puzzle.startswith("{")):
        advice = "call bsolve.loads(text) first"
    else:
        advice = "call bsolve.load(path) for a file or URL, or Puzzle(rows=..., cols=..., fleet=...)"
    raise NotAPuzzle(f"this takes a Puzzle, not a {type(puzzle).__name__}: {advice}")


class NotAPuzzle(InputError, TypeError):
    pass


def _variants_in(fields: dict[str, Any]) -> list[Variant]:
    variants = [variant for key, variant in _VARIANT_KEYS.items() if fields[key]]
    bent = fields["fleet"] != "any" and not {int}.issuperset(map(type, fields["fleet"]))
    if bent or not _CORNERS.isdisjoint([hint.kind for hint in fields["hints"]]):
        variants.append(Variant.SHAPES)
    return variants


def _check_places(puzzle: Puzzle, what: str, entries: Iterable[Hint | Outline | CellNumber]) -> None:
    height, width = len(puzzle.rows), len(puzzle.cols)
    for entry in entries:
        if entry.row >= height or entry.col >= width:
            raise _outside(puzzle, what, (entry.row, entry.col))


def _outside(puzzle: Puzzle, what: str, cell: Cell) -> InputError:
    return InputError(
        f"{what} at row {cell[0]}, col {cell[1]} is outside the board, "
        f"whose rows are 0 to {puzzle.height - 1} and whose columns are 0 to {puzzle.width - 1}"
    )


def _check_variants(puzzle: Puzzle) -> None:
    _check_places(puzzle, "the minesweeper number", puzzle.minesweeper)
    _check_places(puzzle, "the lighthouse", puzzle.lighthouses)
    _check_places(puzzle, "the outline", puzzle.outlines)
    for index, region in enumerate(puzzle.regions):
        for cell in region.cells:
            if cell[0] >= puzzle.height or cell[1] >= puzzle.width:
                raise _outside(puzzle, f"the cell of regions[{index}]", cell)
        if len(set(region.cells)) < len(region.cells):
            raise InputError(f"regions[{index}] lists a cell twice")
    size = f"the board is {puzzle.height}x{puzzle.width}"
    if puzzle.weights is not None and len(puzzle.weights) != puzzle.height:
        raise InputError(f"weights has {len(puzzle.weights)} rows, but {size}")
    for index, row in enumerate(puzzle.weights or ()):
        if len(row) != puzzle.width:
            raise InputError(f"weights[{index}] has {len(row)} numbers, but {size}")
    for index, outline in enumerate(puzzle.outlines):
        if outline.kind not in PIECES:
            raise InputError(f'outlines[{index}] must show a piece, such as "left": "{outline.kind}" is for hints')
    reach = (
        sum(len(region.cells) for region in puzzle.regions),
        len(puzzle.lighthouses) * (puzzle.height + puzzle.width),
    )
    if max(reach) > MAX_CLUE_CELLS:
        raise InputError(f"the regions or lighthouses cover {max(reach):,} cells, and the limit is {MAX_CLUE_CELLS:,}")


def _built[T](data: Any, build: Callable[[Any], T]) -> T:
    """Tidying runs in Python, so only input that fails without it pays for it."""
    try:
        return build(data)
    except ValidationError:
        if not isinstance(data, Mapping):
            raise
    for key, version in data.items():
        # A later version is the cause of any keys that are unknown here, so it is reported first.
        if folded(key) == "version" and type(version) in (int, float) and version > VERSION:
            raise InputError(
                f"this is version {version} of the puzzle format, a later one than this bsolve reads "
                f"(version {VERSION}): upgrade bsolve"
            )
    return build(tidied_puzzle(data, Puzzle.model_fields, _ENTRY_TYPES))
