"""The reduction from bin packing, checked against brute force in both directions."""

from itertools import product
from random import Random

import pytest

from bsolve import InputError, count_solutions, read_packing, reduce_packing, solve, solve_packing, validate
from oracle import brute_force


def packings(items, bins, capacity):
    """Each way to give every item a bin."""
    return [
        homes
        for homes in product(range(bins), repeat=len(items))
        if all(sum(size for size, home in zip(items, homes, strict=True) if home == b) <= capacity for b in range(bins))
    ]


def instance(seed):
    random = Random(seed)
    items = [random.randint(1, 5) for _ in range(random.randint(1, 6))]
    bins = random.randint(1, 3)
    return items, bins, max(1, -(-sum(items) // bins) + random.choice([-1, 0, 0, 0, 1]))


@pytest.mark.parametrize("seed", range(80))
def test_the_puzzle_is_solvable_exactly_when_the_items_fit(seed):
    items, bins, capacity = instance(seed)
    fits = bool(packings(items, bins, capacity))
    puzzle = reduce_packing(items, bins, capacity)
    assert None not in puzzle.rows + puzzle.cols
    assert solve(puzzle).status == ("solved" if fits else "none")
    packing = solve_packing(items, bins, capacity)
    assert packing.status == ("solved" if fits else "none")
    if fits:
        assert sorted(size for held in packing.bins for size in held) == sorted(items)
        assert len(packing.bins) == bins
        assert max(map(sum, packing.bins)) <= capacity


@pytest.mark.parametrize(("items", "bins", "capacity"), [([2, 1, 1], 2, 2), ([3, 2, 2, 1], 2, 4), ([2, 2, 2], 2, 3)])
def test_with_no_slack_solutions_and_packings_match_one_to_one(items, bins, capacity):
    puzzle = reduce_packing(items, bins, capacity)
    grids = []
    for homes in packings(items, bins, capacity):
        bands = [[".." * home + "X" + ".." * (bins - 1 - home)] * size for size, home in zip(items, homes, strict=True)]
        grid = [row for band in bands for row in (*band, "." * puzzle.width)][:-1]
        assert validate(grid, puzzle=puzzle).valid
        held = [[size for size, home in zip(items, homes, strict=True) if home == b] for b in range(bins)]
        assert read_packing(items, bins, capacity, grid).bins == held
        grids.append(grid)
    assert sorted(grids) == brute_force(puzzle)
    assert count_solutions(puzzle).count == len(grids)


def test_plain_misfits_are_named():
    assert "larger than the capacity" in solve_packing([5, 1], 2, 4).reason
    assert "add up to 9" in solve_packing([3, 3, 3], 2, 4).reason


@pytest.mark.parametrize(
    ("items", "bins", "capacity", "message"),
    [
        ([], 1, 1, "at least one item"),
        ([0], 1, 1, "whole number"),
        ([1.5], 1, 2, "whole number"),
        ([1], 0, 1, "number of bins"),
        ([1], 10**9, 10**9, "limit is 200"),
        ([500], 1, 3, "larger than the capacity"),
    ],
)
def test_bad_instances_are_refused(items, bins, capacity, message):
    with pytest.raises(InputError, match=message):
        reduce_packing(items, bins, capacity)


def test_the_largest_puzzle_is_at_the_limit():
    assert reduce_packing([100, 99], 1, 199).height == 200
    with pytest.raises(InputError, match="201x1"):
        reduce_packing([100, 100], 1, 200)


def test_a_board_that_is_no_solution_gives_no_packing():
    with pytest.raises(InputError, match="not a solution"):
        read_packing([1, 1], 2, 1, ["X..", "...", "X.."])
