"""Exact counts and heat maps, by each method, against brute force, the model and published figures."""

import json
import subprocess
import sys
from math import comb
from random import Random

import pytest

import bsolve
from bsolve.bitboard.position import Position
from bsolve.puzzle.deadline import Deadline
from bsolve.search.listing import Unit, choices_of
from bsolve.search.problem import Problem
from bsolve.tally import keys
from bsolve.tally.boards import Debts
from bsolve.tally.choices import Choices, OutOfReach, cells_of
from bsolve.tally.sweep import Sweep
from bsolve.tally.tree import Tree
from corpus import ROOT, corpus, needs_shared
from making import counts_only, make, with_hints
from oracle import brute_force, brute_force_fleets, small_random_puzzle, small_random_variant
from tally.checks import shares_of

NO_HURRY = Deadline(600)


def small_case(seed):
    puzzle = (small_random_variant if seed % 2 else small_random_puzzle)(Random(seed))
    if seed % 4 or puzzle.height * puzzle.width > 16:
        return puzzle
    return puzzle.model_copy(update={"rows": [None] * puzzle.height, "cols": [None] * puzzle.width})


def assert_lists(tally, choices, fleets):
    """The tally has just these (grid, ships), each once, and the cover that they give."""
    assert tally.count == len(fleets)
    if fleets:
        frame, position = choices.frame, choices.position
        found = tally.solutions(range(tally.count), NO_HURRY)
        assert len(set(map(frozenset, found))) == len(fleets)
        grids = [tuple(frame.grid(cells_of(picks) | position.done)) for picks in found]
        assert sorted(grids) == sorted(grid for grid, _ in fleets)
        cover = tally.cover(NO_HURRY)
        for row, col in frame.cells(position.open):
            assert cover.get(row * frame.stride + col, 0) == sum(grid[row][col] == "X" for grid in grids)


@pytest.mark.parametrize("first", range(0, 400, 50))
def test_the_sweep_and_the_tree_match_brute_force(first, monkeypatch):
    if first % 100:
        # Keys of several words, as on a large board.
        monkeypatch.setattr(keys, "_BITS", 9)
    for seed in range(first, first + 50):
        problem = Problem(small_case(seed), techniques=seed % 3 == 0)
        fleets = brute_force_fleets(problem.puzzle)
        if position := problem.opening(NO_HURRY):
            choices, _ = choices_of(problem, position, Unit.SHIPS)
            assert_lists(Sweep(choices, NO_HURRY), choices, fleets)
            if choices.is_bound:
                assert_lists(Tree(Debts(choices, NO_HURRY), NO_HURRY, 10**6, False), choices, fleets)


@pytest.mark.parametrize("by", ["grid", "ships"])
@pytest.mark.parametrize("means", ["usual", "without the model", "the model alone"])
def test_counts_and_heat_maps_match_brute_force(by, means, monkeypatch):
    if means == "without the model":
        monkeypatch.setattr("bsolve.search.count.worth_listing_first", lambda *_: 0)
    for seed in range(1000, 1100):
        puzzle = small_case(seed)
        grids = brute_force(puzzle) if by == "grid" else [grid for grid, _ in brute_force_fleets(puzzle)]
        found = bsolve.count_solutions(puzzle, by=by, heat_map=True, deduce=means != "the model alone")
        assert (found.count, found.exact, found.by, found.estimate) == (len(grids), True, by, None), seed
        assert found.heat_map == (shares_of(grids) if grids else None), seed


@pytest.mark.parametrize("spacing", ["apart", "corners", "touching"])
def test_many_small_ships_match_brute_force(spacing):
    puzzle = make(3 if spacing == "touching" else 5, 4, [2, 2, 2, 1, 1, 1], spacing=spacing)
    choices = Choices(Position.of(puzzle))
    assert_lists(Sweep(choices, NO_HURRY), choices, brute_force_fleets(puzzle))


def test_constraints_may_allow_one_cut_of_a_grid_and_not_another():
    def no_ship_lies_across(model, board):
        model.new_bool_var("free")
        for placement, used in board.placements.items():
            if placement.direction == "horizontal":
                model.add(used == 0)

    puzzle = make(3, 2, [2, 2], spacing="touching")
    assert bsolve.count_solutions(puzzle, by="ships", constraints=lambda *_: None).count == 11
    assert bsolve.count_solutions(puzzle, by="ships", constraints=no_ship_lies_across).count == 4


