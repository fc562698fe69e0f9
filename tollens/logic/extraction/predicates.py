"""Predicates and clauses as claims, with the negation taken out of them."""

from dataclasses import replace

from tollens.logic.extraction import coordination
from tollens.logic.extraction.claims import Claim, Junction, Side, first, leaves, negate
from tollens.logic.extraction.coordination import Conjuncts
from tollens.logic.extraction.cues import POSITIVE
from tollens.logic.extraction.frames import frame_of
from tollens.logic.extraction.lexicon import article, conjugate, inflect, verb_lemma
from tollens.logic.extraction.structure import (
    force_verb,
    head_noun,
    is_imperative,
    opening_phrase,
    strip_discourse,
    subject_end,
    without_asides,
)
from tollens.logic.extraction.words import (
    ADVERBS,
    FINITE,
    NONFINITE,
    NOUNS,
    PLURALS,
    PREPOSITIONS,
    VERBS,
    WH,
    Word,
    Words,
    added,
    cue_at,
    lower_at,
    skip_adverbs,
    tag_at,
    trim,
    without_cues,
)
from tollens.logic.symbols import Tense

IS = added("is", "VBZ", "be")
HAS = added("has", "VBZ", "have")
_PREVERBAL = ("either", "neither", "both", "all", "each")
_NEGATIVE_PRONOUNS = ("nobody", "no-one", "nothing", "none", "nowhere")


def clause(words: Words) -> Side | None:
    """A clause with a subject, or several joined by `and` or `or`."""
    words = strip_discourse(words)
    if len(words) < 2:
        return None
    if frame := frame_of(words):
        if frame.stance != "reported" and (inner := clause(words[frame.start :])):
            return negate(inner) if frame.stance == "denied" else inner
    if found := coordination.clauses(words):
        parts = [clause(part[part[0].lower in ("if", "that", "when") :]) for part in found.parts]
        if junction := _junction(found, parts):
            return junction
    opening, words = opening_phrase(words)
    if is_imperative(words):
        side = with_subject([added("you", "PRP")], words[words[0].lower == "please" :])
    elif (verb := force_verb(words)) is not None:
        end = subject_end(words, verb)
        side = with_subject(without_asides(words[:end]), words[end:])
    else:
        return None
    return side and extended(side, opening)


def extended(side: Side, phrase: Words) -> Side:
    for claim in leaves(side):
        claim.rest = claim.rest + phrase
        if claim.wording:
            claim.wording = claim.wording + phrase
    return side


def _junction(found: Conjuncts, parts: list[Side | None]) -> Junction | None:
    sides = [part for part in parts if part is not None]
    return Junction(found.connective, sides, found.denied) if len(sides) == len(parts) else None


def with_subject(subject: Words, words: Words) -> Side | None:
    source = subject + words
    subject = trim(without_cues(subject, "filler"))
    if not subject:
        return None
    if found := coordination.subjects(subject, words):
        return _junction(found, [with_subject(part, words) for part in found.parts])
    side = predicate(words)
    if side is None:
        return None
    opening = first(side).source[:1]
    positive, negator = _positive_subject(subject)
    for claim in leaves(side):
        claim.subject = claim.about = positive
        if claim.source[:1] in (opening, words[:1]):
            claim.source, claim.form = subject + claim.source, "clause"
    if negator is None:
        return side
    if isinstance(side, Junction) or side.negated:
        # `Nobody swims and flies` and `nobody doesn't swim` don't distribute.
        side = _claim([], words[skip_adverbs(words, 0) :], source)
        side.subject = side.about = positive
    return _denied(side, negator)


def _positive_subject(subject: Words) -> tuple[Words, Word | None]:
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


def nonfinite(words: Words) -> Side | None:
    """`to pass the test`, `passing the test`, `approved`, `young`: as a present-tense predicate."""
    negator = words[0] if lower_at(words, 0) in ("not", "never") else None
    words = words[negator is not None :]
    words = words[lower_at(words, 0) == "to" :]
    start = skip_adverbs(words, int(lower_at(words, 0) in _PREVERBAL))
    if start >= len(words):
        return None
    if found := coordination.bare_predicates(words):
        side: Side | None = _junction(found, [nonfinite(part) for part in found.parts])
    elif words[start].tag in ("VB", "VBG", "VBP"):
        verb = replace(words[start], tag="VBP")
        verb.lemma = verb_lemma(verb.lower) or verb.lemma
        side = predicate([*words[:start], verb, *words[start + 1 :]])
    else:
        side = predicate([IS, *words])
    for claim in leaves(side) if side else ():
        claim.form, claim.finite = "phrase", None
    return (side and negator and _denied(side, negator)) or side


def predicate(words: Words) -> Side | None:
    """A finite verb with what belongs to it, or several of them."""
    words = without_asides(without_cues(strip_commas(words), "filler"), trailing=True)
    if found := coordination.finite_predicates(words):
        if junction := _junction(found, [predicate(part) for part in found.parts]):
            return junction
    start = 0
    while tag_at(words, start) in ADVERBS or lower_at(words, start) in _PREVERBAL:
        start += 1
    if tag_at(words, start) not in VERBS:
        return None
    source = words
    words, negators = _without_negators(words, start)
    side = _positive_predicate(words, source)
    for negator in negators:
        side = _denied(side, negator)
    return side


