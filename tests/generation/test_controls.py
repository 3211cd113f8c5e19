import inspect
import json
from collections import Counter
from dataclasses import fields
from threading import Event

import numpy as np
import pytest

import bsolve
from bsolve.generation import making, stream
from bsolve.generation.request import Options, Request
from making import with_hints

BOARD = [".XXX....", ".......X", "X..X...X", "X.......", "X...XX..", "X.......", "...X..X.", ".X.X...."]
GRADES = list(bsolve.Grade)


def cells(puzzle):
    return {(hint.row, hint.col) for hint in puzzle.hints}


def hints_by_ship(puzzle):
    return [len(cells(puzzle) & set(ship.cells)) for ship in bsolve.solve(puzzle).ships]


def is_harder_without(puzzle, dropped):
    kept = [hint for hint in puzzle.hints if (hint.row, hint.col) not in dropped]
    grade = bsolve.grade(with_hints(puzzle, kept)).grade
    return grade is None or GRADES.index(grade) > GRADES.index(puzzle.meta["grade"])


def test_every_option_shows_in_the_signatures_and_to_type_checkers():
    names = [field.name for field in fields(Request)]
    assert list(inspect.signature(bsolve.generate).parameters) == names
    assert set(inspect.signature(bsolve.generate_many).parameters) == {*names, "count", "executor", "jobs"}
    assert Options.__annotations__ == {name: Request.__annotations__[name] for name in names[2:]}


@pytest.mark.parametrize("grade", ["easy", "medium"])
def test_hints_are_given_as_published_puzzles_give_them(grade):
    puzzles = list(bsolve.generate_many(150, difficulty=grade, seed=1, certify=False))
    kinds = Counter(hint.kind for puzzle in puzzles for hint in puzzle.hints)
    assert kinds.total() <= 3.7 * len(puzzles)
    assert kinds["water"] >= 0.2 * kinds.total() and kinds["single"] <= 0.15 * kinds.total()
    assert max(max(hints_by_ship(puzzle)) for puzzle in puzzles) == 1
    shares = np.mean([[list(map("X".__eq__, row)) for row in bsolve.solve(puzzle).grid] for puzzle in puzzles], axis=0)
    assert shares.min() > 0.05 and shares.max() < 0.45


def test_an_expert_needs_at_most_three_what_ifs():
    for puzzle in bsolve.generate_many(4, difficulty="expert", seed=2, certify=False):
        assert 1 <= sum(step.level == 5 for step in bsolve.explain(puzzle).steps) <= 3


def test_a_long_search_gives_way_to_a_fresh_draft_with_more_work_allowed(monkeypatch):
    usual = bsolve.generate(8, difficulty="expert", seed=1)
    monkeypatch.setattr(making, "_FIRST_WORK", 1e-7)
    monkeypatch.setattr(making, "_WORK_GROWTH", 10)
    rationed = bsolve.generate(8, difficulty="expert", seed=1)
    assert rationed != usual and bsolve.grade(rationed).grade == "expert"


def test_a_large_expert_needs_few_what_ifs_too():
    puzzle = bsolve.generate(16, difficulty="expert", seed=1)
    explanation = bsolve.explain(puzzle)
    assert explanation.grade == "expert" and sum(step.level == 5 for step in explanation.steps) <= 3


def test_the_stream_depends_on_the_request():
    requests = [{"difficulty": "easy"}, {}, {"difficulty": "hard"}, {"max_hints": 9}, {"hide_counts": 1}]
    grids = {tuple(bsolve.solve(bsolve.generate(seed=1, **request)).grid) for request in requests}
    assert len(grids) == len(requests)
    assert bsolve.generate(seed=1) == bsolve.generate("10x10", "classic", difficulty="medium", seed=1, certify=False)


def test_a_batch_has_one_grade_and_outlasts_unlucky_indices(monkeypatch):
    def unlucky_at_medium(recipe, grade, index, *rest):
        return None if grade == "medium" and index not in (1, 9, 10) else making.make(recipe, grade, index, *rest)

    monkeypatch.setattr(stream, "make", unlucky_at_medium)
    made = [(puzzle.meta["grade"], puzzle.meta["index"]) for puzzle in bsolve.generate_many(3, seed=1)]
    assert made == [("medium", 1), ("medium", 9), ("medium", 10)]


@pytest.mark.parametrize("grade", GRADES[:4])
def test_a_puzzle_with_no_hints_at_each_grade(grade):
    puzzle = bsolve.generate(difficulty=grade, max_hints=0, seed=1)
    assert (puzzle.hints, bsolve.grade(puzzle).grade) == ([], grade)


@pytest.mark.parametrize(("least", "most", "grade"), [(1, 2, "easy"), (2.1, None, "medium"), (3, 3.9, "hard")])
def test_a_range_of_scores_settles_the_grade(least, most, grade):
    for puzzle in bsolve.generate_many(3, min_score=least, max_score=most, seed=1, certify=False):
        grading = bsolve.grade(puzzle)
        assert grading.grade == grade and least <= grading.score <= (most or 6)


