import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from pypdf import PdfReader

import bsolve
from bsolve import BookDesign, Grade, InputError, NewPuzzles, NotProved, Puzzle, Spacing, write_book
from bsolve.cli.app import run
from bsolve.publish.book.example import worked_example
from bsolve.publish.book.techniques import lessons
from bsolve.puzzle.grid import symmetries
from oracle import brute_force
from printed import answer_grids, fonts_of, line_widths, margins_mm, page_texts, stamps, type_sizes

PUZZLES = Path(__file__).parents[2] / "puzzles"
MM = 72 / 25.4
SMALL = worked_example(Spacing.APART)[0]
TWO_WAYS = Puzzle(name="twins", rows=[2, 0, 1], cols=[1, 1, 1], fleet=[2, 1])
IMPOSSIBLE = Puzzle(name="broken", rows=[2, 0, 2], cols=[1, 1, 1, 1], fleet=[3, 1])
NO_TECHNIQUES = BookDesign(techniques=False)
THICK = BookDesign(per_page=1, for_print=True)
TITLE = "Ναυμαχία & <b>бой</b> (Café)"


def empty_sea(height, width):
    return Puzzle(rows=[1] + [0] * (height - 1), cols=[1] + [0] * (width - 1), fleet=[1])


def no_work():
    pytest.fail("work began on a book that cannot be laid out")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "book.pdf"
    order = NewPuzzles(count={"hard": 3, "easy": 25, "medium": 6}, size="6x8", seed=5)
    design = BookDesign(title=TITLE.replace("é", "e\u0301"), author="Åsa", copyright="© 2027\nAll rights", paper="a5")
    return path, write_book(order, path, design, save_puzzles=path.with_suffix(".jsonl"))


def test_the_front_matter(made):
    path, _ = made
    texts = page_texts(path)
    assert texts[0] == f"{TITLE} 34 puzzles, from easy to hard Åsa"
    assert texts[1] == "© 2027 All rights"
    assert (PdfReader(path).metadata.title, PdfReader(path).metadata.author) == (TITLE, "Åsa")


def test_every_font_is_embedded_and_nothing_is_a_bitmap(made):
    path, _ = made
    assert {(name.split("+")[-1], embedded) for name, embedded in fonts_of(path)} == {
        ("Lato-Regular", True),
        ("Lato-Bold", True),
    }
    assert not any(page.images for page in PdfReader(path).pages)


def test_puzzles_and_answers_refer_to_each_others_pages(made):
    path, book = made
    texts = page_texts(path)
    assert len(texts) == book.pages and book.pages % 2 == 0
    assert len({entry.answer_page for entry in book.entries}) > 1
    for entry in book.entries:
        counts = " ".join(map(str, entry.puzzle.rows + entry.puzzle.cols))
        on_page = rf"\b{entry.number} Answer on page {entry.answer_page} {counts}\b"
        assert re.search(on_page, texts[entry.page - 1])
        assert texts[entry.page - 1].startswith(f"{entry.grade.title()} {entry.page} ")
        assert re.search(rf"\b{entry.number} page {entry.page}\b", texts[entry.answer_page - 1])


def test_each_printed_answer_is_its_puzzles_only_solution(made):
    path, book = made
    pages = PdfReader(path).pages
    answers = [grid for n in sorted({e.answer_page for e in book.entries}) for grid in answer_grids(pages[n - 1])]
    puzzles = list(bsolve.load_all(path.with_suffix(".jsonl")))
    assert puzzles == [entry.puzzle for entry in book.entries]
    assert [[grid] for grid in answers] == [brute_force(puzzle) for puzzle in puzzles]
    assert len({tuple(min(symmetries(grid))) for grid in answers}) == 34


