"""What the techniques above level 1 share: the spots of the missing ships, and the cells that they can reach."""

from typing import cast

from bsolve.bitboard.frame import Frame
from bsolve.bitboard.placements import legal_spots, without
from bsolve.bitboard.position import Position, Spots


class Survey:
    """`across` and `down` hold the cells that a spot of two or more cells (covers, starts on, ends on)."""

    __slots__ = ("across", "down", "fed", "singles", "spots")

    def __init__(self, frame: Frame, spots: Spots) -> None:
        self.spots = spots
        self.singles = spots[1][0] if 1 in spots else 0
        # The position without the spots that would starve a line, once level 4 has asked for it.
        self.fed: Position | None = None
        stride = frame.stride
        lefts = rights = tops = bottoms = across = down = 0
        for length in range(min(max(spots, default=0), frame.size), 1, -1):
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


def survey(position: Position) -> Survey:
    """Also brings `position.missing` up to date."""
    if position.survey is None:
        position.take_stock()
        position.survey = Survey(position.frame, legal_spots(position))
    return cast("Survey", position.survey)


def narrowed(position: Position, dropped: Spots) -> Position:
    """A copy whose survey leaves out some spots, for as long as none of its cells changes."""
    spots = survey(position).spots
    twin = position.copy()
    twin.survey = Survey(position.frame, without(spots, dropped))
    return twin
