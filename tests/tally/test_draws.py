"""Random layouts, against the uniform law."""

from collections import Counter
from random import Random

import numpy as np
import pytest

import bsolve
from making import counts_only, make
from oracle import brute_force, brute_force_fleets, small_random_variant

SPACINGS = ["apart", "corners", "touching"]


@pytest.fixture(params=["one throw at a time", "volleys", "no throws"])
def means(request, monkeypatch):
    if request.param == "volleys":
        monkeypatch.setattr("bsolve.tally.darts._THROWN_BY_HAND", 0)
    elif request.param == "no throws":
        monkeypatch.setattr("bsolve.tally.darts._MOST_CROWDED", -1)


def assert_uniform(drawn, every):
    """Chi-squared, within four standard deviations."""
    tally, expected = Counter(drawn), len(drawn) / len(every)
    assert set(tally) == set(every)
    assert sum((seen - expected) ** 2 / expected for seen in tally.values()) < len(every) + 4 * (2 * len(every)) ** 0.5


@pytest.mark.parametrize("spacing", SPACINGS)
@pytest.mark.parametrize(("size", "fleet"), [((2, 4), [2, 1]), ((3, 4), ["X./XX", 3]), ((1, 9), [2, 2, 1])])
def test_every_placing_of_the_ships_is_equally_likely(means, size, fleet, spacing):
    every = [frozenset(map(tuple, ships)) for _, ships in brute_force_fleets(make(*size, fleet, spacing=spacing))]
    drawn = list(bsolve.random_layouts(12 * len(every), size, fleet, spacing=spacing, seed=1))
    assert all(layout.uniform for layout in drawn)
    assert_uniform([frozenset(ship.cells for ship in layout.ships) for layout in drawn], every)


@pytest.mark.parametrize(
    "puzzle",
    [
        make(2, 4, [2, 1, 1], spacing="touching"),
        make(4, 4, [3, 1], ("ship", 1, 1)),
        make([2, 1, 2, 1], [1, 2, 2, 1], "any", spacing="touching"),
        make([3, 0, 2, 2, 2], [3, 0, 2, 1, 3], [2, 2, 2, 1, 1, 1]),
    ],
)
def test_every_grid_of_a_puzzle_is_equally_likely(means, puzzle):
    every = list(map(tuple, brute_force(puzzle)))
    assert_uniform([tuple(layout.grid) for layout in bsolve.random_layouts(1200, puzzle=puzzle, seed=1)], every)


def test_variant_puzzles_are_drawn_from():
    for seed in range(40):
        puzzle = small_random_variant(Random(seed))
        if grids := brute_force(puzzle):
            assert all(
                drawn.uniform and drawn.grid in grids for drawn in bsolve.random_layouts(3, puzzle=puzzle, seed=1)
            )
        else:
            with pytest.raises(bsolve.InputError):
                bsolve.random_layout(puzzle=puzzle)


@pytest.mark.parametrize("spacing", SPACINGS)
@pytest.mark.parametrize("fleet", ["classic", "hasbro", "tetrominoes"])
def test_the_usual_boards_are_uniform(fleet, spacing):
    assert bsolve.random_layout(10, fleet, spacing=spacing, seed=1).uniform


def test_a_draw_says_when_it_is_not_uniform(monkeypatch):
    assert not bsolve.random_layout(30, seed=1).uniform
    monkeypatch.setattr("bsolve.tally.reckoning._MOST_LISTED", 10)
    monkeypatch.setattr("bsolve.tally.estimate._SIZES", [100])
    puzzle = counts_only(bsolve.random_layout(15, seed=2))
    assert not bsolve.random_layout(puzzle=puzzle, seed=1).uniform


@pytest.mark.parametrize(
    ("size", "fleet", "spacing"),
    [(9, {5: 1, 4: 2, 3: 3, 2: 4, 1: 5}, "apart"), (7, "classic", "apart"), (6, {3: 12}, "touching")],
)
def test_tight_fleets_are_placed(size, fleet, spacing):
    layout = bsolve.random_layout(size, fleet, spacing=spacing, seed=1)
    assert bsolve.validate(layout.ships, fleet, spacing=spacing, size=size).valid


def test_a_seed_gives_the_same_layouts_however_many_are_asked_for():
    many = list(bsolve.random_layouts(np.int64(30), seed=np.int32(4)))
    assert [bsolve.random_layout(seed=4), *many[1:20]] == list(bsolve.random_layouts(20, seed=4))
    assert len({tuple(layout.grid) for layout in many}) == 30


def test_what_cannot_be_drawn_is_refused():
    with pytest.raises(bsolve.InputError, match="does not fit on a 6x6"):
        bsolve.random_layout(6, {4: 9}, spacing="touching")
    with pytest.raises(bsolve.InputError, match="its own size"):
        bsolve.random_layouts(1, 5, puzzle=make(3, 3, [1]))
