"""An explanation, packed small enough to put in a page. scripts/puzzle.js unpacks it."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Sequence
from itertools import pairwise

from bsolve.deduce.step import Step
from bsolve.puzzle.placement import Cell


def pack_steps(steps: Sequence[Step], width: int, budget: int) -> str:
    """At most about `budget` characters. The deepest arguments are dropped first, and then the last steps."""
    packed = _packed(steps, width, 0)
    if len(packed) > budget:
        # Size is near enough in proportion to the number of steps that this settles in a round or two.
        while len(packed) > budget and steps:
            steps = steps[: int(len(steps) * 0.95 * budget / len(packed))]
            packed = _packed(steps, width, 0)
        return packed
    for depth in range(1, _depth(steps)):
        deeper = _packed(steps, width, depth)
        if len(deeper) > budget:
            break
        packed = deeper
    return packed


def _packed(steps: Sequence[Step], width: int, depth: int) -> str:
    text = json.dumps([_as_list(step, width, depth) for step in steps], separators=(",", ":"))
    return b64encode(zlib.compress(text.encode(), 9)).decode()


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