def test_sections_rise_by_true_grade_and_are_in_the_contents_and_bookmarks(made):
    path, book = made
    grades = ["easy"] * 25 + ["medium"] * 6 + ["hard"] * 3
    assert [bsolve.grade(entry.puzzle).grade for entry in book.entries] == [e.grade for e in book.entries] == grades
    reader, contents = PdfReader(path), page_texts(path)[2]
    marks = [mark for item in reader.outline for mark in (item if isinstance(item, list) else [item])]
    pages = {mark.title.split(":")[0]: reader.get_destination_page_number(mark) + 1 for mark in marks}
    starts = {"Easy": book.entries[0].page, "Medium": book.entries[25].page, "Hard": book.entries[31].page}
    others = {"Contents": 3, "How to play": 4, "Techniques": 6, "Answers": book.entries[0].answer_page}
    assert pages == starts | others | {f"Puzzle {entry.number}": entry.page for entry in book.entries}
    assert f"Medium Puzzles 26\N{EN DASH}31 {starts['Medium']} " in contents


@pytest.mark.parametrize(
    ("paper", "size", "per_page", "large_print"),
    [
        ("a4", (210, 297), 6, False),
        ("a5", (148, 210), 4, False),
        ("letter", (215.9, 279.4), 2, True),
        ("6x9", (152.4, 228.6), 1, True),
        ("a5", (148, 210), 1, True),
        ("8x10", (203.2, 254), 4, False),
        ("5.5 x 8.5in", (139.7, 215.9), 2, False),
        ("17x24cm", (170, 240), 4, False),
        ("20x6", (508, 152.4), 1, False),
        ("100x150mm", (100, 150), 1, False),
    ],
)
def test_pages_have_their_size_mirrored_margins_and_cells_to_write_in(paper, size, per_page, large_print, tmp_path):
    path, puzzle = tmp_path / "a.pdf", bsolve.load(PUZZLES / "classic.json").model_copy(update={"name": "Wide " * 40})
    design = BookDesign(title="A long title " * 5, paper=paper, per_page=per_page, large_print=large_print)
    book = write_book([puzzle] * 7, path, design)
    pages = PdfReader(path).pages
    assert {(round(page.mediabox.width / MM, 1), round(page.mediabox.height / MM, 1)) for page in pages} == {size}
    grids = [stamp for stamp in stamps(pages[book.entries[0].page - 1]) if stamp[3:] == (10, 10)]
    assert len(grids) == per_page
    assert min(cell for _, _, cell, _, _ in grids) / MM >= (9 if large_print else 5)
    for number, margins in enumerate(margins_mm(path), 1):
        if margins:
            left, top, right, bottom = margins
            inner, outer = (left, right) if number % 2 else (right, left)
            assert min(top, bottom, outer) >= 10 and inner >= 13
            assert number < 3 or inner >= outer + 2


def test_the_gutter_widens_with_the_page_count(tmp_path):
    gutters = []
    for count in (1, 300):
        write_book([SMALL] * count, tmp_path / f"{count}.pdf", BookDesign(paper="6x9", per_page=1))
        gutters.append(margins_mm(tmp_path / f"{count}.pdf")[2][0])
    assert gutters[1] >= gutters[0] + 4


def test_boards_of_mixed_shapes_all_stay_on_their_pages(tmp_path):
    puzzles = [empty_sea(*size) for size in [(4, 4), (30, 30), (2, 20), (25, 3), (8, 12), (12, 8)]]
    book = write_book(puzzles, tmp_path / "a.pdf")
    assert [entry.page - book.entries[0].page for entry in book.entries] == [0, 1, 2, 3, 4, 4]
    assert min(min(margins) for margins in margins_mm(tmp_path / "a.pdf") if margins) >= 14
    pages = PdfReader(tmp_path / "a.pdf").pages[book.entries[0].answer_page - 1 : book.entries[-1].answer_page]
    sizes = [(len(grid), len(grid[0])) for page in pages for grid in answer_grids(page)]
    assert sizes == [(puzzle.height, puzzle.width) for puzzle in puzzles]


@pytest.mark.parametrize(
    ("spacings", "words"),
    [
        (["apart"], "not even at a corner"),
        (["corners"], "may touch at their corners"),
        (["touching"], "may touch each other"),
        (["corners", "corners", "apart"], "unless a note under the puzzle"),
    ],
)
def test_the_rules_and_example_are_true_to_the_spacing(spacings, words, tmp_path):
    book = write_book([worked_example(Spacing(spacing))[0] for spacing in spacings], tmp_path / "a.pdf", NO_TECHNIQUES)
    rules = " ".join(page_texts(tmp_path / "a.pdf")[3 : min(entry.page for entry in book.entries) - 1])
    assert words in rules and worked_example(Spacing(spacings[0]))[1][2].text in rules
    assert ("never touch" in rules) == (spacings == ["apart"])


