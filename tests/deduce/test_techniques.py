from collections import Counter
from functools import cache
from random import Random

import pytest

import bsolve
from bsolve.bitboard.forms import starts_of
from bsolve.bitboard.position import Position
from bsolve.bitboard.survey import ban, survey
from bsolve.deduce import phrases
from bsolve.deduce.closure import deduce, usable
from bsolve.deduce.moves import is_news
from bsolve.deduce.narration import tell_move
from bsolve.deduce.techniques import TECHNIQUES
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.faults import plain_faults
from bsolve.puzzle.grid import transposed
from bsolve.puzzle.words import listed
from making import make
from oracle import brute_force, small_random_puzzle, small_random_variant

BY_NAME = {technique.name: technique for technique in TECHNIQUES}
_ = None


def varied(rows, cols, fleet, **clues):
    return make(rows, cols, fleet).model_copy(update=clues)


def outlined(first_row):
    return [{"row": 0, "col": col, "kind": kind} for col, kind in enumerate(first_row.split())]


# For each technique: a puzzle, the marks before, and the marks after it alone has swept the board.
EXAMPLES = {
    "given piece": (make(3, 3, [2], ("left", 1, 1)), "???/?X?/???", "?.?/.XX/?.?"),
    "corners": (make(3, 3, [2]), "???/?X?/???", ".?./?X?/.?."),
    "no bend": (make(3, 3, [2, 1], spacing="corners"), "XX?/???/???", "XX?/..?/???"),
    "full line": (make([1, _], 3, [1]), "X??/???", "X../???"),
    "forced line": (make([2, _], 3, [1, 1]), "?.?/???", "X.X/???"),
    "blocked middle": (make(3, 3, [3], ("middle", 1, 1)), "???/.X?/???", "?X?/.X?/?X?"),
    "cell count": (varied(2, 3, [2], minesweeper=[{"row": 0, "col": 0, "count": 1}]), ".X?/???", ".X?/..?"),
    "digit sum": (varied([7], 4, [1, 1], weights=[[3, 1, 4, 5]]), "????", "X.X."),
    "unusable outline": (varied(1, 4, [2], outlines=outlined("right left left right")), "????", "..??"),
    "filled outline": (varied(1, 4, [2], outlines=outlined("single left")), "?X??", ".XX?"),
    "corner contact": (make(3, 3, ["X./XX"]), "?.?/.X?/??X", "..?/.X?/??X"),
    "cap": (make(1, 6, [2, 1]), "?XX???", ".XX.??"),
    "must grow": (make(1, 4, [2]), "X???", "XX??"),
    "middle by count": (make([_, 2, _], 3, [3], ("middle", 1, 1)), "???/?X?/???", "?X?/?X?/?X?"),
    "too long a join": (make(1, 7, [2, 2]), "??X?X??", "??X.X??"),
    "no duplicate": (make(1, 7, [2, 1]), "X.?.???", "X...???"),
    "finish the ship": (make(1, 6, [4]), "?X????", "?XXX??"),
    "nothing fits": (make(1, 6, [3]), "??.???", "...???"),
    "only places": (make(1, 7, [3, 3]), "???.???", "XXX.XXX"),
    "overlap": (make(1, 5, [4]), "?????", "?XXX?"),
    "common water": (make(2, 4, [3, 1]), "????/?.??", "????/...."),
    "joint placement": (make(1, 8, [3, 3]), "????????", "?XX??XX?"),
    "tight fit": (make(1, 10, [4, 4]), "??????????", "?XXX??XXX?"),
    "hidden count": (make([1, _], 3, [1]), "???/???", "???/..."),
    "shared corners": (make([2, _], 3, [2]), "???/???", "???/?.?"),
    "finish the line": (make([3], 4, [3]), "????", "?XX?"),
    "starving spot": (make([2, _], 3, [1, 1]), "???/???", "X.X/..."),
    "ownership": (make(1, 9, [4, 2]), "?XX??.???", "?XXX?.?X?"),
    "no room left": (make([3, 1], 4, [3, 1], spacing="corners"), "????/????", "?XX?/?..?"),
    "spoilt count": (varied(1, 4, [2], regions=[{"cells": [[0, 0], [0, 1]], "count": 1}]), "????", ".?X?"),
    "cross-counting": (make([1, 1, _], [1, 1, _], [1, 1], spacing="touching"), "???/???/..?", "??./??./..?"),
    "band capacity": (make([3, 3], 5, "any"), "?????/?????", "X.X.X/X.X.X"),
    "area": (make(3, 3, [3, 1, 1]), "???/???/???", "X?X/???/X?X"),
    "wasted room": (make(3, 3, [3, 3]), "???/???/???", "X?X/?.?/X?X"),
    "singles by line": (make([1, _, _], 4, [2, 1]), "?.?./..../?.??", "?.?./..../..??"),
}


