"""What the techniques above level 1 share: the spots of the missing ships, and the cells that they can reach."""

from collections.abc import Iterator
from operator import and_

from bsolve.bitboard.forms import covering, covers, forms_of
from bsolve.bitboard.frame import Frame
from bsolve.bitboard.placements import fleet_spots, spots_without, with_more
from bsolve.bitboard.position import FleetSpots, Position
from bsolve.puzzle.shapes import Ship


class Survey:
    """`across` and `down` hold the cells that a straight spot of two or more cells (covers, starts on, ends on).

    `reached` holds those that any spot covers.
    """

    __slots__ = ("across", "down", "narrowed", "reached", "singles", "spots")

    def __init__(self, position: Position, spots: FleetSpots) -> None:
        frame = position.frame
        self.spots = spots
        self.singles = spots[1][0] if 1 in spots else 0
        # The position without the spots that a technique rules out, by its name. None if there are none.
        self.narrowed: dict[str, Position | None] = {}
        stride = frame.stride
        lefts = rights = tops = bottoms = across = down = 0
        for length in range(min(max(position.missing, default=0), frame.size), 1, -1):
            if length in spots:
                along_rows, down_columns = spots[length]
                lefts |= along_rows
                rights |= along_rows << length - 1
                tops |= down_columns
                bottoms |= down_columns << (length - 1) * stride
            across = (across | lefts) << 1
            down = (down | tops) << stride
        self.across = across | lefts, lefts, rights
        self.down = down | tops, tops, bottoms
        self.reached = across | lefts | down | tops | self.singles
        for shape in position.missing_shapes:
            self.reached |= _reach(frame, shape, spots[shape])


def _reach(frame: Frame, ship: Ship, starts: tuple[int, ...]) -> int:
    cells = 0
    for form, firsts in zip(forms_of(frame, ship), starts, strict=True):
        for offset in form.offsets:
            cells |= firsts << offset
    return cells


def survey(position: Position) -> Survey:
    """It is kept until the position changes. Call `take_stock` first, or finished ships count as missing."""
    if position.survey is None:
        position.survey = Survey(position, fleet_spots(position))
    return position.survey


def places(position: Position, ship: Ship) -> list[int]:
    """The cells of each of a ship's spots."""
    return covers(position.frame, ship, survey(position).spots.get(ship, ()))


def places_through(position: Position, cell: int) -> Iterator[int]:
    """The cells of each spot, of any ship, that covers this one."""
    frame = position.frame
    for ship, starts in survey(position).spots.items():
        yield from covers(frame, ship, tuple(map(and_, starts, covering(frame, ship, cell), strict=True)))


def place_count(position: Position, ship: Ship) -> int:
    return sum(map(int.bit_count, survey(position).spots.get(ship, ())))


def narrowed(position: Position, dropped: FleetSpots) -> Position:
    """A copy whose survey leaves out some spots until one of its cells changes, or the position if it has none."""
    spots = survey(position).spots
    kept = spots_without(spots, dropped)
    if kept == spots:
        return position
    twin = position.copy()
    twin.survey = Survey(position, kept)
    return twin


def ban(position: Position, dropped: FleetSpots) -> None:
    """Rules out some spots for good."""
    position.banned, position.survey = with_more(position.banned, dropped), None
