import json
import pickle
import re
from pathlib import Path

import pytest

from bsolve import Disagreement, Puzzle
from bsolve.cli.app import COMMANDS
from bsolve.cli.batch import Job
from small_puzzles import AMBIGUOUS, ENDLESS, IMPOSSIBLE, SOLUTION, UNIQUE

PICTURE = """\
example
     A  B  C  D  E  F
  1  · [◀] ■  ▶  ·  ·  3
  2  ·  ·  ·  ·  · [▲] 1
  3 [●] ·  ·  ·  ·  ▼  ?
  4  ·  ·  ·  ●  · [~] 1
     1  ?  ?  2  0  2
Solved.
"""
SEARCHING = ["solve", "unique", "count-solutions", "grade", "explain", "hint"]


def as_lines(*puzzles):
    return "".join(f"{json.dumps(puzzle)}\n" for puzzle in puzzles)


def test_solve_draws_the_board(bsolve):
    assert bsolve("solve", UNIQUE) == (0, PICTURE, "")
    assert bsolve("solve", UNIQUE, "--no-deduce").out == PICTURE


def test_colour_adds_nothing_else(bsolve):
    out = bsolve("solve", UNIQUE, "--color").out
    assert out != PICTURE
    assert re.sub(r"\x1b\[[0-9;]*m", "", out) == PICTURE


def test_solve_as_json(bsolve):
    [line] = bsolve("solve", UNIQUE, "--json").lines
    assert (line["name"], line["status"], line["grid"]) == ("example", "solved", SOLUTION)
    assert line["ships"][0] == {"row": 0, "col": 1, "length": 3, "direction": "horizontal"}


@pytest.mark.parametrize("options", [[], ["--json"], ["--color"]])
def test_what_solve_prints_is_a_board_that_validates(bsolve, options):
    printed = bsolve("solve", UNIQUE, *options).out
    assert bsolve("validate", "-", "--puzzle", UNIQUE, stdin=printed).status == 0
    assert bsolve("count-ships", "-", stdin=printed).out == "4\n"


def test_an_answer_for_a_course_says_when_it_is_not_unique(bsolve):
    status, out, err = bsolve("solve", AMBIGUOUS, "--to", "csc384", "--alphabet", "arrows")
    assert status == 0
    assert out in (".<>\n...\nS..\n", "<>.\n...\n..S\n")
    assert "not unique" in err
    assert bsolve("solve", UNIQUE, "--to", "csc384").err == ""
    assert bsolve("solve", IMPOSSIBLE, "--to", "csc384")[:2] == (1, "")


@pytest.mark.parametrize(
    ("command", "statuses"),
    [
        ("solve", [0, 0, 1]),
        ("unique", [0, 1, 1]),
        ("count-solutions", [0, 0, 1]),
        ("grade", [0, 1, 1]),
        ("explain", [0, 1, 1]),
        ("hint", [0, 1, 1]),
    ],
)
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_exit_statuses(bsolve, command, statuses, options):
    assert [bsolve(command, puzzle, *options).status for puzzle in (UNIQUE, AMBIGUOUS, IMPOSSIBLE)] == statuses


@pytest.mark.parametrize("command", SEARCHING)
def test_out_of_time_is_undecided(bsolve, command):
    assert bsolve(command, ENDLESS, "--time-limit", 0).status == 3


@pytest.mark.parametrize("command", SEARCHING)
def test_a_batch_goes_on_past_a_bad_puzzle(bsolve, command):
    ran = bsolve(command, "-", "missing.json", "--json", stdin=as_lines(UNIQUE, {"name": "bad"}, UNIQUE))
    assert ran.status == 2
    assert [line["name"] for line in ran.lines] == ["example", "bad", "example", None]
    assert [line.get("status") == "error" for line in ran.lines] == [False, True, False, True]
    assert "standard input, line 2" in ran.err
    assert "missing.json" in ran.err


def test_unnamed_puzzles_in_a_file_go_by_their_places(bsolve):
    Path("two.jsonl").write_text(as_lines(AMBIGUOUS, AMBIGUOUS))
    assert (
        bsolve("count-solutions", "two.jsonl").out == "two.jsonl, line 1: 2 solutions\ntwo.jsonl, line 2: 2 solutions\n"
    )


def test_an_error_costs_one_puzzle_but_a_disagreement_stops_everything(bsolve, monkeypatch):
    def fail_with(error):
        def broken(*_, **__):
            raise error

        monkeypatch.setattr("bsolve.cli.solve.solve", broken)
        return bsolve("solve", UNIQUE, UNIQUE, "--json")

    ran = fail_with(MemoryError())
    assert (ran.status, [line["status"] for line in ran.lines]) == (2, ["error", "error"])
    ran = fail_with(Disagreement("they differ"))
    assert (ran.status, ran.out) == (70, "")
    assert "Disagreement: they differ" in ran.err


