"""Doing one job for many items, in order: here, on every core, or on any executor."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from threading import Timer
from time import monotonic
from typing import TYPE_CHECKING

from bsolve.batch.items import Failure, attempt, board_memory
from bsolve.puzzle.errors import InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from bsolve.batch.flow import Flow

__all__ = ["Failure", "board_memory", "run_batch"]

# Starting workers takes some tens of milliseconds, so a batch stays in this process until it has done this much work.
_SHORT_BATCH_SECONDS = 0.15
# If one of the first items takes this long, workers start on the rest while it is still running.
_SLOW_ITEM_SECONDS = 0.5
_WATCHED_ITEMS = 4
_ASSUMED_EXECUTOR_JOBS = 16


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
    the number of workers to keep busy (16 unless it is above 1). Work that leaves this process must pickle,
    and a script needs the usual `if __name__ == "__main__"` guard.
    `memory` estimates an item's bytes, so that this machine runs no more at once than it can hold.

    Items are read only a little ahead, so they may be endless. Closing the generator cancels the rest.
    """
    if jobs is not None and jobs < 0:
        raise InputError(f"the number of jobs must be 0 (every core) or more, not {jobs}")
    if executor is not None:
        return _on_executor(function, iter(items), executor, jobs if jobs and jobs > 1 else _ASSUMED_EXECUTOR_JOBS)
    jobs = jobs or os.process_cpu_count() or 1
    if jobs == 1:
        return (attempt(function, item) for item in items)
    return _on_cores(function, iter(items), jobs, memory)


def _on_executor[T, R](
    function: Callable[[T], R], items: Iterator[T], executor: Executor, jobs: int
) -> Generator[R | Failure]:
    from bsolve.batch.flow import Flow

    flow = Flow(function, items, executor, jobs)
    try:
        yield from flow.results()
    finally:
        flow.close()


def _on_cores[T, R](
    function: Callable[[T], R], items: Iterator[T], jobs: int, memory: Callable[[T], int] | None
) -> Generator[R | Failure]:
    flows: list[Flow[T, R]] = []

    def hand_over(*running: T) -> None:
        from bsolve.batch.pool import pooled_flow

        flows.append(pooled_flow(function, items, jobs, memory))
        if running:
            flows[0].start(reserved=memory(*running) if memory else 0)

    spent = 0.0
    try:
        for index, item in enumerate(items):
            start = monotonic()
            if index < _WATCHED_ITEMS:
                result = _watched(function, item, Timer(_SLOW_ITEM_SECONDS, hand_over, [item]))
            else:
                result = attempt(function, item)
            # The first item pays for imports, which says nothing about the rest.
            spent += monotonic() - start if index else 0
            yield result
            if not flows and spent >= _SHORT_BATCH_SECONDS:
                hand_over()
            if flows:
                yield from flows[0].results()
                return
    finally:
        for flow in flows:
            flow.close()


def _watched[T, R](function: Callable[[T], R], item: T, timer: Timer) -> R | Failure:
    timer.start()
    try:
        return attempt(function, item)
    finally:
        timer.cancel()
        timer.join()
