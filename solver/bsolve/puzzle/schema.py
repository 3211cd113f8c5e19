"""The puzzle's JSON form, as pydantic models."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationError,
    field_validator,
    model_validator,
)

from bsolve.puzzle.errors import InputError
from bsolve.puzzle.fleet import NAMED_FLEETS, parse_fleet
from bsolve.puzzle.limits import MAX_PUZZLE_SIDE, MAX_SHIPS
from bsolve.puzzle.terms import HintKind, Spacing

VERSION = 1

Natural = Annotated[int, Field(ge=0, strict=True)]
Counts = Annotated[list[Natural | None], Field(min_length=1, max_length=MAX_PUZZLE_SIDE, fail_fast=True)]


class Hint(BaseModel):
    """A cell that the puzzle gives away. Positions count from 0 at the top left."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    row: Natural
    col: Natural
    kind: HintKind

    @model_validator(mode="wrap")
    @classmethod
    def _as_people_write_it(cls, data: Any, build: ModelWrapValidatorHandler[Self]) -> Self:
        return _built(data, build, _tidied_hint)


def _describe_input(schema: dict[str, Any]) -> None:
    """Add what files may hold and the fields do not show: `$schema`, and the other ways to give a fleet."""
    schema["properties"]["$schema"] = {"type": "string", "description": "Where an editor finds this schema."}
    schema["properties"]["fleet"]["anyOf"] = [
        {"type": "array", "items": {"type": "integer", "minimum": 1}, "maxItems": MAX_SHIPS},
        {
            "type": "object",
            "propertyNames": {"pattern": "^[1-9][0-9]*$"},
            "additionalProperties": {"type": "integer", "minimum": 0, "maximum": MAX_SHIPS},
        },
        {"enum": ["any", *NAMED_FLEETS]},
    ]


class Puzzle(BaseModel):
    """A Solitaire Battleship puzzle. It is well formed, which does not mean that it has a solution."""

    model_config = ConfigDict(frozen=True, extra="forbid", json_schema_extra=_describe_input)

    name: str | None = Field(default=None, description="A label for results and printed pages.")
    rows: Counts = Field(description="Ship cells in each row, from the top. null is a hidden count.")
    cols: Counts = Field(description="Ship cells in each column, from the left. null is a hidden count.")
    fleet: list[int] | Literal["any"] = Field(description='Ship lengths, {"length": how many}, a name, or "any".')
    hints: list[Hint] = Field(default_factory=list, fail_fast=True, description="The cells that are given away.")
    spacing: Spacing = Spacing.APART
    meta: dict[str, Any] | None = Field(default=None, description="A free object, carried through unchanged.")
    version: Literal[1] = Field(default=1, description="The version of this format.")

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.cols)

    def to_json(self) -> str:
        """One line of JSON, with no control characters. Keys at their defaults are left out, apart from `hints`."""
        unused = {"version"}
        if self.name is None:
            unused.add("name")
        if self.meta is None:
            unused.add("meta")
        if self.spacing == Spacing.APART:
            unused.add("spacing")
        return escape_unprintable(self.model_dump_json(exclude=unused))

    @field_validator("fleet", mode="plain", json_schema_input_type=list[int] | Literal["any"])
    @classmethod
    def _longest_first(cls, fleet: Any) -> list[int] | Literal["any"]:
        if type(fleet) is not list:
            if isinstance(fleet, str) and fleet.strip().lower() == "any":
                return "any"
            if not isinstance(fleet, Iterable):
                raise InputError(f'give ship lengths such as [4, 3, 3] or "any", not {quoted(fleet)}')
        return parse_fleet(fleet)

    @field_validator("version", mode="before")
    @classmethod
    def _not_a_boolean(cls, version: Any) -> Any:
        # True == 1, so the literal alone would let it through.
        if isinstance(version, bool):
            raise InputError(f"must be {VERSION}, not {quoted(version)}")
        return version

    @model_validator(mode="wrap")
    @classmethod
    def _as_people_write_it(cls, data: Any, build: ModelWrapValidatorHandler[Self]) -> Self:
        puzzle = _built(data, build, _tidied)
        height, width = len(puzzle.rows), len(puzzle.cols)
        for hint in puzzle.hints:
            if hint.row >= height or hint.col >= width:
                raise InputError(
                    f"the hint at row {hint.row}, col {hint.col} is outside the board, "
                    f"whose rows are 0 to {height - 1} and whose columns are 0 to {width - 1}"
                )
        return puzzle


