"""A real Chromium, and a player who fails the test on any console error or network request."""

import os
import shutil
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import pytest

from bsolve import Puzzle, generate, play_page
from play.harbour import EXPERT

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DESK = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
READY = "async () => { while (byId('hint').ariaBusy) await new Promise(requestAnimationFrame); }"
PRESS = """(name) => [...document.querySelectorAll("button")]
    .find((button) => button.checkVisibility() && (button.ariaLabel ?? button.textContent) === name)
    .click()"""


def lacking(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


# Playwright holds the thread's event loop while it runs, so it must not outlive these tests.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        lacking("the browser tests need Chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_FLAGS)


@pytest.fixture(scope="module")
def desk(browser):
    """Opening a window takes longer than most tests, so those that need nothing special share this one."""
    return browser.new_context(**DESK).new_page()


@pytest.fixture(scope="module")
def axe(browser):
    if not AXE.is_file():
        lacking("the accessibility test needs axe-core: npm install --prefix . --no-save axe-core")
    return AXE.read_text(encoding="utf-8")


class Player:
    def __init__(self, page):
        self.page = page

    def cell(self, row, col):
        return self.page.locator("#board [role=row]").nth(row).locator(".cell").nth(col)

    def count(self, line):
        """`line` is as a screen reader hears it: "Row 1" or "Column B"."""
        return self.page.locator(f".count[aria-label^='{line}:']")

    def press(self, *names):
        """As a screen reader does, which is far quicker than steering the mouse."""
        for name in names:
            self.page.evaluate(PRESS, name)

    def mark(self, mark, *cells):
        for row, col in cells:
            self.page.evaluate(
                f"document.querySelectorAll('[role=row]')[{row}].querySelectorAll('.cell')[{col}].focus()"
            )
            self.page.keyboard.down({"X": "s", ".": "w"}[mark])

    def centre(self, row, col):
        box = self.cell(row, col).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, start, end, button="left"):
        self.page.mouse.move(*self.centre(*start))
        self.page.mouse.down(button=button)
        self.page.mouse.move(*self.centre(*end))
        self.page.mouse.up(button=button)

    def swipe(self, start, end, fingers=1):
        (x, y), (to_x, to_y) = self.centre(*start), self.centre(*end)
        self.touch(*[((x - 50 * finger, y), (to_x - 50 * finger, to_y)) for finger in range(fingers)])

    def pinch(self, middle, before, after):
        x, y = middle
        self.touch(*[((x + side * before / 2, y), (x + side * after / 2, y)) for side in (-1, 1)])

    def touch(self, *paths, steps=6):
        """Each finger goes from one point to another."""
        session = self.page.context.new_cdp_session(self.page)
        for step in range(steps + 1):
            points = [
                {"x": x + (to_x - x) * step / steps, "y": y + (to_y - y) * step / steps, "id": finger}
                for finger, ((x, y), (to_x, to_y)) in enumerate(paths)
            ]
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def reload(self):
        self.page.reload()
        self.page.evaluate(READY)

    def data(self, name):
        """One data attribute of every cell, by row."""
        rows = "[...document.querySelectorAll('#board [role=row]:has(.cell)')]"
        return self.page.evaluate(
            f"(name) => {rows}.map((row) => [...row.querySelectorAll('.cell')].map((cell) => cell.dataset[name]))", name
        )

    def cells_with(self, name):
        return {(r, c): value for r, row in enumerate(self.data(name)) for c, value in enumerate(row) if value}

    @property
    def marks(self):
        return ["".join({"blank": "?", "water": "."}.get(piece, "X") for piece in row) for row in self.data("piece")]

    @property
    def heading(self):
        return self.page.evaluate("byId('note-heading').textContent")

    @property
    def text(self):
        return self.page.evaluate("byId('note-text').textContent")

    @property
    def solved(self):
        return self.heading.startswith("Solved")


@pytest.fixture
def visit(browser, desk, tmp_path):
    """Opens puzzles, or a page already made. `beside` is a player whose browser, and so storage, is shared."""
    problems, numbers, leaving = [], count(), ExitStack()

    def open_page(what, *, phone=False, beside=None, before=None, **options):
        path = tmp_path / f"page-{next(numbers)}.html"
        path.write_text(what if isinstance(what, str) else play_page(what), encoding="utf-8")
        if beside:
            page = leaving.enter_context(beside.page.context.new_page())
        elif phone or before or options:
            page = leaving.enter_context(browser.new_context(**(PHONE if phone else DESK) | options)).new_page()
        else:
            page = desk
            leaving.callback(page.evaluate, "localStorage.clear(); Storage.prototype.setItem = () => {}")
        page.set_default_timeout(15_000)
        listeners = {
            "console": lambda message: message.type in ("error", "warning") and problems.append(message.text),
            "pageerror": lambda error: problems.append(error.stack),
            "dialog": lambda dialog: (problems.append(dialog.message), dialog.dismiss()),
            "request": lambda sent: sent.url.startswith((path.as_uri(), "data:")) or problems.append(sent.url),
        }
        for event, listener in listeners.items():
            page.on(event, listener)
            leaving.callback(page.remove_listener, event, listener)
        if before:
            before(page)
        page.goto(path.as_uri())
        page.evaluate(READY)
        return Player(page)

    with leaving:
        yield open_page
    assert problems == []


@pytest.fixture(scope="session")
def small():
    """Its one solution is XXX... / .....X / XX...X / ...X.. / ...... / X...X."""
    hints = [(0, 0, "left"), (3, 3, "single"), (1, 5, "top"), (5, 1, "water"), (5, 0, "ship")]
    return Puzzle(
        name="Harbour",
        rows=[3, 1, 3, 1, 0, 2],
        cols=[3, 2, 1, 1, 1, 2],
        fleet=[3, 2, 2, 1, 1, 1],
        hints=[{"row": row, "col": col, "kind": kind} for row, col, kind in hints],
    )


@pytest.fixture(scope="session")
def small_page(small):
    return play_page(small)


@pytest.fixture(scope="session")
def expert_page():
    return play_page(EXPERT)


@pytest.fixture(scope="session")
def big_page():
    return play_page(generate(30, difficulty="easy", seed=1))
