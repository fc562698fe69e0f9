"""One trained reader on the held-out questions: its answers, its sensitivity and its metrics."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tollens.reader.examples import is_labelled
from tollens.reader.network import storage
from tollens.reader.network.card import read_card
from tollens.reader.network.model import Model
from tollens.reader.probes import direction_metrics, probe_sensitivity, sensitivity_metrics
from tollens.reader.statistics import estimate
from tollens.tables import Row


@dataclass(frozen=True)
class Evaluation:
    predictions: list[Row]
    sensitivity: list[Row]
    metrics: dict[str, Any]


def evaluate(
    folder: Path, examples: Sequence[Row], negatives: Sequence[Row], drills: Sequence[Row]
) -> Evaluation:
    """Score the best checkpoint and the last. Only the best answers unlabelled questions."""
    card = read_card(folder)
    held_out = [row for row in examples if row["split"] not in ("train", "drill")]
    best = _evaluate(storage.load_reader(folder), held_out, negatives, drills)
    if card.last_is_best:
        answered = [row for row in best.predictions if row["correct"] is not None]
        last = Evaluation(answered, best.sensitivity, best.metrics)
    else:
        labelled = [row for row in held_out if is_labelled(row)]
        last = _evaluate(
            storage.load_reader(folder, checkpoint="last"), labelled, negatives, drills
        )
    checkpoints = {"best": best, "last": last}
    metrics: dict[str, Any] = {
        "best_epoch": card.best_epoch,
        "train": {"truncated": card.truncated_in_training},
    }
    for split, rows in _by_split(best.predictions).items():
        metrics[split] = {
            "questions": len(rows),
            "labelled": sum(row["correct"] is not None for row in rows),
            "truncated": sum(row["truncated"] for row in rows),
        } | {name: one.metrics[split] for name, one in checkpoints.items() if split in one.metrics}
    return Evaluation(
        [
            row | {"checkpoint": name}
            for name, one in checkpoints.items()
            for row in one.predictions
        ],
        [
            row | {"checkpoint": name}
            for name, one in checkpoints.items()
            for row in one.sensitivity
        ],
        metrics,
    )


def _evaluate(
    model: Model, examples: Sequence[Row], negatives: Sequence[Row], drills: Sequence[Row]
) -> Evaluation:
    """One checkpoint. Its metrics are by split, and only of splits with labels."""
    predictions = model.predict(examples, model.encode(examples))
    metrics = {
        split: _accuracy(rows)
        for split, rows in _by_split([r for r in predictions if r["correct"] is not None]).items()
    }
    if model.recipe.options_only or model.recipe.extractive:
        return Evaluation(predictions, [], metrics)
    labelled = [row for row in examples if is_labelled(row)]
    sensitivity = probe_sensitivity(model, labelled, negatives)
    for split, rows in _by_split(sensitivity).items():
        metrics[split]["sensitivity"] = sensitivity_metrics(rows)
    for split, rows in _by_split(labelled).items():
        if direction := direction_metrics(model, rows, drills):
            metrics[split]["direction"] = direction
    return Evaluation(predictions, sensitivity, metrics)


def _accuracy(predictions: Sequence[Row]) -> dict[str, Any]:
    correct = estimate([row["correct"] for row in predictions])
    if predictions[0]["f1"] is None:
        return {"accuracy": correct}
    return {"exact_match": correct, "f1": estimate([row["f1"] for row in predictions])}


def _by_split(rows: Sequence[Row]) -> dict[str, list[Row]]:
    splits: dict[str, list[Row]] = {}
    for row in rows:
        splits.setdefault(row["split"], []).append(row)
    return splits
