import json
import subprocess
import sys
from contextlib import suppress
from io import BytesIO
from itertools import count
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageOps

import bsolve
from bsolve import InputError, OutOfTime, Puzzle, SolutionCount
from bsolve.cli.app import run
from bsolve.cli.render import file_name
from oracle import brute_force
from printed import cells_of_png, fonts_of, kind_in, page_texts, svg_texts

PUZZLES = Path(__file__).parents[2] / "puzzles"
KINDS = ["water", "ship", "single", "middle", "top", "bottom", "left", "right"]
WIDE = Puzzle(
    rows=[3, 1, None, 1],
    cols=[1, None, None, 2, 0, 2],
    fleet=[3, 2, 1, 1],
    hints=[
        {"row": row, "col": col, "kind": kind}
        for row, col, kind in [(0, 1, "left"), (1, 5, "top"), (2, 0, "ship"), (3, 5, "water")]
    ],
)
TWO_WAYS = Puzzle(rows=[2, 0, 1], cols=[1, 1, 1], fleet=[2, 1])
IMPOSSIBLE = Puzzle(rows=[2, 0, 2], cols=[1, 1, 1, 1], fleet=[3, 1])


def seen(puzzle, **view):
    cells = cells_of_png(bsolve.render(puzzle, format="png", **view).data, puzzle.height, puzzle.width)
    return {cell: kind for cell, image in cells.items() if (kind := kind_in(image))}


def saved(path, *puzzles):
    path.write_text("".join(f"{puzzle.to_json()}\n" for puzzle in puzzles))
    return str(path)


def named(puzzle, name):
    return puzzle.model_copy(update={"name": name})


def test_each_kind_of_hint_can_be_told_from_the_others():
    hints = {(index % 3, index): kind for index, kind in enumerate(KINDS)}
    given = [{"row": row, "col": col, "kind": kind} for (row, col), kind in hints.items()]
    assert seen(Puzzle(rows=[None] * 4, cols=[None] * 9, fleet="any", hints=given)) == hints


def test_the_solution_has_its_shapes_and_water_everywhere_else():
    ships = {(0, 1): "left", (0, 2): "middle", (0, 3): "right", (1, 5): "top", (2, 5): "bottom"}
    ships |= {(2, 0): "single", (3, 3): "single"}
    assert seen(WIDE, solution=True) == {(row, col): "water" for row in range(4) for col in range(6)} | ships


def test_row_counts_are_on_the_right_and_column_counts_below():
    texts = ElementTree.fromstring(bsolve.render(WIDE.model_copy(update={"hints": []})).data).findall("{*}text")
    right, bottom = (max(float(text.get(axis)) for text in texts) for axis in "xy")
    assert [text.text for text in texts if float(text.get("x")) == right] == list("31?1")
    assert [text.text for text in texts if float(text.get("y")) == bottom] == list("1??202")


@pytest.mark.parametrize(
    ("height", "width", "fleet"),
    [
        (4, 4, [2, 1]),
        (1, 9, [9]),
        (30, 2, [30]),
        (30, 30, [9, 8, 8, *[2] * 12]),
        (3, 3, [1] * 900),
        (4, 4, [10**9]),
        (60, 60, []),
    ],
)
def test_nothing_runs_off_the_picture(height, width, fleet):
    puzzle = Puzzle(name="W" * 90, rows=[width] * height, cols=[100] * width, fleet=fleet, spacing="corners")
    image = Image.open(BytesIO(bsolve.render(puzzle, format="png").data))
    left, top, right, bottom = ImageOps.invert(image).getbbox()
    assert min(left, top, image.width - right, image.height - bottom) > 30


def test_rules_that_a_picture_cannot_show_are_written_on_it():
    puzzle = Puzzle(rows=[1] * 9, cols=[1] * 9, fleet="any", spacing="corners")
    assert "Any number of ships, of any length. Ships may touch at corners." in " ".join(
        svg_texts(bsolve.render(puzzle))
    )
    assert "touch" not in " ".join(svg_texts(bsolve.render(puzzle, rules=False)))
    assert "touch" not in " ".join(svg_texts(bsolve.render(WIDE)))


def test_many_ships_of_a_length_are_tallied_and_long_ones_labelled():
    texts = svg_texts(bsolve.render(Puzzle(rows=[None] * 12, cols=[None] * 12, fleet=[11, *[1] * 25])))
    assert [text for text in texts if text != "?"] == ["11", "\N{MULTIPLICATION SIGN} 25"]


def test_one_of_several_solutions_says_so():
    picture = bsolve.render(TWO_WAYS, solution=True)
    assert picture.warning == "One of several solutions." and picture.warning in svg_texts(picture)
    assert bsolve.render(WIDE, solution=True).warning is None


