"""What solving and proving found, in words and pictures."""

import sys
from typing import TYPE_CHECKING

from bsolve.publish.terminal import PLAIN, Look, titled
from bsolve.publish.terminal.board import layout_picture, picture
from bsolve.puzzle.results import Layout
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Status
from bsolve.puzzle.words import cell_name, counted, listed
from bsolve.search.solving import Solution, Uniqueness

if TYPE_CHECKING:
    from bsolve.search.count import SolutionCount

_MOST_CELLS_NAMED = 12
_WORDS = {
    Status.SOLVED: ("Solved", "good"),
    Status.UNIQUE: ("Unique", "good"),
    Status.MULTIPLE: ("Not unique", "bad"),
    Status.NONE: ("No solution", "bad"),
    Status.UNDECIDED: ("Undecided", "doubt"),
}


def verdict(status: Status, reason: str | None, look: Look = PLAIN) -> str:
    word = look.paint(*_WORDS[status])
    return f"{word}: {reason.removesuffix('.')}." if reason else f"{word}."


def solution_text(puzzle: Puzzle, found: Solution, title: str | None, look: Look) -> str:
    board = picture(puzzle, found.grid, found.ships, title=title, look=look)
    return f"{board}\n{verdict(found.status, found.reason, look)}"


def uniqueness_text(puzzle: Puzzle, found: Uniqueness, title: str | None, look: Look) -> str:
    if found.status != Status.MULTIPLE:
        reason = "it has exactly one solution" if found.status == Status.UNIQUE else found.reason
        return titled(title, verdict(found.status, reason, look))
    cells = found.differences
    names = listed([cell_name(*cell) for cell in cells]) if len(cells) <= _MOST_CELLS_NAMED else None
    where = f"these two solutions differ at {names or counted(len(cells), 'cell')}, shown in (round brackets)"
    pictures = (
        picture(puzzle, grid, ships, marked=cells, title=f"Solution {number}", look=look, key=number > 1)
        for number, (grid, ships) in enumerate(zip(found.solutions, found.ships, strict=True), 1)
    )
    return "\n\n".join([titled(title, verdict(found.status, where, look)), *pictures])


def text_of(thing: Puzzle | Layout | Solution | SolutionCount) -> str:
    """What `print` shows: the board, or else why there is none."""
    look = Look.for_encoding(getattr(sys.stdout, "encoding", None) or "utf-8", color=False)
    if isinstance(thing, Puzzle):
        return picture(thing, title=thing.name, look=look)
    if not isinstance(thing, Layout | Solution):
        from bsolve.publish.terminal.heat import count_text

        return count_text(thing, look)
    if isinstance(thing, Solution) and not thing:
        return verdict(thing.status, thing.reason)
    return layout_picture(thing.grid or [], thing.ships, look=look)