def test_a_job_survives_the_trip_to_a_worker():
    job = Job(Puzzle.model_validate(UNIQUE | {"meta": {"a": 1}, "spacing": "corners"}), "title", "place", "arrows")
    assert pickle.loads(pickle.dumps(job)) == job


def test_unique_marks_where_two_solutions_differ(bsolve):
    out = bsolve("unique", AMBIGUOUS).out
    assert "differ at A1, C1, A3 and C3" in out
    assert "  1 (◀) ▶ (·) 2" in out
    assert "  1 (·) ◀ (▶) 2" in out


def test_explain_numbers_nested_steps_and_folds_them(bsolve):
    puzzle = json.loads(bsolve("generate", "--size", 8, "--difficulty", "expert", "--seed", 1).out)
    [line] = bsolve("explain", puzzle, "--json").lines
    number, step = next((number, step) for number, step in enumerate(line["steps"], 1) if step["steps"])
    out = bsolve("explain", puzzle).out
    assert f"\n{number}. {step['text']}\n  {number}.1. {step['steps'][0]['text']}\n" in out
    assert out.index(line["summary"]) < out.index("\n1. ")
    folded = bsolve("explain", puzzle, "--fold").out
    assert f"  {number}.1. " not in folded
    assert "folded]" in folded


def test_explain_draws_each_step(bsolve):
    [line] = bsolve("explain", UNIQUE, "--json").lines
    out = bsolve("explain", UNIQUE, "--pictures").out
    assert out.count("A  B  C") == len(line["steps"]) + 2
    assert len(re.findall(r"\(.\)", out)) == 4 * 6 - len(UNIQUE["hints"])


def test_hint_marks_a_wrong_cell(bsolve):
    status, out, _ = bsolve("hint", UNIQUE, "--board", "??????/??????/??X???/??????")
    assert status == 1
    assert "C3" in out
    assert "  3 [□]   (□)" in out


@pytest.mark.parametrize("board", ["??????/??????/??????/??????", "??????/??????/??X???/??????"])
def test_a_nudge_gives_no_cell_away(bsolve, board):
    [full] = bsolve("hint", UNIQUE, "--board", board, "--json").lines
    ran = bsolve("hint", UNIQUE, "--board", board, "--nudge", "--json")
    assert full["text"] not in ran.out
    assert not re.search(r"\[\d", ran.out)
    assert ran.lines[0]["text"] == full["nudge"]
    assert bsolve("hint", UNIQUE, "--board", board, "--nudge").out == f"example: {full['nudge']}\n"


@pytest.mark.parametrize("command", SEARCHING)
def test_names_reach_the_terminal_as_text(bsolve, command):
    name = "[red]é\x1b[2J\x9b31m\r\n\u202e\x7f"
    ran = bsolve(command, UNIQUE | {"name": name}, "no\x1b[2Jfile")
    assert r"[red]é\x1b[2J\x9b31m\r\n\u202e\x7f" in ran.out
    assert (ran.out + ran.err).replace("\n", "").isprintable()
    ran = bsolve(command, UNIQUE | {"name": name}, "--json")
    assert ran.out.strip().isprintable()
    assert ran.lines[0]["name"] == name


@pytest.mark.parametrize(
    "arguments",
    [
        ["slove"],
        ["solve"],
        ["solve", UNIQUE, "--\x1b[2J"],
        ["solve", UNIQUE, "--time-limit", "nan"],
        ["solve", UNIQUE, "--jobs", -1],
        ["solve", UNIQUE, "--from", "doc"],
        ["solve", UNIQUE, "--to", "json"],
        ["solve", UNIQUE, "--to", "ist", "--json"],
        ["solve", UNIQUE, "--alphabet", "arrows"],
        ["solve", "-"],
        ["count-solutions", UNIQUE, "--limit", 0],
        ["hint", UNIQUE, "--board", "X?/??"],
    ],
)
def test_bad_usage(bsolve, arguments):
    status, out, err = bsolve(*arguments)
    assert (status, out) == (2, "")
    assert err.startswith("error: ")
    assert "\x1b" not in err


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_with_an_example(bsolve, command):
    assert command in bsolve("--help").out
    status, out, _ = bsolve(command, "--help")
    assert status == 0
    assert re.search(rf"^ +bsolve {command}\b", out, re.MULTILINE)


def test_version(bsolve):
    assert re.fullmatch(r"bsolve \d+\.\d+\.\d+\n", bsolve("--version").out)
