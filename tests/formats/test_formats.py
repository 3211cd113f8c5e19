"""The formats other than JSON. The expected texts were worked out from each format's description."""

import json
from random import Random

import pytest

from bsolve import Hint, InputError, Placement, Puzzle, dumps, load, loads
from bsolve.formats.api import write_answer
from bsolve.formats.registry import WRITABLE
from bsolve.formats.sources import read_text
from bsolve.puzzle.fleet import triangular_fleet
from bsolve.puzzle.terms import STRAIGHT_PIECES


def make(rows, cols, fleet, *hints, **more):
    return Puzzle(rows=rows, cols=cols, fleet=fleet, hints=[Hint(row=r, col=c, kind=k) for r, c, k in hints], **more)


def changed(puzzle, **changes):
    return Puzzle.model_validate(puzzle.model_dump() | changes)


SQUARE = make([3, 1, 1, 1, 0], [1, 2, 1, 0, 2], [3, 2, 1], (0, 1, "middle"), (2, 4, "bottom"), (3, 0, "water"))
SHIPS = [Placement(0, 0, 3), Placement(1, 4, 2, "vertical"), Placement(3, 1, 1)]
WIDE = make([3, 1, None, 1], [1, None, None, 2, 0, 2], [3, 2, 1, 1], (0, 1, "left"), (1, 5, "top"), (3, 5, "water"))
TEN = make([2] * 10, [4, 0] * 5, "classic", (0, 2, "single"), (5, 9, "water"))
TEXTS = {
    "puzzlink": (WIDE, "https://puzz.link/p?battleship/6/4/1h20231g1g3o1q0/4/11g/11g/21o/31s\n"),
    "boats": (WIDE, "6x4f3,2,1,1:1,-,-,2,0,2,3,1,-,1,aLiTkW\n"),
    "ist": (TEN, "ROW" + "\t2" * 10 + "\nCOLUMN" + "\t4\t0" * 5 + "\n2\nHINT\t0\t2\tC\nHINT\t5\t9\tW\n"),
    "csc384": (SQUARE, "31110\n12102\n1110\n0M000\n00000\n0000v\n.0000\n00000\n"),
    "puzzlekit": (WIDE, "4 6 2 1 1\n1 - - 2 0 2\n3 1 - 1\n- w - - - -\n- - - - - n\n- - - - - -\n- - - - - x\n"),
    "text": (WIDE, ". < . . . . 3\n. . . . . ^ 1\n. . . . . . ?\n. . . . . ~ 1\n1 ? ? 2 0 2\nfleet: 3 2 1 1\n"),
    "dzn": (
        make([1, 0], [0, 1], [1], (0, 1, "single")),
        "width = 2;\nheight = 2;\nmaxship = 1;\nship = [1];\nhint = [|\n0, 2 |\n0, 0 |];\n"
        "rowsum = [1, 0];\ncolsum = [0, 1];\n",
    ),
    "fathomit": (
        changed(SQUARE, name="7"),
        "Board ID: 7\nSTART-NEW-BOARD 5 5\nHint: 3 0 Water 0\nHint: 0 1 Middle 0\nHint: 2 4 Bottom 0\n"
        "PLACESHIP 3 0 0 E\nPLACESHIP 2 1 4 S\nPLACESHIP 1 3 1 S\nRow tallies: 3 1 1 1 0\nColumn tallies: 1 2 1 0 2\n",
    ),
}
SAVED = {
    "clean": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "spaces": lambda text: text.replace("\n", " \t\n"),
    "empty lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "no last newline": str.rstrip,
    "title": lambda text: f"Puzzle 3 - 2027\n{text}",
    "heading": lambda text: f"[Daily] Fleet week, no. 12\n=======\n\n{text}",
    "fenced": lambda text: f"```\n{text}```\n",
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("format", TEXTS)
def test_a_file_is_recognised_however_it_was_saved(format, way):
    puzzle, text = TEXTS[format]
    assert loads(SAVED[way](text)) == loads(SAVED[way](text), format=format) == puzzle


@pytest.mark.parametrize("format", ["ist", "csc384", "puzzlekit", "text", "dzn", "fathomit"])
def test_upper_case_is_read(format):
    assert loads(TEXTS[format][1].upper()) == TEXTS[format][0]


@pytest.mark.parametrize("format", sorted(TEXTS.keys() & WRITABLE))
def test_the_exact_text_is_written(format):
    assert dumps(TEXTS[format][0], format) == TEXTS[format][1]


@pytest.mark.parametrize("format", TEXTS)
def test_a_bad_puzzle_in_a_batch_costs_only_itself(format):
    puzzle, text = TEXTS[format]
    gap = "" if text.count("\n") == 1 else "=====\n"
    bad = text.replace("2", "!")
    entries = list(read_text(gap.join([bad, text, bad, text]), None, "file"))
    assert [entry.puzzle for entry in entries] == [None, puzzle, None, puzzle]
    assert entries[2].error.startswith("file, line ")


NAMES = [
    "plain",
    "",
    " a, ",
    '"q"',
    "a\nfleet: 1",
    "\x1b[2J\x9b",
    "rowsum = [1];",
    "https://a.b/?x/1",
    "ROW 1 2",
    "日本",
]


def random_puzzle(random):
    height = random.choice([1, 2, 3, 5, 10, 10, 27, 45])
    width = random.choice([height, height, height, random.randint(1, 30)])
    counts = [*range(random.choice([2, 10, 10, 40])), *[None] * random.choice([0, 0, 0, 5])]
    kinds = [*STRAIGHT_PIECES, "water", *["ship"] * (random.random() < 0.3)]
    cells = sorted(random.sample(range(height * width), min(height * width, random.choice([0, 3, 12]))))
    lengths = [random.randint(1, random.choice([4, 4, 37])) for _ in range(random.randint(0, 4))]
    return make(
        random.choices(counts, k=height),
        random.choices(counts, k=width),
        random.choice([lengths, lengths, lengths, "classic", "classic", triangular_fleet(5), "any"]),
        *((*divmod(cell, width), random.choice(kinds)) for cell in cells),
        spacing=random.choice(["apart"] * 8 + ["corners", "touching"]),
        name=random.choice([None, *NAMES]),
        meta=random.choice([None, {}, {"note": random.choice(NAMES)}]),
    )


@pytest.mark.parametrize("format", [format for format in WRITABLE if format != "penpa"])
def test_what_is_written_is_read_back_or_was_refused(format):
    random, written = Random(1), 0
    for _ in range(400):
        puzzle = random_puzzle(random)
        try:
            text = dumps(puzzle, format, alphabet=random.choice(["arrows", "letters"]))
        except InputError as error:
            assert str(error).startswith(f"the {format} format cannot hold")
            continue
        written += 1
        assert text.replace("\n", "").replace("\t", "").isprintable()
        assert loads(text) == (puzzle if format in ("json", "text") else changed(puzzle, name=None, meta=None)), text
    assert written >= (400 if format in ("json", "text") else 3)


@pytest.mark.parametrize(
    ("formats", "change", "words"),
    [
        ("ist csc384 dzn", {"rows": [2, None, *[2] * 8]}, "hidden count of row 2"),
        ("ist csc384 dzn puzzlekit", {"hints": [{"row": 6, "col": 2, "kind": "ship"}]}, '"ship" hint at C7'),
        ("ist csc384 dzn puzzlekit puzzlink boats", {"spacing": "corners"}, 'spacing "corners"'),
        ("ist csc384 dzn puzzlekit puzzlink boats", {"fleet": "any"}, 'fleet "any"'),
        ("ist csc384 dzn puzzlekit puzzlink boats text", {"fleet": [10**12]}, "length 1000000000000"),
        ("ist csc384 dzn", {"rows": [2] * 9}, "size 9x10"),
        ("boats", {"rows": [2] * 100}, "size 100x10"),
        ("boats ist", {"fleet": []}, "fleet"),
        ("csc384", {"cols": [10] * 10}, "count 10 of column A"),
        ("csc384", {"fleet": [1] * 10}, "10 ships of length 1"),
        ("puzzlink", {"cols": [256] * 10}, "count 256"),
        ("text boats dzn", {"hints": [{"row": 0, "col": 0, "kind": kind} for kind in ("top", "left")]}, "two hints"),
    ],
)
def test_a_writer_names_what_it_cannot_hold(formats, change, words):
    for format in formats.split():
        with pytest.raises(InputError, match=words):
            dumps(changed(TEN, **change), format)


LINK, GAME_ID = TEXTS["puzzlink"][1].strip(), TEXTS["boats"][1].strip()


@pytest.mark.parametrize(
    "argument",
    [
        LINK,
        f"{LINK}/",
        f"{LINK}&utm=1",
        LINK.replace("https://puzz.link/p?", "pzv.jp/p.html?type=editor&").replace("ship/", "ship_edit/x/"),
        LINK.replace("/31s", "/13s").replace("1h2", "1..2"),
        GAME_ID,
        GAME_ID.replace("f3,2,1,1", "f3dhS,2,1,1,7"),
    ],
)
def test_a_link_or_id_is_an_argument(argument):
    assert load(argument) == WIDE


def test_short_forms():
    assert load("https://puzz.link/p?battleship/3/2") == make([None] * 2, [None] * 3, "classic")
    assert load("https://puzz.link/p?battleship/3/2///c").fleet == [3, 2, 2, 1, 1, 1]
    assert load("2:1,0,1,0,") == make([1, 0], [1, 0], "classic")


def test_a_saved_game_and_the_puzzlekit_collection():
    parameters, description = GAME_ID.split(":")
    fields = {"SAVEFILE": "Simon Tatham's", "GAME    ": "Boats", "CPARAMS ": parameters, "DESC    ": description}
    assert loads("".join(f"{key}:{len(value)}:{value}\n" for key, value in fields.items())) == WIDE
    assert loads(json.dumps({"data": {"01": {"problem": TEXTS["puzzlekit"][1]}}})) == changed(WIDE, name="01")


def test_no_link_that_is_cut_short_gives_a_puzzle():
    for end in range(LINK.index("1h2") + 1, len(LINK)):
        with pytest.raises(InputError, match="cut short"):
            load(LINK[:end])


@pytest.mark.parametrize(
    ("format", "old", "new", "words"),
    [
        ("puzzlink", "battleship", "statuepark", 'another genre, "statuepark"'),
        ("puzzlink", "battleship", "pzprv3/battleship", "saved game"),
        ("puzzlink", "ship/", "ship/v:/", "variant"),
        ("puzzlink", "31s", "22o", "does not fit its own size"),
        ("puzzlink", "31s", "31k", "more than one piece"),
        ("puzzlink", "q0", "qb", "at F4 is not a hint"),
        ("puzzlink", "q0", "z0", "runs past"),
        ("puzzlink", "4/11g/11g/21o/31s", "/q", "not a preset"),
        ("puzzlink", "/6/4/", "/99999999/99999999/", "limit"),
        ("boats", ":", "#", "random seed"),
        ("boats", "kW", "kWa", "run past"),
        ("boats", "kW", "kM", '"M" is not a hint'),
        ("boats", "3,1,-", "3,-", "10 counts"),
        ("boats", "f3,2", "f3,999999999", "limit"),
        ("ist", "\n2\n", "\n3\n", "line 3: .*announces 3 hints"),
        ("ist", "5\t9", "5\t10", "line 5: .*outside"),
        ("csc384", "00000\n", "", "after 3 of its 5 rows"),
        ("csc384", "0M000", "0M00", "line 4: row 1 of the grid has 4 cells"),
        ("csc384", ".0000", ".0000\n00000", "line 9"),
        ("puzzlekit", "4 6", "6 4", "line 2: .*size 6x4"),
        ("puzzlekit", "4 6", "99999999 6", "line 1: .*limit"),
        ("dzn", "rowsum = [1, 0];", "", "rowsum .* missing"),
        ("dzn", "ship = [1];", "ship = [1]", "line 4: .*one statement"),
        ("dzn", "0, 2", "0, 9", '"9" is not a hint'),
        ("fathomit", "Hint: 0", "Hnt: 0", "line 4"),
        ("text", ". < . . . . 3", ". Z . . . . 3", 'line 1: "Z" is not a cell'),
        ("text", ". < . . . . 3", "watr < . . . . 3", 'line 1: "watr" is not a cell'),
        ("text", ". < . . . . 3", ". < . . . 3", "line 1: row 1 has 5 cells"),
        ("text", ". < . . . . 3", ". x . . . . 3", '"x" is not a cell'),
        ("text", " . ?", " .", "line 3: .*where its count should be"),
        ("text", "fleet: 3 2 1 1", "", "fleet is not given"),
        ("text", ". <", "spacng: corners\n. <", 'line 1: .*did you mean "spacing"'),
    ],
)
def test_damage_is_named(format, old, new, words):
    with pytest.raises(InputError, match=words):
        loads(TEXTS[format][1].replace(old, new))


SIX = make([2, 0, 2, 1, 1, 4], [1, 2, 1, 3, 0, 3], triangular_fleet(3), (0, 2, "left"), (3, 0, "water"))


def six_by_six(gap, blank, *, left, top, margin=""):
    cells = [[blank] * 6 for _ in range(6)]
    cells[0][2], cells[3][0] = "<", "~"
    rows = [[count, *row] if left else [*row, count] for count, row in zip(SIX.rows, cells, strict=True)]
    rows.insert(0 if top else 6, ["", *SIX.cols] if left else [*SIX.cols, ""])
    return "".join(f"{margin}{gap.join(map(str, row))}{margin}\n" for row in rows)


@pytest.mark.parametrize("top", [False, True])
@pytest.mark.parametrize("left", [False, True])
@pytest.mark.parametrize("cells", [(" ", "."), (" ", "-"), ("\t", ""), ("\t", "."), (",", ""), (";", ""), (", ", "_")])
def test_a_typed_or_pasted_grid_gets_the_usual_fleet(cells, left, top):
    text = six_by_six(*cells, left=left, top=top)
    assert loads(text) == loads(f"Sunday{cells[0] * 6}\n{text}") == SIX
    assert loads(six_by_six(*cells, left=left, top=top, margin=cells[0])) == SIX
    assert loads(text.replace(f"{cells[0]}\n", "\n") + f"Fleet{cells[0]}3{cells[0]}2\n") == changed(SIX, fleet=[3, 2])


@pytest.mark.parametrize(
    "text",
    [
        "..<... 2\n...... 0\n...... 2\n~..... 1\n...... 1\n...... 4\n1 2 1 3 0 3",
        "6 x 6\n" + six_by_six(" ", ".", left=False, top=False).replace("<", "Left").replace("0 3", "0 3 10"),
        "  A B C D E F\n1 ..L... 2\n2 ...... 0\n3 ...... 2\n4 W..... 1\n5 ...... 1\n6 ...... 4\n  1 2 1 3 0 3",
        six_by_six(" | ", ".", left=True, top=True, margin="|").replace("\n", "\n|---|---|\n", 1),
    ],
)
def test_other_ways_to_type_a_grid(text):
    assert loads(text) == SIX


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (",,<,,,,2", ",,<,,,,NaN", 'line 1: row 1 has "NaN"'),
        (",,<,,,,2", ",,,,,,about 2", "line 1"),
        (",,,,,,0", ",,,,,,", "line 2: this row is empty"),
        ("1,2,1,3", "1,,1,3", "line 7: a column's count is empty"),
        ("0,3,", "0,,", "line 7: .*count is empty"),
        (",4\n1,2", ",5\n2,2", "counts add up to 11 and the usual fleet for 6x6 has 10"),
    ],
)
def test_a_spreadsheet_is_not_guessed_at(old, new, words):
    with pytest.raises(InputError, match=words):
        loads(six_by_six(",", "", left=False, top=False).replace(old, new))


