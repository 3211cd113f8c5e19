"""The layout that the setter had in mind."""

from collections.abc import Mapping
from dataclasses import dataclass

from bsolve.bitboard.frame import frame_of
from bsolve.bitboard.position import Position
from bsolve.check.rows import BoardRows, clean_rows
from bsolve.check.ships import draw
from bsolve.check.validator import validate
from bsolve.diagnosis.probing import Budget
from bsolve.diagnosis.repairs import unclued
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.fleet import Fleet
from bsolve.puzzle.grid import Board, Grid, shapes_of
from bsolve.puzzle.placement import Cell, Placement
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import HintKind, Spacing, Variant, choose
from bsolve.search.problem import Problem, Search

_QUICK_CELLS = 200
_HELD_SHARES = (0.85, 0.75, 0.65, 0.5)
_BREAKS_THE_RULE = "the intended board does not meet the constraints"


@dataclass(frozen=True, slots=True)
class Target:
    """A grid. Where ships may touch, `shapes` say how some of it is cut into ships, and the rest may be cut any way.

    `ships` is the whole cut, if that is known.
    """

    grid: Grid
    shapes: Mapping[Cell, HintKind]
    ships: list[Placement] | None = None

    def drawn_on(self, position: Position) -> Position:
        frame, finished = position.frame, position.copy()
        ship = frame.read(self.grid)
        finished.settle(ship, frame.full ^ ship)
        for cell, shape in self.shapes.items():
            finished.reveal(frame.bit(*cell), shape)
        return finished

    def ships_solving(self, problem: Problem, deadline: Deadline) -> list[Placement]:
        """The ships, if it is a solution, or else an `InputError` that says why it is not."""
        self.require(problem.puzzle, None, "a solution of the puzzle", deadline)
        found = problem.search(1, deadline, self.drawn_on(Position.of(problem.puzzle)))
        for layout in found.layouts.values():
            return layout.ships
        raise InputError(_BREAKS_THE_RULE) if found.exhausted else OutOfTime(deadline.message)

    def ships_nearest(self, problem: Problem, deadline: Deadline) -> list[Placement]:
        """The cut that breaks the fewest of the puzzle's clues."""
        if self.ships is not None:
            return self.ships
        from bsolve.cpsat.nearest_layouts import nearest_layouts

        for ships, _ in nearest_layouts(
            problem.puzzle, self.drawn_on(unclued(problem.puzzle)), problem.builder, deadline
        ):
            return ships
        if not deadline.remaining:
            raise OutOfTime(deadline.message)
        raise InputError(_BREAKS_THE_RULE if problem.constraints else "the intended board's pieces make no ships")

    def require(self, puzzle: Puzzle, fleet: Fleet | None, what: str, deadline: Deadline) -> None:
        """Validates the board: against the puzzle or, given a `fleet`, against that and the size and spacing alone."""
        checked = validate(
            Board(self.grid, self.shapes, self.ships),
            fleet,
            puzzle=puzzle if fleet is None else None,
            size=None if fleet is None else (puzzle.height, puzzle.width),
            spacing=puzzle.spacing,
            time_limit=deadline.remaining,
            stop=deadline.stop,
        )
        if checked.valid is None:
            raise OutOfTime(deadline.message)
        if not checked.valid:
            raise InputError(
                f"the intended board is not {what}. {' '.join(each.text for each in checked.problems[:3])}"
            )


def read_target(puzzle: Puzzle, board: BoardRows, shapes: Mapping[Cell, HintKind | str], deadline: Deadline) -> Target:
    """Refuses a board that no change to the clues or the fleet would make a solution."""
    ships = board.ships if isinstance(board, Board) else None
    if isinstance(board, Board):
        shapes = {**board.shapes, **shapes_of(ships or ()), **shapes}
    if ships and not board:
        board, outside = draw(ships, puzzle.height, puzzle.width)
        if outside:
            raise InputError(f"an intended ship sticks out of the puzzle's {puzzle.height}x{puzzle.width} board")
    grid, frame = list(clean_rows(board)), frame_of(puzzle.height, puzzle.width)
    letters = {cell: choose(HintKind, kind) for cell, kind in shapes.items()}
    fits = (len(grid), len(grid[0])) == (puzzle.height, puzzle.width)
    bent = fits and puzzle.fleet != "any" and Variant.SHAPES in puzzle.variants
    if bent and ships is None and puzzle.spacing is not Spacing.TOUCHING:
        ships = [frame.placement_on(cells) for cells in frame.joined(frame.read(grid))]
    # Bent ships that may touch have no fleet to check until they are cut.
    if not bent or ships is not None:
        fleet: Fleet = [ship.ship for ship in ships] if bent and ships else "any"
        Target(grid, letters, ships).require(puzzle, fleet, "a legal layout for the puzzle", deadline)
    if ships is None and puzzle.spacing is not Spacing.TOUCHING:
        ships = frame.ships(frame.read(grid))
    return Target(grid, letters, ships)


def first_search(problem: Problem, target: Target | None, budget: Budget, deadline: Deadline) -> Search:
    """Looks for two solutions. On a large board with few hints, they are far quicker to find beside a known one."""
    frame = problem.frame
    if target and frame.height * frame.width > _QUICK_CELLS and deadline.remaining:
        ship = frame.read(target.grid)
        for held_share in _HELD_SHARES:
            held, start = frame.full & (1 << int(frame.size * held_share)) - 1, Position.of(problem.puzzle)
            if not problem.fault and start.settle(ship & held, held & ~ship):
                found = problem.search(2, budget.share(0.05), start)
                if len(found.layouts) > 1:
                    return found
            if not budget.remaining:
                break
    return problem.prove(deadline)
