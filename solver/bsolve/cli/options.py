"""Arguments and options that several commands share, as annotations. The comments give each one's usual default."""

import inspect
from collections.abc import Callable
from contextvars import ContextVar
from typing import Annotated

import typer

from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT as DEFAULT_TIME_LIMIT
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.terms import Grade, Spacing
from bsolve.puzzle.terms import Variant as VariantName

given_fleet: ContextVar[str | None] = ContextVar("given_fleet", default=None)


def with_fleet_option(command: Callable[..., object]) -> Callable[..., object]:
    """A command that reads puzzles gets --fleet, unless it has its own. Only `read_entries` looks at it."""
    signature = inspect.signature(command)
    if "format" not in signature.parameters or "fleet" in signature.parameters:
        return command

    def extended(fleet: str | None, **arguments: object) -> object:
        with given_fleet.set(fleet):
            return command(**arguments)

    option = typer.Option("--fleet", metavar="FLEET", help="The fleet, for a puzzle that does not state one.")
    fleet = inspect.Parameter(
        "fleet", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[str | None, option]
    )
    parameters = [*signature.parameters.values(), fleet]
    extended.__dict__["__signature__"] = signature.replace(parameters=parameters)
    extended.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return extended


def check_stdin(*inputs: str | None) -> None:
    if inputs.count("-") > 1:
        raise InputError("standard input can be read only once")


def _seconds(value: float) -> float:
    if not value >= 0:
        raise typer.BadParameter("give 0 seconds or more")
    return value


def _readable(format: str | None) -> str | None:
    if format is None:
        return None
    from bsolve.formats.registry import READABLE, chosen

    return chosen(format, READABLE, "a format that can be read")


BOARDS_HELP = "Files, - for standard input, or rows such as XX./..X."

Puzzles = Annotated[
    list[str],
    typer.Argument(metavar="PUZZLE", help="Files, - for standard input, puzz.link or Penpa+ links, or Boats game IDs."),
]
# None
From = Annotated[
    str | None,
    typer.Option(
        "--from", metavar="FORMAT", callback=_readable, help="The puzzle's format, if its content leaves doubt."
    ),
]
# False
Json = Annotated[bool, typer.Option("--json", help="Print each result as one line of JSON.")]
# DEFAULT_TIME_LIMIT
TimeLimit = Annotated[
    float, typer.Option("--time-limit", metavar="SECONDS", callback=_seconds, help="The time allowed for each one.")
]
# 0
Jobs = Annotated[
    int,
    typer.Option(
        "--jobs", "-j", metavar="N", min=0, show_default=False, help="Processes for a long batch. Default: every core."
    ),
]
# None
Color = Annotated[
    bool | None, typer.Option("--color/--no-color", help="Default: colour at a terminal, unless NO_COLOR is set.")
]
# False
NoDeduce = Annotated[bool, typer.Option("--no-deduce", help="Use the CP-SAT model alone, with no deductions first.")]
# False
Force = Annotated[bool, typer.Option("--force", help="Replace the output file if it exists.")]
# "en"
Language = Annotated[
    str, typer.Option("--language", metavar="en|de|FILE.po", help="The language of the words, or your own translation.")
]
# None
Size = Annotated[
    str | None, typer.Option("--size", metavar="SIZE", help="A side, or rows x columns such as 8x12. Default: 10.")
]
# None
Fleet = Annotated[
    str | None,
    typer.Option(
        "--fleet",
        metavar="FLEET",
        help="Lengths and shapes such as 4,3,X./XX, or classic, hasbro, tetrominoes or pentominoes. "
        "Default: one to suit the size.",
    ),
]
# None
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same results. Default: a fresh one.")
]
# 1
Count = Annotated[int, typer.Option("--count", "-n", metavar="N", min=1, help="How many to make.")]
# None
Difficulty = Annotated[
    Grade | None, typer.Option("--difficulty", case_sensitive=False, help="Default: medium, or the nearest possible.")
]
# None
Variant = Annotated[
    VariantName | None, typer.Option("--variant", case_sensitive=False, help="Default: the classic puzzle.")
]
# None
MinScore = Annotated[float | None, typer.Option("--min-score", metavar="SCORE", help="The least score, as in grade.")]
# None
MaxScore = Annotated[float | None, typer.Option("--max-score", metavar="SCORE", help="The greatest score.")]
# None
Needs = Annotated[str | None, typer.Option("--needs", metavar="TECHNIQUE", help="A technique that must be needed.")]
# None
MaxHints = Annotated[int | None, typer.Option("--max-hints", metavar="N", min=0, help="Give no more hints than this.")]
# None
HintKinds = Annotated[
    str | None, typer.Option("--hint-kinds", metavar="KINDS", help="Give only these hints, such as water,middle,end.")
]
# False
Symmetric = Annotated[bool, typer.Option("--symmetric", help="Hint cells look the same after a half turn.")]
# 0
HideCounts = Annotated[
    int, typer.Option("--hide-counts", metavar="N", min=0, help="Hide this many row and column counts, at random.")
]
# None
ShipSpacing = Annotated[
    Spacing | None,
    typer.Option(
        "--spacing", case_sensitive=False, help="Ships may not touch (the default), touch at corners, or touch."
    ),
]
