"""The page and the command, without a browser."""

import json
import re
import subprocess
import sys
import tempfile
import webbrowser
import zlib
from base64 import b64decode
from itertools import accumulate
from pathlib import Path
from random import Random
from threading import Event

import pytest

from bsolve import InputError, OutOfTime, Puzzle, Step, explain, generate, play_page
from bsolve.cli.app import run
from bsolve.explanation.coaching import Tip
from bsolve.publish.play import answers
from bsolve.publish.play.steps import pack_steps

PUZZLES = Path(__file__).parents[2] / "puzzles"
IMPOSSIBLE = Puzzle(name="Wreck", rows=[2, 0, 2], cols=[1, 1, 1, 1], fleet=[3, 1])


def entries(page):
    return json.loads(re.search(r'id="data">(.*?)</script>', page)[1])["puzzles"]


def unpacked(packed):
    """The steps of the walk, and the plain ones."""
    return [[step for step, *_ in tips] for tips in json.loads(zlib.decompress(b64decode(packed)))]


def noisy_steps(random, shape):
    """Steps that compress badly, `shape[0]` at the top, each with `shape[1]` inside, and so on."""

    def cells():
        return [(random.randrange(6), random.randrange(6)) for _ in range(6)]

    def step():
        inner = noisy_steps(random, shape[1:]) if shape[1:] else []
        return Step("what-if", 5, random.randbytes(40).hex(), cells(), cells(), "", cells(), inner)

    return [step() for _ in range(shape[0])]


def tips(steps):
    return [Tip(step, [], []) for step in steps]


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """The addresses that a browser was asked for."""
    addresses = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(webbrowser, "open", lambda address: addresses.append(address) or True)
    return addresses


def test_a_page_names_nothing_outside_itself(small_page):
    assert "Content-Security-Policy\" content=\"default-src 'none';" in small_page
    assert set(re.findall(r"""(?:src=|href=|url\()["']?(\w*:?)""", small_page)) == {"data:"}
    assert small_page.isascii()


def test_a_big_page_is_small(big_page):
    assert len(big_page.encode()) < 150_000
    walk, plain = unpacked(entries(big_page)[0]["steps"])
    settled = {cell for step in walk for gaps in step[2:4] for cell in accumulate(gaps)}
    assert len(settled) + len(entries(big_page)[0]["hints"]) == 900
    assert len(plain) > 200


@pytest.mark.parametrize("shape", [(20, 5, 4, 6), (3000,)])
def test_a_page_stays_small_however_long_the_explanation(monkeypatch, small, shape):
    monkeypatch.setattr(answers, "walk_tips", lambda *_: (tips(noisy_steps(Random(1), shape)), True))
    assert 100_000 < len(play_page(small).encode()) < 150_000


def test_packing_drops_the_deepest_steps_first_and_then_the_last():
    steps = noisy_steps(Random(2), (10, 3, 5))
    plain = tips(noisy_steps(Random(3), (2,)))

    def walk_within(budget):
        walk, kept = unpacked(pack_steps(tips(steps), plain, 30, budget))
        assert len(kept) == 2
        return walk

    _, text, ship, _, _, inner = walk_within(10**6)[0]
    assert (text, [divmod(cell, 30) for cell in accumulate(ship)]) == (steps[0].text, sorted(steps[0].ship))
    assert len(inner[0][5]) == 5
    whole = len(pack_steps(tips(steps), plain, 30, 10**6))
    assert [inner[5] for inner in walk_within(whole - 1)[0][5]] == [5, 5, 5]
    assert [step[5] for step in walk_within(2400)] == [18] * 10
    texts = [step[1] for step in walk_within(1000)]
    assert 0 < len(texts) < 10
    assert texts == [step.text for step in steps[: len(texts)]]


def test_what_cannot_be_played_is_refused_by_name(small):
    with pytest.raises(InputError, match="Wreck cannot be played, because it has no solution"):
        play_page([small, IMPOSSIBLE])
    with pytest.raises(InputError, match="Puzzle 2 cannot be played"):
        play_page([small, IMPOSSIBLE.model_copy(update={"name": None})])
    with pytest.raises(OutOfTime, match="Harbour cannot be played: no solution was found before the time limit of 0 s"):
        play_page(small, time_limit=0)
    (stop := Event()).set()
    with pytest.raises(OutOfTime, match="stopped"):
        play_page(small, stop=stop)
    with pytest.raises(InputError, match="at least one puzzle"):
        play_page([])


def test_the_rules_are_true_to_the_puzzle(small):
    tomography = Puzzle(rows=[1, None], cols=[1, 1], fleet="any", spacing="touching")
    usual, loose = (" ".join(entry["rules"]) for entry in entries(play_page([small, tomography])))
    assert "never touch" in usual and "question mark" not in usual and "any length" not in usual
    assert "may touch" in loose and "question mark" in loose and "any length" in loose


