"""Puzzle data as people and their programs write it, put into the form that the schema checks."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from pydantic import BaseModel

from bsolve.puzzle.errors import InputError
from bsolve.puzzle.limits import MAX_CLUE_CELLS, MAX_PUZZLE_SIDE
from bsolve.puzzle.values import folded, known_keys, plain, quoted

_JSON_TYPES = frozenset([list, dict, str, int])


def without_iterators(data: Any) -> Any:
    """Data may be read twice, and an iterator would be empty the second time."""
    if isinstance(data, dict) and not _JSON_TYPES.issuperset(map(type, data.values())):
        return {key: _as_lists(value, 1) if isinstance(value, Iterator) else value for key, value in data.items()}
    return data


def tidied_puzzle(
    data: Mapping[Any, Any], keys: Collection[str], entries: Mapping[str, type[BaseModel]]
) -> dict[str, Any]:
    """`entries` has the type of the items in each list of clues."""
    tidy = {key: _as_lists(value, 1) for key, value in known_keys(data, [*keys, "$schema"]).items()}
    tidy.pop("$schema", None)
    for key in ("rows", "cols"):
        if isinstance(counts := tidy.get(key), list) and len(counts) <= MAX_PUZZLE_SIDE:
            # A data frame has NaN, which is unequal to itself, for a null.
            tidy[key] = [None if count == -1 or count != count else count for count in counts]
    if "weights" in tidy:
        tidy["weights"] = _as_lists(tidy["weights"], 2)
    for key, kind in entries.items():
        if isinstance(listed := tidy.get(key), list):
            tidy[key] = [_listed_entry(entry, kind, f"{key}[{index}]") for index, entry in enumerate(listed)]
        elif listed is None:
            tidy.pop(key, None)
    if "spacing" in tidy:
        tidy["spacing"] = folded(tidy["spacing"])
    return tidy


def tidied_entry(entry: Mapping[Any, Any], kind: type[BaseModel], where: str = "") -> dict[str, Any]:
    tidy = known_keys(entry, kind.__pydantic_fields__, where)
    return {key: folded(value) if key == "kind" else _as_lists(value, 2) for key, value in tidy.items()}


def _listed_entry(entry: Any, kind: type[BaseModel], place: str) -> Any:
    if isinstance(entry, kind):
        return entry
    if not isinstance(entry, Mapping) or not entry:
        raise InputError(f"{place} must be an object with {', '.join(kind.model_fields)}, not {quoted(entry)}")
    return tidied_entry(entry, kind, f" in {place}")


def _as_lists(value: Any, depth: int) -> Any:
    if type(value) is int:
        return value
    value = plain(value)
    if depth and isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | BaseModel):
        if len(items := list(islice(value, MAX_CLUE_CELLS + 1))) > MAX_CLUE_CELLS:
            raise InputError(f"a list is longer than the limit of {MAX_CLUE_CELLS:,} items")
        return [_as_lists(item, depth - 1) for item in items]
    return value
