from itertools import product
from random import Random

import pytest

import oracle
from bsolve import Disagreement, InputError, Placement, Puzzle, validate
from bsolve.check.crosscheck import check_solution

SPACINGS = ["apart", "corners", "touching"]
HASBRO = ["XXXXX.", "......", "XXXX.X", ".....X", "XXX..X", "......", "XX...."]


def open_puzzle(height, width, fleet, spacing="apart", hints=()):
    hints = [{"row": row, "col": col, "kind": kind} for row, col, kind in hints]
    return Puzzle(rows=[None] * height, cols=[None] * width, fleet=fleet, spacing=spacing, hints=hints)


def found(result):
    return [(problem.rule, problem.cells) for problem in result.problems]


def all_grids(height, width):
    return [list(rows) for rows in product(map("".join, product(".X", repeat=width)), repeat=height)]


@pytest.mark.parametrize("spacing", SPACINGS)
def test_it_passes_exactly_the_grids_that_brute_force_finds(spacing):
    random = Random(spacing)
    passed = 0
    for _ in range(60):
        puzzle = oracle.small_random_puzzle(random, spacing, side=3)
        valid = [grid for grid in all_grids(puzzle.height, puzzle.width) if validate(grid, puzzle=puzzle).valid]
        assert valid == oracle.brute_force(puzzle), puzzle
        passed += len(valid)
    assert passed > 40


@pytest.mark.parametrize("fleet", ["any", [4, 3, 2, 1], [3, 3, 3], [2, 2, 2, 2, 1]])
def test_cutting_honours_shape_hints(fleet):
    random = Random(str(fleet))
    height, width = (3, 3) if fleet == "any" else (3, 4)
    grids = [grid for grid in all_grids(height, width) if fleet == "any" or "".join(grid).count("X") == sum(fleet)]
    passed = 0
    for _ in range(25):
        hints = [(random.randrange(height), random.randrange(width), random.choice(oracle.KINDS[2:])) for _ in range(2)]
        puzzle = open_puzzle(height, width, fleet, "touching", hints)
        valid = [grid for grid in grids if validate(grid, puzzle=puzzle).valid]
        assert valid == oracle.brute_force(puzzle), hints
        passed += len(valid)
    assert passed > 5


@pytest.mark.parametrize("spacing", SPACINGS)
def test_lists_of_ships_agree_with_pairwise_distances(spacing):
    random = Random(spacing)
    verdicts = set()
    for _ in range(1500):
        ships = [
            Placement(
                random.randrange(5),
                random.randrange(5),
                random.randint(1, 3),
                random.choice(["horizontal", "vertical"]),
            )
            for _ in range(3)
        ]
        inside = all(max(cell) < 5 for ship in ships for cell in ship.cells)
        clear = all(oracle.around(ships[i].cells, spacing).isdisjoint(ships[i - 1].cells) for i in range(3))
        result = validate(ships, [ship.length for ship in ships], spacing=spacing, size=5)
        assert result.valid == (inside and clear), ships
        verdicts.add(result.valid)
    assert verdicts == {True, False}


def test_the_defaults_are_stated():
    result = validate(HASBRO)
    assert (result.valid, result.fleet, result.spacing, result.problems) == (True, [5, 4, 3, 3, 2], "apart", [])


def test_corner_contact_depends_on_the_spacing():
    result = validate(["XX.", "..X"], [2, 1])
    assert found(result) == [("spacing", [(0, 1), (1, 2)])]
    assert result.passes_with == ["--spacing corners"]
    assert validate(["XX.", "..X"], [2, 1], spacing="corners").valid


@pytest.mark.parametrize(
    ("board", "fleet", "options"),
    [
        ("XXX XXX", [3, 3], ["--spacing touching"]),
        (" ".join(HASBRO), "classic", ["--fleet hasbro"]),
        ("XX. ..X", [4], ["--fleet 2,1 --spacing corners"]),
        ("XXX", [2, 1], ["--spacing touching", "--fleet 3"]),
        ("XX XX", [3, 1], []),
    ],
)
def test_options_that_would_pass_the_board(board, fleet, options):
    assert validate(board, fleet).passes_with == options


def test_every_problem_is_listed_with_its_cells():
    hints = [{"row": 0, "col": 3, "kind": "left"}, {"row": 3, "col": 0, "kind": "ship"}]
    puzzle = Puzzle(rows=[3, None, 0, None], cols=[None] * 4, fleet=[2, 1], hints=hints)
    result = validate(["XX.X", "X...", ".X..", "...X"], puzzle=puzzle)
    assert found(result) == [
        ("straight", [(0, 0), (0, 1), (1, 0)]),
        ("spacing", [(1, 0), (2, 1)]),
        ("fleet", []),
        ("fleet", [(0, 3), (2, 1), (3, 3)]),
        ("count", [(2, 0), (2, 1), (2, 2), (2, 3)]),
        ("hint", [(0, 3)]),
        ("hint", [(3, 0)]),
    ]
    assert result.problems[5].text == "The hint at D1 shows a left end, but the board has a single there."


