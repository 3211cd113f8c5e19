"""The page in a real browser: marking, the buttons, and what is kept."""

import json
from dataclasses import replace

import pytest

from bsolve import Puzzle, explain, generate, load, play_page
from bsolve.publish.play import answers

START = ["X?????", "?????X", "??????", "???X??", "??????", "X.????"]
SOLUTION = ["XXX...", ".....X", "XX...X", "...X..", "......", "X...X."]
TO_FIND = [(0, 1), (0, 2), (2, 0), (2, 1), (2, 5), (5, 4)]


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

    type_keys("Tab Tab ArrowRight Space Shift+ArrowRight End ArrowRight Enter")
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


def test_check_and_hint_name_the_wrong_marks(visit, small_page):
    player = visit(small_page)
    player.mark("X", (0, 1))
    player.press("Check")
    assert player.text == "No mistakes, and 5 ship cells to go."
    player.mark("X", (4, 4))
    player.mark(".", (2, 0))
    for button in ("Check", "Hint"):
        player.page.click(f"#{button.lower()}")
        player.page.wait_for_selector("[data-cue=wrong]")
        assert (player.text, set(player.cells_with("cue"))) == ("A3 and E5 are wrong.", {(2, 0), (4, 4)})
        player.page.keyboard.press("Escape")
        assert player.cells_with("cue") == {}
    player.press("Check", "Remove them")
    assert player.marks == ["XX????", *START[1:]]


def test_hints_give_each_step_with_its_reason(visit, small, small_page):
    player = visit(small_page)
    for step in explain(small).steps:
        if player.solved:
            break
        player.press("Hint")
        cues = {cell: cue for cell, cue in player.cells_with("cue").items() if cue != "focus"}
        assert player.text == step.text
        assert cues == dict.fromkeys(step.ship, "ship") | dict.fromkeys(step.water, "water")
        player.press("Mark it" if len(cues) == 1 else "Hint")
    assert (player.marks, player.solved) == (SOLUTION, True)
    assert "hints" in player.text and "no hints" not in player.text


def test_a_hint_stays_until_its_cells_are_marked(visit, small, small_page):
    player = visit(small_page)
    step = explain(small).steps[0]
    *first, last = [("X", cell) for cell in step.ship] + [(".", cell) for cell in step.water]
    player.press("Hint")
    for mark, cell in first:
        player.mark(mark, cell)
    assert first and player.text == step.text
    player.mark(*last)
    assert player.cells_with("cue") == {}


def test_an_argument_unfolds_and_shows_its_suppositions_on_the_board(visit):
    puzzle = generate(7, difficulty="expert", seed=1)
    steps = explain(puzzle).steps
    index = next(index for index, step in enumerate(steps) if step.steps)
    (supposition,) = steps[index].steps
    player = visit(puzzle)
    player.press(*["Hint"] * (2 * index + 1))
    mine = player.marks
    player.page.get_by_text("Why", exact=True).click()
    lines = player.page.locator(".argument button")
    lines.nth(len(supposition.steps)).click()
    assert lines.all_text_contents() == [step.text for step in (supposition, *supposition.steps)]
    supposed = [list(row) for row in mine]
    for step in (supposition, *supposition.steps[:-1]):
        for row, col in step.ship + step.water:
            supposed[row][col] = "X" if (row, col) in step.ship else "."
    assert player.marks == ["".join(row) for row in supposed] != mine
    player.page.keyboard.press("Escape")
    assert player.marks == mine


def test_without_an_explanation_hint_reveals_a_cell(visit, small, monkeypatch):
    monkeypatch.setattr(answers, "explain", lambda puzzle, **_: replace(explain(puzzle), steps=[], complete=False))
    player = visit(small)
    player.press("Hint")
    assert (player.marks[0], player.cells_with("cue")) == ("XX????", {(0, 1): "ship"})
    player.press("Solve it", "Show the solution")
    assert player.marks == SOLUTION


def test_solve_it_walks_through_the_steps_and_keeps_the_players_marks(visit, small, small_page):
    player = visit(small_page)
    player.mark("X", (4, 4))
    mine, steps = player.marks, explain(small).steps
    player.press("Solve it", "Step by step")
    assert player.marks == START
    for step in steps:
        assert player.text == step.text
        player.press("Next")
    assert player.marks == SOLUTION
    player.press("Back")
    assert player.text == steps[-1].text
    player.cell(*(steps[-1].ship + steps[-1].water)[0]).click()
    player.press("Close")
    assert player.marks == mine
    player.press("Solve it", "Step by step", "Next", "Take over")
    assert sum(row.count("?") for row in player.marks) == 31 - len(steps[0].ship + steps[0].water)
    player.press("Solve it", "Show the solution")
    assert (player.marks, player.heading) == (SOLUTION, "Solved")
    player.press("Undo", "Undo")
    assert player.marks == mine


def test_progress_and_the_clock_survive_a_reload(visit, small_page):
    player = visit(small_page, before=lambda page: page.clock.install(time=0))
    player.page.clock.pause_at(60)
    player.mark("X", *TO_FIND[:3])
    before = player.page.text_content("#clock")
    player.page.clock.fast_forward("02:00")
    marks, clock = player.marks, player.page.text_content("#clock")
    assert int(clock.split(":")[0]) == int(before.split(":")[0]) + 2
    player.page.reload()
    assert (player.marks, player.page.text_content("#clock")) == (marks, clock)
    player.mark("X", *TO_FIND[3:])
    player.page.clock.fast_forward("05:00")
    player.page.reload()
    assert (player.solved, player.page.text_content("#clock")) == (True, clock)
    player.press("Clear")
    assert (player.marks, player.page.text_content("#clock")) == (START, "0:00")
    player.press("Undo")
    assert (player.solved, player.page.text_content("#clock")) == (True, clock)