def test_own_rules_replace_ours_and_run_over_pages(tmp_path, capsys):
    words = [f"règle{number}" for number in range(1500)]
    (tmp_path / "rules.txt").write_bytes(("\ufeff" + "\r\n".join(words)).encode())
    arguments = [
        str(PUZZLES / "classic.json"),
        f"--rules={tmp_path}/rules.txt",
        "--no-example",
        "--no-techniques",
        "--json",
    ]
    assert run(["book", *arguments, "-o", f"{tmp_path}/a.pdf"]) == 0
    page = json.loads(capsys.readouterr().out)["page"]
    rules = " ".join(page_texts(tmp_path / "a.pdf")[3 : page - 1])
    assert page > 5 and re.findall(r"\S*règle\d+", rules) == words
    assert "hidden" not in rules and "example" not in rules


def test_a_large_print_example_keeps_to_one_letter_page(tmp_path):
    book = write_book(SMALL, tmp_path / "a.pdf", BookDesign(paper="letter", large_print=True, techniques=False))
    assert book.entries[0].page == 6
    assert all(stage.text in page_texts(tmp_path / "a.pdf")[4] for stage in worked_example(Spacing.APART)[1])


def test_a_typed_backslash_n_starts_a_line_of_the_copyright_page(tmp_path):
    assert run(["book", str(PUZZLES / "classic.json"), "-o", f"{tmp_path}/a.pdf", r"--copyright=Mine\nAll mine"]) == 0
    assert PdfReader(tmp_path / "a.pdf").pages[1].extract_text().splitlines() == ["Mine", "All mine"]


def test_a_grade_in_meta_is_not_trusted_and_entries_keep_the_inputs_order(tmp_path):
    hard = bsolve.generate(8, difficulty="hard", seed=1).model_copy(update={"meta": {"grade": "easy"}})
    book = write_book([hard, SMALL, SMALL], tmp_path / "a.pdf")
    found = [(entry.grade, entry.number, entry.repeats) for entry in book.entries]
    assert found == [("hard", 3, None), ("easy", 1, None), ("easy", 2, 1)]


def test_a_book_prints_no_grade_that_the_grader_denies(tmp_path):
    beyond = Puzzle(rows=[0, 2, 0, 3], cols=[1, 2, 1, 1], fleet=[3, 2], spacing="touching")
    puzzles = [beyond, worked_example(Spacing.TOUCHING)[0]]
    book = write_book(puzzles, tmp_path / "a.pdf")
    assert [entry.grade for entry in book.entries] == [bsolve.grade(p).grade for p in puzzles] == [None, "easy"]
    texts = page_texts(tmp_path / "a.pdf")
    assert texts[0].endswith("2 puzzles") and "Ungraded Puzzle 2" in texts[2]
    assert texts[book.entries[0].page - 1].startswith("Ungraded")
    assert "extreme" not in " ".join(texts).lower()


def test_puzzles_that_are_not_unique_are_all_refused_by_name(tmp_path, capsys):
    with pytest.raises(NotProved, match=r'"twins" has more than one solution; "broken" has no solution'):
        write_book([SMALL, TWO_WAYS, IMPOSSIBLE], tmp_path / "a.pdf")
    source, old = tmp_path / "in.jsonl", tmp_path / "a.pdf"
    source.write_text("\n".join(puzzle.to_json() for puzzle in (SMALL, TWO_WAYS, IMPOSSIBLE)))
    old.write_text("old")
    assert run(["book", str(source), "-o", str(old), "--force", "--json"]) == 1
    out, err = capsys.readouterr()
    assert [json.loads(line)["status"] for line in out.splitlines()] == ["unique", "multiple", "none"]
    assert "twins" in err and "broken" in err and old.read_text() == "old"


