"""What the page says about a grid or a mark, against bsolve's validator and against brute force."""

import json
import re
from collections import Counter
from dataclasses import replace
from itertools import islice, product
from random import Random

import pytest

from bsolve import Puzzle, Spacing, Status, play_page, random_layout, solve, validate
from bsolve.publish.play import answers
from bsolve.publish.play.entry import page_entry
from bsolve.puzzle.deadline import Deadline
from bsolve.puzzle.faults import plain_faults
from bsolve.puzzle.grid import shapes_of
from bsolve.puzzle.terms import PIECES, Variant
from bsolve.search.problem import Problem
from oracle import brute_force, small_random_puzzle, small_random_variant
from play.harbour import LETTERS

NO_ANSWER = answers.Answer(Status.MULTIPLE, None, [], [], [], [], explained=False)
JUDGE = """(text) => JSON.stringify(JSON.parse(text).flatMap(([data, letters, grids]) => {
    const puzzle = readPuzzle(data, letters);
    return grids.map((grid) => judge(puzzle, [...grid.join("")]).valid);
}))"""


def verdicts(player, cases):
    """With no solution stored, the page has only the rules to go by."""
    sent = [(page_entry(puzzle, "", NO_ANSWER), LETTERS, grids) for puzzle, grids in cases]
    return json.loads(player.page.evaluate(JUDGE, json.dumps(sent)))


def mutated(grid, random):
    """Flip a cell, swap two, or flip a rectangle's corners, which can keep every count."""
    rows = [list(row) for row in grid]
    (a, b), (c, d) = ((random.randrange(len(rows)), random.randrange(len(rows[0]))) for _ in range(2))
    for row, col in random.choice([[(a, b)], [(a, b), (c, d)], [(a, b), (c, d), (a, d), (c, b)]]):
        rows[row][col] = "X" if rows[row][col] == "." else "."
    return ["".join(row) for row in rows]


def small_cases(spacing, random):
    while True:
        puzzle = small_random_puzzle(random, spacing, side=4)
        # Two different hints in one cell never reach a page.
        if any("share a cell" in fault.text for fault in plain_faults(puzzle)):
            continue
        loose = Puzzle(**{**dict(puzzle), "hints": []})
        seeds = brute_force(loose) or [["." * puzzle.width] * puzzle.height]
        grids = random.sample(seeds, min(4, len(seeds)))
        yield puzzle, grids + [mutated(random.choice(seeds), random) for _ in range(6)]


def larger_cases(spacing, random):
    """With hidden counts, only the ships themselves can tell a good grid from a bad one."""
    while True:
        layout = random_layout((7, 9), [4, 3, 3, 2, 2, 1, 1], spacing=spacing, seed=random.randrange(10**6))
        shown = random.sample(sorted(shapes_of(layout.ships).items()), random.randrange(4))
        hints = [{"row": row, "col": col, "kind": kind} for (row, col), kind in shown]
        for fleet in ([4, 3, 3, 2, 2, 1, 1], [4, 4, 2, 2, 2, 2], "any"):
            puzzle = Puzzle(rows=[None] * 7, cols=[None] * 9, fleet=fleet, spacing=spacing, hints=hints)
            yield puzzle, [layout.grid, *(mutated(layout.grid, random) for _ in range(8))]


@pytest.mark.parametrize("spacing", list(Spacing))
def test_the_page_and_the_validator_agree(visit, small_page, spacing):
    random = Random(spacing.value)
    small, larger = small_cases(spacing, random), larger_cases(spacing, random)
    cases = [next(small) for _ in range(200)] + [next(larger) for _ in range(60)]
    boards = [(puzzle, grid) for puzzle, grids in cases for grid in grids]
    expected = [validate(grid, puzzle=puzzle).valid for puzzle, grid in boards]
    said = verdicts(visit(small_page), cases)
    assert [board for board, ours, theirs in zip(boards, said, expected, strict=True) if ours != theirs] == []
    kinds = Counter((puzzle.fleet == "any", valid) for (puzzle, _), valid in zip(boards, expected, strict=True))
    assert all(kinds[kind] > 50 for kind in product([True, False], repeat=2))


