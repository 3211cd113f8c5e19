import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from babel.messages.pofile import read_po, write_po
from pypdf import PdfReader

import bsolve
from bsolve import BookDesign, InputError, Puzzle, write_book
from bsolve.cli.app import run
from bsolve.deduce.grading import TECHNIQUE_GRADES
from bsolve.publish.language import CATALOGUES, TEMPLATE, language_of
from bsolve.publish.lessons import STATEMENTS, particulars
from printed import page_texts
from update_languages import source_messages

CLASSIC = Path(__file__).parents[2] / "puzzles" / "classic.json"
TWO_WAYS = Puzzle(rows=[2, 0, None], cols=[1, 1, 1], fleet="any", spacing="corners")
POLISH = "Language: pl\\nPlural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && n/10%10!=1 ? 1 : 2);\\n"


def catalogue_in(path):
    with path.open("rb") as file:
        return read_po(file)


def typed(tmp_path, entries, header=POLISH, encoding="utf-8"):
    path = tmp_path / "own.po"
    path.write_text(f'msgid ""\nmsgstr "{header}"\n\n{entries}\n', encoding=encoding, newline="\r\n")
    return path


@pytest.fixture(scope="module")
def cyrillic(tmp_path_factory):
    """Every message, with no Latin letter left but in its placeholders."""
    catalogue, path = catalogue_in(TEMPLATE), tmp_path_factory.mktemp("language") / "ru.po"
    for entry in catalogue:
        if entry.id:
            text = re.sub(r"(\{\w+\})|[A-Za-z]", lambda m: m[1] or "ж", entry.id[1] if entry.pluralizable else entry.id)
            entry.string = (text,) * 3 if entry.pluralizable else text
    catalogue.locale = "ru"
    with path.open("wb") as file:
        write_po(file, catalogue)
    return path


@pytest.mark.parametrize("path", sorted(CATALOGUES.glob("*.po")), ids=lambda path: path.name)
def test_the_catalogues_hold_just_the_messages_in_the_source(path):
    assert [entry.id for entry in catalogue_in(path)] == [entry.id for entry in source_messages()]
    assert language_of(path.stem).warning is None


def test_no_word_of_a_book_escapes_the_catalogue(cyrillic, tmp_path):
    puzzles = [bsolve.generate(6, difficulty=grade, seed=1, hide_counts=1) for grade in ("easy", "expert")]
    puzzles.append(Puzzle(rows=[0, 2, 0, 3], cols=[1, 2, 1, 1], fleet=[3, 2], spacing="touching"))
    write_book(puzzles, tmp_path / "a.pdf", BookDesign(language=cyrillic))
    reader = PdfReader(tmp_path / "a.pdf")
    marks = [mark.title for item in reader.outline for mark in (item if isinstance(item, list) else [item])]
    words = " ".join([*page_texts(tmp_path / "a.pdf"), *marks, reader.metadata.title, reader.metadata.subject])
    assert "жжж" in words and not re.findall("[a-z]+", words)
    assert reader.root_object["/Lang"] == "ru"


@pytest.mark.parametrize("view", [{}, {"solution": True}, {"step": 1}, {"heat_map": True}])
def test_no_word_of_a_picture_escapes_the_catalogue(view, cyrillic):
    words = " ".join(ElementTree.fromstring(bsolve.render(TWO_WAYS, language=cyrillic, **view).data).itertext())
    assert "жжж" in words and not re.findall("[a-z]{2,}", words)


def test_german(tmp_path):
    assert run(["book", str(CLASSIC), "--language=DE", f"-o{tmp_path}/a.pdf"]) == 0
    title, _, contents, *_ = page_texts(tmp_path / "a.pdf")
    assert title.startswith("Schiffe versenken 1 Rätsel der Stufe") and "Lösungen" in contents
    assert language_of("de").number(1234567.5) == "1.234.567,5"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_users_catalogue_has_its_own_plurals_and_says_what_it_leaves_in_english(encoding, tmp_path, capsys):
    entries = """msgid "{count} puzzle"\nmsgid_plural "{count} puzzles"
msgstr[0] "jedna zagadka"\nmsgstr[1] "{count} zagadki"\nmsgstr[2] "{count} zagadek"\n
#, fuzzy\nmsgid "Water"\nmsgstr "Wódka"\n\nmsgid "Contents"\nmsgstr "Spis treści {0.__class__}\""""
    path = typed(tmp_path, entries, encoding=encoding)
    said = [language_of(path).say_counted("{count} puzzle", "{count} puzzles", n) for n in (1, 22, 12)]
    assert said == ["jedna zagadka", "22 zagadki", "12 zagadek"]
    assert run(["book", str(CLASSIC), f"--language={path}", f"-o{tmp_path}/a.pdf"]) == 0
    assert "messages in English" in capsys.readouterr().err
    texts = page_texts(tmp_path / "a.pdf")
    assert texts[2].startswith("Spis treści {0.__class__}") and "Water" in texts[3]


@pytest.mark.parametrize(
    ("entries", "header", "message"),
    [
        ('msgid "page {page}"\nmsgstr "strona"', POLISH, r"line 4.*must hold \{page\}"),
        ('msgid "Water"\nmsgstr "{woda}"', POLISH, r"must not hold \{woda\}"),
        ('msgid "Water"\nmsgstr "水"', POLISH, r"U\+6C34"),
        ("Water = Woda", POLISH, "not a gettext catalogue"),
        ("", "Plural-Forms: nplurals=2; plural=(open(n));\\n", "not a gettext catalogue"),
    ],
)
def test_a_bad_catalogue_is_refused(entries, header, message, tmp_path):
    with pytest.raises(InputError, match=message):
        write_book(bsolve.load(CLASSIC), tmp_path / "a.pdf", BookDesign(language=typed(tmp_path, entries, header)))


def test_every_technique_that_can_be_a_pictures_step_has_a_statement():
    only_refutes = {"fleet list"}
    assert STATEMENTS.keys() - {"suppose", "contradiction"} == TECHNIQUE_GRADES.keys() - only_refutes


def test_a_long_list_of_cells_ends_in_an_ellipsis_alone():
    step = next(step for step in bsolve.explain(bsolve.load(CLASSIC)).steps if len(step.water) > 8)
    assert particulars(step, language_of("de")).endswith(", …")
