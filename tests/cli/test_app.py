"""What holds for every command."""

import errno
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from bsolve.cli.app import run
from small_puzzles import UNIQUE


@pytest.mark.parametrize(
    ("arguments", "option"),
    [
        (["place", "--size", 6, "--size=8"], "--size"),
        (["generate", "-n", 2, "--count", 3], "--count"),
        (["convert", UNIQUE, "-o", "a.json", "-o", "b.json"], "--output"),
    ],
)
def test_an_option_that_cannot_repeat_says_so(bsolve, arguments, option):
    status, out, err = bsolve(*arguments)
    assert (status, out) == (2, "")
    assert f"{option} is given 2 times" in err


def test_a_flag_may_repeat(bsolve):
    assert bsolve("solve", UNIQUE, "--json", "--json").lines[0]["status"] == "solved"


def test_wildcards_are_expanded_on_windows(bsolve, monkeypatch):
    for name, board in {"b.txt": "X.X", "a.txt": "X", "[a].dat": "X.X.X", "a.dat": "."}.items():
        Path(name).write_text(board)
    assert bsolve("count-ships", "*.txt").status == 2
    monkeypatch.setattr("bsolve.cli.app.sys", SimpleNamespace(platform="win32"))
    lines = bsolve("count-ships", "*.txt", "[a].dat", "XX./..X", "--json").lines
    assert [line["count"] for line in lines] == [1, 2, 3, 2]


def test_a_closed_pipe_is_known_as_windows_tells_of_it(monkeypatch):
    def write(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", SimpleNamespace(isatty=bool, buffer=SimpleNamespace(write=write)))
    with pytest.raises(BrokenPipeError):
        run(["count-ships", "X"])


def test_a_nudge_has_the_keys_of_a_hint_and_no_cells(bsolve):
    [whole], [nudge] = (bsolve("hint", UNIQUE, "--json", *option).lines for option in ([], ["--nudge"]))
    [step] = nudge["steps"]
    assert (nudge.keys(), step.keys()) == (whole.keys(), whole["steps"][0].keys())
    assert [value for value in step.values() if isinstance(value, list)] == [[]] * 4


def test_help_is_a_word_too(bsolve):
    assert bsolve("help", "solve") == bsolve("solve", "--help")
