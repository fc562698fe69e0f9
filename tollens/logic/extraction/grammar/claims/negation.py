"""Take the negation out of a claim, wherever it stands, and leave the claim positive."""

from dataclasses import replace

from tollens.logic.extraction.cues import POSITIVE
from tollens.logic.extraction.grammar.claims.articles import indefinite
from tollens.logic.extraction.grammar.claims.auxiliaries import HAS, is_auxiliary, verb_group
from tollens.logic.extraction.grammar.claims.sides import Claim, Side, leaves, negate
from tollens.logic.extraction.lexicon import conjugate, inflect
from tollens.logic.extraction.words import (
    NONFINITE,
    NOUNS,
    PREPOSITIONS,
    VERBS,
    WH,
    Word,
    Words,
    added,
    cue_at,
    lower_at,
    skip_adverbs,
    spell,
    tag_at,
)
from tollens.logic.symbols import Agreement

_NEARLY = ("almost", "nearly", "virtually", "practically")
_NEGATIVE_PRONOUNS = ("nobody", "no-one", "nothing", "none", "nowhere")


def positive_subject(subject: Words) -> tuple[Words, Word | None]:
    opening, *rest = subject
    if opening.lower == "not" and rest:
        return rest, opening
    if cue_at(subject, 0, "not a negation"):
        return subject, None
    if opening.lower == "no" and lower_at(rest, 0) == "one":
        return [rest[0].respelled("someone"), *rest[1:]], opening
    if opening.lower in _NEGATIVE_PRONOUNS:
        return [opening.respelled(POSITIVE[opening.lower]), *rest], opening
    if opening.lower in ("no", "neither") and rest:
        return [opening.respelled("one" if rest[0].lower == "of" else "some"), *rest], opening
    return subject, None


def without_negators(words: Words, verb: int) -> tuple[Words, Words]:
    """Take out each `not` and `never` that stands among the auxiliaries."""
    words = _with_plain_need(words, verb)
    end = verb
    while tag_at(words, end) in VERBS and (
        is_auxiliary(words, end) or (lower_at(words, end + 1) == "not" and words[end].lemma == "do")
    ):
        end = skip_adverbs(words, end + 1)
    kept: Words = []
    negators: Words = []
    for i, word in enumerate(words[:end]):
        longer = word.lower == "no" and lower_at(words, i + 1) == "longer"
        denies = word.plays("negator") and not cue_at(words, i, "not a negation", "idle")
        # `Is not just`, with nothing after it, is `is unjust`.
        denies = denies or spell(words[i:]) == "not just"
        denies = denies and lower_at(words, i - 1) not in _NEARLY
        if (longer or denies) and not _is_contrast(words, i):
            negators.append(word)
            continue
        kept.append(word.respelled("still") if negators and word.lower == "longer" else word)
    return kept + words[end:], negators


def _with_plain_need(words: Words, verb: int) -> Words:
    """`need not go` as `does not need to go`."""
    if words[verb].lower != "need" or lower_at(words, verb + 1) != "not":
        return words
    need, negator = words[verb].respelled("need", "VB"), words[verb + 1]
    return [
        *words[:verb],
        words[verb].respelled("do", "VBP"),
        negator,
        need,
        added("to", "TO"),
        *words[verb + 2 :],
    ]


def _is_contrast(words: Words, i: int) -> bool:
    """In `is not a fish but a mammal`, `not` denies only the first phrase."""
    rest = words[i + 1 :]
    buts = [k for k, word in enumerate(rest) if word.lower == "but"]
    return bool(buts) and words[i - 1].lemma == "be" and not any(w.tag in VERBS for w in rest)


def take_inner_negation(claim: Claim) -> Word | None:
    """A denial in the verb or its object. `May have no effect` and `can fail to` deny nothing."""
    if claim.verb.lower in ("may", "might"):
        return None
    possible = claim.verb.lower in ("can", "could")
    return (None if possible else _take_lexical_negation(claim)) or _take_negative_object(claim)


def _take_lexical_negation(claim: Claim) -> Word | None:
    """`is unable to`, `fails to`, `lacks`, `is without`."""
    words, end = [claim.verb, *claim.rest], verb_group(claim)
    verb, after = words[end], skip_adverbs(words, end + 1)
    # `Negligently fails to` says more than `does not`.
    manner = any(word.lower.endswith("ly") for word in claim.adverb)
    if (
        not manner
        and cue_at(words, end, "negative verb")
        and tag_at(words, skip_adverbs(words, end + 2)) == "VB"
    ):
        after = skip_adverbs(words, end + 2)
        _replace_verb(claim, end, words[after], words[after + 1 :] + words[end + 2 : after])
    elif verb.plays("lack") and verb.tag != "VBG" and words[end + 1 :]:
        _replace_verb(claim, end, HAS, words[end + 1 :])
    elif verb.lemma == "be" and lower_at(words, after) == "without" and words[after + 1 :]:
        _replace_verb(claim, end, HAS, words[after + 1 :])
        return words[after]
    elif (word := lower_at(words, after)) in POSITIVE and words[after].tag == "JJ":
        claim.rest = [*words[1:after], words[after].respelled(POSITIVE[word]), *words[after + 1 :]]
        return words[after]
    else:
        return None
    return verb


