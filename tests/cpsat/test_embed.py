import runpy
from itertools import combinations
from random import Random

import numpy as np
import pytest
from ortools.sat.python import cp_model

import bsolve
from bsolve import Placement
from corpus import ROOT
from making import cells_of, make
from oracle import around, brute_force, small_random_puzzle, small_random_variant


class Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, read):
        super().__init__()
        self.read, self.found = read, []

    def on_solution_callback(self):
        self.found.append(self.read(self))


def new_solver():
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    return solver


def every(model, read):
    solver, collector = new_solver(), Collector(read)
    solver.parameters.enumerate_all_solutions = True
    assert solver.solve(model, collector) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return collector.found


@pytest.mark.parametrize("seed", range(100))
def test_an_embedded_board_has_exactly_the_puzzles_solutions(seed):
    puzzle = small_random_puzzle(Random(seed), side=4)
    model = cp_model.CpModel()
    model.add(model.new_int_var(0, 9, "theirs") == 7)
    board = bsolve.add_board(model, puzzle)
    assert all(cell.is_boolean for row in board.cells for cell in row)
    assert not model.has_objective()
    found = every(model, lambda answer: (board.grid(answer), board.ships(answer)))
    grids = [grid for grid, _ in found]
    if puzzle.spacing == "touching":
        grids = list(map(list, set(map(tuple, grids))))
    assert sorted(grids) == brute_force(puzzle)
    assert all(bsolve.validate(grid, puzzle=puzzle, ships=ships).valid for grid, ships in found[:20])


def test_two_boards_are_independent():
    model = cp_model.CpModel()
    first, second = bsolve.add_board(model, make(3, 3, [3])), bsolve.add_board(model, make(1, 4, [1]))
    assert len(set(every(model, lambda answer: (*first.grid(answer), *second.grid(answer))))) == 6 * 4


def test_an_objective_that_was_there_first_is_kept():
    model = cp_model.CpModel()
    theirs = model.new_int_var(0, 99, "theirs")
    model.maximize(theirs)
    board = bsolve.add_board(model, make(3, 3, [3]))
    model.add(theirs == sum(board.cells[2]))
    solver = new_solver()
    assert solver.solve(model) == cp_model.OPTIMAL
    assert board.ships(solver) == [Placement(2, 0, 3, "horizontal")]
    assert board.ships(solver)[0].cells == ((2, 0), (2, 1), (2, 2))


@pytest.mark.parametrize(
    "puzzle",
    [make(2, 2, [9]), make([10**30, 0], 2, [1]), make(2, 2, [2], ("left", 0, 1)), make([2, 0, 2], [1] * 4, [3, 1])],
)
def test_a_contradictory_puzzle_makes_the_model_infeasible(puzzle):
    model = cp_model.CpModel()
    board = bsolve.add_board(model, puzzle)
    model.maximize(sum(board.cells[0]))
    solver = new_solver()
    assert solver.solve(model) == cp_model.INFEASIBLE
    with pytest.raises(bsolve.InputError, match="no solution"):
        board.grid(solver)


@pytest.mark.parametrize("form", ["range", "pair", "variable"])
def test_the_number_of_ships_can_vary(form):
    model = cp_model.CpModel()
    number = model.new_int_var(0, 2, "singles") if form == "variable" else {"range": range(3), "pair": (0, 2)}[form]
    board = bsolve.add_board(model, make(3, 4, [3]), ships={1: number})
    expected = [grid for singles in range(3) for grid in brute_force(make(3, 4, [3] + [1] * singles))]
    assert sorted(every(model, board.grid)) == sorted(expected)


