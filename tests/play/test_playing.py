"""The page in a real browser: marking the board, and what it shows."""

import pytest

from bsolve import Puzzle, generate, play_page
from play.harbour import SOLUTION, START, TO_FIND


def open_sea(fleet, spacing="apart", hints=()):
    hints = [{"row": row, "col": col, "kind": kind} for row, col, kind in hints]
    return Puzzle(rows=[None] * 6, cols=[None] * 6, fleet=fleet, spacing=spacing, hints=hints)


def test_played_to_the_end_by_mouse(visit, small_page):
    player = visit(small_page)
    assert player.marks == START
    seen = []
    for _ in range(3):
        player.cell(4, 2).click()
        seen.append(player.marks[4][2])
    assert seen == ["X", ".", "?"]
    player.cell(3, 3).click()
    assert player.marks == START
    player.drag((0, 0), (0, 2))
    player.drag((2, 0), (2, 1))
    player.count("Row 1").click()
    player.drag((2, 4), (2, 0), button="right")
    assert player.marks[:3] == ["XXX...", "?????X", "XX...?"]
    player.cell(2, 5).click()
    assert not player.solved
    player.cell(5, 4).click()
    assert (player.marks, player.heading) == (SOLUTION, "Solved!")
    assert "no hints" in player.text
    player.cell(4, 2).click()
    assert player.marks == SOLUTION


def test_played_to_the_end_by_keyboard(visit, small_page):
    player = visit(small_page)

    def type_keys(keys):
        for key in keys.split():
            player.page.keyboard.press(key)

    type_keys("Tab Tab Tab ArrowRight Space Shift+ArrowRight End ArrowRight Enter")
    assert player.marks[0] == "XXX..."
    type_keys("Home ArrowDown r c ArrowDown Space Space Delete")
    assert [row[0] for row in player.marks] == list("X.?..X")
    type_keys("s ArrowRight x ArrowRight w")
    assert player.page.text_content("#announcer") == "C3, water. Row 3: 2 of 3. Column C: 1 of 1, met"
    type_keys("Control+z Control+z")
    assert player.marks[2] == "X?????"
    type_keys("Control+y Control+Shift+z")
    assert player.marks[2] == "XX.???"
    type_keys("End s PageDown ArrowLeft Enter")
    assert (player.marks, player.solved) == (SOLUTION, True)


def test_played_to_the_end_by_touch(visit, small_page):
    player = visit(small_page, phone=True)
    assert player.page.evaluate("document.documentElement.scrollWidth") == 375
    player.count("Row 5").tap()
    player.page.get_by_role("radio", name="Water").tap()
    player.swipe((1, 0), (1, 4))
    player.page.get_by_role("radio", name="Ship").tap()
    player.swipe((0, 1), (0, 2))
    assert player.marks == ["XXX???", ".....X", "??????", "???X??", "......", "X.????"]
    for cell in TO_FIND[2:]:
        player.cell(*cell).tap()
    assert (player.marks, player.solved) == (SOLUTION, True)


def test_a_drag_is_one_move_and_clear_can_be_undone(visit, small_page):
    player = visit(small_page)
    player.drag((4, 0), (4, 5))
    player.press("Undo")
    assert player.marks == START
    player.press("Redo", "Clear")
    assert player.marks == START
    player.press("Undo")
    assert player.marks[4] == "XXXXXX"


def test_counts_show_met_over_and_out_of_reach(visit, small_page):
    player = visit(small_page)
    player.mark("X", (1, 2))
    player.count("Column B").click()
    states = [player.count(line).get_attribute("data-state") for line in ("Row 1", "Row 2", "Column C", "Column B")]
    assert states == ["open", "over", "met", "short"]
    assert player.count("Row 2").get_attribute("aria-label") == "Row 2: 2 of 1, too many"


def test_ships_take_shape_and_are_ticked_off(visit):
    player = visit(open_sea([4, 3, 2, 1]))

    def found():
        return player.page.locator("#fleet .ship").evaluate_all("(ships) => ships.map((s) => s.matches('.found'))")

    player.mark("X", (0, 0), (0, 1), (0, 2))
    assert (player.data("piece")[0][:3], found()) == (["left", "middle", "ship"], [False] * 4)
    player.mark(".", (0, 3))
    assert (player.data("piece")[0][:3], found()) == (["left", "middle", "right"], [False, True, False, False])
    player.drag((1, 5), (4, 5))
    assert [row[5] for row in player.data("piece")[1:5]] == ["top", "middle", "middle", "bottom"]
    player.mark("X", (5, 0))
    player.mark(".", (4, 0), (5, 1))
    assert (player.data("piece")[5][0], found()) == ("single", [True, True, False, True])
    player.drag((1, 5), (1, 5))
    assert "too many ships of length 3" not in str(player.cells_with("fault"))
    player.mark(".", (5, 5))
    assert set(player.cells_with("fault")) == {(0, 0), (0, 1), (0, 2), (2, 5), (3, 5), (4, 5)}


