import _thread
import multiprocessing
import os
import sys
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import closing
from itertools import count, islice, pairwise
from threading import Event, Lock
from types import SimpleNamespace

import pytest

from batch_work import meet, slow_process_kind, slow_square, span, troubled
from bsolve import InputError, Puzzle, check_unique, run_batch
from bsolve.batch import Failure
from bsolve.batch.workers import Workers


def test_a_short_batch_stays_in_this_process():
    assert list(run_batch(slow_square, range(3), jobs=2)) == [(n * n, os.getpid()) for n in range(3)]


def test_a_long_batch_moves_to_workers_and_keeps_its_order():
    squares, processes = zip(*run_batch(slow_square, range(400), jobs=2), strict=True)
    assert squares == tuple(n * n for n in range(400))
    assert processes[-1] != os.getpid()
    assert not multiprocessing.active_children()


def test_workers_are_not_forked_beside_a_thread_that_python_does_not_list():
    finished = Event()
    _thread.start_new_thread(finished.wait, ())
    try:
        assert list(run_batch(slow_process_kind, range(120), jobs=2))[-1] == "SpawnProcess"
    finally:
        finished.set()


def test_an_endless_batch_reads_only_a_little_ahead_and_ends_its_workers():
    numbers = count()
    with closing(run_batch(slow_square, numbers, jobs=2)) as results:
        assert [square for square, _ in islice(results, 200)] == [n * n for n in range(200)]
        assert multiprocessing.active_children()
    assert not multiprocessing.active_children()
    assert next(numbers) < 1500


def test_an_error_or_a_dead_worker_costs_one_item():
    results = list(run_batch(troubled, range(250), jobs=2))
    failures = {index: result.error for index, result in enumerate(results) if isinstance(result, Failure)}
    assert sorted(failures) == [150, 170]
    assert isinstance(failures[150], BrokenExecutor)
    assert str(failures[170]) == "not this one"
    assert all(result == index for index, result in enumerate(results) if index not in failures)


def test_an_error_in_this_process_is_a_failure_too():
    first, second = run_batch(int, ["x", "2"])
    assert isinstance(first.error, ValueError)
    assert second == 2


def test_an_interrupt_disguised_as_an_import_error_stops_the_batch():
    def load(_):
        raise ImportError("initialization failed") from KeyboardInterrupt()

    with pytest.raises(KeyboardInterrupt):
        list(run_batch(load, [1, 2]))


def test_workers_start_while_a_slow_first_item_runs(tmp_path):
    assert list(run_batch(meet, [tmp_path / "first", tmp_path / "second"], jobs=2)) == [True, True]


def test_items_too_large_for_memory_run_one_at_a_time():
    spans = list(run_batch(span, [0, 0.2, 0.1, 0.1, 0.1], jobs=2, memory=lambda _: 2**60))
    assert all(earlier[1] <= later[0] for earlier, later in pairwise(spans))


def test_slow_items_after_quick_ones_are_shared_out():
    with ThreadPoolExecutor(2) as executor:
        spans = list(run_batch(span, [0] * 3000 + [0.26] * 4, executor=executor, jobs=2))[-4:]
    assert any(later[0] < earlier[1] for earlier, later in pairwise(spans))


def test_results_do_not_wait_for_slow_input():
    received = Event()

    def items():
        yield from range(1000)
        assert received.wait(10)
        yield 1000

    with ThreadPoolExecutor(2) as executor:
        results = run_batch(abs, items(), executor=executor)
        assert list(islice(results, 1000)) == list(range(1000))
        received.set()
        assert list(results) == [1000]


def test_an_error_in_the_input_comes_after_the_results_before_it():
    def items():
        yield from range(5)
        raise InputError("no more")

    with ThreadPoolExecutor(2) as executor:
        results = run_batch(abs, items(), executor=executor)
        assert list(islice(results, 5)) == list(range(5))
        with pytest.raises(InputError, match="no more"):
            next(results)


def test_closing_cancels_waiting_work_and_leaves_the_executor_running():
    started, release = [], Event()

    def work(number):
        started.append(number)
        return number and release.wait(10)

    with ThreadPoolExecutor(1) as executor:
        with closing(run_batch(work, count(), executor=executor)) as results:
            assert next(results) == 0
        release.set()
        assert executor.submit(abs, -1).result() == 1
    assert len(started) <= 2


def test_a_dask_cluster():
    distributed = pytest.importorskip("distributed")
    puzzles = [Puzzle(rows=[2, 0, 1], cols=cols, fleet=[2, 1]) for cols in ([1, 1, 1], [2, 1, 0], [3, 0, 0])] * 20
    settings = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        *results, failure = run_batch(check_unique, [*puzzles, None], executor=client.get_executor())
        drawn = list(run_batch(lambda _: os.urandom(8), [None] * 12, executor=client.get_executor()))
    assert len(set(drawn)) == 12
    assert [result.status for result in results] == ["multiple", "unique", "none"] * 20
    assert isinstance(failure, Failure)


class OddError(Exception):
    """It pickles, but does not unpickle."""

    def __init__(self, first, second):
        super().__init__(f"{first}{second}")


@pytest.fixture(params=["processes", "threads"])
def workers(request, monkeypatch):
    """Keywords for `run_batch` under which no item but the first stays here for being quick."""
    monkeypatch.setattr("bsolve.batch._SHORT_BATCH_SECONDS", 0)
    with ThreadPoolExecutor(2) as executor:
        yield {"jobs": 2} if request.param == "processes" else {"executor": executor}


def test_a_closure_goes_to_workers(monkeypatch):
    monkeypatch.setattr("bsolve.batch._SHORT_BATCH_SECONDS", 0)
    offset = 7
    sums, processes = zip(*run_batch(lambda number: (number + offset, os.getpid()), range(300), jobs=2), strict=True)
    assert sums == tuple(range(7, 307))
    assert processes[-1] != os.getpid()


def test_what_cannot_be_pickled_gives_the_same_results(workers):
    lock = Lock()

    def fail(number):
        raise OddError("no ", number)

    assert list(run_batch(lambda number: lock.locked() or number, range(9), **workers)) == list(range(9))
    assert [next(each) for each in run_batch(lambda n: (n for _ in "x"), range(9), **workers)] == list(range(9))
    assert [str(each.error) for each in run_batch(fail, range(9), **workers)] == [f"no {n}" for n in range(9)]


def test_an_exit_ends_the_batch_wherever_it_runs(workers):
    results = []
    with pytest.raises(SystemExit):
        results.extend(run_batch(lambda item: sys.exit(3) if item == 5 else item, range(9), **workers))
    assert results == [0, 1, 2, 3, 4]


def test_closing_while_workers_send_long_results_ends_them(monkeypatch):
    monkeypatch.setattr("bsolve.batch._SHORT_BATCH_SECONDS", 0)
    with closing(run_batch(lambda _: bytes(10**6), range(20), jobs=2)) as results:
        assert len(list(islice(results, 3))) == 3
    assert not multiprocessing.active_children()


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    monkeypatch.setattr("bsolve.batch.workers.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("bsolve.batch.workers._memory", lambda: 2**40)
    with Workers(128) as pool:
        assert pool.jobs == 61
