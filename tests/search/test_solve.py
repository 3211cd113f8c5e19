from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bsolve
from bsolve import Placement
from bsolve.bitboard.frame import Frame
from bsolve.cpsat import stages
from bsolve.search.problem import Problem
from corpus import ROOT, corpus, needs_shared
from making import cells_of, counts_only, make, shared_marks, transpose, with_hints
from oracle import brute_force, small_random_puzzle

both_ways = pytest.mark.parametrize("deduce", [True, False])
STATUSES = ["none", "unique", "multiple"]
# Large, with nothing given.
HARD = counts_only(bsolve.random_layout(60, seed=1))


@pytest.mark.parametrize("spacing", ["apart", "corners", "touching"])
@settings(derandomize=True, deadline=None, max_examples=120)
@given(seed=st.integers(0, 10**9))
def test_every_answer_matches_brute_force(spacing, seed):
    puzzle = small_random_puzzle(Random(seed), spacing)
    grids = brute_force(puzzle)
    for deduce in (True, False):
        solution = bsolve.solve(puzzle, deduce=deduce)
        assert solution.grid in grids if grids else solution.status == "none"
        unique = bsolve.check_unique(puzzle, deduce=deduce)
        assert unique.status == STATUSES[min(len(grids), 2)]
        assert len({tuple(grid) for grid in unique.solutions if grid in grids}) == min(len(grids), 2)
        counted = bsolve.count_solutions(puzzle, deduce=deduce)
        assert (counted.count, counted.exact) == (len(grids), True)


@pytest.mark.parametrize("seed", range(80))
def test_forced_cells_and_heat_map_match_brute_force(seed):
    puzzle = small_random_puzzle(Random(seed))
    grids = brute_force(puzzle)
    forced, heat = bsolve.forced_cells(puzzle), bsolve.count_solutions(puzzle, heat_map=True).heat_map
    assert forced.status == STATUSES[min(len(grids), 2)]
    if not grids:
        assert (forced.ship, forced.water, heat) == ([], [], None)
        return
    assert [forced.ship, forced.water, forced.open] == [cells_of(shared_marks(grids), mark) for mark in "X.?"]
    assert heat == [
        [sum(grid[row][col] == "X" for grid in grids) / len(grids) for col in range(puzzle.width)]
        for row in range(puzzle.height)
    ]


@both_ways
@pytest.mark.parametrize(
    ("puzzle", "grid"),
    [
        (
            make(
                [3, 1, None, 1],
                [1, None, None, 2, 0, 2],
                [3, 2, 1, 1],
                *[("left", 0, 1), ("top", 1, 5), ("ship", 2, 0), ("water", 3, 5)],
            ),
            ".XXX../.....X/X....X/...X..",
        ),
        (make([3, 0, 2, 0], [2, 2, 1, 0], [3, 2]), "XXX./..../XX../...."),
        (make(3, 3, [3], ("middle", 1, 1), ("water", 1, 0)), ".X./.X./.X."),
        (make([3, 0, 0], [1, 1, 1], [3], ("middle", 0, 1)), "XXX/.../..."),
        (make([2, 0, 1], [2, 0, 1], [1, 1, 1]), "X.X/.../X.."),
        (make(1, 2, []), ".."),
    ],
)
def test_known_unique_puzzles(puzzle, grid, deduce):
    result = bsolve.check_unique(puzzle, deduce=deduce)
    assert (result.status, result.solutions) == ("unique", [grid.split("/")])


@both_ways
@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (make(10, 10, [1] * 26), "cannot all be kept apart"),
        (make(3, 3, [2], ("left", 1, 2)), "left end at C2"),
        (make(3, 3, [3], ("middle", 0, 0)), "middle at A1"),
        (make(3, 3, [3], ("ship", 1, 1), ("top", 1, 1), ("left", 1, 1)), "share a cell"),
        (make([3, 0, 0], [1, 1, 1], [3], ("left", 0, 0), ("right", 0, 1)), "no layout"),
        (make([2, 0, 2], [1, 1, 1, 1], [3, 1]), "no layout"),
        (make([1, 1], [1, 0], "any"), "add up to"),
        (make([10**30, 0], 2, "any"), "row 1"),
        (make(3, 3, [10**8]), "does not fit"),
    ],
)
def test_impossible_puzzles_say_why(puzzle, reason, deduce):
    result = bsolve.check_unique(puzzle, deduce=deduce)
    assert (result.status, result.solutions) == ("none", [])
    assert reason in result.reason