def _replace_verb(claim: Claim, end: int, verb: Word, rest: Words) -> None:
    old = [claim.verb, *claim.rest][end]
    agreement: Agreement = "singular" if old.tag == "VBZ" else "plural"
    text = conjugate(verb.lemma, "past" if old.tag == "VBD" else "present", agreement)
    text = inflect(verb.lemma, old.tag) if old.tag in NONFINITE else text
    new = replace(verb, text=text, lower=text, tag=old.tag, glued=False)
    if end == 0:
        claim.verb, claim.rest = new, rest
    else:
        claim.rest = [*claim.rest[: end - 1], new, *rest]


def _take_negative_object(claim: Claim) -> Word | None:
    """`has no skills`, `gives them nothing`: but not in a phrase that modifies a noun."""
    start = verb_group(claim)
    if raising := cue_at([claim.verb, *claim.rest], start, "raising"):
        start = raising.end
    for i in range(start, len(claim.rest)):
        word, rest = claim.rest[i], claim.rest
        if word.tag in VERBS | WH | {"CC", ","} or (word.tag in PREPOSITIONS and i > start + 1):
            return None
        if word.tag == "IN" and (word.lower == "that" or word.plays("subordinator")):
            return None
        if word.lower in ("with", "for", "at", "by", *_NEARLY) or cue_at(rest, i, "not a negation"):
            return None
        if word.lower == "no" and lower_at(rest, i + 1) == "one":
            claim.rest = [*rest[:i], rest[i + 1].respelled("someone"), *rest[i + 2 :]]
        elif word.lower == "no" and rest[i + 1 :] and not _is_mixed(rest[i + 1 :]):
            claim.rest = [*rest[:i], *indefinite(rest[i + 1 :], counted=False)]
        elif word.lower in _NEGATIVE_PRONOUNS:
            claim.rest = [*rest[:i], word.respelled(POSITIVE[word.lower]), *rest[i + 1 :]]
        else:
            continue
        return word
    return None


def _is_mixed(words: Words) -> bool:
    """As after `no` in `no legs and a tail`."""
    return any(
        word.lower in ("and", "but") and tag_at(words, i + 1) in ("DT", "CD", "RB")
        for i, word in enumerate(words)
    )


def denied_by(side: Side, negator: Word) -> Side:
    for claim in leaves(side):
        claim.negator = negator
        claim.rest = _under(negator, affirmative(claim.rest))
        claim.adverb = _under(negator, affirmative(claim.adverb))
        if claim.verb.lower in ("may", "might") and negator.plays("negator"):
            # `May not come` denies `will certainly come`, and not `may come`.
            claim.denied_verb = claim.verb.lower
            claim.verb = claim.verb.respelled("will")
            claim.rest = [added("certainly", "RB"), *claim.rest]
        elif claim.verb.lower == "must" and negator.plays("negator"):
            # Nor does `must not come` deny `must come`.
            claim.denied_verb, claim.verb = "must", claim.verb.respelled("will")
    return negate(side)


def _under(negator: Word, words: Words) -> Words:
    """`Sometimes does not pay` is the denial of `always pays`."""
    return [
        word.respelled("always")
        if word.lower in ("sometimes", "occasionally") and word.i < negator.i
        else word
        for word in words
    ]


def as_prohibition(side: Side) -> Side:
    """Before `unless`, `may not enter` refuses permission, and is no guess."""
    for claim in leaves(side):
        if claim.denied_verb == "may":
            claim.verb, claim.rest, claim.denied_verb = (
                claim.verb.respelled("may"),
                claim.rest[1:],
                "",
            )
    return side


def opens_own_scope(word: Word) -> bool:
    """Whether an `any` after this word is beyond the reach of a denial before it."""
    return word.lower in ("than", "that", "without") or word.tag in WH


def affirmative(words: Words) -> Words:
    """Without the words that only a denial or a condition allows: `any`, `ever`, `at all`."""
    kept: Words = []
    for i, word in enumerate(words):
        if opens_own_scope(word):
            return kept + words[i:]
        if kept and _ends_at_all(words, i):
            kept.pop()
            continue
        if word.lower in ("ever", "whatsoever", "anymore", "yet") or (
            word.lower == "either" and i + 1 == len(words)
        ):
            continue
        if word.lower == "any" and lower_at(words, i + 1) in ("more", "longer", "further", "less"):
            continue
        chosen = lower_at(words, i + 1) in ("given", "particular", "one")
        negative = word.lower in POSITIVE and word.lower.startswith("any") and not chosen
        kept.append(word.respelled(POSITIVE[word.lower]) if negative else word)
    return kept


def _ends_at_all(words: Words, i: int) -> bool:
    """As in `no use at all`, and not in `at all times`."""
    determiner = tag_at(words, i + 1) in NOUNS | {"JJ", "DT"} or lower_at(words, i + 1) == "of"
    return (lower_at(words, i - 1), words[i].lower) == ("at", "all") and not determiner
