"""A puzzle part-way through: its clues and the cells known so far, as bitboards."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import and_
from typing import TYPE_CHECKING, NamedTuple, Self, assert_never

from bsolve.bitboard.forms import starts_of
from bsolve.bitboard.frame import Frame, frame_of, runs_by_length
from bsolve.puzzle.clues import CellSum, Clue, ClueKind, LineCount, clues_of
from bsolve.puzzle.fleet import sizes_of
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Hint, Outline, Puzzle
from bsolve.puzzle.shapes import Shape, Ship, standard
from bsolve.puzzle.terms import PIECES, HintKind, Spacing

if TYPE_CHECKING:
    from bsolve.bitboard.survey import Survey

# A set of cells for each of PIECES, in that order.
type Pieces = tuple[int, ...]
# The first cells of each length's legal placements: (along rows, down columns). Singles count as along rows.
type Spots = dict[int, tuple[int, ...]]
# The same for any ship. A shape has a set of starts for each of its forms.
type FleetSpots = dict[Ship, tuple[int, ...]]

PIECE_INDEX = {piece: index for index, piece in enumerate(PIECES)}
_NO_SPOTS = (0, 0)
_NO_PIECES = (0,) * len(PIECES)


class PuzzleKind(NamedTuple):
    """What decides which techniques apply to a puzzle."""

    spacing: Spacing
    fleet_known: bool
    straight: bool
    has_sums: bool
    has_outlines: bool


class Line:
    """A row or column whose plain count is shown. It holds `count` ship cells and `spare` water cells."""

    __slots__ = ("count", "index", "mask", "spare", "step")

    def __init__(self, mask: int, count: int, step: int, index: int) -> None:
        self.mask = mask
        self.count = count
        self.spare = mask.bit_count() - count
        self.step = step
        self.index = index


# Puzzles share most of their lines, and none is ever changed.
_line = lru_cache(maxsize=4096)(Line)


class Sum:
    """A `CellSum` on bitboards. `parts` holds the cells of each weight above 0, and `mask` is all of those."""

    __slots__ = ("clue", "count", "is_weighted", "mask", "parts")

    def __init__(self, frame: Frame, clue: CellSum) -> None:
        self.clue, self.count = clue, clue.count
        self.is_weighted = clue.kind in (ClueKind.ROW, ClueKind.COL)
        self.parts: dict[int, int] = defaultdict(int)
        for (row, col), weight in clue.weights.items():
            if weight:
                self.parts[weight] |= 1 << row * frame.stride + col
        self.mask = sum(self.parts.values())

    def total(self, cells: int) -> int:
        return sum([weight * (part & cells).bit_count() for weight, part in self.parts.items()])


class Position:
    """`missing` counts the straight ships not yet in `done`, by length, longest first, and `missing_shapes` the rest.

    With a fleet of "any", `fleet_known` is false and `missing` only says which lengths may occur.
    `straight` means that the fleet has no bent ship. `lines` may leave out lines that are finished and right.
    `pieces` are those given, and `outlines` those that a cell must be if it is ship.
    Containers are replaced, never changed, so copies share them.
    """

    __slots__ = (
        "all_lines",
        "banned",
        "done",
        "fleet",
        "fleet_cells",
        "fleet_known",
        "frame",
        "lines",
        "missing",
        "missing_shapes",
        "outlines",
        "pieces",
        "ship",
        "spacing",
        "straight",
        "sums",
        "surplus",
        "survey",
        "water",
    )

    def __init__(
        self, frame: Frame, fleet: Sequence[Ship] | None, spacing: Spacing, clues: Iterable[Clue] = ()
    ) -> None:
        self.frame = frame
        self.spacing = spacing
        self.fleet, self.fleet_known = fleet or (), fleet is not None
        self.fleet_cells = sum(sizes_of(fleet or ()))
        self.missing: dict[int, int] = {}
        self.missing_shapes: dict[Shape, int] = {}
        if fleet is None:
            self.missing = dict.fromkeys(range(max(frame.height, frame.width), 0, -1), frame.size)
        for ship in fleet or ():
            if isinstance(ship, int):
                self.missing[ship] = self.missing.get(ship, 0) + 1
            else:
                self.missing_shapes[ship] = self.missing_shapes.get(ship, 0) + 1
        self.straight = not self.missing_shapes
        self.ship = self.water = self.done = 0
        self.lines: list[Line] = []
        self.all_lines = self.lines
        self.sums: list[Sum] = []
        self.pieces: Pieces = _NO_PIECES
        self.outlines: Pieces = ()
        # The length of a finished ship that the fleet has no room for, or 0.
        self.surplus = 0
        # Placements that an explanation has ruled out.
        self.banned: FleetSpots = {}
        # What the techniques worked out about the spots, kept until a cell changes.
        self.survey: Survey | None = None
        self.add(clues)

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        """The puzzle before any deduction. It must be free of plain faults."""
        frame = frame_of(len(puzzle.rows), len(puzzle.cols))
        return cls(frame, None if puzzle.fleet == "any" else puzzle.fleet, puzzle.spacing, clues_of(puzzle))

    def copy(self) -> Position:
        twin = object.__new__(Position)
        twin.frame, twin.spacing, twin.pieces, twin.fleet = self.frame, self.spacing, self.pieces, self.fleet
        twin.lines, twin.all_lines, twin.banned = self.lines, self.all_lines, self.banned
        twin.fleet_known, twin.fleet_cells, twin.missing = self.fleet_known, self.fleet_cells, self.missing
        twin.ship, twin.water, twin.done = self.ship, self.water, self.done
        twin.sums, twin.outlines, twin.straight = self.sums, self.outlines, self.straight
        twin.surplus, twin.survey, twin.missing_shapes = self.surplus, self.survey, self.missing_shapes
        return twin

    def add(self, clues: Iterable[Clue]) -> None:
        frame, lines, sums = self.frame, [], []
        for clue in clues:
            if isinstance(clue, LineCount):
                masks, step = (frame.rows, 1) if clue.is_row else (frame.columns, frame.stride)
                lines.append(_line(masks[clue.index], clue.count, step, clue.index))
            elif isinstance(clue, Hint):
                self.reveal(1 << clue.row * frame.stride + clue.col, clue.kind)
            elif isinstance(clue, CellSum):
                sums.append(Sum(frame, clue))
                self.water |= frame.mask(clue.water)
            elif isinstance(clue, Outline):
                self.outlines = _with_piece(self.outlines or _NO_PIECES, frame.bit(clue.row, clue.col), clue.kind)
            else:
                assert_never(clue)
        self.lines, self.all_lines, self.sums = self.lines + lines, self.all_lines + lines, self.sums + sums
        self.survey = None

    @property
    def open(self) -> int:
        return self.frame.full ^ (self.ship | self.water)

    @property
    def missing_fleet(self) -> dict[Ship, int]:
        return dict[Ship, int](self.missing.items()) | self.missing_shapes

    @property
    def rules(self) -> PuzzleKind:
        return PuzzleKind(self.spacing, self.fleet_known, self.straight, bool(self.sums), bool(self.outlines))

    def number_missing(self, ship: Ship) -> int:
        return self.missing.get(ship, 0) if isinstance(ship, int) else self.missing_shapes.get(ship, 0)

    def left_to_place(self, line: Line) -> int:
        """How much of the line's count the finished ships leave to the missing ones."""
        return line.count - (self.done & line.mask).bit_count()

    def unlike(self) -> list[int]:
        """For each of PIECES, the cells where a given piece or an outline is of another kind."""
        shown = [piece | outline for piece, outline in zip(self.pieces, self.outlines or _NO_PIECES, strict=True)]
        once = twice = 0
        for cells in shown:
            once, twice = once | cells, twice | once & cells
        return [once ^ cells | twice for cells in shown]

    def ships(self, cells: int, placed: Sequence[Placement] = ()) -> list[Placement]:
        """The ships of a solution, largest first: those `placed`, and those that the rest of its cells make."""
        frame = self.frame
        for ship in placed:
            cells ^= frame.mask(ship.cells)
        rest = frame.ships(cells) if self.straight else map(frame.placement_on, frame.joined(cells))
        return sorted([*placed, *rest], key=lambda ship: (-ship.length, ship.row, ship.col))

    def reveal(self, cell: int, kind: HintKind) -> None:
        self.survey = None
        if kind is HintKind.WATER:
            self.water |= cell
            return
        self.ship |= cell
        if kind is not HintKind.SHIP:
            self.pieces = _with_piece(self.pieces, cell, kind)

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
        """Moves the ships that are closed at both ends from `missing` to `done`, where ships cannot share an edge."""
        live = self.ship ^ self.done
        if not live or self.spacing is Spacing.TOUCHING:
            return
        frame = self.frame
        maybe = frame.full ^ self.water
        if self.outlines or not self.straight:
            for cells in frame.joined(live & ~frame.spread(frame.sides(maybe ^ self.ship), live)):
                self._cross_off_if_legal(cells)
            return
        # A ship on a banned spot stays unfinished, like one that breaks a rule.
        banned = self.banned
        if singles := live & ~(frame.sides(maybe) | banned.get(1, _NO_SPOTS)[0]):
            self._cross_off(1, singles, singles)
        for step in frame.steps:
            for length, starts in runs_by_length(live, step):
                ruled_out = banned[length][step != 1] if length in banned else 0
                if closed := starts & ~(maybe << step | maybe >> length * step | ruled_out):
                    self._cross_off(length, closed, closed * frame.bars[step][length])

    def _cross_off(self, length: int, starts: int, cells: int) -> None:
        self.done, self.survey = self.done | cells, None
        if self.fleet_known:
            self.missing = missing = self.missing.copy()
            left = missing[length] = missing.get(length, 0) - starts.bit_count()
            if left <= 0:
                del missing[length]
                if left:
                    self.surplus = length

    def _cross_off_if_legal(self, cells: int) -> None:
        """One that breaks a rule stays unfinished. No legal placement covers it, which is then a contradiction."""
        frame, unlike = self.frame, self.unlike()
        placed = frame.placement_on(cells)
        pieces = zip(placed.cells, placed.shapes, strict=True)
        if frame.halo(cells, self.spacing) & self.ship != cells or any(
            unlike[PIECE_INDEX[piece]] & frame.bit(*cell) for cell, piece in pieces
        ):
            return
        for ship, starts in self.banned.items():
            if standard(ship) == standard(placed.ship) and any(
                map(and_, starts, starts_of(frame, ship, [cells]), strict=True)
            ):
                return
        if placed.ship in self.missing:
            self._cross_off(placed.length, cells & -cells, cells)
        for shape, number in self.missing_shapes.items():
            if standard(shape) == standard(placed.ship):
                self.done, self.survey = self.done | cells, None
                left = self.missing_shapes | {shape: number - 1}
                self.missing_shapes = {shape: number for shape, number in left.items() if number}


def _with_piece(pieces: Pieces, cell: int, kind: HintKind) -> Pieces:
    changed = list(pieces)
    changed[PIECE_INDEX[kind]] |= cell
    return tuple(changed)
