"""A puzzle as a list of clues, and the puzzles that are left without some of them."""

from bsolve.puzzle.clues import FLEET, Citation, citations
from bsolve.puzzle.schema import Puzzle


def count_clues(puzzle: Puzzle) -> list[Citation]:
    return [clue for clue in citations(puzzle) if not clue.hint]


def hint_clues(puzzle: Puzzle) -> list[Citation]:
    return [clue for clue in citations(puzzle) if clue.hint]


def all_clues(puzzle: Puzzle) -> list[Citation]:
    return citations(puzzle) + ([] if puzzle.fleet == "any" else [FLEET])


def edited(puzzle: Puzzle, **changes: object) -> Puzzle:
    return puzzle.model_copy(update=changes)
