from bsolve import Placement, Puzzle
from bsolve.formats.boards import parse_board
from bsolve.publish.terminal import Look
from bsolve.publish.terminal.board import heat_picture, picture
from bsolve.puzzle.grid import grid_of
from small_puzzles import SOLUTION, UNIQUE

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
    assert parse_board(drawn).grid == grid


def test_a_rare_share_is_not_drawn_as_certain():
    puzzle = Puzzle(rows=[None], cols=[None] * 4, fleet=[1])
    assert "  1  ·  1 99  ■  ?" in heat_picture(puzzle, [[0, 0.001, 0.999, 1]])