def strip_commas(words: Words) -> Words:
    """Without an aside between the auxiliary and its verb."""
    words = trim(words)
    if lower_at(words, 1) == "," and words[0].tag in FINITE:
        end = next((i for i in range(2, len(words)) if words[i].lower == ","), None)
        if end is not None:
            return [words[0], *words[end + 1 :], *strip_discourse([*words[2 : end + 1]])]
    return words


def _is_auxiliary(words: Words, i: int) -> bool:
    word = words[i]
    if word.tag == "MD" or word.lemma == "be":
        return True
    after = skip_adverbs(words, i + 1 + (lower_at(words, i + 1) in _PREVERBAL))
    if word.lemma == "have":
        return tag_at(words, after) == "VBN" and words[after].dep != "amod"
    return word.lemma == "do" and tag_at(words, after) in ("VB", "VBP")


def _without_negators(words: Words, verb: int) -> tuple[Words, Words]:
    """Take out each `not` and `never` that stands among the auxiliaries."""
    end = verb
    while tag_at(words, end) in VERBS and (
        _is_auxiliary(words, end)
        or (lower_at(words, end + 1) == "not" and words[end].lemma == "do")
    ):
        end = skip_adverbs(words, end + 1)
    kept: Words = []
    negators: Words = []
    for i, word in enumerate(words[:end]):
        longer = word.lower == "no" and lower_at(words, i + 1) == "longer"
        contrast = _is_contrast(words, i)
        if longer or (word.plays("negator") and not cue_at(words, i, "not a negation", "idle")):
            if not contrast:
                negators.append(word)
                continue
        kept.append(word.respelled("still") if negators and word.lower == "longer" else word)
    return kept + words[end:], negators


def _is_contrast(words: Words, i: int) -> bool:
    """In `is not a fish but a mammal`, `not` denies only the first phrase."""
    rest = words[i + 1 :]
    buts = [k for k, word in enumerate(rest) if word.lower == "but"]
    return bool(buts) and words[i - 1].lemma == "be" and not any(w.tag in VERBS for w in rest)


def _positive_predicate(words: Words, source: Words) -> Side:
    start = next(i for i, word in enumerate(words) if word.tag in VERBS)
    adverb = [word for word in words[:start] if word.lower not in _PREVERBAL]
    verb, *rest = words = words[start:]
    if _is_auxiliary(words, 0) and (found := coordination.bare_predicates(rest)):
        parts = [predicate([*adverb, verb, *part]) for part in found.parts]
        if junction := _junction(found, parts):
            for claim in leaves(junction):
                own = [word for word in claim.source if word is not verb]
                claim.source = (
                    [*source[: source.index(verb)], verb, *own]
                    if claim is first(junction) and verb in source
                    else own or source
                )
            return junction
    claim = _claim(adverb, words, source)
    negator = _take_lexical_negation(claim) or _take_negative_object(claim)
    side = _split_complement(claim)
    return _denied(side, negator) if negator else side


def _claim(adverb: Words, words: Words, source: Words) -> Claim:
    finite, *rest = words
    verb = finite
    tense: Tense = "modal" if verb.tag == "MD" else "past" if verb.tag == "VBD" else "present"
    after = skip_adverbs(rest, 0)
    if verb.lemma == "do" and after < len(rest) and _is_supported(rest[after], source):
        adverb, verb, rest = adverb + rest[:after], rest[after], rest[after + 1 :]
        lemma = verb.lemma if verb.tag in VERBS else verb.lower
        text = conjugate(lemma, tense, "singular" if finite.tag == "VBZ" else "plural")
        verb = replace(verb, text=text, lower=text, tag=finite.tag, lemma=lemma, glued=False)
    elif _is_auxiliary(words, 0):
        adverb, rest = [], adverb + rest
    return Claim(verb, rest, source, adverb=adverb, tense=tense, finite=finite, form="predicate")


def _is_supported(word: Word, source: Words) -> bool:
    negated = any(each.lower == "not" for each in source[:3])
    return word.tag in ("VB", "VBP") or (negated and verb_lemma(word.lower) == word.lower)


def verb_group(claim: Claim) -> int:
    """How much of `rest` is auxiliaries, adverbs and the lexical verb."""
    words, end = [claim.verb, *claim.rest], 0
    while _is_auxiliary(words, end):
        after = skip_adverbs(words, end + 1)
        if tag_at(words, after) not in NONFINITE or words[after].dep == "amod":
            break
        end = after
    return end


