"""Statements with `all`, `no` and `only`, and generic ones."""

import itertools
from typing import NamedTuple

from tollens.logic.extraction.claims import (
    Claim,
    Rule,
    leaves,
    negate,
    said_of,
)
from tollens.logic.extraction.lexicon import inflect
from tollens.logic.extraction.nouns import (
    Restriction,
    being,
    is_gerund,
    is_name,
    modifier_start,
    restriction,
    variable_for,
)
from tollens.logic.extraction.predicates import (
    affirmative,
    clause,
    predicate,
    verb_group,
)
from tollens.logic.extraction.structure import (
    finite_verbs,
    force_verb,
    head_noun,
    lexical_verb,
    subject_end,
    without_asides,
)
from tollens.logic.extraction.words import (
    ADJECTIVES,
    DETERMINERS,
    NAMES,
    NOUNS,
    PLURALS,
    Cue,
    Words,
    added,
    cue_at,
    find_cues,
    lower_at,
    skip_adverbs,
    tag_at,
    trim,
)
from tollens.logic.symbols import Kind

_ROLES = ("universal", "universal pronoun", "empty", "empty pronoun", "partial", "only")
_COUNTING = ("every", "each", "not a", "not one")


class Quantified(NamedTuple):
    noun: Words
    role: str
    counted: bool
    predicate: Words


def _quantifier(words: Words) -> Cue | None:
    cue = cue_at(words, 0, *_ROLES, "the only", "not a negation")
    return None if cue is None or cue.role == "not a negation" else cue


def quantified_subject(words: Words) -> Quantified | None:
    cue = _quantifier(words)
    if cue is None:
        return None
    if cue.text in ("whoever", "whatever"):
        relative = added("who" if cue.text == "whoever" else "that", "WP")
        words = [words[0].respelled(words[0].lower, "NN"), relative, *words[1:]]
    verb = force_verb(words)
    if verb is None or verb < cue.end:
        return None
    end = max(subject_end(words, verb), cue.end)
    role, _, pronoun = cue.role.partition(" ")
    noun = words[cue.end : end]
    if pronoun == "pronoun":
        personal = cue.text not in ("everything", "anything", "nothing", "whatever")
        if cue.text == "those" and (not noun or noun[0].tag in NOUNS | ADJECTIVES):
            if modifier_start(words[:end]) is None or head_noun(noun) == len(noun) - 1:
                return None
            if noun[0].tag in NOUNS or tag_at(noun, 1) in NOUNS | ADJECTIVES:
                return Quantified(noun, role, False, words[end:])
        noun = [words[cue.end - 1].respelled("anyone" if personal else "anything", "NN"), *noun]
    return Quantified(noun, role, cue.text.startswith(_COUNTING), words[end:]) if noun else None


def rules(words: Words) -> list[Rule] | None:
    """None if no quantifier leads the statement."""
    cue = _quantifier(words)
    if cue is None:
        return _there_is_no(words) or _only_as_complement(words)
    if cue.role == "partial":
        return []
    quantified = quantified_subject(words)
    if quantified is None:
        return None
    cue_words = words[: cue.end]
    if cue.role == "the only":
        return _the_only(quantified.noun, quantified.predicate, cue, words)
    if quantified.role == "only" and _is_amount(quantified.noun):
        return []
    if cue.text == "neither" and any(word.lower == "nor" for word in quantified.noun):
        return None
    limit = _excepting(quantified) or restriction(quantified.noun, counted=quantified.counted)
    said = predicate(quantified.predicate)
    if limit is None or said is None:
        return None
    said_of(said, limit.about)
    if quantified.role == "universal":
        if _is_not_all(quantified.predicate, cue):
            return []
        return [Rule(limit.side, said, cue.text, cue_words, words)]
    for claim in leaves(said):
        claim.rest, claim.adverb = affirmative(claim.rest), affirmative(claim.adverb)
    if quantified.role == "empty":
        return [Rule(limit.side, negate(said), cue.text, cue_words, words)]
    return [Rule(said, limit.side, cue.text, cue_words, words)]


def _is_amount(noun: Words) -> bool:
    return (
        noun[0].tag == "CD"
        or bool(cue_at(noun, 0, "partial"))
        or (noun[0].tag in ("IN", "RB") and (tag_at(noun, 1) not in ADJECTIVES | {"VBN"}))
    )


