"""Puzzles and boards as people type and save them: each is read rightly, or refused with its cause."""

import io
import json
from itertools import product
from random import Random

import pytest

from bsolve import InputError, Puzzle, dumps, load, load_all, load_board, loads
from bsolve.cli.app import run
from bsolve.formats import EXAMPLE
from bsolve.formats.reading import read_file

HINTS = [{"row": 0, "col": 2, "kind": "left"}, {"row": 3, "col": 0, "kind": "water"}]
SIX = Puzzle(rows=[2, 0, 2, 1, 1, 4], cols=[1, 2, 1, 3, 0, 3], fleet=[3, 2, 2, 1, 1, 1], hints=HINTS)
CELLS = ["..<...", "......", "......", "~.....", "......", "......"]
GRID = "".join(f"{' '.join(row)} {count}\n" for row, count in zip(CELLS, SIX.rows, strict=True)) + "1 2 1 3 0 3\n"
LISTS = "rows: 2 0 2 1 1 4\ncols: 1 2 1 3 0 3\n"
BOARD = ["XXX..", ".....", "X..X.", "...X."]


def changed(**changes):
    return Puzzle.model_validate(SIX.model_dump() | changes)


def table(cells, rows, cols, gap, side, end, labels, number=str):
    """The cells with counts at a side and an end, if those are given, and with labels."""
    lines = [list(row) for row in cells]
    head = [list(labels[0][: len(cols)])] if labels[0] else []
    counts = [list(map(number, cols))]
    lines = {"top": counts + lines, "bottom": lines + counts, None: lines}[end]
    lines, above = head + lines, len(head) + (end == "top")
    for column, at in ((side and list(map(number, rows)), side), (labels[1], "left")):
        if column:
            for index, line in enumerate(lines, -above):
                line.insert(0 if at == "left" else len(line), column[index] if 0 <= index < len(rows) else "")
    return "".join(f"{gap.join(line)}\n" for line in lines)


LABELS = [
    ("", ""),
    ("ABCDEF", "123456"),
    ("123456", "123456"),
    ("123456", "ABCDEF"),
    ("012345", "012345"),
    ("", "123456"),
]
SHEETS = [(" ", "."), (" | ", "."), (",", ""), ("\t", ""), (";", ""), (",", ".")]


@pytest.mark.parametrize(("gap", "blank"), SHEETS)
def test_a_puzzle_takes_any_margins_and_labels(gap, blank):
    cells = [[cell.replace(".", blank) for cell in row] for row in CELLS]
    numbers = [str, "{}.0".format, ('"{},0"' if gap == "," else "{},0").format][: 2 if "|" in gap else 3]
    for side, end, labels, number in product(("left", "right"), ("top", "bottom"), LABELS, numbers):
        text = table(cells, SIX.rows, SIX.cols, gap, side, end, labels, number)
        assert loads(f"Puzzle 7, 5 January\n{text}") == SIX, text
    for labels in LABELS:
        text = LISTS + table(cells, SIX.rows, SIX.cols, gap, None, None, labels)
        assert loads(text) == SIX, text


@pytest.mark.parametrize(("gap", "water"), [*SHEETS, (" ", "-"), (" ", "≈")])
def test_a_board_takes_the_same(gap, water):
    rows, cols = [3, 0, 2, 1], [2, 1, 1, 2, 0]
    for drawn, side, end, labels in product(
        (BOARD, ["◄■►..", ".....", "●..▲.", "...▼."], ["LMR..", ".....", "O..T.", "...B."]),
        ("left", "right", None),
        ("top", "bottom", None),
        LABELS,
    ):
        text = table([[cell.replace(".", water) for cell in row] for row in drawn], rows, cols, gap, side, end, labels)
        assert load_board(f"My answer\n{text}") == BOARD, text


