"""The verb group of a predicate: its auxiliaries, and the verb that they lead to."""

from dataclasses import replace

from tollens.logic.extraction.grammar.claims.sides import Claim
from tollens.logic.extraction.grammar.structure.verbs import PREVERBAL
from tollens.logic.extraction.lexicon import conjugate, verb_lemma
from tollens.logic.extraction.words import (
    NONFINITE,
    VERBS,
    Word,
    Words,
    added,
    lower_at,
    skip_adverbs,
    tag_at,
)
from tollens.logic.symbols import Tense

IS = added("is", "VBZ", "be")
HAS = added("has", "VBZ", "have")


def is_auxiliary(words: Words, i: int) -> bool:
    word = words[i]
    if word.tag == "MD" or word.lemma == "be":
        return True
    after = skip_adverbs(words, i + 1 + (lower_at(words, i + 1) in PREVERBAL))
    if word.lemma == "have":
        return tag_at(words, after) == "VBN" and words[after].dep != "amod"
    return word.lemma == "do" and tag_at(words, after) in ("VB", "VBP")


def verb_group(claim: Claim) -> int:
    """How much of `rest` is auxiliaries, adverbs and the lexical verb."""
    words, end = [claim.verb, *claim.rest], 0
    while is_auxiliary(words, end):
        after = skip_adverbs(words, end + 1)
        if tag_at(words, after) not in NONFINITE or words[after].dep == "amod":
            break
        end = after
    return end


def as_claim(adverb: Words, words: Words, source: Words) -> Claim:
    finite, *rest = words
    verb = finite
    tense: Tense = "modal" if verb.tag == "MD" else "past" if verb.tag == "VBD" else "present"
    after = skip_adverbs(rest, 0)
    if verb.lemma == "do" and after < len(rest) and _is_supported(rest[after], source):
        adverb, verb, rest = adverb + rest[:after], rest[after], rest[after + 1 :]
        lemma = verb.lemma if verb.tag in VERBS else verb.lower
        text = conjugate(lemma, tense, "singular" if finite.tag == "VBZ" else "plural")
        verb = replace(verb, text=text, lower=text, tag=finite.tag, lemma=lemma, glued=False)
    elif is_auxiliary(words, 0):
        adverb, rest = [], adverb + rest
    return Claim(verb, rest, source, adverb=adverb, tense=tense, finite=finite, form="predicate")


def _is_supported(word: Word, source: Words) -> bool:
    negated = any(each.lower == "not" for each in source[:3])
    return word.tag in ("VB", "VBP") or (negated and verb_lemma(word.lower) == word.lower)


def is_passive(claim: Claim) -> bool:
    group = [claim.verb, *claim.rest[: verb_group(claim)]]
    return group[-1].tag == "VBN" and any(word.lemma == "be" for word in group)
