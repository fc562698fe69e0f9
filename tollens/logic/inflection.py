"""Word forms, from LemmInflect."""

import sys
from functools import cache
from importlib import import_module
from importlib.abc import MetaPathFinder
from types import ModuleType

from tollens.logic.symbols import Agreement

_BE = {
    "present": {"singular": "is", "plural": "are", "first": "am"},
    "past": {"singular": "was", "plural": "were", "first": "was"},
}


class _NoSpacy(MetaPathFinder):
    def find_spec(self, name: str, *_: object) -> None:
        if name == "spacy":
            raise ImportError(name)


@cache
def _lemminflect() -> ModuleType:
    # It imports spaCy if it can, only to add hooks to it, and spaCy imports torch.
    sys.meta_path.insert(0, finder := _NoSpacy())
    try:
        return import_module("lemminflect")
    finally:
        sys.meta_path.remove(finder)


@cache
def inflect(lemma: str, tag: str) -> str:
    """The form of a word that has this Penn Treebank tag."""
    return str(next(iter(_lemminflect().getInflection(lemma, tag)), lemma))


def conjugate(verb: str, tense: str, agreement: Agreement) -> str:
    if tense == "modal":
        return verb
    if verb == "be":
        return _BE[tense][agreement]
    if tense == "past":
        return inflect(verb, "VBD")
    return inflect(verb, "VBZ") if agreement == "singular" else verb


@cache
def is_verb(word: str) -> bool:
    """Whether the word can be a bare infinitive."""
    return word in _lemminflect().getAllLemmas(word, "VERB").get("VERB", ())


@cache
def stem(word: str) -> str:
    """One dictionary form for all the forms of a word, whatever its part of speech."""
    lemmas = [lemma for each in _lemminflect().getAllLemmas(word).values() for lemma in each]
    return str(min(lemmas or [word.removesuffix("s")], key=lambda lemma: (len(lemma), lemma)))
