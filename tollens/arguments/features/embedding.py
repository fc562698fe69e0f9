"""The networks' inputs: made by an embedder, stored as tables, and read back as arrays."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tollens.arguments.graphs import Examples, Graphs, component_keys, pair_keys
from tollens.schemas.arguments import COMPONENT_FEATURES, PAIR_FEATURES
from tollens.tables import Row, Table

EMBEDDER_FILE = "embedder.json"


def write_features(folder: Path, components: Sequence[Row], examples: Examples) -> None:
    pairs = pair_keys(components) if examples.pairs.size else []
    for table, keys, features in (
        (COMPONENT_FEATURES, component_keys(components), examples.components),
        (PAIR_FEATURES, pairs, examples.pairs),
    ):
        table.write(folder, [key | {"features": features[i]} for i, key in enumerate(keys)])


def read_features(folder: Path, components: Sequence[Row]) -> Examples:
    graphs = Graphs.of(components)
    return Examples(
        graphs,
        read_matrix(COMPONENT_FEATURES, folder, "features", len(components)),
        read_matrix(PAIR_FEATURES, folder, "features", len(graphs.source)),
    )


def read_matrix(table: Table, folder: Path, name: str, rows: int) -> NDArray:
    """A column of lists that are all of one length."""
    with table.open(folder) as file:
        values = file.read([name])[name].combine_chunks().flatten().to_numpy()
    return np.reshape(values, (rows, len(values) // max(rows, 1)))