@pytest.mark.parametrize(
    ("spacing", "at_a_corner", "round_a_bend"),
    [("apart", {(0, 0), (1, 1)}, {(0, 0), (0, 1), (1, 1)}), ("corners", set(), {(0, 1)}), ("touching", set(), set())],
)
def test_touching_ships_are_flagged(visit, spacing, at_a_corner, round_a_bend):
    player = visit(open_sea([3, 2, 1], spacing))
    player.mark("X", (0, 0), (1, 1))
    assert set(player.cells_with("fault")) == at_a_corner
    player.mark("X", (0, 1))
    assert set(player.cells_with("fault")) == round_a_bend


def test_names_stay_text(visit, small):
    name = "</script><!-- <script>alert(1)</script> <img src=x onerror=alert(2)> $title &amp; \"Ж\u2028🚢'"
    title = f"</title>{name}"
    player = visit(play_page([small.model_copy(update={"name": name}), small], title=title))
    assert player.page.text_content("h1") == player.page.text_content("title") == title
    assert player.page.text_content("#name") == name
    assert player.page.locator("option").first.text_content() == f"1. {name}"
    assert (player.page.locator("img").count(), player.page.locator("script").count()) == (0, 2)
    assert player.marks == START


def test_a_move_on_a_big_board_touches_only_what_changes(visit, big_page):
    player = visit(big_page)
    row, col = next((r, c) for r, line in enumerate(player.marks) for c, mark in enumerate(line) if mark == "?")
    player.cell(row, col).focus()
    player.page.evaluate("""() => {
        window.touched = new Set();
        const note = (records) => records.forEach((record) => touched.add(record.target));
        new MutationObserver(note).observe(byId("board"), { subtree: true, attributes: true, childList: true });
    }""")
    before = player.page.locator("[role=gridcell]").evaluate_all("(all) => all.map((one) => one.outerHTML)")
    player.page.keyboard.press("s")
    after = player.page.locator("[role=gridcell]").evaluate_all("(all) => all.map((one) => one.outerHTML)")
    changed = sum(old != new for old, new in zip(before, after, strict=True))
    assert 1 <= changed == player.page.evaluate("touched.size") < 20


def test_a_first_visit_shows_the_rules_with_pictures(visit, small_page):
    player = visit(small_page)
    note = player.page.locator("#note")
    assert note.get_by_text("Ships never touch").is_visible()
    pictured = note.locator("[data-piece]").evaluate_all("(all) => all.map((one) => one.dataset.piece)")
    assert {"single", "left", "middle", "ship", "water"} <= set(pictured)
    player.mark(".", (4, 4))
    assert not note.get_by_text("Ships never touch").is_visible()
    player.press("Rules and keys")
    assert player.page.get_by_role("dialog").get_by_text("Ships never touch").is_visible()


def test_the_note_says_why_a_cell_is_flagged(visit):
    player = visit(open_sea([2, 1, 1]))
    player.mark("X", (0, 0), (1, 1), (5, 0), (5, 1), (5, 2))
    assert player.text == "A1 touches another ship. A6 is in a ship that is too long."
    assert player.cell(1, 1).get_attribute("title") == "B2 touches another ship"
    player.mark(".", (1, 1), (5, 2))
    assert player.heading == "Find the fleet"


def test_a_fleet_in_the_wrong_place_is_told_what_a_line_has(visit):
    player = visit(Puzzle(rows=[1, None, None], cols=[None] * 3, fleet=[1]))
    player.mark("X", (2, 2))
    assert (player.heading, player.text) == ("Not quite", "Row 1 needs 1 ship cell but has 0.")


def test_a_locked_board_says_so(visit, small_page):
    player = visit(small_page)
    lock = player.page.locator("#lock")
    assert not lock.is_visible()
    player.press("Solve it", "Step by step")
    player.cell(4, 4).click()
    assert lock.inner_text() == player.page.text_content("#announcer") == "Locked while it shows the reasoning"
    player.press("Close")
    assert (lock.is_visible(), player.marks) == (False, START)
    player.mark("X", *TO_FIND)
    assert lock.inner_text() == "Solved, so the board is locked"


def test_the_opening_note_follows_the_pen_and_the_drag_mode(visit, big_page):
    player = visit(big_page, phone=True)
    assert player.text.startswith("Press a cell for ship, again for water. Drag to scroll")
    player.page.get_by_role("radio", name="Water").tap()
    assert player.text.startswith("Press a cell for water, again to clear it. Drag to scroll")
    player.press("Drag to scroll")
    assert "Drag to mark several" in player.text
    player.press("Check", "Drag to scroll")
    assert player.heading == "So far, so good"


def test_a_generated_puzzle_is_headed_by_its_number(visit, small):
    generated = generate(6, seed=3)
    player = visit([generated, small])
    assert generated.name.endswith("-3-0")
    assert player.page.text_content("#name") == "Puzzle 1"
    assert player.page.locator("option").all_text_contents() == ["1. Puzzle 1", "2. Harbour"]


def test_a_drag_keeps_to_its_line(visit, small_page):
    player = visit(small_page)
    (x, y), side = player.centre(2, 0), player.cell(2, 0).bounding_box()["width"]
    mouse = player.page.mouse
    # It starts at the foot of its cell, slips into the next row at once, and ends well inside that row.
    mouse.move(x, y + 0.45 * side)
    mouse.down()
    mouse.move(x + 2, y + 0.6 * side)
    mouse.move(x + 4 * side, y + 1.2 * side, steps=12)
    mouse.up()
    assert player.marks == [*START[:2], "XXXXX?", *START[3:]]
