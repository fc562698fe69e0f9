"""An ordered map in this process, on this machine's cores, or on a Dask cluster."""

import gc
import hashlib
import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from tollens.errors import TollensError
from tollens.processes import exit_with_parent, workers

CONNECT_SECONDS = 30
ITEMS_AHEAD = 2  # for each worker


def ordered_map[T, R](function: Callable[[T], R], items: Iterator[T], count: int) -> Generator[R]:
    if address := os.environ.get("TOLLENS_SCHEDULER"):
        return _on_cluster(function, items, address)
    if count > 1 and (size := min(workers(), count)) > 1:
        return _on_cores(function, items, size)
    return (function(item) for item in items)


def _on_cores[T, R](function: Callable[[T], R], items: Iterator[T], size: int) -> Generator[R]:
    with ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start_worker) as pool:
        try:
            yield from pool.map(function, items, buffersize=ITEMS_AHEAD * size)
        except BrokenExecutor:
            raise TollensError(
                "A worker process died. If memory ran out, set TOLLENS_WORKERS lower."
            ) from None
        except BaseException:
            pool.kill_workers()
            raise


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    exit_with_parent()
    # A shard is many small objects that live to its end, and collecting often frees none of them.
    gc.set_threshold(100_000)


def _on_cluster[T, R](function: Callable[[T], R], items: Iterator[T], address: str) -> Generator[R]:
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
            pool = client.get_executor(pure=False)
            # Dask's own `map` would read every item at once.
            yield from Executor.map(pool, checked, items, buffersize=ITEMS_AHEAD * size)
        except (TimeoutError, KilledWorker) as error:
            raise TollensError(f"The Dask cluster at {address} failed: {error}") from None


@cache
def _code_digest() -> str:
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.glob("**/*.py")):
        if "template" not in path.relative_to(Path(__file__).parent).parts:
            digest.update(path.read_bytes())
    return digest.hexdigest()


def _with_same_code[T, R](digest: str, function: Callable[[T], R], item: T) -> R:
    if _code_digest() != digest:
        raise TollensError(
            "A Dask worker has other tollens code than this workspace. Install the same version "
            "on every worker, and restart them."
        )
    return function(item)
