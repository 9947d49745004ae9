"""An order-preserving, bounded-memory `map` over a process pool."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from queue import Queue
from typing import Any

from tnorm.normalize.errors import WorkerError

_PENDING_ITEMS_PER_WORKER = 4
"""Items submitted in advance, so that the other workers are not idle while one processes a slow item."""

_worker_function: Callable[[Any], Any]
"""In a worker process, the function that is being mapped."""


def map_in_parallel[T, R](function: Callable[[T], R], items: Iterable[T], jobs: int) -> Iterator[R]:
    """Yield `function(item)` for each item, in order, computed in `jobs` worker processes.

    `function` is pickled once per worker, so its caches persist between items. A separate thread consumes
    `items`, so a finished result is yielded even while reading the next item blocks.
    """
    with _block_hangup():
        initializer_arguments = (function, gc.get_threshold())
        pool = ProcessPoolExecutor(jobs, initializer=_initialize_worker, initargs=initializer_arguments)
    futures: Queue[Future[R] | Exception | None] = Queue(jobs * _PENDING_ITEMS_PER_WORKER)
    try:
        threading.Thread(target=_submit_items, args=(pool, items, futures), daemon=True).start()
        while future := futures.get():
            if isinstance(future, Exception):
                raise future
            yield future.result()
    except BrokenExecutor:
        raise WorkerError(
            "a worker process was killed, perhaps for lack of memory; try fewer --jobs"
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _block_hangup() -> Iterator[None]:
    """Block SIGHUP, so that multiprocessing's resource tracker inherits the mask and survives to clean up."""
    with ExitStack() as stack:
        if hasattr(signal, "pthread_sigmask"):
            previous_mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, previous_mask)
        yield


def _submit_items[T, R](
    pool: ProcessPoolExecutor, items: Iterable[T], futures: Queue[Future[R] | Exception | None]
) -> None:
    """Put a future for each item on the queue, then None as the end marker."""
    try:
        for item in items:
            futures.put(pool.submit(_call_worker_function, item))
    except Exception as error:  # The consumer raises it after yielding the earlier results.
        futures.put(error)
    futures.put(None)


def _initialize_worker(function: Callable[[Any], Any], gc_threshold: tuple[int, int, int]) -> None:
    global _worker_function
    _worker_function = function
    gc.set_threshold(*gc_threshold)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent process handles Ctrl-C.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Block until the parent process ends, then exit, so that a killed parent leaves no orphan worker."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call_worker_function(item: object) -> Any:
    return _worker_function(item)
