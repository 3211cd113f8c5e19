"""This machine's cores as an executor that outlives a dead worker and leaves none behind."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path

from bsolve.batch.flow import Flow

_IDLE_WORKER_BYTES = 100 * 2**20
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def pooled_flow[T, R](
    function: Callable[[T], R], items: Iterator[T], jobs: int, memory: Callable[[T], int] | None
) -> Flow[T, R]:
    budget = memory_budget()
    jobs = int(max(1, min(jobs, budget / _IDLE_WORKER_BYTES)))
    pool = Pool(jobs)
    return Flow(function, items, pool, jobs, memory, budget, pool.shutdown)


def memory_budget() -> float:
    """Half of this machine's memory, or of its container's. The rest is left for other programs."""
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") if hasattr(os, "sysconf") else inf]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_text()))
    return min(limits) / 2


class Pool(Executor):
    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._pool: ProcessPoolExecutor | None = None
        # A forked worker starts in milliseconds, with everything imported, but forking beside a thread is unsafe.
        if _is_only_thread():
            self._pool = self._new_pool("fork")
            self.submit(int)

    def submit[**P, R](self, function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        with _interrupts_held():
            if self._pool:
                with suppress(BrokenExecutor):
                    return self._pool.submit(function, *args, **kwargs)
            self.shutdown()
            self._pool = self._new_pool("spawn")
            return self._pool.submit(function, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """End the workers now, whatever they are doing."""
        if pool := self._pool:
            self._pool = None
            # The public `kill_workers` neither waits for the pool's thread nor closes the pipe below.
            for worker in list(pool._processes.values()):
                worker.kill()
            # A worker killed halfway through a result leaves the pool waiting for the rest, while this end is open.
            pool._result_queue._writer.close()  # type: ignore[attr-defined]
            pool.shutdown(wait, cancel_futures=cancel_futures)

    def _new_pool(self, start_method: str) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self._jobs, multiprocessing.get_context(start_method), _prepare_worker)


def _is_only_thread() -> bool:
    """Asks Linux, since `threading` knows nothing of the threads that native libraries start. Elsewhere, false."""
    with suppress(OSError):
        return sys.platform == "linux" and len(list(Path("/proc/self/task").iterdir())) == 1
    return False


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Submitting may start a worker. It inherits the mask, so Ctrl-C cannot catch it half started."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker() -> None:
    # Ctrl-C reaches the whole process group, and it is for the parent to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """A parent that is killed outright cannot end its workers, so they watch for that."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
