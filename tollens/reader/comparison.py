"""What spans a data set's readers: seeds, ensembles and paired tests."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tollens.errors import ParamsError
from tollens.reader.examples import is_labelled
from tollens.reader.settings import Compare, FineTune, Reader
from tollens.reader.statistics import estimate, over_seeds, paired
from tollens.reader.subsets import hard, question_types, subsets
from tollens.tables import Row

CHOICE_MEASURES = {"accuracy": "correct"}
SPAN_MEASURES = {"exact_match": "correct", "f1": "f1"}


@dataclass(frozen=True)
class Comparison:
    scores: list[Row]
    differences: list[Row]
    question_types: list[Row]
    ensembles: dict[str, list[Row]]  # PREDICTIONS rows


def group_seeds(readers: Sequence[Reader], defaults: FineTune) -> dict[str, str]:
    """Each variant's system. Those that differ in their seed alone share the first one's name."""
    names: dict[str, str] = {}
    systems = {}
    for reader in readers:
        key = reader.model_dump_json(exclude={"variant", "fine_tune"})
        key += defaults.overridden(reader.fine_tune).model_dump_json(exclude={"seed"})
        systems[reader.variant] = names.setdefault(key, reader.variant)
    return systems


def group_ensembles(
    ensembles: Mapping[str, Sequence[str]], system_of: Mapping[str, str]
) -> dict[str, str]:
    """Each ensemble's system. Those of the same systems' other seeds share the first one's name."""
    names: dict[tuple[str, ...], str] = {}
    return {
        name: names.setdefault(tuple(sorted(system_of[member] for member in members)), name)
        for name, members in ensembles.items()
    }


def ensemble(members: Sequence[Sequence[Row]], questions: Sequence[Row]) -> list[Row]:
    """PREDICTIONS rows from the mean of the members' probabilities."""
    options = {row["question_id"]: row["options"] for row in questions}
    rows = []
    for votes in zip(*members, strict=True):
        first = votes[0]
        if first["prediction"] is None:
            raise ParamsError("compare.ensembles: an ensemble needs questions with options.")
        probabilities = np.mean([vote["probabilities"] for vote in votes], axis=0)
        choice = int(probabilities.argmax())
        rows.append(
            first
            | {
                "prediction": choice,
                "answer": options[first["question_id"]][choice],
                "scores": probabilities.tolist(),
                "probabilities": probabilities.tolist(),
                "correct": None if first["label"] is None else choice == first["label"],
                "truncated": any(vote["truncated"] for vote in votes),
            }
        )
    return rows


def compare(
    questions: Sequence[Row],
    extensions: Sequence[Row],
    predictions: Mapping[str, Sequence[Row]],
    *,
    readers: Sequence[Reader],
    fine_tune: FineTune,
    settings: Compare,
) -> Comparison:
    """`predictions` holds each variant's PREDICTIONS rows."""
    if not readers:
        return Comparison([], [], [], {})
    ensembles = {
        name: ensemble([predictions[member] for member in members], questions)
        for name, members in settings.ensembles.items()
    }
    system_of = group_seeds(readers, fine_tune)
    system_of |= group_ensembles(settings.ensembles, system_of)
    runs = defaultdict(list)
    for name, rows in {**predictions, **ensembles}.items():
        runs[system_of[name]].append({(r["checkpoint"], r["question_id"]): r for r in rows})

    def outcomes(system: str, checkpoint: str, column: str, ids: Sequence[str]) -> np.ndarray:
        """(seeds, questions)"""
        return np.array([[run[checkpoint, i][column] for i in ids] for run in runs[system]], float)

    types = question_types(questions)
    labelled = [row for row in questions if row["split"] != "train" and is_labelled(row)]
    ids = [row["question_id"] for row in labelled]
    members = subsets(questions, (r["question_id"] for r in extensions if r["extension"]), types)
    if blind := next((reader.variant for reader in readers if reader.options_only), None):
        members["hard"] = hard(ids, outcomes(blind, "last", "correct", ids))
    pairs = _pairs(readers, system_of, settings)
    scores, differences = [], []
    for scope, chosen in _scopes(labelled, members):
        for measure, column in (CHOICE_MEASURES if types else SPAN_MEASURES).items():
            key = scope | {"measure": measure}
            for system in runs:
                for checkpoint in ("best", "last"):
                    figures = over_seeds(outcomes(system, checkpoint, column, chosen))
                    scores.append(key | {"system": system, "checkpoint": checkpoint} | figures)
            for system, against in pairs:
                means = (
                    outcomes(name, "last", column, chosen).mean(0) for name in (system, against)
                )
                differences.append(key | {"system": system, "against": against} | paired(*means))
    return Comparison(scores, differences, types, ensembles)


def summarize(comparison: Comparison) -> dict[str, Any]:
    """DVC's metrics: the last checkpoints on whole splits, and the check of the inferred types."""
    metrics: dict[str, Any] = defaultdict(lambda: defaultdict(dict))
    for row in comparison.scores:
        if (row["subset"], row["checkpoint"]) == ("all", "last"):
            figures = {k: row[k] for k in ("value", "low", "high", "spread") if row[k] is not None}
            metrics[row["system"]][row["split"]][row["measure"]] = figures
    for row in comparison.differences:
        if row["subset"] == "all":
            figures = metrics[row["system"]][row["split"]][row["measure"]]
            figures[f"against_{row['against']}"] = {k: row[k] for k in ("difference", "p")}
    if typed := [row for row in comparison.question_types if row["given"]]:
        metrics["inferred_types_right"] = estimate([r["inferred"] == r["given"] for r in typed])
    return metrics


def _pairs(
    readers: Sequence[Reader], system_of: Mapping[str, str], settings: Compare
) -> list[tuple[str, str]]:
    """Each system against the baseline, which by default is the first reader without logic."""
    plain = (reader.variant for reader in readers if reader.is_plain and not reader.options_only)
    baseline = settings.baseline or next(plain, None)
    named = [[name, baseline] for name in system_of if baseline] + settings.pairs
    pairs = dict.fromkeys((system_of[first], system_of[second]) for first, second in named)
    return [(first, second) for first, second in pairs if first != second]


def _scopes(
    labelled: Sequence[Row], members: Mapping[str, set[str]]
) -> Iterator[tuple[Row, list[str]]]:
    for split in dict.fromkeys(row["split"] for row in labelled):
        ids = [row["question_id"] for row in labelled if row["split"] == split]
        for name, subset in members.items():
            if chosen := [i for i in ids if i in subset]:
                yield {"split": split, "subset": name, "questions": len(chosen)}, chosen
