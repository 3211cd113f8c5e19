"""The variants on the page. test_judging.py sets their check against the validator."""

from itertools import product

import pytest

from bsolve import Puzzle, play_page, solve
from bsolve.publish.play.clues import page_clues
from bsolve.publish.rules import rules_for

# XX... / X...X / ..... / .XX.. / .....
MIXED = Puzzle(
    rows=[3, 7, None, 8, None],
    cols=[None] * 5,
    fleet=["XX/X.", 2, 1],
    weights=[[1, 2, 0, 4, 5], [3, 1, 1, 2, 4], [1, 1, 1, 1, 1], [9, 3, 5, 7, 0], [2, 2, 2, 2, 2]],
    minesweeper=[{"row": 1, "col": 1, "count": 3}],
    lighthouses=[{"row": 4, "col": 4, "count": 1}],
    regions=[{"cells": [(2, 0), (3, 0), (3, 1), (0, 4)], "count": 1}],
    outlines=[{"row": 3, "col": 1, "kind": "left"}, {"row": 2, "col": 3, "kind": "single"}],
)
SHIP_CELLS = [(0, 0), (0, 1), (1, 0), (1, 4), (3, 1), (3, 2)]


@pytest.fixture(scope="module")
def mixed_page():
    return play_page(MIXED)


def test_every_clue_is_shown_and_spoken(visit, mixed_page):
    player = visit(mixed_page)
    assert player.marks == ["?????", "?.???", "?????", "???..", "???.."]
    written = {(0, 1): "2", (1, 1): "3", (4, 4): "1", (0, 4): "1 5", (2, 0): "+E1 1"}
    assert {cell: " ".join(player.cell(*cell).locator(".figure").all_inner_texts()) for cell in written} == written
    assert player.page.locator("#board .cage").count() == 4
    assert player.cell(3, 1).locator(".outline").get_attribute("data-piece") == "left"
    assert [player.cell(*cell).get_attribute("aria-label") for cell in [(3, 1), (1, 1)]] == [
        "B4, blank, worth 3, outlined as left end, in the region at E1",
        "B2, water, given, worth 1, the number at B2: 0 of 3",
    ]
    assert player.page.locator("#note .rules ul").first.locator("li").all_inner_texts() == rules_for(MIXED)
    assert player.page.locator("#fleet .shape i").count() == 3


def test_a_mix_of_variants_is_played_to_the_end(visit, mixed_page):
    player = visit(mixed_page)
    player.mark("X", *SHIP_CELLS[:3])
    assert player.data("piece")[0][:2] + player.data("piece")[1][:1] == ["top-left", "right", "bottom"]
    assert player.page.locator("#fleet .found.shape").count() == 1
    assert [player.count(f"Row {row}").get_attribute("aria-label") for row in (1, 2)] == [
        "Row 1: 3 of 3, met",
        "Row 2: 3 of 7",
    ]
    player.cell(1, 1).click()
    assert [row[:3] for row in player.marks[:3]] == ["XX.", "X..", "..."]
    player.mark("X", (2, 3), (1, 3))
    assert "D3 does not keep its outline." in player.text
    player.press("Undo", "Undo")
    player.mark("X", *SHIP_CELLS[3:])
    assert (player.solved, player.marks) == (True, solve(MIXED).grid)


def test_a_board_without_counts_has_no_rail_to_press(visit):
    player = visit(Puzzle(rows=[None] * 2, cols=[None] * 2, fleet=[1], minesweeper=[{"row": 0, "col": 0, "count": 1}]))
    player.cell(1, 1).focus()
    for key in ("ArrowRight", "ArrowDown", "s"):
        player.page.keyboard.press(key)
    assert (player.solved, player.page.get_by_role("gridcell").count()) == (True, 4)


def test_progress_is_keyed_by_every_clue_but_not_by_its_spelling():
    changes = [
        {"weights": [[1] * 5] * 5},
        {"fleet": [3, 2, 1]},
        {"minesweeper": [], "lighthouses": [*MIXED.lighthouses, *MIXED.minesweeper]},
        *({key: []} for key in ("minesweeper", "lighthouses", "regions", "outlines")),
    ]
    keys = [page_clues(MIXED.model_copy(update=change)) for change in [{}, *changes]]
    assert sum(one == other for one, other in product(keys, keys)) == len(keys)
    respelt = MIXED.model_copy(update={"fleet": [1, 2, ".X/XX"], "outlines": MIXED.outlines[::-1], "name": "Other"})
    assert list(page_clues(respelt).items()) == list(keys[0].items())
