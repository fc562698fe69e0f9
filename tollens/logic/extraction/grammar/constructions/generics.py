"""Statements about a kind, with no quantifier in front: `dogs bark`, `a whale is a mammal`."""

from dataclasses import replace

from tollens.logic.extraction.grammar.claims.articles import is_mass
from tollens.logic.extraction.grammar.claims.nouns import is_gerund, modifier_start, restriction
from tollens.logic.extraction.grammar.claims.predicates import predicate
from tollens.logic.extraction.grammar.claims.sides import Claim, Rule, leaves, negate, said_of
from tollens.logic.extraction.grammar.constructions.quantifiers import is_hedged
from tollens.logic.extraction.grammar.structure.asides import without_asides
from tollens.logic.extraction.grammar.structure.boundaries import dividing_commas, subject_end
from tollens.logic.extraction.grammar.structure.frames import frame_of
from tollens.logic.extraction.grammar.structure.verbs import (
    finite_verbs,
    force_verb,
    head_noun,
    is_confirmed,
    lexical_verb,
)
from tollens.logic.extraction.words import (
    ADJECTIVES,
    DETERMINERS,
    NAMES,
    NOUNS,
    PLURALS,
    Cue,
    Words,
    cue_at,
    find_cues,
    lower_at,
    positions,
    skip_adverbs,
    spell,
    tag_at,
)

_SHORT = 7  # words, up to which we trust our own guess at a verb that the parser missed


def generic_rules(words: Words) -> list[Rule]:
    opener = (
        words[0].tag in NOUNS | ADJECTIVES | {"VBN", "VBG", "DT"} or words[0].lower == "neither"
    )
    if not opener or is_gerund(words) or (verb := force_verb(words)) is None:
        return []
    if len(words) > _SHORT and not (is_confirmed(words, verb) or _is_plain(words, verb)):
        return []
    end = subject_end(words, verb)
    noun, said, verb = without_asides(words[:end]), words[end:], verb - end
    plural = noun[head_noun(noun) or 0].tag in PLURALS
    if plural and (len(noun) == 1 or noun[0].tag == "VBG") and said[verb].tag == "VBZ":
        # A name that ends in `s`, or `preserving old buildings`.
        return []
    neither = noun[0].lower == "neither"
    floating = _floating(noun, said, verb)
    if floating and floating.text in ("all", "each"):
        said = said[: floating.start] + said[floating.end :]
    elif not ((_is_kind(noun[neither:]) or _is_bare_pair(noun)) and _is_habit(noun, said, verb)):
        return []
    if defining := cue_at(said, verb, "defining"):
        said = [*said[:verb], said[verb].respelled("is", "VBZ"), *said[defining.end :]]
        said[verb].lemma = "be"
    article = noun[0].lower in ("a", "an")
    if article and not _is_defined(noun) and _is_particular(words[:end], said):
        return []
    limit, side = restriction(noun[article:], counted=article), predicate(said)
    if limit is None or side is None or any(map(_is_episode, leaves(side))):
        return []
    said_of(side, limit.about)
    if neither:
        either = replace(limit.side, negated=False)
        return [Rule(either, negate(side), "neither", noun[:1], words)]
    cue = floating.text if floating else "those who" if _is_defined(noun) else "generic"
    cue = "never" if cue == "generic" and positions(said[: verb + 2], "never") else cue
    if cue == "generic" or is_hedged(said):
        return [Rule(limit.side, side, "generic", [], words, "generic")]
    return [Rule(limit.side, side, cue, [], words)]


def _is_plain(words: Words, verb: int) -> bool:
    """Whether there is no other way to read the words than with this verb as the main one."""
    auxiliary = words[verb].tag == "MD" or words[verb].lemma in ("be", "have", "do")
    return auxiliary and finite_verbs(words).free == [verb] and not positions(words[:verb], ",")


def _floating(noun: Words, said: Words, verb: int) -> Cue | None:
    """The `all` of `the guests have all left`, or the `always` of `cheats always lose`."""
    end = verb + 2 if said[verb].tag == "MD" or said[verb].lemma == "be" else verb
    cue = next(iter(find_cues(said[:end], "floating")), None)
    if cue is None or lower_at(said, cue.start - 1) == "not":
        return None
    if cue.text not in ("all", "each"):
        return cue
    head = head_noun(noun)
    plural = head is not None and noun[head].tag == "NNS" and not cue_at(noun, 0, "partial")
    determiner = lower_at(said, cue.end) in ("of", "that", "the", "but", "too")
    return cue if plural and not determiner else None


