"""The table of `build_examples`."""

import pyarrow as pa

from tollens.tables import Table, column

EXAMPLES = Table(
    "examples",
    "One row a question, holding exactly the text that one reader sees.",
    [
        column("question_id", pa.string(), "The question. A drill has its passage's question."),
        column("split", pa.string(), "The question's split, or `drill` for the first round."),
        column("context", pa.string(), "The passage. Empty for `options_only`."),
        column("question", pa.string(), "The question. Empty for `options_only`."),
        column("options", pa.list_(pa.string()), "In letter order. Empty in extractive QA."),
        column("extensions", pa.list_(pa.string()), "One an option; one in extractive QA."),
        column("label", pa.int32(), "Zero-based index of the right option.", null=True),
        column("negative_context", pa.string(), "The contrastive term's passage.", null=True),
        column("negative_extension", pa.string(), "The right option's, under it.", null=True),
        column("answers", pa.list_(pa.string()), "Extractive QA: the accepted answers."),
        column("answer_starts", pa.list_(pa.int32()), "Where each answer starts in `context`."),
    ],
)
