import pytest

import bsolve
from making import with_hints
from oracle import brute_force


def mirrored(model, board):
    """Few random layouts meet it. Its spare variable must not make one grid two."""
    model.new_bool_var("spare")
    for row in board.cells:
        for cell, opposite in zip(row, reversed(row), strict=True):
            model.add(cell == opposite)


def clear_diagonal(model, board):
    model.add(sum(row[index] for index, row in enumerate(board.cells)) == 0)


RULES = {
    mirrored: lambda grid: all(row == row[::-1] for row in grid),
    clear_diagonal: lambda grid: all(row[index] == "." for index, row in enumerate(grid)),
}


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("options", [{"hide_counts": 7}, {"variant": "minesweeper"}])
def test_brute_force_finds_it_unique_under_the_rule_with_no_hint_to_spare(rule, options):
    def solutions(puzzle):
        return list(filter(RULES[rule], brute_force(puzzle)))

    for puzzle in bsolve.generate_many(4, 5, [3, 1, 1], constraints=rule, seed=1, certify=False, **options):
        assert len(solutions(puzzle)) == 1 and "grade" not in puzzle.meta
        for hint in puzzle.hints:
            assert len(solutions(with_hints(puzzle, (other for other in puzzle.hints if other != hint)))) > 1


def test_layouts_are_varied_and_seeded_though_the_rule_is_rare():
    puzzles = list(bsolve.generate_many(8, constraints=mirrored, seed=1))
    assert [puzzle.meta["index"] for puzzle in puzzles] == list(range(8))
    assert len({bsolve.solve(puzzle, constraints=mirrored).ships[0].row for puzzle in puzzles}) > 2
    assert list(bsolve.generate_many(8, constraints=lambda *both: mirrored(*both), seed=1, jobs=2)) == puzzles


def test_a_drawn_board_must_meet_the_rule():
    assert not bsolve.generate(from_board=["X.X", "...", "..."], constraints=mirrored).hints
    with pytest.raises(bsolve.InputError, match="does not meet the constraints"):
        bsolve.generate(from_board=["X..", "...", "..X"], constraints=mirrored)


def test_a_rule_that_nothing_meets_and_a_grade_are_refused():
    with pytest.raises(bsolve.InputError, match="no layout of the fleet meets the constraints"):
        bsolve.generate(4, [3], constraints=mirrored)
    with pytest.raises(bsolve.InputError, match="has no grade"):
        bsolve.generate(difficulty="easy", constraints=mirrored)
