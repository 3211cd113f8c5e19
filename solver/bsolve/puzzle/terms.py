"""The puzzle's fixed vocabularies."""

from enum import StrEnum

from bsolve.puzzle.errors import InputError


class HintKind(StrEnum):
    """What a hint shows. An end is named for where it lies: `top` is the uppermost cell of an upright ship."""

    WATER = "water"
    SHIP = "ship"
    SINGLE = "single"
    MIDDLE = "middle"
    TOP = "top"
    BOTTOM = "bottom"
    LEFT = "left"
    RIGHT = "right"


class Spacing(StrEnum):
    """How close ships may lie: no contact at all, contact at corners only, or any contact."""

    APART = "apart"
    CORNERS = "corners"
    TOUCHING = "touching"


class Direction(StrEnum):
    HORIZONTAL = "horizontal"
    VERTICAL = "vertical"


class Grade(StrEnum):
    """The five grades, easiest first."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    EXTREME = "extreme"


def choose[Term: StrEnum](terms: type[Term], word: str) -> Term:
    """The term that a caller named."""
    try:
        return terms(word.lower())
    except ValueError:
        raise InputError(f"{word!r} is not a {terms.__name__.lower()}: choose from {', '.join(terms)}") from None
