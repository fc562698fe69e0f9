"""Clauses whose verb comes before the subject, as after `only if`."""

from tollens.logic.extraction.grammar.structure.verbs import finite_verbs, head_noun
from tollens.logic.extraction.lexicon import is_noun, verb_lemma
from tollens.logic.extraction.words import (
    ADJECTIVES,
    ADVERBS,
    DETERMINERS,
    FINITE,
    NOMINALS,
    Words,
    skip_adverbs_back,
    tag_at,
    trim,
)


def split_inverted(words: Words) -> tuple[Words, Words] | None:
    """`the sun shines can we go` as `the sun shines` and `we can go`."""
    for i in range(1, len(words) - 2):
        word = words[i]
        if word.tag not in FINITE or not (word.tag == "MD" or word.lemma in ("be", "do", "have")):
            continue
        starts_subject = words[i + 1].tag in NOMINALS | DETERMINERS | ADJECTIVES
        later = [words[i + 1 + k] for k in finite_verbs(words[i + 1 :]).free]
        # A modal or `do` leaves a bare verb after it, which the tagger may take for a finite one.
        supports = word.tag == "MD" or word.lemma == "do"
        last = not any(w.tag == "MD" or w.lemma == "do" or not supports for w in later)
        if starts_subject and last and (main := uninvert(words[i:])):
            return trim(words[:i]), main
    return None


def uninvert(words: Words) -> Words | None:
    """`can we go` as `we can go`."""
    auxiliary, *rest = words
    if tag_at(rest, 1) == "JJ" and rest[1].dep == "nsubj" and is_noun(rest[1].lower):
        # `Can the firm survive`.
        rest[1].tag = "NN"
    head = head_noun(rest)
    if head is None or tag_at(rest, 0) in ADVERBS:
        return None
    if auxiliary.lemma == "be":
        end = head + 1
    else:
        wanted = ("VBN", "VBD") if auxiliary.lemma == "have" else ("VB", "VBP")
        places = [i for i in range(1, len(rest)) if rest[i - 1].lower not in ("to", "the", "a")]
        verbs = [i for i in places if rest[i].tag in wanted]
        if not verbs and auxiliary.lemma != "have":
            verbs = [i for i in places if verb_lemma(rest[i].lower) == rest[i].lower]
        if not verbs:
            return None
        rest[verbs[0]].tag = wanted[0]
        end = skip_adverbs_back(rest, verbs[0] - 1) + 1
    return [*rest[:end], auxiliary, *rest[end:]]
