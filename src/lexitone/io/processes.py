"""Cut work into batches, and share those in pure Python among the cores."""

import gc
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, TypeVar

Item = TypeVar("Item")
Batch = TypeVar("Batch")
Result = TypeVar("Result")
BATCHES_BEFORE_FORKING = 3
_work: Callable[[Any], Any]


def usable_cores() -> int:
    """Snakemake and cluster schedulers set OMP_NUM_THREADS to the threads that a job was given."""
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    given = os.environ.get("OMP_NUM_THREADS", "")
    return min(int(given), available) if given.isdigit() and int(given) else available


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    items = iter(items)
    while batch := list(islice(items, size)):
        yield batch


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes many objects and no cycles. The garbage collector would take a fifth of its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle.


def _do(batch: Any) -> Any:
    return _work(batch)


def in_processes(work: Callable[[Batch], Result], batches: Iterable[Batch]) -> Iterator[Result]:
    """The results in order. Workers are forked, so they share the loaded model, and few batches wait at a time."""
    batches, cores = iter(batches), usable_cores()
    yield from map(work, islice(batches, BATCHES_BEFORE_FORKING))
    batches = chain(more := list(islice(batches, 1)), batches)
    if not more or cores == 1 or "fork" not in multiprocessing.get_all_start_methods():
        yield from map(work, batches)
        return
    with ProcessPoolExecutor(cores, multiprocessing.get_context("fork"), _start_worker, (work,)) as pool:
        waiting: deque[Future[Result]] = deque()
        for batch in batches:
            waiting.append(pool.submit(_do, batch))
            if len(waiting) > cores:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
