"""Check, Hint and Solve it."""

import json
import re
from collections import Counter
from random import Random

import pytest

from bsolve import Puzzle, check_unique, hint, load_all, solve
from bsolve.bitboard.position import Position
from bsolve.deduce.closure import deduce, usable
from bsolve.explanation.coaching import walk_tips
from bsolve.publish.play import answers
from bsolve.publish.play.page import prepare
from bsolve.puzzle.clues import hinted_marks
from bsolve.puzzle.deadline import Deadline
from bsolve.search.problem import Problem
from corpus import ROOT
from oracle import small_random_variant
from play.harbour import EXPERT, LETTERS, SOLUTION, START

# For each board: the hint's level, the marks that it points at, and each line of its Why with the board that shows it.
ASK_FOR_HINTS = """async (text) => {
    const [data, letters, boards] = JSON.parse(text), said = [];
    const game = new Game(readPuzzle(data, letters), () => {});
    const coach = new Coach({ draw() {}, zoom: { reveal() {} } }, game), { walk, plain } = await coach.steps;
    for (const marks of boards) {
        game.marks = [...marks];
        coach.rest();
        await coach.hint();
        const cued = [...coach.view.cues].filter(([, cue]) => cue !== "focus"), lines = [];
        for (let fold; (fold = document.querySelector(".argument:not(:has(ol))")); )
            fold.dispatchEvent(new Event("toggle"));
        for (const line of document.querySelectorAll(".argument button")) {
            line.click();
            lines.push([line.textContent, coach.view.marks.join(""), [...coach.view.cues]]);
        }
        said.push([easiestStep([...plain, ...walk], game.marks)?.level, cued, lines]);
    }
    return JSON.stringify(said);
}"""


def right_marks(puzzle, grid, random):
    """A board as a player might leave it. Half are tidied by the engine, so that no easy move is left on them."""
    position = Position.of(puzzle)
    frame, ships, waters = position.frame, random.random() / 2, random.random() / 2
    for mark, share in (("X", ships), (".", waters)):
        cells = frame.mask(cell for cell in frame.cells(frame.read(grid, mark)) if random.random() < share)
        position.settle(*((cells, 0) if mark == "X" else (0, cells)))
    if random.random() < 0.5:
        deduce(position, random.choice([1, 1, 2, 3]), Deadline())
    return position


def hints_on_random_boards(player, puzzle, number, random):
    entry = prepare((1, puzzle), 60)
    grid = solve(puzzle).grid
    positions = [right_marks(puzzle, grid, random) for _ in range(number)]
    positions = [position for position in positions if position.frame.read(grid) != position.ship]
    boards = [position.frame.grid(position.ship, position.open) for position in positions]
    sent = json.dumps([entry, LETTERS, list(map("".join, boards))])
    return zip(positions, boards, json.loads(player.page.evaluate(ASK_FOR_HINTS, sent)), strict=True)


def found_by_the_engine(position, level):
    """At level 1, what one move finds. Above it, all that the level reaches."""
    if level > 1:
        deduce(position, level, Deadline(), thorough=True)
        return position.ship, position.water
    ship = water = 0
    for technique in usable(position.rules, 1):
        for subject in technique.subjects(position):
            found = technique.apply(position, subject)
            ship, water = ship | found[0], water | found[1]
    return ship, water


def test_hints_on_random_right_marks_are_the_engines_too(visit, small_page):
    player, random, levels = visit(small_page), Random(1), Counter()
    variants = (small_random_variant(random, random.choice(["apart", "corners"])) for _ in range(150))
    puzzles = [*list(load_all(ROOT / "puzzles/week.jsonl"))[:6], *filter(check_unique, variants)]
    for puzzle in puzzles:
        boards = hints_on_random_boards(player, puzzle, 5 if puzzle.variants else 40, random)
        for position, board, (level, cued, _) in boards:
            [easiest] = hint(puzzle, board).steps
            # The sets of marks that a sum of weights may rest on are too many to list.
            assert level == 1 or easiest.level > 1 or puzzle.weights, (puzzle, board)
            cells = [[divmod(cell, puzzle.width) for cell, cue in cued if cue == mark] for mark in "X."]
            ship, water = map(position.frame.mask, cells)
            assert ship | water and not (ship | water) & ~position.open
            assert not (ship & ~(truth := position.frame.read(solve(puzzle).grid)) or water & truth)
            if level < 5:
                found = found_by_the_engine(position, level)
                assert not (ship & ~found[0] or water & ~found[1]), (puzzle, board)
            levels[level] += 1
    assert levels.keys() >= {1, 2, 3, 4}


def test_each_line_of_a_why_is_true_of_the_board_that_shows_it(visit, small_page):
    player, random, seen = visit(small_page), Random(2), Counter()
    for puzzle in list(load_all(ROOT / "puzzles/week.jsonl"))[5:]:
        for _, board, (_, _, lines) in hints_on_random_boards(player, puzzle, 150, random):
            own = "".join(board)
            for text, shown, cues in lines:
                assert all(own[cell] in ("?", mark) for cell, mark in [*enumerate(shown), *cues] if mark in "X.")
                if said := re.match(r"(Row|Column) (\w+) (?:already )?has (?:its |all its )?(\d+) ship cell", text):
                    start = (int(said[2]) - 1) * 10 if said[1] == "Row" else LETTERS.index(said[2])
                    line = shown[start : start + 10] if said[1] == "Row" else shown[start::10]
                    assert line.count("X") == int(said[3]), text
                    seen["counts"] += 1
                seen["cut short"] += " But " in text
    assert seen["counts"] > 10 and seen["cut short"] > 0


