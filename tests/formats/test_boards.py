import json
import tracemalloc
from random import Random

import pytest

from bsolve import InputError, Placement, Puzzle, count_ships, load_board, random_layout, validate
from bsolve.cli.app import run
from bsolve.formats.boards import parse_board, read_board
from bsolve.publish.terminal import Look
from bsolve.publish.terminal.board import layout_picture, picture
from bsolve.puzzle.grid import shapes_of

GRID = ["XXX.", "....", "X..X", "X..."]
SHIPS = [Placement(0, 0, 3), Placement(2, 0, 2, "vertical"), Placement(2, 3, 1)]
LISTED = [{"row": ship.row, "col": ship.col, "length": ship.length, "direction": ship.direction} for ship in SHIPS]
LETTERS = [list(row) for row in GRID]
BITS = [[int(cell == "X") for cell in row] for row in GRID]
LINES = "\n".join(GRID)


def read(text):
    board = parse_board(text)
    return board, board.shapes, board.ships


def java(rows):
    return str(rows).replace("[", "{").replace("]", "}")


@pytest.mark.parametrize(
    "text",
    [
        *(json.dumps(rows, indent=indent) for rows in (GRID, LETTERS, BITS) for indent in (None, 1)),
        json.dumps([[cell == "X" for cell in row] for row in GRID]),
        json.dumps({"grid": BITS}),
        json.dumps({"status": "unique", "solutions": [GRID]}),
        f"board = {LETTERS}",
        f"board: list[list[str]] = {LETTERS}  # the answer",
        f"field = {tuple(map(tuple, BITS))}",
        f"np.array({BITS})",
        str(BITS).replace(",", ""),
        str(BITS).replace("]", ",]"),
        "\n".join(map(str, BITS)),
        f"char[][] board = new char[][] {java(LETTERS)}; // done",
        f"int[][] field = {java(BITS)};",
        f"String[] rows = {java(GRID)};",
        "new int[][] {" + java(BITS)[1:].replace("{", "new int[] {"),
        LINES.lower(),
        LINES.replace("X", "#"),
        LINES.replace("\n", "\r"),
        "/".join(GRID),
        "\r\n\r\n".join(f"{row}  " for row in GRID),
        f"My answer (final)\n\n{LINES}",
        f"Solution:\n{LINES}",
        *("\n".join(gap.join(map(str, row)) for row in BITS) for gap in ("", " ", ",", "\t")),
        "X,X,X,\n,,,\nX,,,X\nX,,,\n",
        "X\tX\tX\t\n\t\t\t\nX\t\t\tX\nX\t\t\t\n",
    ],
)
def test_a_plain_board(text):
    assert read(text) == (GRID, {}, None)


@pytest.mark.parametrize(
    "text",
    [
        "lMr./W.../t..C/b...",
        "lmr. 3\n.... 0\nt..c 2\nb... 1\n3111\n----------",
        "LMRW/WWWW/TWWS/BWWW",
        "<M>./..../^..S/v...",
        "4 4 1 1 1 0\nw m e - \n- - - -\nn - - o\ns - - -",
        "w m e -\nx - - -\nn - - o\ns - - -",
        "<#>./..../^..O/v...",
    ],
)
def test_shape_letters_are_read_in_their_own_alphabet(text):
    assert read(text) == (GRID, shapes_of(SHIPS), None)


def test_a_puzzlekit_cross_is_water():
    assert parse_board("1 2 0\nx -") == [".."]


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
@pytest.mark.parametrize("color", [False, True])
def test_our_own_pictures_are_read_back(encoding, color):
    look, random = Look.for_encoding(encoding, color=color), Random(2)
    for height, width, fleet in [
        (1, 2, [2]),
        (1, 5, [2]),
        (3, 1, [2]),
        (2, 5, [3]),
        (12, 30, [11, 3, 1]),
        (105, 3, [2]),
    ]:
        layout = random_layout((height, width), fleet, seed=random.randrange(100))
        shapes = shapes_of(layout.ships)
        hints = [{"row": 0, "col": 0, "kind": shapes.get((0, 0), "water")}]
        puzzle = Puzzle(rows=[None] * height, cols=[height + 1] * width, fleet=fleet, hints=hints)
        solved = picture(puzzle, layout.grid, layout.ships, title='{"a": [[1]]}', look=look) + "\nSolved.\n"
        for text in (solved, layout_picture(layout.grid, layout.ships, look=look)):
            assert read(text) == (layout.grid, shapes, None), text
        marks = ["".join(random.choice([cell, "?"]) for cell in row) for row in layout.grid]
        assert parse_board(picture(puzzle.model_copy(update={"hints": []}), marks, look=look), unknown=True) == marks


