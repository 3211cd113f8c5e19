"""Small puzzles never get past the first stage, so each stage is run by itself here."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bsolve
from bsolve.cpsat.model import build_model
from bsolve.cpsat.stages import IN_ORDER, LEARNING, RELAXED, SHADOWS, Stage, add_grids
from bsolve.puzzle.deadline import Deadline
from bsolve.search.problem import Problem
from making import make
from oracle import brute_force, small_random_puzzle, small_random_variant


@pytest.mark.parametrize(
    "stage", [IN_ORDER, LEARNING, RELAXED, SHADOWS], ids=["in order", "learning", "relaxed", "shadows"]
)
@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    seed=st.integers(0, 10**9), deduce=st.booleans(), maker=st.sampled_from([small_random_puzzle, small_random_variant])
)
def test_each_stage_finds_what_brute_force_finds(stage, seed, deduce, maker):
    puzzle = maker(Random(seed))
    grids, deadline, found = brute_force(puzzle), Deadline(60), {}
    position = Problem(puzzle, techniques=deduce).opening(deadline)
    if not position:
        assert not grids
        return
    assert add_grids(build_model(position, deadline), Stage(stage, 100), found, len(grids) + 1)
    assert sorted(map(position.frame.grid, found)) == sorted(grids)


@pytest.mark.parametrize(
    "puzzle",
    [make(5, 5, [3, 3, 1, 1, 1, 1]), make(5, 4, [3, 2, 2, 1, 1], ("top", 0, 0)), make(4, 4, ["X./XX", "X./XX", 1, 1])],
)
def test_a_tight_fleet_is_tiled_with_no_solution_lost(puzzle, monkeypatch):
    monkeypatch.setattr("bsolve.cpsat.redundant._TIGHT", 0)
    assert sorted(layout.grid for layout in bsolve.solutions(puzzle)) == brute_force(puzzle) != []
