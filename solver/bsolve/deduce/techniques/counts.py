"""Level 1: counts and shapes.

Those that find water read only ship cells, and come before those that find ship.
So a pass that finds no ship cell is the last.
"""

from collections.abc import Iterable, Sequence

from bsolve.bitboard.frame import bits, union
from bsolve.bitboard.position import Line, Position
from bsolve.deduce import phrases
from bsolve.deduce.techniques.base import (
    ALL_CELLS,
    ANY_SPACING,
    BROKEN,
    NOTHING,
    CellTechnique,
    LineTechnique,
    Marks,
    Technique,
)
from bsolve.puzzle.terms import PIECES, HintKind, Spacing
from bsolve.puzzle.words import PIECE_NAMES, counted


class GivenPiece(CellTechnique):
    """An end continues on its flat side. Its other sides, like all of a single's, are water unless ships may touch."""

    name = "given piece"
    level = 1
    spacings = ANY_SPACING

    def subjects(self, position: Position) -> Iterable[int]:
        return bits(sum(position.pieces) ^ position.pieces[1])

    def apply(self, position: Position, cell: int) -> Marks:
        ship, water = self.sweep(position, cell)
        if position.straight and position.spacing is Spacing.APART:
            water |= position.frame.corners(ship | cell)
        return ship, water

    def sweep(self, position: Position, cells: int = ALL_CELLS) -> Marks:
        pieces = position.pieces if cells == ALL_CELLS else [piece & cells for piece in position.pieces]
        # Each side is named for the pieces that end there, so `left` goes on to the right.
        single, _, left, right, top, bottom, top_left, top_right, bottom_left, bottom_right = pieces
        lying, standing = single | left | right, single | top | bottom
        if not position.straight:
            left, right = left | top_left | bottom_left, right | top_right | bottom_right
            top, bottom = top | top_left | top_right, bottom | bottom_left | bottom_right
        stride = position.frame.stride
        ship = left << 1 | right >> 1 | top << stride | bottom >> stride
        if position.spacing is Spacing.TOUCHING:
            return ship, 0
        water = (standing | right) << 1 | (standing | left) >> 1 | (lying | bottom) << stride | (lying | top) >> stride
        return ship, water & position.frame.full

    def reason(self, position: Position, cell: int, settled: int) -> str:
        piece = next(piece for piece, cells in zip(PIECES, position.pieces, strict=True) if cells & cell)
        what = "a single" if piece is HintKind.SINGLE else f"the {PIECE_NAMES[piece]} of a ship"
        return f"{phrases.span(position, cell)} is {what}"


class Corners(CellTechnique):
    """The diagonal neighbours of a ship cell are water."""

    name = "corners"
    level = 1
    spacings = (Spacing.APART,)
    needs_straight = True
    most_joined = 4

    def subjects(self, position: Position) -> Iterable[int]:
        frame = position.frame
        return frame.joined(position.ship & frame.corners(frame.full ^ position.water))

    def apply(self, position: Position, cells: int = ALL_CELLS) -> Marks:
        return 0, position.frame.corners(position.ship & cells)

    sweep = apply

    def reason(self, position: Position, cells: int, settled: int) -> str:
        cause = position.ship & cells & position.frame.corners(settled)
        return f"{phrases.are(position, cause, 'ship')} and ships never touch at a corner"


class NoBend(CellTechnique):
    """Where ships may meet at corners: a cell is water if it would turn the ship cells next to it into an L."""

    name = "no bend"
    level = 1
    spacings = (Spacing.CORNERS,)
    needs_straight = True

    def subjects(self, position: Position) -> Iterable[int]:
        return position.frame.joined(position.ship)

    def apply(self, position: Position, cells: int = ALL_CELLS) -> Marks:
        frame, ship = position.frame, position.ship
        stride = frame.stride
        beside, above = ship << 1 | ship >> 1, ship << stride | ship >> stride
        lying, standing = ship & beside, ship & above
        water = beside & above | lying << stride | lying >> stride | standing << 1 | standing >> 1
        return 0, water & frame.sides(ship & cells)

    sweep = apply

    def reason(self, position: Position, cells: int, settled: int) -> str:
        return f"ships are straight, and nothing may make a bend with {phrases.cells(position, position.ship & cells)}"


