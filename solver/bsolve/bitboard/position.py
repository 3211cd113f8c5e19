"""A puzzle part-way through: its clues and the cells known so far, as bitboards."""

from collections.abc import Sequence
from typing import Self

from bsolve.bitboard.frame import Frame, frame_of, runs_by_length
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import HintKind, Spacing

# The cells shown as each of SHAPES, in that order.
type Pieces = tuple[int, ...]
# The first cells of each length's legal placements: (along rows, down columns). Singles count as along rows.
type Spots = dict[int, tuple[int, int]]

SHAPES = (HintKind.SINGLE, HintKind.MIDDLE, HintKind.LEFT, HintKind.RIGHT, HintKind.TOP, HintKind.BOTTOM)
_PIECE_INDEX = {shape: index for index, shape in enumerate(SHAPES)}
_NO_PIECES = (0,) * len(SHAPES)


class Line:
    """A row or column whose count is shown. It holds `count` ship cells and `spare` water cells."""

    __slots__ = ("count", "index", "mask", "spare", "step")

    def __init__(self, mask: int, count: int, step: int, index: int) -> None:
        self.mask = mask
        self.count = count
        self.spare = mask.bit_count() - count
        self.step = step
        self.index = index


class Position:
    """`missing` counts the ships not yet in `done`, by length, longest first.

    With a fleet of "any", `fleet_known` is false and `missing` only says which lengths may occur.
    `lines` may leave out lines that are finished and right.
    Containers are replaced, never changed, so copies share them.
    """

    __slots__ = (
        "all_lines",
        "banned",
        "done",
        "fleet_cells",
        "fleet_known",
        "frame",
        "lines",
        "missing",
        "pieces",
        "ship",
        "spacing",
        "surplus",
        "survey",
        "water",
    )

    def __init__(
        self,
        frame: Frame,
        rows: Sequence[int | None],
        cols: Sequence[int | None],
        fleet: Sequence[int] | None,
        spacing: Spacing,
    ) -> None:
        self.frame = frame
        self.spacing = spacing
        self.lines = self.all_lines = [
            Line(masks[index], count, step, index)
            for step, masks, counts in ((1, frame.rows, rows), (frame.stride, frame.columns, cols))
            for index, count in enumerate(counts)
            if count is not None
        ]
        self.fleet_known = fleet is not None
        self.fleet_cells = sum(fleet or ())
        if fleet is None:
            self.missing = dict.fromkeys(range(max(frame.height, frame.width), 0, -1), frame.size)
        else:
            self.missing = {}
            for length in fleet:
                self.missing[length] = self.missing.get(length, 0) + 1
        self.ship = self.water = self.done = 0
        self.pieces: Pieces = _NO_PIECES
        # The length of a finished ship that the fleet has no room for, or 0.
        self.surplus = 0
        # Placements that a case split has ruled out.
        self.banned: Spots = {}
        # What the techniques worked out about the spots, kept until a cell changes.
        self.survey: object = None

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        """The puzzle with its hints filled in. It must be free of plain faults."""
        frame = frame_of(len(puzzle.rows), len(puzzle.cols))
        position = cls(frame, puzzle.rows, puzzle.cols, None if puzzle.fleet == "any" else puzzle.fleet, puzzle.spacing)
        for hint in puzzle.hints:
            position.reveal(1 << hint.row * frame.stride + hint.col, hint.kind)
        return position

    def copy(self) -> Position:
        twin = object.__new__(Position)
        twin.frame, twin.spacing, twin.pieces = self.frame, self.spacing, self.pieces
        twin.lines, twin.all_lines, twin.banned = self.lines, self.all_lines, self.banned
        twin.fleet_known, twin.fleet_cells, twin.missing = self.fleet_known, self.fleet_cells, self.missing
        twin.ship, twin.water, twin.done = self.ship, self.water, self.done
        twin.surplus, twin.survey = self.surplus, self.survey
        return twin

    @property
    def open(self) -> int:
        return self.frame.full ^ (self.ship | self.water)

    def left_to_place(self, line: Line) -> int:
        """How much of the line's count the finished ships leave to the missing ones."""
        return line.count - (self.done & line.mask).bit_count()

    def reveal(self, cell: int, kind: HintKind) -> None:
        self.survey = None
        if kind == "water":
            self.water |= cell
            return
        self.ship |= cell
        if kind != "ship":
            pieces = list(self.pieces)
            pieces[_PIECE_INDEX[kind]] |= cell
            self.pieces = tuple(pieces)

    def settle(self, ship: int, water: int) -> bool:
        """Marks cells. If that would make a cell both ship and water, it marks none and returns false."""
        ship |= self.ship
        water |= self.water
        if ship & water:
            return False
        if ship != self.ship or water != self.water:
            self.ship, self.water, self.survey = ship, water, None
        return True

    def take_stock(self) -> None:
        """Moves the ships that are closed at both ends from `missing` to `done`. Ships must not share an edge."""
        live = self.ship ^ self.done
        if not live:
            return
        frame = self.frame
        maybe = frame.full ^ self.water
        if singles := live & ~frame.sides(maybe):
            self._cross_off(1, singles, singles)
        for step in frame.steps:
            for length, starts in runs_by_length(live, step):
                if closed := starts & ~(maybe << step | maybe >> length * step):
                    self._cross_off(length, closed, closed * frame.bars[step][length])

    def _cross_off(self, length: int, starts: int, cells: int) -> None:
        self.done |= cells
        if self.fleet_known:
            self.missing = missing = self.missing.copy()
            left = missing[length] = missing.get(length, 0) - starts.bit_count()
            if left <= 0:
                del missing[length]
                if left:
                    self.surplus = length
