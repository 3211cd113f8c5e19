"""The rules as the page states them, true to each puzzle."""

from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Spacing

_CONTACT = {
    Spacing.APART: "Ships never touch, not even at a corner.",
    Spacing.CORNERS: "Ships may touch at a corner, but never along a side.",
    Spacing.TOUCHING: "Ships may touch, but never overlap.",
}


def rules_of(puzzle: Puzzle) -> list[str]:
    ships = "There may be any number of them, of any length" if puzzle.fleet == "any" else "Find the whole fleet"
    counts = "A count says how many cells of its row or column hold a ship."
    if None in puzzle.rows or None in puzzle.cols:
        counts += " A question mark hides a count."
    return [
        f"Ships are straight, and lie across or down. {ships}.",
        _CONTACT[puzzle.spacing],
        counts,
    ]
