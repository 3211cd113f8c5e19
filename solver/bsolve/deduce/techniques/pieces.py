"""Level 1 for the variants with other pieces: outlines, and the corners of bent ships."""

from collections.abc import Iterable
from functools import cache

from bsolve.bitboard.frame import bits
from bsolve.bitboard.position import PIECE_INDEX, Position, PuzzleKind
from bsolve.deduce import phrases
from bsolve.deduce.techniques.base import (
    ALL_CELLS,
    ANY_SPACING,
    NOTHING,
    CellTechnique,
    Marks,
)
from bsolve.puzzle.shapes import JOINS, Shape
from bsolve.puzzle.terms import PIECES, HintKind, Spacing
from bsolve.puzzle.words import PIECE_NAMES

_MIDDLE = PIECE_INDEX[HintKind.MIDDLE]
# For the left, right, upper and lower side: the pieces whose ship goes on there, and those whose ship does not.
_JOINING, _STOPPING = (
    [[PIECE_INDEX[piece] for piece, joins in JOINS.items() if joins[side] is joined] for side in range(4)]
    for joined in (True, False)
)


def _beside(position: Position, cells: int, side: int) -> int:
    """The cells that have one of these on their left, right, upper or lower side (0 to 3)."""
    step = 1 if side < 2 else position.frame.stride
    return (cells >> step if side % 2 else cells << step) & position.frame.full


def _links(position: Position) -> tuple[list[int], list[int], list[int]]:
    """For each side: the cells whose piece must go on there, those whose piece must not, and those that still can."""
    shown = [piece | outline for piece, outline in zip(position.pieces, position.outlines, strict=True)]
    joining, stopping = ([0] * 4 for _ in range(2))
    for side in range(4):
        for index in _JOINING[side]:
            joining[side] |= shown[index]
        for index in _STOPPING[side]:
            stopping[side] |= shown[index]
    free = [position.frame.full & ~(position.water | cells) for cells in stopping]
    return joining, stopping, [free[side] & _beside(position, free[side ^ 1], side) for side in range(4)]


class OutlineTechnique(CellTechnique):
    level = 1
    spacings = ANY_SPACING

    def suits(self, rules: PuzzleKind) -> bool:
        return rules.has_outlines

    def piece(self, position: Position, cell: int) -> str:
        return next(PIECE_NAMES[piece] for piece, cells in zip(PIECES, position.outlines, strict=True) if cells & cell)


class UnusableOutline(OutlineTechnique):
    """An outline is water if its piece would have nothing to join, or would lie against another ship cell."""

    name = "unusable outline"

    def subjects(self, position: Position) -> Iterable[int]:
        """The outlines of one piece, and one by one those that are known to be ship."""
        unusable = self.apply(position)[1]
        return [*bits(unusable & position.ship), *filter(None, (cells & position.open for cells in position.outlines))]

    def apply(self, position: Position, cells: int = ALL_CELLS) -> Marks:
        unjoined, crowded = self._faults(position)
        return 0, (unjoined | crowded) & cells

    sweep = apply

    def _faults(self, position: Position) -> tuple[int, int]:
        joining, stopping, linked = _links(position)
        unjoined = position.outlines[_MIDDLE] & ~(linked[0] & linked[1] | linked[2] & linked[3])
        crowded = outlined = 0
        for side in range(4):
            unjoined |= joining[side] & ~linked[side]
            if position.spacing is not Spacing.TOUCHING:
                crowded |= stopping[side] & _beside(position, position.ship, side)
        for cells in position.outlines:
            outlined |= cells
        return unjoined & outlined, crowded & outlined

    def say(self, position: Position, cells: int, ship: int, water: int) -> str:
        unjoined = self._faults(position)[0]
        faults = [
            ("run into water, the edge or an outline that cannot go on with it", water & unjoined),
            ("touch a ship that it cannot join", water & ~unjoined),
        ]
        why = " or would ".join(fault for fault, where in faults if where)
        piece = f"a {self.piece(position, water & -water)} at {phrases.any_of(position, water)}"
        return f"{piece} would {why}, so {phrases.they_are(water, 'water')}"


class FilledOutline(OutlineTechnique):
    """An outline that is known to be ship is a given piece."""

    name = "filled outline"

    def subjects(self, position: Position) -> Iterable[int]:
        return [cell for cells in position.outlines for cell in bits(cells & position.ship)]

    def apply(self, position: Position, cells: int = ALL_CELLS) -> Marks:
        cells &= position.ship
        if not cells:
            return NOTHING
        joining, stopping, linked = _links(position)
        middles = position.outlines[_MIDDLE] & cells
        lying, standing = linked[0] & linked[1], linked[2] & linked[3]
        ship = water = 0
        for side in range(4):
            one_way = lying & ~standing if side < 2 else standing & ~lying
            ship |= _beside(position, joining[side] & cells | middles & one_way, side ^ 1)
            water |= _beside(position, stopping[side] & cells, side ^ 1)
        return ship, 0 if position.spacing is Spacing.TOUCHING else water

    sweep = apply

    def reason(self, position: Position, cell: int, settled: int) -> str:
        piece = self.piece(position, cell)
        blocked = ", which can go on only one way" if cell & position.outlines[_MIDDLE] else ""
        return f"{phrases.span(position, cell)} is ship and its outline is a {piece}{blocked}"


class CornerContact(CellTechnique):
    """Ship cells that meet at a corner are one bent ship, so one of the two cells between them is ship too."""

    name = "corner contact"
    level = 1
    spacings = (Spacing.APART,)

    def suits(self, rules: PuzzleKind) -> bool:
        return super().suits(rules) and not rules.straight

    def subjects(self, position: Position) -> Iterable[int]:
        return position.frame.joined(position.ship)

    def apply(self, position: Position, cells: int = ALL_CELLS) -> Marks:
        if _may_pinch(position.fleet):
            return NOTHING
        known, wet, cells = position.ship, position.water, cells & position.ship
        ship = water = 0
        for across in (0, 1):
            for down in (2, 3):
                wet_beside, wet_over = _beside(position, wet, across), _beside(position, wet, down)
                diagonal = _beside(position, _beside(position, cells, across), down)
                water |= diagonal & wet_beside & wet_over
                ship |= _beside(position, diagonal & known & wet_beside & ~wet_over, down ^ 1)
                ship |= _beside(position, diagonal & known & wet_over & ~wet_beside, across ^ 1)
        return ship, water

    sweep = apply

    def reason(self, position: Position, cells: int, settled: int) -> str:
        return f"a ship cell at a corner of {phrases.cells(position, cells & position.ship)} must be joined to it"


@cache
def _is_pinched(shape: Shape) -> bool:
    """Whether it meets itself at a corner, with water on both sides."""
    own = set(shape.cells)
    return any(
        (row + 1, col + across) in own and own.isdisjoint([(row + 1, col), (row, col + across)])
        for row, col in own
        for across in (-1, 1)
    )


def _may_pinch(fleet: Iterable[object]) -> bool:
    return any(_is_pinched(ship) for ship in fleet if isinstance(ship, Shape))
