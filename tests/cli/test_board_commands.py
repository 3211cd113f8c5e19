import json
from pathlib import Path

import pytest

from small_puzzles import UNIQUE


def test_count_ships(bsolve):
    assert bsolve("count-ships", "XX./..X") == (0, "2\n", "")
    assert bsolve("count-ships", "-", "--json", stdin="[[1, 1, 0], [0, 0, 1]]").lines[0]["count"] == 2
    assert bsolve("count-ships", "-").status == 2


@pytest.mark.parametrize(("board", "place"), [("XXX/.X./.X.", "B1"), ("XXX/XXX", "A1")])
def test_a_bent_or_solid_shape_gets_no_number(bsolve, board, place):
    status, out, err = bsolve("count-ships", board)
    assert (status, out) == (1, "")
    assert f"the shape at {place}" in err
    assert bsolve("count-ships", board, "--json").lines[0]["count"] is None


def test_validate_says_what_it_assumed_and_what_would_pass(bsolve):
    assert bsolve("validate", "XX./..X", "--fleet", "2,1")[:2] == (
        1,
        "XX./..X: invalid (fleet 2,1, spacing apart)\n"
        "  The ships at B1 and C2 touch at a corner.\n"
        "It would pass with --spacing corners.\n",
    )
    assert bsolve("validate", "XX./..X", "--fleet", "2,1", "--spacing", "corners").status == 0
    [line] = bsolve("validate", "XX./..X", "--json").lines
    assert (line["valid"], line["fleet"], line["problems"][0]["cells"]) == (False, [5, 4, 3, 3, 2], [[0, 1], [1, 2]])


def test_each_answer_gets_one_named_line(bsolve):
    answers = {
        "right.txt": b".<M>..\n.....^\nS....v\n...S..\n",
        "letter.txt": b".>M>..\n.....^\nS....v\n...S..\n",
        "empty.txt": b"",
        "garbled.txt": b"\xff\xfe\x00Traceback",
        "small.txt": b"X.\n..\n",
        "water.txt": b"......\n" * 4,
    }
    for name, content in answers.items():
        Path(name).write_bytes(content)
    words = ["valid", "invalid", "error", "error", "invalid", "invalid"]
    status, out, _ = bsolve("validate", *answers, "--puzzle", UNIQUE)
    assert status == 2
    assert [line.replace(":", "").split()[:2] for line in out.splitlines()] == [
        *map(list, zip(answers, words, strict=True))
    ]
    assert "The letter at B1 shows a right end" in out
    lines = bsolve("validate", *answers, "--puzzle", UNIQUE, "--json").lines
    assert [(line["name"], line["status"]) for line in lines] == list(zip(answers, words, strict=True))


def test_a_list_of_ships_and_a_size(bsolve):
    ships = json.dumps([{"row": 8, "col": 0, "length": 3, "direction": "vertical"}])
    assert bsolve("validate", "-", "--fleet", 3, stdin=ships).status == 0
    assert "does not lie within" in bsolve("validate", "-", "--fleet", 3, "--size", 10, stdin=ships).out


def test_an_undecided_board(bsolve):
    ran = bsolve("validate", "XX/XX", "--fleet", "2,2", "--spacing", "touching", "--time-limit", 0, "--json")
    assert (ran.status, ran.lines[0]["valid"]) == (3, None)


def test_a_fleet_and_a_puzzle_exclude_each_other(bsolve):
    assert bsolve("validate", "X.", "--fleet", 1, "--puzzle", UNIQUE).status == 2


@pytest.mark.parametrize("spacing", ["apart", "corners", "touching"])
@pytest.mark.parametrize("output", [[], ["--json"]])
def test_placed_fleets_validate(bsolve, spacing, output):
    rules = ["--size", "6x8", "--fleet", "hasbro", "--spacing", spacing]
    placed = bsolve("place", *rules, "--seed", 3, *output)
    assert bsolve("validate", "-", *rules, stdin=placed.out).status == 0


def test_place_records_the_seed_that_repeats_it(bsolve):
    lines = bsolve("place", "--count", 3, "--json").lines
    assert len(lines) == 3
    assert bsolve("place", "--count", 3, "--json", "--seed", lines[0]["seed"]).lines == lines


@pytest.mark.parametrize("command", ["place", "generate"])
def test_a_fleet_that_cannot_fit(bsolve, command):
    assert bsolve(command, "--size", 4, "--fleet", 5)[:2] == (2, "")
