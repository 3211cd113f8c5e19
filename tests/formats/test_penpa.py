"""Penpa+ links. The expected texts were worked out from a description of the format."""

import base64
import json
import zlib

import pytest

from bsolve import InputError, Puzzle, check_unique, dumps, load, load_all, loads
from bsolve.cli.app import run
from corpus import SHARED, needs_shared

PUZZLE = Puzzle(rows=[2, 0, None], cols=[1, 1, 0, 1], fleet=[2, 1], hints=[{"row": 0, "col": 1, "kind": "right"}])
# A 2x3 board with its counts below and to the right, in the editor's own short keys.
DRAWN = [
    "square,4,3,38,0,1,1,190,152,28,28,0,0,0,0,Title: PuzZzZle%2C 1,Author: ,,,OFF,false",
    "[0,1,0,1]",
    "{z9:zA}",
    '{zR:{z_:[]},zS:{},zN:{"21":["2",1,"1"],"29":["?",1,"1"],"34":["1",1,"1"],"36":["0",1,"1"],"60":["pizZza",1,"1"]},'
    'z1:{},zY:{"18":[3,"battleship_G",1],"28":[8,"battleship_B",2],"52":[1,"battleship_B",2]},zT:[zO]}',
    '{zY:{"19":[5,"battleship_B",1]}}',
    "[18,1,1,6,1,1]",
]


def link(text):
    return (
        f"https://example.org/penpa-edit/#m=edit&p={base64.b64encode(zlib.compress(text.encode(), wbits=-15)).decode()}"
    )


def parts(url):
    fields = dict(field.split("=", 1) for field in url.strip().partition("#m=solve&")[2].split("&"))
    return {key: zlib.decompress(base64.b64decode(value), -15).decode() for key, value in fields.items()}


def test_a_link_is_written_with_its_answer():
    written = parts(dumps(PUZZLE, "penpa"))
    lines = written["p"].replace("zZ", "z").split("\n")
    assert lines[0].startswith("square,5,4,38,0,1,1,228,190,40,40,0,0,0,0,Title: ,Author: ,,")
    assert lines[0].endswith("Fleet (ship lengths): 2%2C 1,OFF,false") and lines[0].count(",") == 20
    drawing = json.loads(lines[3])
    counts = {"29": "2", "38": "0", "21": "1", "22": "1", "23": "0", "24": "1"}
    assert drawing["number"] == {index: [count, 1, "1"] for index, count in counts.items()}
    assert drawing["symbol"] == {"31": [5, "battleship_B", 2]}
    assert (lines[1], lines[4], lines[5]) == ("[1,0,1,0]", "", "[30,1,1,1,6,1,1,1,6,1,1,1]")
    assert written["a"] == '[[],[],[],[],[],["30,3D","51,1D"]]'


def test_a_puzzle_with_several_solutions_has_no_answer_check(capsys):
    assert run(["convert", '{"rows": [1], "cols": [null, null], "fleet": [1]}', "--to", "penpa"]) == 0
    printed, note = capsys.readouterr()
    assert list(parts(printed)) == ["p"] and "no answer check" in note


@pytest.mark.parametrize("name", [None, "Zoë's puzzle, no. 2", "<img src=x onerror=alert(1)> &amp;", 'zN "number"'])
def test_a_link_is_read_back(name):
    puzzle = PUZZLE.model_copy(update={"name": name})
    url = dumps(puzzle, "penpa").strip()
    assert "<" not in parts(url)["p"]
    assert load(url) == load(url.replace("#", "?")) == load(url.replace("+", "%2B")) == puzzle
    assert list(load_all(f"{url}\n{dumps(PUZZLE, 'puzzlink')}")) == [puzzle, PUZZLE]


def test_the_fleet_is_given_apart(capsys):
    url = link("\n".join(DRAWN))
    hints = [{"row": 0, "col": 0, "kind": "left"}, {"row": 1, "col": 2, "kind": "water"}]
    assert load(url, fleet=[2]) == Puzzle(name="Puzzle, 1", rows=[2, None], cols=[1, None, 0], fleet=[2], hints=hints)
    assert [run([command, url, "--fleet", "2"]) for command in ("solve", "unique", "convert")] == [0, 0, 0]
    assert run(["solve", url]) == 2
    assert "--fleet" in capsys.readouterr().err
    with pytest.raises(InputError, match="states its own fleet, 2,1"):
        loads(dumps(PUZZLE, "penpa"), fleet="classic")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("square", "hex", '"hex"'),
        ('"60":', '"19":', "B1 has a number or text"),
        ("zS:{}", 'zS:{"26":1}', "A2 has shading"),
        ("z1:{}", 'z1:{"900":["3",1]}', "small numbers"),
        ("battleship_G", "battleship_B+", "at A1 is not a piece of a straight ship"),
        ('"?"', '"1 1"', 'row 2 has "1 1"'),
        ('"60":["pizZza"', '"17":["3"', 'row 1 has "2" and "3"'),
        ("6,1,1]", "6,2]", "not one rectangle"),
        ("6,1,1]", "80000000]", "limit"),
        ("zT:", "", "damaged"),
        pytest.param("[0,1,0,1]", " " * 2**22, "limit of 4 MiB", id="inflates"),
    ],
)
def test_what_cannot_be_read_is_named(old, new, words):
    with pytest.raises(InputError, match=words):
        load(link("\n".join(DRAWN).replace(old, new)), fleet=[2])


def test_a_link_that_is_cut_short_is_refused():
    url = link("\n".join(DRAWN)).rstrip("=")
    for end in range(url.index("&p=") + 3, len(url) - 1):
        with pytest.raises(InputError, match="cut short"):
            load(url[:end], fleet=[2])


@needs_shared
def test_public_links():
    first, *others = (SHARED / "links" / "penpa.txt").read_text().split()
    plain, answered = (load(url, fleet="4,3,3,2,2,2,1,1,1") for url in others)
    assert plain == answered and plain.height == 8
    assert check_unique(plain) and check_unique(load(first))
