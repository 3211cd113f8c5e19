"""Real files from other programs, against their recorded meaning."""

import json
from collections import Counter

import pytest

from bsolve import Puzzle, dumps, load, load_board
from bsolve.formats.api import write_answer
from bsolve.formats.boards import read_board
from bsolve.formats.sources import read_puzzles
from bsolve.puzzle.grid import shapes_of
from bsolve.puzzle.shapes import standard
from bsolve.search.solving import solve
from corpus import SHARED, needs_shared

pytestmark = needs_shared
SAMPLES = SHARED / "samples"
DECODED = sorted(path.with_suffix("").with_suffix("") for path in SAMPLES.glob("*/*.expected.json"))
BOARDS = [path for path in DECODED if path.parent.name in ("leetcode", "codewars")]
PUZZLES = [path for path in DECODED if path not in BOARDS]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.name}")


def expected(path):
    return json.loads(path.with_name(f"{path.name}.expected.json").read_text())


@each(PUZZLES)
def test_a_sample_decodes_to_its_meaning(path):
    assert load(path).model_copy(update={"name": None}) == Puzzle.model_validate(expected(path))


@each(BOARDS)
def test_a_board_has_the_recorded_counts(path):
    grid = load_board(path)
    assert [row.count("X") for row in grid] == expected(path)["rows"]
    assert [col.count("X") for col in zip(*grid, strict=True)] == expected(path)["cols"]


@each(sorted(SAMPLES.glob("*/*.solution")))
def test_the_source_answer_is_reproduced_and_read_back(path):
    (entry,) = read_puzzles(str(path.with_suffix("")))
    solution = solve(entry.puzzle)
    text = write_answer(
        entry.puzzle, solution.ships, path.parent.name.split("-")[0], alphabet=entry.alphabet or shown(path)
    )
    assert text.splitlines() == [line.rstrip() for line in path.read_text().strip().splitlines()]
    board = read_board(str(path))
    assert (board, board.shapes) == (solution.grid, shapes_of(solution.ships))


def shown(path):
    return path.parent.name.partition("-")[2] or None


@each(sorted(SAMPLES.glob("*/refuse/*")))
def test_a_link_with_bent_ships_is_read(path):
    assert load(path).variants == ["shapes"]


def test_variant_links_are_read_and_written():
    for line in (SHARED / "links" / "puzzlink.jsonl").read_text().splitlines():
        link = json.loads(line)
        read, meant = load(link["url"]), Puzzle.model_validate(link["puzzle"])
        assert read.model_copy(update={"fleet": meant.fleet}) == meant
        assert Counter(map(standard, read.fleet)) == Counter(map(standard, meant.fleet))
        # One link has its straight ships standing, where the site lays them flat.
        assert dumps(read, "puzzlink") == dumps(meant, "puzzlink") == link["url"].replace("/12o", "/21o") + "\n"


@each(sorted(SAMPLES.glob("boats/generated*.id")))
def test_an_id_is_written_as_the_game_writes_it(path):
    assert dumps(load(path), "boats") == path.read_text()


@each([path for path in sorted(SAMPLES.glob("puzzlink/*.url")) if "//" in path.read_text()[10:]])
def test_a_link_is_written_as_the_site_writes_it(path):
    assert dumps(load(path), "puzzlink") == path.read_text()