@pytest.mark.parametrize("seed", range(60))
def test_a_varying_number_of_ships_matches_brute_force(seed):
    random = Random(seed)
    puzzle = small_random_puzzle(random, side=3)
    others = [] if puzzle.fleet == "any" else puzzle.fleet
    length, least, most = random.randint(1, 4), random.randint(0, 1), random.randint(1, 2)
    model = cp_model.CpModel()
    number = [range(least, most + 1), (least, most), model.new_int_var(least + 1, most + 1, "") - 1][seed % 3]
    board = bsolve.add_board(model, puzzle.model_copy(update={"fleet": others}), ships={length: number})
    fleets = [[other for other in others if other != length] + [length] * n for n in range(least, most + 1)]
    expected = [grid for fleet in fleets for grid in brute_force(puzzle.model_copy(update={"fleet": fleet}))]
    assert set(map(tuple, every(model, board.grid))) == set(map(tuple, expected))


@pytest.mark.parametrize("length", [1, 9])
@pytest.mark.parametrize("number", [20, 10**30, range(20, 30), range(0), (20, 10**30), (2, 1)], ids=str)
def test_a_number_of_ships_that_cannot_be_met_makes_the_model_infeasible(length, number):
    model = cp_model.CpModel()
    bsolve.add_board(model, make(3, 3, [2]), ships={length: number})
    assert new_solver().solve(model) == cp_model.INFEASIBLE


def test_a_variable_of_another_model_is_refused():
    foreign = cp_model.CpModel().new_bool_var("foreign")
    for number in (foreign, ~foreign, 2 * foreign + 1):
        with pytest.raises(bsolve.InputError, match="another model"):
            bsolve.add_board(cp_model.CpModel(), make(3, 3, [1]), ships={1: number})


@pytest.mark.parametrize("ships", [{0: 1}, {"2": 1}, {1: "2"}, {1: 1.5}, {1: (0, None)}, {1: [0, 1, 2]}], ids=str)
def test_a_refusal_leaves_the_model_as_it_was(ships):
    model = cp_model.CpModel()
    with pytest.raises(bsolve.InputError, match="whole number"):
        bsolve.add_board(model, make(3, 3, [2]), ships=ships)
    assert not len(model.proto.variables)


def run_example(name):
    return runpy.run_path(str(ROOT / "examples" / f"{name}.py"))


def test_the_coverage_example_finds_the_best_profit():
    example = run_example("best_coverage")
    value, fee = example["VALUE"], example["FEE_FOR_A_SINGLE"]
    paying = [(row, col) for row in range(5) for col in range(6) if value[row][col] > fee]
    profits = []
    for grid in brute_force(make(5, 6, [3, 2])):
        moored = cells_of(grid, "X")
        free = [cell for cell in paying if cell not in around(moored, "apart")]
        for singles in (chosen for number in range(5) for chosen in combinations(free, number)):
            if not any(one in around([other], "apart") for one, other in combinations(singles, 2)):
                profits.append(sum(value[row][col] for row, col in (*moored, *singles)) - fee * len(singles))
    assert example["solver"].objective_value == max(profits)


def test_the_linked_boards_example_keeps_its_links():
    example = run_example("linked_boards")
    red, blue = (example[colour].grid(example["solver"]) for colour in ("red", "blue"))
    assert all(bsolve.validate(grid, puzzle=example["sea"]).valid for grid in (red, blue))
    assert set(cells_of(red, "X")).isdisjoint(cells_of(blue, "X"))
    assert [row.count("X") for row in red] == [row.count("X") for row in blue]


def test_the_tomography_example_finds_a_convex_image():
    example = run_example("tomography")
    assert example["image"].grid(example["solver"]) in brute_force(example["scan"])
    # Each of the ten lines is one unbroken run, which has two ends.
    assert example["solver"].objective_value == 20


@pytest.mark.parametrize("seed", range(80))
def test_an_optional_board_is_empty_or_solved(seed):
    puzzle = (small_random_puzzle if seed % 2 else small_random_variant)(Random(seed), side=4)
    model = cp_model.CpModel()
    absent = model.new_bool_var("absent")
    board = bsolve.add_board(model, puzzle, only_if=~absent, name="b")
    found = set(every(model, lambda answer: (answer.value(absent), *board.grid(answer))))
    assert found == {(1, *["." * puzzle.width] * puzzle.height), *((0, *grid) for grid in brute_force(puzzle))}