@pytest.mark.parametrize(
    ("puzzle", "count"),
    [
        (make(8, 8, [5, 4, 3, 3, 2]), 16_546_192),
        (make(12, 12, [1] * 40, spacing="touching"), comb(144, 40)),
        (make(9, 9, "any", spacing="touching"), 2**81),
        (make(8, 8, "any", spacing="touching"), 2**64),
        (make([6] * 11, 12, "any", spacing="touching"), comb(12, 6) ** 11),
    ],
)
def test_large_counts_are_whole_and_exact(puzzle, count):
    found = bsolve.count_solutions(puzzle, by="grid" if puzzle.fleet == "any" else "ships", heat_map=True)
    assert (found.count, found.exact, type(found.count)) == (count, True, int)
    ship_cells = sum(puzzle.fleet) if puzzle.fleet != "any" else puzzle.height * puzzle.width / 2
    assert sum(map(sum, found.heat_map)) == pytest.approx(ship_cells)


def test_the_tree_the_sweep_and_the_model_agree_on_a_full_sized_board():
    puzzle = counts_only(bsolve.random_layout(9, seed=3))
    found = bsolve.count_solutions(puzzle, heat_map=True)
    assert found == bsolve.count_solutions(puzzle, heat_map=True, deduce=False)
    assert found.count == Sweep(Choices(Position.of(puzzle)), NO_HURRY).count > 1


def test_the_sweep_keeps_to_its_memory():
    with pytest.raises(OutOfReach):
        Sweep(Choices(Position.of(make(10, 10, "classic"))), NO_HURRY, 2**20)


def test_a_limit_leaves_a_heat_map_only_if_it_is_of_every_solution():
    puzzle = make(5, 5, [3, 2, 1])
    whole, cut = (bsolve.count_solutions(puzzle, heat_map=True, limit=limit) for limit in (None, 10))
    assert (cut.count, cut.exact, cut.heat_map, cut.heat_map_error) == (10, False, whole.heat_map, 0)
    assert cut.low == cut.estimate == cut.high == whole.count
    listed = bsolve.count_solutions(puzzle, heat_map=True, limit=10, deduce=False)
    assert (listed.count, listed.heat_map, listed.estimate) == (10, None, None)


@pytest.mark.parametrize("puzzle", [make(4, 4, [2, 2, 1, 1]), make([2, 1, 2, 1, 1, 1, 1, 1], [1] * 10, [1] * 10)])
def test_counting_raises_if_a_rule_is_lost(puzzle, monkeypatch):
    places = Choices.places.func
    monkeypatch.setattr(Choices, "places", property(lambda own: [at._replace(ring=[]) for at in places(own)]))
    with pytest.raises(bsolve.Disagreement):
        bsolve.count_solutions(puzzle)
    monkeypatch.setattr("bsolve.cpsat.model.keep_ships_apart", lambda board: None)
    with pytest.raises(bsolve.Disagreement):
        bsolve.count_solutions(puzzle, deduce=False)


@pytest.mark.parametrize(
    ("call", "loaded"),
    [
        ("count_solutions(Puzzle(rows=[1, 0], cols=[0, 1], fleet=[1]))", []),
        (f"count_solutions(load({str(ROOT / 'puzzles/ambiguous.json')!r}))", ["ortools"]),
        ("count_solutions(Puzzle(rows=[None] * 6, cols=[None] * 6, fleet=[3, 2]))", ["numpy"]),
        ("random_layout(10, 'classic', seed=1)", []),
    ],
)
def test_only_what_is_needed_is_loaded(call, loaded):
    code = "import json, sys; from bsolve import Puzzle, count_solutions, load, random_layout; "
    code += f"{call}; print(json.dumps([name for name in ('numpy', 'ortools') if name in sys.modules]))"
    assert json.loads(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout) == loaded


@needs_shared
def test_published_counts():
    for puzzle, answer in corpus("counting")[:5]:
        assert bsolve.count_solutions(puzzle, by="ships").count == answer["layouts"], puzzle.name
    for puzzle, answer in corpus("csplib")[::20]:
        assert bsolve.count_solutions(with_hints(puzzle, [])).count == answer["count_without_hints"], puzzle.name