def variant_cases(spacing, random):
    """Grids that solve the puzzle, or would without one kind of its clues, and grids that are near those."""
    while True:
        puzzle = small_random_variant(random, spacing, side=4)
        # A hint that contradicts another clue in its own cell never reaches a page.
        if any(plain_faults(puzzle)):
            continue
        dropped = random.choice(["hints", "minesweeper", "lighthouses", "regions", "outlines"])
        seeds = brute_force(puzzle.model_copy(update={dropped: []})) or [["." * puzzle.width] * puzzle.height]
        grids = random.sample(seeds, min(4, len(seeds)))
        yield puzzle, grids + [mutated(random.choice(seeds), random) for _ in range(4)]


@pytest.mark.parametrize("spacing", list(Spacing))
def test_the_page_and_the_validator_agree_on_the_variants(visit, small_page, spacing):
    cases = list(islice(variant_cases(spacing, Random(spacing.value)), 300))
    boards = [(puzzle, grid) for puzzle, grids in cases for grid in grids]
    expected = [validate(grid, puzzle=puzzle).valid for puzzle, grid in boards]
    said = verdicts(visit(small_page), cases)
    assert [board for board, ours, theirs in zip(boards, said, expected, strict=True) if ours != theirs] == []
    kinds = Counter((kind, ok) for (puzzle, _), ok in zip(boards, expected, strict=True) for kind in puzzle.variants)
    assert all(kinds[kind] > 30 for kind in product(Variant, [True, False]))


def test_part_of_a_solution_breaks_no_rule_and_shows_only_true_pieces(visit, small_page):
    random, sent, pieces = Random(7), [], []
    while len(sent) < 400:
        puzzle = small_random_variant(random)
        if not (ships := solve(puzzle).ships):
            continue
        true = {row * puzzle.width + col: piece for (row, col), piece in shapes_of(ships).items()}
        share = random.choice([0.4, 0.7, 0.9])
        marks = [".X"[cell in true] if random.random() < share else "?" for cell in range(puzzle.height * puzzle.width)]
        sent.append((page_entry(puzzle, "", NO_ANSWER), LETTERS, marks))
        pieces.append(true)
    surveys = """(text) => JSON.parse(text).map(([data, letters, marks]) => {
        const puzzle = readPuzzle(data, letters), found = survey(puzzle, marks);
        return [brokenRule(puzzle, found), [...found.shapes].filter(([, piece]) => piece !== "ship")];
    })"""
    found = visit(small_page).page.evaluate(surveys, json.dumps(sent))
    assert [broken for broken, _ in found if broken] == []
    shown = [(piece, true[cell]) for (_, shapes), true in zip(found, pieces, strict=True) for cell, piece in shapes]
    assert [pair for pair in shown if pair[0] != pair[1]] == []
    assert {piece for piece, _ in shown} == set(PIECES)


def test_a_cutting_too_hard_to_finish_is_undecided_not_wrong(visit, small_page):
    # Dominoes cannot cover a chessboard without its opposite corners, but a search takes an age to find that out.
    grid = ["." + "X" * 13, *["X" * 14] * 12, "X" * 13 + "."]
    puzzle = Puzzle(rows=[None] * 14, cols=[None] * 14, fleet=[2] * 97, spacing="touching")
    possible = [".." + "X" * 12, *["X" * 14] * 13]
    assert verdicts(visit(small_page), [(puzzle, [grid, possible])]) == [None, True]


def test_every_solution_of_a_tomography_puzzle_is_accepted(visit):
    puzzle = Puzzle(rows=[1, 1, 1], cols=[1, 1, 1], fleet="any", spacing="touching")
    player = visit(puzzle)
    solutions = brute_force(puzzle)
    assert len(solutions) == 6
    for grid in solutions:
        cells = [(row, line.index("X")) for row, line in enumerate(grid)]
        player.mark("X", *cells[:2])
        player.press("Check")
        assert player.heading in ("So far, so good", "No rule is broken so far")
        player.mark("X", cells[2])
        assert (player.marks, player.solved) == (grid, True)
        player.press("Clear")


