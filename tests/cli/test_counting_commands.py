import re
import sys

from corpus import ROOT

TWO_WAYS = {"rows": [2, 0, 1], "cols": [1, 1, 1], "fleet": [2, 1]}


def empty(side, fleet, spacing="apart"):
    return {"rows": [None] * side, "cols": [None] * side, "fleet": fleet, "spacing": spacing}


def test_the_output_says_what_was_counted(bsolve):
    assert bsolve("count-solutions", TWO_WAYS).out == "2 solutions\n"
    square = empty(2, [2, 2], "touching")
    assert bsolve("count-solutions", square).out == "1 solution, counted by grid\n"
    assert bsolve("count-solutions", square, "--by", "ships").out == "2 solutions, counted by ships\n"
    assert bsolve("count-solutions", square, "--by", "ships", "--json").lines[0]["by"] == "ships"


def test_heat_map(bsolve):
    assert "  1 50  ■ 50  2\n" in bsolve("count-solutions", TWO_WAYS, "--heat-map").out
    [line] = bsolve("count-solutions", TWO_WAYS, "--heat-map", "--json").lines
    assert line["heat_map"] == [[0.5, 1, 0.5], [0, 0, 0], [0.5, 0, 0.5]]
    assert [line[key] for key in ("estimate", "low", "high", "heat_map_error")] == [None] * 4


def test_a_listing_cut_short_has_no_heat_map(bsolve):
    status, out, _ = bsolve("count-solutions", empty(10, "classic"), "--limit", 5, "--heat-map", "--no-deduce")
    assert status == 0
    assert out.splitlines() == [
        "at least 5 solutions (the limit of 5 was reached)",
        "There is no heat map: the solutions found are not a fair sample.",
    ]


def test_an_estimate_comes_with_its_interval_and_margin(bsolve, monkeypatch):
    monkeypatch.setattr("bsolve.tally.reckoning.MEMORY_CAP", 2**16)
    status, out, _ = bsolve("count-solutions", empty(8, "hasbro"), "--heat-map")
    assert status == 3
    assert re.match(r"at least \d+ solutions .*\nAbout 16,\d\d0,000; the 95% interval is 16,", out)
    assert "estimated to within" in out


def test_a_count_may_have_more_digits_than_python_prints(bsolve):
    expected, usual = f"{2**2500} solutions, counted by grid\n", sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(640)
    try:
        assert bsolve("count-solutions", empty(50, "any", "touching")).out == expected
    finally:
        sys.set_int_max_str_digits(usual)


def test_place_draws_from_a_puzzle(bsolve):
    lines = bsolve("place", "--puzzle", TWO_WAYS, "-n", 30, "--seed", 1, "--json").lines
    assert {(*line["grid"], line["uniform"]) for line in lines} == {
        ("XX.", "...", "..X", True),
        (".XX", "...", "X..", True),
    }
    assert bsolve("place", "--puzzle", ROOT / "puzzles/impossible.json").status == 1
    assert bsolve("place", "--puzzle", TWO_WAYS, "--size", 3).status == 2


def test_place_says_once_that_it_is_not_uniform(bsolve):
    assert bsolve("place", "--size", 20, "-n", 3).err.count("not exactly uniform") == 1
    assert not bsolve("place").err


def test_odds_draws_the_chances_and_the_best_shot(bsolve):
    status, out, _ = bsolve("odds", "?X??/?.?S", "--fleet", "3,1")
    assert status == 0
    assert out.splitlines()[:4] == [
        "2 possible layouts",
        "     A   B   C   D",
        "  1  50 [X] (■)  50",
        "  2   · [~]   · [S]",
    ]
    assert out.endswith("Best shot: C1, with a 100.0% chance.\n")
    assert bsolve("odds", "-", "--fleet", "3,1", "--json", stdin="?X??\n?.?S\n").lines[0]["best"] == [0, 2]


def test_the_statuses_of_odds(bsolve):
    assert bsolve("odds", "XX/..", "--fleet", 2).status == 1
    assert bsolve("odds", "X?/.o", "--fleet", 2).status == 2
    assert bsolve("odds", "X?/??", "--fleet", 2, "--time-limit", 0).status == 3
    assert "Every ship is sunk" in bsolve("odds", "SS/??", "--fleet", 2).out