def _is_not_all(said: Words, cue: Cue) -> bool:
    """`All birds need not fly`, `all that glitters is not necessarily gold`."""
    return any(a.lower == "not" and b.plays("disclaimer") for a, b in itertools.pairwise(said))


def _excepting(quantified: Quantified) -> Restriction | None:
    """`All birds except penguins` are the birds that aren't penguins."""
    for cue in find_cues(quantified.noun, "excepted", start=1):
        noun, others = trim(quantified.noun[: cue.start]), trim(quantified.noun[cue.end :])
        sort = variable_for(noun, counted=quantified.counted)
        if excepted := restriction(others):
            return Restriction(negate(said_of(excepted.side, sort)), sort)
    return None


def _the_only(noun: Words, said: Words, cue: Cue, words: Words) -> list[Rule]:
    """`The only animals that fly are birds`."""
    verb = skip_adverbs(said, 0)
    verb += tag_at(said, verb) == "MD"
    if verb + 1 >= len(said) or said[verb].lemma != "be" or said[verb + 1].lower in ("to", "that"):
        return []
    limit = restriction(noun)
    named = trim(said[verb + 1 :])
    if lower_at(named, 0) == "the" and lower_at(named, 1) == "ones":
        named = [named[1].respelled("those", "DT"), *named[2:]]
    if limit is None or named[0].tag in ("IN", "VBG", "WP", "WRB"):
        return []
    if named[0].lower == "those":
        found = restriction(named)
        side = found.side if found else None
    else:
        side = being(without_asides(named, trailing=True))
    if side is None:
        return []
    return [Rule(limit.side, said_of(side, limit.about), cue.text, words[: cue.end], words)]


def _only_as_complement(words: Words) -> list[Rule] | None:
    """`Bats are the only mammals that fly`."""
    for cue in find_cues(words, "the only", start=2):
        if words[cue.start - 1].lemma == "be" and finite_verbs(words[: cue.start])[0] == [
            cue.start - 1
        ]:
            subject, limit = without_asides(words[: cue.start - 1]), restriction(words[cue.end :])
            if (
                limit is None
                or not subject
                or subject[0].tag == "PRP"
                or subject[0].lower in ("this", "that")
            ):
                return []
            named = said_of(being(subject), limit.about)
            return [Rule(limit.side, named, cue.text, words[cue.start : cue.end], words)]
    return None


def _there_is_no(words: Words) -> list[Rule] | None:
    """`There are no birds that have gills`."""
    if lower_at(words, 0) != "there" or lower_at(words, 2) != "no" or words[1].lemma != "be":
        return None
    noun = words[3:]
    start = modifier_start(noun) if noun else None
    if start is None or not noun[start].plays("relative"):
        return None
    limit, said = restriction(noun[:start]), predicate(noun[start + 1 :])
    if limit is None or said is None or noun[0].lower == "one":
        return None
    return [Rule(limit.side, negate(said_of(said, limit.about)), "no", words[2:3], words)]


def object_rules(words: Words) -> list[Rule]:
    """`The club admits only adults`, `the club admits anyone who pays`."""
    cues = find_cues(words, "only", "universal", "universal pronoun", start=2)
    side = clause(words) if cues else None
    if not isinstance(side, Claim) or side.negated or side.about[0].tag == "EX":
        return []
    start = verb_group(side)
    group, noun = [side.verb, *side.rest[:start]], side.rest[start:]
    cue = cue_at(noun, 0, "only", "universal", "universal pronoun")
    if cue is None or group[-1].lemma in ("be", "have") or group[-1].tag == "VBN" or not noun[1:]:
        return []
    named = noun[cue.end * (cue.role != "universal pronoun") :]
    if not named or _is_amount(named) or named[0].tag == "TO":
        return []
    split = modifier_start(named)
    restricted = split is not None and named[split].plays("relative")
    if not restricted and (cue.role != "only" or head_noun(named) != len(named) - 1):
        return []
    if named[0].tag in DETERMINERS and named[0].lower != "those":
        return []
    limit = restriction(named, counted=cue.text.startswith(_COUNTING))
    if limit is None:
        return []
    passive = _passive(side, group, limit.about)
    pair = (passive, limit.side) if cue.role == "only" else (limit.side, passive)
    return [Rule(*pair, cue.text, noun[: cue.end], words)]