@pytest.mark.parametrize(
    ("gap", "number"), [(",", "{}"), (",", "{}.0"), (";", "{},0"), ("\t", "{},00"), (",", '"{},0"')]
)
def test_a_board_of_numbers(gap, number):
    cells = [[number.format(int(cell == "X")) for cell in row] for row in BOARD]
    for labels in LABELS:
        assert load_board(table(cells, BOARD, BOARD[0], gap, None, None, labels)) == BOARD


@pytest.mark.parametrize(
    "text",
    [
        "+-----+\n|XXX..|\n|.....|\n|X..X.|\n|...X.|\n+-----+",
        "|XXX--|\n|-----|\n|X--X-|\n|---X-|",
        "|   | A | B | C | D | E |\n|---|---|---|---|---|---|\n| 1 | X | X | X |   |   |\n| 2 |   |   |   |   |   |\n"
        "| 3 | X |   |   | X |   |\n| 4 |   |   |   | X |   |",
        ",,A,B,C,D,E,\n,1,X,X,X,,,\n,2,,,,,,\n,3,X,,,X,,\n,4,,,,X,,",
        ";X;X;X;;;\n;;;;;;\n;X;;;X;;\n;;;;X;;\n;2;1;1;2;0;",
        "left,middle,right,,\n,,,,\nsingle,,,top,\n,,,bottom,",
        "name: mine\nX X X . . 3\n. . . . . 0\nX . . X . 2\n. . . X . 1\n2 1 1 2 0\nfleet: 3 2 1\nspacing: corners",
        "Lmr.. 3\n..... 0\nc..t. 2\n...b. ?\n21120",
    ],
)
def test_other_ways_to_draw_a_board(text):
    assert load_board(text) == BOARD


@pytest.mark.parametrize("symbol", "oO●S")
def test_a_lone_round_symbol_is_any_ship_cell(symbol):
    assert run(["validate", "\n".join(BOARD).replace("X", symbol).replace(".", "-"), "--fleet", "3,2,1"]) == 0


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,0;0,0\n", "several symbols"),
        ("1,1;0,1\n0,1;1,1", "several symbols"),
        ("1,5;0,0\n0,0;0,0", "line 1"),
        ("X X\n\nX  X", "put . in each empty cell"),
        ("|X  |\n|  X|", "put . in each empty cell"),
        (",1\n1,\n2,X\n3,\n4,X", "without labels or counts"),
        (",1\nA,0\nB,1", "without labels or counts"),
        ("xo\nxx", "ambiguous"),
        ("X o -\n- - -", "ambiguous"),
        ("?x?\n???", '"x" at B1 is water to some'),
        ("<>-\n-??", "may be water or not known"),
        ("2 X X\n0 . Z\n  1 1", '"Z"'),
    ],
)
def test_a_board_is_not_guessed_at(text, words):
    with pytest.raises(InputError, match=words):
        load_board(text, unknown=True)