def test_a_ship_marked_early_changes_the_hints(visit, expert_page):
    player, told = visit(expert_page), []
    player.mark("X", *((5, col) for col in range(4)))
    while player.marks[4][1] == "?" or player.marks[5][4] == "?":
        player.press("Hint")
        told.append(player.heading)
        assert "ship of 4" not in player.text
        player.press("Hint")
    assert set(told) <= {"Hint: Given piece", "Hint: Full line", "Hint: Corners", "Hint: Cap"}


def test_after_a_ship_marked_early_no_what_if_comes_before_a_direct_step(visit, expert_page):
    player = visit(expert_page)
    for ship in [ship for ship in solve(EXPERT).ships if len(ship.cells) > 2]:
        player.press("Clear")
        player.mark("X", *ship.cells)
        while not player.solved:
            player.press("Hint")
            assert "what-if" not in player.heading or hint(EXPERT, player.marks).steps[0].level == 5
            player.press("Hint")


def test_the_last_ship_cell_takes_few_hints(visit, expert_page):
    player, start = visit(expert_page), hinted_marks(EXPERT)
    cells = [(row, col) for ship in solve(EXPERT).ships for row, col in ship.cells if start[row][col] == "?"]
    for last in cells[::-4]:
        player.press("Clear")
        player.mark("X", *(cell for cell in cells if cell != last))
        for _ in range(4):
            player.press("Hint")
        assert player.solved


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


def test_hints_alone_solve_the_puzzle(visit, small_page):
    player, given = visit(small_page), 0
    while not player.solved and given < 30:
        before = player.marks
        player.press("Hint")
        cues = {cell: cue for cell, cue in player.cells_with("cue").items() if cue != "focus"}
        assert cues and all(before[row][col] == "?" for row, col in cues)
        player.press("Mark it" if len(cues) == 1 else "Hint")
        assert all(player.marks[row][col] == {"ship": "X", "water": "."}[cue] for (row, col), cue in cues.items())
        given += 1
    assert player.marks == SOLUTION
    assert player.text.endswith(f"with {given} hints.")


def test_a_hint_stays_until_its_cells_are_marked(visit, small_page):
    player = visit(small_page)
    player.press("Hint")
    text = player.text
    *first, last = [(".X"[cue == "ship"], cell) for cell, cue in player.cells_with("cue").items() if cue != "focus"]
    for mark, cell in first:
        player.mark(mark, cell)
    assert first and player.text == text
    player.mark(*last)
    assert player.cells_with("cue") == {}


@pytest.mark.parametrize("change", ["Undo", "a stray mark"])
def test_a_hint_goes_when_it_may_no_longer_be_true(visit, change):
    player = visit(Puzzle(rows=[1, None], cols=[None] * 3, fleet=[1, 1], spacing="touching"))
    player.mark("X", (0, 0))
    player.press("Hint")
    assert player.cells_with("cue") == {(0, 0): "focus", (0, 1): "water", (0, 2): "water"}
    player.press("Undo") if change == "Undo" else player.mark(".", (1, 1))
    assert (player.cells_with("cue"), player.page.text_content("#note-actions")) == ({}, "")


def test_a_why_says_that_its_lines_can_be_pressed_and_gives_the_board_back(visit):
    player = visit(list(load_all(ROOT / "puzzles/week.jsonl"))[5])
    for _ in range(100):
        player.press("Hint")
        if "what-if" in player.heading:
            break
    mine, why = player.marks, player.page.locator(".argument summary").first
    why.click()
    player.page.get_by_text("Press a line to see it on the board").wait_for()
    player.page.locator(".argument button").last.click()
    faded = player.cells_with("aside")
    assert player.page.is_visible("#lock") and player.marks != mine
    assert faded and all(mine[row][col] == {"ship": "X", "water": "."}[mark] for (row, col), mark in faded.items())
    why.click()
    player.page.locator("#lock").wait_for(state="hidden")
    assert (player.marks, player.cells_with("aside")) == (mine, {})


def test_without_an_explanation_hint_reveals_a_cell(visit, small, monkeypatch):
    monkeypatch.setattr(answers, "walk_tips", lambda *_: ([], False))
    monkeypatch.setattr(answers, "plain_tips", lambda *_: [])
    monkeypatch.setattr(answers, "short_cuts", lambda *_: [])
    player = visit(small)
    player.press("Hint")
    assert (player.marks[0], player.cells_with("cue")) == ("XX????", {(0, 1): "ship"})
    player.press("Solve it", "Show the solution")
    assert player.marks == SOLUTION


def test_solve_it_walks_through_the_steps_and_keeps_the_players_marks(visit, small, small_page):
    player = visit(small_page)
    player.mark("X", (4, 4))
    mine, steps = player.marks, [tip.step for tip in walk_tips(Problem(small), Deadline())[0]]
    player.press("Solve it", "Step by step")
    assert player.marks == START
    for step in steps:
        assert player.text == step.text
        player.press("Next")
    assert player.marks == SOLUTION
    player.press("Back")
    assert player.text == steps[-1].text
    player.cell(4, 2).click()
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
