"""Ship pieces, waves and whole ships. The unit is one cell."""

from functools import cache, lru_cache

from bsolve.publish.drawing.scene import BLACK, WHITE, Figure, Linework, polyline, rounded_square, wave
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.terms import Direction, Grade, HintKind

INSET = 0.11
_SIDE = 1 - 2 * INSET
_ROUND, _SHARP = _SIDE / 2, 0.03
_CORNERS = {
    HintKind.SINGLE: (_ROUND, _ROUND, _ROUND, _ROUND),
    HintKind.MIDDLE: (_SHARP, _SHARP, _SHARP, _SHARP),
    HintKind.TOP: (_ROUND, _ROUND, _SHARP, _SHARP),
    HintKind.RIGHT: (_SHARP, _ROUND, _ROUND, _SHARP),
    HintKind.BOTTOM: (_SHARP, _SHARP, _ROUND, _ROUND),
    HintKind.LEFT: (_ROUND, _SHARP, _SHARP, _ROUND),
}


@cache
def piece(kind: HintKind, ink: float = BLACK) -> Figure:
    if kind == HintKind.WATER:
        waves = [wave(0.18, y, 0.64, 2) for y in (0.31, 0.5, 0.69)]
        shape = Linework(waves, stroke=ink, weight=0.055 if ink == BLACK else 0.035)
    elif kind == HintKind.SHIP:
        # A diamond has neither a flat side nor a round one, so it promises nothing about the cell's shape.
        shape = Linework([polyline((0.5, 0.16), (0.84, 0.5), (0.5, 0.84), (0.16, 0.5), (0.5, 0.16))], fill=ink)
    else:
        shape = Linework([rounded_square(INSET, INSET, _SIDE, _CORNERS[kind])], fill=ink)
    return Figure(1, 1, [shape], shared=True)


@lru_cache(maxsize=512)
def whole_ship(length: int, direction: Direction = Direction.HORIZONTAL) -> Figure:
    ship = Placement(0, 0, length, direction)
    marks = [piece(shape).at(col, row) for (row, col), shape in zip(ship.cells, ship.shapes, strict=True)]
    last_row, last_col = ship.cells[-1]
    return Figure(last_col + 1, last_row + 1, marks, shared=True)


def grade_pips(grade: Grade, side: float) -> Figure:
    """Five rounds, with as many filled as the grade is hard."""
    rounds = [rounded_square(pip * side * 1.4, 0, side, [side / 2] * 4) for pip in range(len(Grade))]
    marks = [Linework(rounds, WHITE, BLACK, 0.6), Linework(rounds[: list(Grade).index(grade) + 1], BLACK)]
    return Figure(side * (1.4 * len(Grade) - 0.4), side, marks)
