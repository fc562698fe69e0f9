"""Parquet tables that are checked against their declared schema."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.parquet as pq

from tollens.errors import FormatError
from tollens.files import atomic, check_version

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]

VERSION_KEY = b"tollens.format_version"


def column(name: str, kind: pa.DataType, about: str, *, null: bool = False) -> pa.Field:
    return pa.field(name, kind, nullable=null, metadata={"about": about})


@dataclass(frozen=True)
class Table:
    """A table's declaration. It is stored as `<folder>/<name>.parquet`."""

    name: str
    about: str
    columns: Sequence[pa.Field]
    version: int = 1

    @property
    def schema(self) -> pa.Schema:
        return pa.schema(self.columns, metadata={VERSION_KEY: str(self.version)})

    def path(self, folder: Path) -> Path:
        return folder / f"{self.name}.parquet"

    def arrow(self, rows: Sequence[Row] | pd.DataFrame) -> pa.Table:
        """Convert the rows. A missing, extra or mistyped column is a bug, and raises."""
        schema = self.schema
        names = set(schema.names)
        for keys in (row.keys() for row in rows) if isinstance(rows, Sequence) else [set(rows)]:
            if keys != names:
                raise ValueError(f"{self.name}: wrong columns {sorted(names ^ set(keys))}")
        if isinstance(rows, Sequence):
            table = pa.Table.from_pylist(rows, schema)
        else:
            table = pa.Table.from_pandas(rows, schema, preserve_index=False)
        # Casting is what checks for nulls, and it drops pandas' metadata.
        return table.cast(schema)

    @contextmanager
    def writer(self, folder: Path) -> Iterator[pq.ParquetWriter]:
        with (
            atomic(self.path(folder)) as partial,
            pq.ParquetWriter(partial, self.schema, compression="zstd") as writer,
        ):
            yield writer

    def write(
        self, folder: Path, rows: Sequence[Row] | pd.DataFrame, *, group_size: int | None = None
    ) -> None:
        with self.writer(folder) as writer:
            writer.write_table(self.arrow(rows), row_group_size=group_size)

    def open(self, folder: Path) -> pq.ParquetFile:
        path = self.path(folder)
        try:
            file = pq.ParquetFile(path)
        except (FileNotFoundError, pa.ArrowInvalid) as error:
            raise FormatError(
                f"{path} is missing or damaged. Run `dvc repro` to make it."
            ) from error
        version = (file.schema_arrow.metadata or {}).get(VERSION_KEY)
        if version is None:
            raise FormatError(f"{path} was not written by tollens. Run `dvc repro` to make it.")
        check_version(path, int(version), self.version)
        return file

    def rows(self, folder: Path, *, columns: Sequence[str] | None = None) -> list[Row]:
        with self.open(folder) as file:
            return list(file.read(columns).to_pylist())

    def frame(self, folder: Path, *, columns: Sequence[str] | None = None) -> pd.DataFrame:
        with self.open(folder) as file:
            frame: pd.DataFrame = file.read(columns).to_pandas()
        return frame