def marked(puzzle, marks):
    position = Position.of(puzzle)
    rows = marks.split("/")
    assert position.settle(position.frame.read(rows, "X"), position.frame.read(rows, "."))
    position.take_stock()
    return position


@pytest.mark.parametrize("name", sorted(BY_NAME.keys() - {"fleet list"}))
def test_each_technique_alone(name):
    puzzle, before, after = EXAMPLES[name]
    position = marked(puzzle, before)
    assert position.settle(*BY_NAME[name].sweep(position))
    assert "/".join(position.frame.grid(position.ship, position.open)) == after


def test_the_fleet_list_notices_one_ship_too_many():
    position = marked(make(1, 6, [2, 1]), "X.X.??")
    technique = BY_NAME["fleet list"]
    [step] = tell_move(position, (technique, None), technique.sweep(position))
    assert step.text == "There are 2 singles (A1 and C1), more than the fleet has."


def crowded(random):
    """A fleet that all but fills its board, with some of its counts."""
    height, width, fleet = random.choice(
        [(4, 5, [4, 2, 2, 1, 1]), (5, 5, [3, 3, 2, 2, 1, 1]), (2, 7, [3, 1, 1]), (4, 4, ["X./XX", 2, 1, 1])]
    )
    grid = random.choice(layouts(height, width, tuple(fleet)))
    rows, cols = (
        [line.count("X") if random.random() < 0.7 else None for line in lines] for lines in (grid, transposed(grid))
    )
    return make(rows, cols, fleet)


@cache
def layouts(height, width, fleet):
    return brute_force(make(height, width, list(fleet)))


def positions(seed):
    """Part-way positions of a small puzzle, some of them spoilt, each with the solutions that it still has."""
    random = Random(seed)
    puzzle = small_random_variant(random, side=4) if seed % 2 else small_random_puzzle(random, side=6)
    if seed % 5 == 0:
        puzzle = crowded(random)
    if any(plain_faults(puzzle)):
        return
    start = Position.of(puzzle)
    frame = start.frame
    solutions = [frame.read(grid) for grid in brute_force(puzzle)]
    for _ in range(6):
        layout = random.choice(solutions) if solutions else 0
        known = frame.full & random.getrandbits(frame.size) & (random.getrandbits(frame.size) | -random.getrandbits(1))
        if random.random() < 0.3:
            layout ^= 1 << random.randrange(frame.size)
        position = start.copy()
        if position.settle(known & layout, known & ~layout):
            if random.random() < 0.5:
                deduce(position, 1, Deadline())
            if random.random() < 0.8:
                position.take_stock()
            yield position, [s for s in solutions if not s & position.water and not position.ship & ~s]


def test_no_technique_removes_a_solution_in_any_position():
    fired = Counter()
    for seed in range(300):
        for position, solutions in positions(seed):
            for technique in usable(position.rules, 4):
                found = [technique.sweep(position)]
                for subject in technique.subjects(position):
                    found.append(marks := technique.apply(position, subject))
                    if is_news(position, marks):
                        fired[technique.name] += 1
                        steps = tell_move(position.copy(), (technique, subject), marks)
                        assert all(step.text.endswith(".") and len(step.text) <= 200 for step in steps)
                for ship, water in found:
                    assert all(not ship & ~s and not water & s for s in solutions), (seed, technique.name)
    assert fired.keys() == BY_NAME.keys()


