"""Ship pieces, waves and whole ships. The unit is one cell."""

from functools import cache, lru_cache

from bsolve.publish.drawing.scene import BLACK, DARK, WHITE, Contour, Figure, Linework, polyline, rounded_square, wave
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.shapes import JOINS, Ship
from bsolve.puzzle.terms import CORNER_PIECES, Grade, HintKind

INSET = 0.11
_SHARP = 0.03


@cache
def piece(kind: HintKind, ink: float = BLACK) -> Figure:
    if kind == HintKind.WATER:
        waves = [wave(0.18, y, 0.64, 2) for y in (0.31, 0.5, 0.69)]
        shape = Linework(waves, stroke=ink, weight=0.055 if ink == BLACK else 0.035)
    elif kind == HintKind.SHIP:
        # A diamond has neither a flat side nor a round one, so it promises nothing about the cell's shape.
        shape = Linework([polyline((0.5, 0.16), (0.84, 0.5), (0.5, 0.84), (0.16, 0.5), (0.5, 0.16))], fill=ink)
    else:
        shape = Linework([_hull(kind, INSET)], fill=ink)
    return Figure(1, 1, [shape], shared=True)


@cache
def outline(kind: HintKind) -> Figure:
    return Figure(1, 1, [Linework([_hull(kind, INSET + 0.025)], stroke=DARK + 0.07, weight=0.045)], shared=True)


def _hull(kind: HintKind, inset: float) -> Contour:
    """A corner is round where the ship goes on from neither of its sides."""
    left, right, above, below = JOINS.get(kind, [True] * 4)
    side, joined = 1 - 2 * inset, (left or above, above or right, right or below, below or left)
    # A bend's one curve is wider, so that it cannot be taken for an end.
    radius = side * (0.8 if kind in CORNER_PIECES else 0.5)
    return rounded_square(inset, inset, side, [_SHARP if is_joined else radius for is_joined in joined])


@lru_cache(maxsize=512)
def whole_ship(ship: Ship) -> Figure:
    """Lying across, or as flat as its shape allows."""
    if isinstance(ship, int):
        cells, kinds = (straight := Placement(0, 0, ship)).cells, straight.shapes
    else:
        cells, kinds = (flat := min(ship, *ship.turns, key=lambda turn: turn.height)).cells, flat.pieces
    height, width = (max(axis) + 1 for axis in zip(*cells, strict=True))
    return Figure(
        width, height, [piece(kind).at(col, row) for (row, col), kind in zip(cells, kinds, strict=True)], True
    )


def grade_pips(grade: Grade, side: float) -> Figure:
    """Five rounds, with as many filled as the grade is hard."""
    rounds = [rounded_square(pip * side * 1.4, 0, side, [side / 2] * 4) for pip in range(len(Grade))]
    marks = [Linework(rounds, WHITE, BLACK, 0.6), Linework(rounds[: list(Grade).index(grade) + 1], BLACK)]
    return Figure(side * (1.4 * len(Grade) - 0.4), side, marks)
