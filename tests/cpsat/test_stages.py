"""Small puzzles never get past the first stage, so each stage is run by itself here."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bsolve.cpsat.search import IN_ORDER, LEARNING, RELAXED, Stage, add_grids
from bsolve.puzzle.deadline import Deadline
from bsolve.search.searching import model_of
from bsolve.search.solve import opening
from oracle import brute_force, small_random_puzzle


@pytest.mark.parametrize("stage", [IN_ORDER, LEARNING, RELAXED], ids=["in order", "learning", "relaxed"])
@settings(derandomize=True, deadline=None, max_examples=300)
@given(seed=st.integers(0, 10**9), deduce=st.booleans())
def test_each_stage_finds_what_brute_force_finds(stage, seed, deduce):
    puzzle = small_random_puzzle(Random(seed))
    grids, deadline, found = brute_force(puzzle), Deadline(60), {}
    position = opening(puzzle, deadline, deduce)
    if isinstance(position, str):
        assert not grids
        return
    assert add_grids(model_of(position, deadline, deduce), Stage(stage, None), found, len(grids) + 1)
    assert sorted(map(position.frame.grid, found)) == sorted(grids)