def test_a_heat_map_shows_each_cells_share_of_the_solutions():
    puzzle = Puzzle(rows=[None] * 3, cols=[None] * 4, fleet=[3])
    grids = brute_force(puzzle)
    shares = [f"{100 * sum(grid[r][c] == 'X' for grid in grids) / len(grids):.0f}" for r in range(3) for c in range(4)]
    texts = svg_texts(bsolve.render(puzzle, heat_map=True))
    assert texts[:12] == shares
    assert f"over {len(grids)} solutions" in " ".join(texts) and "Estimated" not in " ".join(texts)
    assert svg_texts(bsolve.render(puzzle, heat_map=True, limit=3)) == texts


def test_a_heat_map_that_is_not_exact_is_fair_or_absent(monkeypatch):
    def counting(result):
        monkeypatch.setattr("bsolve.search.count.count_solutions", lambda *_, **__: result)

    puzzle = Puzzle(rows=[None], cols=[None] * 3, fleet=[1])
    counting(SolutionCount(9, False, [[0, 0.5, 1]], estimate=900, low=890, high=910, heat_map_error=0.0123))
    picture = bsolve.render(puzzle, heat_map=True)
    assert svg_texts(picture)[:3] == ["<1", "50", ">99"] and "within 1.3 points" in picture.warning
    assert picture.warning in " ".join(svg_texts(picture))
    counting(SolutionCount(9, False, None, "the board is too large to count"))
    with pytest.raises(OutOfTime, match="no fair heat map to draw: the board is too large"):
        bsolve.render(puzzle, heat_map=True)


def test_a_step_shows_what_is_known_so_far_and_no_more():
    steps = bsolve.explain(WIDE).steps
    known = {(hint.row, hint.col) for hint in WIDE.hints} | {*steps[0].ship, *steps[0].water}
    assert seen(WIDE, step=1).keys() == known
    assert seen(WIDE, step=len(steps)) == seen(WIDE, solution=True)
    assert f"Step 1 of {len(steps)}. {steps[0].text}" in " ".join(svg_texts(bsolve.render(WIDE, step=1)))
    with pytest.raises(InputError, match=f"has {len(steps)} steps"):
        bsolve.render(WIDE, step=len(steps) + 1)


def test_a_step_of_an_explanation_that_ran_out_of_time_says_so(monkeypatch):
    monkeypatch.setattr("bsolve.puzzle.deadline.monotonic", count().__next__)
    puzzle, pictures = bsolve.load(PUZZLES / "classic.json"), []
    for ticks in (2**power for power in range(20)):
        with suppress(OutOfTime):
            pictures.append(bsolve.render(puzzle, step=1, time_limit=ticks))
    cut, whole = (" ".join(svg_texts(picture)) for picture in (pictures[0], pictures[-1]))
    assert pictures[0].cut_short and "Time ran out" in cut and "Step 1. " in cut
    assert not pictures[-1].cut_short and "Time ran out" not in whole and "Step 1 of " in whole


@pytest.mark.parametrize(("width", "mm"), [("80mm", 80), ("2 in", 50.8), ("4,5cm", 45)])
@pytest.mark.parametrize("view", [{}, {"fleet_below": True}, {"compact": True}, {"step": 1}])
def test_a_picture_fills_the_width_that_is_asked_for(width, mm, view):
    puzzle = named(WIDE, "Tuesday's puzzle")
    root = ElementTree.fromstring(bsolve.render(puzzle, width=width, **view).data)
    assert float(root.get("width").removesuffix("pt")) == pytest.approx(mm / 25.4 * 72, abs=0.01)
    image = Image.open(BytesIO(bsolve.render(puzzle, format="png", width=width, **view).data))
    left, _, right, _ = ImageOps.invert(image).getbbox()
    assert image.width == pytest.approx(mm / 25.4 * 300, abs=1)
    assert 0 < left < right < image.width and right - left > 0.9 * image.width


def test_a_newspapers_pictures():
    beside, below = (Image.open(BytesIO(bsolve.render(WIDE, format="png", fleet_below=b).data)) for b in (False, True))
    assert below.width < beside.width and below.height > beside.height
    assert "?" in svg_texts(bsolve.render(WIDE)) and "?" not in svg_texts(bsolve.render(WIDE, blank_hidden=True))
    assert not svg_texts(bsolve.render(WIDE, compact=True))
    assert bsolve.render(TWO_WAYS, compact=True).warning == "One of several solutions."


