"""The tables of `extend_logic`, `verbalize` and `build_negatives`."""

import pyarrow as pa

from tollens.tables import Table, column

_QUESTION = column("question_id", pa.string(), "The question.")
_OPTION = column("part", pa.string(), "The option's letter, or `question` in extractive QA.")
_KIND = column("kind", pa.string(), "The weakest premise's kind: `strict`, `causal` or `generic`.")
_PREMISES = column("premises", pa.list_(pa.int32()), "The `implication_id` of each step.")
_VERDICT = [
    column("verdict", pa.string(), "`proved`, `refuted` or `neither`, by strict implications."),
    column("proof", pa.string(), "The verdict's proof, a line for each claim. Empty if none."),
]
_DERIVED_ID = column("derived_id", pa.int32(), "Rank among its passage's, shortest proof first.")
_SENTENCE = column("sentence", pa.string(), "The implication as an If-Then sentence.")
_DERIVED = [
    _DERIVED_ID,
    column("if_symbol", pa.int32(), "The condition's symbol."),
    column("if_negated", pa.bool_(), "Whether the condition is that symbol's negation."),
    column("if_text", pa.string(), "That symbol's text, in its positive form."),
    column("then_symbol", pa.int32(), "The result's symbol."),
    column("then_negated", pa.bool_(), "Whether the result is that symbol's negation."),
    column("then_text", pa.string(), "That symbol's text, in its positive form."),
    _KIND,
]

DERIVED = Table(
    "derived",
    "One row an implication that follows from a passage and isn't stated in it.",
    [
        _QUESTION,
        *_DERIVED,
        _PREMISES,
        column("contraposed", pa.list_(pa.bool_()), "Whether each step is a contrapositive."),
        column("proof", pa.string(), "The shortest proof, as a chain of literals."),
    ],
)

FORCED = Table(
    "forced",
    "One row a symbol whose value a passage's implications fix. It has no derived implications.",
    [
        _QUESTION,
        column("symbol_id", pa.int32(), "The symbol."),
        column("text", pa.string(), "Its text, in its positive form."),
        column("value", pa.string(), "`true`, `false`, or `contradiction` if it is both."),
        _KIND,
        _PREMISES,
        column("proof", pa.string(), "The chain from the other value to this one, or both chains."),
    ],
)

VERDICTS = Table(
    "verdicts",
    "One row an option: whether the passage's strict implications settle it.",
    [
        _QUESTION,
        _OPTION,
        column("text", pa.string(), "The option, as the file has it."),
        *_VERDICT,
        column("reason", pa.string(), "Why the verdict is `neither`. Empty otherwise."),
        _PREMISES,
    ],
)

VERBALIZED = Table(
    "verbalized",
    "One row a derived implication, in English.",
    [_QUESTION, *_DERIVED, _SENTENCE],
)

RELATED = Table(
    "related",
    "One row a sentence of an option's extended context.",
    [
        _QUESTION,
        _OPTION,
        column("rank", pa.int32(), "Zero for the most relevant."),
        column("relevance", pa.float64(), "How much it shares with the option, from 0 to 3."),
        _DERIVED_ID,
        _SENTENCE,
    ],
)

EXTENSIONS = Table(
    "extensions",
    "One row an option, with the extended context that the reader gets after `[EXT]`.",
    [
        _QUESTION,
        _OPTION,
        column("extension", pa.string(), "The extended context. Empty if nothing is related."),
        *_VERDICT,
    ],
)

DRILLS = Table(
    "drills",
    "One row a strict or generic implication A → B of a passage, whose converse does not follow.",
    [
        _QUESTION,
        column("restated", pa.string(), "A → B, as an If-Then sentence."),
        column("contrapositive", pa.string(), "¬B → ¬A, which means the same."),
        column("converse", pa.string(), "B → A, which does not follow."),
        column("inverse", pa.string(), "¬A → ¬B, which does not follow."),
    ],
)

DONORS = Table(
    "donors",
    "One row a question, with the other passage drawn as its `random_context`, if it has one.",
    [
        _QUESTION,
        column("donor_id", pa.string(), "The question whose passage was drawn.", null=True),
        column("context", pa.string(), "That passage, with its spacing repaired."),
        column("extension", pa.string(), "The right option's extended context under it."),
    ],
)

NEGATIVES = Table(
    "negatives",
    "Altered passages of labelled multiple-choice questions: at most one row a strategy.",
    [
        _QUESTION,
        column(
            "strategy",
            pa.string(),
            "`logic`, `random_context`, `random_deletion`, or `rewording` (the same meaning).",
        ),
        column(
            "operation",
            pa.string(),
            "For `logic`: `delete`, `reverse` or `negate`. For `rewording`: `contrapose` or "
            "`synonym`. For `random_context`, `replace`, and for `random_deletion`, `delete`.",
        ),
        column("context", pa.string(), "The whole altered passage, with its spacing repaired."),
        column("extension", pa.string(), "The right option's extended context under it."),
        column("verdict", pa.string(), "The right option's verdict under it."),
        column("sentence", pa.int32(), "The number of the sentence that was altered.", null=True),
        column("before", pa.string(), "That sentence. Empty for `random_context`."),
        column("after", pa.string(), "What stands in its place. Empty if it was deleted."),
    ],
)

EXTEND_TABLES = (DERIVED, FORCED, VERDICTS)
VERBALIZE_TABLES = (VERBALIZED, RELATED, EXTENSIONS, DRILLS)
