"""A progress bar on standard error, shown only at a terminal and only once the work has proved long."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from time import monotonic
from typing import ClassVar, Self, TextIO

_QUIET_SECONDS = 0.7
_TICK_SECONDS = 0.1
_BAR_WIDTH = 24


class Progress:
    """`with Progress("Solving", total) as progress:`, then `progress.advance()` or `progress.track(items)`.

    `total` may be unknown, or a function that is called only if the bar appears. A timer signal redraws the bar, so it
    moves during one long search, and no thread stands in the way of forking workers.
    """

    shown: ClassVar[Progress | None] = None

    def __init__(self, label: str, total: int | Callable[[], int | None] | None = None, *, quiet: bool = False) -> None:
        self._label, self._total, self._done = label, total, 0
        self._wanted = not quiet and sys.stderr.isatty() and hasattr(signal, "setitimer")
        self._drawn = self._held = False
        self._start = monotonic()

    def __enter__(self) -> Self:
        if self._wanted and Progress.shown is None and os.environ.get("TERM") != "dumb":
            Progress.shown = self
            signal.signal(signal.SIGALRM, self._draw)
            signal.setitimer(signal.ITIMER_REAL, _QUIET_SECONDS, _TICK_SECONDS)
        return self

    def __exit__(self, *_: object) -> None:
        if Progress.shown is self:
            signal.setitimer(signal.ITIMER_REAL, 0)
            self._held = True
            self._erase()
            Progress.shown = None

    def advance(self) -> None:
        self._done += 1

    def track[T](self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            self._done += 1
            yield item

    @contextmanager
    def hidden(self) -> Iterator[None]:
        held, self._held = self._held, True
        self._erase()
        try:
            yield
        finally:
            self._held = held

    def _erase(self) -> None:
        if self._drawn:
            self._drawn = False
            os.write(sys.stderr.fileno(), b"\r\x1b[K")

    def _draw(self, *_: object) -> None:
        if self._held:
            return
        self._held = True
        if callable(self._total):
            self._total = self._total()
        columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
        line = bar_line(self._label, self._done, self._total, monotonic() - self._start)[: columns - 1]
        self._drawn = True
        os.write(sys.stderr.fileno(), f"\r{line}\x1b[K".encode())
        self._held = False


def bar_line(label: str, done: int, total: int | None, seconds: float) -> str:
    if total and total > 1 and done <= total:
        bar, tally = "#" * (_BAR_WIDTH * done // total), f" {done:,}/{total:,}"
    else:
        sweep = _BAR_WIDTH - 3
        bar = "-" * abs((round(seconds / _TICK_SECONDS) + sweep) % (2 * sweep) - sweep) + "###"
        tally = f" {done:,} done" if done else ""
    return f"{label} [{bar:-<{_BAR_WIDTH}}]{tally} {seconds:.0f} s"


def hide_progress(stream: TextIO) -> AbstractContextManager[None]:
    """Keep the bar off the terminal while something else is written to it."""
    return Progress.shown.hidden() if Progress.shown and stream.isatty() else nullcontext()
