"""The layout that the setter had in mind."""

from collections.abc import Mapping
from dataclasses import dataclass

from bsolve.bitboard.position import Position
from bsolve.check.rows import BoardRows, clean_rows
from bsolve.check.validator import Validation, validate
from bsolve.diagnosis.probing import edited, probe
from bsolve.diagnosis.repairs import unclued
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.grid import SHIP, WATER, Grid
from bsolve.puzzle.placement import Cell, Placement
from bsolve.puzzle.schema import Hint, Puzzle
from bsolve.puzzle.terms import HintKind, Spacing, Status
from bsolve.search.problem import Problem, Search

_QUICK_CELLS = 200
_HELD_SHARES = (0.85, 0.75, 0.65, 0.5)


@dataclass(frozen=True, slots=True)
class Target:
    """A grid. Where ships may touch, `shapes` say how some of it is cut into ships, and the rest may be cut any way."""

    grid: Grid
    shapes: Mapping[Cell, HintKind]

    def drawn_on(self, position: Position) -> Position:
        frame, finished = position.frame, position.copy()
        ship = frame.read(self.grid)
        finished.settle(ship, frame.full ^ ship)
        for cell, shape in self.shapes.items():
            finished.reveal(frame.bit(*cell), shape)
        return finished

    def ships_solving(self, problem: Problem, deadline: Deadline) -> list[Placement]:
        """The ships, if it is a solution, or else an `InputError` that says why it is not."""
        puzzle = problem.puzzle
        checked = validate(self.grid, puzzle=puzzle, shapes=self.shapes, time_limit=deadline.remaining)
        _require(checked, "a solution of the puzzle", deadline)
        for layout in problem.search(1, deadline, self.drawn_on(Position.of(puzzle))).layouts.values():
            return layout.ships
        raise OutOfTime(deadline.message)

    def ships_nearest(self, puzzle: Puzzle, deadline: Deadline) -> list[Placement]:
        """The cut that breaks the fewest of the puzzle's clues."""
        finished = self.drawn_on(unclued(puzzle))
        if puzzle.spacing != Spacing.TOUCHING:
            return finished.frame.ships(finished.ship)
        from bsolve.cpsat.nearest_layouts import nearest_layouts

        for ships, _ in nearest_layouts(puzzle, finished, deadline):
            return ships
        raise OutOfTime(deadline.message)


def read_target(puzzle: Puzzle, board: BoardRows, shapes: Mapping[Cell, HintKind], deadline: Deadline) -> Target:
    """Refuses a board that no change to the counts, hints or fleet would make a solution."""
    grid = list(clean_rows(board))
    size = puzzle.height, puzzle.width
    checked = validate(grid, "any", spacing=puzzle.spacing, shapes=shapes, size=size, time_limit=deadline.remaining)
    _require(checked, "a legal layout for the puzzle", deadline)
    return Target(grid, shapes)


def first_search(problem: Problem, target: Target | None, deadline: Deadline) -> Search:
    """Looks for two solutions. On a large board with few hints, they are far quicker to find beside a known one."""
    puzzle = problem.puzzle
    if target and puzzle.height * puzzle.width > _QUICK_CELLS:
        kinds = {SHIP: HintKind.SHIP, WATER: HintKind.WATER}
        drawn = [
            Hint(row=row, col=col, kind=kinds[mark])
            for row, marks in enumerate(target.grid)
            for col, mark in enumerate(marks)
        ]
        for held_share in _HELD_SHARES:
            held = drawn[: int(len(drawn) * held_share)]
            found = probe(Problem(edited(puzzle, hints=puzzle.hints + held)), 2, deadline.share(0.05))
            if found.verdict == Status.MULTIPLE:
                return found
    return problem.prove(deadline)


def _require(checked: Validation, what: str, deadline: Deadline) -> None:
    if checked.valid is None:
        raise OutOfTime(deadline.message)
    if not checked.valid:
        raise InputError(f"the intended board is not {what}. {' '.join(item.text for item in checked.problems[:3])}")
