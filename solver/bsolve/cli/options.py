"""Arguments and options that several commands share, as annotations. The comments give each one's usual default."""

from typing import Annotated

import typer

from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT as DEFAULT_TIME_LIMIT
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.terms import Grade, Spacing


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
    typer.Argument(metavar="PUZZLE", help="Files, - for standard input, puzz.link URLs or Boats game IDs."),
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
ShipSpacing = Annotated[
    Spacing | None,
    typer.Option(
        "--spacing", case_sensitive=False, help="Ships may not touch (the default), touch at corners, or touch."
    ),
]
