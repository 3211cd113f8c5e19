"""What a picture shows: a puzzle as set, its solution, any grid, one step of its explanation, or a heat map."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import TYPE_CHECKING

from bsolve.publish.drawing.board import SMALL_TEXT, board, border, compact_answer, heat, shading
from bsolve.publish.drawing.fleet import Footprint, with_fleet
from bsolve.publish.drawing.scene import Figure
from bsolve.publish.language import Language, message
from bsolve.publish.rules import variant_rules
from bsolve.publish.shapes import hinted_cells, settled_shapes
from bsolve.puzzle.clues import hinted_marks
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError, NoSolution, OutOfTime
from bsolve.puzzle.grid import SHIP, UNKNOWN, WATER, Board, shapes_of
from bsolve.puzzle.placement import Cell
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import HintKind, Spacing, Status, Variant
from bsolve.puzzle.words import counted

if TYPE_CHECKING:
    from bsolve.deduce.step import Step
    from bsolve.search.count import SolutionCount

DIAMOND = message("A diamond is part of a ship, of any shape.")
_SOLUTION_WARNINGS = {
    Status.MULTIPLE: message("One of several solutions."),
    Status.UNDECIDED: message("One solution. Time ran out before it was proved to be the only one."),
}
_STEP_WARNINGS = {
    Status.MULTIPLE: message("This puzzle has several solutions."),
    Status.NONE: message("This puzzle has no solution."),
}
_CUT_SHORT = message("Time ran out before the explanation reached its end.")
_UNFINISHED = message("The explanation stops before the board is finished.")


@dataclass(frozen=True, slots=True)
class View:
    """`warning` says what the picture must not be taken for. `cut_short` means that time ran out."""

    drawing: Figure
    captions: Sequence[str] = ()
    warning: str = ""
    cut_short: bool = False


@dataclass(frozen=True, slots=True)
class Artist:
    """Draws the views of one puzzle, all in one manner."""

    puzzle: Puzzle
    language: Language
    deadline: Deadline
    compact: bool = False
    fleet_below: bool = False
    hidden: str = "?"
    rules: bool = True

    def as_set(self) -> View:
        return self._view(board(self.puzzle, hidden=self.hidden), self._diamond_key(hinted_cells(self.puzzle)))

    def solution(self) -> View:
        from bsolve.search.problem import Problem

        found = Problem(self.puzzle).prove(self.deadline)
        for layout in found.layouts.values():
            warning = self.language.say(_SOLUTION_WARNINGS.get(found.verdict, ""))
            view = self.filled_in(Board(layout.grid, ships=layout.ships))
            return replace(view, warning=warning, cut_short=found.verdict == Status.UNDECIDED)
        raise _nothing_found(found.verdict == Status.NONE, found.reason)

    def filled_in(self, grid: Board) -> View:
        pieces = pieces_on(self.puzzle, grid)
        if self.compact:
            return View(compact_answer(self.puzzle.height, self.puzzle.width, pieces))
        return self._view(board(self.puzzle, pieces, hidden=self.hidden), self._diamond_key(pieces))

    def attempt(self, grid: Board) -> View:
        """A caller's grid. The hints are drawn over it, so it must be said if it is at odds with the puzzle."""
        from bsolve.check.validator import validate

        puzzle, deadline = self.puzzle, self.deadline
        if (len(grid), len(grid[0])) != (puzzle.height, puzzle.width):
            raise InputError(f"the grid is {len(grid)}x{len(grid[0])}, and the puzzle {puzzle.height}x{puzzle.width}")
        if UNKNOWN in "".join(grid):
            marks = zip("".join(grid), "".join(hinted_marks(puzzle)), strict=True)
            is_wrong = any({mark, given} == {SHIP, WATER} for mark, given in marks)
        else:
            is_wrong = validate(grid, puzzle=puzzle, time_limit=deadline.remaining, stop=deadline.stop).valid is False
        warning = self.language.say("This grid does not meet all the puzzle's clues and rules.") if is_wrong else ""
        return replace(self.filled_in(grid), warning=warning)

    def step(self, number: int) -> View:
        from bsolve.explanation.walkthrough import explain_by
        from bsolve.publish.lessons import is_translated, particulars, statement
        from bsolve.search.problem import Problem

        explanation, say = explain_by(Problem(self.puzzle), self.deadline), self.language.say
        steps, undecided = explanation.steps, explanation.status == Status.UNDECIDED
        cut_short = undecided or not (explanation.complete or self.deadline.remaining)
        if number > len(steps):
            if cut_short:
                raise OutOfTime(f"time ran out after {counted(len(steps), 'step')}")
            raise InputError(f"there is no step {number}: the explanation has {counted(len(steps), 'step')}")
        warnings = [say(_STEP_WARNINGS.get(explanation.status, ""))]
        if explanation.complete:
            place = say("Step {number} of {total}.", number=number, total=len(steps))
        else:
            place = say("Step {number}.", number=number)
            warnings.append(say(_CUT_SHORT if cut_short else _UNFINISHED))
        step = steps[number - 1]
        idea = statement(step, self.language) if is_translated(step, self.language) else ""
        view = self._view(
            step_board(self.puzzle, steps[:number], hidden=self.hidden),
            f"{place} {idea} {particulars(step, self.language)}",
            self._diamond_key(_pieces_after(self.puzzle, steps[:number])),
            labelled=True,
        )
        return replace(view, warning=" ".join(warnings).strip(), cut_short=cut_short)

    def heat_map(self, limit: int | None) -> View:
        from bsolve.search.count import count_solutions

        seconds, stop = self.deadline.seconds, self.deadline.stop
        result = count_solutions(self.puzzle, limit=limit, heat_map=True, time_limit=seconds, stop=stop)
        return replace(self.heat_of(result), cut_short=not (result.exact or self.deadline.remaining))

    def heat_of(self, result: SolutionCount) -> View:
        """Exact, or a fair estimate with its margin. Any other would mislead, so there is none."""
        language, margin = self.language, result.heat_map_error
        if not result.heat_map:
            if result.count:
                raise OutOfTime(f"there is no fair heat map to draw: {result.reason}")
            raise _nothing_found(result.exact, result.reason)
        caption, warning = language.say("How often each cell holds a ship, in per cent."), ""
        # A limit leaves the count inexact, though the map may still be of all the solutions.
        if is_exact := result.exact or (result.low == result.high and not margin):
            caption = language.say_counted(
                "How often each cell holds a ship, in per cent, over {count} solution.",
                "How often each cell holds a ship, in per cent, over {count} solutions.",
                result.estimate or result.count,
            )
        else:
            points = language.number(max(1, ceil((margin or 0) * 1000)) / 10)
            warning = language.say(
                "Estimated from a fair sample, to within {points} points, 19 times in 20.", points=points
            )
        # A cell has room for one number.
        unweighted = self.puzzle.model_copy(update={"weights": None})
        tints = heat(self.puzzle, result.heat_map, exact=is_exact)
        drawn = board(unweighted, under=tints, labelled=True, hidden=self.hidden)
        return replace(self._view(drawn, caption, labelled=True), warning=warning)

    def _view(self, drawn: Figure, *captions: str, labelled: bool = False) -> View:
        drawing = with_fleet(self.puzzle, drawn, labelled=labelled, below=self.fleet_below)
        note = replace(Footprint.of(self.puzzle), variants=()).note(self.language)
        rules = [note, *variant_rules(self.puzzle.variants, self.language)] if self.rules else []
        return View(drawing, [*captions, *rules])

    def _diamond_key(self, pieces: Mapping[Cell, HintKind]) -> str:
        return self.language.say(DIAMOND) if HintKind.SHIP in pieces.values() else ""