TITLES = [
    "Puzzle 7, 5 January",
    "Battleships #12 (hard), 6x6",
    "Date: 5 January 2027, 10:30",
    "05/01/2027",
    "Sunday 2027-01-05, page 3",
    "Fleet week: day 2",
    "Contact: puzzles@example.org",
    "Puzzle 7, 5 January 2027",
    "Level: 3 of 5",
    "Size: 6 x 6",
    "Rows: 6\nColumns: 6",
    "Puzzle corner: top 10",
    "Puzzle 12: Ships in the night",
    "Source: https://example.org/3/2/1",
    "Hints: 2",
    "Schiffe versenken Nr. 4",
    "Author: A. N. Other",
    "# My puzzle",
    "Date: 5/1/27",
    "Date: 5 Jan 27, week 1",
    "Top 10 puzzle B2",
    "Four corners",
    "A touch of class",
    "Submarine hunt 3",
    "Rules: standard",
]
CLUES = [
    *(f"{key}: 3 3 2 2" for key in ("Flotte", "Navires ", "Корабли", "Ship lengths", "# Fleet", "艦隊")),
    "Schiffe 3-3-2-2",
    "Barcos = [3, 3]",
    "Find these: 3, 3, 2 and 2",
    "Vloot: 3322",
    "2x3, 2x2",
    "2 cruisers, 2 destroyers",
    "Two ships of 3",
    "Fleet 7",
    "Ships 2027",
    "Hints: C1 left",
    "Hinweise: A4 Wasser",
    "water at A4",
    "given (3,0) ~",
    "A4=W",
    "Ships may touch diagonally",
    "Zeilen: 2 0 2 1 1 4",
    *("Boote: 5", "Boote 3|3|2|2", "Tailles 3.3.2.2", "Sizes: 3322", "Puzzle 7, ships 3322", "Size 3: 2", "Subs: 2"),
    *("船 \uff13 \uff13 \uff12 \uff12", "<#> <#> <> <>", "■■■ ■■■ ■■ ■■", "Two cruisers and two destroyers"),
    *("Hints: A4W", "Givens: 4A~", "A4 W", "Known: r4c1 W", "Start: 4,1,W", "Wasser A4", "Mer: A4, B2"),
    *("Rule: ships can meet", "Schiffe dürfen sich berühren", "Variant: digital", "Mode: corners", "No contact"),
]


@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_skipped(title):
    assert loads(f"{title}\n{GRID}") == SIX


@pytest.mark.parametrize("line", CLUES)
def test_a_line_that_may_be_a_clue_is_not(line):
    for text in (f"{line}\n{GRID}", f"{line}\n{LISTS}"):
        with pytest.raises(InputError, match=r"line 1: .*fleet|line 1: .*may be a clue"):
            loads(text)


@pytest.mark.parametrize("format", ["csc384", "puzzlekit", "dzn", "puzzlink", "boats", "text"])
def test_nor_is_it_skipped_above_another_format(format):
    for above in ("Ships may touch\n", "Ships may touch\n=====\n"):
        with pytest.raises(InputError, match="may be a clue"):
            loads(above + dumps(SIX, format))


@pytest.mark.parametrize(
    "line", ["Boats: 3 3 2 2", '"fleet: 3,3,2,2",,,', 'fleet,"3,3,2,2"', ',"Ships:","3,3,2,2"', "fleet;3.0;3.0;2.0;2.0"]
)
def test_a_fleet_above_the_grid_is_read(line):
    assert loads(f"{line}\n{GRID}") == changed(fleet=[3, 3, 2, 2])


