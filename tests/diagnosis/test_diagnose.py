"""Diagnoses, checked against brute force."""

from collections import defaultdict
from itertools import combinations, product
from random import Random
from threading import Event

import pytest

from bsolve import Hint, InputError, Puzzle, check_unique, diagnose, generate, grade, load_board, solve
from oracle import brute_force, brute_force_fleets, shapes, small_random_puzzle, small_random_variant


def edited(puzzle, **changes):
    return Puzzle.model_validate(puzzle.model_dump() | changes)


LISTS = {
    "hint": "hints",
    "minesweeper": "minesweeper",
    "lighthouse": "lighthouses",
    "region": "regions",
    "outline": "outlines",
}


def keeping(puzzle, kept):
    return edited(
        puzzle,
        rows=[n if ("row", i) in kept else None for i, n in enumerate(puzzle.rows)],
        cols=[n if ("col", i) in kept else None for i, n in enumerate(puzzle.cols)],
        fleet=puzzle.fleet if ("fleet", None) in kept else "any",
        **{
            key: [clue for i, clue in enumerate(getattr(puzzle, key)) if (kind, i) in kept]
            for kind, key in LISTS.items()
        },
    )


def every_clue(puzzle):
    lists = (LISTS | {"row": "rows", "col": "cols"}).items()
    listed = {(kind, i) for kind, key in lists for i, clue in enumerate(getattr(puzzle, key)) if clue is not None}
    return listed | {("fleet", None)}


def keys(clues):
    return {(clue.kind, clue.index) for clue in clues}


def dropping(puzzle, clues):
    return keeping(puzzle, every_clue(puzzle) - keys(clues))


both_kinds = pytest.mark.parametrize("make", [small_random_puzzle, small_random_variant], ids=["classic", "variant"])


def drawn(seed, wanted, side=4, spacing=None, make=small_random_puzzle):
    """A small puzzle and its grids, whose number `wanted` accepts."""
    random = Random(seed)
    while True:
        puzzle = make(random, spacing, 3 if spacing == "touching" else side)
        if puzzle.spacing == "touching" and puzzle.height * puzzle.width > 9:
            continue
        if wanted(puzzle, grids := brute_force(puzzle)):
            return puzzle, grids


def cuts(puzzle):
    """For each solution, each way to cut it into ships, as the shape of each ship cell."""
    found = defaultdict(list)
    for grid, ships in brute_force_fleets(puzzle):
        found[grid].append({cell: piece for ship in ships for cell, piece in shapes(ship).items()})
    return found


def fewest_hints(puzzle, solutions, grids):
    """The fewest that single out one of `grids` from all the `solutions`, as `cuts` gives them."""
    for number in range(puzzle.height * puzzle.width + 1):
        for cells in combinations(product(range(puzzle.height), range(puzzle.width)), number):
            shown = defaultdict(set)
            for grid, own in solutions.items():
                for cut in own:
                    shown[tuple(map(cut.get, cells))].add(grid)
            if any(len(alike) == 1 and list(*alike) in grids for alike in shown.values()):
                return number
    raise AssertionError("the hints of a whole grid always single it out")


@both_kinds
@pytest.mark.parametrize("seed", range(60))
def test_a_conflict_is_impossible_and_minimal_and_the_repairs_are_as_stated(seed, make):
    puzzle, _ = drawn(seed, lambda _, grids: not grids, make=make)
    found = diagnose(puzzle)
    conflict = keys(found.conflict)
    assert (found.status, found.complete) == ("none", True)
    bent = {("fleet", None)} if any(isinstance(ship, str) for ship in puzzle.fleet) and puzzle.fleet != "any" else set()
    assert not brute_force(keeping(puzzle, conflict | bent))
    assert found.conflict_minimal or found.faults
    if found.conflict_minimal:
        # What `solve` finds has passed the validator, and brute force would list every grid of a board so bare.
        assert all(solve(keeping(puzzle, conflict - {clue} | bent)).grid for clue in conflict - bent)
    for repair in found.repairs:
        assert min(len(brute_force(repair.puzzle)), 2) == (1 if repair.unique else 2)
    assert brute_force(found.fixed) == [found.solution.grid]
    assert found.fixed == edited(found.repairs[0].puzzle, hints=found.repairs[0].puzzle.hints + found.add_hints)