@pytest.mark.parametrize("level", [1, 3, 4])
def test_the_order_of_steps_does_not_change_where_a_level_stalls(level):
    """This also shows that the special cases find nothing that the general techniques miss."""
    random = Random(level)
    for puzzle in bsolve.generate_many(25, 8, difficulty="hard", hide_counts=level - 1, seed=level, certify=False):
        puzzle = puzzle.model_copy(update={"hints": puzzle.hints[random.randrange(2) :]})
        at_once, shuffled = Position.of(puzzle), Position.of(puzzle)
        assert deduce(at_once, level, Deadline(), thorough=True)
        shuffled.take_stock()
        while moves := [
            marks
            for technique in usable(shuffled.rules, level)
            for subject in technique.subjects(shuffled)
            if is_news(shuffled, marks := technique.apply(shuffled, subject))
        ]:
            assert shuffled.settle(*random.choice(moves))
            shuffled.take_stock()
        assert (shuffled.ship, shuffled.water) == (at_once.ship, at_once.water)


def test_a_board_that_deduction_finishes_meets_every_clue():
    """`Problem` takes such a board as proved. Each is a solution, or one with a cell or two changed."""
    verdicts = Counter()
    for seed in range(400):
        random = Random(seed)
        puzzle = small_random_variant(random, random.choice(["apart", "corners"]), side=4)
        if any(plain_faults(puzzle)):
            continue
        frame = Position.of(puzzle).frame
        solutions = [frame.read(grid) for grid in brute_force(puzzle)]
        unclued = (
            brute_force(make(frame.height, frame.width, puzzle.fleet[:2], spacing="corners"))
            if seed % 8 == 0 and puzzle.fleet != "any"
            else []
        )
        boards = solutions[:3] + [frame.read(grid) for grid in unclued[:: len(unclued) // 20 + 1]]
        for ship in boards + [board ^ frame.full & 1 << random.randrange(frame.size) for board in boards * 4]:
            position = Position.of(puzzle)
            stands = position.settle(ship, frame.full ^ ship) and deduce(position, 4, Deadline())
            assert stands == (ship in solutions), seed
            verdicts[stands] += 1
    assert min(verdicts[True], verdicts[False]) > 500


def test_a_ship_on_a_spot_that_is_ruled_out_is_a_contradiction():
    for fleet, marks in (([2, 1], "XX.?/...?"), (["X./XX", 1], "XX.?/X..?")):
        position = Position.of(make(2, 4, fleet))
        cover, rows = position.frame.read(marks.split("/")), marks.split("/")
        ban(position, {position.fleet[0]: starts_of(position.frame, position.fleet[0], [cover])})
        position.settle(cover, position.frame.read(rows, "."))
        assert not deduce(position, 4, Deadline())


def test_a_survey_leaves_its_position_as_it_was():
    position = Position.of(make(1, 4, [2, 1]))
    position.settle(0b011, 0b100)
    assert survey(position).spots.keys() == position.missing.keys() == {2, 1}
    position.take_stock()
    assert survey(position).spots.keys() == {1}


def test_digits_too_large_to_list_still_settle_what_their_size_shows():
    position = Position.of(varied([900_001], 4, "any", weights=[[1_000_000, 900_000, 500_000, 1]]))
    assert deduce(position, 1, Deadline())
    assert position.frame.grid(position.ship, position.open) == [".X.X"]


def test_a_long_list_is_cut_short():
    cells = [f"A{row}" for row in range(1, 100, 2)]
    text = phrases.brief(f"so {listed(cells)} are water")
    assert 180 < len(text) < 200
    assert text.startswith("so A1, A3, ")
    assert text.endswith(" and others are water")
