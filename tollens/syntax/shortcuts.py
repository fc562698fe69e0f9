"""What spaCy's English pipelines give, in a third of the time, by calling their parts directly."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.matcher import Matcher
from spacy.pipeline import AttributeRuler, TrainablePipe
from spacy.tokens import Doc

# The parts of `en_core_web_sm`, `md` and `lg`.
FACTORIES = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer", "ner"]
# All that the lemmatizer, or a rule on `_LOCAL` attributes, can know of a token.
_KEY = ["ORTH", "TAG", "DEP"]
_LOCAL = {*_KEY, "LOWER", "IS_SPACE"}


class Form(NamedTuple):
    tag: str
    pos: str
    lemma: str
    dep: str


def annotate(nlp: Language, docs: list[Doc]) -> list[list[Form]]:
    """Give the docs their trees and entities, and return each token's form."""
    if [nlp.get_pipe_meta(name).factory for name in nlp.pipe_names] != FACTORIES:
        return [_forms(doc) for doc in nlp.pipe(docs)]
    embedder, tagger, parser, _, _, recognizer = (pipe for _, pipe in nlp.pipeline)
    _step_through(parser, list(tagger.pipe(embedder.pipe(docs))))
    # The recognizer costs as much as the tagger and the parser together.
    if named := list(filter(_may_hold_a_name, docs)):
        _step_through(recognizer, named)
    return _rules(nlp)(docs)


def _step_through(parser: TrainablePipe, docs: list[Doc]) -> None:
    """spaCy's own loop lets go of the GIL, and spends most of its time taking it back."""
    states = parser.moves.init_batch(docs)
    model = parser.model.predict(docs)
    pending = [state for state in states if not state.is_final()]
    while pending:
        pending = parser.transition_states(pending, model.predict(pending))
    model.clear_memory()
    parser.set_annotations(docs, states)


def _may_hold_a_name(doc: Doc) -> bool:
    return any(
        not token.is_sent_start or (token.tag_ in ("NNP", "NNPS", "JJ") and not token.is_stop)
        for token in doc
        if token.text[0].isupper() and token.text != "I"
    )


def _forms(doc: Doc) -> list[Form]:
    return [Form(token.tag_, token.pos_, token.lemma_, token.dep_) for token in doc]


class _Rules:
    """The attribute ruler and the lemmatizer, run once for each distinct word, tag and label.

    A few rules see more than that, as for `let's`. A sentence that meets one takes the long way.
    """

    def __init__(self, nlp: Language) -> None:
        self.vocab = nlp.vocab
        self.ruler, self.lemmatizer = (pipe for _, pipe in nlp.pipeline[3:5])
        self.local, self.wider = AttributeRuler(nlp.vocab), Matcher(nlp.vocab)
        for rule in self.ruler.patterns:
            if all(len(each) == 1 and each[0].keys() <= _LOCAL for each in rule["patterns"]):
                self.local.add(**rule)
            else:
                self.wider.add("wider", rule["patterns"])
        # The lemmatizer would search these lists from end to end for each new word.
        index = self.lemmatizer.lookups.get_table("lemma_index", {})
        for pos, lemmas in list(index.items()):
            index[pos] = set(lemmas)
        self.known: dict[tuple[int, ...], Form] = {}

    def __call__(self, docs: Sequence[Doc]) -> list[list[Form]]:
        keys = [list(map(tuple, doc.to_array(_KEY).tolist())) for doc in docs]
        if new := list({key for each in keys for key in each if key not in self.known}):
            words = Doc(self.vocab, [self.vocab.strings[key[0]] for key in new])
            words.from_array(_KEY[1:], np.array([key[1:] for key in new], np.uint64))
            self.known.update(zip(new, _forms(self.lemmatizer(self.local(words))), strict=True))
        return [
            _forms(self.lemmatizer(self.ruler(doc)))
            if self.wider(doc, allow_missing=True)
            else [self.known[key] for key in each]
            for doc, each in zip(docs, keys, strict=True)
        ]


_rules = cache(_Rules)
