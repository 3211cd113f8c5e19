"""A caller's own rule, against brute force filtered by the same rule in plain Python."""

from itertools import islice
from random import Random
from threading import Event, Timer

import pytest

import bsolve
from making import cells_of, make, shared_marks
from oracle import brute_force, brute_force_fleets, small_random_puzzle, small_random_variant
from small_puzzles import ENDLESS, UNIQUE


def random_rule(random, puzzle):
    """(constraints, whether a grid and its ships meet them). Each adds variables that the grid leaves free."""
    cells = [(row, col) for row in range(puzzle.height) for col in range(puzzle.width)]
    some, number = random.sample(cells, min(len(cells), random.randint(1, 5))), random.randint(0, 2)

    def at_most(model, board):
        slack, spare = model.new_int_var(0, 9, "slack"), model.new_int_var(0, 1000, "spare")
        model.add(sum(board.cells[row][col] for row, col in some) + slack <= number)
        model.add(spare >= slack)

    def parity(model, board):
        model.new_bool_var("unused")
        model.add_modulo_equality(number % 2, sum(board.cells[row][col] for row, col in some), 2)

    def upright(model, board):
        model.new_int_var(0, 3, "unused")
        standing = [each for ship, each in board.placements.items() if len({row for row, _ in ship.cells}) > 1]
        model.add(sum(standing) == number)

    def held(grid):
        return sum(grid[row][col] == "X" for row, col in some)

    rules = [(at_most, lambda grid, _: held(grid) <= number), (parity, lambda grid, _: held(grid) % 2 == number % 2)]
    if puzzle.fleet != "any" or puzzle.spacing != "touching":
        rules.append((upright, lambda _, ships: sum(ship[0][0] != ship[-1][0] for ship in ships) == number))
    return random.choice(rules)


@pytest.mark.parametrize("first", range(0, 300, 30))
def test_every_search_under_a_rule_agrees_with_brute_force(first):
    for seed in range(first, first + 30):
        random = Random(seed)
        puzzle = (small_random_puzzle if seed % 2 else small_random_variant)(random, side=4)
        constraints, holds = random_rule(random, puzzle)
        grids = list(map(list, sorted({grid for grid, ships in brute_force_fleets(puzzle) if holds(grid, ships)})))
        options = {"constraints": constraints, "deduce": seed % 5 > 0}
        assert sorted(layout.grid for layout in bsolve.solutions(puzzle, **options)) == grids, seed
        assert bsolve.count_solutions(puzzle, **options).count == len(grids), seed
        assert bsolve.check_unique(puzzle, **options).status == ["none", "unique", "multiple"][min(len(grids), 2)]
        assert bsolve.solve(puzzle, **options).grid in (grids or [None])
        forced = bsolve.forced_cells(puzzle, constraints=constraints)
        assert (forced.ship, forced.water) == tuple(cells_of(shared_marks(grids), mark) for mark in "X."), seed


def test_a_puzzle_that_deduction_finishes_must_still_meet_the_rule():
    puzzle = bsolve.Puzzle.model_validate(UNIQUE)
    flagship = bsolve.Placement(0, 1, 3)
    assert bsolve.check_unique(puzzle, constraints=lambda model, board: model.add(board.placements[flagship] == 1))
    refused = bsolve.solve(puzzle, constraints=lambda model, board: model.add(board.placements[flagship] == 0))
    assert (refused.status, refused.reason[-15:]) == ("none", "the constraints")


def test_many_grids_with_free_variables_are_each_counted_once():
    puzzle = make(5, 4, [2, 1, 1])
    found = bsolve.count_solutions(puzzle, constraints=lambda model, _: model.new_int_var(0, 10**6, "free"))
    assert found.count == len(brute_force(puzzle)) > 500


@pytest.mark.parametrize(
    ("constraints", "message"),
    [
        (lambda model, board: model.maximize(sum(board.cells[0])), "objective"),
        (lambda model, _: model.new_int_var(1, 0, "empty"), "refuses the constraints"),
        ([], "function of"),
    ],
)
def test_a_rule_that_cannot_be_used_is_refused(constraints, message):
    with pytest.raises(bsolve.InputError, match=message):
        bsolve.solve(make(3, 3, [2]), constraints=constraints)


def test_an_error_in_the_rule_reaches_the_caller():
    with pytest.raises(IndexError):
        bsolve.check_unique(make(3, 3, [2]), constraints=lambda _, board: board.cells[3])


def test_solutions_come_lazily_and_never_end_early():
    endless, stop = bsolve.Puzzle.model_validate(ENDLESS), Event()
    listing = bsolve.solutions(endless, stop=stop)
    assert len({tuple(layout.grid) for layout in islice(listing, 100)}) == 100
    stop.set()
    with pytest.raises(bsolve.OutOfTime, match="stopped"):
        next(listing)
    with pytest.raises(bsolve.OutOfTime):
        list(bsolve.solutions(endless, time_limit=0))


@pytest.mark.parametrize("job", [bsolve.solve, bsolve.check_unique, bsolve.forced_cells])
def test_a_stop_acts_as_time_running_out(job):
    stop = Event()
    result = job(make(9, 9, [4, 3, 2]), stop=stop, constraints=lambda *_: stop.set())
    assert result.status == "undecided"
    assert not result


def test_a_stop_ends_a_search_that_is_under_way():
    stop = Event()

    def pigeons(model, board):
        holes = [[model.new_bool_var("") for _ in range(30)] for _ in range(31)]
        for row in holes:
            model.add_bool_or(row)
        for column in zip(*holes, strict=True):
            model.add_at_most_one(column)
        Timer(0.05, stop.set).start()

    assert bsolve.solve(make(3, 3, [1]), constraints=pigeons, stop=stop).reason == "the search was stopped"
