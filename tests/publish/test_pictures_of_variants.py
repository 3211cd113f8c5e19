from random import Random
from xml.etree import ElementTree

import numpy
import pytest
from PIL import ImageDraw, ImageFilter

import bsolve
from bsolve import InputError, Puzzle
from bsolve.publish.render import notebook_svg
from bsolve.publish.rules import rules_for
from oracle import brute_force_fleets, shapes, small_random_variant
from printed import cells_of_png, kind_in, svg_texts

OPEN = {"rows": [None] * 3, "cols": [None] * 4, "fleet": [2, 1]}
BENT = Puzzle(
    rows=[2, 1, 0, 4], cols=[3, 2, 1, 1], fleet=["XX/X.", 4], hints=[{"row": 0, "col": 0, "kind": "top-left"}]
)


def seen(thing, height, width, **view):
    cells = cells_of_png(bsolve.render(thing, format="png", **view).data, height, width)
    return {cell: kind for cell, image in cells.items() if (kind := kind_in(image))}


def written(puzzle, **view):
    """The text in each cell of the board, which starts at the picture's margin."""
    texts = ElementTree.fromstring(bsolve.render(puzzle, **view).data).iterfind("{*}text")
    places = ((tuple(int((float(text.get(axis)) - 15.4) / 28.35) for axis in "yx"), text.text) for text in texts)
    return {(row, col): text for (row, col), text in places if row < puzzle.height and col < puzzle.width}


def test_numbers_stand_in_their_own_cells_and_the_rule_is_under_the_board():
    weights = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 0, 11, 12]]
    numbers = {"minesweeper": [{"row": 0, "col": 1, "count": 7}], "lighthouses": [{"row": 2, "col": 3, "count": 3}]}
    puzzle = Puzzle(**OPEN, weights=weights, **numbers)
    expected = {(row, col): str(weights[row][col]) for row in range(3) for col in range(4)}
    assert written(puzzle) == expected | {(0, 1): "7", (2, 3): "3"}
    words = " ".join(svg_texts(bsolve.render(puzzle)))
    assert all(rule in words for rule in rules_for(puzzle)[-3:]) and "?" not in words and "Regions" not in words


def test_regions_that_a_border_cannot_show_are_lettered():
    cells = [[(0, 0), (0, 1)], [(1, 0), (1, 1)], [(1, 1), (1, 2)], [(0, 3), (2, 3)]]
    puzzle = Puzzle(**OPEN, regions=[{"cells": each, "count": count} for count, each in enumerate(cells)])
    assert written(puzzle) == {(0, 0): "0", (1, 0): "a=1", (1, 1): "a b=2", (1, 2): "b", (0, 3): "c=3", (2, 3): "c"}


def test_each_outline_is_hollow_and_unlike_the_others():
    kinds = [
        "single",
        "middle",
        "top",
        "bottom",
        "left",
        "right",
        "top-left",
        "top-right",
        "bottom-left",
        "bottom-right",
    ]
    puzzle = Puzzle(
        rows=[None],
        cols=[None] * 10,
        fleet=[1],
        outlines=[{"row": 0, "col": col, "kind": kind} for col, kind in enumerate(kinds)],
    )
    cells = cells_of_png(bsolve.render(puzzle, format="png").data, 1, 10)
    for image in cells.values():
        assert image.getpixel((image.width // 2, image.height // 2)) == 255
        ImageDraw.floodfill(image, (image.width // 2, image.height // 2), 0, thresh=100)
    assert [kind_in(image.filter(ImageFilter.MinFilter(5))) for image in cells.values()] == kinds


@pytest.mark.parametrize("seed", range(12))
def test_a_solution_shows_the_pieces_of_a_true_fleet(seed):
    random = Random(seed)
    while not (fleets := brute_force_fleets(puzzle := small_random_variant(random, "apart"))) or puzzle.width < 3:
        pass
    drawn = seen(puzzle, puzzle.height, puzzle.width, compact=True)
    assert drawn in [{cell: kind for ship in ships for cell, kind in shapes(ship).items()} for _, ships in fleets]


def test_the_rules_are_those_that_apply():
    assert "straight" not in " ".join(rules_for(BENT)) and "turned and mirrored" in rules_for(BENT)[-1]
    digital = Puzzle(rows=[3], cols=[3], fleet=[1], weights=[[3]])
    assert "how many cells of each row" not in " ".join(rules_for(digital))
    assert all(words in " ".join(rules_for(digital, BENT)) for words in ("each row", "add up", "unless the fleet"))


def test_any_grid_is_drawn_with_or_without_its_puzzle():
    answer = bsolve.solve(BENT)
    ships = {(0, 0): "top-left", (0, 1): "right", (1, 0): "bottom"}
    ships |= {(3, 0): "left", (3, 1): "middle", (3, 2): "middle", (3, 3): "right"}
    expected = {(row, col): "water" for row in range(4) for col in range(4)} | ships
    array = numpy.array([[mark == "X" for mark in row] for row in answer.grid], dtype=int)
    for filling in (answer, answer.grid, array, next(bsolve.solutions(BENT))):
        assert seen(filling, 4, 4) == seen(BENT, 4, 4, grid=filling) == expected
    assert not svg_texts(bsolve.render(answer)) and bsolve.render(BENT, grid=array).warning is None
    assert seen(["?X?", "..?"], 2, 3) == {(0, 1): "ship", (1, 0): "water", (1, 1): "water"}


@pytest.mark.parametrize("grid", [["XX..", "....", "....", "XXXX"], [".???", "????", "????", "????"]])
def test_a_grid_at_odds_with_its_puzzle_says_so(grid):
    assert "does not meet" in bsolve.render(BENT, grid=grid).warning


@pytest.mark.parametrize(
    ("subject", "view", "message"),
    [
        (BENT, {"grid": ["X."]}, "the grid is 1x2, and the puzzle 4x4"),
        (BENT, {"solution": ["X."]}, "grid="),
        (BENT, {"grid": ["X."], "step": 1}, "choose one"),
        (["X."], {"heat_map": True}, "give a Puzzle"),
        (["X.", "X"], {}, "row 2 has 1 cell"),
        (["X!"], {}, "B1 is '!'"),
        ([], {}, "empty"),
        ("puzzle.json", {}, "bsolve.load"),
        (bsolve.solve(Puzzle(rows=[1], cols=[0], fleet=[1])), {}, "no solution to draw"),
    ],
)
def test_what_cannot_be_drawn_is_refused(subject, view, message):
    with pytest.raises(InputError, match=message):
        bsolve.render(subject, **view)


def test_notebooks_show_pictures():
    answer, heat = bsolve.solve(BENT), bsolve.count_solutions(Puzzle(**OPEN), heat_map=True)
    assert notebook_svg(BENT) == bsolve.render(BENT)._repr_svg_() == bsolve.render(BENT).data.decode()
    assert notebook_svg(answer) == notebook_svg(next(bsolve.solutions(BENT))) == bsolve.render(answer).data.decode()
    assert "per cent" in notebook_svg(heat)
    assert notebook_svg(bsolve.count_solutions(BENT)) is notebook_svg(bsolve.solve(BENT, time_limit=0)) is None
    png, pdf = (bsolve.render(BENT, format=format) for format in ("png", "pdf"))
    assert png._repr_png_() == pdf._repr_png_() and pdf._repr_png_()[0] == png.data and len(repr(png)) < 200