def step_board(puzzle: Puzzle, steps: Sequence[Step], small: float = SMALL_TEXT, hidden: str = "?") -> Figure:
    """The board after these steps. Where the last one looks is shaded, and what it settles is outlined."""
    under, over = [shading(steps[-1].focus)], [border([*steps[-1].ship, *steps[-1].water])]
    return board(
        puzzle, _pieces_after(puzzle, steps), under=under, over=over, labelled=True, small=small, hidden=hidden
    )


def pieces_on(puzzle: Puzzle, grid: Board) -> dict[Cell, HintKind]:
    """What to draw in each marked cell. A diamond stands for a shape that is not known."""
    is_full, may_touch = UNKNOWN not in "".join(grid), puzzle.spacing == Spacing.TOUCHING
    # Tomography has cells, not ships: where one ship ends would be the solver's whim.
    if grid.ships and not (may_touch and puzzle.fleet == "any"):
        shapes = shapes_of(grid.ships)
    else:
        bent = is_full or not puzzle.fleet or Variant.SHAPES in puzzle.variants
        shapes = {} if may_touch else settled_shapes(grid, bent=bent)
    shapeless = HintKind.MIDDLE if is_full else HintKind.SHIP
    return {
        (row, col): HintKind.WATER if mark == WATER else grid.shapes.get((row, col), shapes.get((row, col), shapeless))
        for row, line in enumerate(grid)
        for col, mark in enumerate(line)
        if mark != UNKNOWN
    }


def _pieces_after(puzzle: Puzzle, steps: Sequence[Step]) -> dict[Cell, HintKind]:
    marks = list(map(list, hinted_marks(puzzle)))
    for step in steps:
        for mark, cells in ((SHIP, step.ship), (WATER, step.water)):
            for row, col in cells:
                marks[row][col] = mark
    known = {cell: kind for cell, kind in hinted_cells(puzzle).items() if kind != HintKind.SHIP}
    return pieces_on(puzzle, Board(map("".join, marks), known))


def _nothing_found(proved: bool, reason: str | None) -> Exception:
    if proved:
        return NoSolution(f"there is no solution to draw{f': {reason}' if reason else ''}")
    return OutOfTime(f"no solution was found to draw{f': {reason}' if reason else ' in time'}")
