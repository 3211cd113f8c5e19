"""The techniques in words that hold for any board, and so can be translated.

An explanation builds its sentences in English, from the board. Other languages get the statement here, with the cells.
"""

from collections.abc import Iterator

from bsolve.deduce.step import Step
from bsolve.deduce.trial import TRIAL_LEVEL
from bsolve.publish.language import Language, message
from bsolve.puzzle.placement import Cell
from bsolve.puzzle.words import cell_name

# By `Step.technique`. Within a level, a book teaches the first that it finds a picture for.
STATEMENTS = {
    "given piece": message("Given piece: A ship goes on from a flat side, and has water beside it and at its ends."),
    "corners": message("Corners: The cells at the corners of a ship cell are water."),
    "full line": message("Full line: A row or column that has reached its number is water everywhere else."),
    "forced line": message("Forced line: If a row or column needs all its open cells, they are all ship."),
    "no bend": message("No bend: Ships are straight, so a cell that would bend one is water."),
    "blocked middle": message("Blocked middle: A middle with water or the edge on one side lies the other way."),
    "cell count": message(
        "Cell count: A clue that has all its ship cells has water in the rest. One that needs them all is full."
    ),
    "digit sum": message(
        "Digit sum: A number that every way to make the total uses is ship. One that none uses is water."
    ),
    "unusable outline": message("Unusable outline: A cell is water if no ship could have a piece of that shape there."),
    "filled outline": message("Filled outline: An outline that must be ship is as good as a given piece."),
    "corner contact": message(
        "Corner contact: Ship cells that meet at a corner are joined through a cell between them."
    ),
    "cap": message("Cap: A ship as long as the longest one missing is complete, with water at both ends."),
    "must grow": message("Must grow: If every ship of its length is found, a ship must go on at its open end."),
    "middle by count": message("Middle by count: A middle cannot lie along a line with no room for its neighbours."),
    "too long a join": message("Too long a join: A cell that would join pieces into too long a ship is water."),
    "no duplicate": message("No duplicate: A cell that would complete one ship too many of a length is water."),
    "finish the ship": message("Finish the ship: A ship covers the cells that all the ways to finish it share."),
    "nothing fits": message("Nothing fits: A cell that no missing ship can cover is water."),
    "only places": message("Only places: With just as many places as missing ships of a kind, each place holds one."),
    "overlap": message("Overlap: Cells that a ship covers wherever it lies are ship."),
    "common water": message("Common water: A cell that is water wherever a ship lies is water."),
    "joint placement": message(
        "Joint placement: Place all the ships of a kind together, and keep what each way shares."
    ),
    "ownership": message("Ownership: Cells that one ship covers or touches wherever it lies are closed to the others."),
    "finish the line": message(
        "Finish the line: List the few ways to finish a row or column, and keep what they share."
    ),
    "shared corners": message("Shared corners: A cell whose corners would leave the next line short is water."),
    "starving spot": message("Starving spot: A ship cannot lie where the water around it would leave a line short."),
    "hidden count": message("Hidden count: The lines without a number hold the rest of the fleet."),
    "singles by line": message("Singles by line: If some lines need all the missing singles, the others have none."),
    "tight fit": message("Tight fit: The missing ships of a kind fit together in few ways. Keep what these share."),
    "spoilt count": message("Spoilt count: A ship cannot lie where it would put some number out of reach."),
    "cross-counting": message(
        "Cross-counting: If some lines need all that the lines across them can give, each gives its most."
    ),
    "band capacity": message(
        "Band capacity: Two crowded lines side by side can hold their numbers in only a few ways."
    ),
    "area": message("Area: The ships and the water around them need so much of the board that none can be spared."),
    "wasted room": message("Wasted room: A ship cannot lie where it would waste room that the fleet needs."),
    "no room left": message("No room left: A ship cannot lie where it would leave too few places for another kind."),
    "short what-if": message("What if: Suppose that a cell is ship, or water. If a rule soon breaks, it is the other."),
    "deep what-if": message(
        "Deep what-if: Follow a supposition with every technique. If it fails, the opposite holds."
    ),
    "case split": message("Cases: Try each possibility in turn, and keep what is left when the others fail."),
    "suppose": message("Suppose: Try one possibility."),
    "contradiction": message("Contradiction: The clues cannot all be met here."),
}
_ANY_OTHER = message("Deduction: The clues leave only one way to fill the outlined cells.")
_MOST_NAMED = 8


def statement(step: Step, language: Language) -> str:
    return language.say(STATEMENTS.get(step.technique, _ANY_OTHER))


def is_translated(step: Step, language: Language) -> bool:
    """If so, its statement stands in for its English sentence."""
    return STATEMENTS.get(step.technique, _ANY_OTHER) in language.translations


def particulars(step: Step, language: Language) -> str:
    """What the step finds on its board. A long list of cells is left to the picture."""
    if not is_translated(step, language):
        # A direct step may first rule some places out. A trial's argument is too long for a caption.
        return " ".join(each.text for each in (*([] if step.level == TRIAL_LEVEL else step.steps), step))
    findings = ((message("Ship: {cells}."), step.ship), (message("Water: {cells}."), step.water))
    return " ".join(language.say(text, cells=_named(cells)) for text, cells in findings if cells).replace("….", "…")


def argument(step: Step, language: Language) -> Iterator[str]:
    """What is supposed within a step, and what follows from it."""
    for inner in step.steps if step.level == TRIAL_LEVEL else ():
        name = f"{statement(inner, language).partition(':')[0].strip()}. " if is_translated(inner, language) else ""
        yield name + particulars(inner, language)
        yield from argument(inner, language)


def _named(cells: list[Cell]) -> str:
    return ", ".join([*(cell_name(*cell) for cell in cells[:_MOST_NAMED]), *["…"] * (len(cells) > _MOST_NAMED)])
