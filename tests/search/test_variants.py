from random import Random

import pytest

import bsolve
from bsolve import Puzzle
from corpus import corpus, needs_shared
from oracle import brute_force, brute_force_fleets, ships_from, small_random_variant


@pytest.mark.parametrize("first", range(0, 600, 50))
def test_every_search_agrees_with_brute_force(first):
    for seed in range(first, first + 50):
        puzzle = small_random_variant(Random(seed))
        grids = brute_force(puzzle)
        deduce = bool(seed % 3)
        assert sorted(layout.grid for layout in bsolve.solutions(puzzle, deduce=deduce)) == grids, seed
        assert bsolve.count_solutions(puzzle, deduce=deduce).count == len(grids), seed
        status = ["none", "unique", "multiple"][min(len(grids), 2)]
        assert bsolve.check_unique(puzzle, deduce=deduce).status == status, seed
        always = [
            (r, c) for r in range(puzzle.height) for c in range(puzzle.width) if {g[r][c] for g in grids} == {"X"}
        ]
        assert bsolve.forced_cells(puzzle).ship == always, seed


@pytest.mark.parametrize("first", range(0, 300, 50))
def test_the_validator_passes_the_solutions_and_no_other_layout(first):
    for seed in range(first, first + 50):
        random = Random(seed)
        puzzle = small_random_variant(random, side=4)
        grids = brute_force(puzzle)
        bare = Puzzle(rows=[None] * puzzle.height, cols=[None] * puzzle.width, fleet=puzzle.fleet, spacing="touching")
        others = [] if len(puzzle.fleet) > 2 else [list(grid) for grid, _ in brute_force_fleets(bare)]
        others += [["".join(random.choices("X.", k=puzzle.width)) for _ in puzzle.rows] for _ in range(5)]
        for grid in grids[:10] + random.sample(others, min(len(others), 25)):
            assert bsolve.validate(grid, puzzle=puzzle).valid is (grid in grids), (seed, grid)


def test_two_spellings_are_one_ship():
    puzzle = Puzzle(rows=[None] * 2, cols=[None] * 5, fleet=["X./XX", "xx/.x", "X/X"], spacing="touching")
    assert puzzle.fleet == ["X./XX", "X./XX", 2]
    assert Puzzle(rows=[2], cols=[1, 1], fleet=["XX"]).version == 1


@pytest.mark.parametrize(("name", "ships", "turns"), [("tetrominoes", 5, 19), ("pentominoes", 12, 63)])
def test_the_named_fleets_hold_every_polyomino(name, ships, turns):
    fleet = Puzzle(rows=[None], cols=[None], fleet=name).fleet
    assert len(fleet) == ships
    assert len({tuple(cells) for ship in fleet for cells in ships_from(0, 5, ship, 11, 11)}) == turns


def test_a_ship_may_meet_itself_at_a_corner():
    assert bsolve.validate(["XX.", "X.X", "XXX"], ["XXX/X.X/.XX"])
    assert not bsolve.validate(["XX.", "X..", ".X."], ["X./XX", 1])


@needs_shared
@pytest.mark.parametrize("name", ["digital", "variants"])
def test_the_published_answers_are_reproduced(name):
    for puzzle, answer in corpus(name):
        found = bsolve.check_unique(puzzle)
        assert found.status == answer["status"], puzzle.name
        if "count" in answer:
            assert bsolve.count_solutions(puzzle).count == answer["count"]
        else:
            assert found.solutions == [answer["grid"]]