def _passive(claim: Claim, group: Words, about: Words) -> Claim:
    done = group[-1].respelled(inflect(group[-1].lemma, "VBN"), "VBN")
    done.lemma = group[-1].lemma
    agent = claim.subject
    if agent[0].tag == "PRP":
        cases = {"i": "me", "we": "us", "he": "him", "she": "her", "they": "them"}
        agent = [agent[0].respelled(cases.get(agent[0].lower, agent[0].lower))]
    rest = [*claim.adverb, done, added("by", "IN"), *agent]
    verb = added("was" if claim.tense == "past" else "is", "VBZ", "be")
    if claim.tense == "modal":
        verb, rest = claim.verb, [added("be", "VB"), *rest]
    source = [*claim.subject, *group]
    return Claim(verb, rest, source, about=about, tense=claim.tense, variable=True, form="phrase")


def generic_rules(words: Words) -> list[Rule]:
    """`Dogs bark`, `a whale is a mammal`, `students who cheat always fail`."""
    if words[0].tag not in NOUNS | ADJECTIVES | {"VBN", "VBG", "DT"} or is_gerund(words):
        return []
    verb = force_verb(words)
    if verb is None:
        return []
    end = subject_end(words, verb)
    noun, said = without_asides(words[:end]), words[end:]
    verb -= end
    floating = next(
        (
            cue
            for cue in find_cues(said[: verb + 2], "floating")
            if lower_at(said, cue.start - 1) != "not"
        ),
        None,
    )
    if floating and floating.text in ("all", "each") and lower_at(said, floating.end) != "of":
        said = said[: floating.start] + said[floating.end :]
    elif not (_is_kind(noun) and _is_habit(noun, said, verb)):
        return []
    article = noun[0].lower in ("a", "an")
    if noun[0].tag == "PRP" or (noun[-1].tag == "NNP" and any(w.tag == "CC" for w in noun)):
        return []
    limit, side = restriction(noun[article:], counted=article), predicate(said)
    if limit is None or side is None:
        return []
    start = modifier_start(noun)
    defined = start is not None and noun[start].plays("relative")
    never = any(word.lower == "never" for word in said[: verb + 2])
    hedged = bool(find_cues(said[: verb + 3], "hedge"))
    kind: Kind = "strict" if (floating or never or defined) and not hedged else "generic"
    cue = floating.text if floating else "those who" if kind == "strict" and defined else "generic"
    return [Rule(limit.side, said_of(side, limit.about), cue, [], words, kind)]


def _is_kind(noun: Words) -> bool:
    head = head_noun(noun)
    if (
        head is None
        or noun[head].tag not in NOUNS
        or any(w.tag in ("CD", "POS") for w in noun[:head])
    ):
        return False
    if any(word.plays("particular") for word in noun[: head + 1]) or find_cues(noun, "deictic"):
        return False
    if noun[0].lower in ("a", "an"):
        return True
    if noun[0].tag in DETERMINERS or is_name(noun[: head + 1]):
        return False
    return noun[head].tag in PLURALS or (noun[head].plays("mass") and noun[head].tag not in NAMES)


def _is_habit(noun: Words, said: Words, verb: int) -> bool:
    """In the simple present, and no report of what someone says or is doing now."""
    finite, lexical = said[verb], lexical_verb(said, verb)
    after = skip_adverbs(said, verb + 1)
    if finite.tag == "VBD" or finite.lower in ("may", "might", "could", "would"):
        return False
    if (finite.lemma, tag_at(said, after)) in (("have", "VBN"), ("be", "VBG")):
        return False
    if find_cues(said[: after + 1], "occasional") or find_cues(said, "deictic"):
        return False
    if (
        lower_at(said, verb + 1) == "not"
        and verb + 2 < len(said)
        and said[verb + 2].plays("disclaimer")
    ):
        return False
    start = modifier_start(noun)
    if start is not None and noun[start].plays("relative"):
        return True
    reports = (
        lexical.plays("reporting")
        or lexical.plays("intending")
        or (lexical.plays("endorsing") and any(word.lower == "that" for word in said))
    )
    return not reports and finite.lower not in ("will", "shall")
