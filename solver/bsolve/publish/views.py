"""What a picture of a puzzle shows: the puzzle as set, its solution, one step of its explanation, or a heat map."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from bsolve.publish.drawing.board import LABEL_SIZE, board, border, compact_answer, found_pieces, heat, shading
from bsolve.publish.drawing.fleet import Footprint, with_fleet
from bsolve.publish.drawing.scene import Figure, Mark
from bsolve.publish.language import Language, message
from bsolve.publish.shapes import hinted_cells, settled_shapes
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.grid import SHIP, UNKNOWN, WATER, Grid, shapes_of
from bsolve.puzzle.placement import Cell
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import HintKind, Spacing
from bsolve.puzzle.words import counted
from bsolve.search.results import Status

if TYPE_CHECKING:
    from bsolve.deduce.step import Step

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


class NoSolution(InputError):
    """The picture would show a solution, and the puzzle has none."""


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
    fleet_below: bool = False
    blank_hidden: bool = False

    def as_set(self) -> View:
        return self._view(self._board(), self._diamond_key(hinted_cells(self.puzzle)))

    def solution(self, time_limit: float, *, compact: bool) -> View:
        from bsolve.search.solve import check_unique

        puzzle = self.puzzle
        result = check_unique(puzzle, time_limit=time_limit)
        if not result.solutions:
            raise _nothing_found(result.status == Status.NONE, result.reason)
        shapes = shapes_of(result.ships[0])
        if puzzle.fleet == "any" and puzzle.spacing == Spacing.TOUCHING:
            # Tomography has cells, not ships: where one ship ends would be the solver's whim.
            shapes = dict.fromkeys(shapes, HintKind.MIDDLE)
        if compact:
            view = View(compact_answer(puzzle.height, puzzle.width, result.ships[0]))
        else:
            view = self._view(self._board(found_pieces(puzzle, _pieces(result.solutions[0], shapes))))
        warning = self.language.say(_SOLUTION_WARNINGS.get(result.status, ""))
        return replace(view, warning=warning, cut_short=result.status == Status.UNDECIDED)

    def step(self, number: int, time_limit: float) -> View:
        from bsolve.explanation.walkthrough import explain_by
        from bsolve.publish.lessons import particulars, statement
        from bsolve.search.problem import Problem

        deadline, say = Deadline(time_limit), self.language.say
        explanation = explain_by(Problem(self.puzzle), deadline)
        steps, undecided = explanation.steps, explanation.status == Status.UNDECIDED
        cut_short = undecided or not (explanation.complete or deadline.remaining)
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
        idea = "" if self.language.is_english else statement(step, self.language)
        view = self._view(
            step_board(self.puzzle, steps[:number], LABEL_SIZE, self._hidden),
            f"{place} {idea} {particulars(step, self.language)}",
            self._diamond_key(_pieces_after(self.puzzle, steps[:number])),
            labelled=True,
        )
        return replace(view, warning=" ".join(warnings).strip(), cut_short=cut_short)

    def heat_map(self, limit: int | None, time_limit: float) -> View:
        from bsolve.search.count import count_solutions

        result = count_solutions(self.puzzle, limit=limit, heat_map=True, time_limit=time_limit)
        if not result.count or not result.heat_map:
            raise _nothing_found(result.exact, result.reason)
        caption = self.language.say_counted(
            "How often each cell holds a ship, in per cent, over {count} solution.",
            "How often each cell holds a ship, in per cent, over {count} solutions.",
            result.count,
        )
        view = self._view(self._board(heat(self.puzzle, result.heat_map), LABEL_SIZE), caption, labelled=True)
        if result.exact:
            return view
        warning = "The count was cut short. There may be more solutions, and those found are not a fair sample."
        return replace(view, warning=warning, cut_short=result.count != limit)

    @property
    def _hidden(self) -> str:
        return "" if self.blank_hidden else "?"

    def _board(self, under: Iterable[Mark] = (), labels: float = 0) -> Figure:
        return board(self.puzzle, under, labels=labels, hidden=self._hidden)

    def _view(self, drawn: Figure, *captions: str, labelled: bool = False) -> View:
        drawing = with_fleet(self.puzzle, drawn, labelled=labelled, below=self.fleet_below)
        return View(drawing, [Footprint.of(self.puzzle).note(self.language), *captions])

    def _diamond_key(self, pieces: dict[Cell, HintKind]) -> str:
        has_diamond = HintKind.SHIP in pieces.values()
        return self.language.say(DIAMOND) if has_diamond else ""


def step_board(puzzle: Puzzle, steps: Sequence[Step], labels: float, hidden: str = "?") -> Figure:
    """The board after these steps. Where the last one looks is shaded, and what it settles is outlined."""
    step = steps[-1]
    under = [shading(step.focus), *found_pieces(puzzle, _pieces_after(puzzle, steps))]
    return board(puzzle, under, [border([*step.ship, *step.water])], labels=labels, hidden=hidden)


def _pieces_after(puzzle: Puzzle, steps: Sequence[Step]) -> dict[Cell, HintKind]:
    hinted = hinted_cells(puzzle)
    marks = {cell: WATER if kind == HintKind.WATER else SHIP for cell, kind in hinted.items()}
    for taken in steps:
        marks |= dict.fromkeys(taken.ship, SHIP) | dict.fromkeys(taken.water, WATER)
    grid = ["".join(marks.get((row, col), UNKNOWN) for col in range(puzzle.width)) for row in range(puzzle.height)]
    return _pieces(grid, hinted | ({} if puzzle.spacing == Spacing.TOUCHING else settled_shapes(grid)))


def _pieces(grid: Grid, shapes: dict[Cell, HintKind]) -> dict[Cell, HintKind]:
    return {
        (row, col): HintKind.WATER if mark == WATER else shapes.get((row, col), HintKind.SHIP)
        for row, line in enumerate(grid)
        for col, mark in enumerate(line)
        if mark != UNKNOWN
    }


def _nothing_found(proved: bool, reason: str | None) -> Exception:
    if proved:
        return NoSolution(f"there is no solution to draw{f': {reason}' if reason else ''}")
    return OutOfTime(f"no solution was found to draw{f': {reason}' if reason else ' in time'}")
