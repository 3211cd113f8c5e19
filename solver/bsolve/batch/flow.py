"""Feeding an executor with chunks of a stream, and putting the results back in order. The executor schedules them."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from dataclasses import dataclass
from math import inf
from threading import Event, Thread

from bsolve.batch.items import Failure, run_chunk

# Sending a chunk costs about half a millisecond, which a chunk of this length hides.
_CHUNK_SECONDS = 0.05
_LARGEST_CHUNK = 256
# How far the other workers may run on while one slow item holds up the output.
_CHUNKS_AHEAD_A_JOB = 16


@dataclass(slots=True)
class _Chunk[T, R]:
    items: list[T]
    # It was under way when a worker died. It runs again with nothing beside it, to show whether it was the cause.
    suspect: bool = False
    future: Future[tuple[list[R | Failure], float]] | None = None
    results: list[R | Failure] | None = None
    memory: int = 0


class _Reader[T]:
    """Reads ahead on a thread, so that waiting for the next item never holds back a finished result."""

    def __init__(self, items: Iterator[T], news: Event) -> None:
        self.ready: deque[T] = deque()
        self.room = 2
        self.ended = self._closed = False
        self.error: BaseException | None = None
        self._items, self._news, self._wanted = items, news, Event()
        self.thread = Thread(target=self._read, daemon=True)

    def take(self, most: int) -> list[T]:
        taken = [self.ready.popleft() for _ in range(min(most, len(self.ready)))]
        self.room = 2 * most
        self._wanted.set()
        return taken

    def close(self) -> None:
        self._closed = True
        self._wanted.set()

    def _read(self) -> None:
        try:
            for item in self._items:
                self.ready.append(item)
                if len(self.ready) == 1:
                    self._news.set()
                while len(self.ready) >= self.room and not self._closed:
                    self._wanted.wait()
                    self._wanted.clear()
                if self._closed:
                    break
        except BaseException as error:
            self.error = error
        self.ended = True
        self._news.set()


class Flow[T, R]:
    """One batch on an executor. `memory` gives an item's bytes, and the running chunks keep within `budget`."""

    def __init__(
        self,
        function: Callable[[T], R],
        items: Iterator[T],
        executor: Executor,
        jobs: int,
        memory: Callable[[T], int] | None = None,
        budget: float = inf,
        on_close: Callable[[], None] | None = None,
    ) -> None:
        self._function, self._executor, self._jobs = function, executor, jobs
        self._memory, self._budget, self._on_close = memory, budget, on_close
        self._news = Event()
        self._reader = _Reader(items, self._news)
        self._chunks: deque[_Chunk[T, R]] = deque()
        self._size = 1

    def start(self, reserved: int) -> None:
        """Send the first items while the caller is busy with one of its own, which takes `reserved` bytes."""
        self._reader.room = 2 * self._jobs
        self._reader.thread.start()
        self._reader.thread.join(_CHUNK_SECONDS)
        self._send(reserved)

    def results(self) -> Iterator[R | Failure]:
        chunks, reader = self._chunks, self._reader
        if reader.thread.ident is None:
            reader.thread.start()
        while chunks or not reader.ended or reader.ready:
            self._news.clear()
            self._collect()
            self._send()
            if chunks and (results := chunks[0].results) is not None:
                chunks.popleft()
                yield from results
            elif chunks or not (reader.ended or reader.ready):
                self._news.wait()
        if reader.error:
            raise reader.error

    def close(self) -> None:
        self._reader.close()
        if self._on_close:
            self._on_close()
            return
        for chunk in self._chunks:
            if chunk.future:
                chunk.future.cancel()

    def _collect(self) -> None:
        settled = [part for chunk in self._chunks for part in self._settle(chunk)]
        self._chunks.clear()
        self._chunks.extend(settled)

    def _settle(self, chunk: _Chunk[T, R]) -> list[_Chunk[T, R]]:
        """What takes the chunk's place: itself while it runs, then its results and whatever must be sent again."""
        if chunk.future is None or not chunk.future.done():
            return [chunk]
        try:
            results, seconds = chunk.future.result()
        except Exception as error:
            died = isinstance(error, BrokenExecutor)
            if len(chunk.items) == 1 and (chunk.suspect or not died):
                return [_Chunk([], results=[Failure(error)])]
            return [_Chunk([item], suspect=died) for item in chunk.items]
        fitting = int(_CHUNK_SECONDS * len(results) / max(seconds, 1e-9))
        self._size = size = max(1, min(fitting, 4 * self._size, _LARGEST_CHUNK))
        rest = range(len(results), len(chunk.items), size)
        return [_Chunk([], results=results), *(_Chunk(chunk.items[start : start + size]) for start in rest)]

    def _send(self, reserved: int = 0) -> None:
        running = [chunk for chunk in self._chunks if chunk.future]
        for chunk in self._unsent(running):
            chunk.memory = max(map(self._memory, chunk.items)) if self._memory else 0
            in_use = reserved + sum(other.memory for other in running)
            if in_use and in_use + chunk.memory > self._budget:
                return
            if running and (chunk.suspect or running[0].suspect):
                return
            chunk.future = self._executor.submit(run_chunk, self._function, chunk.items)
            chunk.future.add_done_callback(lambda _: self._news.set())
            running.append(chunk)

    def _unsent(self, running: list[_Chunk[T, R]]) -> Iterator[_Chunk[T, R]]:
        """Chunks to send, old ones first, until each worker has one running and one waiting."""
        for chunk in self._chunks:
            if chunk.future is None and chunk.results is None and len(running) < 2 * self._jobs:
                yield chunk
        while len(running) < 2 * self._jobs and len(self._chunks) < _CHUNKS_AHEAD_A_JOB * self._jobs:
            if not (items := self._reader.take(self._size)):
                return
            self._chunks.append(_Chunk(items))
            yield self._chunks[-1]
