"""Level 4: the room that a tight fleet needs.

Where ships keep apart, each point at which grid lines meet touches at most one ship, and a ship of n touches 2n + 2.
"""

from collections.abc import Iterable, Iterator

from bsolve.bitboard.forms import starts_of
from bsolve.bitboard.position import FleetSpots, Position
from bsolve.bitboard.survey import places, survey
from bsolve.deduce import phrases
from bsolve.deduce.techniques.base import ALL_CELLS, BROKEN, NOTHING, CellTechnique, Marks
from bsolve.deduce.techniques.narrowing import Narrowing
from bsolve.puzzle.faults import area_with_margin
from bsolve.puzzle.shapes import Ship
from bsolve.puzzle.terms import Spacing

# With more room to spare than this, nobody would think of counting it.
_MOST_SPARE_ROOM = 4
_BLOCKS = "2x2 blocks, edge pairs and corners"


class Area(CellTechnique):
    """Once no more points can be spared, the last open cell at a point is ship."""

    name = "area"
    level = 4
    spacings = (Spacing.APART,)
    needs_fleet = True
    before_model = False

    def subjects(self, position: Position) -> Iterable[int]:
        return (ALL_CELLS,)

    def apply(self, position: Position, _: int = ALL_CELLS) -> Marks:
        spare = _spare_points(position)
        if spare is None:
            return NOTHING
        maybe, stride = position.frame.full ^ position.water, position.frame.stride
        if left := spare - _lost_points(position, maybe):
            return NOTHING if left > 0 else BROKEN
        beside, pairs = maybe | maybe << 1, maybe & maybe << 1
        shared = pairs | pairs << stride | beside & beside << stride
        alone = (beside | beside << stride) & ~shared
        alone |= alone >> 1
        return maybe & (alone | alone >> stride), 0

    sweep = apply

    def say(self, position: Position, _: int, ship: int, water: int) -> str:
        blocks = "every other" if _spare_points(position) else "every"
        needs = f"{blocks} 2x2 block, edge pair and corner needs a ship cell"
        return f"{_room(position)}, so {needs}. That makes {phrases.cells(position, ship)} ship"

    def refute(self, position: Position, _: int) -> str:
        lost = _lost_points(position, position.frame.full ^ position.water)
        return f"{_room(position)}, but there is only water in {lost} of the {_BLOCKS}"

    def place(self, position: Position, _: int) -> tuple[str, int]:
        return "the room that the fleet needs", position.frame.full


class WastedRoom(Narrowing):
    """A ship cannot lie where it cuts off more points than the fleet can spare."""

    name = "wasted room"
    level = 4
    spacings = (Spacing.APART,)
    before_model = False

    def dropped(self, position: Position) -> FleetSpots:
        spare = _spare_points(position)
        if spare is None:
            return {}
        frame, maybe = position.frame, position.frame.full ^ position.water
        return {
            ship: starts_of(
                frame,
                ship,
                [
                    cover
                    for cover in places(position, ship)
                    if _lost_points(position, maybe & ~frame.halo(cover, Spacing.APART) | cover) > spare
                ],
            )
            for ship in survey(position).spots
        }

    def objections(self, position: Position, ship: Ship, cover: int) -> Iterator[str]:
        yield "waste room, by leaving a 2x2 block, edge pair or corner empty"


def _room(position: Position) -> str:
    if spare := _spare_points(position):
        return f"the ships and their margins can leave only {spare} of the blocks empty"
    return "the ships and their margins fill the board exactly"


def _spare_points(position: Position) -> int | None:
    """The points of the grid that no ship will touch, if those are few."""
    frame = position.frame
    # A ship touches at most four points for each of its cells.
    if 4 * position.fleet_cells + _MOST_SPARE_ROOM < frame.layer:
        return None
    spare = frame.layer - sum(map(area_with_margin, position.fleet))
    return spare if spare <= _MOST_SPARE_ROOM else None


def _lost_points(position: Position, maybe: int) -> int:
    maybe |= maybe << 1
    return position.frame.layer - (maybe | maybe << position.frame.stride).bit_count()
