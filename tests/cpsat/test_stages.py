"""Small puzzles never get past the first stage, so each stage is run by itself here."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bsolve.cpsat.model import build_model
from bsolve.cpsat.stages import IN_ORDER, LEARNING, RELAXED, Stage, add_grids
from bsolve.puzzle.deadline import Deadline
from bsolve.search.problem import Problem
from oracle import brute_force, small_random_puzzle, small_random_variant


@pytest.mark.parametrize("stage", [IN_ORDER, LEARNING, RELAXED], ids=["in order", "learning", "relaxed"])
@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    seed=st.integers(0, 10**9), deduce=st.booleans(), make=st.sampled_from([small_random_puzzle, small_random_variant])
)
def test_each_stage_finds_what_brute_force_finds(stage, seed, deduce, make):
    puzzle = make(Random(seed))
    grids, deadline, found = brute_force(puzzle), Deadline(60), {}
    position = Problem(puzzle, techniques=deduce).opening(deadline)
    if not position:
        assert not grids
        return
    assert add_grids(build_model(position, deadline), Stage(stage, 100), found, len(grids) + 1)
    assert sorted(map(position.frame.grid, found)) == sorted(grids)
