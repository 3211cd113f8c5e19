"""The errors that bsolve raises on purpose."""


class BsolveError(Exception):
    """The base of the errors that a caller may want to catch. The message is meant for people."""


class InputError(BsolveError, ValueError):
    """Input that is malformed, past a limit, or asks for something that cannot be made."""


class NoSolution(InputError):
    """The job needs a solution, and the puzzle has none."""


class OutOfTime(BsolveError, TimeoutError):
    """The time limit passed before there was an answer. It says nothing about what the answer is."""


class Disagreement(RuntimeError):
    """The model, the techniques and the validator disagree. That is always a bug in bsolve."""