@both_kinds
@pytest.mark.parametrize("spacing", ["apart", "corners", "touching"])
@pytest.mark.parametrize("seed", range(16))
def test_fewest_hints_equal_brute_force(seed, spacing, make):
    puzzle, grids = drawn(
        seed, lambda _, grids: 1 + seed % 4 < len(grids) < 40, 5 if make is small_random_puzzle else 4, spacing, make
    )
    intended, solutions = Random(seed).choice(grids), cuts(puzzle)
    found = diagnose(puzzle, intended=intended)
    assert (found.status, found.proved) == ("multiple", True)
    assert len(found.add_hints) == fewest_hints(puzzle, solutions, [intended])
    assert brute_force(found.fixed) == [intended]
    shared = [
        "".join(m[0] if len(set(m)) == 1 else "?" for m in zip(*rows, strict=True)) for rows in zip(*grids, strict=True)
    ]
    assert found.certain == shared

    chosen, overall = diagnose(puzzle), fewest_hints(puzzle, solutions, grids)
    assert brute_force(chosen.fixed) == [chosen.solution.grid]
    assert chosen.fewest == "overall" or (spacing == "touching" and overall > 1)
    assert len(chosen.add_hints) == fewest_hints(puzzle, solutions, [chosen.solution.grid])
    assert len(chosen.add_hints) == overall or chosen.fewest == "for_layout"


@pytest.mark.parametrize("seed", range(12))
def test_one_hint_is_found_wherever_one_will_do(seed, monkeypatch):
    monkeypatch.setattr("bsolve.diagnosis.choosing._MOST_LISTED", 2)
    make = (small_random_puzzle, small_random_variant)[seed % 2]
    puzzle, grids = drawn(seed, lambda _, grids: 8 < len(grids) < 100, 5, make=make)
    found, least = diagnose(puzzle), fewest_hints(puzzle, cuts(puzzle), grids)
    assert (len(found.add_hints) == 1) == (least == 1)
    assert (found.fewest == "overall") == (len(found.add_hints) <= 2)
    assert brute_force(found.fixed) == [found.solution.grid]


def test_one_hint_is_found_among_hundreds_of_solutions():
    puzzle = Puzzle(rows=[0, 3, 1, 3, 0, 1, 5, 2, 2, 3], cols=[1, 1, 2, 3, 0, 1, 2, 3, 2, 5], fleet="classic")
    found = diagnose(puzzle)
    assert (len(found.add_hints), found.fewest, check_unique(found.fixed).status) == (1, "overall", "unique")


def test_too_many_solutions_to_list_still_give_the_fewest_for_the_chosen_layout():
    puzzle = Puzzle(rows=[None] * 4, cols=[None] * 5, fleet=[2, 1, 1])
    grids = brute_force(puzzle)
    found = diagnose(puzzle)
    assert len(grids) > 300
    assert found.fewest == "for_layout"
    assert len(found.add_hints) == fewest_hints(puzzle, cuts(puzzle), [found.solution.grid])


@both_kinds
@pytest.mark.parametrize("seed", range(30))
def test_spare_clues_and_their_grades(seed, make):
    puzzle, grids = drawn(
        seed, lambda puzzle, grids: len(grids) == 1 and puzzle.hints and puzzle.height > 2, 5, make=make
    )
    found = diagnose(puzzle)
    assert (found.status, found.fixed, found.grade) == ("unique", puzzle, grade(puzzle).grade)
    clues = every_clue(puzzle)
    spare = {clue for clue in clues if clue[0] != "fleet" and brute_force(keeping(puzzle, clues - {clue})) == grids}
    assert keys(item.clues[0] for item in found.spare_alone) == spare
    assert found.redundant_hints == [hint for i, hint in enumerate(puzzle.hints) if ("hint", i) in spare]
    for item in filter(None, [*found.spare_alone, found.hints_together, found.counts_together, found.others_together]):
        rest = dropping(puzzle, item.clues)
        assert (check_unique(rest, deduce=False).status, item.grade) == ("unique", grade(rest).grade)


def test_grades_after_dropping_match_the_grader_on_a_full_size_puzzle():
    puzzle = generate(difficulty="easy", seed=3)
    found = diagnose(puzzle)
    grades = [item.grade for item in found.spare_alone]
    assert len(set(grades)) > 1
    assert grades == [grade(dropping(puzzle, item.clues)).grade for item in found.spare_alone]


def test_hints_that_are_each_spare_need_not_be_spare_together():
    hints = [Hint(row=0, col=0, kind="single"), Hint(row=2, col=2, kind="single")]
    found = diagnose(Puzzle(rows=[1, 0, 1], cols=[1, 0, 1], fleet=[1, 1], hints=hints))
    assert found.redundant_hints == hints
    assert len(found.hints_together.clues) == 1


