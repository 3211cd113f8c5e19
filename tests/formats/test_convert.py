"""`bsolve convert` and `bsolve schema`."""

import json
import os
import subprocess
import sys

import pytest

from bsolve import Puzzle, dumps, load_all
from bsolve.cli.app import run
from bsolve.formats.registry import WRITABLE

PUZZLES = [
    Puzzle(rows=[2] * 10, cols=[3] * 10, fleet="classic", hints=[{"row": row, "col": 1, "kind": "water"}])
    for row in range(3)
]
HIDDEN = Puzzle(name="hidden", rows=[None], cols=[1], fleet=[1])


@pytest.fixture(autouse=True)
def _batch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "batch").write_text("".join(map(dumps, PUZZLES)))
    (tmp_path / "hidden").write_text(dumps(HIDDEN))


def program(*arguments, before="", **options):
    code = f"{before}\nfrom bsolve.cli import main\nmain()"
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, check=False, **options)


@pytest.mark.parametrize("format", WRITABLE)
def test_a_batch_is_read_back_from_the_screen_a_file_or_a_folder(format, tmp_path, capsys):
    for output in ([], ["-o", "out"], ["-o", "each/"]):
        assert run(["convert", "batch", "--to", format, *output]) == 0
    printed, notes = capsys.readouterr()
    assert (printed, bool(notes)) == ((tmp_path / "out").read_text(), format == "penpa")
    assert list(load_all("out")) == PUZZLES
    assert [path.read_text() for path in sorted(tmp_path.glob("each/*"))] == [dumps(p, format) for p in PUZZLES]


def test_a_batch_goes_on_past_a_refusal(capsys):
    assert run(["convert", "hidden", "batch", "--to", "csc384", "--alphabet", "letters", "--json"]) == 2
    refused, *done = map(json.loads, capsys.readouterr().out.splitlines())
    assert (refused["name"], refused["status"]) == ("hidden", "error")
    assert "hidden count of row 1" in refused["error"]
    assert [line["text"] for line in done] == [dumps(puzzle, "csc384", alphabet="letters") for puzzle in PUZZLES]


def test_no_file_is_lost(tmp_path, capsys):
    (tmp_path / "old").write_text("kept")
    assert run(["convert", "batch", "hidden", "--to", "ist", "-o", "old", "--force"]) == 2
    (spare,) = tmp_path.glob("old.*")
    assert spare.name in capsys.readouterr().err
    assert run(["convert", "batch", "--to", "ist", "-o", "batch"]) == 2
    assert run(["convert", "batch", "-o", "."]) == 2
    assert (tmp_path / "old").read_text() == "kept"
    assert list(load_all(spare)) == list(load_all("batch")) == PUZZLES


def test_a_name_that_is_left_out_is_mentioned(capsys):
    assert run(["convert", "hidden", "--to", "puzzlink"]) == 0
    assert "no place for a name" in capsys.readouterr().err


def test_output_is_utf8_in_any_locale():
    line = dumps(HIDDEN.model_copy(update={"name": "Zoë"})).encode()
    assert program("convert", "-", input=line, env=os.environ | {"PYTHONIOENCODING": "ascii"}).stdout == line


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_huge_claims_are_refused_under_a_memory_cap(tmp_path):
    claims = [
        '{"rows": [1], "cols": [1], "fleet": {"1": 999999999}}',
        "https://puzz.link/p?battleship/999999999/999999999",
        "99999x99999f1,1:",
        "2x2f1,999999999:1,0,1,0,",
        "99999 99999 1\n1\n1\n-",
        "1 1 999999999\n1\n1\n-",
        "rowsum = [1]; colsum = [1]; hint = [| 0 |]; ship = [999999999];",
    ]
    for number, claim in enumerate(claims):
        (tmp_path / f"claim{number}").write_text(claim)
    cap = "import resource; resource.setrlimit(resource.RLIMIT_AS, (300 << 20,) * 2)"
    result = program("convert", *tmp_path.glob("claim*"), "/dev/zero", before=cap, text=True)
    assert result.returncode == 2
    assert ["limit" in line for line in result.stderr.splitlines()] == [True] * (len(claims) + 1)


def test_the_schema_describes_what_files_may_hold(capsys):
    assert run(["schema"]) == 0
    schema = json.loads(capsys.readouterr().out)
    variants = {"weights", "minesweeper", "lighthouses", "regions", "outlines"}
    classic = {"$schema", "name", "rows", "cols", "fleet", "hints", "spacing", "meta", "version"}
    assert set(schema["properties"]) == classic | variants
    assert (schema["required"], schema["additionalProperties"]) == (["rows", "cols", "fleet"], False)
    listed, tallied, named = schema["properties"]["fleet"]["anyOf"]
    assert (listed["type"], tallied["type"], named["enum"][0]) == ("array", "object", "any")
