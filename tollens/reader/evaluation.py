"""One trained reader on the held-out questions: its answers, its sensitivity and its metrics."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tollens.reader import storage
from tollens.reader.model import Model
from tollens.reader.statistics import estimate, paired
from tollens.tables import Row

CHECKPOINTS: tuple[storage.Checkpoint, ...] = ("best", "last")


def evaluate(
    folder: Path, examples: Sequence[Row], negatives: Sequence[Row]
) -> tuple[list[Row], list[Row], dict[str, Any]]:
    """PREDICTIONS rows, SENSITIVITY rows and metrics."""
    card = storage.read_card(folder)
    held_out = [row for row in examples if row["split"] not in ("train", "drill")]
    labelled = [row for row in held_out if row["label"] is not None or row["answers"]]
    best = _answer(storage.load(folder), held_out, negatives)
    if card.best_epoch == card.fine_tune.epochs:
        last = [row for row in best[0] if row["correct"] is not None], best[1]
    else:
        last = _answer(storage.load(folder, checkpoint="last"), labelled, negatives)
    predictions, sensitivity = (
        [
            row | {"checkpoint": name}
            for name, rows in zip(CHECKPOINTS, tables, strict=True)
            for row in rows
        ]
        for tables in zip(best, last, strict=True)
    )
    metrics: dict[str, Any] = {
        "best_epoch": card.best_epoch,
        "train": {"truncated": card.truncated_in_training},
    }
    for split in dict.fromkeys(row["split"] for row in held_out):
        metrics[split] = _metrics(
            _having(predictions, split=split), _having(sensitivity, split=split)
        )
    return predictions, sensitivity, metrics


def _answer(
    model: Model, examples: Sequence[Row], negatives: Sequence[Row]
) -> tuple[list[Row], list[Row]]:
    predictions = model.predict(examples, model.encode(examples))
    altered = {(row["question_id"], row["strategy"]): row for row in negatives}
    sensitivity, probes = [], []
    for example, prediction in zip(examples, predictions, strict=True):
        pair = [altered.get((example["question_id"], name)) for name in ("logic", "rewording")]
        if pair[0] and pair[1] and not model.recipe.options_only:
            probes += [_probe(example, row, model) for row in (pair[0], pair[1])]
            sensitivity.append(
                {
                    "question_id": example["question_id"],
                    "split": example["split"],
                    "operation": pair[0]["operation"],
                    "score": prediction["scores"][example["label"]],
                }
            )
    scores = (row["scores"][0] for row in model.predict(probes, model.encode(probes)))
    for row in sensitivity:
        row |= {"negative_score": next(scores), "rewording_score": next(scores)}
    return predictions, sensitivity


def _probe(example: Row, altered: Row, model: Model) -> Row:
    """The right option alone, under an altered passage."""
    return example | {
        "context": altered["context"],
        "options": [example["options"][example["label"]]],
        "extensions": [altered["extension"] if model.recipe.extension else ""],
        "label": 0,
    }


def _metrics(predictions: list[Row], sensitivity: list[Row]) -> dict[str, Any]:
    answers = _having(predictions, checkpoint="best")
    metrics: dict[str, Any] = {
        "questions": len(answers),
        "labelled": sum(row["correct"] is not None for row in answers),
        "truncated": sum(row["truncated"] for row in answers),
    }
    for checkpoint in CHECKPOINTS if metrics["labelled"] else ():
        rows = [r for r in _having(predictions, checkpoint=checkpoint) if r["correct"] is not None]
        correct = estimate([row["correct"] for row in rows])
        if rows[0]["f1"] is None:
            metrics[checkpoint] = {"accuracy": correct}
        else:
            metrics[checkpoint] = {"exact_match": correct, "f1": estimate([r["f1"] for r in rows])}
        if probed := _having(sensitivity, checkpoint=checkpoint):
            negative = [row["negative_score"] < row["score"] for row in probed]
            rewording = [row["rewording_score"] < row["score"] for row in probed]
            gap = paired(negative, rewording)
            del gap["test"]  # DVC's metrics are numbers
            metrics[checkpoint]["sensitivity"] = {
                "questions": len(probed),
                "falls_under_negative": estimate(negative),
                "falls_under_rewording": estimate(rewording),
                "gap": gap,
            }
    return metrics


def _having(rows: Sequence[Row], **values: str) -> list[Row]:
    return [row for row in rows if values.items() <= row.items()]
