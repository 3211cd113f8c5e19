"""One batch on an executor, in chunks.

`Executor.map` would wait for more input before giving a finished result, and lose the batch with one dead worker.
"""

import os
import pickle
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from itertools import batched, chain
from math import inf
from queue import Empty, Queue, ShutDown
from threading import Thread
from time import monotonic
from typing import Any

import cloudpickle

from bsolve.batch import Failure, attempt
from bsolve.puzzle.errors import BsolveError

# Sending a chunk costs about half a millisecond, which a chunk of this length hides.
_CHUNK_SECONDS, _LARGEST_CHUNK = 0.05, 256
# How far the other workers may run on while one slow item holds up the output.
_CHUNKS_AHEAD_A_JOB = 16


@dataclass(slots=True)
class _Chunk[T]:
    """`load` is its share of what may be under way at once. With an infinite one it runs alone."""

    items: Sequence[T]
    load: float
    future: Future[Any] | None = None


class Flow[T, R]:
    """`share` gives the part of the memory that an item needs."""

    def __init__(
        self, function: Callable[[T], R], items: Iterator[T], executor: Executor, jobs: int, share: Callable[[T], float]
    ) -> None:
        self._function, self._executor, self._jobs, self._share = function, executor, jobs, share
        self._chunks: deque[_Chunk[T]] = deque()
        self._size = 1
        # A thread reads the items, so that waiting for the next never holds back a finished result.
        self._unsent: Queue[T] = Queue(2 * jobs)
        self._input: Future[None] = Future()
        Thread(target=self._read, args=[items], daemon=True).start()

    def results(self) -> Iterator[R | Failure]:
        while self._chunks or not (self._input.done() and self._unsent.empty()):
            running = self.send(0, 0 if self._chunks else None)
            if self._chunks and (first := self._chunks[0].future) and first.done():
                yield from self._settle(self._chunks.popleft(), first)
            else:
                wait(running, _CHUNK_SECONDS, FIRST_COMPLETED)
        self._input.result()

    def send(self, load: float, patience: float | None = _CHUNK_SECONDS) -> list[Future[Any]]:
        """Submit what fits beside `load`, waiting up to `patience` for input. Returns all that is under way."""
        running = {chunk.future: chunk.load for chunk in self._chunks if chunk.future and not chunk.future.done()}
        load += sum(running.values())
        for chunk in chain([chunk for chunk in self._chunks if not chunk.future], self._new_chunks(patience)):
            if load and load + chunk.load > 1:
                break
            chunk.future = self._submit(chunk.items)
            running[chunk.future] = chunk.load
            load += chunk.load
        return list(running)

    def close(self) -> None:
        self._unsent.shutdown(immediate=True)
        for chunk in self._chunks:
            if chunk.future:
                chunk.future.cancel()

    def _read(self, items: Iterator[T]) -> None:
        try:
            for item in items:
                self._unsent.put(item)
            self._input.set_result(None)
        except BaseException as error:
            self._input.set_exception(error)
        self._unsent.shutdown()

    def _new_chunks(self, patience: float | None) -> Iterator[_Chunk[T]]:
        while len(self._chunks) < _CHUNKS_AHEAD_A_JOB * self._jobs:
            try:
                first = self._unsent.get(timeout=patience)
            except Empty, ShutDown:
                return
            more = (self._unsent.get() for _ in range(min(self._size - 1, self._unsent.qsize())))
            self._chunks.append(self._chunk([first, *more]))
            yield self._chunks[-1]
            patience = patience or 0

    def _chunk(self, items: Sequence[T]) -> _Chunk[T]:
        """Each worker has one chunk running and one waiting, unless they need too much memory."""
        return _Chunk(items, max(1 / (2 * self._jobs + 0.5), *map(self._share, items)))

    def _submit(self, items: Sequence[T]) -> Future[Any]:
        threads = isinstance(self._executor, ThreadPoolExecutor)
        # Dask takes equal calls for one and the same, so each gets an argument of its own.
        work = (self._function, items)
        return self._executor.submit(_run_chunk, work if threads else _packed(work), os.urandom(16).hex())

    def _settle(self, chunk: _Chunk[T], future: Future[Any]) -> Iterable[R | Failure]:
        """The chunk's results so far. Whatever must be sent again goes back to the front."""
        if error := future.exception():
            if chunk.load == inf and isinstance(error, SystemExit):
                raise error
            if chunk.load == inf:
                return [Failure(error)]
            # A dead worker spoils all that is under way. Run alone, each item shows whether it was the cause.
            self._chunks.extendleft(_Chunk([item], inf) for item in reversed(chunk.items))
            return []
        if (outcome := _unpacked(future.result())) is None:
            return (attempt(self._function, item) for item in chunk.items)
        results, seconds = outcome
        self._size = max(
            1, min(int(_CHUNK_SECONDS * len(results) / max(seconds, 1e-9)), 4 * self._size, _LARGEST_CHUNK)
        )
        self._unsent.maxsize = 2 * max(self._size, self._jobs)
        rest = batched(chunk.items[len(results) :], self._size, strict=False)
        self._chunks.extendleft(reversed([self._chunk(items) for items in rest]))
        return list(results)


def _run_chunk(work: object, _token: str) -> object:
    """The results and the seconds taken, packed if `work` was. It stops early on slow items, to share the rest."""
    if (unpacked := _unpacked(work)) is None:
        return None
    function, items = unpacked
    start, results = monotonic(), []
    for item in items:
        results.append(result := attempt(function, item))
        if isinstance(result, Failure) and not isinstance(result.error, BsolveError):
            # A traceback does not survive pickling, and a note does.
            result.error.add_note("In the worker:\n" + "".join(traceback.format_tb(result.error.__traceback__)))
        if monotonic() - start > 5 * _CHUNK_SECONDS:
            break
    outcome = results, monotonic() - start
    return _packed(outcome) if isinstance(work, bytes) else outcome


def _packed(value: object) -> bytes | None:
    """None for what cannot go to another process. Left to the executor, that would look like a dead worker."""
    with suppress(Exception):
        return bytes(cloudpickle.dumps(value))
    return None


def _unpacked(value: object) -> Any:
    with suppress(Exception):
        return pickle.loads(value) if isinstance(value, bytes) else value
    return None
