"""The rules as a player is told them, in a book and on the play page alike."""

from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Spacing

_CONTACT = {
    Spacing.APART: "Ships never touch each other, not even at a corner.",
    Spacing.CORNERS: "Ships may touch at their corners, but never along a side.",
    Spacing.TOUCHING: "Ships may touch each other, but never overlap.",
}
_MIXED_CONTACT = "Ships never overlap. They do not touch, even at a corner, unless a note under the puzzle allows it."


def rules_for(*puzzles: Puzzle) -> list[str]:
    """One rule an item, true of all these puzzles."""
    fleets = {puzzle.fleet == "any" for puzzle in puzzles}
    fleet = "Every ship of the fleet is drawn with the grid."
    if fleets == {True}:
        fleet = "There may be any number of ships, of any length."
    elif True in fleets:
        fleet += " Where none is drawn, there may be any number of ships, of any length."
    spacing, *others = {puzzle.spacing for puzzle in puzzles}
    counts = "The numbers on the right and along the bottom say how many cells of each row and column hold a ship."
    if any(None in puzzle.rows or None in puzzle.cols for puzzle in puzzles):
        counts += " A question mark hides a number."
    return [
        f"Ships are straight, and lie across or down. {fleet}",
        _MIXED_CONTACT if others else _CONTACT[spacing],
        counts,
    ]