def escape_unprintable(json_text: str) -> str:
    """The same JSON without the controls that it allows raw, such as U+009B, which starts a terminal sequence."""
    if json_text.isprintable():
        return json_text
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in json_text)


def quoted(value: object) -> str:
    """A user's value for a message: spelled as JSON, short, and free of control characters."""
    if isinstance(value, Mapping | list):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value[:60] if isinstance(value, str) else value, ensure_ascii=False, default=repr)
    return escape_unprintable(text if len(text) <= 50 else f"{text[:47]}...")


def _built[T](data: Any, build: Callable[[Any], T], tidy: Callable[[Mapping[Any, Any]], dict[str, Any]]) -> T:
    """Tidying runs in Python, so only input that fails without it pays for it."""
    try:
        return build(data)
    except ValidationError:
        if not isinstance(data, Mapping):
            raise
        return build(tidy(data))


def _tidied(data: Mapping[Any, Any]) -> dict[str, Any]:
    for key, version in data.items():
        # A later version is the cause of any keys that are unknown here, so it is reported first.
        if _folded(key) == "version" and type(version) in (int, float) and version > VERSION:
            raise InputError(
                f"this is version {version} of the puzzle format, a later one than this bsolve reads "
                f"(version {VERSION}): upgrade bsolve"
            )
    tidy = known_keys(data, [*Puzzle.model_fields, "$schema"])
    tidy.pop("$schema", None)
    for key in ("rows", "cols"):
        if isinstance(counts := tidy.get(key), list | tuple) and len(counts) <= MAX_PUZZLE_SIDE:
            tidy[key] = [None if count == -1 else _whole(count) for count in counts]
    if isinstance(lengths := tidy.get("fleet"), list) and len(lengths) <= MAX_SHIPS:
        tidy["fleet"] = list(map(_whole, lengths))
    if isinstance(hints := tidy.get("hints"), list | tuple):
        tidy["hints"] = [_listed_hint(hint, index) for index, hint in enumerate(hints)]
    elif hints is None:
        tidy.pop("hints", None)
    if "spacing" in tidy:
        tidy["spacing"] = _folded(tidy["spacing"])
    return tidy


def _listed_hint(hint: Any, index: int) -> Any:
    if isinstance(hint, Hint):
        return hint
    if not isinstance(hint, Mapping) or not hint:
        raise InputError(f'hints[{index}] must be like {{"row": 0, "col": 1, "kind": "left"}}, not {quoted(hint)}')
    return _tidied_hint(hint, f" in hints[{index}]")


def _tidied_hint(hint: Mapping[Any, Any], where: str = "") -> dict[str, Any]:
    tidy = known_keys(hint, ("row", "col", "kind"), where)
    return {key: _folded(value) if key == "kind" else _whole(value) for key, value in tidy.items()}


def known_keys(data: Mapping[Any, Any], known: Collection[str], where: str = "") -> dict[str, Any]:
    """`data` with its keys in lower case. A key that is unknown, or then comes twice, is an error."""
    tidy = {}
    for key, value in data.items():
        name = _folded(key)
        if name not in known:
            raise InputError(f"unknown key {quoted(key)}{where}: {suggestion(name, known)}")
        if name in tidy:
            raise InputError(f"the key {quoted(name)} comes twice{where}")
        tidy[name] = value
    return tidy


_OTHER_WORDS = {
    "columns": "cols",
    "column": "col",
    "ships": "fleet",
    "boats": "fleet",
    "title": "name",
    "type": "kind",
    "clues": "hints",
    "givens": "hints",
    "circle": "single",
    "submarine": "single",
}


def suggestion(word: object, known: Collection[str]) -> str:
    """The nearest known word as a question, or else the list of them."""
    from difflib import get_close_matches

    typed = str(word)[:40]
    nearest = [_OTHER_WORDS[typed]] if _OTHER_WORDS.get(typed) in known else get_close_matches(typed, known, n=1)
    return f'did you mean "{nearest[0]}"?' if nearest else f"use one of {', '.join(known)}"


def _folded(word: Any) -> Any:
    return word.strip().lower() if isinstance(word, str) else word


def _whole(number: Any) -> Any:
    """Data frames write 3.0 for 3 in a column that has a null."""
    return int(number) if isinstance(number, float) and number.is_integer() else number
