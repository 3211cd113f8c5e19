import pytest

import bsolve
from bsolve.puzzle.clues import citations, without
from oracle import brute_force

VARIANTS = ["digital", "minesweeper", "lighthouses", "regions", "retrograde"]
GRADES = list(bsolve.Grade)
BOARD = [".XXX...", ".......", "X....X.", "X......", ".......", "..XX..X", "......."]


def choosable(puzzle):
    """Outlines are always all there, and so are plain counts."""
    fixed = {"outline"} if puzzle.weights else {"outline", "row", "col"}
    return [clue for clue in citations(puzzle) if clue.kind not in fixed]


@pytest.mark.parametrize("fleet", ["3,2,1", "X./XX,2,1"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_brute_force_finds_one_solution(variant, fleet):
    for puzzle in bsolve.generate_many(2, 5, fleet, variant=variant, seed=1, certify=False):
        assert puzzle.variants == [variant] + ["shapes"] * ("X" in fleet)
        assert len(brute_force(puzzle)) == 1


@pytest.mark.parametrize("grade", ["easy", "medium", "expert"])
@pytest.mark.parametrize("variant", [*VARIANTS, "shapes"])
def test_the_grade_is_exact_and_no_clue_is_spare(variant, grade):
    puzzle = bsolve.generate(8 if variant == "shapes" else 7, variant=variant, difficulty=grade, seed=1)
    assert bsolve.grade(puzzle).grade == grade
    for clue in choosable(puzzle):
        harder = bsolve.grade(without(puzzle, [clue])).grade
        assert harder is None or GRADES.index(harder) > GRADES.index(grade)


@pytest.mark.parametrize("variant", ["minesweeper", "lighthouses", "retrograde"])
def test_these_have_no_counts_and_no_hints(variant):
    puzzle = bsolve.generate(variant=variant, seed=1)
    assert (set(puzzle.rows + puzzle.cols), puzzle.hints) == ({None}, [])
    assert len(puzzle.outlines) == 100 * (variant == "retrograde")


def test_digital_counts_can_be_chosen():
    puzzle = bsolve.generate(7, variant="digital", hide_rows="2", seed=1)
    assert [count is None for count in puzzle.rows + puzzle.cols] == [line == 1 for line in range(14)]
    assert {weight for row in puzzle.weights for weight in row} <= set(range(1, 9))


def test_symmetric_numbers():
    numbers = {(n.row, n.col) for n in bsolve.generate(7, variant="minesweeper", symmetric=True, seed=1).minesweeper}
    assert numbers == {(6 - row, 6 - col) for row, col in numbers} != set()


@pytest.mark.parametrize(("fleet", "side"), [("tetrominoes", 8), ("pentominoes", 14), ("X./XX,1", 4)])
def test_a_fleet_of_shapes_gets_a_board_that_suits_it(fleet, side):
    puzzle = bsolve.generate(fleet=fleet, difficulty="easy", seed=1, certify=False)
    assert (puzzle.height, puzzle.width, bsolve.grade(puzzle).grade) == (side, side, "easy")


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_drawn_layout_becomes_the_solution(variant):
    assert bsolve.check_unique(bsolve.generate(from_board=BOARD, variant=variant, seed=1)).solutions == [BOARD]


def test_a_drawn_bend_must_be_meant():
    board = ["XX...", "X...X", "....X", "XX..."]
    with pytest.raises(bsolve.InputError, match="For bent ships"):
        bsolve.generate(from_board=board)
    for options in ({"variant": "shapes"}, {"fleet": "X./XX,2,2", "variant": "digital"}):
        assert bsolve.check_unique(bsolve.generate(from_board=board, seed=1, **options)).solutions == [board]


@pytest.mark.parametrize("variant", [*VARIANTS, "shapes"])
def test_an_excluded_variant_is_recognised(variant):
    first, second = bsolve.generate_many(2, 8, variant=variant, seed=1, certify=False)
    assert bsolve.generate(8, variant=variant, seed=1, exclude=[first]) == second
    with pytest.raises(bsolve.InputError, match="excluded"):
        bsolve.generate(from_board=bsolve.solve(first).grid[::-1], fleet=first.fleet, exclude=[second, first])