class FullLine(Technique[tuple[Line, ...]]):
    """A line that holds its count is water elsewhere."""

    name = "full line"
    level = 1
    spacings = ANY_SPACING
    most_joined = 4

    def subjects(self, position: Position) -> Iterable[tuple[Line, ...]]:
        return zip(position.lines, strict=True)

    def join(self, first: tuple[Line, ...], second: tuple[Line, ...]) -> tuple[Line, ...]:
        return first + second

    def sweep(self, position: Position, lines: Sequence[Line] = ()) -> Marks:
        ship, full = position.ship, 0
        for line in lines or position.lines:
            if (held := (ship & line.mask).bit_count()) >= line.count:
                if held > line.count:
                    return BROKEN
                full |= line.mask
        return 0, full & ~ship

    apply = sweep

    def say(self, position: Position, lines: tuple[Line, ...], ship: int, water: int) -> str:
        names, count = self.place(position, lines)[0], sum(line.count for line in lines)
        if len(lines) > 1 and count:
            return f"{names} have all their ship cells, so the rest of each is water"
        if len(lines) > 1:
            return f"{names} have counts of 0, so they are all water"
        if not count:
            return f"{names} has a count of 0, so all of it is water"
        return f"{names} has its {counted(count, 'ship cell')}, so the rest of it is water"

    def refute(self, position: Position, lines: tuple[Line, ...]) -> str:
        return phrases.missed_count(phrases.line(lines[0]), lines[0].count, position, lines[0].mask)

    def place(self, position: Position, lines: tuple[Line, ...]) -> tuple[str, int]:
        return phrases.named_lines(lines), union(line.mask for line in lines)


class ForcedLine(LineTechnique):
    """If a line needs as many ship cells as it has open cells, they are all ship."""

    name = "forced line"
    level = 1
    spacings = ANY_SPACING

    def apply(self, position: Position, line: Line) -> Marks:
        return self.sweep(position, (line,))

    def sweep(self, position: Position, lines: Sequence[Line] = ()) -> Marks:
        water, forced = position.water, 0
        for line in lines or position.lines:
            if (wet := (water & line.mask).bit_count()) >= line.spare:
                if wet > line.spare:
                    return BROKEN
                forced |= line.mask
        return forced & ~water, 0

    def reason(self, position: Position, line: Line, settled: int) -> str:
        return f"{phrases.line(line)} has room for only its {counted(line.count, 'ship cell')}"

    def refute(self, position: Position, line: Line) -> str:
        return phrases.missed_count(phrases.line(line), line.count, position, line.mask)


class ForcedWithCorners(FullLine):
    """A forced line or two, with the water at the corners of their cells. It is a shorthand for use inside proofs."""

    name = ForcedLine.name
    most_joined = 2

    def apply(self, position: Position, lines: Sequence[Line] = ()) -> Marks:
        ship, _ = marks = ForcedLine().sweep(position, lines)
        return marks if marks == BROKEN else (ship, position.frame.corners(ship & position.open))

    def say(self, position: Position, lines: tuple[Line, ...], ship: int, water: int) -> str:
        reason = ForcedLine().reason(position, lines[0], ship)
        if len(lines) > 1:
            reason = f"{self.place(position, lines)[0]} have room for only their counts"
        if not ship:
            return f"{reason}, and their corners make {phrases.cells(position, water)} water"
        corners = f", with water at {'their' if ship & ship - 1 else 'its'} corners" if water else ""
        return f"{reason}, so {phrases.are(position, ship, 'ship')}{corners}"


class BlockedMiddle(CellTechnique):
    """A middle with water or the edge on one side lies the other way."""

    name = "blocked middle"
    level = 1
    spacings = ANY_SPACING

    def subjects(self, position: Position) -> Iterable[int]:
        return bits(position.pieces[1])

    def apply(self, position: Position, cells: int = ALL_CELLS) -> Marks:
        middles = position.pieces[1] & cells
        if not middles:
            return NOTHING
        stride = position.frame.stride
        maybe = position.frame.full ^ position.water
        standing = middles & ~(maybe << 1 & maybe >> 1)
        lying = middles & ~(maybe << stride & maybe >> stride)
        if standing & lying:
            return BROKEN
        return standing << stride | standing >> stride | lying << 1 | lying >> 1, 0

    sweep = apply

    def reason(self, position: Position, cell: int, settled: int) -> str:
        blocked, free = ("column", "row") if settled & (cell << 1 | cell >> 1) else ("row", "column")
        return (
            f"the middle at {phrases.span(position, cell)} is blocked along its {blocked} and must lie along its {free}"
        )

    def refute(self, position: Position, cell: int) -> str:
        return f"the middle at {phrases.span(position, cell)} is blocked both ways"
