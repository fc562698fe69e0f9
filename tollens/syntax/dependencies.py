"""Tokens, tags, lemmas, names and one dependency tree for each sentence, from spaCy."""

import re
from collections.abc import Sequence

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from threadpoolctl import threadpool_limits

from tollens.syntax.constituents import from_dependencies
from tollens.syntax.sentence import Sentence, Token, link
from tollens.syntax.shortcuts import Form, annotate
from tollens.syntax.splitting import lead_in
from tollens.tables import Row

BATCH_SIZE = 128
# spaCy's entity types that are not names.
AMOUNTS = {"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"}
# A run this long with no space is one token. spaCy would peel it mark by mark, in quadratic time.
LONG_WORD = 200
_LONG_WORD = re.compile(rf"(?<!\S)\S{{{LONG_WORD},}}")


def parse(nlp: Language, texts: Sequence[str]) -> list[Row]:
    """Parse sentences whose spacing is repaired, so that no token is whitespace."""
    rows: list[Row] = []
    # One thread, so that no sum depends on the number of cores.
    with threadpool_limits(1, "blas"):
        for first in range(0, len(texts), BATCH_SIZE):
            batch = texts[first : first + BATCH_SIZE]
            docs = [_tokenized(nlp, text) for text in batch]
            sentences = map(_sentence, batch, docs, annotate(nlp, docs), strict=True)
            rows += (sentence.to_row("", "") for sentence in sentences)
    return rows


def _tokenized(nlp: Language, text: str) -> Doc:
    """Bind the parser to one tree for the sentence, and another for a lead-in like `Mayor:`."""
    doc = nlp.make_doc(_LONG_WORD.sub(lambda run: "x" * len(run[0]), text.replace("\n", " ")))
    # Setting `is_sent_start` token by token takes quadratic time.
    offsets = doc.to_array("IDX")
    starts = np.where((offsets == 0) | (offsets == lead_in(text)), 1, -1)
    return doc.from_array(["SENT_START"], starts.astype(np.uint64))


def _sentence(text: str, doc: Doc, forms: list[Form]) -> Sentence:
    tokens, heads = [], []
    for t, (tag, pos, lemma, dep) in zip(doc, forms, strict=True):
        word = text[t.idx : t.idx + len(t)]
        name = "" if t.ent_type_ in AMOUNTS else t.ent_type_
        lemma = word if len(word) >= LONG_WORD else lemma
        tokens.append(Token(t.i, word, t.idx, tag, pos, lemma, dep, name))
        heads.append(t.head.i)
    body = lead_in(text)
    roots = [doc[i] for i, head in enumerate(heads) if head == i]
    root = max(roots, key=lambda t: (t.idx >= body, t.right_edge.i - t.left_edge.i))
    for loose in roots:
        if loose.i != root.i:
            heads[loose.i], tokens[loose.i].dep = root.i, "dep"
    link(tokens, heads)
    return Sentence(0, 0, text, "", tokens, from_dependencies(tokens), "spacy", [])
