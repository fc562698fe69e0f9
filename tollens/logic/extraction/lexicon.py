"""Word forms from lemminflect's table, read directly since importing it loads spaCy and torch."""

import gzip
import re
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from tollens.logic.symbols import Agreement, Tense

_BE = {
    "present": {"singular": "is", "plural": "are", "first": "am"},
    "past": {"singular": "was", "plural": "were", "first": "was"},
}
# Their forms belong to commoner verbs: `developed`, `putting`, `skied`.
_RARE_VERBS = ("develope", "annexe", "lassoo", "putt", "sky", "tare")
_VOWEL_SOUND = re.compile(r"(?!uni[^nm]|us[eu]|uti|ur[ai]|eu|one\b)[aeiou]|hon[eo]|hour|heir|8")


class Verb(NamedTuple):
    past: str
    participle: str
    gerund: str
    third: str


class _Lexicon(NamedTuple):
    verbs: dict[str, Verb]
    verb_lemmas: dict[str, str]
    singulars: dict[str, str]
    words: set[str]
    nouns: set[str]


@cache
def _lexicon() -> _Lexicon:
    path = distribution("lemminflect").locate_file("lemminflect/resources/infl_lu.csv.gz")
    found = _Lexicon(
        {},
        {},
        {
            "people": "person",
            "means": "means",
            "news": "news",
            "species": "species",
            "series": "series",
        },
        set(),
        set(),
    )
    for line in gzip.decompress(Path(str(path)).read_bytes()).decode().splitlines():
        lemma, kind, *forms = line.split(",")
        found.words.add(lemma)
        if kind == "verb" and len(forms) == len(Verb._fields) and lemma not in _RARE_VERBS:
            past, done, gerund, third = (form.partition("/")[0] for form in forms)
            found.verbs[lemma] = Verb(past, done or past, gerund, third)
            found.verb_lemmas.update(dict.fromkeys("/".join(forms).split("/"), lemma))
        elif kind == "noun":
            found.nouns.add(lemma)
            for plural in forms[0].split("/"):
                if plural != lemma:
                    found.singulars.setdefault(plural, lemma)
    return found


def verb_lemma(word: str) -> str | None:
    """The verb that this lower-case word could be a form of."""
    return word if word in _lexicon().verbs else _lexicon().verb_lemmas.get(word)


def verb_forms(lemma: str) -> Verb:
    if known := _lexicon().verbs.get(lemma):
        return known
    stem = re.sub(r"(?<![aeiou])y$", "ie", lemma)
    past = f"{stem.removesuffix('e')}ed"
    third = f"{stem}es" if re.search(r"([sxzo]|[cs]h)$", stem) else f"{stem}s"
    return Verb(past, past, f"{lemma.removesuffix('e')}ing", third)


def conjugate(lemma: str, tense: Tense, agreement: Agreement) -> str:
    if tense == "modal" or not lemma:
        return lemma
    if lemma == "be":
        return _BE[tense][agreement]
    if tense == "past":
        return verb_forms(lemma).past
    return verb_forms(lemma).third if agreement == "singular" else lemma


def inflect(lemma: str, tag: str) -> str:
    forms = verb_forms(lemma)
    return {"VBN": forms.participle, "VBG": forms.gerund}.get(tag, lemma)


def is_noun(word: str) -> bool:
    return singular(word) in _lexicon().nouns


def is_common(word: str) -> bool:
    """Whether this lower-case word is a form of an ordinary word, and so may be no name."""
    return singular(word) in _lexicon().words or verb_lemma(word) is not None


@lru_cache(maxsize=1 << 16)
def singular(noun: str) -> str:
    """The singular of a plural, in the same case. Anything else is returned as it is."""
    prefix, hyphen, word = noun.rpartition("-")
    lower = word.lower()
    known = _lexicon().singulars.get(lower)
    if known is None:
        known = re.sub(r"(?<=..)(?<![sui])s$", "", re.sub(r"(?<=..)ies$", "y", lower))
    cased = (
        a if a.lower() == b else b for a, b in zip(word.ljust(len(known)), known, strict=False)
    )
    return prefix + hyphen + "".join(cased)


def article(word: str) -> str:
    if word[:2].isupper() and len(word) <= 4:
        return "an" if word[0] in "AEFHILMNORSX" else "a"
    return "an" if _VOWEL_SOUND.match(word.lower()) else "a"
