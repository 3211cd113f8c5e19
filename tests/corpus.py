"""The third-party puzzles that lie beside the project on some machines."""

import json
import os
from pathlib import Path

import pytest

from bsolve import Puzzle

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
# CI must not pass by skipping, so there these tests run, and fail.
needs_shared = pytest.mark.skipif(
    not SHARED.is_dir() and os.environ.get("CI") != "true", reason="there is no ../shared folder"
)


def corpus(name):
    """(puzzle, answer) for each line of a set."""
    puzzles = (SHARED / "corpus" / f"{name}.jsonl").read_text().splitlines()
    answers = (SHARED / "corpus" / f"{name}.answers.jsonl").read_text().splitlines()
    return [(Puzzle.model_validate_json(p), json.loads(a)) for p, a in zip(puzzles, answers, strict=True)]
