"""Doing one job for many items, in order: here, on every core, or on any executor.

What it takes to leave this thread is imported only then, since most commands are given one puzzle.
"""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from threading import Timer
from time import monotonic
from typing import TYPE_CHECKING

from bsolve.puzzle.errors import InputError

if TYPE_CHECKING:
    from concurrent import futures

    from bsolve.batch.flow import Flow

type Executor = futures.Executor

# Starting workers takes some tens of milliseconds, so a batch stays in this process until it has done this much work.
_SHORT_BATCH_SECONDS = 0.15
# If one of the first items takes this long, workers start on the rest while it is still running.
_SLOW_ITEM_SECONDS, _WATCHED_ITEMS = 0.5, 4
_ASSUMED_EXECUTOR_JOBS = 16
_BYTES_A_CELL = 300_000


@dataclass(frozen=True, slots=True)
class Failure:
    """Stands in a batch's results for an item whose function raised `error`, or whose worker died."""

    error: BaseException


def run_batch[T, R](
    function: Callable[[T], R],
    items: Iterable[T],
    *,
    executor: Executor | None = None,
    jobs: int | None = 1,
    memory: Callable[[T], int] | None = None,
) -> Generator[R | Failure]:
    """`function(item)` for each item, in input order. An item that raises, or kills its worker, gives a `Failure`.

    `jobs` is the number of processes, and 0 or None means every core. With an `executor`, which is left running, it is
    the number of workers to keep busy (16 unless it is above 1). Lambdas and closures go to workers too, and what
    cannot be pickled at all runs here. A script needs the usual `if __name__ == "__main__"` guard.
    `memory` estimates an item's bytes, so that this machine runs no more at once than it can hold.

    Items are read only a little ahead, on a thread, so they may be endless. Closing the generator cancels the rest.
    """
    if jobs is not None and jobs < 0:
        raise InputError(f"the number of jobs must be 0 (every core) or more, not {jobs}")
    if executor is not None:
        return _on_executor(function, iter(items), executor, jobs if jobs and jobs > 1 else _ASSUMED_EXECUTOR_JOBS)
    jobs = jobs or os.process_cpu_count() or 1
    if jobs == 1:
        return (attempt(function, item) for item in items)
    return _here_then_on_cores(function, iter(items), jobs, memory or (lambda _: 0))


def board_memory(height: int, width: int) -> int:
    """A generous estimate of the bytes that a search on a board of this size takes."""
    return height * width * _BYTES_A_CELL


def raise_if_interrupted(error: BaseException) -> None:
    """Ctrl-C while an extension module such as OR-Tools loads comes out as an ImportError. Undo that."""
    if cause := error.__cause__:
        if isinstance(cause, KeyboardInterrupt):
            raise cause from None
        raise_if_interrupted(cause)


def attempt[T, R](function: Callable[[T], R], item: T) -> R | Failure:
    try:
        return function(item)
    except Exception as error:
        raise_if_interrupted(error)
        return Failure(error)


def _on_executor[T, R](
    function: Callable[[T], R], items: Iterator[T], executor: Executor, jobs: int
) -> Generator[R | Failure]:
    from bsolve.batch.flow import Flow

    with closing(Flow(function, items, executor, jobs, lambda _: 0)) as flow:
        yield from flow.results()


def _here_then_on_cores[T, R](
    function: Callable[[T], R], items: Iterator[T], jobs: int, memory: Callable[[T], int]
) -> Generator[R | Failure]:
    flow: Flow[T, R] | None = None

    def hand_over(reserved: int = 0) -> Flow[T, R]:
        nonlocal flow
        from bsolve.batch.flow import Flow
        from bsolve.batch.workers import Workers

        pool = ending.enter_context(Workers(jobs))
        flow = Flow(function, items, pool, pool.jobs, lambda item: memory(item) / pool.memory)
        ending.enter_context(closing(flow)).send(reserved / pool.memory)
        return flow

    spent = 0.0
    with ExitStack() as ending:
        for index, item in enumerate(items):
            start = monotonic()
            if index < _WATCHED_ITEMS:
                result = _watched(function, item, Timer(_SLOW_ITEM_SECONDS, hand_over, [memory(item)]))
            else:
                result = attempt(function, item)
            # The first item pays for imports, which says nothing about the rest.
            spent += monotonic() - start if index else 0
            yield result
            if flow or spent >= _SHORT_BATCH_SECONDS:
                yield from (flow or hand_over()).results()
                return


def _watched[T, R](function: Callable[[T], R], item: T, timer: Timer) -> R | Failure:
    timer.start()
    try:
        return attempt(function, item)
    finally:
        timer.cancel()
        timer.join()
