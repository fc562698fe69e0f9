"""The tables of `evaluate`."""

import pyarrow as pa

from tollens.tables import Table, column

_KEY = [
    column("question_id", pa.string(), "The question."),
    column("split", pa.string(), "`val`, or the name of a test set."),
    column("checkpoint", pa.string(), "The `best` epoch by validation, or the `last`."),
]

PREDICTIONS = Table(
    "predictions",
    "One reader's answers: one row a held-out question and checkpoint, in file order. "
    "Only the best checkpoint answers unlabelled questions.",
    [
        *_KEY,
        column("prediction", pa.int32(), "Zero-based index of the chosen option.", null=True),
        column("answer", pa.string(), "The chosen option's text, or the extracted span."),
        column("scores", pa.list_(pa.float64()), "Each option's score, or the span's."),
        column("probabilities", pa.list_(pa.float64()), "Each option's, or the span's."),
        column("label", pa.int32(), "Zero-based index of the right option.", null=True),
        column("correct", pa.bool_(), "Right option, or exact match, if labelled.", null=True),
        column("f1", pa.float64(), "Extractive QA: SQuAD's word overlap, 0 to 1.", null=True),
        column("truncated", pa.bool_(), "Whether any of its text was cut to `max_length`."),
    ],
)

SENSITIVITY = Table(
    "sensitivity",
    "The right option's score under three passages: one row a checkpoint and held-out question "
    "that has both a logical negative and a rewording.",
    [
        *_KEY,
        column("operation", pa.string(), "The negative's: `delete`, `reverse` or `negate`."),
        column("score", pa.float64(), "Under the real passage."),
        column("negative_score", pa.float64(), "Under the passage whose meaning was changed."),
        column("rewording_score", pa.float64(), "Under the one that keeps its meaning."),
    ],
)
