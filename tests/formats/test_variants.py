"""The variants in each format: held exactly, or refused by name."""

from contextlib import suppress
from random import Random

import pytest

from bsolve import InputError, Puzzle, dumps, load, load_board, loads, solve, validate
from bsolve.formats.api import write_answer
from bsolve.formats.registry import ANSWERS, WRITABLE
from bsolve.publish.terminal import Look
from bsolve.publish.terminal.board import picture
from bsolve.puzzle.grid import shapes_of
from bsolve.puzzle.shapes import standard
from oracle import small_random_variant

TEN = {"rows": [2] * 10, "cols": [2] * 10, "fleet": "classic"}
BLANK = {"rows": [None] * 2, "cols": [None] * 3}
DIGITAL = Puzzle(rows=[12, None], cols=[5, 7, 0], fleet=[2], weights=[[5, 7, 1], [0, 10, 3]])
CLUES = {
    "weights": ({"weights": [[1] * 10] * 10}, "puzzlekit"),
    "minesweeper": ({"minesweeper": [{"row": 0, "col": 0, "count": 1}]}, ""),
    "lighthouses": ({"lighthouses": [{"row": 0, "col": 0, "count": 1}]}, ""),
    "regions": ({"regions": [{"cells": [[0, 0]], "count": 1}]}, ""),
    "outlines": ({"outlines": [{"row": 0, "col": 0, "kind": "left"}]}, ""),
    "shapes": ({"fleet": ["X./XX"]}, "puzzlink"),
    "corner": ({"hints": [{"row": 0, "col": 0, "kind": "top-left"}]}, "puzzlink"),
}


@pytest.mark.parametrize("name", CLUES)
def test_a_clue_is_held_or_refused_by_name(name):
    change, holder = CLUES[name]
    puzzle = Puzzle.model_validate(TEN | change)
    for format in WRITABLE:
        if format in ("json", holder):
            assert loads(dumps(puzzle, format)) == puzzle
            continue
        with pytest.raises(InputError, match=f"the {format} format cannot hold .*{name}"):
            dumps(puzzle, format)
        if format in ANSWERS:
            with pytest.raises(InputError, match=name):
                write_answer(puzzle, [], format)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        (
            "battleship/3/2/k7k/3/11g/22m/32t",
            {"fleet": ["XXX/.X.", "X./XX", 1], "hints": [{"row": 0, "col": 0, "kind": "top-left"}]},
        ),
        ("battleship/3/2/kl//t", {"fleet": "tetrominoes"}),
        (
            "retroships/3/2/0g3h./1/21o",
            {
                "fleet": [2],
                "outlines": [{"row": 0, "col": 2, "kind": "left"}],
                "hints": [{"row": 0, "col": 0, "kind": "water"}, {"row": 1, "col": 2, "kind": "ship"}],
            },
        ),
    ],
)
def test_a_link_holds_shapes_and_outlines(text, fields):
    puzzle = Puzzle.model_validate(BLANK | fields)
    assert load(text) == puzzle
    assert dumps(puzzle, "puzzlink") == f"https://puzz.link/p?{text}\n"


def test_puzzlekit_holds_weights():
    text = "2 3 0 1\n5 7 0\n12 -\n5 7 1\n0 10 3\n"
    assert (dumps(DIGITAL, "puzzlekit"), loads(text)) == (text, DIGITAL)
    assert write_answer(DIGITAL, solve(DIGITAL).ships, "puzzlekit") == "2 3 0 1\nw e -\n- - -\n"
    with pytest.raises(InputError, match="line 5: a weight must be a whole number"):
        loads(text.replace("10", "x"))
    with pytest.raises(InputError, match="hints together with weights"):
        dumps(DIGITAL.model_copy(update={"hints": [{"row": 0, "col": 0, "kind": "left"}]}), "puzzlekit")


def test_no_mix_of_variants_loses_a_clue():
    def meaning(puzzle):
        fleet = puzzle.fleet if puzzle.fleet == "any" else sorted(map(str, map(standard, puzzle.fleet)))
        return fleet, {*puzzle.hints}, {*puzzle.outlines}, puzzle.model_dump(exclude={"fleet", "hints", "outlines"})

    written = 0
    for seed in range(300):
        puzzle = small_random_variant(Random(seed))
        for format in WRITABLE[1:]:
            text = None
            with suppress(InputError):
                text = dumps(puzzle, format)
            if text:
                written += bool(puzzle.variants)
                assert meaning(loads(text)) == meaning(puzzle), text
    assert written > 5


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_a_solved_variant_is_read_back(encoding):
    look, solved = Look.for_encoding(encoding, color=True), 0
    for seed in range(120):
        puzzle = small_random_variant(Random(seed))
        if not (solution := solve(puzzle)):
            continue
        solved += 1
        for text in (picture(puzzle, solution.grid, solution.ships, look=look) + "\nSolved.\n", solution.to_json()):
            board = load_board(f"{text}\n")
            assert board == solution.grid and validate(board, puzzle=puzzle), text
            assert board.shapes.items() <= shapes_of(solution.ships).items(), text
        marks = picture(puzzle, look=look)
        for read, meant in zip(load_board(marks, unknown=True), solution.grid, strict=True):
            assert all(mark in ("?", cell) for mark, cell in zip(read, meant, strict=True)), marks
    assert solved > 30
