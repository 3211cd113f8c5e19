"""What a batch does with each item, in this process or in a worker."""

from collections.abc import Callable
from time import monotonic

from bsolve.puzzle.errors import BsolveError

# Several times a chunk's intended length, so that only a run of unexpectedly slow items is cut short.
_LONGEST_CHUNK_SECONDS = 0.25
_BYTES_A_CELL = 300_000


class Failure:
    """Stands in a batch's results for an item whose function raised `error`, or whose worker died."""

    __slots__ = ("error",)
    __match_args__ = ("error",)

    def __init__(self, error: BaseException) -> None:
        self.error = error

    def __repr__(self) -> str:
        return f"Failure({self.error!r})"


def board_memory(height: int, width: int) -> int:
    """A generous estimate of the bytes that a search on a board of this size takes."""
    return height * width * _BYTES_A_CELL


def attempt[T, R](function: Callable[[T], R], item: T) -> R | Failure:
    try:
        return function(item)
    except Exception as error:
        raise_if_interrupted(error)
        return Failure(error)


def raise_if_interrupted(error: BaseException) -> None:
    """Ctrl-C while an extension module such as OR-Tools loads comes out as an ImportError. Undo that."""
    if cause := error.__cause__:
        if isinstance(cause, KeyboardInterrupt):
            raise cause from None
        raise_if_interrupted(cause)


def run_chunk[T, R](function: Callable[[T], R], items: list[T]) -> tuple[list[R | Failure], float]:
    """The results and the seconds taken. It stops early on slow items, so that the rest can be shared."""
    start = monotonic()
    results: list[R | Failure] = []
    for item in items:
        results.append(result := attempt(function, item))
        if isinstance(result, Failure) and not isinstance(result.error, BsolveError):
            import traceback

            # A traceback does not survive pickling, and a note does.
            result.error.add_note("In the worker:\n" + "".join(traceback.format_tb(result.error.__traceback__)))
        if monotonic() - start > _LONGEST_CHUNK_SECONDS:
            break
    return results, monotonic() - start
