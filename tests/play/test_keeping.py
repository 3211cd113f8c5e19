"""What the page keeps: marks, their history, the record of help, and the place in a pack."""

import json
from pathlib import Path

import pytest

from bsolve import Puzzle, play_page, solve
from play.harbour import EXPERT, SOLUTION, START, TO_FIND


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
    assert player.page.locator("option").all_text_contents() == ["✓ 1. Harbour", "2. Harbour"]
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


def test_a_spoilt_history_costs_only_the_history(visit, small_page):
    player = visit(small_page)
    player.mark("X", (0, 1))
    with_history = """(past) => {
        const data = JSON.parse(byId("data").textContent);
        remember(data.puzzles[0].id, { ...recall(data.puzzles[0].id), past });
        const game = new Game(readPuzzle(data.puzzles[0], data.letters));
        return [game.marks[1], game.canUndo];
    }"""
    for past in (7, [None], [[[99], "X"]], [[[0], "."]], [[[1, 2], "X"]], [[[1], "<"]]):
        assert player.page.evaluate(with_history, past) == ["X", False], past
    assert player.page.evaluate(with_history, [[[1], "?", None]]) == ["X", True]


def test_progress_saved_by_the_first_release_opens_whole(visit, expert_page):
    """The keys and values are those that 0.1.0 wrote for this puzzle."""
    stored = json.loads((Path(__file__).parent / "saved-by-0.1.0.json").read_text())
    saving = f"if (location.protocol === 'file:') Object.assign(localStorage, {json.dumps(stored)})"
    player = visit(expert_page, before=lambda page: page.add_init_script(saving))
    assert player.marks[5:] == ["XXXX.?????", "?" * 10, "X?????????", "??????X???", "." * 10]
    assert player.page.text_content("#clock").startswith("1:02:")
    for row, line in enumerate(solve(EXPERT).grid):
        player.mark("X", *((row, col) for col, mark in enumerate(line) if mark == "X"))
    assert player.text.endswith("with 1 hint.")


@pytest.mark.parametrize("buttons", [["Clear"], ["Solve it", "Show the solution"]])
def test_undo_survives_a_reload(visit, small_page, buttons):
    player = visit(small_page)
    player.mark("X", (0, 1), (4, 4))
    mine = player.marks
    player.press(*buttons)
    after = player.marks
    assert "Undo brings your marks back" in player.text
    player.reload()
    player.press("Undo")
    assert player.marks == mine != after
    player.reload()
    player.press("Redo")
    assert player.marks == after


def test_taking_over_adds_the_steps_to_the_players_marks(visit, small_page):
    player = visit(small_page)
    player.mark("X", *TO_FIND[2:])
    mine = "".join(player.marks)
    player.press("Solve it", "Step by step", "Take over")
    assert "".join(player.marks) == mine
    player.press("Solve it", "Step by step", "Next")
    walked = "".join(player.marks)
    player.press("Take over")
    player.reload()
    both = "".join(theirs if own == "?" else own for own, theirs in zip(mine, walked, strict=True))
    assert "".join(player.marks) == both
    assert both not in (mine, walked)


def test_the_closing_note_is_true_to_the_help_that_was_had(visit, small_page):
    player = visit(small_page)
    player.press("Solve it", "Step by step", "Next", "Take over")
    player.mark("X", *TO_FIND)
    assert player.text.endswith(", with 2 steps shown.")
    player.press("Clear", "Hint", "Solve it", "Step by step")
    steps = int(player.heading.split()[3].rstrip(":"))
    player.press(*["Next"] * steps, "Close")
    player.reload()
    player.mark("X", *TO_FIND)
    assert player.text.endswith(f", with 1 hint and {steps} steps shown.")
    player.press("Clear")
    player.mark("X", *TO_FIND)
    player.press("Solve it", "Step by step", "Close")
    assert (player.marks, player.text.endswith(", with no hints.")) == (SOLUTION, True)


@pytest.fixture(scope="module")
def pack(small):
    others = [Puzzle(name=f"Strip {ships}", rows=[ships], cols=[1] * ships, fleet=[ships]) for ships in (1, 2, 3)]
    return play_page([small, *others])


def test_back_and_forward_move_through_a_pack(visit, pack):
    player = visit(pack)
    page = player.page

    def shows(name):
        page.get_by_role("heading", name=name).wait_for()

    player.press("Next puzzle", "Next puzzle")
    page.evaluate("history.back()")
    shows("Strip 1")
    page.evaluate("history.back()")
    shows("Harbour")
    page.evaluate("history.forward()")
    shows("Strip 1")
    page.evaluate("history.back()")
    shows("Harbour")
    page.evaluate("location.hash = 4")
    shows("Strip 3")
    page.evaluate("history.back()")
    shows("Harbour")


def test_a_number_that_the_pack_lacks_gets_a_message(visit, pack):
    player = visit(pack)
    player.page.evaluate("location.hash = 9")
    player.page.get_by_text("There is no puzzle 9").wait_for()
    player.reload()
    assert (player.heading, player.text) == ("There is no puzzle 9", "This page has 4 puzzles. Here is puzzle 1.")


def test_a_phone_shows_which_puzzles_are_solved_even_in_another_tab(visit, pack):
    first = visit(pack, phone=True)
    second = visit(pack, beside=first)
    second.press("Next puzzle", "Next puzzle")
    second.mark("X", (0, 0), (0, 1))
    solved = first.page.locator("#progress .solved")
    solved.wait_for()
    assert solved.all_inner_texts() == ["3"]
    assert first.page.locator("option").nth(2).text_content() == "✓ 3. Strip 2"
