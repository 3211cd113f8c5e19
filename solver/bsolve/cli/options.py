"""Arguments and options that several commands share, as annotations.

An option with no name takes its parameter's. A parameter whose type is one of the named tuples here
stands for an option for each of its fields.
"""

from typing import Annotated, NamedTuple

import typer

from bsolve.cli.console import look_for
from bsolve.formats.registry import ALPHABETS, READABLE, chosen
from bsolve.publish.terminal import Look
from bsolve.puzzle.deadline import DEFAULT_TIME_LIMIT as DEFAULT_TIME_LIMIT
from bsolve.puzzle.errors import InputError
from bsolve.puzzle.terms import Grade, Spacing
from bsolve.puzzle.terms import Variant as VariantName


def check_stdin(*inputs: str | None) -> None:
    if inputs.count("-") > 1:
        raise InputError("standard input can be read only once")


def chosen_alphabet(alphabet: str | None, to: str | None) -> str | None:
    if alphabet is not None and to != "csc384":
        raise InputError("--alphabet needs --to csc384")
    return alphabet and chosen(alphabet, ALPHABETS, "an alphabet")


def _seconds(value: float) -> float:
    if not value >= 0:
        raise typer.BadParameter("give 0 seconds or more")
    return value


def _readable(format: str | None) -> str | None:
    return None if format is None else chosen(format, READABLE, "a format that can be read")


Boards = Annotated[
    list[str], typer.Argument(metavar="BOARD", help="Files, - for standard input, or rows such as XX./..X.")
]
Puzzles = Annotated[
    list[str],
    typer.Argument(metavar="PUZZLE", help="Files, - for standard input, puzz.link or Penpa+ links, or Boats game IDs."),
]
From = Annotated[
    str | None,
    typer.Option(
        "--from", metavar="FORMAT", callback=_readable, help="The puzzle's format, if its content leaves doubt."
    ),
]
Alphabet = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="For --to csc384: arrows (< > ^ v) or letters (L R T B). Default: the input's."),
]
GivenFleet = Annotated[
    str | None, typer.Option(metavar="FLEET", help="The fleet, for a puzzle that does not state one.")
]
Json = Annotated[bool, typer.Option("--json", help="Print each result as one line of JSON.")]
TimeLimit = Annotated[float, typer.Option(metavar="SECONDS", callback=_seconds, help="The time allowed for each one.")]
Jobs = Annotated[
    int,
    typer.Option(
        "--jobs", "-j", metavar="N", min=0, show_default=False, help="Processes for a long batch. Default: every core."
    ),
]
Color = Annotated[
    bool | None, typer.Option("--color/--no-color", help="Default: colour at a terminal, unless NO_COLOR is set.")
]
NoDeduce = Annotated[bool, typer.Option("--no-deduce", help="Use the CP-SAT model alone, with no deductions first.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the output file if it exists.")]
Language = Annotated[
    str, typer.Option(metavar="en|de|FILE.po", help="The language of the words, or your own translation.")
]
Size = Annotated[str | None, typer.Option(metavar="SIZE", help="A side, or rows x columns such as 8x12. Default: 10.")]
Fleet = Annotated[
    str | None,
    typer.Option(
        metavar="FLEET",
        help="Lengths and shapes such as 4,3,X./XX, or classic, hasbro, tetrominoes or pentominoes. "
        "Default: one to suit the size.",
    ),
]
Seed = Annotated[
    int | None, typer.Option(metavar="N", help="The same seed gives the same results. Default: a fresh one.")
]
Count = Annotated[int, typer.Option("--count", "-n", metavar="N", min=1, help="How many to make.")]
Difficulty = Annotated[
    Grade | None, typer.Option(case_sensitive=False, help="Default: medium, or the nearest possible.")
]
Variant = Annotated[VariantName | None, typer.Option(case_sensitive=False, help="Default: the classic puzzle.")]
ShipSpacing = Annotated[
    Spacing | None,
    typer.Option(case_sensitive=False, help="Ships may not touch (the default), touch at corners, or touch."),
]


class Common(NamedTuple):
    """For a command that reports on each of its puzzles."""

    format: From = None
    fleet: GivenFleet = None
    time_limit: TimeLimit = DEFAULT_TIME_LIMIT
    jobs: Jobs = 0
    as_json: Json = False
    color: Color = None

    @property
    def look(self) -> Look | None:
        """None for JSON."""
        return None if self.as_json else look_for(self.color)


class Wishes(NamedTuple):
    """What a setter asks of new puzzles, under the names that `generate` takes."""

    variant: Variant = None
    min_score: Annotated[float | None, typer.Option(metavar="SCORE", help="The least score, as in grade.")] = None
    max_score: Annotated[float | None, typer.Option(metavar="SCORE", help="The greatest score.")] = None
    needs: Annotated[str | None, typer.Option(metavar="TECHNIQUE", help="A technique that must be needed.")] = None
    max_hints: Annotated[int | None, typer.Option(metavar="N", min=0, help="Give no more hints than this.")] = None
    hint_kinds: Annotated[
        str | None, typer.Option(metavar="KINDS", help="Give only these hints, such as water,middle,end.")
    ] = None
    symmetric: Annotated[bool, typer.Option("--symmetric", help="Hint cells look the same after a half turn.")] = False
    hide_counts: Annotated[
        int, typer.Option(metavar="N", min=0, help="Hide this many row and column counts, at random.")
    ] = 0