def _take_lexical_negation(claim: Claim) -> Word | None:
    """`is unable to`, `fails to`, `lacks`, `is without`."""
    words, end = [claim.verb, *claim.rest], verb_group(claim)
    verb, after = words[end], skip_adverbs(words, end + 1)
    if cue_at(words, end, "negative verb") and tag_at(words, skip_adverbs(words, end + 2)) == "VB":
        after = skip_adverbs(words, end + 2)
        _replace_verb(claim, end, words[after], words[after + 1 :] + words[end + 2 : after])
    elif verb.plays("lack") and verb.tag != "VBG" and words[end + 1 :]:
        _replace_verb(claim, end, HAS, words[end + 1 :])
    elif verb.lemma == "be" and lower_at(words, after) == "without" and words[after + 1 :]:
        _replace_verb(claim, end, HAS, words[after + 1 :])
        return words[after]
    elif (word := lower_at(words, after)) in POSITIVE and words[after].tag == "JJ":
        if lower_at(words, after + 1) not in ("to", "of", "for") and word != "impossible":
            return None
        claim.rest = [*words[1:after], words[after].respelled(POSITIVE[word]), *words[after + 1 :]]
        return words[after]
    else:
        return None
    return verb


def _replace_verb(claim: Claim, end: int, verb: Word, rest: Words) -> None:
    old = [claim.verb, *claim.rest][end]
    agreement = "singular" if old.tag == "VBZ" else "plural"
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
    for i in range(start, len(claim.rest)):
        word, rest = claim.rest[i], claim.rest
        if word.tag in VERBS | WH | {"CC", ","} or (word.tag in PREPOSITIONS and i > start + 1):
            return None
        if word.lower in ("with", "for", "at", "by") or cue_at(rest, i, "not a negation"):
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
        word.lower in ("and", "but") and tag_at(words, i + 1) in ("DT", "CD")
        for i, word in enumerate(words)
    )


def indefinite(noun: Words, *, counted: bool) -> Words:
    """With `a` or `an` if it is a singular that can be counted."""
    head = head_noun(noun)
    if head is None or noun[head].tag in PLURALS or noun[head].tag not in NOUNS:
        return noun
    if noun[0].tag in ("DT", "PRP$", "CD") or (noun[head].plays("mass") and not counted):
        return noun
    one = added(article(noun[lower_at(noun, 0) == "such"].text), "DT")
    return [noun[0], one, *noun[1:]] if noun[0].lower == "such" else [one, *noun]


def _split_complement(claim: Claim) -> Side:
    """`is tall and strong`, `has a cat or a dog`."""
    start = verb_group(claim)
    if not any(word.tag == "CC" for word in claim.rest):
        return claim
    if any(word.plays("collective") for word in [claim.verb, *claim.rest[: start + 1]]):
        return claim
    if tag_at(claim.rest, start) == "JJ" and tag_at(claim.rest, start + 1) in PREPOSITIONS:
        if found := coordination.phrases(claim.rest[start:]):
            return _split_at(claim, start, found)
        start += 1
    start += tag_at(claim.rest, start) in PREPOSITIONS | {"RP"}
    found = coordination.phrases(claim.rest[start:])
    return _split_at(claim, start, found) if found else claim


def _split_at(claim: Claim, start: int, found: Conjuncts) -> Junction:
    parts: list[Side] = []
    for words in found.parts:
        if words[:2] and words[0].lower == "not" and lower_at(words, 1) in ("only", "just"):
            words = words[2:]
        negator = words[0] if lower_at(words, 0) in ("not", "no") and len(words) > 1 else None
        contrast = negator is not None and negator.lower == "not"
        source = words if parts else [w for w in claim.source if w.i <= words[-1].i]
        part = replace(
            claim, rest=claim.rest[:start] + words[negator is not None :], source=source or words
        )
        part.form = "phrase" if parts else part.form
        parts.append(_denied(part, negator) if negator and contrast else part)
    whole = None if found.denied or any(part.negated for part in parts) else claim
    return Junction(found.connective, parts, found.denied, whole)


def _denied(side: Side, negator: Word) -> Side:
    for claim in leaves(side):
        claim.negator = negator
        claim.rest = affirmative(claim.rest)
        claim.adverb = affirmative(claim.adverb)
        if claim.verb.lower in ("may", "might") and negator.plays("negator"):
            # `May not come` denies `will certainly come`, and not `may come`.
            claim.denied_verb = claim.verb.lower
            claim.verb = claim.verb.respelled("will")
            claim.rest = [added("certainly", "RB"), *claim.rest]
    return negate(side)


def affirmative(words: Words) -> Words:
    """Without the words that only a denial or a condition allows: `any`, `ever`, `at all`."""
    kept: Words = []
    for i, word in enumerate(words):
        if word.lower == "than" or word.tag in WH:
            return kept + words[i:]
        if word.lower == "all" and lower_at(words, i - 1) == "at":
            if tag_at(words, i + 1) not in NOUNS | {"JJ", "DT"} and lower_at(words, i + 1) != "of":
                kept.pop()
                continue
        if word.lower in ("ever", "whatsoever", "anymore", "yet") or (
            word.lower == "either" and i + 1 == len(words)
        ):
            continue
        negative = word.lower in POSITIVE and word.lower.startswith("any")
        kept.append(word.respelled(POSITIVE[word.lower]) if negative else word)
    return kept
