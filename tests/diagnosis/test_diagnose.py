"""Diagnoses, checked against brute force."""

from itertools import combinations, product
from random import Random

import pytest

from bsolve import Hint, InputError, Puzzle, check_unique, diagnose, generate, grade, solve
from oracle import around, brute_force, shapes, ships_from, small_random_puzzle


def edited(puzzle, **changes):
    return Puzzle.model_validate(puzzle.model_dump() | changes)


def keeping(puzzle, kept):
    return edited(
        puzzle,
        rows=[n if ("row", i) in kept else None for i, n in enumerate(puzzle.rows)],
        cols=[n if ("col", i) in kept else None for i, n in enumerate(puzzle.cols)],
        hints=[hint for i, hint in enumerate(puzzle.hints) if ("hint", i) in kept],
        fleet=puzzle.fleet if ("fleet", None) in kept else "any",
    )


def every_clue(puzzle):
    counts = [
        (kind, i)
        for kind, side in (("row", puzzle.rows), ("col", puzzle.cols))
        for i, n in enumerate(side)
        if n is not None
    ]
    return {*counts, *(("hint", i) for i in range(len(puzzle.hints))), ("fleet", None)}


def keys(clues):
    return {(clue.kind, clue.index) for clue in clues}


def dropping(puzzle, clues):
    return keeping(puzzle, every_clue(puzzle) - keys(clues))


def drawn(seed, wanted, side=4, spacing=None):
    """A small puzzle and its grids, whose number `wanted` accepts."""
    random = Random(seed)
    while True:
        puzzle = small_random_puzzle(random, spacing, 3 if spacing == "touching" else side)
        if puzzle.spacing == "touching" and puzzle.height * puzzle.width > 9:
            continue
        if wanted(puzzle, grids := brute_force(puzzle)):
            return puzzle, grids


def cuts(puzzle, grid):
    """Each way to cut a solution into ships, as the shape of each ship cell."""

    def extend(cells, lengths, shown):
        if not cells:
            fleet_met = puzzle.fleet in ("any", sorted(lengths, reverse=True))
            if fleet_met and all(h.kind in ("ship", shown.get((h.row, h.col), "water")) for h in puzzle.hints):
                yield shown
            return
        for length in range(1, len(cells) + 1):
            for ship in ships_from(*min(cells), length, puzzle.height, puzzle.width):
                if cells >= set(ship) and around(ship, puzzle.spacing).isdisjoint(cells - set(ship)):
                    yield from extend(cells - set(ship), [*lengths, length], shown | shapes(ship))

    cells = {(r, c) for r, line in enumerate(grid) for c, mark in enumerate(line) if mark == "X"}
    return list(extend(cells, [], {}))


def fewest_hints(puzzle, grids, grid):
    rivals = [cut for other in grids if other != grid for cut in cuts(puzzle, other)]
    own = cuts(puzzle, grid)
    for number in range(puzzle.height * puzzle.width + 1):
        for cut, cells in product(own, combinations(product(range(puzzle.height), range(puzzle.width)), number)):
            if all(any(rival.get(cell) != cut.get(cell) for cell in cells) for rival in rivals):
                return number
    raise AssertionError("the hints of a whole grid always single it out")


@pytest.mark.parametrize("seed", range(60))
def test_a_conflict_is_impossible_and_minimal_and_the_repairs_are_as_stated(seed):
    puzzle, _ = drawn(seed, lambda _, grids: not grids)
    found = diagnose(puzzle)
    conflict = keys(found.conflict)
    assert (found.status, found.complete) == ("none", True)
    assert not brute_force(keeping(puzzle, conflict))
    assert found.conflict_minimal or found.faults
    if found.conflict_minimal:
        # What `solve` finds has passed the validator, and brute force would list every grid of a board so bare.
        assert all(solve(keeping(puzzle, conflict - {clue})).grid for clue in conflict)
    for repair in found.repairs:
        assert min(len(brute_force(repair.puzzle)), 2) == (1 if repair.unique else 2)
    assert brute_force(found.fixed) == [found.solution.grid]
    assert found.fixed == edited(found.repairs[0].puzzle, hints=found.repairs[0].puzzle.hints + found.add_hints)


