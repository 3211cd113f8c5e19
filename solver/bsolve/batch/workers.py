"""This machine's cores as an executor that outlives a dead worker and leaves none behind."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, suppress
from math import inf
from multiprocessing.connection import Connection, wait
from pathlib import Path
from threading import Lock, Thread

_IDLE_WORKER_BYTES = 100 * 2**20
_MOST_WORKERS_ON_WINDOWS = 61
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
# A worker holds this except while it works. Killed halfway through sending a result, as `kill_workers` might kill it,
# it would leave the pool waiting for the rest for ever.
_talking = Lock()


class Workers(Executor):
    """`memory` is the bytes that they may use: half of the machine's, or of its container's."""

    def __init__(self, jobs: int) -> None:
        self.memory = _memory() / 2
        most = _MOST_WORKERS_ON_WINDOWS if sys.platform == "win32" else inf
        self.jobs = int(max(1, min(jobs, most, self.memory / _IDLE_WORKER_BYTES)))
        self._end, self._tell_end = multiprocessing.Pipe(duplex=False)
        self._pool: ProcessPoolExecutor | None = None
        # A forked worker starts in milliseconds, with everything imported, but forking beside a thread is unsafe.
        if _is_only_thread():
            self._start("fork")
            self.submit(int)

    def submit[**P, R](self, function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        with ExitStack() as unblocking:
            # Ctrl-C and a hang-up reach the whole process group, and are for the parent to act on. A process that
            # starts here inherits the mask, so they cannot catch it even half started.
            if sys.platform != "win32":
                before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
                unblocking.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
            if self._pool:
                with suppress(BrokenExecutor):
                    return self._pool.submit(_work, function, *args, **kwargs)
                self._pool.shutdown()
            return self._start("spawn").submit(_work, function, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """End the workers now, whatever they are working on."""
        with self._end, self._tell_end:
            self._tell_end.send(None)
            if self._pool:
                self._pool.shutdown(wait, cancel_futures=cancel_futures)

    def _start(self, method: str) -> ProcessPoolExecutor:
        self._pool = ProcessPoolExecutor(self.jobs, multiprocessing.get_context(method), _prepare, (self._end,))
        return self._pool


def _memory() -> float:
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") if hasattr(os, "sysconf") else inf]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_text()))
    return min(limits)


def _is_only_thread() -> bool:
    """Asks Linux, since `threading` knows nothing of the threads that native libraries start. Elsewhere, false."""
    with suppress(OSError):
        return sys.platform == "linux" and len(list(Path("/proc/self/task").iterdir())) == 1
    return False


def _prepare(end: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _talking.acquire()
    Thread(target=_await_end, args=[end], daemon=True).start()


def _work[**P, R](function: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    _talking.release()
    try:
        return function(*args, **kwargs)
    finally:
        _talking.acquire()


def _await_end(end: Connection) -> None:
    """A parent that is killed outright cannot tell its workers to end, so they watch for that too."""
    if parent := multiprocessing.parent_process():
        wait([end, parent.sentinel])
        while parent.is_alive() and not _talking.acquire(timeout=0.1):
            pass
        os._exit(1)
