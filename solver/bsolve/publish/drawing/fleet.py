"""The fleet, drawn for a player to cross off. The unit is one cell of a ship."""

from collections import Counter
from collections.abc import Sequence

from bsolve.publish.drawing.fonts import CAP_HEIGHT, text_width
from bsolve.publish.drawing.pieces import INSET, whole_ship
from bsolve.publish.drawing.scene import WHITE, Figure, Mark, Text

_GAP = 0.6
_LINE = 1.4
# Past these, nobody counts at a glance: a number says how many ships, or how long.
_MOST_DRAWN = 12
_LONGEST_UNLABELLED = 5
LONGEST_DRAWN = 30


def fleet_key(fleet: Sequence[int], room: float, *, line_per_length: bool) -> Figure:
    """The ships in lines no longer than `room`, unless one ship is."""
    marks: list[Mark] = []
    x = y = width = 0.0
    for length, number in sorted(Counter(fleet).items(), reverse=True):
        entries = [_tally(length, number)] if number > _MOST_DRAWN else [_labelled(length)] * number
        span = len(entries) * (entries[0].width + _GAP) - _GAP
        # Ships of one length stay together where a line can hold them.
        starts_line = line_per_length or span <= room < x + span
        for index, entry in enumerate(entries):
            if x and (x + entry.width > room or (starts_line and index == 0)):
                x, y = 0, y + _LINE
            marks.append(entry.at(x - INSET, y - INSET))
            width = max(width, x + entry.width - 2 * INSET)
            x += entry.width + _GAP
    return Figure(width, y + 1 - 2 * INSET, marks, shared=True)


def _labelled(length: int) -> Figure:
    if length <= _LONGEST_UNLABELLED:
        return whole_ship(length)
    size, drawn = min(0.7, 1.2 / len(str(length))), whole_ship(min(length, LONGEST_DRAWN))
    label = Text(str(length), 1.5, 0.5 + size * CAP_HEIGHT / 2, size, bold=True, anchor="middle", ink=WHITE)
    return Figure(drawn.width, 1, [drawn.at(0, 0), label])


def _tally(length: int, number: int) -> Figure:
    ship = _labelled(length)
    label = Text(f"\N{MULTIPLICATION SIGN} {number}", ship.width + 0.2, 0.5 + CAP_HEIGHT / 2, 1, bold=True)
    return Figure(label.x + text_width(label.text, 1, True) + _GAP, 1, [ship.at(0, 0), label])
