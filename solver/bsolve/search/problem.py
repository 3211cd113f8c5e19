"""A puzzle with the caller's own constraints, and the one way to find its solutions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from bsolve.bitboard.frame import frame_of
from bsolve.bitboard.position import Position
from bsolve.check.crosscheck import check_solution
from bsolve.deduce.closure import DEEPEST, deduce
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import Disagreement, InputError, OutOfTime
from bsolve.puzzle.faults import plain_faults
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.results import Layout
from bsolve.puzzle.schema import Puzzle, require_puzzle
from bsolve.puzzle.terms import Spacing, Status
from bsolve.search.splitting import halves, places_of_largest

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel

    from bsolve.cpsat.embedded import EmbeddedBoard
    from bsolve.cpsat.model import BoardModel
    from bsolve.cpsat.stages import Found
    from bsolve.search.finder import Finder

# Adds a rule to a model. It may be called several times, with a new model each time.
type Constraints = Callable[["CpModel", "EmbeddedBoard"], object]

# With more ships than this still to place, even the slow techniques cost less than the model.
_MANY_SHIPS = 15
# Listing goes in growing batches, so that the first solutions come soon.
_FIRST_BATCH = 2
_BATCH_GROWTH = 16
_LARGEST_BATCH = 2000
# The solutions that a position gives before it is split. A hard one is kept whole for longer, as parts may be harder.
_SPLIT_EASY_AT = 32
_SPLIT_ANY_AT = 20_000


@dataclass(frozen=True, slots=True)
class Search:
    """What was found, apart from what was proved. `layouts` are distinct and checked, and keyed by their ship cells."""

    layouts: dict[int, Layout]
    exhausted: bool
    reason: str | None = None

    @property
    def verdict(self) -> Status:
        if len(self.layouts) > 1:
            return Status.MULTIPLE
        if not self.exhausted:
            return Status.UNDECIDED
        return Status.UNIQUE if self.layouts else Status.NONE


@dataclass(frozen=True, slots=True)
class Certainty:
    """The cells proved to be `ship` or `water` in every solution. Unless `complete`, there may be more."""

    status: Status
    ship: int
    water: int
    complete: bool
    reason: str | None = None


class Problem:
    """It remembers what it has proved, so handing it on saves a second search.

    With `techniques`, deduction comes before the model. Without, the model works alone.
    """

    def __init__(self, puzzle: Puzzle, constraints: Constraints | None = None, *, techniques: bool = True) -> None:
        require_puzzle(puzzle)
        if constraints is not None and not callable(constraints):
            raise InputError(f"constraints must be a function of (model, board), not a {type(constraints).__name__}")
        self.puzzle, self.constraints, self.techniques = puzzle, constraints, techniques
        self.frame = frame_of(len(puzzle.rows), len(puzzle.cols))
        self.fault = next(plain_faults(puzzle), None)
        self._proof: Search | None = None
        self._certainty: Certainty | None = None
        self._opening: Position | None = None

    @property
    def why_none(self) -> str:
        """The reason to give if there is no solution."""
        rule = " and the constraints" if self.constraints else ""
        return self.fault.text if self.fault else f"no layout of the fleet meets all the counts and hints{rule}"

    def opening(self, deadline: Deadline) -> Position | None:
        """The position that the model starts from, or None if a contradiction shows before that."""
        if not self._opening and not self.fault:
            position = self.deduced(Position.of(self.puzzle), deadline)
            if position and self.techniques and sum(position.missing.values()) > _MANY_SHIPS:
                position = position if deduce(position, DEEPEST, deadline, thorough=True) else None
            self._opening = position
        return self._opening and self._opening.copy()

    def deduced(self, position: Position, deadline: Deadline) -> Position | None:
        """The position, advanced by the quick direct techniques. Suppositions are left to the model."""
        return position if not self.techniques or deduce(position, DEEPEST, deadline) else None

    def search(
        self, limit: int, deadline: Deadline, start: Position | None = None, known: Iterable[int] = ()
    ) -> Search:
        """Looks for up to `limit` solutions: of the puzzle, or of a position that knows more than it does.

        Where ships cannot share an edge, `known` may give the ship cells of some of them, to start from.
        """
        found: Found = dict.fromkeys(known, ())
        position, exhausted = None, False
        with suppress(OutOfTime):
            position = self.deduced(start.copy(), deadline) if start else self.opening(deadline)
            if position and self._is_finished(position):
                found, exhausted = {position.ship: ()}, True
            else:
                exhausted = not position or self._finder(position, found, deadline).extend(limit)
        layouts = {cells: self.layout(position, cells, cut) for cells, cut in found.copy().items() if position}
        if exhausted or len(layouts) == limit:
            return Search(layouts, exhausted, None if layouts else self.why_none)
        return Search(layouts, False, deadline.message)

    def prove(self, deadline: Deadline) -> Search:
        """Settles whether there is no solution, one, or several."""
        if not self._proof or self._proof.verdict is Status.UNDECIDED:
            self._proof = self.search(2, deadline)
        return self._proof

    def certify(self, deadline: Deadline, ship: int | None = None) -> Layout:
        """Has the model alone confirm a puzzle that was made to be unique, with these ship cells. Raises OutOfTime."""
        proof = Problem(self.puzzle, self.constraints, techniques=False).prove(deadline)
        if proof.verdict is Status.UNDECIDED:
            raise OutOfTime(deadline.message)
        if len(proof.layouts) != 1 or ship not in (None, *proof.layouts):
            raise Disagreement(f"A bug in bsolve: the model does not confirm the solution of {self.puzzle.to_json()}")
        self._proof = proof
        return next(iter(proof.layouts.values()))

    def forced(self, deadline: Deadline) -> Certainty:
        """The cells that all solutions share, found without listing them."""
        if not self._certainty or not self._certainty.complete:
            self._certainty = self._find_forced(deadline)
        return self._certainty

    def grids(self, deadline: Deadline) -> Iterator[tuple[Position, int, Sequence[Placement]]]:
        """Every solution once, not yet checked, as the arguments of `layout`. It ends early only by OutOfTime."""
        if not (opening := self.opening(deadline)):
            return
        waiting: list[Iterator[tuple[Position, Found]]] = [iter([(opening, {})])]
        batch = _FIRST_BATCH
        while waiting:
            position, found = next(waiting[-1], (None, {}))
            if position is None:
                waiting.pop()
            elif self._is_finished(position):
                yield from [] if found else [(position, position.ship, ())]
            else:
                finder = self._finder(position, found, deadline)
                most = len(found) + _LARGEST_BATCH if len(waiting) > 1 else _SPLIT_EASY_AT
                while len(found) < (most if finder.is_easy else _SPLIT_ANY_AT):
                    if (yield from finder.more(batch)):
                        break
                    batch = min(batch * _BATCH_GROWTH, _LARGEST_BATCH)
                else:
                    waiting.append(self._parts(position, found, deadline, by_ship=finder.is_easy))

    def layout(self, position: Position, cells: int, cut: Sequence[Placement]) -> Layout:
        """The solution with these ship cells, once the validator has passed it."""
        layout = Layout(self.frame.grid(cells), position.ships(cells, cut))
        check_solution(self.puzzle, layout.grid, layout.ships)
        return layout

    @property
    def builder(self) -> Callable[..., BoardModel]:
        """What makes a position's model as `build_model` does, with the constraints."""
        from bsolve.cpsat.model import build_model

        if not self.constraints:
            return build_model
        from bsolve.cpsat.embedded import build_with_constraints

        return partial(build_with_constraints, self.puzzle, self.constraints)

    def _is_finished(self, position: Position) -> bool:
        """Deduction knows nothing of a caller's rule. Where ships touch, a full grid has still to be cut into them."""
        return self.techniques and not (position.open or self.constraints or position.spacing is Spacing.TOUCHING)

    def _finder(self, position: Position, found: Found, deadline: Deadline) -> Finder:
        from bsolve.search.finder import Finder

        return Finder(position, found, deadline, self.techniques, self.builder)

    def _parts(
        self, position: Position, found: Found, deadline: Deadline, by_ship: bool
    ) -> Iterator[tuple[Position, Found]]:
        """Positions that share out the solutions, each with those of its own that are known already."""
        for ship, water in (by_ship and places_of_largest(position)) or halves(position, found):
            deadline.check()
            if (part := position.copy()).settle(ship, water) and self.deduced(part, deadline):
                yield part, {cells: cut for cells, cut in found.items() if cells & (ship | water) == ship}

    def _find_forced(self, deadline: Deadline) -> Certainty:
        proof = self.prove(deadline)
        if proof.exhausted and len(proof.layouts) < 2:
            ship = sum(proof.layouts)
            return Certainty(proof.verdict, ship, self.frame.full ^ ship if proof.layouts else 0, True, proof.reason)
        if not (position := self._opening):
            return Certainty(proof.verdict, 0, 0, False, deadline.message)
        with suppress(OutOfTime):
            if proof.verdict is Status.MULTIPLE:
                found: Found = dict.fromkeys(proof.layouts, ())
                shared = position.ship | position.water | self._finder(position.copy(), found, deadline).shared_cells()
                ship = next(iter(found))
                return Certainty(Status.MULTIPLE, shared & ship, shared & ~ship, True)
        return Certainty(proof.verdict, position.ship, position.water, False, deadline.message)
