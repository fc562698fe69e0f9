"""What the pronouns of a statement stand for, and which of its subjects are variables."""

from tollens.logic.extraction.claims import Claim, Side, leaves
from tollens.logic.extraction.lexicon import singular
from tollens.logic.extraction.nouns import SOMEONE, SOMETHING, is_name, is_person
from tollens.logic.extraction.predicates import indefinite, verb_group
from tollens.logic.extraction.structure import head_noun
from tollens.logic.extraction.words import (
    ADJECTIVES,
    DETERMINERS,
    NAMES,
    NOUNS,
    PLURALS,
    Words,
    cue_at,
    lower_at,
    skip_adverbs,
    tag_at,
)

_OBJECT_PRONOUNS = {"it": "it", "them": "they", "him": "he", "her": "she"}
_IN_A_PHRASE = NOUNS | ADJECTIVES | DETERMINERS | {"POS", "CD"}


def bind(sides: list[Side], earlier: list[Words]) -> None:
    """Resolve subjects in place. `earlier` holds the subjects of the sentence before."""
    claims = sorted(
        (claim for side in sides for claim in leaves(side)),
        key=lambda claim: max((word.i for word in claim.source), default=0),
    )
    for claim in claims:
        if _is(claim.about, "generic pronoun"):
            claim.variable = True
    for claim in claims:
        if claim.variable:
            continue
        others = [other for other in claims if other.about is not claim.about]
        if _is(claim.about, "pronoun"):
            _resolve_pronoun(claim, others, earlier)
        elif antecedent := next((c for c in others if _takes_up(claim.about, c.about)), None):
            _share(antecedent, claim, claims)
    for claim in claims:
        _resolve_objects(claim, claims)
    for claim in claims:
        if claim.variable and _is(claim.about, "anyone"):
            claim.about = SOMEONE
        elif claim.variable and _is(claim.about, "anything"):
            claim.about = SOMETHING
        elif claim.variable and lower_at(claim.about, 0) == "any":
            claim.about = indefinite(claim.about[1:], counted=False)


def _is(words: Words, role: str) -> bool:
    cue = cue_at(words, 0, role)
    return cue is not None and cue.end == len(words)


def is_indefinite(words: Words) -> bool:
    if cue := cue_at(words, 0, "anyone", "anything", "indefinite"):
        return not cue_at(words, 0, "partial") or cue.text != "a"
    return False


def _head(words: Words) -> str:
    head = head_noun(words)
    return "" if head is None else singular(words[head].lower)


def _takes_up(later: Words, earlier: Words) -> bool:
    """As `that student` takes up `a student`, and `the person` takes up `someone`."""
    if lower_at(later, 0) not in ("the", "that", "this", "those", "these", "such") or not earlier:
        return False
    if head_noun(later) != len(later) - 1 or later[0].i < earlier[0].i:
        return False
    if lower_at(earlier, 0) == "the" and later[0].lower == "the":
        return False
    known = {singular(word.lower) for word in earlier} | {"a", "an", "same"}
    if earlier[0].plays("anyone") and _head(later) in ("person", "individual"):
        return len(later) == 2
    return _head(later) == _head(earlier) and all(singular(w.lower) in known for w in later[1:])


def _agrees(pronoun: str, noun: Words) -> bool:
    head = head_noun(noun)
    if head is None or noun[head].tag in ("PRP", "EX") or _is(noun, "pronoun"):
        return False
    plural = noun[head].tag in PLURALS or any(word.lower == "and" for word in noun[: head + 2])
    if pronoun == "they":
        return plural or (is_person(noun) and (is_indefinite(noun) or noun[0].lower == "some"))
    if plural:
        return False
    return not is_person(noun) if pronoun == "it" else is_person(noun) or noun[head].tag in NAMES


def _is_dummy(claim: Claim) -> bool:
    """`It rains`, `it is wise to wait`."""
    words = [claim.verb, *claim.rest]
    verb = verb_group(claim)
    if words[verb].plays("dummy verb"):
        return True
    after = skip_adverbs(words, verb + 1)
    if words[verb].lemma != "be" or after >= len(words):
        return False
    if words[after].plays("weather") or words[after].lower == "because":
        return True
    extraposed = lower_at(words, after + 1) in ("to", "that", "for", "whether")
    return extraposed and words[after].plays("impersonal")


def _resolve_pronoun(claim: Claim, others: list[Claim], earlier: list[Words]) -> None:
    pronoun = claim.about[0].lower
    if pronoun == "it" and _is_dummy(claim):
        return
    for other in others:
        if _agrees(pronoun, other.about) or (other.variable and pronoun != "it"):
            if other.about[0].lower != "you":
                _share(other, claim, others)
                return
    before = [other for other in others if other.source[-1].i < claim.source[-1].i]
    objects = [noun for other in before if (noun := direct_object(other))]
    # Failing all else, `he` is the other subject even if we don't know it for a person.
    unknown = [o.about for o in others if pronoun in ("he", "she") and _agrees("it", o.about)]
    for noun in objects + earlier:
        if _agrees(pronoun, noun) and not unknown:
            claim.about = _definite(noun)
            return
    if unknown:
        _share(next(other for other in others if other.about is unknown[0]), claim, others)


def _share(antecedent: Claim, claim: Claim, claims: list[Claim]) -> None:
    about = antecedent.about
    claim.about = about
    if antecedent.variable or is_indefinite(about):
        for each in [claim, *claims]:
            if each.about is about:
                each.variable = True


def _definite(noun: Words) -> Words:
    return [noun[0].respelled("the"), *noun[1:]] if noun[0].plays("indefinite") else noun


def direct_object(claim: Claim) -> Words:
    start = end = verb_group(claim)
    while tag_at(claim.rest, end) in _IN_A_PHRASE:
        end += 1
        if claim.rest[end - 1].tag in NOUNS and tag_at(claim.rest, end) in DETERMINERS:
            break
    copular = [claim.verb, *claim.rest][start].lemma == "be"
    return [] if copular or tag_at(claim.rest, end - 1) not in NOUNS else claim.rest[start:end]


def _resolve_objects(claim: Claim, claims: list[Claim]) -> None:
    """`signs it` is `signs the plan`, if just one earlier phrase fits."""
    for word in claim.rest:
        if word.tag != "PRP" or word.lower not in _OBJECT_PRONOUNS:
            continue
        pronoun = _OBJECT_PRONOUNS[word.lower]
        fitting = {
            noun[0].i: (other, noun)
            for other in claims
            for noun in (other.about, direct_object(other))
            if noun and noun is not claim.about and noun[-1].i < word.i and _agrees(pronoun, noun)
        }
        if len(fitting) == 1:
            [(other, noun)] = fitting.values()
            if noun is other.about and (other.variable or is_indefinite(noun)):
                other.variable = True
            elif word is claim.rest[verb_group(claim)] or is_name(noun):
                claim.referents[word.i] = _definite(noun)
