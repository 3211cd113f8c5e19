import json
import re
from collections import Counter
from random import Random

import numpy as np
import pytest

import bsolve
from bsolve import Hint
from bsolve.bitboard.position import Position
from bsolve.deduce.closure import deduce
from bsolve.puzzle.clues import hinted_marks
from bsolve.puzzle.deadline import Deadline
from bsolve.search.problem import Problem
from corpus import ROOT, SHARED, corpus, needs_shared
from making import cells_of, make, orientations, shared_marks, with_hints
from oracle import brute_force, small_random_puzzle, small_random_variant

WEEK = list(bsolve.load_all(ROOT / "puzzles/week.jsonl"))
CLASSIC = bsolve.load(ROOT / "puzzles/classic.json")
SOLVED = bsolve.solve(CLASSIC).grid
each_day = pytest.mark.parametrize("puzzle", WEEK, ids=lambda puzzle: puzzle.name)


def replayed(puzzle, steps):
    """The marks that the hints and the top-level steps give. No cell may be settled twice."""
    marks = {cell: mark for mark in "X." for cell in cells_of(hinted_marks(puzzle), mark)}
    for step in steps:
        assert step.ship or step.water
        for mark, cells in (("X", step.ship), (".", step.water)):
            assert marks.keys().isdisjoint(cells)
            marks |= dict.fromkeys(cells, mark)
    return ["".join(marks.get((row, col), "?") for col in range(puzzle.width)) for row in range(puzzle.height)]


def assert_ends_in_contradiction(steps):
    assert all(not step.steps and step.technique != "contradiction" for step in steps[:-1])
    assert steps[-1].technique == "contradiction" or steps[-1].steps
    assert_suppositions_fail(steps[-1])


def assert_suppositions_fail(step):
    for case in step.steps:
        if case.technique == "suppose":
            assert_ends_in_contradiction(case.steps)
        else:
            assert case.focus
            assert not (case.ship or case.water or case.steps)


def assert_readable(steps):
    """No step is long, or offers five alternatives."""
    for step in steps:
        assert len(step.text) <= 200
        assert not re.search(r"([A-Z]\d[-+\w]*, ){3}[A-Z]\d[-+\w]* or [A-Z]\d", step.text)
        if step.level == 5 and step.technique != "suppose":
            assert_suppositions_fail(step)
        assert_readable(step.steps)


@pytest.mark.parametrize("seed", range(400))
def test_explanations_reach_what_brute_force_finds(seed):
    puzzle = small_random_variant(Random(seed), side=4) if seed % 2 else small_random_puzzle(Random(seed), side=6)
    grids = brute_force(puzzle)
    explanation = bsolve.explain(puzzle)
    assert explanation.status == ["none", "unique", "multiple"][min(len(grids), 2)]
    assert explanation.grade == bsolve.grade(puzzle).grade
    if not explanation.complete:
        assert puzzle.spacing == "touching"
        assert "where ships may touch" in explanation.summary
    elif grids:
        assert replayed(puzzle, explanation.steps) == explanation.marks == shared_marks(grids)
        assert_readable(explanation.steps)
    else:
        assert_ends_in_contradiction(explanation.steps)


@each_day
def test_each_step_is_an_easiest_one(puzzle):
    explanation = bsolve.explain(puzzle)
    assert explanation.grade == puzzle.meta["grade"]
    position = Position.of(puzzle)
    for step in explanation.steps:
        if step.level > 1:
            easier = position.copy()
            deduce(easier, step.level - 1, Deadline())
            assert easier.open == position.open
        position.settle(position.frame.mask(step.ship), position.frame.mask(step.water))
        assert_suppositions_fail(step)
    assert replayed(puzzle, explanation.steps) == bsolve.solve(puzzle).grid


