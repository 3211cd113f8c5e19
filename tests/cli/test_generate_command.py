import json
import os
import stat
from pathlib import Path

import pytest

from bsolve import InputError
from bsolve.files import OutputFile
from small_puzzles import SOLUTION

SMALL = ["generate", "--size", 6, "--difficulty", "easy", "--seed", 1]
# A 3x3 board has two layouts of this fleet, apart from rotations and reflections.
RUNS_OUT = ["generate", "--size", 3, "--fleet", 3, "--count", 5, "--seed", 1]


def files():
    return sorted(path.name for path in Path().iterdir())


def test_a_puzzle_can_be_made_again_from_its_meta(bsolve):
    last = bsolve(*SMALL, "--count", 3).lines[-1]
    assert bsolve(*SMALL, "--index", last["meta"]["index"]).lines == [last]


def test_options_reach_the_generator(bsolve):
    [puzzle] = bsolve(
        "generate", "--size", "6x8", "--fleet", "3,2,1", "--hide-counts", 2, "--max-hints", 3, "--seed", 1
    ).lines
    assert (len(puzzle["rows"]), len(puzzle["cols"]), puzzle["fleet"]) == (6, 8, [3, 2, 1])
    assert (puzzle["rows"] + puzzle["cols"]).count(None) == 2
    assert len(puzzle["hints"]) <= 3


def test_the_setters_controls_reach_the_generator(bsolve):
    options = "--min-score 2 --max-score 3 --needs cap --hint-kinds water,end,ship --symmetric --pin B2 --pin c1"
    options += " --forbid A1,A2 --hide-rows 1,2 --hide-cols C --variant digital --size 7 --seed 1"
    [puzzle] = bsolve("generate", *options.split()).lines
    asked = {"min_score": 2, "max_score": 3, "needs": "cap", "symmetric": True, "variant": "digital"}
    asked |= {"pin": ["C1", "B2", "F6", "E7"], "forbid": ["A1", "A2", "G6", "G7"], "hide_rows": ["1", "2"]}
    asked |= {"hide_cols": ["C"], "hint_kinds": ["water", "ship", "top", "bottom", "left", "right"]}
    assert {name: puzzle["meta"][name] for name in asked} == asked


def test_from_a_drawn_board(bsolve):
    [puzzle] = bsolve("generate", "--from-board", "/".join(SOLUTION), "--seed", 1).lines
    assert bsolve("unique", puzzle, "--json").lines[0]["solutions"] == [SOLUTION]


def test_exclude_may_be_repeated(bsolve):
    first, second, third = bsolve(*SMALL, "--count", 3).lines
    assert bsolve(*SMALL, "--exclude", first, "--exclude", second).lines == [third]


def test_an_existing_file_needs_force(bsolve):
    Path("out.jsonl").write_text("old")
    Path("out.jsonl").chmod(0o640)
    status, _, err = bsolve(*SMALL, "-o", "out.jsonl")
    assert (status, Path("out.jsonl").read_text()) == (2, "old")
    assert "--force" in err
    assert bsolve(*SMALL, "-o", "out.jsonl", "--force")[:2] == (0, "")
    assert Path("out.jsonl").read_text() == bsolve(*SMALL).out
    assert stat.S_IMODE(Path("out.jsonl").stat().st_mode) == 0o640
    assert files() == ["out.jsonl"]


@pytest.mark.parametrize("output", ["in.jsonl", "./in.jsonl", "soft", "hard"])
def test_no_output_replaces_an_input(bsolve, output):
    before = bsolve(*SMALL).out
    Path("in.jsonl").write_text(before)
    Path("soft").symlink_to("in.jsonl")
    Path("hard").hardlink_to("in.jsonl")
    status, _, err = bsolve(*SMALL, "--exclude", "in.jsonl", "-o", output, "--force")
    assert (status, Path(output).read_text()) == (2, before)
    assert "is also an input" in err


def test_a_failed_run_keeps_the_old_file_and_the_finished_puzzles(bsolve):
    Path("out.jsonl").write_text("old")
    Path("out.partial.jsonl").write_text("older")
    status, _, err = bsolve(*RUNS_OUT, "-o", "out.jsonl", "--force")
    assert status == 2
    assert "Saved 2 finished puzzles in out.partial-2.jsonl" in err
    assert [Path(name).read_text() for name in ("out.jsonl", "out.partial.jsonl")] == ["old", "older"]
    assert [json.loads(line) for line in Path("out.partial-2.jsonl").read_text().splitlines()] == bsolve(
        *RUNS_OUT
    ).lines
    assert len(files()) == 3


@pytest.mark.parametrize(
    "options", [["-o", "no/out.jsonl"], ["-o", "."], ["-o", ""], ["-o", "new/"], ["-o", "out", "--fleet", 9]]
)
def test_a_run_that_cannot_start_leaves_nothing(bsolve, options):
    assert bsolve(*SMALL, *options).status == 2
    assert files() == []


def test_writing_goes_through_a_link(tmp_path):
    (tmp_path / "real").write_text("old")
    (tmp_path / "link").symlink_to("real")
    OutputFile(tmp_path / "link").write("new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_text() == "new"


def test_a_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as reader:
        OutputFile(tmp_path / "pipe", force=False).write("new")
        assert reader.read() == "new"
    assert (tmp_path / "pipe").is_fifo()


def test_a_file_that_appears_during_the_run_is_not_replaced(tmp_path):
    with pytest.raises(InputError, match="already exists"), OutputFile(tmp_path / "out", force=False).saving() as save:
        save("ours")
        (tmp_path / "out").write_text("theirs")
    assert [(tmp_path / name).read_text() for name in ("out", "out.partial.jsonl")] == ["theirs", "ours\n"]
