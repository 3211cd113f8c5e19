import json
import subprocess
import sys
import tracemalloc
from random import Random

import pytest
from pydantic import ValidationError

from bsolve import Hint, InputError, Puzzle, dumps, load, load_all, loads
from bsolve.formats.puzzles.json_split import split_values
from bsolve.formats.sources import read_puzzles, read_text
from bsolve.puzzle.limits import MAX_JSON_DEPTH, MAX_PUZZLE_BYTES

DATA = {"rows": [2, None], "cols": [1, 1, 0], "fleet": [2], "hints": [{"row": 0, "col": 0, "kind": "left"}]}
PUZZLE = Puzzle(rows=[2, None], cols=[1, 1, 0], fleet=[2], hints=[Hint(row=0, col=0, kind="left")])
LINE = json.dumps(DATA)


def named(name):
    return json.dumps({"name": name, **DATA})


def outcomes(text):
    return [entry.name if entry.puzzle else "error" for entry in read_text(text, None, "file")]


@pytest.mark.parametrize(
    "change",
    [
        {"rows": [2.0, -1]},
        {"fleet": {"2": 1, "1": 0}},
        {"fleet": [2.0]},
        {"$schema": "puzzle.schema.json", "version": 1},
        {"hints": [{"ROW": 0, "Col": 0, "KIND": "LEFT"}], "spacing": "Apart"},
    ],
)
def test_other_spellings_give_the_same_puzzle(change):
    assert loads(json.dumps(DATA | change)) == Puzzle.model_validate(DATA | change) == PUZZLE


@pytest.mark.parametrize(
    "text",
    [
        LINE.upper().replace("NULL", "null"),
        f"\ufeff\r\n{LINE}  \r\n\r\n",
        f"[{LINE}]",
        json.dumps(DATA, indent=0),
        json.dumps([DATA], indent=2).replace("\n", "\r\n"),
        LINE.replace("[{", "[\n{").replace(', "', ',\n"'),
    ],
)
def test_layout_makes_no_difference(text):
    assert loads(text) == PUZZLE


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"hint": []}, 'unknown key "hint": did you mean "hints"'),
        ({"columns": []}, 'did you mean "cols"'),
        ({"hints": [{"row": 0, "col": 0, "knd": "top"}]}, r'in hints\[0\]: did you mean "kind"'),
        ({"ROWS": [1]}, '"rows" comes twice'),
        ({"version": 3, "islands": []}, "version 3 .* later"),
        ({"hints": [{"row": 2, "col": 0, "kind": "top"}]}, "outside the board"),
        ({"fleet": [0]}, "1 or more"),
        ({"fleet": [True]}, "1 or more"),
        ({"fleet": 3}, "ship lengths"),
        ({"fleet": {"1": 10**12}}, "limit"),
    ],
)
def test_a_fault_is_named_by_the_reader_and_by_the_model(change, words):
    with pytest.raises(InputError, match=f"line 1: .*{words}"):
        loads(json.dumps(DATA | change))
    with pytest.raises(ValidationError, match=words):
        Puzzle.model_validate(DATA | change)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *((LINE.replace("null", bad), r"rows\[1\] .* null for a hidden") for bad in ("true", "1.5", "-2", '"?"')),
        (LINE.replace("left", "lfet"), 'did you mean "left"'),
        (LINE.replace('"cols"', '"rows"'), '"rows" comes twice'),
        (LINE.replace("[2]", '{"2": 1, "2": 2}'), '"2" comes twice'),
        (LINE.replace("null", "NaN"), "NaN"),
        (LINE.replace("null", "9" * 5000), "too many digits"),
        (LINE.replace("[2, null]", str([0] * 201)), "201 counts.* limit"),
        (named("\ud800"), "surrogate"),
        ('{"rows": [1],\n "cols": [1]\n "fleet": [1]}', "line 3: not valid JSON"),
        ('{"rows": [1], "cols": [1]}', '"fleet" is missing'),
        ('[["X", "."]]', "a puzzle is an object"),
        (f"[{LINE},", "no closing"),
        (f"{LINE}\n{LINE}", "more than one"),
        *((empty, "empty") for empty in ("", " \n", "[]", "\ufeff")),
        pytest.param("[" * 100_000, "nested deeper", id="deep"),
    ],
)
def test_bad_json_is_refused_with_its_cause(text, words):
    with pytest.raises(InputError, match=words):
        loads(text)


