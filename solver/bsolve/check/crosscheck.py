"""The last word on every solution that bsolve returns."""

from collections.abc import Sequence

from bsolve.check.chart import Chart
from bsolve.check.counter import count_in_rows
from bsolve.check.rules import rules_of
from bsolve.check.ships import draw, ship_violations
from bsolve.puzzle.errors import Disagreement
from bsolve.puzzle.grid import Grid
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Spacing, Variant


def check_solution(puzzle: Puzzle, grid: Grid, ships: Sequence[Placement]) -> None:
    """Raise `Disagreement` unless `ships` draw `grid`, the validator passes them, and the counter finds that many."""
    if objection := _objection(puzzle, grid, ships):
        raise Disagreement(
            f"A bug in bsolve: the answer {'/'.join(grid)} is wrong. {objection} The puzzle is {puzzle.to_json()}"
        )


def _objection(puzzle: Puzzle, grid: Grid, ships: Sequence[Placement]) -> str | None:
    drawn, outside = draw(ships, len(puzzle.rows), len(puzzle.cols))
    if outside or drawn != grid:
        return f"Its ships do not draw it: {ships}."
    for violation in ship_violations(Chart(grid), ships, rules_of(puzzle)):
        return violation.text
    countable = puzzle.spacing is not Spacing.TOUCHING and Variant.SHAPES not in puzzle.variants
    if countable and (found := count_in_rows(grid)) != len(ships):
        return f"The counter finds {found} ships, not {len(ships)}."
    return None
