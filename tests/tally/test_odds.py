"""The odds of a shot, against brute force."""

import json
from random import Random

import numpy as np
import pytest

import bsolve
from corpus import SHARED, needs_shared
from making import cells_of, make
from oracle import brute_force_fleets
from tally.checks import shares_of


def shown(grid, ships, shot):
    sunk = {cell for ship in ships if shot.issuperset(ship) for cell in ship}
    return [
        "".join("S" if (row, col) in sunk else mark if (row, col) in shot else "?" for col, mark in enumerate(marks))
        for row, marks in enumerate(grid)
    ]


@pytest.mark.parametrize("spacing", ["apart", "corners", "touching"])
@pytest.mark.parametrize("fleet", [[3, 2, 1], ["X./XX", 2]])
def test_odds_are_those_of_the_layouts_that_would_show_the_same(fleet, spacing):
    every, random = brute_force_fleets(make(4, 4, fleet, spacing=spacing)), Random(1)
    for shots in range(17):
        shot = set(random.sample([(row, col) for row in range(4) for col in range(4)], shots))
        board = shown(*random.choice(every), shot)
        grids = [grid for grid, ships in every if shown(grid, ships, shot) == board]
        found, chances = bsolve.odds(board, fleet=fleet, spacing=spacing), shares_of(grids)
        assert (found.count, found.exact, found.heat_map) == (len(grids), True, chances)
        hopes = {(row, col): chances[row][col] for row, col in cells_of(board, "?") if chances[row][col]}
        assert found.best == max(hopes, key=hopes.get, default=None)


@pytest.mark.parametrize("board", ["XX./...", "S??/???", "?.?/.?.", "?"])
def test_shots_that_no_layout_fits(board):
    found = bsolve.odds(board, fleet=[2])
    assert not found
    assert (found.count, found.exact, found.heat_map, found.best) == (0, True, None, None)


def test_a_board_may_be_an_array():
    assert bsolve.odds(np.array([list("?X?"), list("?.?")]), fleet=np.array([2])) == bsolve.odds("?X?/?.?", fleet="2")


@pytest.mark.parametrize(("board", "words"), [(["??", "?"], "row 2 has 1"), ("?o", "B1"), (7, "rows"), ([], "0x0")])
def test_a_bad_board_is_refused(board, words):
    with pytest.raises(bsolve.InputError, match=words):
        bsolve.odds(board)


@needs_shared
def test_the_corpus_of_shots():
    for case in map(json.loads, (SHARED / "corpus/shots.jsonl").read_text().splitlines()):
        if sum(row.count("?") for row in case["board"]) < 88:
            found, (row, col) = bsolve.odds(case["board"], fleet=case["fleet"], spacing=case["spacing"]), case["cell"]
            assert found.count == case["layouts"]
            assert found.heat_map[row][col] == case["layouts_with_cell"] / case["layouts"]
