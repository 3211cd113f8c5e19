"""The kinds of puzzle, and the paths through the search, that ordinary puzzles seldom reach."""

from itertools import count
from random import Random

import pytest

import bsolve
from bsolve import Hint, Puzzle
from making import cells_of, counts_only, make, shared_marks, with_hints
from oracle import KINDS, brute_force, small_random_puzzle

STATUSES = ["none", "unique", "multiple"]
SPACINGS = ["apart", "corners", "touching"]


def arbitrary_puzzle(random):
    """Tiny, often one line wide or without ships, with hints that may repeat or contradict one another."""
    height, width = random.choice([(1, 1), (1, 7), (6, 1), (2, 4), (3, 3)])
    rows, cols = ([random.choice([None] * 12 + [0, 1, 2]) for _ in range(side)] for side in (height, width))
    fleet = random.choice([[], "any", [1], [2, 1], [3, 1], [2, 2]])
    cells = [(random.randrange(height), random.randrange(width)) for _ in range(random.choice([0, 1, 1, 2]))]
    hints = [(random.choice(KINDS), *cell) for cell in cells]
    hints += [(random.choice([kind, kind, "ship", random.choice(KINDS)]), row, col) for kind, row, col in hints[:1]]
    return make(rows, cols, fleet, *hints, spacing=random.choice(SPACINGS))


@pytest.mark.parametrize("seed", range(150))
def test_every_task_matches_brute_force(seed):
    puzzle = arbitrary_puzzle(Random(seed))
    grids = brute_force(puzzle)
    for task in (bsolve.check_unique, bsolve.forced_cells, bsolve.explain, bsolve.hint, bsolve.grade):
        assert task(puzzle).status == STATUSES[min(len(grids), 2)]
    for deduce in (True, False):
        counted = bsolve.count_solutions(puzzle, deduce=deduce)
        assert (counted.count, counted.exact) == (len(grids), True)
    if grids:
        assert bsolve.forced_cells(puzzle).open == cells_of(shared_marks(grids), "?")
        assert bsolve.validate(grids[-1], puzzle=puzzle).valid


@pytest.mark.parametrize("seed", range(60))
def test_guessing_and_counting_in_parts_match_brute_force(seed, monkeypatch):
    monkeypatch.setattr("bsolve.search.finder._FEW_SHIPS", 1)
    monkeypatch.setattr("bsolve.search.guessing._LEFT_TO_THE_MODEL", 1)
    for name, value in {"_SPLIT_EASY_AT": 2, "_SPLIT_ANY_AT": 3, "_LARGEST_BATCH": 2}.items():
        monkeypatch.setattr(f"bsolve.search.problem.{name}", value)
    planted = small_random_puzzle(Random(seed), SPACINGS[seed % 2], side=4)
    puzzle = planted.model_copy(update={"rows": [None] * planted.height})
    grids = brute_force(puzzle)
    unique, counted = bsolve.check_unique(puzzle), bsolve.count_solutions(puzzle)
    assert unique.status == STATUSES[min(len(grids), 2)]
    assert len({tuple(grid) for grid in unique.solutions if grid in grids}) == min(len(grids), 2)
    assert (counted.count, counted.exact) == (len(grids), True)


@pytest.mark.parametrize("seed", range(6))
def test_a_fleet_of_many_ships_gets_the_same_answer_from_the_model_alone(seed):
    layout = bsolve.random_layout(13, [4] + [3, 2, 1, 1] * 6, spacing=SPACINGS[seed % 2], seed=seed)
    water = Random(seed).sample(cells_of(layout.grid, "."), 30)
    puzzle = with_hints(counts_only(layout), [Hint(row=row, col=col, kind="water") for row, col in water])
    puzzle = puzzle.model_copy(update={"spacing": SPACINGS[seed % 2]})
    assert bsolve.check_unique(puzzle).status == bsolve.check_unique(puzzle, deduce=False).status


@pytest.mark.parametrize(
    "puzzle",
    [
        make(3, 4, [3, 1]),
        make([2, 1, 2], [1, 1, 2, 1], [2, 2, 1], spacing="touching"),
        make([2, 0, 2], [1, 1, 1, 1], [2, 1, 1], ("left", 0, 0), spacing="corners"),
        make(4, 4, [3, 3, 2, 2]),
        make([3, 0, 2, 2, 2], [3, 0, 2, 1, 3], [2, 2, 2, 1, 1, 1]),
    ],
)
def test_time_may_run_out_at_any_moment(puzzle, monkeypatch):
    """The clock ticks once each time it is read, so each limit stops the work at a later point."""
    monkeypatch.setattr("bsolve.puzzle.deadline.monotonic", count().__next__)
    monkeypatch.setattr("bsolve.search.finder._FEW_SHIPS", 4)
    grids = brute_force(puzzle)
    status = STATUSES[min(len(grids), 2)]
    for ticks in [*range(40), *range(40, 400, 17)]:
        for task in (bsolve.check_unique, bsolve.explain, bsolve.hint, bsolve.grade):
            assert task(puzzle, time_limit=ticks).status in (status, "undecided")
        counted, forced = (task(puzzle, time_limit=ticks) for task in (bsolve.count_solutions, bsolve.forced_cells))
        assert counted.count == len(grids) if counted.exact else counted.count <= len(grids)
        assert all(set(forced.ship) <= set(cells_of(grid, "X")) for grid in grids)
        assert all(set(forced.water) <= set(cells_of(grid, ".")) for grid in grids)


def test_packing_a_fleet_heeds_the_time_limit_as_it_goes(monkeypatch):
    monkeypatch.setattr("bsolve.puzzle.deadline.monotonic", count().__next__)
    monkeypatch.setattr("bsolve.generation.planting._PACKED_STIRRING", 0)
    with pytest.raises(bsolve.OutOfTime):
        bsolve.random_layout(19, [1] * 100, seed=1, time_limit=50)


def test_a_hint_is_read_alike_by_itself_and_in_a_puzzle():
    written = {"Row": 0, "col": 1.0, "kind": " LEFT"}
    puzzle = Puzzle(rows=[2], cols=[0, 1, 1], fleet=[2], hints=[written])
    assert puzzle.hints == [Hint(**written)] == [Hint(row=0, col=1, kind="left")]
    with pytest.raises(ValueError, match="kind"):
        Hint(row=0, col=0, kind="bow")


@pytest.mark.parametrize("version", [True, False, "1", 0])
def test_the_version_must_be_the_number_one(version):
    with pytest.raises(ValueError, match="version"):
        Puzzle(rows=[1], cols=[1], fleet=[1], version=version)


@pytest.mark.parametrize("seed", range(25))
def test_forced_cells_by_guessing_match_brute_force(seed, monkeypatch):
    monkeypatch.setattr("bsolve.search.finder._FEW_SHIPS", 1)
    monkeypatch.setattr("bsolve.search.guessing._LEFT_TO_THE_MODEL", 1)
    puzzle = counts_only(bsolve.random_layout(5, [3, 2, 1, 1], seed=seed)).model_copy(update={"cols": [None] * 5})
    marks, forced = shared_marks(brute_force(puzzle)), bsolve.forced_cells(puzzle)
    assert (forced.ship, forced.water) == (cells_of(marks, "X"), cells_of(marks, "."))