@both_ways
@pytest.mark.parametrize(
    ("puzzle", "count"),
    [
        (make(5, 5, [3, 2, 2, 1, 1, 1]), 1428),
        (make(5, 5, [3, 2, 1]), 3944),
        (make([3, 0, 2, 2, 2], [3, 0, 2, 1, 3], [2, 2, 2, 1, 1, 1]), 6),
        (make([3, 0, 2, 2, 2], [3, 0, 2, 1, 3], "any", spacing="touching"), 27),
        (make([2, 0, 2], [1, 1, 1, 1], "any", spacing="touching"), 6),
        (make([2, 0, 1], [1, 1, 1], [2, 1]), 2),
        (make(3, 3, [3]), 6),
    ],
)
def test_known_counts(puzzle, count, deduce):
    result = bsolve.count_solutions(puzzle, deduce=deduce)
    assert (result.count, result.exact) == (count, True)


def test_a_limit_makes_the_count_a_lower_bound():
    result = bsolve.count_solutions(make(5, 5, [3, 2, 1]), limit=100)
    assert (result.count, result.exact) == (100, False)
    assert bsolve.count_solutions(make(3, 3, [3]), limit=7).exact


def test_two_solutions_come_with_their_differences():
    result = bsolve.check_unique(make(10, 10, [1] * 25))
    assert result.status == "multiple"
    assert result.differences == cells_of(shared_marks(result.solutions), "?")


def test_a_grid_that_can_be_cut_in_very_many_ways_is_one_solution():
    full = make([6] * 6, [6] * 6, [2] * 12 + [1] * 12, spacing="touching")
    assert bsolve.check_unique(full).status == "unique"
    assert bsolve.count_solutions(full).count == 1


def test_rows_and_columns_are_not_mixed_up():
    puzzle = bsolve.load(ROOT / "puzzles/non-square.json")
    grid = bsolve.solve(puzzle).grid
    assert (len(grid), len(grid[0])) == (8, 12)
    assert bsolve.solve(transpose(puzzle)).grid == ["".join(col) for col in zip(*grid, strict=True)]


def test_ships_come_longest_first():
    ships = bsolve.solve(make([1, 1, 1], [2, 0, 1], [2, 1], ("top", 0, 0))).ships
    assert ships == [Placement(0, 0, 2, "vertical"), Placement(2, 2, 1, "horizontal")]


@pytest.mark.parametrize("seconds", [0, 0.05])
def test_out_of_time_is_never_an_answer(seconds):
    assert bsolve.solve(HARD, time_limit=seconds).status == "undecided"
    assert bsolve.check_unique(HARD, time_limit=seconds).status == "undecided"
    assert not bsolve.count_solutions(HARD, time_limit=seconds).exact
    assert bsolve.forced_cells(HARD, time_limit=seconds).status == "undecided"
    assert bsolve.grade(HARD, time_limit=seconds).grade is None
    assert not bsolve.explain(HARD, time_limit=seconds).complete
    assert bsolve.hint(HARD, time_limit=seconds).status == "undecided"


def test_a_solution_is_kept_when_time_runs_out_between_stages(monkeypatch):
    def first_stage_only(board, stage, found, limit):
        if stage is not stages.FIRST_STAGE:
            raise bsolve.OutOfTime
        stages.add_grids(board, stage, found, limit)
        return False

    monkeypatch.setattr("bsolve.search.finder.add_grids", first_stage_only)
    result = bsolve.check_unique(make([2, 0], [1, 1], [2]), deduce=False)
    assert (result.status, result.solutions) == ("undecided", [["XX", ".."]])


def test_a_model_past_the_limit_is_refused():
    with pytest.raises(bsolve.InputError, match="too large"):
        bsolve.solve(make(200, 200, list(range(1, 60))))


def test_a_wrong_answer_raises(monkeypatch):
    monkeypatch.setattr(Frame, "ships", lambda frame, cells: [Placement(0, 0, 1)])
    with pytest.raises(bsolve.Disagreement):
        bsolve.solve(make(3, 3, [3]))


@needs_shared
@both_ways
@pytest.mark.parametrize("name", ["small", "csplib", "janko", "large", "tight", "minizinc"])
def test_corpus(name, deduce):
    for puzzle, answer in corpus(name)[:: 1 if deduce else 4]:
        if answer["status"] == "solvable":
            assert bsolve.solve(puzzle, deduce=deduce).status == "solved", puzzle.name
            continue
        result = bsolve.check_unique(puzzle, deduce=deduce)
        assert result.status == answer["status"], puzzle.name
        if answer.get("grid"):
            assert result.solutions == [answer["grid"]], puzzle.name
        if "count" in answer:
            assert bsolve.count_solutions(puzzle, deduce=deduce).count == answer["count"], puzzle.name


@needs_shared
def test_published_counts_without_hints():
    for puzzle, answer in corpus("csplib")[::16]:
        assert bsolve.count_solutions(with_hints(puzzle, [])).count == answer["count_without_hints"], puzzle.name


def test_a_large_hard_puzzle_is_proved_without_the_model(monkeypatch):
    puzzle = bsolve.generate(30, difficulty="hard", seed=5)
    by_model = bsolve.check_unique(puzzle, deduce=False)
    monkeypatch.delattr(Problem, "_finder")
    assert bsolve.check_unique(puzzle) == by_model
