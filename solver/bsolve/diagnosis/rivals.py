"""Finding the other solutions that a set of hints leaves."""

from collections.abc import Iterable
from random import Random

from bsolve.bitboard.frame import Frame
from bsolve.bitboard.position import Position
from bsolve.deduce.closure import deduce
from bsolve.deduce.trial import DEEPEST
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import OutOfTime
from bsolve.puzzle.grid import shapes_of
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.terms import HintKind
from bsolve.search.problem import Problem

# A cell's bit number, and what a hint there shows.
type Shown = tuple[int, HintKind]
# The shape of each ship cell of a layout.
type Shapes = dict[int, HintKind]

_RIVALS_A_SEARCH = 8
# The shares of the ships to hold still, in turn. A rival that moves few ships rules out most sets of hints.
_HELD_SHARES = (0.5, 0.3, 0.15)
_SMALL_ENOUGH = 60


def shapes_by_bit(frame: Frame, ships: Iterable[Placement]) -> Shapes:
    return {row * frame.stride + col: shape for (row, col), shape in shapes_of(ships).items()}


def after(position: Position, hints: Iterable[Shown], deadline: Deadline) -> Position:
    """The position with these hints, which some solution has, and all that the techniques make of them."""
    position = position.copy()
    for index, kind in hints:
        position.reveal(1 << index, kind)
    deduce(position, DEEPEST, deadline)
    return position


def rivals_of(
    problem: Problem, position: Position, ships: list[Placement], random: Random, deadline: Deadline
) -> list[Shapes]:
    """Some solutions whose grid is not that of `ships`. An empty list is a proof that there are none."""
    frame = position.frame
    own = frame.mask(shapes_of(ships))
    loose = [ship for ship in ships if frame.mask(ship.cells) & position.open]
    for held_share in (*_HELD_SHARES, 0) if position.open.bit_count() > _SMALL_ENOUGH else (0,):
        held = random.sample(loose, int(len(loose) * held_share))
        narrowed = after(position, shapes_by_bit(frame, held).items(), deadline) if held else position
        if not narrowed.open:
            continue
        found = problem.search(_RIVALS_A_SEARCH, deadline, narrowed)
        if rivals := [shapes_by_bit(frame, layout.ships) for cells, layout in found.layouts.items() if cells != own]:
            return rivals
        if not found.exhausted:
            raise OutOfTime(deadline.message)
    return []
