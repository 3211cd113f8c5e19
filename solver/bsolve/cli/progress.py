"""A progress bar on standard error, shown only at a terminal and only once the work has proved long."""

import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from time import monotonic
from types import FrameType
from typing import TYPE_CHECKING, ClassVar, Self, TextIO

if TYPE_CHECKING:
    import rich.progress

_QUIET_SECONDS = 0.7
_TICK_SECONDS = 0.1


class Progress:
    """`with Progress("Solving", total) as progress:`, then `progress.advance()` or `progress.track(items)`.

    `total` may be unknown, or a function that is called only if the bar appears. A timer signal redraws the bar, so it
    moves during one long search, and no thread stands in the way of forking workers.
    """

    shown: ClassVar[Progress | None] = None

    def __init__(self, label: str, total: int | Callable[[], int | None] | None = None, *, quiet: bool = False) -> None:
        self._label, self._total, self._done = label, total, 0
        self._wanted = not quiet and sys.stderr.isatty() and hasattr(signal, "setitimer")
        self._held = False
        self._bar: rich.progress.Progress | None = None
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
        if self._bar:
            # After a hang-up there is no terminal, and that must not hide why the command stops.
            with suppress(OSError):
                self._bar.stop()

    def _draw(self, _: int, frame: FrameType | None) -> None:
        if self._held or (not self._bar and _importing(frame)):
            return
        self._held = True
        self._bar = self._bar or self._new_bar()
        self._bar.update(self._bar.task_ids[0], completed=self._done)
        self._bar.start()
        self._bar.refresh()
        self._held = False

    def _new_bar(self) -> rich.progress.Progress:
        from rich import progress
        from rich.console import Console

        total = self._total() if callable(self._total) else self._total
        bar = progress.Progress(
            progress.TextColumn(self._label, markup=False),
            progress.BarColumn(),
            *([] if total == 1 else [progress.MofNCompleteColumn()]),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task("", total=None if total == 1 else total)
        bar.tasks[0].start_time = self._start
        return bar


def _importing(frame: FrameType | None) -> bool:
    """The first drawing imports rich, which must not meet a module that the signal caught half loaded."""
    while frame and frame.f_code.co_name != "_find_and_load":
        frame = frame.f_back
    return frame is not None


def hide_progress(stream: TextIO) -> AbstractContextManager[None]:
    """Keep the bar off the terminal while something else is written to it."""
    return Progress.shown.hidden() if Progress.shown and stream.isatty() else nullcontext()
