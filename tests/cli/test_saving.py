"""The one rule for files, in every command that writes puzzles."""

import json
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from small_puzzles import UNIQUE

LINE = f"{json.dumps(UNIQUE)}\n"
WRITERS = [
    ["convert", LINE],
    ["convert", LINE, "--to", "puzzlink"],
    ["diagnose", LINE],
    ["reduce", "3,2,2", "--bins", 2, "--capacity", 4],
    ["generate", "--size", 6, "--seed", 1],
]


@pytest.mark.parametrize("command", WRITERS, ids=lambda command: command[0])
def test_only_force_replaces_a_file(bsolve, command):
    Path("old.jsonl").write_text("old")
    status, _, err = bsolve(*command, "-o", "old.jsonl")
    assert (status, Path("old.jsonl").read_text()) == (2, "old")
    assert "--force" in err
    assert bsolve(*command, "-o", "old.jsonl", "--force").status == 0
    assert Path("old.jsonl").read_text() == bsolve(*command, "-o", "-").out
    assert [path.name for path in Path().iterdir()] == ["old.jsonl"]


@pytest.mark.parametrize("command", ["convert", "diagnose"])
def test_a_run_with_one_bad_puzzle_replaces_nothing(bsolve, command):
    Path("old.jsonl").write_text("old")
    status, _, err = bsolve(command, "-", "-o", "old.jsonl", "--force", stdin=LINE + '{"rows": [1]}\n' + LINE)
    assert (status, Path("old.jsonl").read_text()) == (2, "old")
    assert err.endswith("Saved 2 finished puzzles in old.partial.jsonl\n")
    assert [json.loads(line) for line in Path("old.partial.jsonl").read_text().splitlines()] == [UNIQUE] * 2


def test_a_name_as_long_as_the_disk_allows(bsolve):
    assert bsolve("convert", LINE, "-o", "n" * 255).status == 0


@pytest.mark.parametrize("room", [50, 700])
@pytest.mark.parametrize(
    "command",
    [["generate", "-o", "old.jsonl", "--force"], ["play", "-o", "old.html"], ["book", "-o", "old.pdf", "--force"]],
    ids=lambda command: command[0],
)
def test_a_full_disk_leaves_whole_puzzles_or_no_file(tmp_path, command, room):
    (tmp_path / command[2]).write_text("old")
    ran = subprocess.run(
        [sys.executable, "-B", "-m", "bsolve", *command, "--size", "6", "--difficulty", "easy", "-n", "5", "-j", "1"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, (tmp_path / command[2]).read_text()) == (2, "old")
    others = [path for path in tmp_path.iterdir() if path.name != command[2]]
    assert [path.name for path in others] == (["old.partial.jsonl"] if room > 50 else [])
    for path in others:
        saved = [json.loads(line) for line in path.read_text().splitlines()]
        assert f"Saved {len(saved)} finished puzzle" in ran.stderr