def test_every_supposition_fails_and_its_plain_steps_follow_from_the_board_as_told():
    puzzle, checked = WEEK[-1], Counter()

    def told(step):
        return [Hint(row=r, col=c, kind=kind) for kind in ("ship", "water") for r, c in getattr(step, kind)]

    def check(steps, hints, depth):
        for step in steps:
            if step.level == 1:
                position = Position.of(with_hints(puzzle, hints))
                stands = deduce(position, 1, Deadline())
                assert not stands or (
                    step.technique != "contradiction"
                    and not position.open & position.frame.mask(step.ship + step.water)
                )
                checked["step", min(depth, 1)] += 1
            for case in step.steps if step.level == 5 else ():
                assumed = hints + told(case)
                # A case of several places supposes more than its cells.
                if {*case.focus} <= {(hint.row, hint.col) for hint in assumed}:
                    assert bsolve.solve(with_hints(puzzle, assumed), deduce=False).status == "none"
                    checked["case"] += 1
                check(case.steps, assumed, depth + 1)
            hints = hints + told(step)

    steps = bsolve.explain(puzzle).steps
    assert any(step.technique == "case split" for step in steps)
    check(steps, list(puzzle.hints), 0)
    assert len(checked) == 3


def test_a_contradiction_keeps_only_the_steps_that_it_rests_on():
    puzzle = make([0, None, None, 2], [None, None, None, 0, None], "any", ("single", 2, 1))
    assert [step.text for step in bsolve.explain(with_hints(puzzle, [*puzzle.hints])).steps] == [
        "B3 is a single, so A2-C2, A3, C3 and A4-C4 are water.",
        "Column D has a count of 0, so all of it is water.",
        "Row 4 needs 2 ship cells, but has room for only 1.",
    ]


@each_day
def test_the_grade_and_score_do_not_depend_on_orientation(puzzle):
    gradings = [bsolve.grade(turned) for turned in orientations(puzzle)]
    assert all(grading == gradings[0] for grading in gradings)
    assert gradings[0].grade == puzzle.meta["grade"]
    assert int(gradings[0].score) == list(bsolve.Grade).index(gradings[0].grade) + 1


@pytest.mark.parametrize(("name", "status"), [("ambiguous", "multiple"), ("impossible", "none")])
def test_a_puzzle_that_is_not_unique_has_no_grade_and_a_hint_says_so_first(name, status):
    puzzle = bsolve.load(ROOT / f"puzzles/{name}.json")
    grading, advice = bsolve.grade(puzzle), bsolve.hint(puzzle)
    assert (grading.status, grading.grade, advice.status) == (status, None, status)
    assert advice.text.startswith("The puzzle has")


@each_day
def test_following_hints_solves_the_puzzle(puzzle):
    steps = []
    while (advice := bsolve.hint(puzzle, replayed(puzzle, steps))).steps:
        assert not advice.wrong
        assert advice.nudge.startswith("Look at")
        steps += advice.steps
    assert replayed(puzzle, steps) == bsolve.solve(puzzle).grid
    assert "finished" in advice.text


def test_a_wrong_mark_is_named_but_not_in_a_nudge():
    row, col = cells_of(SOLVED, ".")[0]
    marks = ["".join("X" if (r, c) == (row, col) else "?" for c in range(10)) for r in range(10)]
    advice = bsolve.hint(CLASSIC, marks)
    assert (advice.wrong, advice.steps) == ([(row, col)], [])
    assert f"{'ABCDEFGHIJ'[col]}{row + 1}" in advice.text
    assert f"{'ABCDEFGHIJ'[col]}{row + 1}" not in advice.nudge
    assert "means water" not in advice.text


def test_full_marks_that_fail_are_told_what_a_dot_means():
    assert "`.` means water" in bsolve.hint(CLASSIC, ["." * 10] * 10).text


def test_a_mark_that_some_solution_has_is_not_wrong():
    puzzle = make([2, 0, 1], [1, 1, 1], [2, 1])
    assert bsolve.hint(puzzle, ["X??", "???", "???"]).wrong == []
    assert bsolve.hint(puzzle, ["?.?", "???", "???"]).wrong == [(0, 1)]
    assert "none has them all" in bsolve.hint(puzzle, ["X?X", "???", "???"]).text


@pytest.mark.parametrize("marks", [["???"], ["?" * 10] * 9 + ["?" * 9], ["!" * 10] * 10])
def test_bad_marks_are_refused(marks):
    with pytest.raises(bsolve.InputError):
        bsolve.hint(CLASSIC, marks)