def test_meta_is_carried_unchanged_and_no_control_character_is_written():
    meta = {"Rows": [-1, 2.0, None, 10**30], "NESTED": {"version": 9}, "note": "é\x1b\x9b\u2028\u202e"}
    line = dumps(loads(json.dumps(DATA | {"META": meta, "name": "\x7f"})))
    assert json.dumps(json.loads(line)["meta"]) == json.dumps(meta)
    assert line.removesuffix("\n").isprintable()


def test_we_write_the_fleet_as_a_list_and_always_the_hints():
    puzzle = Puzzle(rows=[1], cols=[1], fleet={"1": 2, "3": 1})
    assert puzzle.to_json() == '{"rows":[1],"cols":[1],"fleet":[3,1,1],"hints":[]}'


def test_the_depth_limit_is_exact():
    def nested(depth):
        return LINE[:-1] + ', "meta": ' + '{"a":' * (depth - 1) + '"{{{"' + "}" * depth

    assert loads(nested(MAX_JSON_DEPTH)).meta
    with pytest.raises(InputError, match="nested deeper"):
        loads(nested(MAX_JSON_DEPTH + 1))


BAD_LINES = [LINE[:cut] for cut in range(1, len(LINE), 4)]
BAD_LINES += ["not json", "42", "null", '"text"', "[1, 2]", "{}", "{bad}", f"{LINE}}}", f"{LINE} x", LINE[9:]]


@pytest.mark.parametrize("position", range(3))
def test_a_bad_line_costs_only_itself(position):
    for bad in BAD_LINES:
        lines, wanted = [named("a"), named("b")], ["a", "b"]
        lines.insert(position, bad)
        wanted.insert(position, "error")
        assert outcomes("\n".join(lines)) == wanted, bad


@pytest.mark.parametrize("gap", [", ", ",\n", ",\n  "])
@pytest.mark.parametrize("bad", ["7", '"a,]"', "null", "[1, 2]", "{}", '{"rows": [1, 2}', '{"rows": 1]}', "{oops}"])
def test_a_bad_element_costs_only_itself(bad, gap):
    assert outcomes(f"[{gap.join([bad, named('a'), bad, named('b')])}]") == ["error", "a", "error", "b"]


def test_an_undecodable_or_overlong_line_costs_only_itself(tmp_path):
    path = tmp_path / "batch"
    lines = [named("é").replace("\\u00e9", "é"), named("a"), named("x" * MAX_PUZZLE_BYTES), named("b")]
    path.write_bytes("\n".join(lines).encode("latin-1"))
    first, a, long, b = read_puzzles(str(path))
    assert (a.name, b.name, b.place) == ("a", "b", f"{path}, line 4")
    assert "line 1: this is not UTF-8" in first.error
    assert "line 3: one puzzle is longer than the limit" in long.error


def test_utf16_without_its_mark_gets_a_clear_message(tmp_path):
    for encoding in ("utf-16-le", "utf-16-be"):
        (tmp_path / "p").write_text(json.dumps(DATA, indent=1), encoding)
        with pytest.raises(InputError, match="not UTF-8"):
            load(tmp_path / "p")


def test_where_a_long_line_is_cut_makes_no_difference():
    values = [DATA | {"name": name} for name in ('a"}]', "\\", "[{,", "")] + [12345, "x,y"]
    data = json.dumps(values)
    random = Random(0)
    for _ in range(100):
        cuts = sorted(random.sample(range(3, len(data)), 60))
        chunks = [data[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
        assert [json.loads(piece.text) for piece in split_values(chunks)] == values


@pytest.mark.parametrize(("start", "gap", "end"), [("", "\n", ""), ("[", ",", "]")])
def test_memory_stays_flat(tmp_path, start, gap, end):
    (tmp_path / "p").write_text(start + gap.join([named("n" * 10_000)] * 1000) + end)
    tracemalloc.start()
    assert sum(1 for _ in load_all(tmp_path / "p")) == 1000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3_000_000


def test_standard_input_streams_and_loads_no_other_format():
    code = (
        "import bsolve, sys\n"
        "print(next(bsolve.load_all('-')).name, [name for name in sys.modules if name.endswith('formats.lines')])"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdin.write(f"{named('first')}\n".encode())
        child.stdin.flush()
        assert child.wait(timeout=60) == 0
        assert child.stdout.read() == b"first []\n"
