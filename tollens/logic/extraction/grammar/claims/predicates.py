"""A predicate as a claim, or as several that are joined."""

from dataclasses import replace

from tollens.logic.extraction.grammar.claims.articles import indefinite
from tollens.logic.extraction.grammar.claims.auxiliaries import (
    IS,
    as_claim,
    is_auxiliary,
    verb_group,
)
from tollens.logic.extraction.grammar.claims.negation import (
    denied_by,
    take_inner_negation,
    without_negators,
)
from tollens.logic.extraction.grammar.claims.sides import Claim, Junction, Side, first, leaves
from tollens.logic.extraction.grammar.structure import coordination
from tollens.logic.extraction.grammar.structure.asides import (
    is_restrictive,
    strip_discourse,
    without_afterthought,
)
from tollens.logic.extraction.grammar.structure.coordination import Conjuncts
from tollens.logic.extraction.grammar.structure.verbs import PREVERBAL
from tollens.logic.extraction.lexicon import verb_lemma
from tollens.logic.extraction.words import (
    ADVERBS,
    FINITE,
    PREPOSITIONS,
    VERBS,
    Words,
    cue_at,
    find_cues,
    lower_at,
    positions,
    skip_adverbs,
    tag_at,
    trim,
    without_cues,
)


def extended(side: Side, phrase: Words) -> Side:
    """The side with an opening phrase moved to its end, unless the phrase is only a comment."""
    if not is_restrictive(phrase):
        return side
    for claim in (each for each in leaves(side) if phrase[0] not in each.rest):
        claim.rest = claim.rest + phrase
        if claim.wording:
            claim.wording = claim.wording + phrase
    return side


def joined(found: Conjuncts, parts: list[Side | None]) -> Junction | None:
    sides = [part for part in parts if part is not None]
    return Junction(found.connective, sides, found.denied) if len(sides) == len(parts) else None


def nonfinite(words: Words) -> Side | None:
    """`to pass the test`, `passing the test`, `approved`, `young`: as a present-tense predicate."""
    negator = words[0] if lower_at(words, 0) in ("not", "never") else None
    words = words[negator is not None :]
    words = words[lower_at(words, 0) == "to" :]
    start = skip_adverbs(words, int(lower_at(words, 0) in PREVERBAL))
    if start >= len(words):
        return None
    if found := coordination.bare_predicates(words):
        side: Side | None = joined(found, [nonfinite(part) for part in found.parts])
    elif words[start].tag in ("VB", "VBG", "VBP"):
        verb = replace(words[start], tag="VBP")
        verb.lemma = verb_lemma(verb.lower) or verb.lemma
        side = predicate([*words[:start], verb, *words[start + 1 :]])
    else:
        lead = replace(words[start], tag="VBN") if words[start].tag == "VBD" else words[start]
        side = predicate([IS, *words[:start], lead, *words[start + 1 :]])
    for claim in leaves(side):
        claim.form, claim.finite = "phrase", None
    return (side and negator and denied_by(side, negator)) or side


def predicate(words: Words) -> Side | None:
    """A finite verb with what belongs to it, or several of them."""
    words = without_afterthought(without_cues(_without_interruption(words), "filler"))
    words = _without_not_only(words)
    if [word.lower for word in words[-3:]] == ["but", "not", "both"]:
        words = trim(words[:-3])
    words = _with_second_auxiliary(words)
    found = coordination.finite_predicates(words)
    if found and (junction := joined(found, [predicate(part) for part in found.parts])):
        return junction
    start = 0
    while tag_at(words, start) in ADVERBS or lower_at(words, start) in PREVERBAL:
        start += 1
    if tag_at(words, start) not in VERBS or words[start].plays("negator"):
        return None
    source = words
    words, negators = without_negators(words, start)
    if words[0].lower == "neither":
        # It could not be cut at `nor`, and is denied as a whole.
        negators.append(words[0])
        words = [word.respelled("or") if word.lower == "nor" else word for word in words[1:]]
    side = _positive_predicate(words, source)
    for negator in negators:
        side = denied_by(side, negator)
    return side


