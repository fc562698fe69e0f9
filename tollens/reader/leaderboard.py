"""The file that ReClor's leaderboard takes."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from tollens.files import atomic
from tollens.tables import Row


def write_test_preds(folder: Path, predictions: Iterable[Row]) -> None:
    """The best checkpoint's choice for each question of the `test` split, in file order."""
    choices = [
        row["prediction"]
        for row in predictions
        if (row["split"], row["checkpoint"]) == ("test", "best") and row["prediction"] is not None
    ]
    with atomic(folder / "test_preds.npy") as partial, partial.open("wb") as file:
        np.save(file, np.array(choices, np.int64))
