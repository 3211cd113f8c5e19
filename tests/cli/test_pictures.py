import re

from bsolve import Placement, Puzzle, SolutionCount, solve
from bsolve.formats.boards import parse_board
from bsolve.publish.terminal import Look
from bsolve.publish.terminal.board import picture
from bsolve.publish.terminal.heat import count_text
from bsolve.publish.terminal.results import text_of
from bsolve.puzzle.grid import grid_of
from small_puzzles import IMPOSSIBLE, SOLUTION, UNIQUE

PUZZLE = Puzzle.model_validate(UNIQUE)


def test_a_single_is_not_drawn_as_an_end():
    puzzle = Puzzle(rows=[0, 1, 0], cols=[0, 1, 0], fleet=[1])
    grid = ["...", ".X.", "..."]
    assert "  2  ·  ●  ·  1" in picture(puzzle, grid, [Placement(1, 1, 1)])
    assert "  2  ·  ●  ·  1" in picture(puzzle, grid)


def test_marks_and_highlights_show_without_colour():
    marks = [".XX???", "??????", "X????X", "?????."]
    assert picture(
        PUZZLE, marks, marked=[(0, 1), (0, 2), (3, 0)], marked_rows=[1], marked_cols=[0, 1]
    ).splitlines() == [
        "     A  B  C  D  E  F",
        "  1  · {◀}(□)          3",
        "  2                [▲](1)",
        "  3 [□]             □  ?",
        "  4 ( )            [~] 1",
        "    (1)(?) ?  2  0  2",
    ]


def test_ascii_where_the_encoding_lacks_the_shapes():
    drawn = picture(PUZZLE, SOLUTION, look=Look.for_encoding("cp1252", color=False))
    assert drawn.isascii()
    assert "  1  . [<] #  >  .  .  3" in drawn


def test_the_widest_board_keeps_its_counts_apart_and_reads_back():
    ships = [Placement(0, 0, 120, "vertical"), Placement(0, 1, 110, "vertical"), Placement(130, 50, 150)]
    grid = grid_of(ships, 131, 200)
    cols = [column.count("X") for column in zip(*grid, strict=True)]
    puzzle = Puzzle(rows=[row.count("X") for row in grid], cols=cols, fleet="any", spacing="touching")
    drawn = picture(puzzle, grid, ships)
    *_, first, second = drawn.splitlines()
    assert drawn.splitlines()[0].endswith(" GQ GR")
    assert (first[:12], second) == ("   120     0", "      110")
    assert parse_board(drawn) == grid


def test_a_rare_share_is_not_drawn_as_certain():
    puzzle = Puzzle(rows=[None], cols=[None] * 4, fleet=[1])
    found = SolutionCount(count=1000, exact=True, heat_map=[[0, 0.001, 0.999, 1]])
    assert "  1  ·  1 99  ■  ?" in count_text(found, Look(), puzzle)


MIXED = Puzzle(
    rows=[5, None, 1],
    cols=[None] * 4,
    fleet=["X./XX", 1, 1],
    hints=[{"row": 1, "col": 0, "kind": "bottom-left"}],
    weights=[[5, 1, 2, 3], [4, 12, 6, 7], [8, 9, 0, 1]],
    minesweeper=[{"row": 0, "col": 1, "count": 3}],
    lighthouses=[{"row": 0, "col": 3, "count": 2}],
    regions=[{"cells": [[2, 2], [2, 3]], "count": 1}, {"cells": [[2, 3]], "count": 1}],
    outlines=[{"row": 0, "col": 0, "kind": "top"}],
)


def test_every_variant_shows_in_the_cells_and_the_key():
    assert picture(MIXED).splitlines() == [
        "     A    B    C    D",
        "  1  △5  [3]    2  [*2]  5",
        "  2 [◥4]   12   6    7   ?",
        "  3   8    9    0a   1a  1",
        "     ?    ?    ?    ?",
        "A count is the sum of the weights under the ships in its row or column.",
        "[N] is water, with N ship cells among its eight neighbours.",
        "[*N] is a lighthouse: water all round, and N ship cells in its row and column.",
        "Ship cells in each lettered region, where a is region 1: a=1.",
        "Region 2 has 1 ship cell among D3.",
        "An outline, such as △ or the middle ◇, is that piece or water.",
        "◢ ◣ ◥ ◤ are corners. The fleet, whose ships may be turned and mirrored:",
        "    ■      ■ x2",
        "    ■ ■",
    ]


def test_variants_need_neither_colour_nor_unicode():
    coloured = picture(MIXED, marked=[(0, 1)], look=Look(color=True))
    assert re.sub(r"\x1b\[[0-9;]*m", "", coloured) == picture(MIXED, marked=[(0, 1)])
    plain = picture(MIXED, look=Look(unicode=False))
    assert plain.isascii()
    assert "  1  ?^5 [3]" in plain


def test_a_ship_that_may_still_turn_is_not_drawn_as_an_end():
    marks = ["XX.", "??.", "..."]
    straight, bent = (Puzzle(rows=[None] * 3, cols=[None] * 3, fleet=[ship]) for ship in (2, "X./XX"))
    assert "  1  ◀  ▶  · " in picture(straight, marks)
    assert "  1  □  □  · " in picture(bent, marks)
    assert "  1  ◢  ▶  · " in picture(bent, ["XX.", "X..", "..."])


def test_print_shows_a_board_or_why_there_is_none():
    assert text_of(PUZZLE) == picture(PUZZLE, title="example")
    assert "  1  ·  ◀  ■  ▶  ·  ·  3" in text_of(solve(PUZZLE))
    assert text_of(solve(Puzzle.model_validate(IMPOSSIBLE))).startswith("No solution")
