"""An explanation, packed small enough to put in a page. scripts/puzzle.js unpacks it."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Sequence
from itertools import pairwise

from bsolve.deduce.step import Step
from bsolve.explanation.coaching import Tip
from bsolve.puzzle.shapes import Cell


def pack_steps(walk: Sequence[Tip], plain: Sequence[Tip], width: int, budget: int) -> str:
    """At most about `budget` characters. The deepest arguments are dropped first, and then the last steps."""
    tips = [*plain, *walk]

    def packed(number: int, depth: int) -> str:
        kept = [_tip_as_list(tip, width, depth) for tip in tips[:number]]
        text = json.dumps([kept[len(plain) :], kept[: len(plain)]], separators=(",", ":"))
        return b64encode(zlib.compress(text.encode(), 9)).decode()

    number = len(tips)
    best = packed(number, 0)
    # Size is near enough in proportion to the number of steps that this settles in a round or two.
    while len(best) > budget and number:
        number = int(number * 0.95 * budget / len(best))
        best = packed(number, 0)
    for depth in range(1, _depth([tip.step for tip in tips]) if number == len(tips) else 0):
        deeper = packed(number, depth)
        if len(deeper) > budget:
            break
        best = deeper
    return best


def _tip_as_list(tip: Tip, width: int, depth: int) -> list[object]:
    step = tip.step
    return [_as_list(step, width, depth), step.level, step.where, _gaps(tip.ship, width), _gaps(tip.water, width)]


def _as_list(step: Step, width: int, depth: int) -> list[object]:
    """An argument deeper than `depth` is replaced by the number of its steps."""
    argument = [_as_list(inner, width, depth - 1) for inner in step.steps] if depth else _size(step.steps)
    return [
        step.technique,
        step.text,
        *(_gaps(cells, width) for cells in (step.ship, step.water, step.focus)),
        argument,
    ]


def _gaps(cells: Iterable[Cell], width: int) -> list[int]:
    """The gaps between cell numbers repeat, so they compress far better than the numbers."""
    numbers = sorted(row * width + col for row, col in cells)
    return [after - before for before, after in pairwise([0, *numbers])]


def _depth(steps: Sequence[Step]) -> int:
    return max((1 + _depth(step.steps) for step in steps), default=0)


def _size(steps: Sequence[Step]) -> int:
    return sum(1 + _size(step.steps) for step in steps)
