"""Per-passage work over shards of questions, on this machine's cores or on a Dask cluster.

Row group n of every per-question table holds the rows of shard n, so that a stage keeps only a
few shards in memory, and its bytes don't depend on who computed them.
"""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import pyarrow as pa

from tollens.progress import track
from tollens.tables import Row, Table

Work = Callable[..., Sequence[Sequence[Row]]]


def map_shards(work: Work, folder: Path, inputs: Sequence[Table], outputs: Sequence[Table]) -> None:
    """Write `outputs` from `work(*rows of each input)`, which returns the rows of each output.

    `work` must pickle by name: a function of the library, or a `functools.partial` of one.
    """
    with ExitStack() as stack:
        files = [stack.enter_context(table.open(folder)) for table in inputs]
        writers = [stack.enter_context(table.writer(folder)) for table in outputs]
        count = files[0].num_row_groups
        shards = ([file.read_row_group(n) for file in files] for n in range(count))
        results = _map(partial(_compute, work, outputs), shards, count)
        for tables in track(results, f"{outputs[0].name}, shards", count):
            for writer, table in zip(writers, tables, strict=True):
                writer.write_table(table, row_group_size=max(len(table), 1))


def _compute(work: Work, outputs: Sequence[Table], shard: list[pa.Table]) -> list[pa.Table]:
    results = work(*(table.to_pylist() for table in shard))
    return [table.arrow(rows) for table, rows in zip(outputs, results, strict=True)]


def _map(
    compute: Callable[[list[pa.Table]], list[pa.Table]],
    shards: Iterator[list[pa.Table]],
    count: int,
) -> Iterator[list[pa.Table]]:
    workers = min(int(os.environ.get("TOLLENS_WORKERS", 0)) or os.cpu_count() or 1, count)
    if workers <= 1:
        yield from map(compute, shards)
        return
    with _pool(workers) as pool:
        pending: deque[Future[list[pa.Table]]] = deque()
        for shard in shards:
            pending.append(pool.submit(compute, shard))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


@contextmanager
def _pool(workers: int) -> Iterator[Executor]:
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        yield pool
