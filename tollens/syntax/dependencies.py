"""Tokens, tags, lemmas, names and one dependency tree for each sentence, from spaCy."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from threadpoolctl import threadpool_limits

from tollens.syntax.constituents import from_dependencies
from tollens.syntax.sentence import Sentence, Token, link
from tollens.syntax.splitting import lead_in

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

BATCH_SIZE = 128
# spaCy's entity types that are not names.
AMOUNTS = {"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"}


def parse(nlp: "Language", texts: Sequence[str]) -> list[Sentence]:
    """Parse sentences whose spacing is repaired, so that no token is whitespace."""
    sentences = []
    # One thread, so that no sum depends on the number of cores.
    with threadpool_limits(1, "blas"):
        for first in range(0, len(texts), BATCH_SIZE):
            batch = texts[first : first + BATCH_SIZE]
            docs = [_tokenized(nlp, text) for text in batch]
            docs = list(nlp.pipe(docs, disable=["ner"]))
            # The recognizer costs as much as the tagger and the parser together.
            if "ner" in nlp.pipe_names and (named := list(filter(_may_hold_a_name, docs))):
                list(nlp.get_pipe("ner").pipe(named))
            sentences += map(_sentence, batch, docs)
    return sentences


def _tokenized(nlp: "Language", text: str) -> "Doc":
    """Bind the parser to one tree for the sentence, and another for a lead-in like `Mayor:`."""
    import numpy as np

    doc = nlp.make_doc(text.replace("\n", " "))
    # Setting `is_sent_start` token by token takes quadratic time.
    offsets = doc.to_array("IDX")
    starts = np.where((offsets == 0) | (offsets == lead_in(text)), 1, -1)
    return doc.from_array(["SENT_START"], starts.astype(np.uint64))


def _may_hold_a_name(doc: "Doc") -> bool:
    return any(
        not token.is_sent_start or (token.tag_ in ("NNP", "NNPS", "JJ") and not token.is_stop)
        for token in doc
        if token.text[0].isupper() and token.text != "I"
    )


def _sentence(text: str, doc: "Doc") -> Sentence:
    body = lead_in(text)
    heads = [token.head.i for token in doc]
    roots = [doc[i] for i, head in enumerate(heads) if head == i]
    root = max(roots, key=lambda t: (t.idx >= body, t.right_edge.i - t.left_edge.i)).i
    tokens = [Token(t.i, t.text, t.idx, t.tag_, t.pos_, t.lemma_, t.dep_, t.ent_type_) for t in doc]
    for token in tokens:
        if heads[token.i] == token.i != root:
            heads[token.i], token.dep = root, "dep"
        if token.entity in AMOUNTS:
            token.entity = ""
    link(tokens, heads)
    return Sentence(0, 0, text, "", tokens, from_dependencies(tokens), "spacy", [])