def test_a_ship_does_not_wrap_round_the_edge():
    assert validate(["..X", "X.."], [1, 1]).valid
    assert validate(["X.X", "...", "X.X"], [1] * 4).valid


def test_a_transposed_board_has_the_wrong_size():
    result = validate(["X.", "..", ".."], puzzle=open_puzzle(2, 3, [1]))
    assert [problem.text for problem in result.problems] == ["The board is 3x2, but it should be 2x3 (rows x columns)."]


@pytest.mark.parametrize("spacing", SPACINGS)
def test_shape_letters_are_checked(spacing):
    assert validate(["XX"], [2], spacing=spacing, shapes={(0, 0): "left", (0, 1): "right"}).valid
    assert not validate(["XX"], [2], spacing=spacing, shapes={(0, 0): "single"}).valid
    assert not validate(["XX"], [2], spacing=spacing, shapes={(0, 0): "top"}).valid


def test_ships_as_dicts():
    ships = [{"row": 0, "col": 0, "length": 2, "direction": "vertical"}, {"row": 1, "col": 0, "length": 1}]
    assert found(validate(ships, [2, 1], spacing="touching")) == [("overlap", [(1, 0)])]
    assert found(validate([{"row": -1, "col": 0, "length": 1}], [1])) == [("outside", [(-1, 0)])]
    assert found(validate(ships[:1], [2], size=1)) == [("outside", [(0, 0), (1, 0)])]


def test_ships_that_come_with_a_grid_say_how_it_is_cut():
    ships = [Placement(0, 0, 2), Placement(0, 2, 1)]
    assert validate(["XXX"], [2, 1], spacing="touching", ships=ships).valid
    assert not validate(["XXX"], [3], spacing="touching", ships=ships).valid
    with pytest.raises(InputError, match="do not draw"):
        validate(["XX."], [2, 1], ships=ships)


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ([], {}),
        (["X"], {"spacing": "near"}),
        (["X"], {"fleet": [1, 0]}),
        (["X"], {"fleet": {1: -1}}),
        (["X"], {"fleet": {1: 10**12}}),
        (["X"], {"fleet": [1], "puzzle": open_puzzle(1, 1, [1])}),
        (["X"], {"shapes": {(0, 1): "left"}}),
        ([{"row": 0, "col": 0, "length": 2}], {}),
        ([{"row": 0, "col": 0, "length": 0, "direction": "vertical"}], {}),
        ([{"row": 10**9, "col": 0, "length": 1}], {}),
    ],
)
def test_bad_input_is_refused(board, options):
    with pytest.raises(InputError):
        validate(board, **options)


def test_cutting_is_deeper_than_the_recursion_limit():
    assert validate(["X" * 80] * 80, [2] * 3200, spacing="touching").valid


def test_cutting_may_end_undecided():
    mutilated = ["." + "X" * 29, *["X" * 30] * 28, "X" * 29 + "."]
    result = validate(mutilated, [2] * 449, spacing="touching", time_limit=0)
    assert (result.valid, result.problems) == (None, [])


def test_large_boards():
    board = ["XXX." * 250, "." * 1000] * 500
    assert validate(board, [3] * 125_000).valid
    assert validate(board, {3: 125_000}).valid
    assert len(validate(["X." * 100, ".X" * 100] * 100, "any").problems) == 1000
    assert found(validate(["X" * 300] * 300, "any")) == [("straight", list(product(range(300), repeat=2)))]


SHIPS = [Placement(0, 0, 2), Placement(0, 3, 1)]


def test_the_cross_check_passes_a_solution():
    assert check_solution(open_puzzle(1, 4, [2, 1]), ["XX.X"], SHIPS) is None


@pytest.mark.parametrize(
    ("puzzle", "grid", "ships"),
    [
        (open_puzzle(1, 4, [2, 1]), ["X.XX"], SHIPS),
        (open_puzzle(1, 5, [2, 1]), ["XX.X"], SHIPS),
        (open_puzzle(1, 4, [3]), ["XX.X"], SHIPS),
        (open_puzzle(1, 4, [2, 1], hints=[(0, 3, "right")]), ["XX.X"], SHIPS),
        (open_puzzle(1, 4, [2, 1]), ["XXX."], [Placement(0, 0, 2), Placement(0, 2, 1)]),
        (open_puzzle(1, 4, [2, 1], "touching"), ["XX.."], [Placement(0, 0, 2), Placement(0, 1, 1)]),
        (open_puzzle(1, 4, [2, 2]), ["XX.X"], [Placement(0, 0, 2), Placement(0, 3, 2)]),
    ],
)
def test_the_cross_check_raises_on_a_wrong_answer(puzzle, grid, ships):
    with pytest.raises(Disagreement):
        check_solution(puzzle, grid, ships)
