"""Fuzz the readers: any bytes must give a puzzle, a board or our own error.

python scripts/fuzz.py [EXAMPLES] [SEED]
"""

import base64
import sys
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path

from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from bsolve import InputError, Puzzle, dumps, loads
from bsolve.formats import EXAMPLE
from bsolve.formats.boards import read_board
from bsolve.formats.registry import READABLE, WRITABLE
from bsolve.formats.sources import read_puzzles

SMALL = {"rows": [2, 0], "cols": [1, 1], "fleet": [2], "hints": [{"row": 0, "col": 0, "kind": "left"}]}
CLASSIC = Puzzle.model_validate(SMALL | {"rows": [2] * 10, "cols": [2] * 10, "fleet": "classic"})
PUZZLE = Puzzle.model_validate(SMALL | {"name": "a", "meta": {"b": [1.5]}})
CELL = {"row": 1, "col": 1}
BENT = {"fleet": ["X./XX"], "hints": [CELL | {"kind": "bottom-right"}]}
RETROGRADE = {"rows": [None] * 2, "cols": [None] * 2, "hints": [], "outlines": [CELL | {"kind": "right"}]}
DIGITAL = {"hints": [], "weights": [[1, 1], [0, 12]]}
NUMBERS = {key: [CELL | {"count": 1}] for key in ("minesweeper", "lighthouses")}
MIXED = Puzzle.model_validate(
    SMALL | RETROGRADE | DIGITAL | BENT | NUMBERS | {"regions": [{"cells": [[0, 0]], "count": 1}]}
)
PENPA, _, DEFLATED = dumps(PUZZLE, "penpa").partition("&a=")[0].partition("&p=")
DRAWING = zlib.decompress(base64.b64decode(DEFLATED), -15).decode()
SAMPLES = [
    dumps(MIXED),
    *(dumps(Puzzle.model_validate(SMALL | variant), "puzzlink") for variant in (BENT, RETROGRADE)),
    dumps(Puzzle.model_validate(SMALL | DIGITAL), "puzzlekit"),
    *[DRAWING] * 2,
    "Sunday\nrows: 2 0\ncols: 1 1\n<.\n..\nboats: 2\n",
    ',1,2,\n1,<,,2.0\n2,,,0.0\n,1.0,1.0,\n"fleet: 2,1",,\n',
    "ship = [0, 1]; rowsum = [2, 0]; colsum = [1, 1]; /* % */ hint = array2d(1..2, 1..2, [l, 0, w, 0]);",
    "|   | A | B | C |\n|---|---|---|---|\n| 1 | ◄ | ► |   |\n| 2 | top-left |   |   |\n",
    "2 | < >\n0 | ~ ~\n    1 1\n",
    "1,0;0,0\n0,0;1,0\n",
    "     A    B\n  1  ◢4  [*3] 2\n  2  ?<a  ·   ?\n     1    1\n",
    '[{"row": 0, "col": 0, "shape": "X./XX"}]',
    *(dumps(CLASSIC if format == "ist" else PUZZLE, format) for format in WRITABLE),
    f"[{PUZZLE.model_dump_json(indent=1)},\n{PUZZLE.to_json()}]",
    '{"data": {"a": {"problem": "1 1 1\\n1\\n1\\no"}}}',
    "SAVEFILE:1:x\nGAME    :5:Boats\nCPARAMS :7:2x2f1,1\nDESC    :9:1,0,1,0,S\n",
    "head\n====\nBoard ID: 1\nSTART-NEW-BOARD 1 1\nHint: 0 0 Circle 0\nPLACESHIP 1 0 0 S\nRow tallies: 1\n"
    "Column tallies: 1\n",
    "\t1\t1\n2\t<\t\n0\t\t\nfleet\t2\n",
    " A B\n1 <. 2\n2 .. 0\n1 1 2\nfleet: 2\n",
    "title\nlr.\n..c\n",
    "lr. 2\n..c 1\n111\n",
    "X,,X\n,,\n",
    "2 2 0 1\nw e\n- -\n",
    "int[][] a = {{1, 0}, {0, 1}};",
    '["X.", ".."]',
    '{"grid": ["XX"], "ships": [{"row": 0, "col": 0, "length": 2, "direction": "horizontal"}]}',
    "     A  B\n  1 [<] >  2\n  2     .  ?\n     1  1\nSolved.\n",
]
PIECES = [
    *"\n\r\t ,;:/|=#%?-.[]{}()\"'\\\0\x1b\x85\xa0\ufeff²٣İXAz019",
    *("999999999", "9" * 5000, "-1", "1e999", "null", "true", "[]", "{}", "\n=====\n", "\\ud800", "/*", "\t\t"),
]


@st.composite
def damaged(draw):
    sample = draw(st.sampled_from(SAMPLES))
    data = sample.encode()
    pieces = st.sampled_from(PIECES).map(str.encode)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        end = start + draw(st.sampled_from([0, 0, 1, 1, 2, 5, 12, 1000]))
        data = data[:start] + draw(pieces | st.just(b"") | st.binary(max_size=2)) + data[end:]
    if sample == DRAWING:
        # Damage to the link itself would seldom get past inflating.
        return f"{PENPA}&p=".encode() + base64.b64encode(zlib.compress(data, wbits=-15))
    if draw(st.integers(0, 9)) == 9:
        return data.decode(errors="replace").encode("utf-16")[: draw(st.sampled_from([None, -1]))]
    return data


def check(path, format):
    for chosen in (None, format):
        entries = list(read_puzzles(str(path), chosen))
        assert entries
        for entry in entries:
            if entry.puzzle is None:
                assert (
                    entry.error.startswith(str(path))
                    and entry.error.removesuffix(EXAMPLE).isprintable()
                    and len(entry.error) < 1500
                )
                assert "cannot be read" not in entry.error
                continue
            assert loads(dumps(entry.puzzle)) == entry.puzzle
            for target in WRITABLE:
                with suppress(InputError):
                    dumps(entry.puzzle, target)
    for marks, options in (("X.", {}), ("X.?", {"unknown": True}), ("X.?S", {"shots": True})):
        try:
            board = read_board(str(path), **options)
        except InputError as error:
            assert str(error).isprintable() and "cannot be read" not in str(error)
        else:
            assert board.ships or (len(set(map(len, board))) == 1 and set("".join(board)) <= set(marks))
            assert all(board[row][col] == "X" for row, col in board.shapes)


def fuzz(examples, first_seed=0):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")

        @seed(first_seed)
        @settings(max_examples=examples, deadline=None, database=None, suppress_health_check=list(HealthCheck))
        @given(st.one_of(damaged(), damaged().map(bytes), st.binary()), st.sampled_from(READABLE))
        def any_bytes(data, format):
            path.write_bytes(data)
            check(path, format)

        any_bytes()


if __name__ == "__main__":
    fuzz(*map(int, sys.argv[1:] or ["30000"]))
    print("No fault found.")
