"""A few puzzles whose answers are known, as JSON data."""

UNIQUE = {
    "name": "example",
    "rows": [3, 1, None, 1],
    "cols": [1, None, None, 2, 0, 2],
    "fleet": [3, 2, 1, 1],
    "hints": [
        {"row": 0, "col": 1, "kind": "left"},
        {"row": 1, "col": 5, "kind": "top"},
        {"row": 2, "col": 0, "kind": "ship"},
        {"row": 3, "col": 5, "kind": "water"},
    ],
}
SOLUTION = [".XXX..", ".....X", "X....X", "...X.."]
AMBIGUOUS = {"rows": [2, 0, 1], "cols": [1, 1, 1], "fleet": [2, 1]}
IMPOSSIBLE = {"rows": [2, 0, 2], "cols": [1, 1, 1, 1], "fleet": [3, 1]}
# It has far more solutions than can be counted.
ENDLESS = {"rows": [None] * 10, "cols": [None] * 10, "fleet": "classic"}
