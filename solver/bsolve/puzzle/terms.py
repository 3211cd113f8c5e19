"""The puzzle's fixed vocabularies."""

from enum import StrEnum

from bsolve.puzzle.errors import InputError


class HintKind(StrEnum):
    """What a hint shows. A piece is named for where it lies: `top` is the uppermost cell of an upright ship."""

    WATER = "water"
    SHIP = "ship"
    SINGLE = "single"
    MIDDLE = "middle"
    TOP = "top"
    BOTTOM = "bottom"
    LEFT = "left"
    RIGHT = "right"
    TOP_LEFT = "top-left"
    TOP_RIGHT = "top-right"
    BOTTOM_LEFT = "bottom-left"
    BOTTOM_RIGHT = "bottom-right"


CORNER_PIECES = (HintKind.TOP_LEFT, HintKind.TOP_RIGHT, HintKind.BOTTOM_LEFT, HintKind.BOTTOM_RIGHT)
STRAIGHT_PIECES = (HintKind.SINGLE, HintKind.MIDDLE, HintKind.LEFT, HintKind.RIGHT, HintKind.TOP, HintKind.BOTTOM)
PIECES = STRAIGHT_PIECES + CORNER_PIECES


class Spacing(StrEnum):
    """How close ships may lie: no contact at all, contact at corners only, or any contact."""

    APART = "apart"
    CORNERS = "corners"
    TOUCHING = "touching"


class Direction(StrEnum):
    HORIZONTAL = "horizontal"
    VERTICAL = "vertical"


class Variant(StrEnum):
    """What a puzzle may have beyond the classic rules. `shapes` is bent ships, and their corner pieces."""

    DIGITAL = "digital"
    MINESWEEPER = "minesweeper"
    LIGHTHOUSES = "lighthouses"
    REGIONS = "regions"
    RETROGRADE = "retrograde"
    SHAPES = "shapes"


class Grade(StrEnum):
    """The five grades, easiest first."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    EXTREME = "extreme"


class Status(StrEnum):
    SOLVED = "solved"
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    UNDECIDED = "undecided"


def choose[Term: StrEnum](terms: type[Term], word: str) -> Term:
    """The term that a caller named."""
    try:
        return terms(str(word).lower())
    except ValueError:
        raise InputError(f"{word!r} is not a {terms.__name__.lower()}: choose from {', '.join(terms)}") from None
