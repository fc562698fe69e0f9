"""Measures for each split, with bootstrap intervals over documents and paired comparisons."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from tollens.arguments.evaluation.measures import Tally
from tollens.arguments.settings import Measure
from tollens.tables import Row

TEST_MEAN = "mean of tests"

# For a split, labelling and measure: the figure itself, then its value in each resample.
Samples = dict[tuple[str, str, str], NDArray]


def resample(
    documents: Sequence[Row], tallies: Iterable[tuple[tuple[str, str], Tally]], settings: Measure
) -> Samples:
    """The same documents and settings give the same resamples, so two models' are paired.

    A document that stands in several splits is drawn for all of them at once.
    """
    names, identity = np.unique([row["document_id"] for row in documents], return_inverse=True)
    random = np.random.default_rng(settings.seed)
    drawn = random.multinomial(len(names), np.full(len(names), 1 / len(names)), settings.resamples)
    weights = np.vstack([np.ones(len(names)), drawn])[:, identity]
    split_of = np.array([row["split"] for row in documents])
    splits = list(dict.fromkeys(split_of.tolist()))
    tests = [split for split in splits if split != "val"]
    samples = {}
    for key, tally in tallies:
        totals = np.zeros((len(documents), tally.counts.shape[1]))
        np.add.at(totals, tally.documents, tally.counts)
        for split in splits:
            samples[split, *key] = tally.score(weights @ (totals * (split_of == split)[:, None]))
        if len(tests) > 1:
            samples[TEST_MEAN, *key] = np.mean([samples[split, *key] for split in tests], axis=0)
    return samples


def score_rows(samples: Samples, baseline: tuple[str, Samples] | None) -> list[Row]:
    rows = []
    for key, values in samples.items():
        gains = values - baseline[1][key] if baseline else np.array([np.nan])
        rows.append(
            dict(zip(("split", "labelling", "measure"), key, strict=True))
            | dict(zip(("value", "low", "high"), _interval(values), strict=True))
            | {"baseline": baseline[0] if baseline else None}
            | dict(zip(("gain", "gain_low", "gain_high"), _interval(gains), strict=True))
        )
    return rows


def as_metrics(rows: Sequence[Row]) -> dict[str, dict[str, float | None]]:
    """The headline figures, under `val` and `test`. Of several test sets, `test` is the mean."""
    splits = {row["split"] for row in rows}
    shown = {"val", TEST_MEAN} if TEST_MEAN in splits else splits
    metrics: dict[str, dict[str, float | None]] = {}
    for row in rows:
        if row["split"] in shown and row["labelling"] == _headline(row["measure"]):
            figures = metrics.setdefault("val" if row["split"] == "val" else "test", {})
            figures[row["measure"]] = row["value"]
    return metrics


def _headline(measure: str) -> str | None:
    """The labelling that stands for a measure. After decoding, a hard rule's says nothing."""
    if measure.startswith("compliance_"):
        return "avg"
    return {"component_f1": "output", "link_f1": "output", "link_alpha": "members"}.get(measure)


def _interval(values: NDArray) -> list[float | None]:
    if np.isnan(values[0]):
        return [None] * 3
    return [round(100 * float(x), 2) for x in (values[0], *np.nanpercentile(values, [2.5, 97.5]))]
