"""The rules as a player is told them: in a book, under a picture and on the play page alike."""

from collections.abc import Collection, Sequence

from bsolve.publish.language import ENGLISH, Language, message
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Spacing, Variant

_CONTACT = {
    Spacing.APART: message("Ships never touch each other, not even at a corner."),
    Spacing.CORNERS: message("Ships may touch at their corners, but never along a side."),
    Spacing.TOUCHING: message("Ships may touch each other, but never overlap."),
}
_MIXED_CONTACT = message(
    "Ships never overlap. They do not touch, even at a corner, unless a note under the puzzle allows it."
)
_VARIANTS = {
    Variant.DIGITAL: message(
        "Digital: The numbers outside the grid add up the numbers under the ships in their row or column."
    ),
    Variant.MINESWEEPER: message(
        "Minesweeper: A bold number in a cell is water, and says how many of the eight cells around it hold a ship."
    ),
    Variant.LIGHTHOUSES: message(
        "Lighthouses: A number in a ring is a lighthouse. It says how many cells of its row and its column together "
        "hold a ship. No ship lies on it or touches it, not even at a corner."
    ),
    Variant.REGIONS: message("Regions: The number of a marked region says how many of its cells hold a ship."),
    Variant.RETROGRADE: message("Retrograde: A cell with an outline is either water or just the piece that it shows."),
    Variant.SHAPES: message(
        "Shapes: Ships have the shapes that the fleet shows, and may be turned and mirrored. A piece with one round "
        "corner is a bend, where the ship goes on from both flat sides. A square has its ship on two opposite sides, "
        "and perhaps on more."
    ),
}


def rules_for(*puzzles: Puzzle, language: Language = ENGLISH) -> list[str]:
    """One rule an item, true of all these puzzles."""
    spacing, *others = {puzzle.spacing for puzzle in puzzles}
    rules = [_ships(puzzles), [_MIXED_CONTACT if others else _CONTACT[spacing]], _counts(puzzles)]
    common = [" ".join(map(language.say, sentences)) for sentences in rules if sentences]
    return common + variant_rules({variant for puzzle in puzzles for variant in puzzle.variants}, language)


def variant_rules(variants: Collection[Variant], language: Language) -> list[str]:
    return [language.say(_VARIANTS[variant]) for variant in Variant if variant in variants]


def variant_name(variant: Variant, language: Language) -> str:
    return language.say(_VARIANTS[variant]).partition(":")[0].strip()


def shows_counts(puzzle: Puzzle) -> bool:
    """A puzzle with no counts at all is drawn without question marks."""
    return any(count is not None for count in (*puzzle.rows, *puzzle.cols))


def _ships(puzzles: Sequence[Puzzle]) -> list[str]:
    bent = {Variant.SHAPES in puzzle.variants for puzzle in puzzles}
    sentences = [] if bent == {True} else [message("Ships are straight, and lie across or down.")]
    if len(bent) > 1:
        sentences = [message("Ships are straight, and lie across or down, unless the fleet shows other shapes.")]
    any_fleet = {puzzle.fleet == "any" for puzzle in puzzles}
    if any_fleet == {True}:
        return [*sentences, message("There may be any number of ships, of any length.")]
    sentences.append(message("Every ship of the fleet is drawn with the grid."))
    if True in any_fleet:
        sentences.append(message("Where none is drawn, there may be any number of ships, of any length."))
    return sentences


def _counts(puzzles: Sequence[Puzzle]) -> list[str]:
    counted, sentences = list(filter(shows_counts, puzzles)), []
    if any(not puzzle.weights for puzzle in counted):
        sentences.append(
            message(
                "The numbers on the right and along the bottom say how many cells of each row and column hold a ship."
            )
        )
    if any(None in puzzle.rows or None in puzzle.cols for puzzle in counted):
        sentences.append(message("A question mark hides a number."))
    return sentences
