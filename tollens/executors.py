"""An ordered map in this process, on this machine's cores, or on a Dask cluster."""

import gc
import hashlib
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from tollens.errors import TollensError
from tollens.processes import exit_with_parent, workers

T = TypeVar("T")
R = TypeVar("R")

CONNECT_SECONDS = 30


def ordered_map(
    function: Callable[[T], R], items: Iterator[T], count: int
) -> Generator[R, None, None]:
    if address := os.environ.get("TOLLENS_SCHEDULER"):
        return _on_cluster(function, items, address)
    if count > 1 and (size := min(workers(), count)) > 1:
        return _on_cores(function, items, size)
    return (function(item) for item in items)


def _bounded(
    pool: Executor, function: Callable[[T], R], items: Iterator[T], size: int
) -> Generator[R, None, None]:
    """Unlike `Executor.map`, this reads ahead only enough to keep `size` workers busy."""
    pending: deque[Future[R]] = deque()
    for item in items:
        pending.append(pool.submit(function, item))
        if len(pending) > 2 * size:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _on_cores(
    function: Callable[[T], R], items: Iterator[T], size: int
) -> Generator[R, None, None]:
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start_worker) as pool:
        try:
            yield from _bounded(pool, function, items, size)
        except BrokenExecutor:
            raise TollensError(
                "A worker process died. If memory ran out, set TOLLENS_WORKERS lower."
            ) from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    exit_with_parent()
    # A shard is many small objects that live to its end, and collecting often frees none of them.
    gc.set_threshold(100_000)


def _on_cluster(
    function: Callable[[T], R], items: Iterator[T], address: str
) -> Generator[R, None, None]:
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise TollensError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
            checked = partial(_with_same_code, _code_digest(), function)
            size = sum(client.nthreads().values())
            yield from _bounded(client.get_executor(pure=False), checked, items, size)
        except (TimeoutError, KilledWorker) as error:
            raise TollensError(f"The Dask cluster at {address} failed: {error}") from None


@cache
def _code_digest() -> str:
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.glob("**/*.py")):
        if "template" not in path.relative_to(Path(__file__).parent).parts:
            digest.update(path.read_bytes())
    return digest.hexdigest()


def _with_same_code(digest: str, function: Callable[[T], R], item: T) -> R:
    if _code_digest() != digest:
        raise TollensError(
            "A Dask worker has other tollens code than this workspace. Install the same version "
            "on every worker, and restart them."
        )
    return function(item)
