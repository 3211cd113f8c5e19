from concurrent.futures import ThreadPoolExecutor

import pytest

import bsolve
from bsolve.puzzle.grid import symmetries
from making import make, mirror, transpose, with_hints
from oracle import brute_force

GRADES = list(bsolve.Grade)


def canonical(puzzle):
    return tuple(min(symmetries(bsolve.solve(puzzle).grid)))


@pytest.mark.parametrize("grade", GRADES)
def test_the_grade_is_exact_and_no_hint_is_spare(grade):
    for puzzle in bsolve.generate_many(6 if grade in GRADES[:3] else 2, difficulty=grade, seed=1):
        assert bsolve.grade(puzzle).grade == puzzle.meta["grade"] == grade
        for hint in puzzle.hints:
            harder = bsolve.grade(with_hints(puzzle, (other for other in puzzle.hints if other != hint))).grade
            assert harder is None or GRADES.index(harder) > GRADES.index(grade)


@pytest.mark.parametrize("seed", range(12))
def test_brute_force_finds_one_solution_even_without_certifying(seed):
    puzzle = bsolve.generate("5x6", "3,2,1,1", seed=seed, hide_counts=seed, certify=False)
    assert len(brute_force(puzzle)) == 1
    assert (puzzle.rows + puzzle.cols).count(None) == seed


def test_the_default_is_a_medium_classic_puzzle_with_its_seed_recorded():
    puzzle = bsolve.generate()
    assert (puzzle.height, puzzle.fleet, puzzle.meta["grade"]) == (10, [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], "medium")
    assert bsolve.generate(seed=puzzle.meta["seed"]) == puzzle
    assert bsolve.generate().meta["seed"] != puzzle.meta["seed"]


def test_meta_makes_any_puzzle_of_a_batch_again():
    last = list(bsolve.generate_many(4, 8, seed=5, hide_counts=2, max_hints=3))[-1]
    options = dict(last.meta)
    assert options.pop("version") == bsolve.__version__
    assert bsolve.generate(8, last.fleet, difficulty=options.pop("grade"), **options) == last
    assert len(last.hints) <= 3


def test_seeds_give_separate_streams_and_names():
    puzzles = [puzzle for seed in (-1, 0, 1, 2) for puzzle in bsolve.generate_many(5, seed=seed, difficulty="easy")]
    assert len({puzzle.name for puzzle in puzzles}) == len(set(map(canonical, puzzles))) == 20


def test_an_executor_does_not_change_the_puzzles():
    with ThreadPoolExecutor(2) as pool:
        assert list(bsolve.generate_many(12, 6, seed=3, executor=pool)) == list(bsolve.generate_many(12, 6, seed=3))


def test_a_small_board_gives_each_solution_once_and_then_says_so():
    layouts = {tuple(min(symmetries(grid))) for grid in brute_force(make(4, 4, [3, 1]))}
    made = []
    with pytest.raises(bsolve.InputError, match="run out"):
        made += bsolve.generate_many(len(layouts) + 1, 4, [3, 1], difficulty="easy", seed=1)
    assert sorted(map(canonical, made)) == sorted(layouts)


def test_excluded_solutions_do_not_come_back_however_turned():
    first, second, third = bsolve.generate_many(3, "6x7", seed=2, hide_counts=2)
    exclude = [mirror(transpose(first)), bsolve.solve(second).grid[::-1]]
    assert bsolve.generate("6x7", seed=2, hide_counts=2, exclude=exclude) == third


def test_a_tight_fleet_gets_a_puzzle_at_the_nearest_grade():
    puzzle = bsolve.generate(9, [1] * 25, seed=1)
    assert bsolve.solve(puzzle).grid == ["X.X.X.X.X", "........."] * 4 + ["X.X.X.X.X"]
    assert puzzle.meta["grade"] == bsolve.grade(puzzle).grade


@pytest.mark.parametrize(
    ("size", "fleet", "options", "message"),
    [
        (4, [5], {}, "does not fit"),
        (3, [1] * 5, {}, "cannot all be kept apart"),
        (5, [4, 4, 3, 2], {}, "does not fit"),
        (3, [1], {"difficulty": "hard"}, "grade hard"),
        (3, [1], {"difficulty": "extreme"}, "grade extreme"),
        (3, [1], {"difficulty": "fiendish"}, "choose from"),
        (3, [1], {"hide_counts": 7}, "6 counts"),
        (3, [1], {"hide_counts": 6, "max_hints": 0}, "at most 0 hints"),
        (201, None, {}, "limit"),
        (None, None, {"from_board": ["X.", ".X"]}, "not a legal layout"),
        (None, [1], {"from_board": ["XX", ".."]}, "not a legal layout"),
        (None, None, {"from_board": ["XX", ".."], "difficulty": "hard"}, "from this board"),
    ],
)
def test_a_request_that_cannot_be_met_is_an_error(size, fleet, options, message):
    with pytest.raises(bsolve.InputError, match=message):
        bsolve.generate(size, fleet, seed=1, **options)


def test_running_out_of_time_is_its_own_error():
    with pytest.raises(bsolve.OutOfTime):
        bsolve.generate(30, difficulty="extreme", time_limit=0)


@pytest.mark.parametrize("grade", GRADES[:4])
def test_a_drawn_layout_becomes_the_solution(grade):
    grid = bsolve.random_layout(10, seed=3).grid
    puzzle = bsolve.generate(from_board=grid, difficulty=grade, seed=1)
    assert (bsolve.check_unique(puzzle).solutions, bsolve.grade(puzzle).grade) == ([grid], grade)
