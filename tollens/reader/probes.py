"""Whether a reader's scores follow a passage's logic, whatever its accuracy."""

from collections.abc import Sequence
from typing import Any

from tollens.reader.drills import PAIRS, drill_examples
from tollens.reader.examples import extension_of
from tollens.reader.network.model import Model
from tollens.reader.statistics import estimate, paired
from tollens.tables import Row


def probe_sensitivity(model: Model, examples: Sequence[Row], negatives: Sequence[Row]) -> list[Row]:
    """SENSITIVITY rows, but for `checkpoint`."""
    altered = {(row["question_id"], row["strategy"]): row for row in negatives}
    rows, probes = [], []
    for example in examples:
        key, label = example["question_id"], example["label"]
        negative, rewording = altered.get((key, "logic")), altered.get((key, "rewording"))
        if negative and rewording:
            rows.append(
                {"question_id": key, "split": example["split"], "operation": negative["operation"]}
            )
            alone = example | {"options": [example["options"][label]], "label": 0}
            probes.append(alone | {"extensions": [example["extensions"][label]]})
            probes += [
                alone | {"context": row["context"], "extensions": [extension_of(row, model.recipe)]}
                for row in (negative, rewording)
            ]
    scores = (row["scores"][0] for row in model.predict(probes, model.encode(probes)))
    columns = ("score", "negative_score", "rewording_score")
    return [row | {name: next(scores) for name in columns} for row in rows]


def sensitivity_metrics(rows: Sequence[Row]) -> dict[str, Any]:
    negative = [row["negative_score"] < row["score"] for row in rows]
    rewording = [row["rewording_score"] < row["score"] for row in rows]
    gap = paired(negative, rewording)
    del gap["test"]  # DVC's metrics are numbers
    return {
        "questions": len(rows),
        "falls_under_negative": estimate(negative),
        "falls_under_rewording": estimate(rewording),
        "gap": gap,
    }


def direction_metrics(
    model: Model, examples: Sequence[Row], drills: Sequence[Row]
) -> dict[str, Any] | None:
    """How often the sentence that follows outscores its mirror image. Chance is 50%.

    A passage gives its first drill alone, so that the outcomes are independent.
    """
    first = {row["question_id"]: row for row in reversed(drills)}
    probes = [
        probe
        for example in examples
        if example["question_id"] in first
        for probe in drill_examples(example, first[example["question_id"]])
    ]
    if not probes:
        return None
    scores = [row["scores"] for row in model.predict(probes, model.encode(probes))]
    wins = [0.5 if right == wrong else right > wrong for right, wrong in scores]
    return {"questions": len(probes) // len(PAIRS)} | {
        f"{right}_over_{wrong}": estimate(wins[place :: len(PAIRS)])
        for place, (right, wrong) in enumerate(PAIRS)
    }
