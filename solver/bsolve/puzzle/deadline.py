"""One time limit, shared by all the steps of a job."""

from time import monotonic

from bsolve.puzzle.errors import InputError, OutOfTime

DEFAULT_TIME_LIMIT = 60.0


class Deadline:
    __slots__ = ("_end", "seconds")

    def __init__(self, seconds: float = DEFAULT_TIME_LIMIT) -> None:
        if not seconds >= 0:
            raise InputError(f"the time limit must be 0 seconds or more, not {seconds}")
        self.seconds = seconds
        self._end = monotonic() + seconds

    @property
    def remaining(self) -> float:
        return max(0.0, self._end - monotonic())

    @property
    def message(self) -> str:
        return f"the time limit of {self.seconds:g} s passed"

    def check(self) -> None:
        if monotonic() >= self._end:
            raise OutOfTime(self.message)