GOOD = Puzzle(
    rows=[4, 0, 2, 1, 2, 1],
    cols=[1, 3, 1, 1, 0, 4],
    fleet=[3, 2, 2, 1, 1, 1],
    hints=[Hint(row=2, col=1, kind="top"), Hint(row=4, col=3, kind="single")],
)
GRID = ["XXX..X", "......", ".X...X", ".X....", "...X.X", ".....X"]


@pytest.mark.parametrize(
    ("mistake", "text"),
    [
        ({"rows": [4, 0, 2, 1, 22, 1]}, "change the count of row 5 from 22 to 2"),
        ({"cols": [1, 3, 1, 1, 0, 10**30]}, f"change the count of column F from {10**30} to 4"),
        ({"rows": [4, 2, 0, 1, 2, 1]}, "swap the counts of row 2 and row 3"),
        ({"fleet": [3, 2, 1, 1, 1]}, "add a ship of length 2 to the fleet"),
        ({"fleet": [30, 2, 2, 1, 1, 1]}, "in the fleet, replace a ship of length 30 with a ship of length 3"),
        ({"hints": [Hint(row=2, col=1, kind="bottom"), GOOD.hints[1]]}, "change the bottom end at B3 to a top end"),
        ({"hints": [Hint(row=1, col=1, kind="top"), GOOD.hints[1]]}, "move the top end at B2 to B3"),
    ],
)
def test_a_setters_mistake_is_undone(mistake, text):
    assert brute_force(GOOD) == [GRID]
    found = diagnose(edited(GOOD, **mistake))
    assert found.status == "none"
    assert {repair.text: repair.puzzle for repair in found.repairs}[text] == GOOD
    assert found.repairs[0].unique


def test_two_mistakes_take_two_changes():
    found = diagnose(edited(GOOD, rows=[9, 0, 2, 1, 2, 1], cols=[1, 3, 1, 1, 0, 8]))
    assert found.repairs[0].text == "change the count of row 1 from 9 to 4; change the count of column F from 8 to 4"
    assert found.fixed == GOOD


def test_two_mistakes_on_a_large_board_are_narrowed_down_by_deduction():
    puzzle = generate(16, difficulty="easy", seed=1)
    rows, cols = ([counts[0] + more, *counts[1:]] for counts, more in ((puzzle.rows, 1), (puzzle.cols, 2)))
    [first, *_] = diagnose(edited(puzzle, rows=rows, cols=cols)).repairs
    assert (first.text.count("change the count"), first.unique) == (2, True)
    assert check_unique(first.puzzle).status == "unique"


@both_kinds
@pytest.mark.parametrize("seed", range(30))
def test_an_impossible_puzzle_is_fitted_to_the_intended_layout(seed, make):
    puzzle, _ = drawn(seed, lambda _, grids: not grids, make=make)
    bare = keeping(puzzle, {("row", 0), ("col", 0), *[("fleet", None)] * (seed % 2)})
    layout = solve(bare).grid or solve(keeping(puzzle, set())).grid
    assert brute_force(diagnose(puzzle, intended=layout).fixed) == [layout]


@pytest.mark.parametrize(
    ("puzzle", "board", "message"),
    [
        (GOOD, ["X.", ".."], "should be 6x6"),
        (GOOD, GRID[::-1], "not a solution of the puzzle"),
        (edited(GOOD, hints=[], rows=[None] * 6), [row[::-1] for row in GRID], "not a solution of the puzzle"),
        (edited(GOOD, fleet=[1]), ["XX....", "X.....", *GRID[2:]], "not a legal layout"),
        (
            edited(GOOD, fleet="any", hints=[Hint(row=0, col=0, kind="top-left")]),
            ["XX....", "X.....", *GRID[2:]],
            "not a legal layout",
        ),
    ],
)
def test_an_intended_board_that_cannot_be_the_solution_is_refused(puzzle, board, message):
    with pytest.raises(InputError, match=message):
        diagnose(puzzle, intended=board)


def test_shapes_say_how_touching_ships_are_cut():
    puzzle = Puzzle(rows=[None] * 2, cols=[None] * 3, fleet=[2, 1], spacing="touching")
    for cut in cuts(puzzle)["XXX", "..."]:
        found = diagnose(puzzle, intended=["XXX", "..."], shapes=cut)
        assert all(hint.kind == cut.get((hint.row, hint.col), "water") for hint in found.add_hints)
        assert brute_force(found.fixed) == [["XXX", "..."]]


def test_with_no_time_nothing_is_claimed():
    found = diagnose(edited(GOOD, hints=[], rows=[None] * 6), time_limit=0)
    assert (found.status, found.fixed, found.proved, found.complete) == ("undecided", None, False, False)


