"""One way up for each position, so that what is measured on it is the same for every rotation and reflection."""

from dataclasses import replace
from itertools import product

from bsolve.bitboard.frame import frame_of
from bsolve.bitboard.position import PIECE_INDEX, Pieces, Position
from bsolve.puzzle.clues import LineCount
from bsolve.puzzle.shapes import JOINS, PIECE_BY_JOINS, Cell, standard
from bsolve.puzzle.terms import PIECES


def upright(position: Position, ship: int) -> tuple[Position, int]:
    """A position that no technique has touched, and its solution's ship cells, both turned the standard way."""
    turns = [_Turn(position, *turn) for turn in product((False, True), repeat=3)]
    solutions = [(turn.frame.height, turn.mask(ship)) for turn in turns]
    least = min(solutions)
    # Only a symmetrical solution leaves a choice.
    tied = [turn.position() for turn, solution in zip(turns, solutions, strict=True) if solution == least]
    return min(tied, key=_clues), least[1]


def _clues(position: Position) -> tuple[object, ...]:
    lines = [(line.mask, line.count) for line in position.lines]
    sums = [(sorted(clue.parts.items()), clue.count) for clue in position.sums]
    return lines, sums, position.ship, position.water, position.pieces, position.outlines


class _Turn:
    """It mirrors top to bottom and left to right, and then swaps rows with columns, each if asked."""

    def __init__(self, source: Position, upend: bool, mirror: bool, swap: bool) -> None:
        self.source, self.upend, self.mirror, self.swap = source, upend, mirror, swap
        height, width = source.frame.height, source.frame.width
        self.frame = frame_of(width, height) if swap else source.frame

    def cell(self, row: int, col: int) -> Cell:
        frame = self.source.frame
        row, col = frame.height - 1 - row if self.upend else row, frame.width - 1 - col if self.mirror else col
        return (col, row) if self.swap else (row, col)

    def mask(self, cells: int) -> int:
        return self.frame.mask(self.cell(*cell) for cell in self.source.frame.cells(cells))

    def pieces(self, pieces: Pieces) -> Pieces:
        turned = [0] * len(pieces)
        for piece, cells in zip(PIECES, pieces, strict=False):
            left, right, above, below = JOINS.get(piece, (True,) * 4)
            across, down = (
                (right, left) if self.mirror else (left, right),
                (below, above) if self.upend else (above, below),
            )
            turned[PIECE_INDEX[PIECE_BY_JOINS[down + across if self.swap else across + down]]] = self.mask(cells)
        return tuple(turned)

    def position(self) -> Position:
        source = self.source
        fleet = sorted(map(standard, source.fleet), key=lambda ship: (isinstance(ship, int), ship), reverse=True)
        turned = Position(self.frame, fleet if source.fleet_known else None, source.spacing)
        for line in source.all_lines:
            is_row = (line.step == 1) != self.swap
            turned.add([LineCount(is_row, self.cell(line.index, line.index)[not is_row], line.count)])
        for clue in (each.clue for each in source.sums):
            weights = dict(sorted((self.cell(*cell), weight) for cell, weight in clue.weights.items()))
            turned.add([replace(clue, weights=weights, water=(), subject=f"clue {min(weights)} {len(weights)}")])
        turned.lines = turned.all_lines = sorted(turned.lines, key=lambda line: (line.step, line.index))
        turned.sums.sort(key=lambda clue: (sorted(clue.parts.items()), clue.count))
        turned.ship, turned.water = self.mask(source.ship), self.mask(source.water)
        turned.pieces, turned.outlines = self.pieces(source.pieces), self.pieces(source.outlines)
        return turned
