"""Estimates, against exact counts."""

from itertools import islice
from random import Random
from threading import Event

import numpy as np
import pytest

import bsolve
from bsolve.search.listing import Unit
from bsolve.tally.estimate import _combine
from making import counts_only, make
from oracle import brute_force, small_random_variant
from tally.checks import estimated, is_covered, loose_cases


def test_intervals_and_margins_mostly_hold_the_truth():
    results = []
    for seed, (puzzle, truth) in enumerate(islice(loose_cases(1), 8)):
        if found := estimated(puzzle, 1000, seed):
            assert found.high - found.low > 10
            results.append(is_covered(found, truth))
    assert len(results) >= 6
    assert min(map(sum, zip(*results, strict=True))) >= len(results) - 1


def test_variants_are_estimated_without_bias():
    tried = 0
    for seed in range(60):
        puzzle = small_random_variant(Random(seed))
        if puzzle.fleet != "any" and (grids := brute_force(puzzle)):
            tried += 1
            assert estimated(puzzle, 20_000, by=Unit.GRID).middle == pytest.approx(len(grids), rel=0.05), seed
    assert tried > 20


def test_a_fleet_of_any_ships_is_estimated():
    # The 0-1 matrices with two in each line (OEIS A001499).
    found = estimated(make([2] * 8, [2] * 8, "any", spacing="touching"), 2000, by=Unit.GRID)
    assert found.middle == pytest.approx(187_530_840, rel=0.03)


def test_past_the_memory_cap_the_count_is_estimated_to_one_per_cent(monkeypatch):
    puzzle = make(8, 8, [5, 4, 3, 3, 2])
    truth = bsolve.count_solutions(puzzle, heat_map=True)
    monkeypatch.setattr("bsolve.tally.reckoning.MEMORY_CAP", 2**16)
    found = bsolve.count_solutions(puzzle, heat_map=True)
    assert not found.exact
    assert 1000 < found.count < found.low <= truth.count <= found.high <= 1.011 * found.estimate
    assert np.abs(np.subtract(found.heat_map, truth.heat_map)).max() <= found.heat_map_error <= 0.02


def test_a_total_that_a_few_runs_carry_is_no_estimate():
    even = np.log(np.random.default_rng(1).uniform(1, 2, 100))
    assert _combine(even, np.zeros((100, 1)))
    assert _combine(np.append(even, 5), np.zeros((101, 1))) is None
    assert _combine(even[:20], np.zeros((20, 1))) is None


def test_a_stopped_count_has_no_heat_map():
    (stop := Event()).set()
    found = bsolve.count_solutions(counts_only(bsolve.random_layout(15, seed=1)), heat_map=True, stop=stop)
    assert not found
    assert (found.exact, found.heat_map, found.estimate, found.heat_map_error) == (False, None, None, None)
