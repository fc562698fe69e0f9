"""The sets of questions on which accuracy is reported."""

from collections.abc import Iterable, Sequence

import numpy as np

from tollens.reader.question_types import infer_type
from tollens.tables import Row


def question_types(questions: Sequence[Row]) -> list[Row]:
    """QUESTION_TYPES rows."""
    return [
        {key: row[key] for key in ("question_id", "split", "question")}
        | {"inferred": infer_type(row["question"]), "given": row["question_type"]}
        for row in questions
        if row["options"]
    ]


def subsets(
    questions: Sequence[Row], extended: Iterable[str], types: Sequence[Row]
) -> dict[str, set[str]]:
    """Ids by the subset's name. `extended` has those of the questions with an extended context."""

    def content(row: Row) -> tuple[str, ...]:
        return row["context"], row["question"], *sorted(row["options"])

    trained = {content(row) for row in questions if row["split"] == "train"}
    found = {
        "all": {row["question_id"] for row in questions},
        "unseen": {row["question_id"] for row in questions if content(row) not in trained},
        "extended": set(extended),
    }
    for name, key in sorted((r["given"] or r["inferred"], r["question_id"]) for r in types):
        found.setdefault(f"type:{name}", set()).add(key)
    return found


def hard(ids: Sequence[str], options_only: np.ndarray) -> set[str]:
    """Those that most seeds get wrong from the options alone. Outcomes are (seeds, questions)."""
    return {key for key, share in zip(ids, options_only.mean(0), strict=True) if share < 0.5}
