"""What a program that calls bsolve may rely on."""

import inspect
import json
import pickle
import typing
from copy import deepcopy
from pathlib import Path
from threading import Event

import numpy as np
import pydantic
import pytest

import bsolve
from bsolve import Hint, Placement, Puzzle
from bsolve.puzzle.clues import CLUE_KEYS
from making import make
from small_puzzles import AMBIGUOUS, IMPOSSIBLE, SOLUTION, UNIQUE

GOOD, SEVERAL, NONE = map(Puzzle.model_validate, (UNIQUE, AMBIGUOUS, IMPOSSIBLE))
FUNCTIONS = [value for name in bsolve.__all__ if inspect.isfunction(value := getattr(bsolve, name))]
OF_A_PUZZLE = [function for function in FUNCTIONS if function.__code__.co_varnames[0] == "puzzle"]
JOBS = ["solve", "check_unique", "count_solutions", "forced_cells", "grade", "explain", "hint", "diagnose"]
by_name = {"ids": lambda function: function.__name__}


@pytest.mark.parametrize("job", JOBS)
def test_a_result_that_says_no_or_undecided_is_false(job):
    run = getattr(bsolve, job)
    assert run(GOOD)
    assert not run(NONE)
    assert not run(make(20, 20, [5, 4, 3]), time_limit=0)
    assert bool(run(SEVERAL)) is (job in ("solve", "count_solutions", "forced_cells"))
    assert json.loads(run(GOOD).to_json()).keys() == run(GOOD).__dataclass_fields__.keys()


def test_a_count_is_true_at_its_limit_and_false_when_cut_short():
    stop = Event()
    endless = make(10, 10, [4, 3, 2, 1])
    assert bsolve.count_solutions(endless, limit=5)
    calls = iter(range(3))
    cut = bsolve.count_solutions(endless, stop=stop, constraints=lambda *_: next(calls, None) is None and stop.set())
    assert cut.count > 0
    assert not cut


def test_a_wrong_answer_and_a_failed_packing_are_false():
    assert bsolve.validate(["XX"], fleet=[2])
    assert not bsolve.validate(["XX"], fleet=[1])
    assert not bsolve.validate(["XX", "XX"], fleet=[2, 2], spacing="touching", time_limit=0)
    assert bsolve.solve_packing([2, 2], 2, 2)
    assert not bsolve.solve_packing([2, 2, 2], 2, 3)


def test_numpy_values_work_as_numbers_and_lists_do():
    grid = np.array([[mark == "X" for mark in row] for row in SOLUTION])
    one = np.int64(1)
    puzzle = Puzzle(
        rows=grid.sum(1),
        cols=list(grid.sum(0)),
        fleet=np.array([1, 3, 2, 1]),
        hints=[Hint(row=one - 1, col=one, kind="left"), {"row": one, "col": np.uint8(5), "kind": "top"}],
        regions=[{"cells": np.argwhere(grid), "count": grid.sum()}],
        weights=np.ones(grid.shape, int),
    )
    assert Puzzle.model_validate_json(puzzle.to_json()) == puzzle
    assert SOLUTION in [layout.grid for layout in bsolve.solutions(puzzle)]
    assert bsolve.validate(grid, {np.int32(3): one, 2: one, 1: 2 * one}, size=np.array(grid.shape))
    assert bsolve.count_ships(grid) == bsolve.count_ships(grid.astype(float)) == 4
    assert bsolve.validate([Placement(one, one, 2 * one, "vertical")], [2]).to_json()
    assert bsolve.count_solutions(SEVERAL, limit=one).count == 1
    assert bsolve.generate(6 * one, seed=one) == bsolve.generate(6, seed=1)
    assert bsolve.random_layout(6 * one, np.array([3, 2]), seed=one) == bsolve.random_layout(6, [3, 2], seed=1)
    assert bsolve.reduce_packing(np.array([2, 1]), one, 3 * one) == bsolve.reduce_packing([2, 1], 1, 3)


@pytest.mark.parametrize("count", [np.True_, np.float64(1.5), np.int64(-2)], ids=str)
def test_numpy_values_are_refused_as_their_twins_are(count):
    with pytest.raises(pydantic.ValidationError):
        Puzzle(rows=[count], cols=[1], fleet=[1])


def test_a_puzzle_is_hashable_and_stays_as_it_was_checked():
    puzzle = Puzzle.model_validate(UNIQUE | {"meta": {"a": [1]}, "weights": [[1] * 6] * 4})
    copies = puzzle, deepcopy(puzzle), pickle.loads(pickle.dumps(puzzle)), puzzle.model_copy(update={"name": "example"})
    assert len({*copies, GOOD}) == 2
    for copy in copies:
        for listed in (copy.rows, copy.fleet, copy.hints, copy.weights[0]):
            with pytest.raises(TypeError, match="model_copy"):
                listed.append(1)


@pytest.mark.parametrize(
    "change", [{"hints": [Hint(row=9, col=0, kind="water")]}, {"rows": [1]}, {"fleet": [0]}, {"hint": []}], ids=str
)
def test_a_changed_puzzle_is_checked(change):
    with pytest.raises(pydantic.ValidationError):
        GOOD.model_copy(update=change)


def test_a_changed_puzzle_is_tidied_like_a_new_one():
    assert GOOD.model_copy(update={"fleet": [1, 1, 2, 3], "spacing": "APART"}) == GOOD


def test_a_direction_is_read_or_refused():
    assert Placement(0, 0, 3, "VERTICAL").cells == ((0, 0), (1, 0), (2, 0))
    assert Placement(0, 0, 1, "vertical") == Placement(0, 0, 1)
    with pytest.raises(bsolve.InputError, match="horizontal, vertical"):
        Placement(0, 0, 3, "down")


