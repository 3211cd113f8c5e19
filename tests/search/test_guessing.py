"""The chances that guide the guesses on large boards."""

from random import Random

import numpy as np
import pytest

import bsolve
from bsolve.bitboard.placements import legal_spots
from bsolve.bitboard.position import Position
from bsolve.deduce.closure import DEEPEST, deduce
from bsolve.puzzle.deadline import Deadline
from bsolve.search.guessing import Guesser
from bsolve.search.likelihood import Beliefs
from making import make, transpose, with_hints
from oracle import brute_force_fleets


def chances_of(puzzle, rounds):
    position = Position.of(puzzle)
    return Beliefs(position, Deadline(60)).fit(position, legal_spots(position), rounds)


@pytest.mark.parametrize("standing", [False, True])
@pytest.mark.parametrize("hints", [[], [("ship", 0, 5)], [("water", 0, 3), ("right", 0, 9)]])
def test_on_one_line_the_chances_are_exact(hints, standing):
    puzzle = make([9], 15, [3, 3, 3], *hints)
    puzzle = transpose(puzzle) if standing else puzzle
    fleets = list(brute_force_fleets(puzzle))
    expected = np.zeros((2, puzzle.height, puzzle.width, 4))
    for _, ships in fleets:
        for ship in ships:
            expected[int(standing), *min(ship), len(ship)] += 1 / len(fleets)
    assert len(fleets) > 1
    assert chances_of(puzzle, 60) == pytest.approx(expected, abs=1e-4)


def test_the_expected_ships_meet_the_fleet_and_the_counts_that_are_shown():
    whole = bsolve.generate(20, seed=1, certify=False)
    puzzle = whole.model_copy(update={"hints": [], "rows": [None, None, *whole.rows[2:]]})
    chances = chances_of(puzzle, 100)
    cells = np.zeros((20, 20))
    for (down, row, col, length), chance in np.ndenumerate(chances):
        cells[row : row + (length if down else 1), col : col + (1 if down else length)] += chance * (length > 0)
    assert chances.sum((0, 1, 2)) == pytest.approx(np.bincount(puzzle.fleet), abs=0.05)
    assert cells.sum(1)[2:] == pytest.approx(puzzle.rows[2:], abs=0.05)
    assert cells.sum(0) == pytest.approx(puzzle.cols, abs=0.05)


def test_a_large_draft_is_shown_to_have_two_solutions():
    whole = bsolve.generate(50, seed=3, certify=False)
    draft = with_hints(whole, Random(3).sample(whole.hints, 2 * len(whole.hints) // 3))
    first, second = bsolve.check_unique(draft).solutions
    assert first != second
    assert bsolve.validate(first, puzzle=draft) and bsolve.validate(second, puzzle=draft)


def test_the_guess_at_a_finished_position_is_that_position():
    position, deadline = Position.of(make([2, 0], [1, 1, 0], [2])), Deadline(60)
    assert deduce(position, DEEPEST, deadline) and not position.missing
    guess = next(iter(Guesser(position, (), deadline)))
    assert guess.frame.grid(guess.ship) == ["XX.", "..."]