# Plays part of a solution, asks for Check, and then follows Hint for as long as it has anything to mark.
FOLLOW_HINTS = """async (text) => {
    const cases = JSON.parse(text), headings = [], boards = [];
    for (const [data, letters, starts] of cases) {
        for (const marks of starts) {
            const game = new Game(readPuzzle(data, letters), () => {});
            const coach = new Coach({ draw() {}, zoom: { reveal() {} } }, game);
            game.replace([...marks]);
            coach.check();
            headings.push(byId("note-heading").textContent);
            for (let before; !game.solved && before !== game.marks.join(""); ) {
                before = game.marks.join("");
                await coach.hint();
                headings.push(byId("note-heading").textContent);
                byId("note-actions").firstChild?.click();
            }
            boards.push(game.marks.join(""));
        }
    }
    return [headings, boards];
}"""


@pytest.mark.parametrize("explained", [True, False])
def test_no_mark_that_a_solution_has_is_called_wrong(visit, small_page, monkeypatch, explained):
    if not explained:
        monkeypatch.setattr(answers, "walk_tips", lambda *_: ([], False))
    random, sent, solution_sets = Random(5), [], []
    while len(sent) < 30:
        puzzle = small_random_puzzle(random, side=4)
        solutions = ["".join(grid) for grid in brute_force(puzzle)]
        if len(solutions) < 3:
            continue
        entry = page_entry(puzzle, "", answers.work_out(puzzle, "", Deadline()))
        assert entry["certain"] == "".join(c[0] if len(set(c)) == 1 else "?" for c in zip(*solutions, strict=True))
        starts = ["".join(random.choice([mark, "?"]) for mark in random.choice(solutions)) for _ in range(5)]
        sent.append((entry, LETTERS, starts))
        solution_sets += [solutions] * len(starts)
    headings, boards = visit(small_page).page.evaluate(FOLLOW_HINTS, json.dumps(sent))
    assert [heading for heading in headings if re.search("mistake|cannot all stay|Not quite", heading)] == []
    assert {"No rule is broken so far", "You are on a course of your own", "Hint: a cell revealed"} <= set(headings)
    for board, solutions in zip(boards, solution_sets, strict=True):
        assert any(all(mark in ("?", true) for mark, true in zip(board, one, strict=True)) for one in solutions)


def test_marks_that_clash_are_shown_without_blaming_one(visit):
    player = visit(Puzzle(rows=[1, 1, 1], cols=[1, 1, 1], fleet="any", spacing="touching"))
    player.mark("X", (0, 0), (0, 2))
    player.press("Check")
    assert player.text == "Row 1 needs 1 ship cell but has 2."
    assert set(player.cells_with("cue").values()) == {"focus"}


def test_touching_ships_are_told_apart_once_the_grid_is_finished(visit):
    player = visit(Puzzle(rows=[None, None], cols=[1, 2, 1], fleet=[2, 2], spacing="touching"))
    player.mark("X", (0, 0), (0, 1), (0, 2), (1, 1))
    assert player.heading == "Not quite"
    player.press("Check")
    assert "do not make up the fleet" in player.text
    player.mark(".", (0, 2))
    assert player.data("piece")[0] == ["ship", "ship", "water"]
    player.mark("X", (1, 2))
    assert player.solved
    assert player.data("piece") == [["left", "right", "water"], ["water", "left", "right"]]


def test_a_solution_not_proved_unique_is_not_taken_for_the_only_one(visit, monkeypatch):
    puzzle = Puzzle(rows=[1, 0, 1], cols=[1, 0, 1], fleet=[1, 1])
    search = Problem(puzzle).prove(Deadline())
    first, second = search.layouts.items()
    monkeypatch.setattr(Problem, "prove", lambda *_: replace(search, layouts=dict([first]), exhausted=False))
    player = visit(play_page(puzzle))
    other = second[1].grid
    player.mark("X", (0, other[0].index("X")))
    player.press("Check")
    assert "may have several solutions" in player.text
    player.mark("X", (2, other[2].index("X")))
    assert player.solved
