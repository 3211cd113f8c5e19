"""Phones, short windows, colours and accessibility."""

import pytest

from bsolve import Puzzle, generate, load, play_page

# The elements that are not wholly in view: each is cut off by the window, or by something that it lies in.
OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)].filter((node) => {
    const box = node.getBoundingClientRect();
    const within = ({ left, top, right, bottom }) =>
        box.left >= left - 1 && box.top >= top - 1 && box.right <= right + 1 && box.bottom <= bottom + 1;
    for (let outer = node.parentElement; outer; outer = outer.parentElement)
        if (getComputedStyle(outer).overflow !== "visible" && !within(outer.getBoundingClientRect())) return true;
    return !within(new DOMRect(0, 0, document.documentElement.clientWidth, document.documentElement.clientHeight));
}).map((node) => node.ariaLabel ?? node.id + node.textContent)"""


def screen(width, height):
    return {"viewport": {"width": width, "height": height}, "phone": width < 900}


@pytest.fixture(scope="module")
def big_pack(small):
    return play_page([generate(25, difficulty="easy", seed=1), small])


@pytest.mark.parametrize("size", [(360, 640), (1366, 650), (640, 280), (568, 320)])
def test_a_10x10_and_its_buttons_stay_in_view_through_every_hint(visit, expert_page, size):
    player = visit(expert_page, **screen(*size))
    page, place = player.page, player.centre(0, 0)
    for _ in range(200):
        if player.solved:
            break
        player.press("Hint")
        if page.locator(".argument").count():
            page.locator(".argument summary").first.click()
            page.locator(".argument button").last.click()
            assert page.evaluate(OUT_OF_VIEW, "[role=gridcell], #hint") == []
            page.locator(".argument summary").first.click()
        else:
            assert page.evaluate(OUT_OF_VIEW, "[role=gridcell], .actions *, #note-actions *, .ship") == []
    assert (player.solved, player.centre(0, 0)) == (True, place)


@pytest.mark.parametrize("size", [(390, 844), (360, 640), (320, 568), (1366, 650), (568, 320)])
def test_a_big_boards_fleet_and_next_puzzle_are_in_view(visit, big_pack, size):
    player = visit(big_pack, **screen(*size))
    assert player.page.evaluate(OUT_OF_VIEW, ".tools :is(button, label):not([hidden])") == []
    player.press("Solve it", "Show the solution")
    assert player.page.text_content("#note-actions") == "Next puzzle"
    assert player.page.evaluate(OUT_OF_VIEW, "#window, .ship, #note-actions *, .tools button:not([hidden])") == []


def test_a_pinch_sizes_the_cells_under_counts_that_stay(visit, big_pack):
    player = visit(big_pack, **screen(390, 844))
    page, start = player.page, player.marks
    for _ in ("scrolling", "painting"):
        page.evaluate("byId('window').scrollTo(0, 0)")
        side, middle = player.cell(6, 5).bounding_box()["width"], player.centre(6, 5)
        player.pinch(middle, 80, 112)
        assert player.cell(6, 5).bounding_box()["width"] == pytest.approx(side * 1.4, abs=1)
        assert player.centre(6, 5) == pytest.approx(middle, abs=3)
        assert page.evaluate("visualViewport.scale") == 1
        assert page.evaluate(OUT_OF_VIEW, "[aria-label^='Row 7:'], [aria-label^='Column F:']") == []
        player.pinch(middle, 112, 80)
        assert (player.cell(6, 5).bounding_box()["width"], player.marks) == (side, start)
        player.press("Drag to scroll")


def test_a_drag_past_the_edge_marks_only_what_is_in_sight(visit):
    player = visit(Puzzle(rows=[1] + [0] * 24, cols=[1] + [0] * 24, fleet=[1]), viewport={"width": 390, "height": 844})
    player.page.evaluate("byId('window').scrollTo(150, 150)")
    each_mark_is_on_top = """[...document.querySelectorAll(".cell:not([data-piece=blank])")].map((cell) => {
        const { x, y, width } = cell.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + width / 2) === cell;
    })"""
    x, y = player.centre(8, 8)
    for to in [(389, y), (0, y), (x, 843), (x, 0)]:
        player.page.mouse.move(x, y)
        player.page.mouse.down()
        player.page.mouse.move(*to)
        player.page.mouse.up()
        on_top = player.page.evaluate(each_mark_is_on_top)
        assert len(on_top) > 2 and all(on_top)
        player.press("Undo")


def test_a_long_name_can_be_read_in_full(visit, small):
    name = "The second qualifying round of the harbour masters' championship, as it was set for the morning session"
    player = visit(play_page([small.model_copy(update={"name": name}), small], title=name), **screen(360, 640))
    for heading in ("#title", "#name"):
        assert player.page.locator(heading).evaluate("(node) => node.scrollHeight <= node.clientHeight")
    assert player.page.evaluate(OUT_OF_VIEW, "#title, #name, [role=gridcell], #hint") == []


@pytest.mark.parametrize("size", [(390, 844), (1366, 650)])
def test_the_tick_on_a_count_of_two_digits_is_whole(visit, size):
    hints = [{"row": row, "col": col, "kind": "ship"} for row in range(20) for col in range(20)]
    player = visit(
        Puzzle(rows=[20] * 20, cols=[20] * 20, fleet="any", spacing="touching", hints=hints), **screen(*size)
    )
    # A tick is no element, so one with its place and turn stands in for it.
    inside = """(count) => {
        const tick = count.firstChild.appendChild(element("u")), style = getComputedStyle(count.firstChild, "::after");
        for (const name of ["position", "top", "left", "width", "height", "rotate", "boxSizing"])
            tick.style[name] = style[name];
        const [inner, outer] = [tick.getBoundingClientRect(), count.getBoundingClientRect()];
        return inner.width > 2 && inner.right <= outer.right && inner.bottom <= outer.bottom && inner.top >= outer.top;
    }"""
    assert [player.count(line).evaluate(inside) for line in ("Row 2", "Column B")] == [True, True]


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


def test_the_theme_follows_the_system_until_it_is_chosen(visit, small_page):
    player = visit(small_page, color_scheme="dark")

    def is_dark():
        colour = player.page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(colour[4:].split(",")[0]) < 128

    assert is_dark()
    player.press("Dark colours")
    player.page.reload()
    assert not is_dark()


@pytest.mark.parametrize(("phone", "scheme"), [(False, "light"), (True, "dark")])
def test_axe_finds_nothing(visit, axe, small, request, phone, scheme):
    other = load(request.config.rootpath / "puzzles/hidden-counts.json")
    player = visit([small, other], phone=phone, color_scheme=scheme)
    player.page.evaluate(axe)

    def findings():
        found = player.page.evaluate("async () => (await axe.run({ resultTypes: ['violations'] })).violations")
        return [(finding["id"], node["html"], node["failureSummary"]) for finding in found for node in finding["nodes"]]

    assert findings() == []
    player.press("Rules and keys")
    assert findings() == []
    player.press("Close", "Hint")
    assert findings() == []
    player.mark("X", (1, 1), (4, 4))
    player.count("Column B").click()
    player.press("Check")
    assert findings() == []
    player.press("Solve it", "Show the solution")
    assert findings() == []
