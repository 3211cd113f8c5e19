"""A ship turned one way. A placement is a form shifted to its *start*, the top left of the box around it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product

from bsolve.bitboard.frame import Frame, bits, indices, union
from bsolve.puzzle.placement import BentPlacement, Placement
from bsolve.puzzle.shapes import SIDES, Shape, Ship
from bsolve.puzzle.terms import Direction, Spacing

_NEIGHBOURS = {Spacing.APART: tuple(product((-1, 0, 1), repeat=2)), Spacing.CORNERS: SIDES, Spacing.TOUCHING: ()}


class Form:
    """`ship` is as the fleet names it. `offsets` lead from the start to each cell, and `cover << start` is the cells.

    `step` is the direction of a straight ship, and 0 for a bent one.
    """

    __slots__ = ("by_line", "cells", "cover", "frame", "offsets", "pieces", "rings", "ship", "size", "step", "turn")

    def __init__(self, frame: Frame, ship: Ship, turn: Placement) -> None:
        self.frame, self.ship, self.turn = frame, ship, turn
        self.size, self.cells, self.pieces = turn.length, turn.cells, turn.shapes
        self.step = 0 if isinstance(ship, Shape) else frame.stride if turn.direction is Direction.VERTICAL else 1
        self.offsets = [row * frame.stride + col for row, col in self.cells]
        self.cover = frame.mask(self.cells)
        # Its offsets in each row and each column, with that line's step.
        self.by_line = [
            (step, [offset for offset, cell in zip(self.offsets, self.cells, strict=True) if cell[axis] == index])
            for axis, step in enumerate(frame.steps)
            for index in range(turn.far_corner[axis])
        ]
        # For each spacing, the offsets of the cells around it that no other ship may cover. Some are negative.
        self.rings = {
            spacing: sorted(
                {offset + down * frame.stride + across for offset in self.offsets for down, across in neighbours}
                - set(self.offsets)
            )
            for spacing, neighbours in _NEIGHBOURS.items()
        }

    def at(self, start: int) -> Placement:
        row, col = divmod(start, self.frame.stride)
        if isinstance(self.turn, BentPlacement):
            return BentPlacement(row, col, self.size, shape=self.turn.shape)
        return Placement(row, col, self.size, self.turn.direction)


@lru_cache(maxsize=4096)
def straight_form(frame: Frame, length: int, step: int) -> Form:
    return Form(frame, length, frame.placement(0, length, step))


@lru_cache(maxsize=1024)
def forms_of(frame: Frame, ship: Ship) -> list[Form]:
    """Each way that the ship can lie on this board."""
    if isinstance(ship, Shape):
        turns = [turn for turn in ship.turns if turn.height <= frame.height and turn.width <= frame.width]
        return [Form(frame, ship, BentPlacement(0, 0, len(ship.cells), shape=turn)) for turn in turns]
    steps = zip(frame.steps if ship > 1 else (1,), (frame.width, frame.height), strict=False)
    return [straight_form(frame, ship, step) for step, room in steps if ship <= room]


def _patterns(frame: Frame, ship: Ship) -> Sequence[int]:
    """The ship's cells at start 0, in the order of its sets of starts."""
    if isinstance(ship, int):
        return frame.bars[1][ship], frame.bars[frame.stride][ship]
    return [form.cover for form in forms_of(frame, ship)]


def covers(frame: Frame, ship: Ship, starts: tuple[int, ...]) -> list[int]:
    """The cells of each of these spots."""
    if not any(starts):
        return []
    patterns = _patterns(frame, ship)
    return [pattern * first for pattern, firsts in zip(patterns, starts, strict=True) for first in bits(firsts)]


def covering(frame: Frame, ship: Ship, cells: int) -> tuple[int, ...]:
    """The starts from which the ship would cover any of these cells."""
    return tuple([union([cells >> offset for offset in indices(pattern)]) for pattern in _patterns(frame, ship)])


def starts_of(frame: Frame, ship: Ship, spots: Iterable[int]) -> tuple[int, ...]:
    """The inverse of `covers`."""
    patterns = _patterns(frame, ship)
    starts = [0] * len(patterns)
    for cover in spots:
        for index, pattern in enumerate(patterns):
            first = (cover & -cover) // (pattern & -pattern)
            if pattern * first == cover:
                starts[index] |= first
                break
    return tuple(starts)
