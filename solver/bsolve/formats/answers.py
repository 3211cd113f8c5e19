"""A solution as a course or another solver prints it."""

from collections.abc import Iterable

from bsolve.formats.registry import ANSWERS, FORMATS, chosen
from bsolve.puzzle.placement import Placement
from bsolve.puzzle.schema import Puzzle


def write_answer(puzzle: Puzzle, ships: Iterable[Placement], format: str, *, alphabet: str | None = None) -> str:
    """The answer, with its last newline. `alphabet` is `arrows`, `letters`, or the `alphabet` of the puzzle's Entry."""
    module = FORMATS[chosen(format, ANSWERS, "a format that has an answer")].module
    text: str = module.write_answer(puzzle, list(ships), alphabet)
    return text
