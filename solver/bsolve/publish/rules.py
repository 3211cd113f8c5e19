"""The rules as a player is told them, in a book and on the play page alike."""

from bsolve.publish.language import ENGLISH, Language, message
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Spacing

_CONTACT = {
    Spacing.APART: message("Ships never touch each other, not even at a corner."),
    Spacing.CORNERS: message("Ships may touch at their corners, but never along a side."),
    Spacing.TOUCHING: message("Ships may touch each other, but never overlap."),
}
_MIXED_CONTACT = message(
    "Ships never overlap. They do not touch, even at a corner, unless a note under the puzzle allows it."
)


def rules_for(*puzzles: Puzzle, language: Language = ENGLISH) -> list[str]:
    """One rule an item, true of all these puzzles."""
    spacing, *others = {puzzle.spacing for puzzle in puzzles}
    rules = [_ships(puzzles), [_MIXED_CONTACT if others else _CONTACT[spacing]], _counts(puzzles)]
    return [" ".join(map(language.say, sentences)) for sentences in rules if sentences]


def _ships(puzzles: tuple[Puzzle, ...]) -> list[str]:
    sentences = [message("Ships are straight, and lie across or down.")]
    any_fleet = {puzzle.fleet == "any" for puzzle in puzzles}
    if any_fleet == {True}:
        return [*sentences, message("There may be any number of ships, of any length.")]
    sentences.append(message("Every ship of the fleet is drawn with the grid."))
    if True in any_fleet:
        sentences.append(message("Where none is drawn, there may be any number of ships, of any length."))
    return sentences


def _counts(puzzles: tuple[Puzzle, ...]) -> list[str]:
    sentences = [
        message("The numbers on the right and along the bottom say how many cells of each row and column hold a ship.")
    ]
    if any(None in puzzle.rows or None in puzzle.cols for puzzle in puzzles):
        sentences.append(message("A question mark hides a number."))
    return sentences
