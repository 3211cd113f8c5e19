"""Fuzz the readers: any bytes must give a puzzle, a board or our own error.

python scripts/fuzz.py [EXAMPLES] [SEED]
"""

import sys
import tempfile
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
SAMPLES = [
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
    data = draw(st.sampled_from(SAMPLES)).encode()
    pieces = st.sampled_from(PIECES).map(str.encode)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        end = start + draw(st.sampled_from([0, 0, 1, 1, 2, 5, 12, 1000]))
        data = data[:start] + draw(pieces | st.just(b"") | st.binary(max_size=2)) + data[end:]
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
    for unknown in (False, True):
        try:
            grid = read_board(str(path), unknown=unknown)
        except InputError as error:
            assert str(error).isprintable() and "cannot be read" not in str(error)
        else:
            assert not grid or (len(set(map(len, grid))) == 1 and set("".join(grid)) <= set("X." + "?" * unknown))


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
