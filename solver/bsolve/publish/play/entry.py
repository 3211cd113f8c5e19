"""One puzzle's data in the page. scripts/puzzle.js reads it."""

import json
from hashlib import sha256
from typing import Any

from bsolve.publish.play.answers import Answer
from bsolve.publish.play.rules import rules_of
from bsolve.publish.play.steps import pack_steps
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Direction, HintKind

type PageEntry = dict[str, Any]

# With the page's own code, this keeps a one-puzzle page under 150 kB.
_PUZZLE_BUDGET = 70_000
_LEAST_STEPS_BUDGET = 20_000


def page_entry(puzzle: Puzzle, name: str, answer: Answer) -> PageEntry:
    """A cell is one number, row * width + column. A ship is its first cell, its length and its stride."""
    width = puzzle.width
    # Where a cell is given both as a ship and with its shape, the shape comes last and wins.
    shapes_last = sorted(puzzle.hints, key=lambda hint: hint.kind != HintKind.SHIP)
    hints = {hint.row * width + hint.col: hint.kind for hint in shapes_last}
    clues = {
        "rows": puzzle.rows,
        "cols": puzzle.cols,
        "fleet": puzzle.fleet,
        "spacing": puzzle.spacing,
        "hints": sorted(hints.items()),
    }
    strides = {Direction.HORIZONTAL: 1, Direction.VERTICAL: width}
    entry = clues | {
        # Progress is stored under this, so it follows the puzzle through a change of name, page or place in a pack.
        "id": sha256(compact_json(clues).encode()).hexdigest()[:24],
        "name": name,
        "status": answer.status,
        "grade": answer.grade,
        "explained": answer.explained,
        "rules": rules_of(puzzle),
        "certain": "".join(answer.certain),
        "solutions": [
            [(ship.row * width + ship.col, ship.length, strides[ship.direction]) for ship in ships]
            for ships in answer.solutions
        ],
    }
    budget = max(_LEAST_STEPS_BUDGET, _PUZZLE_BUDGET - len(compact_json(entry)))
    return entry | {"steps": pack_steps(answer.steps, width, budget)}


def compact_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
