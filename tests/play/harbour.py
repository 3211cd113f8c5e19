"""The puzzles that the browser tests share. The boards are those of the `small` fixture."""

from bsolve import Puzzle
from bsolve.puzzle.words import column_name

LETTERS = [column_name(col) for col in range(30)]
START = ["X?????", "?????X", "??????", "???X??", "??????", "X.????"]
SOLUTION = ["XXX...", ".....X", "XX...X", "...X..", "......", "X...X."]
TO_FIND = [(0, 1), (0, 2), (2, 0), (2, 1), (2, 5), (5, 4)]

# Its ship of 4 lies at A6-D6, and its explanation has what-ifs.
EXPERT = Puzzle(
    rows=[3, 1, 2, 3, 2, 5, 0, 1, 3, 0],
    cols=[4, 1, 4, 1, 1, 2, 3, 1, 3, 0],
    fleet=[4, 3, 3, 2, 2, 2, 1, 1, 1, 1],
    hints=[
        {"row": 0, "col": 7, "kind": "left"},
        {"row": 7, "col": 0, "kind": "single"},
        {"row": 8, "col": 6, "kind": "right"},
    ],
)
