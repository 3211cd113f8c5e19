"""Choosing the fewest hints that are true of one grid and false of each rival seen so far."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bsolve.bitboard.frame import indices
from bsolve.bitboard.position import Position
from bsolve.cpsat.engine import LEAN
from bsolve.cpsat.model import BoardModel
from bsolve.cpsat.nearest_layouts import Shown, showing
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.terms import HintKind

_WITH_BOUNDS = LEAN | {"linearization_level": 2}


@dataclass(frozen=True, slots=True)
class Choice:
    """`hints` are all true of `ships`. If `least`, no fewer hints rule out the rivals."""

    hints: list[Shown]
    ships: list[Placement]
    least: bool


class HittingSet:
    """The model holds the finished board too: where ships touch, choosing shapes means choosing how the grid is cut."""

    def __init__(self, finished: Position, build: Callable[..., BoardModel], deadline: Deadline) -> None:
        self._board = board = build(finished, deadline, every_placement=True)
        shapes = showing(board)
        hints = [*shapes, *((index, HintKind.WATER) for index in indices(finished.water))]
        self._chosen = dict(zip(hints, board.model.booleans(len(hints)), strict=True))
        for hint, placements in shapes.items():
            board.model.any_of([~self._chosen[hint], *placements])
        board.model.minimize(list(self._chosen.values()))

    def rule_out(self, rival: Mapping[int, HintKind]) -> None:
        """`rival` has the shape of each of its ship cells."""
        water = HintKind.WATER
        chosen = self._chosen.items()
        self._board.model.any_of([variable for (index, kind), variable in chosen if rival.get(index, water) != kind])

    def smallest(self, budget: float) -> Choice | None:
        """None if the budget passed with nothing found."""
        board = self._board
        outcome = board.model.run(board.deadline, _WITH_BOUNDS, budget=budget)
        if not (values := outcome.values):
            return None
        hints = [hint for hint, variable in self._chosen.items() if values[variable]]
        return Choice(hints, board.ships(values), outcome.exhausted)