def test_with_an_output_file_no_browser_opens(opened, capsys):
    assert run(["play", str(PUZZLES / "week.jsonl"), "-o", "week.html", "--title", "This week", "--json", "-j1"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    page = Path("week.html").read_text()
    assert [line["name"] for line in lines] == [entry["name"] for entry in entries(page)]
    assert [(line["status"], line["file"]) for line in lines] == [("unique", "week.html")] * 7
    assert "<title>This week</title>" in page
    assert opened == []


def test_an_endless_explanation_is_cut_short_and_the_user_is_told(opened, monkeypatch, capsys, small):
    limits = []

    def unfinished(_, deadline):
        limits.append(deadline.seconds)
        return [], False

    monkeypatch.setattr(answers, "walk_tips", unfinished)
    Path("hard.json").write_text(small.to_json())
    assert run(["play", "hard.json", "-o", "page.html", "--json", "--time-limit", "6000"]) == 0
    out, err = capsys.readouterr()
    assert limits == [pytest.approx(1000, rel=0.1)]
    assert (json.loads(out)["explained"], json.loads(out)["grade"]) == (False, explain(small).grade)
    assert err.startswith("note: Harbour was not explained to the end, so Hint reveals a cell")


def test_with_no_arguments_it_generates_a_puzzle_and_opens_it(opened, capsys):
    assert run(["play"]) == 0
    (address,) = opened
    (entry,) = entries(Path.from_uri(address).read_text())
    seed = int(re.search(r"seed (\d+)", capsys.readouterr().out)[1])
    again = generate(seed=seed)
    assert (entry["rows"], entry["cols"], entry["status"]) == (again.rows, again.cols, "unique")


def test_where_no_browser_starts_it_says_where_the_page_is(opened, monkeypatch, capsys):
    monkeypatch.setattr(webbrowser, "open", lambda _: False)
    assert run(["play", str(PUZZLES / "classic.json")]) == 0
    assert Path(re.search(r"open (.*) in one", capsys.readouterr().err)[1]).is_file()


@pytest.mark.parametrize(("variant", "key"), [("minesweeper", "minesweeper"), ("digital", "weights")])
def test_a_new_puzzle_may_be_a_variant(opened, variant, key):
    assert run(f"play --variant {variant} --size 6 --seed 1 -o page.html".split()) == 0
    (entry,) = entries(Path("page.html").read_text())
    assert entry[key] and (entry["status"], entry["explained"]) == ("unique", True)


def test_the_options_shape_a_new_pack_and_the_seed_repeats_it(opened):
    for name in ("a.html", "b.html"):
        assert run(f"play --size 6x8 --difficulty easy --count 3 --seed 4 -j 1 -o {name}".split()) == 0
    page = Path("a.html").read_text()
    assert page == Path("b.html").read_text()
    assert [(len(entry["rows"]), len(entry["cols"]), entry["grade"]) for entry in entries(page)] == [(6, 8, "easy")] * 3


@pytest.mark.parametrize(
    ("arguments", "status", "statuses"),
    [
        ("good.json wreck.json", 1, ["unique", "none"]),
        ("missing.json wreck.json good.json", 2, ["error", "none", "unique"]),
        ("good.json --time-limit 0", 3, ["undecided"]),
        ("good.json --size 8", 2, []),
        ("good.json --variant digital", 2, []),
        ("--size 0", 2, []),
    ],
)
def test_a_failed_run_leaves_the_old_page(opened, capsys, small, arguments, status, statuses):
    Path("good.json").write_text(small.to_json())
    Path("wreck.json").write_text(IMPOSSIBLE.to_json())
    Path("page.html").write_text("old")
    assert run(["play", *arguments.split(), "-o", "page.html", "--json", "-j1"]) == status
    out, err = capsys.readouterr()
    assert [json.loads(line)["status"] for line in out.splitlines()] == statuses
    assert ("Wreck" in err) == ("wreck" in arguments)
    assert (Path("page.html").read_text(), opened) == ("old", [])


def test_the_page_never_replaces_an_input(opened, small):
    Path("good.json").write_text(small.to_json())
    assert run(["play", "good.json", "-o", "good.json"]) == 2
    assert Path("good.json").read_text() == small.to_json()


def test_an_interrupted_run_saves_the_puzzles_that_it_made(opened, monkeypatch, capsys):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(answers, "walk_tips", interrupt)
    with pytest.raises(KeyboardInterrupt):
        run(["play", "--count", "2", "--seed", "1", "-j", "1", "-o", "page.html"])
    assert "page.partial.jsonl" in capsys.readouterr().err
    assert len(Path("page.partial.jsonl").read_text().splitlines()) == 2


def test_making_a_page_loads_no_drawing_code():
    code = "import sys, bsolve.cli.play; print([name for name in sys.modules if 'drawing' in name])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"
