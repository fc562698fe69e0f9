"""The tables of `extract_symbols`."""

import pyarrow as pa

from tollens.tables import Table, column

_QUESTION = column("question_id", pa.string(), "The question.")
_PART = column("part", pa.string(), "`context`, an option's letter, or `question`.")
_PLACE = [_QUESTION, _PART, column("sentence", pa.int32(), "The sentence's number in its part.")]


def _span(prefix: str, what: str, *, null: bool = False) -> list[pa.Field]:
    about = f"Offset of {what} in the part's repaired text."
    return [
        column(f"{prefix}start", pa.int32(), about, null=null),
        column(f"{prefix}end", pa.int32(), "Offset just past it.", null=null),
    ]


def _literal(prefix: str, what: str) -> list[pa.Field]:
    return [
        column(f"{prefix}text", pa.string(), f"The positive form of {what}, as worded here."),
        column(f"{prefix}negated", pa.bool_(), "Whether it is denied."),
        column(f"{prefix}symbol_id", pa.int32(), "Its symbol."),
        column(f"{prefix}mention_id", pa.int32(), "Its mention, numbered within the question."),
    ]


SYMBOLS = Table(
    "symbols",
    "One row a symbol. A context and its options share their symbols.",
    [
        _QUESTION,
        column("symbol_id", pa.int32(), "Numbered from zero within the question."),
        column("text", pa.string(), "Its positive form."),
        column("mention_id", pa.int32(), "The mention that gives it its wording."),
        column("individual", pa.string(), "The named individual that it is about, or empty."),
        column("general_id", pa.int32(), "The symbol that says the same of anyone.", null=True),
    ],
)

MENTIONS = Table(
    "mentions",
    "One row an occurrence of a symbol, with its grammar.",
    [
        *_PLACE,
        *_literal("", "the symbol"),
        *_span("", "the words"),
        column(
            "form",
            pa.string(),
            "What the words are: a `clause` with its subject, a finite `predicate` without one, "
            "a `noun` phrase, or another `phrase`.",
        ),
        *_span("verb_", "their finite verb", null=True),
        *_span("negator_", "the word that denies them", null=True),
        column("key", pa.string(), "The normal form by which mentions are merged."),
        column("individual", pa.string(), "The named individual that it is about, or empty."),
        column("predicate_key", pa.string(), "With `individual`: the key without that name."),
        column("subject", pa.string(), "The subject, with a simple pronoun resolved."),
        column("verb", pa.string(), "The finite verb's lemma, or the modal. Empty if verbless."),
        column("rest", pa.string(), "What follows the finite verb in the positive clause."),
        column("tense", pa.string(), "`present`, `past`, or `modal`, which does not inflect."),
        column("agreement", pa.string(), "`singular`, `plural` (also `you`) or `first` (`I`)."),
        column("auxiliary", pa.bool_(), "Whether `not` follows the verb, with no do-support."),
        column("adverb", pa.string(), "What stands between subject and verb, such as `often`."),
        column("variable", pa.bool_(), "Whether the subject stands for anyone or anything."),
        column("denied_subject", pa.string(), "If set, this subject denies it, as `no one`."),
        column("denied_verb", pa.string(), "If set, the modal before `not` in its denial."),
        column("denied_rest", pa.string(), "If set, `rest` as it reads after `not`."),
        column("compound", pa.bool_(), "Whether `not` at the verb would deny only a part of it."),
    ],
)

IMPLICATIONS = Table(
    "implications",
    "One row an implication that the text states.",
    [
        *_PLACE,
        column("implication_id", pa.int32(), "Numbered from zero within the question."),
        *_literal("if_", "the condition"),
        *_literal("then_", "the consequence"),
        column("kind", pa.string(), "`strict`, `causal` or `generic`."),
        column("cue", pa.string(), "The construction that states it, such as `only if`."),
        *_span("", "the whole statement"),
        *_span("cue_", "the cue's words", null=True),
    ],
)

FACTS = Table(
    "facts",
    "One row a literal that the text asserts outright.",
    [*_PLACE, *_literal("", "the symbol")],
)

PARTS = Table(
    "parts",
    "One row a context or an option.",
    [
        _QUESTION,
        _PART,
        column("complete", pa.bool_(), "Whether its implications and facts are all it claims."),
    ],
)

LOGIC_TABLES = (SYMBOLS, MENTIONS, IMPLICATIONS, FACTS, PARTS)