@pytest.mark.parametrize(
    ("format", "alphabet", "text"),
    [
        ("ist", None, "lMr../....t/....B/Wc.../....."),
        ("csc384", None, "<M>../....^/....v/.S.../....."),
        ("csc384", "letters", "LMRWW/WWWWT/WWWWB/WSWWW/WWWWW"),
        ("puzzlekit", None, "5 5 1 1 1/w m e - -/- - - - n/- - - - s/- o - - -/- - - - -"),
    ],
)
def test_answers(format, alphabet, text):
    assert write_answer(SQUARE, SHIPS, format, alphabet=alphabet) == text.replace("/", "\n") + "\n"


def test_an_answer_follows_its_input():
    def alphabet(text):
        return next(read_text(text, None, "file")).alphabet

    assert [alphabet(dumps(SQUARE, "csc384", alphabet=name)) for name in ("arrows", "letters")] == ["arrows", "letters"]
    assert alphabet(dumps(changed(SQUARE, hints=SQUARE.hints[:1]), "csc384")) is None
    padded = dumps(SQUARE, "puzzlekit").replace("\n", " 0 0\n", 1)
    assert write_answer(SQUARE, SHIPS, "puzzlekit", alphabet=alphabet(padded)).startswith("5 5 1 1 1 0 0\n")