def test_out_of_time_is_not_a_proof(tmp_path):
    assert run(["book", str(PUZZLES / "classic.json"), "-o", f"{tmp_path}/a.pdf", "--time-limit=0"]) == 3
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("order", "design", "message"),
    [
        ({}, {"paper": "a5", "per_page": 6}, "too small to write in.*at most 4"),
        ({}, {"per_page": 4, "large_print": True}, "too small to write in.*at most 2"),
        ({"size": 50}, {}, r"a puzzle \(50x50\) would have cells of 3"),
        ({}, {"paper": "148x210"}, "outside the limit.*170x240mm"),
        ({}, {"paper": "folio"}, "not a paper size"),
        ({}, {"language": "fr"}, "choose from de, en, or give a .po file"),
        ({"count": {"easy": 1, "hard": 1}, "min_score": 3}, {}, "no score is in that range"),
        ({"size": []}, {}, "at least one size"),
        ({}, {"per_page": 3}, "1, 2, 4 or 6"),
        ({}, {"title": "海戦"}, "the title holds '海' \\(U\\+6D77"),
        ({}, {"author": "\N{ANCHOR}"}, "the author.*ANCHOR"),
        ({}, {"copyright": "\0"}, "copyright.*U\\+0000"),
        ({}, {"rules": "שלום"}, "rules.*HEBREW"),
        ({}, {"title": "word " * 2000}, "too long"),
        ({}, {"copyright": "line\n" * 200}, "longer than a page"),
        ({"count": 10**9}, {}, "limit of 20,000"),
        ({"count": {"easy": 0}}, {}, "at least one"),
        ({"count": {"tricky": 1}}, {}, "tricky"),
    ],
)
def test_what_cannot_be_laid_out_is_refused_before_any_work(order, design, message, tmp_path):
    with pytest.raises(InputError, match=message):
        write_book(NewPuzzles(**order), tmp_path / "a.pdf", BookDesign(**design), on_puzzle=no_work)
    assert not list(tmp_path.iterdir())


def test_a_name_that_cannot_be_printed_is_refused_unless_names_are_left_out(tmp_path):
    puzzles = [SMALL.model_copy(update={"name": "海"})]
    with pytest.raises(InputError, match="U\\+6D77"):
        write_book(puzzles, tmp_path / "a.pdf", on_puzzle=no_work)
    assert write_book(puzzles, tmp_path / "a.pdf", BookDesign(names=False)).entries[0].number == 1


