"""The rows that a workspace's tables hold about a few questions or documents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tollens.errors import FormatError
from tollens.tables import Row, Table


class Lookup:
    """Reads only the row groups that hold a wanted key. A table not yet made has no rows."""

    def __init__(self, workspace: Path, key: str, wanted: Iterable[str]) -> None:
        self.workspace, self.key, self.wanted = workspace, key, set(wanted)
        self.missing: list[str] = []

    def __call__(
        self, table: Table, folder: Path, columns: Sequence[str] | None = None
    ) -> defaultdict[str, list[Row]]:
        """Each wanted key's rows, without the key's column."""
        found: defaultdict[str, list[Row]] = defaultdict(list)
        if not table.path(self.workspace / folder).exists():
            self.missing.append(table.path(folder).as_posix())
            return found
        names = [name for name in columns or table.schema.names if name != self.key]
        with table.open(self.workspace / folder) as file:
            for group in range(file.num_row_groups):
                column = file.read_row_group(group, [self.key]).column(0)
                if self.wanted.isdisjoint(column.unique().to_pylist()):
                    continue
                # Arrow's own filters would import pandas, which takes longer than all of this.
                keys = column.to_pylist()
                places = [place for place, key in enumerate(keys) if key in self.wanted]
                rows = file.read_row_group(group, names)[places[0] : places[-1] + 1].to_pylist()
                for place in places:
                    found[keys[place]].append(rows[place - places[0]])
        return found


@contextmanager
def in_step(dataset: str) -> Iterator[None]:
    """Explain a key that one table or params.yaml has, and another table lacks."""
    try:
        yield
    except KeyError as error:
        raise FormatError(
            f"The tables of `{dataset}` come from different runs, or from other params. "
            "Run `dvc repro` to update them."
        ) from error
