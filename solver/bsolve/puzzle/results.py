"""What every result shares. A result's fields are the keys of its command's `--json` line."""

import json
from dataclasses import dataclass
from typing import Any

from bsolve.puzzle.grid import Grid
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.terms import Status


class Result:
    """A result that says no, or is undecided, is false."""

    __slots__ = ()

    def __bool__(self) -> bool:
        return getattr(self, "status", Status.SOLVED) in (Status.SOLVED, Status.UNIQUE)

    def to_json(self) -> str:
        """One line of JSON, as the command prints it."""
        return json_line(self)


class Pictured:
    """Shows as a board when printed, and as a picture in a notebook. These two calls alone reach up into `publish`."""

    __slots__ = ()

    def __str__(self: Any) -> str:
        from bsolve.publish.terminal.results import text_of

        return text_of(self)

    def _repr_svg_(self: Any) -> str | None:
        from bsolve.publish.render import notebook_svg

        return notebook_svg(self)


@dataclass(frozen=True, slots=True)
class Layout(Result, Pictured):
    """A fleet on a board. `ships` is largest first."""

    grid: Grid
    ships: list[Placement]


def fields_of(result: Any) -> dict[str, Any]:
    """A result's JSON keys and their values."""
    if hasattr(result, "model_dump"):
        return dict(result.model_dump(mode="json", exclude_defaults=True))
    return {name: getattr(result, name) for name in result.__dataclass_fields__}


_ENCODER = json.JSONEncoder(default=fields_of, check_circular=False)


def json_line(result: object = None, /, **first: object) -> str:
    """The keys `first`, then the fields of the dataclass `result`. It is printable ASCII, so safe on a terminal."""
    return _ENCODER.encode(first if result is None else first | fields_of(result))