def test_json_results_and_lists_of_ships():
    assert read(json.dumps({"name": None, "grid": GRID, "ships": LISTED})) == (GRID, {}, SHIPS)
    assert read(json.dumps(LISTED, indent=2)) == ([], {}, SHIPS)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *((empty, "empty") for empty in ("", " \n\n", "[[]]", "[]")),
        ("XX.\n.X\n...", "line 2: row 2 has 2 cells"),
        ("XXXXX\n....\n....", "line 2: row 2 has 4 cells"),
        ("X.Z.\n....\n....", 'line 1: "Z" at C1'),
        ("ZZZZ\n....\n....", 'line 1: "Z" at A1'),
        ("X...\n....\nTook 3 s", "line 3"),
        ("Traceback (most recent call last):\n  File 'a.py'", "line 1"),
        ("#DIV/0!,1,0\n0,0,0\n1,0,1", "line 1"),
        ("..error..\n.....\n.....", "line 1"),
        ("X.O\n...", "ambiguous"),
        ("X.~\n...", "ambiguous"),
        ("0M0\n000", "ambiguous"),
        ("X?\n..", "B1 is a cell that is not settled"),
        ("X,,.\n.,.,.", "B1 is a cell that is not settled"),
        ("[[1, 0], [0, 1]", "brackets"),
        ("[[1, 0], 1, [0, 1]]", "brackets"),
        ("[[1, 0]] [[0, 1]]", "brackets"),
        ("[[1, 10], [0, 1, 0]]", '"10"'),
        ("[[1, 2]]", '"2" at B1'),
        ("2 2 1\no -", "size 2x2"),
        ('{"status": "none", "grid": null, "ships": []}', 'status is "none"'),
        ('{"rows": [1], "cols": [1], "fleet": [1]}', "a puzzle"),
        ('{"grid": ["X"]}\n{"grid": ["X"]}', "several"),
        (json.dumps({"grid": GRID, "ships": LISTED[:2]}), "disagree at row 2, col 3"),
        ('[{"row": 0, "col": 0, "length": 2}]', "direction"),
        ('[{"row": 0, "col": 0, "length": 1000000000, "direction": "vertical"}]', "limit"),
        pytest.param("." * 10_001, "10,000 columns", id="wide"),
        pytest.param(".\n" * 10_001, "10,000 rows", id="tall"),
    ],
)
def test_a_bad_board_is_refused_with_its_file_and_cause(tmp_path, text, words):
    (tmp_path / "answer.txt").write_text(text)
    with pytest.raises(InputError, match=f"answer.txt.*{words}"):
        read_board(str(tmp_path / "answer.txt"))


def test_a_board_may_be_typed_as_the_argument():
    assert load_board("XX./..X") == load_board("[[1,1,0],[0,0,1]]") == load_board("lr./..c") == ["XX.", "..X"]
    assert load_board("../..") == ["..", ".."]
    assert load_board("X?/..", unknown=True) == ["X?", ".."]
    for missing in ("board.txt", "answers/tom.txt", "board (1).txt"):
        with pytest.raises(InputError, match="No such file"):
            load_board(missing)


def test_a_board_may_be_far_larger_than_a_puzzle(tmp_path):
    grid = ["X." * 600, ".." * 600] * 600
    (tmp_path / "big").write_text(json.dumps(list(map(list, grid))))
    assert load_board(tmp_path / "big") == grid


def test_shape_letters_take_no_more_memory_than_crosses():
    def peak(row):
        text = f"{row * 100}\n{'.' * 500}\n" * 250
        tracemalloc.start()
        assert count_ships(parse_board(text)) == 50_000
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert peak("lr.c.") < 1.5 * peak("XX.X.")


def test_python_and_the_command_agree_on_shape_letters(tmp_path):
    for letters, status in (("lr.", 0), ("rl.", 1)):
        (tmp_path / "board").write_text(letters)
        assert run(["validate", str(tmp_path / "board"), "--fleet", "2"]) == status
        assert bool(validate(load_board(tmp_path / "board"), [2])) == (status == 0)


def test_a_board_of_shots_keeps_its_sunk_ships():
    for text in ("??S/?X.", ",,S\n,X,.\n", "  A B C\n1 ? ? S\n2 ? X .\n", '["??S", "?X."]'):
        assert read_board(text, shots=True) == ["??S", "?X."]
    with pytest.raises(InputError, match='"o" at B1 is not a shot'):
        read_board("?o/X.", shots=True)
