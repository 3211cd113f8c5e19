"""One time limit, shared by all the steps of a job."""

from math import inf
from threading import Event
from time import monotonic

from bsolve.puzzle.errors import InputError, OutOfTime

DEFAULT_TIME_LIMIT = 60.0


class Deadline:
    """It passes after `seconds`, or as soon as `stop` is set."""

    __slots__ = ("_end", "seconds", "stop")

    def __init__(self, seconds: float = DEFAULT_TIME_LIMIT, stop: Event | None = None) -> None:
        if stop is not None and not hasattr(stop, "is_set"):
            raise InputError(f"stop must be a threading.Event, not {stop!r}")
        if not (hasattr(seconds, "__float__") and seconds >= 0):
            raise InputError(f"the time limit must be 0 seconds or more, not {seconds!r}")
        self.seconds, self.stop = float(seconds), stop
        self._end = monotonic() + self.seconds

    @property
    def stopped(self) -> bool:
        return self.stop is not None and self.stop.is_set()

    @property
    def remaining(self) -> float:
        return 0.0 if self.stopped else max(0.0, self._end - monotonic())

    @property
    def work(self) -> float:
        """The deterministic time that CP-SAT may still use. Only a subclass limits it, and counts what is spent."""
        return inf

    def spend(self, work: float, variables: int) -> None:
        """Notes one run of CP-SAT, on a model with this many variables."""

    @property
    def message(self) -> str:
        return "the search was stopped" if self.stopped else f"the time limit of {self.seconds:g} s passed"

    def check(self) -> None:
        if monotonic() >= self._end or (self.stop is not None and self.stop.is_set()):
            raise OutOfTime(self.message)

    def share(self, fraction: float) -> Deadline:
        """For one step, which must leave time for the rest."""
        return Deadline(self.remaining * fraction, self.stop)

    def within(self, seconds: float) -> Deadline:
        return Deadline(min(seconds, self.remaining), self.stop)

    def postpone(self, seconds: float) -> None:
        self._end += seconds