@pytest.mark.parametrize(
    "text",
    [
        LISTS,
        "Columns: 1, 2, 1, 3, 0, 3\nRows: 2, 0, 2, 1, 1, 4\nFleet: 3, 2, 2, 1, 1, 1",
        "Sunday\nrow counts = [2, 0, 2, 1, 1, 4]\ncolumn totals = [1, 2, 1, 3, 0, 3]",
        "rows,2,0,2,1,1,4\ncols,1,2,1,3,0,3\n",
        "rows 2 0 2 1 1 4\ncols 1 2 1 3 0 3\n",
        "Rows (top to bottom): 2, 0, 2, 1, 1, 4.\nColumns (left to right): 1, 2, 1, 3, 0, 3.",
        "- rowClues: 2 0 2 1 1 4\n- colClues: 1 2 1 3 0 3",
        "Row tallies: 2 0 2 1 1 4\nColumn tallies: 1 2 1 3 0 3",
    ],
)
def test_counts_may_be_two_labelled_lists(text):
    assert loads(text) == changed(hints=[])
    for blank in ".-":
        grid = "\n".join(CELLS).replace(".", blank)
        assert loads(f"{text}\nhints:\n{grid}") == SIX


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2 0 2 1 1 4\n1 2 1 3 0 3", 'label these lists "rows:" and "cols:"'),
        ("1 2 3\n3 2 1\nfleet: 3 2 1", "label these lists"),
        ("2 0 2 1 1 4\n1 2 1 3 0 3\n3 2 2 1 1 1", "label these lists"),
        ("2 0 2 1 1 4\n1 2 1 3 0 3\n" + "\n".join(CELLS), "label these lists"),
        ("Zeilen: 2 0 2 1 1 4\nSpalten: 1 2 1 3 0 3", '"rows:" and "cols:"'),
        ("rows: 2 0 2 1 1 4", 'no "cols:" line'),
        ("rows: 202114\ncols: 121303", "put spaces"),
        ("rows: 202\ncols: 121\nfleet: 2 2", "put spaces"),
        (",1,NaN,1,0\n2,,,<,\n0,,,,\n1,,,,", 'line 1: a column count must be .* not "NaN"'),
        (",,A,B\n,,0,?\n1,?,,\nfleet: 1", "line"),
        (LISTS + "A4 W", "may be a clue"),
        (GRID.replace(".", " "), "put . in each empty cell"),
        ("1,\n2,\n,1\nO,1\nfleet: 1 1", "one column"),
        ("rows,2,,2\ncols,1,2,1", "count is missing"),
        (LISTS + "\n".join(CELLS[1:]), "after 5 of its 6 rows"),
        (LISTS + GRID, "line"),
        (LISTS + ",,,<,,,\n" * 6, "7 cells"),
        (GRID.replace("~", "-"), 'line 4: the grid has "." and "-"'),
        (GRID.replace(" ", ",").replace(".", "").replace("~", "."), "empty cells and"),
        ("  -----\n1|  O  |\n0|     |\n  -----\n  0 1 0", "put . in each empty cell"),
        (",,1,0\n1,,O,\n0,,,\nfleet: 1", "count is empty"),
        ("pzprv3\nbattleship\n4\n6\n4\n11g", "saved game of puzz.link"),
    ],
)
def test_a_refusal_names_the_true_cause(text, words):
    with pytest.raises(InputError, match=words):
        loads(text)


def test_a_refusal_shows_a_puzzle_that_can_be_read(capsys):
    assert run(["solve", "[Sunday]\nnothing here"]) == 2
    assert loads(capsys.readouterr().err.partition("\n")[2]) == loads(EXAMPLE.partition("\n")[2])


@pytest.mark.parametrize("command", ["solve", "unique", "count-solutions --json", "convert", "hint", "render -o p.svg"])
def test_an_assumed_fleet_is_mentioned(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for more, is_assumed in (("", True), ("fleet: 3 2 2 1 1 1", False)):
        (tmp_path / "p").write_text(GRID + more)
        run([*command.split(), "p"])
        assert ("assumed: 3,2,2,1,1,1" in capsys.readouterr().err) == is_assumed


@pytest.mark.parametrize(
    "hint",
    [
        "array2d(1..2, 1..2, [0, 2, 1, 0])",
        "array2d(1..height,1..width,[0,c,w,0,])",
        "/* 50% */ [| 0, c % /* not a note\n | w, 0 |]",
    ],
)
def test_minizinc_has_other_spellings(hint):
    puzzle = loads(f"ship = [1]; rowsum = array1d(1..2, [1, 0]); colsum = [0, 1];\nhint = {hint};")
    assert [(hint.row, hint.col, hint.kind) for hint in puzzle.hints] == [(0, 1, "single"), (1, 0, "water")]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-8"])
def test_a_byte_order_mark_tells_the_encoding(encoding, tmp_path, monkeypatch):
    def saved(text):
        (tmp_path / "file").write_bytes(f"\ufeff{text}".replace("\n", "\r\n").encode(encoding))
        return str(tmp_path / "file")

    named = changed(name="Zoë 上🚢")
    assert load(saved(dumps(named, "text"))) == named
    assert list(load_all(saved(dumps(named) * 2000))) == [named] * 2000
    assert load_board(saved("\n".join(BOARD))) == BOARD
    assert read_file(saved("Größe\n"), 100) == "Größe\n"
    saved(json.dumps([named.model_dump()], indent=1))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO((tmp_path / "file").read_bytes())))
    assert load("-") == named


