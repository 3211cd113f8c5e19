from random import Random

import pytest

import bsolve
from bsolve.bitboard.position import Position
from bsolve.deduce.closure import deduce
from bsolve.explanation.coaching import plain_tips, short_cuts, walk_tips
from bsolve.puzzle.deadline import Deadline
from bsolve.search.problem import Problem
from corpus import ROOT
from making import shared_marks
from oracle import brute_force, small_random_puzzle, small_random_variant

WEEK = list(bsolve.load_all(ROOT / "puzzles/week.jsonl"))


def small(seed):
    random = Random(seed)
    spacing = random.choice(["apart", "apart", "corners"])
    return (small_random_variant if seed % 2 else small_random_puzzle)(random, spacing, side=4)


def is_open(tip, position):
    mask = position.frame.mask
    return not (mask(tip.ship) & ~position.ship or mask(tip.water) & ~position.water)


def settle(position, step):
    assert position.settle(position.frame.mask(step.ship), position.frame.mask(step.water))


def assert_follows_from_its_premises(tip, position, solutions):
    mask = position.frame.mask
    for ship in solutions:
        if not (mask(tip.ship) & ~ship or mask(tip.water) & ship):
            assert not (mask(tip.step.ship) & ~ship or mask(tip.step.water) & ship)


@pytest.mark.parametrize("puzzle", WEEK, ids=lambda puzzle: puzzle.name)
def test_each_tip_of_the_walk_is_open_in_its_turn_and_rests_on_few_marks(puzzle):
    position = Position.of(puzzle)
    tips, complete = walk_tips(Problem(puzzle), Deadline())
    for tip in tips:
        assert is_open(tip, position)
        assert tip.step.level > 1 or len(tip.ship) + len(tip.water) <= 20
        settle(position, tip.step)
    assert complete
    assert position.frame.grid(position.ship, position.open) == bsolve.solve(puzzle).grid


def test_tips_follow_from_their_premises_and_miss_no_level_1_move():
    for seed in range(160):
        puzzle, random = small(seed), Random(seed)
        if not (grids := brute_force(puzzle)):
            continue
        position = Position.of(puzzle)
        frame = position.frame
        solutions = [frame.read(grid) for grid in grids]
        plain, (walk, complete) = plain_tips(puzzle, grids[0]), walk_tips(Problem(puzzle), Deadline())
        for tip in plain + walk + short_cuts(puzzle, grids[0], [], Deadline()):
            assert_follows_from_its_premises(tip, position, solutions)
        for tip in walk:
            settle(position, tip.step)
        assert complete
        assert frame.grid(position.ship, position.open) == shared_marks(grids), seed
        # The sets of marks that a digit sum may rest on are too many to list.
        for _ in range(0 if puzzle.weights else 8):
            marked, known = Position.of(puzzle), random.getrandbits(frame.size) & frame.full
            marked.settle(known & solutions[0], known & ~solutions[0])
            by_engine = marked.copy()
            deduce(by_engine, 1, Deadline())
            for _ in range(frame.size):
                for tip in plain:
                    if tip.step.level == 1 and is_open(tip, marked):
                        settle(marked, tip.step)
            assert marked.open == by_engine.open, seed
