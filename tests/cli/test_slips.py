"""Slips in a command line are refused, rather than half obeyed."""

import json
from pathlib import Path

import pytest

from small_puzzles import UNIQUE


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play in.json -o -", "standard output"),
        ("book in.json -o new.pdf --save-puzzles -", "standard output"),
        ("play -o in.json", "in.json exists and is not a page"),
        ("convert in.json -o out.dzn", "give --to"),
        ("solve in.json in.json --from jason --json", "'jason' is not a format"),
        ("explain in.json --fold --depth 3", "give one of them"),
        ("generate --from-board - --exclude -", "read only once"),
        ("book - --rules - -o new.pdf", "read only once"),
        ("hint - --board -", "read only once"),
        ("diagnose - --intended -", "read only once"),
    ],
)
def test_a_slip_gets_one_message_and_changes_no_file(bsolve, arguments, message):
    Path("in.json").write_text(text := json.dumps(UNIQUE))
    ran = bsolve(*arguments.split())
    assert (ran.status, ran.out, ran.err.count(message)) == (2, "", 1)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"in.json": text}


def test_what_convert_rescues_is_named_for_its_format(bsolve):
    ran = bsolve("convert", UNIQUE, "missing.json", "--to", "puzzlink", "-o", "week.url")
    assert "Saved 1 finished puzzle in week.partial.url" in ran.err
    assert Path("week.partial.url").read_text().startswith("https://puzz.link/")
