"""What solving and proving found, in words and pictures."""

from bsolve.publish.terminal import PLAIN, Look, titled
from bsolve.publish.terminal.board import picture
from bsolve.puzzle.schema import Puzzle
from bsolve.puzzle.terms import Status
from bsolve.puzzle.words import cell_name, counted, listed
from bsolve.search.solving import Solution, Uniqueness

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
        picture(puzzle, grid, ships, marked=cells, title=f"Solution {number}", look=look)
        for number, (grid, ships) in enumerate(zip(found.solutions, found.ships, strict=True), 1)
    )
    return "\n\n".join([titled(title, verdict(found.status, where, look)), *pictures])
