"""Learning curves and the axioms' satisfaction, as a table and as a plot."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from tollens.arguments.learning.objective import data_axioms
from tollens.arguments.learning.training import Trained

PLOT_POINTS = 200


def training_curves(trained: Trained, classes: Sequence[str], rules: Sequence[str]) -> pd.DataFrame:
    """The `training` table."""
    data = data_axioms(classes)
    curves = ["val_link_f1", "loss", *data, *rules]
    kinds = ["score"] * 2 + ["data"] * len(data) + ["rule"] * len(rules)
    frames = []
    for member, history in enumerate(trained.histories):
        epochs = np.tile(np.arange(1, len(history) + 1), len(curves))
        frames.append(
            pd.DataFrame(
                {"member": member, "epoch": epochs, "kept": epochs == trained.best_epochs[member]}
                | {"kind": np.repeat(kinds, len(history)), "curve": np.repeat(curves, len(history))}
                | {"value": history.T.ravel()}
            )
        )
    return pd.concat(frames)


def mean_curves(training: pd.DataFrame) -> str:
    """CSV with each curve's mean over the members that were still training."""
    stride = -(-training["epoch"].max() // PLOT_POINTS)
    thinned = training[(training["epoch"] - 1) % stride == 0]
    means = thinned.groupby(["epoch", "kind", "curve"], sort=False)["value"].mean().unstack([1, 2])
    means.columns = [f"rule_{curve}" if kind == "rule" else curve for kind, curve in means.columns]
    return str(means.to_csv(float_format="%.4f", lineterminator="\n"))
