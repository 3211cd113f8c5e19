import copy
import pickle
import tracemalloc
from itertools import product, repeat

import pytest

from bsolve import InputError, count_ships
from bsolve.check.counter import BentShip


def groups_of(grid):
    unseen = {(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == "X"}
    while unseen:
        group = [unseen.pop()]
        for r, c in group:
            near = {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)} & unseen
            unseen -= near
            group += near
        yield group


def test_every_3x4_grid_agrees_with_a_flood_fill():
    for cells in product("X.", repeat=12):
        grid = ["".join(cells[start : start + 4]) for start in (0, 4, 8)]
        groups = list(groups_of(grid))
        if all(len({r for r, _ in group}) == 1 or len({c for _, c in group}) == 1 for group in groups):
            assert count_ships(grid) == len(groups)
            continue
        with pytest.raises(BentShip) as caught:
            count_ships(grid)
        r, c = caught.value.cell
        group = next(set(group) for group in groups if (r, c) in group)
        assert group & {(r, c - 1), (r, c + 1)} and group & {(r - 1, c), (r + 1, c)}


@pytest.mark.parametrize(("board", "place"), [("XXX .X. .X.", "B1"), ("XXX XXX", "A1"), ("... ..X .XX", "C3")])
def test_a_bent_or_solid_shape_is_named(board, place):
    with pytest.raises(InputError, match=f"at {place} is bent or solid") as caught:
        count_ships(board.split())
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    "board",
    [
        ["XX.", "..X"],
        ["110", "001"],
        "xx.\r\n..x\r\n",
        [list("XX."), list("..X")],
        [[1, 1, 0], [0, 0, 1]],
        ((True, True, False), (False, False, True)),
        [list("110"), list("001")],
        [["X", 1, 0], [0, ".", 1.0]],
    ],
)
def test_ships_that_meet_at_a_corner_are_two_in_every_notation(board):
    before = copy.deepcopy(board)
    assert count_ships(board) == 2
    assert board == before


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ([], "empty"),
        ([""], "empty"),
        (["XX", "X"], "row 2 has 1 cell, but row 1 has 2"),
        (["X.", ".?"], "B2 is '\\?'"),
        (["1_0"], "B1 is '_'"),
        (["X\u0661"], "B1"),
        ([[1, 2]], "B1 is 2"),
        ([[ord("X")]], "A1 is 88"),
        ([[1, []]], r"B1 is \[\]"),
        ([["XX", ""]], "A1 is 'XX'"),
        ([1, 0], "row 1 is 1"),
        (repeat("."), "limit"),
    ],
)
def test_bad_boards_are_refused(board, cause):
    with pytest.raises(InputError, match=cause):
        count_ships(board)


def test_memory_does_not_grow_with_the_area():
    board = ["X." * 1000, ".X" * 1000] * 1000
    tracemalloc.start()
    try:
        assert count_ships(board) == 2_000_000
        assert tracemalloc.get_traced_memory()[1] < 100_000  # a bit for each cell would be 500,000
    finally:
        tracemalloc.stop()
