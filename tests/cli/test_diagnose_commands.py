"""`bsolve diagnose` and `bsolve reduce`."""

import json
from pathlib import Path

import pytest

from bsolve import Puzzle
from bsolve.formats.reading import Entry

AMBIGUOUS = {"rows": [1, 0, 1], "cols": [1, 0, 1], "fleet": [1, 1]}
UNIQUE = AMBIGUOUS | {"hints": [{"row": 0, "col": 0, "kind": "single"}, {"row": 2, "col": 2, "kind": "single"}]}
IMPOSSIBLE = {"rows": [2, 0, 1], "cols": [2, 0, 1], "fleet": [2, 1], "hints": [{"row": 2, "col": 0, "kind": "water"}]}
PACKING = ("reduce", "3,3", 2, 2, 2, "--bins", 2, "--capacity", 6)


@pytest.mark.parametrize(
    ("puzzle", "word", "status"), [(UNIQUE, "unique", 0), (AMBIGUOUS, "multiple", 1), (IMPOSSIBLE, "none", 1)]
)
def test_each_case_has_every_key_and_writes_a_unique_puzzle(bsolve, puzzle, word, status):
    ran = bsolve("diagnose", puzzle, "--json", "-o", "fixed.json")
    [line] = ran.lines
    assert (ran.status, line["status"]) == (status, word)
    filled = [bool(line[key]) for key in ("redundant_hints", "conflict")]
    assert filled == [word == "unique", word == "none"]
    assert json.loads(Path("fixed.json").read_text()) == line["fixed"]
    assert bsolve("unique", "fixed.json").status == 0


def test_the_conflict_is_named_and_marked(bsolve):
    out = bsolve("diagnose", UNIQUE | {"hints": [{"row": 1, "col": 1, "kind": "ship"}]}).out
    assert "{□}" in out
    assert "(0)" in out
    assert "the 0 of column B and the ship cell at B2. Without any one of them" in out


def test_the_intended_layout_decides_the_hint(bsolve):
    ships = json.dumps([{"row": 0, "col": 2, "length": 1}, {"row": 2, "col": 0, "length": 1}])
    for board in ("..X/.../X..", ships):
        [line] = bsolve("diagnose", AMBIGUOUS, "--intended", board, "--json").lines
        assert (len(line["add_hints"]), line["proved"]) == (1, True)
        assert bsolve("solve", line["fixed"], "--json").lines[0]["grid"] == ["..X", "...", "X.."]
    out = bsolve("diagnose", AMBIGUOUS, "--intended", "..X/.../X..").out
    assert "are open: A1, C1, A3 and C3" in out
    assert "proved to be the fewest for the intended layout" in out


def test_a_wrong_intended_layout_is_bad_input(bsolve):
    ran = bsolve("diagnose", AMBIGUOUS, "--intended", "X.X/.../...")
    assert (ran.status, ran.out) == (2, "")
    assert "the intended board is not a solution of the puzzle" in ran.err


def test_spare_alone_is_told_from_spare_together(bsolve):
    out = bsolve("diagnose", UNIQUE).out
    assert "Any one of these hints can go" in out
    assert "One set of them that can go together: the single at A1;" in out
    assert "Any one count can be hidden, as the totals give it away" in out


def test_no_input_is_replaced(bsolve):
    Path("draft.json").write_text(text := json.dumps(AMBIGUOUS))
    Path("layout.txt").write_text("X..\n...\n..X\n")
    for name in ("draft.json", "layout.txt"):
        assert bsolve("diagnose", "draft.json", "--intended", "layout.txt", "-o", name).status == 2
    assert Path("draft.json").read_text() == text


def test_out_of_time_leaves_the_old_file(bsolve):
    Path("fixed.json").write_text("old")
    ran = bsolve("diagnose", AMBIGUOUS, "--time-limit", 0, "--json", "-o", "fixed.json", "--force")
    assert (ran.status, ran.lines[0]["status"], ran.lines[0]["fixed"]) == (3, "undecided", None)
    assert Path("fixed.json").read_text() == "old"


def test_a_batch_goes_on_past_a_bad_puzzle(bsolve):
    Path("all.jsonl").write_text("\n".join(map(json.dumps, [AMBIGUOUS, {"rows": [1]}, IMPOSSIBLE, UNIQUE])))
    ran = bsolve("diagnose", "all.jsonl", "--json", "--jobs", 2, "-o", "fixed.jsonl")
    assert (ran.status, [line["status"] for line in ran.lines]) == (2, ["multiple", "error", "none", "unique"])
    assert [line["status"] for line in bsolve("unique", "fixed.partial.jsonl", "--json").lines] == ["unique"] * 3
    assert bsolve("diagnose", "all.jsonl", "-o", "-").out == Path("fixed.partial.jsonl").read_text()


def test_a_packing_goes_through_solve_and_back(bsolve):
    solved = bsolve("solve", "-", "--json", stdin=bsolve(*PACKING).out)
    ran = bsolve(*PACKING, "--board", "-", "--json", stdin=solved.out)
    assert sorted(ran.lines[0]["bins"]) == [[2, 2, 2], [3, 3]]
    assert ": 3 + 3 (6 of 6)" in bsolve(*PACKING, "--solve").out


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("2 2 2 --bins 2 --capacity 3 --solve", 1, "No packing"),
        ("7 --bins 2 --capacity 5 --solve", 1, "larger than the capacity"),
        ("2 two --bins 2 --capacity 3", 2, "'two' is not a size"),
        ("2 --bins 20 --capacity 30", 2, "the limit is 200"),
    ],
)
def test_reduce_outcomes(bsolve, arguments, status, words):
    ran = bsolve("reduce", *arguments.split())
    assert ran.status == status
    assert words in ran.out + ran.err


def test_an_interrupted_batch_leaves_the_old_file_and_saves_what_it_fixed(bsolve, monkeypatch, capsys):
    def entries(*_):
        yield Entry("first", Puzzle.model_validate(UNIQUE))
        # A batch that was read whole before the work began would have nothing to save.
        raise KeyboardInterrupt

    monkeypatch.setattr("bsolve.cli.batch.read_entries", entries)
    Path("fixed.jsonl").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        bsolve("diagnose", "-", "--jobs", 1, "-o", "fixed.jsonl", "--force")
    assert capsys.readouterr().err == "Saved 1 finished puzzle in fixed.partial.jsonl\n"
    assert (Path("fixed.jsonl").read_text(), json.loads(Path("fixed.partial.jsonl").read_text())) == ("old", UNIQUE)


@pytest.mark.parametrize("puzzle", [UNIQUE, AMBIGUOUS | {"rows": [None] * 3, "cols": [None] * 3}, IMPOSSIBLE])
def test_a_search_that_was_cut_short_says_how_to_ask_for_more(bsolve, puzzle):
    assert "--effort" in bsolve("diagnose", puzzle, "--effort", 0).out
    assert "--effort" not in bsolve("diagnose", puzzle).out


def test_a_variants_conflict_is_marked_and_its_spare_clues_are_named(bsolve):
    out = bsolve("diagnose", AMBIGUOUS | {"minesweeper": [{"row": 1, "col": 1, "count": 3}]}).out
    assert "{3}" in out
    assert out.count("(round brackets)") == 1
    assert "Change the count of the block around B2 from 3 to 2" in out
    out = bsolve("diagnose", UNIQUE | {"minesweeper": [{"row": 1, "col": 1, "count": 2}]}).out
    assert "clues can go, if all the other clues stay:\n  the 2 of the block around B2: the grade stays" in out
