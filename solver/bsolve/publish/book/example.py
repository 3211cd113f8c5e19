"""A worked example for each spacing, and a solved one for each variant."""

from dataclasses import dataclass, replace
from functools import cache

from bsolve.generation.making import Made
from bsolve.generation.request import Request
from bsolve.generation.stream import new_puzzles
from bsolve.publish.language import message
from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.terms import HintKind, Spacing, Variant

# No book has this fleet by default, so a sample gives none of its answers away.
SAMPLE = Request(size=6, fleet=(3, 2, 2, 1), seed=1)
_SIGNS = {
    "~": HintKind.WATER,
    "o": HintKind.SINGLE,
    "#": HintKind.MIDDLE,
    "^": HintKind.TOP,
    "v": HintKind.BOTTOM,
    "<": HintKind.LEFT,
    ">": HintKind.RIGHT,
}


@dataclass(frozen=True, slots=True)
class Panel:
    """`marks` is the board after this panel: rows of the signs above, with `.` for an open cell, split by spaces."""

    text: str
    marks: str

    @property
    def pieces(self) -> dict[tuple[int, int], HintKind]:
        rows = enumerate(self.marks.split())
        return {(row, col): _SIGNS[sign] for row, line in rows for col, sign in enumerate(line) if sign != "."}


# No step leans on the fleet, so each example also suits a fleet of "any".
_OPENING = (
    Panel(message("The puzzle gives one piece: the top end of a ship, at B3."), "..... ..... .^... ..... ....."),
    Panel(
        message("Row 2 and column A have a count of 0, so they are all water. New cells are shaded."),
        "~.... ~~~~~ ~^... ~.... ~....",
    ),
)
_COLUMNS = {Spacing.APART: [0, 2, 1, 1, 3], Spacing.CORNERS: [0, 2, 2, 1, 2], Spacing.TOUCHING: [0, 2, 3, 1, 1]}
_ENDINGS = {
    Spacing.APART: (
        Panel(
            message(
                "The ship goes on to B4, which completes column B and row 4. "
                "Ships never touch, so C3 and C5 are water too."
            ),
            "~~... ~~~~~ ~^~.. ~v~~~ ~~~..",
        ),
        Panel(
            message("Row 1 and column E each need 3 ship cells, and have just 3 open. The rest is water."),
            "~~<#> ~~~~~ ~^~~o ~v~~~ ~~~~o",
        ),
    ),
    Spacing.CORNERS: (
        Panel(
            message(
                "The ship goes on to B4, which completes column B and row 4. "
                "C3 lies alongside the ship, so it is water. C5 meets only its corner, and stays open."
            ),
            "~~... ~~~~~ ~^~.. ~v~~~ ~~...",
        ),
        Panel(
            message("Row 1 and column C need all their open cells. That completes row 5 and column D, and leaves E3."),
            "~~<#> ~~~~~ ~^~~o ~v~~~ ~~o~~",
        ),
    ),
    Spacing.TOUCHING: (
        Panel(
            message(
                "The ship goes on to B4, which completes column B and row 4. Ships may touch, so C3 and C5 stay open."
            ),
            "~~... ~~~~~ ~^... ~v~~~ ~~...",
        ),
        Panel(
            message("Row 1 and column C each need 3 ship cells, and have just 3 open. The rest is water."),
            "~~<#> ~~~~~ ~^o~~ ~v~~~ ~~o~~",
        ),
    ),
}


def worked_example(spacing: Spacing, *, any_fleet: bool = False) -> tuple[Puzzle, tuple[Panel, ...]]:
    puzzle = Puzzle(
        rows=[3, 0, 2, 1, 1],
        cols=[*_COLUMNS[spacing]],
        fleet="any" if any_fleet else [3, 2, 1, 1],
        hints=[Hint(row=2, col=1, kind=HintKind.TOP)],
        spacing=spacing,
    )
    return puzzle, _OPENING + _ENDINGS[spacing]


@cache
def solved_example(variant: Variant) -> Made:
    fleet = ("XXX/X..", "XX/X.", 3) if variant == Variant.SHAPES else SAMPLE.fleet
    [made] = new_puzzles(replace(SAMPLE, variant=variant, fleet=fleet), 1)
    return made
