"""The table of `parse`."""

import pyarrow as pa

from tollens.tables import Table, column

_STRINGS = pa.list_(pa.string())
_INTEGERS = pa.list_(pa.int32())

SENTENCES = Table(
    "sentences",
    "One row a sentence of a context, an option or an extractive question, in the order of the "
    "text. The lists from `words` to `entities` have one item a token.",
    [
        column("question_id", pa.string(), "The question that it belongs to."),
        column("part", pa.string(), "`context`, an option's letter, or `question`."),
        column("sentence", pa.int32(), "Zero-based rank in its part."),
        column("start", pa.int32(), "Offset of its first character in the part's repaired text."),
        column("text", pa.string(), "The sentence, with its spacing repaired."),
        column("space_after", pa.string(), "The whitespace between it and the next sentence."),
        column("words", _STRINGS, "The tokens. Whitespace is never a token."),
        column("starts", _INTEGERS, "Offset of each token in the part's repaired text."),
        column("tags", _STRINGS, "Penn Treebank tags."),
        column("pos", _STRINGS, "Universal parts of speech."),
        column("lemmas", _STRINGS, "Dictionary forms."),
        column("heads", _INTEGERS, "Zero-based index of each token's head. The root has its own."),
        column("deps", _STRINGS, "spaCy's dependency labels."),
        column("entities", _STRINGS, "The type of the name that it is in (`PERSON`), or empty."),
        column("constituent_labels", _STRINGS, "Phrase labels, each parent before its children."),
        column("constituent_starts", _INTEGERS, "Index of each phrase's first token."),
        column("constituent_ends", _INTEGERS, "Index just past each phrase's last token."),
        column("parser", pa.string(), "Where the constituents came from: `benepar` or `spacy`."),
        column(
            "notes",
            _STRINGS,
            "`whitespace_skipped`: a tab, a line break or a run of spaces in it was read as one "
            "space. "
            "`too_long_for_benepar`, `unreadable_for_benepar`: its constituents come from spaCy's "
            "tree instead.",
        ),
    ],
)
