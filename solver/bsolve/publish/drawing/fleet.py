"""The fleet, drawn beside the board or below it for a player to cross off. The unit is one cell."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from typing import Self

from bsolve.publish.drawing.board import COUNTS, LABELS
from bsolve.publish.drawing.lettering import CAP_HEIGHT, centred, text_width
from bsolve.publish.drawing.pieces import INSET, whole_ship
from bsolve.publish.drawing.scene import WHITE, Figure, Mark, Placed, Text
from bsolve.publish.language import Language, message
from bsolve.publish.rules import shows_counts, variant_name
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.shapes import Ship, size_of, standard
from bsolve.puzzle.terms import Spacing, Variant

_GAP = 0.6
_LINE_GAP = 0.4
# Past these, nobody counts at a glance: a number says how many ships, or how long.
_MOST_DRAWN = 12
_LONGEST_UNLABELLED = 5
_LONGEST_DRAWN = 30
_ANY_FLEET = message("Any number of ships, of any length.")
_SPACING_NOTES = {
    Spacing.CORNERS: message("Ships may touch at corners."),
    Spacing.TOUCHING: message("Ships may touch."),
}


@dataclass(frozen=True, slots=True)
class Footprint:
    """All that decides how much room a puzzle takes. It is known before the puzzle is generated."""

    height: int
    width: int
    fleet: tuple[Ship, ...] | None  # None is any fleet.
    spacing: Spacing = Spacing.APART
    variants: tuple[Variant, ...] = ()
    has_counts: bool = True

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        fleet = None if puzzle.fleet == "any" else tuple(puzzle.fleet)
        return cls(puzzle.height, puzzle.width, fleet, puzzle.spacing, tuple(puzzle.variants), shows_counts(puzzle))

    def note(self, language: Language) -> str:
        """How the rules differ from the usual ones."""
        names = ", ".join(variant_name(variant, language) for variant in self.variants)
        notes = [_ANY_FLEET if self.fleet is None else "", _SPACING_NOTES.get(self.spacing, "")]
        sentences = " ".join(language.say(note) for note in notes if note)
        return f"{names}. {sentences}" if names and sentences else names or sentences


@dataclass(frozen=True, slots=True)
class Arrangement:
    width: float
    height: float
    key: Placed

    def around(self, board: Figure, *, labelled: bool = False) -> Figure:
        margin = LABELS if labelled else 0
        key = self.key.figure.at(self.key.x + margin, self.key.y + margin, self.key.scale)
        return Figure(self.width + margin, self.height + margin, [board.at(0, 0), key])

    def cell_within(self, width: float, height: float) -> float:
        return min(width / self.width, height / self.height)


@lru_cache(maxsize=128)
def arrangements(footprint: Footprint) -> tuple[Arrangement, Arrangement]:
    """With the fleet beside the board, and with it below."""
    width, height = (side + COUNTS * footprint.has_counts for side in (footprint.width, footprint.height))
    if not footprint.fleet:
        bare = Arrangement(width, height, Figure(0, 0, []).at(0, 0))
        return bare, bare
    # Large boards are printed with small cells, so their fleets cannot shrink as much.
    # Nor can a fleet with numbers in it, which are then as large as the counts.
    fleet = Counter(map(standard, footprint.fleet))
    has_numbers = any(map(_is_long, fleet)) or max(fleet.values()) > _MOST_DRAWN
    scale = 0.7 if has_numbers or max(footprint.height, footprint.width) > 15 else 0.55
    # A fleet too big for its board spreads both ways, not into one long strip.
    least_room = 1.5 * sqrt(sum(min(size_of(ship), _LONGEST_DRAWN) for ship in footprint.fleet))
    side = _fleet_key(
        fleet,
        max(7.5, 0.45 * footprint.width / scale, least_room),
        line_per_kind=Variant.SHAPES not in footprint.variants,
    )
    foot = _fleet_key(fleet, max(footprint.width / scale, least_room), line_per_kind=False)
    left, top = width + 0.5, height + 0.3
    return (
        Arrangement(left + side.width * scale, max(height, side.height * scale), side.at(left, 0, scale)),
        Arrangement(max(width, foot.width * scale), top + foot.height * scale, foot.at(0, top, scale)),
    )


def with_fleet(puzzle: Puzzle, board: Figure, *, labelled: bool, below: bool) -> Figure:
    """The fleet goes beside the board, unless it is asked for below or is too large."""
    beside, under = arrangements(Footprint.of(puzzle))
    suits = beside.width <= puzzle.width + 6.5 and beside.height <= under.height
    return (beside if suits and not below else under).around(board, labelled=labelled)


def _fleet_key(fleet: Counter[Ship], room: float, *, line_per_kind: bool) -> Figure:
    """The ships in lines no longer than `room`, unless one ship is."""
    marks: list[Mark] = []
    x = y = width = height = 0.0
    for ship in sorted(fleet, key=lambda ship: (size_of(ship), _labelled(ship).height), reverse=True):
        entries = [_tally(ship, fleet[ship])] if fleet[ship] > _MOST_DRAWN else [_labelled(ship)] * fleet[ship]
        span = len(entries) * (entries[0].width + _GAP) - _GAP
        # Ships of one kind stay together where a line can hold them.
        starts_line = line_per_kind or span <= room < x + span
        for index, entry in enumerate(entries):
            if x and (x + entry.width > room or (starts_line and index == 0)):
                x, y = 0, height + _LINE_GAP * (2 if height > y + 1 else 1)
            marks.append(entry.at(x - INSET, y - INSET))
            width, height = max(width, x + entry.width), max(height, y + entry.height)
            x += entry.width + _GAP
    return Figure(width - 2 * INSET, height - 2 * INSET, marks, shared=True)


def _is_long(ship: Ship) -> bool:
    return isinstance(ship, int) and ship > _LONGEST_UNLABELLED


def _labelled(ship: Ship) -> Figure:
    if not _is_long(ship):
        return whole_ship(ship)
    drawn = whole_ship(min(size_of(ship), _LONGEST_DRAWN))
    label = centred(str(ship), 1.5, 0.5, min(0.9, 1.2 / len(str(ship))), WHITE, bold=True)
    return Figure(drawn.width, 1, [drawn.at(0, 0), label])


def _tally(ship: Ship, number: int) -> Figure:
    drawn = _labelled(ship)
    label = Text(f"\N{MULTIPLICATION SIGN} {number}", drawn.width + 0.2, 0.5 + CAP_HEIGHT / 2, 1, bold=True)
    return Figure(label.x + text_width(label.text, 1, True) + _GAP, drawn.height, [drawn.at(0, 0), label])
