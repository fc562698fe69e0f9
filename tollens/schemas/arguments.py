"""The tables of `embed`, `encode` and `train_ltn`."""

import pyarrow as pa

from tollens.tables import Table, column

DOCUMENT = [
    column("split", pa.string(), "`train`, `val`, or the name of a test set."),
    column("document_id", pa.string(), "The file's name without its ending."),
]
COMPONENT = [
    *DOCUMENT,
    column("component_id", pa.string(), "brat's id, such as `T3`."),
    column("text", pa.string(), "The component's text."),
]
PAIR = [
    *DOCUMENT,
    column("source_id", pa.string(), "The component that a link would leave."),
    column("target_id", pa.string(), "The component that it would reach."),
    column("source_text", pa.string(), "The source's text."),
    column("target_text", pa.string(), "The target's text."),
]
OFFSETS = [
    column("start", pa.int32(), "Offset of its first character in the document's text."),
    column("end", pa.int32(), "Offset just past its last character."),
]

LEXICON = Table(
    "lexicon",
    "One row a word of the vector file that can be a token.",
    [
        column("word", pa.string(), "As the file has it."),
        column("vector", pa.list_(pa.float32()), "Its vector."),
    ],
)

FOUND = Table(
    "found",
    "One row a sentence that the finder takes for a component, outside the training set.",
    [*COMPONENT, *OFFSETS],
)

COMPONENT_FEATURES = Table(
    "component_features",
    "One row a component, with the network's input for it.",
    [*COMPONENT, column("features", pa.list_(pa.float32()), "See docs/arguments.md.")],
)

PAIR_FEATURES = Table(
    "pair_features",
    "One row an ordered pair, with the network's input for it. No rows for the paper's network.",
    [*PAIR, column("features", pa.list_(pa.float32()), "See docs/arguments.md.")],
)

_MEMBERS = column("probabilities", pa.list_(pa.float32()), "By each member, in order.")

CLASS_VOTES = Table(
    "class_votes",
    "One row a component and class, outside the training set.",
    [*COMPONENT, column("label", pa.string(), "The class."), _MEMBERS],
)

LINK_VOTES = Table(
    "link_votes", "One row an ordered pair, outside the training set.", [*PAIR, _MEMBERS]
)

TRAINING = Table(
    "training",
    "One row a member, epoch and curve.",
    [
        column("member", pa.int32(), "Zero-based."),
        column("epoch", pa.int32(), "From 1 to the member's last."),
        column("kept", pa.bool_(), "Whether the model has the member's weights from this epoch."),
        column("kind", pa.string(), "`score`, `data` for a data axiom, or `rule`."),
        column("curve", pa.string(), "`val_link_f1`, `loss`, or the axiom's name."),
        column("value", pa.float32(), "For an axiom, its satisfaction in training, with dropout."),
    ],
)