def test_a_mixed_book_shares_out_its_sizes_and_rises_in_score(tmp_path, capsys):
    path, sizes = tmp_path / "a.pdf", ["--size=12", "--size=6", "--size=8x10"]
    wishes = ["--easy=13", "--medium=11", *sizes, "--seed=1", "--paper=6x9", "--jobs=1", "--json"]
    assert run(["book", f"-o{path}", f"--save-puzzles={tmp_path}/a.jsonl", *wishes]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    puzzles = list(bsolve.load_all(tmp_path / "a.jsonl"))
    assert Counter(puzzle.width for puzzle in puzzles) == {6: 8, 10: 8, 12: 8}
    order = [(line["grade"], p.width, bsolve.grade(p).score) for line, p in zip(lines, puzzles, strict=True)]
    assert order == sorted(order)
    on_page = Counter((puzzle.width, line["page"]) for line, puzzle in zip(lines, puzzles, strict=True))
    assert {width: number for (width, _), number in reversed(on_page.most_common())} == {6: 4, 10: 2, 12: 1}
    assert f"Medium 6\N{MULTIPLICATION SIGN}6 Puzzles 14\N{EN DASH}16 {lines[13]['page']} " in page_texts(path)[2]


def test_no_size_is_left_out_for_want_of_puzzles(tmp_path):
    with pytest.raises(InputError, match="3 sizes needs at least as many puzzles"):
        write_book(NewPuzzles(count=2, size=[6, 7, 8]), tmp_path / "a.pdf")


def test_a_variants_example_shares_a_page_with_its_answer_in_large_print(tmp_path):
    order = NewPuzzles(count={"easy": 1}, fleet="tetrominoes", seed=1)
    write_book(order, tmp_path / "a.pdf", BookDesign(paper="6x9", large_print=True))
    [page] = [text for text in page_texts(tmp_path / "a.pdf") if "An example" in text]
    assert "Its answer" in page


def test_a_setters_controls_reach_every_section(tmp_path):
    controls = ["--max-score=3", "--symmetric", "--hint-kinds=water,middle,end", "--size=7", "--size=8", "--count=4"]
    assert run(["book", *controls, "--seed=1", f"-o{tmp_path}/a.pdf", f"--save-puzzles={tmp_path}/a.jsonl"]) == 0
    puzzles = list(bsolve.load_all(tmp_path / "a.jsonl"))
    assert [(bsolve.grade(p).grade, p.width) for p in puzzles] == [
        ("easy", 7),
        ("easy", 8),
        ("medium", 7),
        ("medium", 8),
    ]
    for puzzle in puzzles:
        cells = {(hint.row, hint.col) for hint in puzzle.hints}
        assert cells == {(puzzle.height - 1 - row, puzzle.width - 1 - col) for row, col in cells}
        assert not {"single", "ship"} & {hint.kind for hint in puzzle.hints}


@pytest.mark.parametrize(
    ("variant", "rule"), [("digital", "add up"), ("minesweeper", "eight cells"), ("shapes", "mirrored")]
)
def test_a_book_of_a_variant_has_its_rule_its_example_and_true_answers(variant, rule, tmp_path):
    fleet = "XX/X.,2,1" if variant == "shapes" else "3,2,1"
    book = write_book(NewPuzzles(count={"medium": 2}, size=5, fleet=fleet, variant=variant, seed=1), tmp_path / "a.pdf")
    texts, first = page_texts(tmp_path / "a.pdf"), book.entries[0]
    guide = " ".join(texts[3 : first.page - 1])
    assert rule in guide and f"An example: {variant.title()}" in guide and "worked example" not in guide
    assert texts[first.page - 1].count(variant.title()) == 2
    answers = answer_grids(PdfReader(tmp_path / "a.pdf").pages[first.answer_page - 1])
    assert [[grid] for grid in answers] == [brute_force(entry.puzzle) for entry in book.entries]


def test_a_book_for_print_has_nothing_that_print_on_demand_refuses(tmp_path, capsys):
    common = ["book", str(PUZZLES / "week.jsonl"), "--paper=6x9", "--author=Me", "--jobs=1"]
    assert run([*common, f"-o{tmp_path}/screen.pdf"]) == 0
    assert not capsys.readouterr().err and min(line_widths(tmp_path / "screen.pdf")) < 0.5
    assert run([*common, f"-o{tmp_path}/press.pdf", "--for-print"]) == 0
    assert "at least 24" in capsys.readouterr().err
    reader = PdfReader(tmp_path / "press.pdf")
    assert not (reader.metadata or reader.xmp_metadata or reader.outline or any(p.annotations for p in reader.pages))
    assert min(line_widths(tmp_path / "press.pdf")) >= 0.75
    assert page_texts(tmp_path / "press.pdf") == page_texts(tmp_path / "screen.pdf")
    assert not write_book(NewPuzzles(count=18, difficulty="easy", size=8), tmp_path / "a.pdf", THICK).warnings


@pytest.mark.parametrize(("paper", "language"), [("a4", "en"), ("6x9", "de"), ("a5", "de")])
def test_large_print_has_no_type_under_16_points(paper, language, tmp_path):
    long_ship = Puzzle(rows=[6, 0], cols=[1] * 6, fleet=[6])
    puzzles = [long_ship, bsolve.generate(8, difficulty="expert", seed=1)]
    write_book(puzzles, tmp_path / "a.pdf", BookDesign(paper=paper, language=language, large_print=True))
    assert min(type_sizes(tmp_path / "a.pdf")) >= 16
    assert min(min(margins) for margins in margins_mm(tmp_path / "a.pdf") if margins) >= 10


def test_the_techniques_go_as_far_as_the_book_does(made, tmp_path):
    path, book = made
    chapter = " ".join(page_texts(path)[5 : book.entries[0].page - 1])
    taught = {
        grade: [lesson.steps[-1] for lesson in lessons(grade)]
        for grade in map(Grade, ["easy", "medium", "hard", "expert"])
    }
    assert [sorted({step.level for step in steps}) for steps in taught.values()] == [[1], [2, 3], [4], [5]]
    assert [all(step.text in chapter for step in steps) for steps in taught.values()] == [True, True, True, False]
    write_book(worked_example(Spacing.TOUCHING)[0], tmp_path / "a.pdf")
    assert "Techniques" not in " ".join(page_texts(tmp_path / "a.pdf"))


def test_the_default_rises_from_easy_to_expert(tmp_path, capsys):
    assert run(["book", "-o", f"{tmp_path}/a.pdf", "--count=6", "--size=8", "--seed=1", "--json", "--jobs=1"]) == 0
    grades = [json.loads(line)["grade"] for line in capsys.readouterr().out.splitlines()]
    assert grades == ["easy", "easy", "medium", "medium", "hard", "expert"]


def test_a_seed_makes_the_same_file_again_wherever_the_work_runs(tmp_path):
    wishes = {"count": 6, "difficulty": ["easy", "medium"], "size": 7}
    first = write_book(NewPuzzles(**wishes), tmp_path / "a.pdf")
    with ThreadPoolExecutor(2) as executor:
        write_book(NewPuzzles(**wishes, seed=first.seed), tmp_path / "b.pdf", executor=executor)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


def test_a_second_volume_excludes_the_first(tmp_path):
    common = ["book", "--easy=4", "--medium=2", "--size=6", "--seed=1", "--jobs=1"]
    assert run([*common, f"-o{tmp_path}/1.pdf", f"--save-puzzles={tmp_path}/1.jsonl"]) == 0
    assert (
        run([*common, f"-o{tmp_path}/2.pdf", f"--save-puzzles={tmp_path}/2.jsonl", f"--exclude={tmp_path}/1.jsonl"])
        == 0
    )
    puzzles = [puzzle for volume in "12" for puzzle in bsolve.load_all(tmp_path / f"{volume}.jsonl")]
    assert list(Counter(tuple(min(symmetries(brute_force(p)[0]))) for p in puzzles).values()) == [1] * 12


def test_given_puzzles_are_checked_against_those_excluded(tmp_path, capsys):
    turned = Puzzle(rows=SMALL.cols, cols=SMALL.rows, fleet=SMALL.fleet, hints=[{"row": 1, "col": 2, "kind": "left"}])
    (tmp_path / "old.json").write_text(turned.to_json())
    (tmp_path / "in.jsonl").write_text("\n".join(p.to_json() for p in (empty_sea(4, 4), SMALL, empty_sea(4, 4))))
    assert run(["book", f"{tmp_path}/in.jsonl", f"--exclude={tmp_path}/old.json", f"-o{tmp_path}/a.pdf", "--json"]) == 1
    statuses = [json.loads(line)["status"] for line in capsys.readouterr().out.splitlines()]
    assert statuses == ["unique", "excluded", "unique"] and not (tmp_path / "a.pdf").exists()


def test_an_interrupted_run_keeps_the_old_book_and_saves_its_puzzles(tmp_path):
    old, done = tmp_path / "a.pdf", []
    old.write_text("old")

    def interrupt_the_third():
        done.append(None)
        if len(done) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt, match=r"a\.partial\.jsonl"):
        write_book(NewPuzzles(size=6, seed=1), old, force=True, on_puzzle=interrupt_the_third)
    assert old.read_text() == "old"
    assert len(list(bsolve.load_all(tmp_path / "a.partial.jsonl"))) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o old.pdf", "--force"),
        ("-o new.pdf --save-puzzles old.pdf", "--force"),
        ("-o new.pdf --save-puzzles new.pdf", "cannot both"),
        ("in.json -o new.pdf --save-puzzles in.json --force", "also an input"),
        ("-o new.pdf --exclude in.json --save-puzzles in.json --force", "also an input"),
        ("-o new.png", ".pdf"),
        ("in.json -o new.pdf --seed 0", "--seed is for new puzzles"),
        ("-o new.pdf --count 4 --easy 2", "not both"),
        ("in.json old.pdf -o new.pdf", "old.pdf"),
        ("-o new.pdf --rules nowhere.txt", "nowhere.txt"),
    ],
)
def test_bad_command_lines_change_nothing(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = {"in.json": SMALL.to_json(), "old.pdf": "old"}
    for name, text in files.items():
        Path(name).write_text(text)
    assert run(["book", *arguments.split()]) == 2
    assert message in capsys.readouterr().err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files
