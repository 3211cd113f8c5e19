"""Where the fleet goes: beside the board or below it. The unit is one cell of the board."""

from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from typing import Self

from bsolve.publish.drawing.board import COUNTS
from bsolve.publish.drawing.fleet import LONGEST_DRAWN, fleet_key
from bsolve.publish.drawing.scene import Figure, Placed
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Spacing

_SPACING_NOTES = {Spacing.CORNERS: "Ships may touch at corners.", Spacing.TOUCHING: "Ships may touch."}


@dataclass(frozen=True, slots=True)
class Format:
    """All that decides how much room a puzzle takes. It is known before the puzzle is generated."""

    height: int
    width: int
    fleet: tuple[int, ...] | None  # None is any fleet.
    spacing: Spacing = Spacing.APART

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        return cls(puzzle.height, puzzle.width, None if puzzle.fleet == "any" else tuple(puzzle.fleet), puzzle.spacing)

    @property
    def note(self) -> str:
        """How the rules differ from the usual ones, which no picture shows."""
        fleet = "Any number of ships, of any length." if self.fleet is None else ""
        return f"{fleet} {_SPACING_NOTES.get(self.spacing, '')}".strip()


@dataclass(frozen=True, slots=True)
class Arrangement:
    width: float
    height: float
    key: Placed

    def around(self, board: Figure, margin: float = 0) -> Figure:
        """`margin` is the room that `board` has to the left of its grid and above it."""
        key = self.key.figure.at(self.key.x + margin, self.key.y + margin, self.key.scale)
        return Figure(self.width + margin, self.height + margin, [board.at(0, 0), key])

    def cell_within(self, width: float, height: float) -> float:
        return min(width / self.width, height / self.height)


@lru_cache(maxsize=128)
def arrangements(form: Format) -> tuple[Arrangement, Arrangement]:
    """With the fleet beside the board, and with it below."""
    width, height = form.width + COUNTS, form.height + COUNTS
    if not form.fleet:
        bare = Arrangement(width, height, Figure(0, 0, []).at(0, 0))
        return bare, bare
    # Large boards are printed with small cells, so their fleets cannot shrink as much.
    scale = 0.55 if max(form.height, form.width) <= 15 else 0.7
    # A fleet too big for its board spreads both ways, not into one long strip.
    least_room = 1.5 * sqrt(sum(min(length, LONGEST_DRAWN) for length in form.fleet))
    side = fleet_key(form.fleet, max(7.5, 0.45 * form.width / scale, least_room), line_per_length=True)
    foot = fleet_key(form.fleet, max(form.width / scale, least_room), line_per_length=False)
    left, top = width + 0.5, height + 0.3
    return (
        Arrangement(left + side.width * scale, max(height, side.height * scale), side.at(left, 0, scale)),
        Arrangement(max(width, foot.width * scale), top + foot.height * scale, foot.at(0, top, scale)),
    )
