"""What a picture of a puzzle shows: the puzzle as set, its solution, one step of its explanation, or a heat map."""

from dataclasses import dataclass

from bsolve.publish.drawing.board import board, border, found_pieces, heat, shading
from bsolve.publish.drawing.scene import Figure
from bsolve.publish.shapes import hinted_cells, settled_shapes
from bsolve.puzzle.errors import InputError, OutOfTime
from bsolve.puzzle.grid import SHIP, UNKNOWN, WATER, Grid, shapes_of
from bsolve.puzzle.placement import Cell
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import HintKind, Spacing
from bsolve.puzzle.words import counted
from bsolve.search.results import Status

_DIAMOND = "A diamond is part of a ship, of any shape."


class NoSolution(InputError):
    """The picture would show a solution, and the puzzle has none."""


@dataclass(frozen=True, slots=True)
class View:
    """`warning` says what the picture must not be taken for. `cut_short` means that time ran out."""

    board: Figure
    caption: str = ""
    warning: str = ""
    cut_short: bool = False


def puzzle_view(puzzle: Puzzle) -> View:
    return View(board(puzzle), _DIAMOND if HintKind.SHIP in hinted_cells(puzzle).values() else "")


def solution_view(puzzle: Puzzle, time_limit: float) -> View:
    from bsolve.search.solve import check_unique

    result = check_unique(puzzle, time_limit=time_limit)
    if not result.solutions:
        raise _nothing_found(result.status == Status.NONE, result.reason)
    shapes = shapes_of(result.ships[0])
    if puzzle.fleet == "any" and puzzle.spacing == Spacing.TOUCHING:
        # Tomography has cells, not ships: where one ship ends would be the solver's whim.
        shapes = dict.fromkeys(shapes, HintKind.MIDDLE)
    warning = {
        Status.MULTIPLE: "One of several solutions.",
        Status.UNDECIDED: "One solution. Time ran out before it was proved to be the only one.",
    }.get(result.status, "")
    drawn = board(puzzle, found_pieces(puzzle, _pieces(result.solutions[0], shapes)))
    return View(drawn, warning=warning, cut_short=result.status == Status.UNDECIDED)


def step_view(puzzle: Puzzle, number: int, time_limit: float) -> View:
    """The board after step `number`, from 1. Where the step looks is shaded, and what it settles is outlined."""
    from bsolve.explanation.walkthrough import explain

    explanation = explain(puzzle, time_limit=time_limit)
    steps, cut_short = explanation.steps, explanation.status == Status.UNDECIDED
    if number > len(steps):
        if cut_short:
            raise OutOfTime(f"time ran out after {counted(len(steps), 'step')}")
        raise InputError(f"there is no step {number}: the explanation has {counted(len(steps), 'step')}")
    step = steps[number - 1]
    marks = {cell: WATER if kind == HintKind.WATER else SHIP for cell, kind in hinted_cells(puzzle).items()}
    for taken in steps[:number]:
        marks |= dict.fromkeys(taken.ship, SHIP) | dict.fromkeys(taken.water, WATER)
    grid = ["".join(marks.get((row, col), UNKNOWN) for col in range(puzzle.width)) for row in range(puzzle.height)]
    shapes = {} if puzzle.spacing == Spacing.TOUCHING else settled_shapes(grid)
    pieces = _pieces(grid, shapes)
    under = [shading(step.focus), *found_pieces(puzzle, pieces)]
    drawn = board(puzzle, under, [border([*step.ship, *step.water])], labels=True)
    warning = {
        Status.MULTIPLE: "This puzzle has several solutions.",
        Status.NONE: "This puzzle has no solution.",
    }.get(explanation.status, "")
    total = "" if cut_short else f" of {len(steps)}"
    key = _DIAMOND if HintKind.SHIP in (pieces | hinted_cells(puzzle)).values() else ""
    return View(drawn, f"Step {number}{total}. {step.text}\n{key}", warning)


def heat_view(puzzle: Puzzle, limit: int | None, time_limit: float) -> View:
    from bsolve.search.count import count_solutions

    result = count_solutions(puzzle, limit=limit, heat_map=True, time_limit=time_limit)
    if not result.count or not result.heat_map:
        raise _nothing_found(result.exact, result.reason)
    drawn = board(puzzle, heat(puzzle, result.heat_map), labels=True)
    solutions = f"{result.count:,} solutions" if result.count > 1 else "1 solution"
    caption = f"How often each cell holds a ship, in per cent, over {solutions}."
    if result.exact:
        return View(drawn, caption)
    warning = "The count was cut short. There may be more solutions, and those found are not a fair sample."
    return View(drawn, caption, warning, cut_short=result.count != limit)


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