@pytest.mark.parametrize("function", OF_A_PUZZLE, **by_name)
@pytest.mark.parametrize(("stranger", "advice"), [("puzzle.json", r"bsolve\.load\("), (UNIQUE, "model_validate")])
def test_a_path_or_dict_in_place_of_a_puzzle_is_told_what_to_call(function, stranger, advice):
    with pytest.raises(bsolve.InputError, match=advice):
        function(stranger)


@pytest.mark.parametrize("function", FUNCTIONS, **by_name)
def test_signatures_can_be_read_and_a_time_limit_comes_with_a_stop(function):
    parameters = inspect.signature(function).parameters
    assert typing.get_type_hints(function).keys() == {*parameters, "return"}
    assert ("stop" in parameters) == ("time_limit" in parameters)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"fleet": ["X./.X"]}, r'"X\./\.X" is in more than one piece'),
        ({"fleet": ["X/XX"]}, "differ in length"),
        ({"fleet": ["X" * 51 + "/" + "X" * 51]}, "limit of 100 cells"),
        ({"weights": [[1] * 6] * 3}, "weights has 3 rows, but the board is 4x6"),
        ({"weights": [[1] * 5] * 4}, r"weights\[0\] has 5 numbers"),
        ({"weights": [[10**7] * 6] * 4}, "less than or equal to 1000000"),
        ({"minesweeper": [{"row": 4, "col": 0, "count": 1}]}, "minesweeper number at row 4, col 0 is outside"),
        ({"lighthouses": [{"row": 0, "col": 6, "count": 1}]}, "lighthouse at row 0, col 6 is outside"),
        ({"regions": [{"cells": [[0, 0], [0, 6]], "count": 1}]}, r"regions\[0\] at row 0, col 6 is outside"),
        ({"regions": [{"cells": [[0, 0], [0, 0]], "count": 1}]}, "lists a cell twice"),
        ({"outlines": [{"row": 0, "col": 0, "kind": "water"}]}, r"outlines\[0\] must show a piece"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_clue_is_named(change, message):
    with pytest.raises(pydantic.ValidationError, match=message):
        Puzzle.model_validate(UNIQUE | change)


def test_only_a_variant_is_written_as_version_2():
    assert "version" not in Puzzle.model_validate(UNIQUE | {"version": 2, "regions": []}).to_json()
    assert json.loads(Puzzle.model_validate(UNIQUE | {"fleet": ["XX/X."]}).to_json())["version"] == 2


def test_every_list_of_clues_has_a_kind():
    """A new key must become a type of clue, which mypy then makes each layer handle."""
    others = {"version", "name", "meta", "fleet", "spacing", "weights"}
    assert Puzzle.model_fields.keys() - others == set(CLUE_KEYS.values())


def test_boards_print_as_text_and_show_as_pictures():
    solution, heat = bsolve.solve(GOOD), bsolve.count_solutions(SEVERAL, heat_map=True)
    assert str(GOOD).splitlines()[-1].split() == ["1", "?", "?", "2", "0", "2"]
    assert str(solution) == str(next(bsolve.solutions(GOOD)))
    assert [line.split()[1:].count("·") for line in str(solution).splitlines()[1:5]] == [3, 5, 4, 5]
    assert "50" in str(heat)
    assert all("<svg" in thing._repr_svg_() for thing in (GOOD, solution, heat, bsolve.random_layout(seed=1)))
    assert str(bsolve.solve(NONE)).startswith("No solution")
    assert bsolve.solve(NONE)._repr_svg_() is None


@pytest.mark.parametrize("counts", [[1, 0, 1], np.array([1, 0, 1]), [1, -1, 1], np.array([1, np.nan, 1])], ids=str)
def test_iterators_are_read_whole(counts):
    hints = iter([{"row": 0, "col": 0, "kind": "single"}])
    region = bsolve.Region(cells=zip(*np.nonzero(np.eye(3)), strict=True), count=2)
    puzzle = Puzzle(rows=counts, cols=iter(counts), fleet=map(int, "11"), hints=hints, regions=[region])
    assert (len(puzzle.hints), puzzle.fleet, region.cells) == (1, [1, 1], ((0, 0), (1, 1), (2, 2)))
    assert bsolve.check_unique(puzzle).solutions == [["X..", "...", "..X"]]


def test_numpy_values_reach_json_as_numbers():
    assert '"meta":{"seed":3}' in GOOD.model_copy(update={"meta": {"seed": np.int64(3)}}).to_json()
    assert "[[0, 0]]" in bsolve.validate(["X"], [1], shapes={(np.int64(0), np.int64(0)): "top"}).to_json()
    assert Hint.model_validate({"row": np.int64(1), "col": 0, "kind": "TOP"}) == Hint(row=1, col=0, kind="top")


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: bsolve.validate(Path("board.txt")), "load_board"),
        (lambda: bsolve.count_ships(bsolve.solve(GOOD)), "pass its grid"),
        (lambda: bsolve.validate(SOLUTION, GOOD), "puzzle=puzzle"),
        (lambda: bsolve.solve(GOOD, time_limit=None), "0 seconds or more"),
        (lambda: bsolve.solve(GOOD, stop=True), "threading.Event"),
        (lambda: bsolve.solve(SEVERAL, constraints=lambda _, board: sum(board.cells[0]) == 5), "model.add"),
    ],
)
def test_a_slip_in_a_call_gets_advice(call, advice):
    with pytest.raises(bsolve.InputError, match=advice):
        call()
