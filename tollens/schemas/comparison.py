"""The tables of `compare`."""

import pyarrow as pa

from tollens.tables import Table, column

_SYSTEM = column("system", pa.string(), "An ensemble, or a variant along with its other seeds.")
_SCOPE = [
    column("split", pa.string(), "`val`, or the name of a labelled test set."),
    column(
        "subset",
        pa.string(),
        "`all`; `unseen` in training; `extended`, with an extended context; `hard`, which "
        "`options_only` gets wrong; or `type:` and a reasoning type.",
    ),
    column("measure", pa.string(), "`accuracy`, or in extractive QA `exact_match` and `f1`."),
    column("questions", pa.int32(), "How many questions the subset has."),
]
_INTERVAL = [
    column("low", pa.float64(), "The lower end of its 95% interval over questions."),
    column("high", pa.float64(), "The upper end."),
]

SCORES = Table(
    "scores",
    "One row a system, checkpoint, subset of labelled questions and measure.",
    [
        _SYSTEM,
        column("checkpoint", pa.string(), "The `best` epoch by validation, or the `last`."),
        *_SCOPE,
        column("seeds", pa.int32(), "How many runs the figure is the mean of."),
        column("value", pa.float64(), "The figure, in percent."),
        *_INTERVAL,
        column("spread", pa.float64(), "Its standard deviation over several seeds.", null=True),
    ],
)

DIFFERENCES = Table(
    "differences",
    "One row a paired test between two systems' last checkpoints, on one subset and measure.",
    [
        _SYSTEM,
        column("against", pa.string(), "The system that it is compared with."),
        *_SCOPE,
        column("difference", pa.float64(), "`system` minus `against`, in points."),
        *_INTERVAL,
        column(
            "test", pa.string(), "`McNemar` (exact), or `paired t` for means over seeds and F1."
        ),
        column("p", pa.float64(), "Two-sided, and not corrected for the number of tests."),
    ],
)

QUESTION_TYPES = Table(
    "question_types",
    "One row a multiple-choice question, with its reasoning type.",
    [
        column("question_id", pa.string(), "The question."),
        column("split", pa.string(), "Its split."),
        column("question", pa.string(), "Its wording."),
        column("inferred", pa.string(), "The type that the wording suggests."),
        column("given", pa.string(), "The type that the corpus gives, if any.", null=True),
    ],
)