def test_each_puzzle_keeps_its_own_progress_by_content(visit, small):
    namesake = small.model_copy(update={"hints": small.hints[:-1]})
    player = visit([small, namesake])
    player.mark("X", *TO_FIND)
    player.page.locator("#note-actions").get_by_text("Next puzzle").click()
    assert player.marks[0] == START[0]
    player.mark(".", (0, 5))
    player.page.reload()
    assert player.marks[0] == "X????."
    assert player.page.locator("option").all_text_contents() == ["1. Harbour ✓", "2. Harbour"]
    player.press("Previous puzzle")
    assert player.solved
    player.page.select_option("#chooser", index=1)
    assert player.marks[0] == "X????."
    renamed = namesake.model_copy(update={"name": "Another name", "hints": namesake.hints[::-1]})
    assert visit(renamed, beside=player).marks[0] == "X????."


def test_a_second_tab_follows_the_first(visit, small_page):
    first = visit(small_page)
    second = visit(small_page, beside=first)
    first.mark("X", (0, 1))
    second.page.wait_for_selector("[aria-label^='B1,']:not([data-piece=blank])")
    second.mark("X", (0, 2))
    first.page.wait_for_selector("[aria-label^='C1,']:not([data-piece=blank])")
    assert first.marks[0] == second.marks[0] == "XXX???"


def test_rubbish_in_storage_is_ignored(visit, small_page):
    player = visit(small_page)
    good = {"version": 1, "marks": "." * 36, "time": 5, "hints": 2}
    spoilt = [{"version": 2}, {"marks": "."}, {"marks": "<" * 36}, {"marks": [0] * 36}]
    load_from = """(text) => {
        const data = JSON.parse(document.getElementById("data").textContent);
        localStorage.setItem(storageKey(data.puzzles[0].id), text);
        localStorage.setItem(storageKey(data.puzzles[0].id + ":clock"), text);
        const { marks, record } = new Game(readPuzzle(data.puzzles[0], data.letters));
        return [marks.join(""), record.time, record.hints];
    }"""
    for text in ["", "{", "null", "7", "[]", *(json.dumps(good | change) for change in spoilt)]:
        assert player.page.evaluate(load_from, text)[0] == "".join(START), text
    watery = "".join(START).replace("?", ".")
    assert player.page.evaluate(load_from, json.dumps(good)) == [watery, 5, 2]
    assert player.page.evaluate(load_from, json.dumps(good | {"time": "1", "hints": -1})) == [watery, 0, 0]


@pytest.mark.parametrize(
    "sabotage",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }",
        'Storage.prototype.getItem = () => \'{"version": 1, "theme": {}, "marks": 3\'; Storage.prototype.setItem = 0',
    ],
)
def test_it_plays_without_storage_and_says_so(visit, small_page, sabotage):
    player = visit(small_page, before=lambda page: page.add_init_script(sabotage))
    player.mark("X", *TO_FIND)
    assert player.solved
    assert player.page.is_visible("#unsaved")


def test_the_theme_follows_the_system_until_it_is_chosen(visit, small_page):
    player = visit(small_page, color_scheme="dark")

    def is_dark():
        colour = player.page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour[4:].split(",")[0]) < 128

    assert is_dark()
    player.press("Dark colours")
    player.page.reload()
    assert not is_dark()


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


def test_a_big_board_is_playable_on_a_phone(visit, big_page):
    player = visit(big_page, phone=True)
    page, start = player.page, player.marks
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert player.cell(0, 0).bounding_box()["width"] >= 28
    row, col = next((r, c) for r in range(8) for c in range(5) if start[r][c : c + 3] == "???")
    player.cell(row, col).tap()
    assert player.marks[row][col : col + 3] == "X??"
    player.press("Undo", "Drag to scroll")
    player.swipe((row, col), (row, col + 2))
    assert player.marks[row][col : col + 3] == "XXX"
    player.press("Undo")
    for fingers in (2, 1):
        page.evaluate("byId('window').scrollTo(0, 0)")
        player.swipe((8, 8), (3, 3), fingers)
        page.evaluate(
            "async () => { await new Promise(requestAnimationFrame); await new Promise(requestAnimationFrame); }"
        )
        assert player.marks == start
        assert page.evaluate("byId('window').scrollLeft") > 0
        player.press("Drag to scroll")
    window = page.locator("#window").bounding_box()
    across, down = player.count("Row 12").bounding_box(), player.count("Column L").bounding_box()
    assert window["x"] < across["x"] < window["x"] + window["width"]
    assert window["y"] < down["y"] < window["y"] + window["height"]
    player.press(*["Zoom out"] * 5)
    assert page.evaluate("byId('window').scrollWidth <= byId('window').clientWidth")


@pytest.mark.parametrize(("phone", "scheme"), [(False, "light"), (True, "dark")])
def test_axe_finds_nothing(visit, axe, small, request, phone, scheme):
    other = load(request.config.rootpath / "puzzles/hidden-counts.json")
    player = visit([small, other], phone=phone, color_scheme=scheme)
    player.page.evaluate(axe)

    def findings():
        found = player.page.evaluate("async () => (await axe.run({ resultTypes: ['violations'] })).violations")
        return [(finding["id"], node["html"], node["failureSummary"]) for finding in found for node in finding["nodes"]]

    for summary in player.page.locator(".help summary").all():
        summary.click()
    player.press("Hint")
    assert findings() == []
    player.mark("X", (1, 1), (4, 4))
    player.count("Column B").click()
    player.press("Check")
    assert findings() == []
    player.press("Solve it", "Show the solution")
    assert findings() == []