@pytest.mark.parametrize("name", ["</text><script>&amp;", "(a) \\ <b>", "Ναυμαχία, бой", "Łódź ő ễ"])
def test_names_stay_text(name, tmp_path):
    assert svg_texts(bsolve.render(named(WIDE, name)))[0] == name
    bsolve.render(named(WIDE, name), tmp_path / "a.pdf")
    assert page_texts(tmp_path / "a.pdf")[0].startswith(name)
    assert all(embedded for _, embedded in fonts_of(tmp_path / "a.pdf"))


def test_a_decomposed_accent_prints_as_the_composed_one():
    pictures = {bsolve.render(WIDE, format="png", title=title).data for title in ("Cafe\u0301", "Caf\u00e9")}
    assert len(pictures) == 1


def test_a_character_that_the_font_lacks_is_an_error_unless_the_viewer_supplies_fonts():
    for format in ("pdf", "png"):
        with pytest.raises(InputError, match="U\\+6D77"):
            bsolve.render(named(WIDE, "海"), format=format)
    assert svg_texts(bsolve.render(named(WIDE, "海")))[0] == "海"
    with pytest.raises(InputError, match="U\\+001B"):
        bsolve.render(named(WIDE, "\x1b"))


@pytest.mark.parametrize(
    ("pattern", "name", "expected"),
    [
        ("day-{n}.pdf", "x", "day-7.pdf"),
        ("{n:03}-{name}.svg", "../a b/c:d", "007-a-b-c-d.svg"),
        ("{name}.svg", None, "7.svg"),
        ("{name}.svg", "..", "7.svg"),
        ("{name}.svg", "{n}é", "n-é.svg"),
        ("{name}.svg", "CON", "_CON.svg"),
        ("{name}.svg", "я" * 300, "я" * 60 + ".svg"),
    ],
)
def test_file_names(pattern, name, expected):
    assert file_name(pattern, 7, name) == expected


def test_a_batch_goes_on_past_bad_puzzles_and_keeps_their_numbers(tmp_path, capsys):
    source = tmp_path / "in.jsonl"
    source.write_text(f'{WIDE.to_json()}\n{{"rows": 1}}\n{IMPOSSIBLE.to_json()}\n{TWO_WAYS.to_json()}\n')
    assert run(["render", str(source), "--solution", "--json", "-o", f"{tmp_path}/{{n}}.svg"]) == 2
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["status"] for line in lines] == ["drawn", "error", "none", "drawn"]
    assert sorted(path.name for path in tmp_path.glob("*.svg")) == ["1.svg", "4.svg"]


@pytest.mark.parametrize(
    ("output", "options", "message"),
    [
        ("one.svg", [], "put {n} in the name"),
        ("{name}.svg", [], "would both be"),
        ("{number}.svg", [], "{number} is not known"),
        ("{n}.jpg", [], ".svg, .png or .pdf"),
        ("{n}.svg", ["--solution", "--heat-map"], "choose one"),
        ("{n}.svg", ["--width=80"], "with a unit"),
        ("{n}.svg", ["--width=3mm"], "20mm to 2000mm"),
        ("missing/{n}.svg", [], "no folder"),
    ],
)
def test_a_bad_request_writes_nothing(output, options, message, tmp_path, capsys):
    source = saved(tmp_path / "in.jsonl", named(WIDE, "Same"), named(TWO_WAYS, "same"))
    assert run(["render", source, "-o", f"{tmp_path}/{output}", *options]) == 2
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]


def test_no_picture_replaces_an_input(tmp_path):
    source = saved(tmp_path / "2.svg", WIDE, WIDE)
    before = Path(source).read_text()
    assert run(["render", source, "-o", f"{tmp_path}/{{n}}.svg"]) == 2
    assert Path(source).read_text() == before


def test_no_solution_and_no_time_have_their_own_statuses(tmp_path):
    picture = tmp_path / "a.svg"
    assert run(["render", saved(tmp_path / "a.json", IMPOSSIBLE), "--solution", "-o", str(picture)]) == 1
    assert run(["render", saved(tmp_path / "b.json", TWO_WAYS), "--heat-map", "--time-limit=0", f"-o{picture}"]) == 3
    assert not picture.exists()


def test_the_readmes_pictures_are_what_render_draws():
    puzzle, images = bsolve.load(PUZZLES / "classic.json"), PUZZLES.parent / "docs" / "images"
    assert (images / "puzzle.svg").read_bytes() == bsolve.render(puzzle, title="").data
    assert (images / "solution.svg").read_bytes() == bsolve.render(puzzle, title="", solution=True).data


def test_drawing_libraries_load_only_to_draw():
    code = (
        "import sys; from bsolve.cli.app import run;"
        f"assert run(['solve', {str(PUZZLES / 'classic.json')!r}]) == run(['--help']) == 0;"
        "assert not {'reportlab', 'pypdfium2', 'PIL'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