@pytest.mark.parametrize("spacing", ["apart", "corners", "touching"])
@pytest.mark.parametrize("seed", range(20))
def test_fewest_hints_equal_brute_force(seed, spacing):
    puzzle, grids = drawn(seed, lambda _, grids: 1 + seed % 4 < len(grids) < 40, 5, spacing)
    intended = Random(seed).choice(grids)
    found = diagnose(puzzle, intended=intended)
    assert (found.status, found.proved) == ("multiple", True)
    assert len(found.add_hints) == fewest_hints(puzzle, grids, intended)
    assert brute_force(found.fixed) == [intended]
    shared = [
        "".join(m[0] if len(set(m)) == 1 else "?" for m in zip(*rows, strict=True)) for rows in zip(*grids, strict=True)
    ]
    assert found.certain == shared

    chosen = diagnose(puzzle)
    assert brute_force(chosen.fixed) == [chosen.solution.grid]
    assert chosen.fewest == "overall" or spacing == "touching"
    candidates = grids if chosen.fewest == "overall" else [chosen.solution.grid]
    assert len(chosen.add_hints) == min(fewest_hints(puzzle, grids, grid) for grid in candidates)


def test_too_many_solutions_to_list_still_give_the_fewest_for_the_chosen_layout():
    puzzle = Puzzle(rows=[None] * 4, cols=[None] * 5, fleet=[2, 1, 1])
    grids = brute_force(puzzle)
    found = diagnose(puzzle)
    assert len(grids) > 300
    assert found.fewest == "for_layout"
    assert len(found.add_hints) == fewest_hints(puzzle, grids, found.solution.grid)


@pytest.mark.parametrize("seed", range(40))
def test_spare_clues_and_their_grades(seed):
    puzzle, grids = drawn(seed, lambda puzzle, grids: len(grids) == 1 and puzzle.hints and puzzle.height > 2, 5)
    found = diagnose(puzzle)
    assert (found.status, found.fixed, found.grade) == ("unique", puzzle, grade(puzzle).grade)
    clues = every_clue(puzzle)
    spare = {clue for clue in clues if clue[0] != "fleet" and brute_force(keeping(puzzle, clues - {clue})) == grids}
    assert keys(item.clues[0] for item in found.spare_alone) == spare
    assert found.redundant_hints == [hint for i, hint in enumerate(puzzle.hints) if ("hint", i) in spare]
    for item in filter(None, [*found.spare_alone, found.hints_together, found.counts_together]):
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


@pytest.mark.parametrize("seed", range(30))
def test_an_impossible_puzzle_is_fitted_to_the_intended_layout(seed):
    puzzle, _ = drawn(seed, lambda _, grids: not grids)
    bare = keeping(puzzle, {("row", 0), ("col", 0)})
    layout = solve(bare).grid or solve(keeping(puzzle, set())).grid
    assert brute_force(diagnose(puzzle, intended=layout).fixed) == [layout]


@pytest.mark.parametrize(
    ("puzzle", "board", "message"),
    [
        (GOOD, ["X.", ".."], "should be 6x6"),
        (GOOD, GRID[::-1], "not a solution of the puzzle"),
        (edited(GOOD, hints=[], rows=[None] * 6), [row[::-1] for row in GRID], "not a solution of the puzzle"),
        (edited(GOOD, fleet=[1]), ["XX....", "X.....", *GRID[2:]], "not a legal layout"),
    ],
)
def test_an_intended_board_that_cannot_be_the_solution_is_refused(puzzle, board, message):
    with pytest.raises(InputError, match=message):
        diagnose(puzzle, intended=board)


def test_shapes_say_how_touching_ships_are_cut():
    puzzle = Puzzle(rows=[None] * 2, cols=[None] * 3, fleet=[2, 1], spacing="touching")
    for cut in cuts(puzzle, ["XXX", "..."]):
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
    puzzle = generate(difficulty="easy", seed=3)
    inside = [hint for hint in puzzle.hints if max(hint.row, hint.col) < 9]
    shifted = [Hint(row=hint.row + 1, col=hint.col + 1, kind=hint.kind) for hint in inside]
    assert diagnose(edited(puzzle, hints=shifted)).repairs[0].puzzle.hints == inside


def test_a_large_board_is_found_ambiguous_beside_the_intended_layout():
    puzzle = generate(15, difficulty="easy", seed=1)
    grid = solve(puzzle).grid
    found = diagnose(edited(puzzle, hints=puzzle.hints[: len(puzzle.hints) // 3]), intended=grid)
    assert (found.status, found.proved) == ("multiple", True)
    assert check_unique(found.fixed).solutions == [grid]
