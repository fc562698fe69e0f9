"""Per-passage work over shards of questions, on this machine's cores or on a Dask cluster.

Row group n of every per-question table holds the rows of shard n, so that a stage keeps only a
few shards in memory, and its bytes don't depend on who computed them.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import pyarrow as pa

from tollens.executors import ordered_map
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
        results = ordered_map(partial(_compute, work, outputs), shards, count)
        stack.enter_context(closing(results))
        for tables in track(results, f"{outputs[0].name}, shards", count):
            for writer, table in zip(writers, tables, strict=True):
                writer.write_table(table, row_group_size=max(len(table), 1))


def _compute(work: Work, outputs: Sequence[Table], shard: list[pa.Table]) -> list[pa.Table]:
    results = work(*(table.to_pylist() for table in shard))
    return [table.arrow(rows) for table, rows in zip(outputs, results, strict=True)]