def test_a_plain_fault_is_named_even_with_no_time():
    found = diagnose(edited(GOOD, hints=[Hint(row=0, col=5, kind="left")]), time_limit=0)
    assert (found.status, found.fixed, found.complete) == ("none", None, False)
    assert [clue.text for clue in found.conflict] == ["the left end at F1"]


def test_hints_counted_from_one_are_recognised():
    hints = [*GOOD.hints, Hint(row=0, col=0, kind="left"), Hint(row=0, col=2, kind="right")]
    shifted = [Hint(row=hint.row + 1, col=hint.col + 1, kind=hint.kind) for hint in hints]
    assert diagnose(edited(GOOD, hints=shifted)).repairs[0].puzzle.hints == hints


def test_a_large_board_is_found_ambiguous_beside_the_intended_layout():
    puzzle = generate(15, difficulty="easy", seed=1)
    grid = solve(puzzle).grid
    found = diagnose(edited(puzzle, hints=puzzle.hints[: len(puzzle.hints) // 3]), intended=grid)
    assert (found.status, found.proved) == ("multiple", True)
    assert check_unique(found.fixed).solutions == [grid]


@pytest.mark.parametrize("written", [[3, 2, 1], [1, 2, 3]])
def test_a_fleet_written_as_numbers_of_ships_comes_first(written):
    puzzle = edited(GOOD, fleet=written)
    assert diagnose(puzzle).repairs[0].puzzle == GOOD
    assert "write the fleet as 3,2,2,1,1,1" in solve(puzzle).reason
    assert "write the fleet" not in solve(edited(GOOD, fleet=[3, 2, 2])).reason


def test_a_tally_need_not_fall_with_the_length():
    puzzle = Puzzle(rows=[5, 0, 3], cols=[2, 2, 0, 1, 1, 0, 2], fleet=[2, 3])
    assert diagnose(puzzle).repairs[0].puzzle.fleet == [2, 2, 2, 1, 1]


@pytest.mark.parametrize("seed", range(5))
def test_ends_named_the_other_way_round_come_first(seed):
    puzzle = generate(8, difficulty="easy", hint_kinds="left,right,top,bottom,water", seed=seed)
    turned = {"left": "right", "right": "left", "top": "bottom", "bottom": "top", "water": "water"}
    hints = [hint.model_copy(update={"kind": turned[hint.kind]}) for hint in puzzle.hints]
    assert diagnose(edited(puzzle, hints=hints)).fixed == puzzle


def test_a_loaded_board_brings_its_shape_letters(tmp_path):
    puzzle = Puzzle(rows=[None] * 2, cols=[None] * 3, fleet=[3], spacing="touching")
    (path := tmp_path / "board.txt").write_text("<>O\n...\n")
    assert diagnose(puzzle, intended=["XXX", "..."]).fixed
    with pytest.raises(InputError, match="not a solution of the puzzle"):
        diagnose(puzzle, intended=load_board(path))


WEIGHTS = [[(7 * row + 3 * col) % 9 * 100 + 1 for col in range(6)] for row in range(6)]
DIGITAL = edited(
    GOOD,
    weights=WEIGHTS,
    rows=[sum(WEIGHTS[r][c] for c in range(6) if GRID[r][c] == "X") for r in range(6)],
    cols=[None, None, *(sum(WEIGHTS[r][c] for r in range(6) if GRID[r][c] == "X") for c in range(2, 6))],
)
NUMBERED = edited(
    GOOD,
    minesweeper=[{"row": 1, "col": 1, "count": 4}],
    lighthouses=[{"row": 5, "col": 0, "count": 2}],
    regions=[{"cells": [[0, 0], [0, 1], [1, 0]], "count": 2}],
    outlines=[{"row": 0, "col": 0, "kind": "left"}],
)
BENT = Puzzle(rows=[4, 1, 0, 3], cols=[3, 2, 2, 0, 1], fleet=["XXX/X..", 3, 1])


@pytest.mark.parametrize(
    ("puzzle", "mistake", "text"),
    [
        (DIGITAL, {"rows": [9, *DIGITAL.rows[1:]]}, f"change the count of row 1 from 9 to {DIGITAL.rows[0]}"),
        (DIGITAL, {"weights": [[*WEIGHTS[0][:5], 6], *WEIGHTS[1:]]}, "change the weight of F1 from 6 to 601"),
        (
            NUMBERED,
            {"minesweeper": [{"row": 1, "col": 1, "count": 1}]},
            "change the count of the block around B2 from 1 to 4",
        ),
        (NUMBERED, {"minesweeper": [{"row": 0, "col": 1, "count": 4}]}, "move the 4 of the block around B1 to B2"),
        (
            NUMBERED,
            {"lighthouses": [{"row": 5, "col": 0, "count": 5}]},
            "change the count of the lighthouse at A6 from 5 to 2",
        ),
        (
            NUMBERED,
            {"regions": [NUMBERED.regions[0].model_copy(update={"count": 0})]},
            "change the count of region 1 (at A1) from 0 to 2",
        ),
        (
            NUMBERED,
            {"outlines": [{"row": 0, "col": 0, "kind": "middle"}]},
            "change the outline of a middle at A1 to a left end",
        ),
        (BENT, {"fleet": ["XX/XX", 3, 1]}, "in the fleet, replace the shape XX/XX with the shape XXX/X.."),
    ],
)
def test_a_mistake_in_a_variant_is_undone(puzzle, mistake, text):
    grids = brute_force(puzzle)
    repairs = {repair.text: repair.puzzle for repair in diagnose(edited(puzzle, **mistake)).repairs}
    assert brute_force(repairs[text]) == grids != []
    assert diagnose(edited(puzzle, **mistake), intended=grids[0]).solution.grid == grids[0]


def test_a_fleet_one_ship_from_a_full_set_gets_that_set_first():
    puzzle = generate(fleet="tetrominoes", seed=1)
    found = diagnose(edited(puzzle, fleet=[*puzzle.fleet[:-1], puzzle.fleet[1]]))
    assert found.solution.grid == solve(puzzle).grid
    assert len(set(found.fixed.fleet)) == 5


@both_kinds
@pytest.mark.parametrize("seed", range(24))
def test_everything_holds_under_a_callers_rule(seed, make):
    puzzle, _ = drawn(seed, lambda puzzle, grids: 0 < len(grids) < 6 and puzzle.height > 2, make=make)
    cells = Random(seed).sample(list(product(range(puzzle.height), range(puzzle.width))), 3)

    def odd(model, board):
        model.add(sum(board.cells[row][col] for row, col in cells) == 2 * model.new_int_var(0, 1, "") + 1)
        model.new_bool_var("free")

    def allowed(version):
        return [grid for grid in brute_force(version) if sum(grid[row][col] == "X" for row, col in cells) % 2]

    found = diagnose(puzzle, constraints=odd)
    assert found.status == ["none", "unique", "multiple"][min(2, len(allowed(puzzle)))]
    assert allowed(found.fixed) == [found.solution.grid]
    assert found.grade is None
    if found.status == "none":
        assert ("rule", None) in keys(found.conflict)
        assert not allowed(keeping(puzzle, keys(found.conflict)))
        assert all(min(len(allowed(each.puzzle)), 2) == (1 if each.unique else 2) for each in found.repairs)
    elif found.status == "unique":
        clues = every_clue(puzzle)
        spare = {clue for clue in clues if clue[0] != "fleet" and len(allowed(keeping(puzzle, clues - {clue}))) == 1}
        assert keys(each.clues[0] for each in found.spare_alone) == spare
        assert not any(each.grade for each in found.spare_alone)


@pytest.mark.parametrize("puzzle", [GOOD, edited(GOOD, rows=[None] * 6, hints=[]), edited(GOOD, fleet=[1])])
def test_an_intended_board_that_breaks_the_rule_is_refused(puzzle):
    with pytest.raises(InputError, match="does not meet the constraints"):
        diagnose(puzzle, intended=GRID, constraints=lambda model, board: model.add(board.cells[0][0] == 0))


@pytest.mark.parametrize(
    "puzzle", [GOOD, edited(GOOD, rows=[None] * 6, hints=[]), edited(GOOD, rows=[4, 2, 0, 1, 2, 1])]
)
def test_no_model_is_built_after_a_stop(puzzle):
    stop, calls = Event(), []

    def rule(*_):
        calls.append(stop.is_set())
        if len(calls) == 2:
            stop.set()

    found = diagnose(puzzle, constraints=rule, stop=stop)
    assert (calls, found.complete) == ([False, False], False)


@pytest.mark.parametrize("effort", [0, 1e-3, 1e-2])
def test_little_effort_still_gives_a_verdict_and_a_proved_puzzle_and_the_same_each_time(effort):
    puzzle = edited(generate(difficulty="hard", seed=1), hints=[])
    found = diagnose(puzzle, effort=effort)
    assert (found.status, found.complete) == ("multiple", False)
    assert check_unique(found.fixed).solutions == [found.solution.grid]
    assert diagnose(puzzle, effort=effort) == found
