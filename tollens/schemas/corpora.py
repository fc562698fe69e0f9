"""The tables of `load_questions` and `load_arguments`."""

import pyarrow as pa

from tollens.tables import Table, column

# Questions in a row group, which is the unit of work of the logic stages.
SHARD_SIZE = 256

QUESTIONS = Table(
    "questions",
    "One row a question, in file order.",
    [
        column("question_id", pa.string(), "Unique in the data set."),
        column("split", pa.string(), "`train`, `val`, or the name of a test set."),
        column("context", pa.string(), "The passage, as the file has it."),
        column("question", pa.string(), "The question, as the file has it."),
        column("options", pa.list_(pa.string()), "In letter order. Empty in extractive QA."),
        column("label", pa.int32(), "Zero-based index of the right option.", null=True),
        column("question_type", pa.string(), "The reasoning type, if the file has it.", null=True),
        column("answers", pa.list_(pa.string()), "Extractive QA: the accepted answers."),
        column("answer_starts", pa.list_(pa.int32()), "Where each answer starts in `context`."),
        column("source", pa.string(), "The file's name."),
        column("line", pa.int32(), "The line of the file on which the record starts."),
    ],
)

_DOCUMENT = [
    column("split", pa.string(), "`train`, `val`, or the name of a test set."),
    column("document_id", pa.string(), "The file's name without its ending. Unique in a split."),
]

DOCUMENTS = Table(
    "documents",
    "One row a brat document.",
    [*_DOCUMENT, column("text", pa.string(), "The text, with every line end as one `\\n`.")],
)

COMPONENTS = Table(
    "components",
    "One row an argument component, in the order of the text.",
    [
        *_DOCUMENT,
        column("component_id", pa.string(), "brat's id, such as `T3`."),
        column("position", pa.int32(), "Zero-based rank in its document."),
        column("start", pa.int32(), "Offset of its first character in the document's `text`."),
        column("end", pa.int32(), "Offset just past its last character."),
        column("fragments", pa.string(), "Its offsets as brat writes them: `0 5;9 14`."),
        column("text", pa.string(), "Its text. Fragments are joined with a space."),
        column("label", pa.string(), "Its class, such as `Claim`.", null=True),
        column("brat_type", pa.string(), "Its type in the `.ann` file, such as `MajorClaim`."),
        column("line", pa.int32(), "Its line in the `.ann` file."),
    ],
)

PAIRS = Table(
    "pairs",
    "One row an ordered pair of different components of one document.",
    [
        *_DOCUMENT,
        column("source_id", pa.string(), "The component that a link would leave."),
        column("target_id", pa.string(), "The component that it would reach."),
        column("linked", pa.bool_(), "Whether the corpus has that link."),
        column("source_text", pa.string(), "The source's text."),
        column("target_text", pa.string(), "The target's text."),
    ],
)
