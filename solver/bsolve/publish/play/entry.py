"""One puzzle's data in the page. scripts/puzzle.js reads it."""

import json
from hashlib import sha256
from typing import Any

from bsolve.publish.play.answers import Answer
from bsolve.publish.play.clues import page_clues, turns_of
from bsolve.publish.play.steps import pack_steps
from bsolve.publish.rules import rules_for
from bsolve.puzzle.schema import Puzzle

type PageEntry = dict[str, Any]

# With the page's own code, this keeps a one-puzzle page under 150 kB.
_PUZZLE_BUDGET = 48_000
_LEAST_STEPS_BUDGET = 15_000


def page_entry(puzzle: Puzzle, name: str, answer: Answer) -> PageEntry:
    clues = page_clues(puzzle)
    entry = clues | {
        # Progress is stored under this, so it follows the puzzle through a change of name, page or place in a pack.
        "id": sha256(compact_json(clues).encode()).hexdigest()[:24],
        "name": name,
        "status": answer.status,
        "grade": answer.grade,
        "explained": answer.explained,
        "rules": rules_for(puzzle),
        "turns": turns_of(puzzle),
        "certain": "".join(answer.certain),
        "solutions": [
            [[row * puzzle.width + col for row, col in ship.cells] for ship in ships] for ships in answer.solutions
        ],
    }
    budget = max(_LEAST_STEPS_BUDGET, _PUZZLE_BUDGET - len(compact_json(entry)))
    return entry | {"steps": pack_steps(answer.walk, answer.plain, puzzle.width, budget)}


def compact_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