def _without_not_only(words: Words) -> Words:
    """`Not only A but B` is `A and B`."""
    buts = positions(words, "but")
    cues = find_cues(words[: buts[-1]], "not only") if buts else []
    if not cues:
        return words
    but = next(words[i] for i in buts if i >= cues[0].end)
    # It is still `but` to the rules, since a coordination that is announced is safe to cut.
    spelled = [replace(word, text="and") if word is but else word for word in words]
    return without_cues(spelled, "not only")


def _with_second_auxiliary(words: Words) -> Words:
    """`is not rich and not famous` as `is not rich and is not famous`: each `not` has its part."""
    if lower_at(words, 1) != "not" or words[0].tag not in FINITE:
        return words
    spelled = words[:2]
    for i in range(2, len(words)):
        again = words[i - 1].tag == "CC" and words[i].lower == "not" and words[i + 1 :]
        if again and not any(w.tag in FINITE or w.lower == "whether" for w in words[1:i]):
            spelled.append(words[0])
        spelled.append(words[i])
    return spelled


def _without_interruption(words: Words) -> Words:
    """Without an aside between the auxiliary and its verb."""
    words = trim(words)
    if lower_at(words, 1) == "," and words[0].tag in FINITE:
        end = next((i for i in range(2, len(words)) if words[i].lower == ","), None)
        if end is not None:
            return [words[0], *words[end + 1 :], *strip_discourse(words[2 : end + 1])]
    return words


def _positive_predicate(words: Words, source: Words) -> Side:
    start = next(i for i, word in enumerate(words) if word.tag in VERBS)
    adverb = [word for word in words[:start] if word.lower not in PREVERBAL]
    verb, *rest = words = words[start:]
    if is_auxiliary(words, 0) and (found := coordination.bare_predicates(rest)):
        parts = [predicate([*adverb, verb, *part]) for part in found.parts]
        if junction := joined(found, parts):
            for claim in leaves(junction):
                own = [word for word in claim.source if word is not verb]
                claim.source = (
                    [*source[: source.index(verb)], verb, *own]
                    if claim is first(junction) and verb in source
                    else own or source
                )
            return junction
    claim = as_claim(adverb, words, source)
    negator = take_inner_negation(claim)
    side = _split_complement(claim)
    return denied_by(side, negator) if negator else side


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
    means = lower_at(claim.rest, start) in ("by", "through")
    start += tag_at(claim.rest, start) in PREPOSITIONS | {"RP"}
    found = coordination.phrases(claim.rest[start:])
    if found and means and found.connective == "and" and claim.verb.lower in ("can", "could"):
        # What can be won by luck and skill may need both.
        return claim
    return _split_at(claim, start, found) if found else claim


def _split_at(claim: Claim, start: int, found: Conjuncts) -> Junction:
    parts: list[Side] = []
    for words in found.parts:
        denies = lower_at(words, 0) in ("not", "no") and not cue_at(words, 0, "not a negation")
        negator = words[0] if denies and len(words) > 1 else None
        source = words if parts else [w for w in claim.source if w.i <= words[-1].i]
        own = words[negator is not None :]
        own = indefinite(own, counted=False) if negator and negator.lower == "no" else own
        # `Is in the house but not at home` has two prepositions.
        shared = start - (tag_at(claim.rest, start - 1) == tag_at(own, 0) == "IN" and bool(parts))
        part = replace(claim, rest=claim.rest[:shared] + own, source=source or words)
        part.form = "phrase" if parts else part.form
        parts.append(denied_by(part, negator) if negator else part)
    whole = None if found.denied or any(part.negated for part in parts) else claim
    return Junction(found.connective, parts, found.denied, whole)
