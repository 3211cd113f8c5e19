"""A task's status, in words."""

from bsolve.publish.terminal import PLAIN, Look
from bsolve.search.results import Status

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
