"""The frozen layers' output, which is the same in every epoch and so is computed once."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from tollens.progress import track
from tollens.reader.network.model import Model
from tollens.reader.network.sequences import Item


def with_states(model: Model, items: Sequence[Item], folder: Path) -> Sequence[Item]:
    """The items, with their trees' `states` in a nameless file in `folder`: they outgrow memory."""
    if not (model.settings.frozen_layers and items):
        return items
    trees = [tree for item in items for tree in item.trees]
    ends = np.cumsum([len(tree) for tree in trees])
    model.eval()
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=folder) as file:
        for tree in track(trees, "frozen layers, sequences", len(trees)):
            file.write(model.frozen_states(tree).data)
        file.flush()
        states = iter(np.split(np.memmap(file, np.float32, "r").reshape(ends[-1], -1), ends[:-1]))
    return [
        replace(item, trees=[replace(tree, states=next(states)) for tree in item.trees])
        for item in items
    ]