@pytest.mark.parametrize(
    ("asked", "allowed"),
    [
        ("water,middle", {"water", "middle"}),
        (["water"], {"water"}),
        ("Ship", {"ship"}),
        ("end, single", {"top", "bottom", "left", "right", "single"}),
    ],
)
def test_only_the_kinds_asked_for_are_given(asked, allowed):
    puzzles = list(bsolve.generate_many(8, hint_kinds=asked, seed=1))
    assert set() < {hint.kind for puzzle in puzzles for hint in puzzle.hints} <= allowed
    assert all(is_harder_without(puzzle, {cell}) for puzzle in puzzles for cell in cells(puzzle))


@pytest.mark.parametrize(("height", "width"), [(10, 10), (7, 9)])
def test_symmetric_hints_have_no_pair_to_spare(height, width):
    for puzzle in bsolve.generate_many(10, (height, width), symmetric=True, seed=1):
        assert max(hints_by_ship(puzzle)) <= 1
        for row, col in cells(puzzle):
            pair = {(row, col), (height - 1 - row, width - 1 - col)}
            assert pair <= cells(puzzle) and is_harder_without(puzzle, pair)


@pytest.mark.parametrize(("needs", "grade"), [("Blocked-Middle", "easy"), ("only places", "medium")])
def test_a_technique_is_needed_at_its_own_grade(needs, grade):
    puzzle, name = bsolve.generate(needs=needs, seed=1), needs.lower().replace("-", " ")
    assert bsolve.grade(puzzle).grade == grade and name in bsolve.grade(puzzle).techniques
    assert name in [step.technique for step in bsolve.explain(puzzle).steps]


def test_a_setter_chooses_the_hidden_counts_and_the_hint_cells():
    forbidden = [(row, col) for row in range(4, 8) for col in range(4)]
    for seed in range(5):
        choices = {"pin": "b1,H8", "forbid": forbidden, "hide_rows": "1,8", "hide_cols": [2], "hide_counts": 1}
        puzzle = bsolve.generate(from_board=BOARD, seed=seed, **choices)
        assert bsolve.check_unique(puzzle).solutions == [BOARD]
        assert {(0, 1), (7, 7)} <= cells(puzzle) and cells(puzzle).isdisjoint(forbidden)
        assert puzzle.rows[0] is puzzle.rows[7] is puzzle.cols[2] is None
        assert (puzzle.rows + puzzle.cols).count(None) == 4
        assert all(is_harder_without(puzzle, {cell}) for cell in cells(puzzle) - {(0, 1), (7, 7)})


def test_meta_records_every_choice():
    choices = {"pin": [(1, 2)], "forbid": "A1", "hide_cols": "c", "hint_kinds": "end water", "symmetric": True}
    puzzle = bsolve.generate(8, min_score=2, max_hints=8, **choices)
    meta = json.loads(puzzle.to_json())["meta"]
    del meta["version"]
    assert bsolve.generate(8, difficulty=meta.pop("grade"), **meta) == puzzle


def test_numpy_numbers_are_numbers():
    given = {"seed": 1, "index": 2, "max_hints": 5, "hide_counts": 1, "hide_rows": [3], "pin": [[1, 2]]}
    [puzzle] = bsolve.generate_many(np.int64(1), np.int8(8), **{name: np.array(value) for name, value in given.items()})
    assert puzzle.to_json() == bsolve.generate(8, **given).to_json()


def test_a_drawn_board_may_be_an_array():
    array = np.array([[mark == "X" for mark in row] for row in BOARD])
    assert bsolve.generate(from_board=array, seed=1) == bsolve.generate(from_board=BOARD, seed=1)


def test_a_stop_ends_a_batch():
    stop = Event()
    puzzles = bsolve.generate_many(5, seed=1, stop=stop)
    next(puzzles)
    stop.set()
    with pytest.raises(bsolve.OutOfTime, match="stopped"):
        next(puzzles)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_score": 3, "max_score": 2}, "above the most"),
        ({"min_score": 2.5, "difficulty": "easy"}, "easy puzzles score between 1 and 2"),
        ({"min_score": 7}, "between 1 and 6"),
        ({"max_score": float("nan")}, "a score is a number"),
        ({"needs": "deep what-if", "difficulty": "hard"}, "at least expert"),
        ({"needs": "onli places"}, 'did you mean "only places"'),
        ({"needs": "digit sum"}, "another kind of puzzle"),
        ({"hide_cols": "A", "variant": "regions"}, "no column counts"),
        ({"hint_kinds": "watter"}, 'did you mean "water"'),
        ({"hint_kinds": ""}, "at least one kind"),
        ({"pin": "K1"}, "A to J"),
        ({"pin": "3"}, "not a cell"),
        ({"pin": [(10, 0)]}, "0 to 9"),
        ({"pin": "A1", "forbid": "J10", "symmetric": True}, "both pinned and forbidden"),
        ({"pin": "A1,C3", "max_hints": 1}, "2 hints are pinned"),
        ({"hide_rows": "0"}, "1 to 10"),
        ({"hide_counts": 1, "variant": "minesweeper"}, "has 0 counts"),
        ({"variant": "shapes", "fleet": "classic"}, "needs a bent ship"),
        ({"seed": 1.5}, "whole number"),
        ({"from_board": BOARD, "pin": "B1", "hint_kinds": "water"}, "B1"),
        ({"from_board": ["X..", "...", "..X"], "max_hints": 0}, "at most 0 hints"),
    ],
)
def test_a_control_that_cannot_be_met_is_named(options, message):
    with pytest.raises(bsolve.InputError, match=message):
        bsolve.generate(**options)
