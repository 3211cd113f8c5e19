"""The play page in Chromium."""

import shutil
from random import Random

import bsolve
from bench.timing import heading, require, row, spread
from play.conftest import DESK, QUIET_FLAGS

CLICKS = 100
# The clock runs from before the page's handlers to after the layout that they cause. Painting is not included.
STOPWATCH = """() => {
    window.clicks = [];
    let start;
    addEventListener("pointerdown", () => clicks.push(0), true);
    for (const kind of ["pointerdown", "pointerup", "click"]) {
        addEventListener(kind, () => (start = performance.now()), true);
        addEventListener(kind, () => {
            document.body.getBoundingClientRect();
            clicks[clicks.length - 1] += (performance.now() - start) / 1000;
        });
    }
}"""


def page(seed):
    if not (chromium := shutil.which("chromium")):
        print("Skipped: it needs `chromium` on PATH.")
        return
    from playwright.sync_api import sync_playwright

    heading("Play page, hard puzzle", "kB", "Median click ms", "95% ms", "Longest ms")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET_FLAGS)
        for side in (10, 30):
            html = bsolve.play_page(bsolve.generate(side, difficulty="hard", seed=seed))
            tab = browser.new_page(**DESK)
            tab.set_content(html)
            tab.evaluate(STOPWATCH)
            for cell in Random(seed).sample(range(side * side), CLICKS):
                tab.locator("#board .cell").nth(cell).click(force=True)
            seconds = tab.evaluate("clicks")
            require(len(seconds) == CLICKS and tab.get_by_role("button", name="Undo").is_enabled(), "the clicks")
            row(f"{side}x{side}", len(html.encode()) // 1000, *spread(seconds))