def test_the_numbers_of_ships_bind_only_while_the_board_is_there():
    model = cp_model.CpModel()
    there = model.new_bool_var("there")
    board = bsolve.add_board(model, make(2, 4, ["X./XX"]), ships={"XX/.X": (1, 2), 1: 1}, only_if=there)
    expected = [["....", "...."], *brute_force(make(2, 4, ["X./XX", 1]))]
    assert sorted(every(model, board.grid)) == sorted(expected)


@pytest.mark.parametrize("seed", range(40))
def test_sums_exclusions_and_warm_starts(seed):
    puzzle = small_random_variant(Random(seed), side=4)
    if not (grids := brute_force(puzzle)):
        with pytest.raises(bsolve.InputError, match="not a solution"):
            bsolve.add_board(cp_model.CpModel(), puzzle).warm_start(["X" * puzzle.width] * puzzle.height)
        return
    model, solver = cp_model.CpModel(), new_solver()
    board = bsolve.add_board(model, puzzle)
    board.warm_start(grids[0])
    board.warm_start(grids[-1])
    assert sorted(model.proto.solution_hint.vars) == list(range(len(model.proto.variables)))
    solver.parameters.fix_variables_to_their_hinted_value = True
    assert solver.solve(model) == cp_model.OPTIMAL
    assert board.grid(solver) == grids[-1]
    under_ships = (np.array(list(map(list, grids[-1]))) == "X") * np.array(puzzle.weights or 1)
    assert [solver.value(line) for line in board.row_sums] == list(under_ships.sum(1))
    assert [solver.value(line) for line in board.col_sums] == list(under_ships.sum(0))
    board.exclude(grids[0])
    assert set(map(tuple, every(model, board.grid))) == set(map(tuple, grids[1:]))


def test_names_tell_the_boards_apart():
    model = cp_model.CpModel()
    for name in ("red", "blue"):
        bsolve.add_board(model, make(3, 4, ["X./XX", 2, 1], ("water", 0, 0)), name=name, only_if=True)
    names = [variable.name for variable in model.proto.variables]
    assert len(set(names)) == len(names) == 2 * sum(name.startswith("red_") for name in names)


def test_a_solver_that_did_not_solve_this_board_is_refused():
    models = cp_model.CpModel(), cp_model.CpModel()
    mine, other = (bsolve.add_board(model, make(3, 3, [2])) for model in models)
    solver = new_solver()
    with pytest.raises(bsolve.InputError, match="no solution"):
        mine.grid(solver)
    solver.solve(models[1])
    assert other.grid(solver) in brute_force(make(3, 3, [2]))
    for late in (mine, bsolve.add_board(models[1], make(3, 3, [2]))):
        with pytest.raises(bsolve.InputError, match="did not solve this board"):
            late.ships(solver)


def test_one_solver_can_be_configured_for_each_goal_in_turn():
    puzzle, model, solver = make(4, 4, [3, 1]), cp_model.CpModel(), new_solver()
    board = bsolve.add_board(model, puzzle)
    bsolve.configure(solver, "enumerate")
    solver.solve(model, collector := Collector(board.grid))
    assert sorted(collector.found) == brute_force(puzzle)
    bsolve.configure(solver, "find")
    solver.solve(model, collector := Collector(board.grid))
    assert len(collector.found) == 1
    bsolve.configure(solver, "optimise")
    model.maximize(board.row_sums[0] + board.row_sums[3])
    assert (solver.solve(model), solver.objective_value) == (cp_model.OPTIMAL, 4)
    with pytest.raises(bsolve.InputError, match="not a goal"):
        bsolve.configure(solver, "quick")


def test_the_own_rule_example_makes_a_puzzle_that_keeps_its_rule(capsys):
    example = run_example("own_rule")
    # Of the 24 permutations, 6 use the hinted cell. Of the 9 derangements, 3 do.
    assert capsys.readouterr().out.startswith("18 6\n")
    [grid] = bsolve.check_unique(example["puzzle"], constraints=example["keep_the_diagonal_clear"]).solutions
    assert {row[index] for index, row in enumerate(grid)} == {"."}