def _is_particular(subject: Words, said: Words) -> bool:
    """`A new ant, the Loma, stings` and `a key factor is the price` tell of just one."""
    copular = said[0].lemma == "be" and lower_at(said, 1) in ("the", "to")
    head = head_noun(subject) or 0
    identified = copular and (tag_at(subject, 1) == "JJ" or said[1].lower == "to")
    identified = identified or (said[0].lemma == "be" and subject[head].plays("specified"))
    named = any(word.dep == "appos" for word in subject)
    return (
        identified
        or named
        or bool(positions(said, "this", "these", "following", "example", "total"))
    )


def _is_defined(noun: Words) -> bool:
    start = modifier_start(noun)
    return start is not None and noun[start].plays("relative")


def _is_kind(noun: Words) -> bool:
    head = head_noun(noun)
    if head is None or noun[head].tag not in NOUNS or cue_at(noun, 0, "selective"):
        return False
    if lower_at(noun, head + 1) == "of" and lower_at(noun, head + 2) in ("many", "some", "several"):
        return False
    if find_cues(noun, "excepted") or (positions(noun, "but") and not _is_defined(noun)):
        return False
    if noun[0].lower in ("someone", "somebody", "something", "one"):
        return lower_at(noun, 1) in ("who", "that")
    if dividing_commas(noun) and not any(word.tag == "CC" for word in noun):
        return False
    if any(word.tag in ("CD", "POS", ",") for word in noun[:head]) or find_cues(noun, "deictic"):
        return False
    if any(word.plays("particular") for word in noun[: head + 1]) or noun[head].plays("amount"):
        return False
    if noun[0].lower in ("a", "an"):
        return True
    if noun[0].tag in DETERMINERS or (noun[0].tag == "NNP" and noun[head].tag in NAMES):
        return False
    return noun[head].tag in PLURALS or (is_mass(noun[head]) and noun[head].tag not in NAMES)


def _is_bare_pair(noun: Words) -> bool:
    """As is `neither tragedy nor comedy`: a singular with no article names a kind."""
    nouns = [word for word in noun[1:] if word.lower != "nor"]
    return noun[0].lower == "neither" and len(nouns) == 2 and all(w.tag == "NN" for w in nouns)


def _is_habit(noun: Words, said: Words, verb: int) -> bool:
    """In the simple present, true of each one, and no report of what someone says."""
    finite, lexical = said[verb], lexical_verb(said, verb)
    after = skip_adverbs(said, verb + 1)
    if finite.lower in ("may", "might", "could", "would") or find_cues(said, "deictic"):
        return False
    if find_cues(said[: after + 1], "occasional") or find_cues(said[: after + 2], "of a kind"):
        return False
    if lexical.lemma == "exist" or (finite.lemma == "be" and _is_of_the_whole(said[after:])):
        return False
    if lower_at(said, verb + 1) == "not" and cue_at(said, verb + 2, "disclaimer"):
        return False
    if _is_defined(noun):
        return True
    joint = [cue for cue in find_cues(said, "collective") if cue.text not in ("only", "than")]
    if joint and lower_at(noun, (head_noun(noun) or 0) + 1) == "and":
        return False
    reports = lexical.plays("reporting") or lexical.plays("intending")
    reports = reports or (lexical.plays("endorsing") and frame_of(noun + said) is not None)
    return not reports and finite.lower not in ("will", "shall")


def _is_of_the_whole(complement: Words) -> bool:
    """`Ants are the most successful` ranks a kind, and `a drought is likely` foretells one."""
    ranked = lower_at(complement, 0) == "the" and tag_at(complement, 1) in ("JJS", "RBS")
    return ranked or spell(complement) in ("likely", "unlikely", "possible", "inevitable")


def _is_episode(claim: Claim) -> bool:
    """`Prices rose`, `prices have risen` and `prices are rising` tell of some time, and no kind."""
    after = tag_at(claim.rest, skip_adverbs(claim.rest, 0))
    return claim.tense == "past" or (claim.verb.lemma, after) in (("have", "VBN"), ("be", "VBG"))