@needs_shared
@pytest.mark.parametrize(("name", "stride"), [("janko", 5), ("csplib", 40), ("digital", 2)])
def test_published_puzzles_are_explained_to_the_end(name, stride):
    for puzzle, answer in corpus(name)[::stride]:
        explanation = bsolve.explain(puzzle)
        assert replayed(puzzle, explanation.steps) == (answer.get("grid") or bsolve.solve(puzzle).grid)
        assert_readable(explanation.steps)


@needs_shared
def test_published_variants_are_explained_to_the_end():
    for puzzle, answer in corpus("variants")[::3]:
        if answer.get("grid") and puzzle.height <= 10 and not (puzzle.minesweeper or puzzle.lighthouses):
            assert replayed(puzzle, bsolve.explain(puzzle).steps) == answer["grid"]


@needs_shared
def test_a_fleet_that_tiles_the_board_is_explained_by_its_area():
    explanation = bsolve.explain(bsolve.load(SHARED / "samples/puzzlink/noqx_9x9.url"))
    assert explanation
    assert explanation.steps[0].technique == "area"


@pytest.mark.parametrize("name", ["digital", "minesweeper", "lighthouses", "regions", "retrograde", "tetrominoes"])
def test_a_variant_scores_the_same_with_rows_and_columns_swapped(name):
    puzzle = bsolve.load(ROOT / f"puzzles/{name}.json")
    kinds = {"top": "left", "bottom": "right", "top-right": "bottom-left"}
    kinds |= {after: before for before, after in kinds.items()}
    data = json.loads(puzzle.to_json())
    data["rows"], data["cols"] = data["cols"], data["rows"]
    for clue in (clue for key in ("hints", "outlines", "minesweeper", "lighthouses") for clue in data.get(key, ())):
        clue["row"], clue["col"] = clue["col"], clue["row"]
        if "kind" in clue:
            clue["kind"] = kinds.get(clue["kind"], clue["kind"])
    for region in data.get("regions", ()):
        region["cells"] = [cell[::-1] for cell in region["cells"]]
    if puzzle.weights:
        data["weights"] = np.array(puzzle.weights).T
    assert bsolve.grade(puzzle).score
    assert bsolve.grade(bsolve.Puzzle.model_validate(data)) == bsolve.grade(puzzle)


def test_spots_that_stay_ruled_out_do_not_make_an_explanation_easier_than_its_grade():
    hints = [("water", 0, 2), ("right", 1, 8), ("bottom", 2, 2), ("right", 4, 2), ("right", 4, 9), ("left", 6, 6)]
    puzzle = make([1, 5, 1, 0, 5, 0, 3, 0, 5, 0], [2, 1, 4, 0, 1, 1, 2, 4, 3, 2], "classic", *hints, ("water", 8, 0))
    assert bsolve.explain(puzzle).grade == bsolve.grade(puzzle).grade == "hard"


def test_an_expert_takes_few_what_ifs_and_only_where_the_direct_techniques_stall():
    for puzzle in bsolve.generate_many(6, 10, difficulty="expert", seed=1, certify=False, jobs=1):
        trials = [step for step in bsolve.explain(puzzle).steps if step.level == 5]
        position = Position.of(puzzle)
        for step in trials:
            deduce(position, 4, Deadline(), thorough=True)
            assert position.open
            position.settle(position.frame.mask(step.ship), position.frame.mask(step.water))
        assert 1 <= len(trials) <= 3


def test_scores_spread_over_their_grade():
    for number, grade in enumerate(["easy", "medium"], 1):
        made = bsolve.generate_many(20, 10, difficulty=grade, seed=1, certify=False, jobs=1)
        scores = [bsolve.grade(puzzle).score for puzzle in made]
        assert number < min(scores) < max(scores) - 0.3 < max(scores) < number + 1


def test_marks_may_be_a_numpy_array():
    board = np.array([[mark == "X" for mark in row] for row in SOLVED])
    assert "finished" in bsolve.hint(CLASSIC, board).text
    assert bsolve.hint(CLASSIC, np.full((10, 10), -1)) == bsolve.hint(CLASSIC)
    assert not bsolve.hint(CLASSIC, ~board)


def test_a_first_step_does_not_wait_for_the_forced_cells(monkeypatch):
    monkeypatch.delattr(Problem, "forced")
    advice = bsolve.hint(make([0, 1, 1], 3, [2]), ["???", "???", "??."])
    assert (advice.status, advice.steps[0].technique) == ("multiple", "full line")
