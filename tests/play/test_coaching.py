"""Check, Hint and Solve it."""

from dataclasses import replace

from bsolve import explain, generate
from bsolve.publish.play import answers
from play.harbour import SOLUTION, START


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
    player.press("Solve it", "Show the solution")
    assert (player.marks, player.heading) == (SOLUTION, "Solved")
    player.press("Undo", "Undo")
    assert player.marks == mine


def test_each_cross_stays_until_its_mistake_is_mended(visit, small_page):
    player = visit(small_page)
    player.mark("X", (4, 0), (4, 2), (4, 4))
    player.press("Check")
    player.mark(".", (4, 2), (0, 1))
    assert (player.text, player.cells_with("cue")) == ("A5 and E5 are wrong.", {(4, 0): "wrong", (4, 4): "wrong"})
    player.mark(".", (4, 0), (4, 4))
    assert player.cells_with("cue") == {}