def test_no_row_is_taken_for_a_label_or_for_counts():
    random = Random(1)
    for _ in range(500):
        height, width = random.randint(3, 6), random.randint(3, 6)
        gap, blank = random.choice([*SHEETS, (" ", "-")])
        side, end, labels = random.choice(["left", "right"]), random.choice(["top", "bottom"]), random.choice(LABELS)
        grid = ["".join(random.choices("X.", [1, 4], k=width)) for _ in range(height)]
        cells = [[cell.replace(".", blank) for cell in row] for row in grid]
        rows, cols = (random.choices([0, 1, 1, 2, 3], k=size) for size in (height, width))
        text = table(cells, rows, cols, gap, side, end, labels)
        puzzle = loads(f"{text}fleet: 1")
        assert (list(puzzle.rows), list(puzzle.cols), len(puzzle.hints)) == (rows, cols, "".join(grid).count("X")), text
        rows, cols = ([line.count("X") for line in lines] for lines in (grid, zip(*grid, strict=True)))
        text = table(cells, rows, cols, gap, side, end, labels)
        assert "X" not in text or load_board(text) == grid, text


@pytest.mark.parametrize(
    ("text", "rows", "cols", "hints"),
    [
        (",1\n1,", [1], [1], 0),
        ("1,1,2,\nX,,X,4", [4], [1, 1, 2], 2),
        ("?,?,?,\n,O,#,?", [None], [None] * 3, 2),
        (", 3, 1\n2, , \n1, , \n1, , ", [2, 1, 1], [3, 1], 0),
        (",0\nX,1\n,1\n2,", [0, 1, 1], [2], 1),
        (",,1,2\n1,2,#,\n2,1,,\n3,0,,", [2, 1, 0], [1, 2], 1),
        ("X,~,1\n~,X,1\n1,1,2", [1, 1], [1, 1], 4),
    ],
)
def test_a_thin_sheet_keeps_every_row_and_column(text, rows, cols, hints):
    puzzle = loads(f"{text}\nfleet: 1")
    assert (list(puzzle.rows), list(puzzle.cols), len(puzzle.hints)) == (rows, cols, hints)


@pytest.mark.parametrize("text", ["X\nX\n\nX", "1;X\n0;\n0;", ",,A\n1,1,X\n2,1,X\n3,0,", "1,3,X,X,X\n,,1,1,1"])
def test_a_thin_board_loses_no_empty_cell(text):
    with pytest.raises(InputError, match="one row or column"):
        load_board(text)


def test_a_thin_board_that_shows_its_water_may_have_blank_lines_and_labels():
    assert load_board("X\n\n.\n\nX") == load_board(",A\n1,X\n2,.\n3,X") == ["X", ".", "X"]


def test_a_narrow_board_of_digits_keeps_its_first_column():
    assert load_board("A B\n0 1\n1 0") == [".X", "X."]


@pytest.mark.parametrize("command", ["validate XX./.../..X --puzzle", "play -o p.html", "book -o p.pdf", "unique"])
def test_every_command_takes_the_fleet_that_a_puzzle_lacks(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lacking").write_text("< . . 2\n. . . 0\n. . . 1\n1 1 1\n")
    (tmp_path / "stating").write_text("< . . 2\n. . . 0\n. . . 1\n1 1 1\nfleet: 3")
    assert run([*command.split(), "stating", "--fleet", "2,1"]) == 2
    assert run([*command.split(), "lacking", "--fleet", "2,1"]) == 0


@pytest.mark.parametrize("fleet", ["Dreier: 2\nZweier: 2\nEiner: 1", "2 Dreier\n2 Zweier\n1 Einer"])
def test_a_fleet_of_one_kind_of_ship_a_line_is_not_skipped(fleet):
    with pytest.raises(InputError, match=r"line 3: .*may be a clue"):
        loads(f"{fleet}\n{GRID}")
