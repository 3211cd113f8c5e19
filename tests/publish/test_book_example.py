"""The worked example is fixed text, so brute force checks it."""

import pytest

from bsolve import Hint, Spacing
from bsolve.publish.book.example import worked_example
from oracle import brute_force


@pytest.mark.parametrize("any_fleet", [False, True])
@pytest.mark.parametrize("spacing", Spacing)
def test_the_example_is_unique_and_every_stage_is_true(spacing, any_fleet):
    puzzle, stages = worked_example(spacing, any_fleet=any_fleet)
    (grid,) = brute_force(puzzle)
    assert stages[0].pieces == {(hint.row, hint.col): hint.kind for hint in puzzle.hints}
    assert len(stages[-1].pieces) == puzzle.height * puzzle.width
    assert all(stage.pieces.items() <= stages[-1].pieces.items() for stage in stages)
    hints = [Hint(row=row, col=col, kind=kind) for (row, col), kind in stages[-1].pieces.items()]
    assert brute_force(puzzle.model_copy(update={"hints": hints})) == [grid]


@pytest.mark.parametrize(("spacing", "stricter"), [("corners", "apart"), ("touching", "corners")])
def test_the_example_shows_the_contact_that_its_spacing_allows(spacing, stricter):
    puzzle, _ = worked_example(Spacing(spacing))
    assert brute_force(puzzle.model_copy(update={"spacing": Spacing(stricter)})) == []
