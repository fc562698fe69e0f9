"""What the pronouns of a statement stand for, and which of its subjects are variables."""

from tollens.logic.extraction.cues import SUBJECTIVE
from tollens.logic.extraction.grammar.claims.articles import indefinite
from tollens.logic.extraction.grammar.claims.auxiliaries import is_passive, verb_group
from tollens.logic.extraction.grammar.claims.ellipsis import is_stranded
from tollens.logic.extraction.grammar.claims.nouns import SOMEONE, SOMETHING, is_name, is_person
from tollens.logic.extraction.grammar.claims.sides import Claim, Side, leaves
from tollens.logic.extraction.grammar.structure.boundaries import is_infinitive
from tollens.logic.extraction.grammar.structure.verbs import head_noun
from tollens.logic.extraction.lexicon import singular
from tollens.logic.extraction.words import (
    ADJECTIVES,
    DETERMINERS,
    NAMES,
    NOUNS,
    PLURALS,
    Words,
    cue_at,
    is_cue,
    lower_at,
    positions,
    skip_adverbs,
    spell,
    tag_at,
)

_IN_A_PHRASE = NOUNS | ADJECTIVES | DETERMINERS | {"POS", "CD"}


def bind(sides: list[Side], earlier: list[Words]) -> None:
    """Resolve subjects in place. `earlier` holds the subjects of the sentence before."""
    claims = sorted((claim for side in sides for claim in leaves(side)), key=_place)
    main = list(leaves(sides[-1]))
    for claim in claims:
        if is_cue(claim.about, "generic pronoun"):
            claim.variable = True
    for claim in claims:
        if claim.variable:
            continue
        others = [other for other in claims if other.about is not claim.about]
        if is_cue(claim.about, "pronoun"):
            _resolve_pronoun(claim, others, earlier, main)
        elif antecedent := next((c for c in others if _takes_up(claim.about, c.about)), None):
            _share(antecedent, claim, claims)
    for claim in claims:
        _resolve_objects(claim, claims)
    for claim in claims:
        if claim.variable and is_cue(claim.about, "anyone"):
            claim.about = SOMEONE
        elif claim.variable and is_cue(claim.about, "anything"):
            claim.about = SOMETHING
        elif claim.variable and lower_at(claim.about, 0) == "any":
            claim.about = indefinite(claim.about[1:], counted=False)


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
    if head is None or noun[head].tag in ("PRP", "EX") or is_cue(noun, "pronoun"):
        return False
    plural = noun[head].tag in PLURALS or any(word.lower == "and" for word in noun[: head + 2])
    if pronoun == "they":
        return plural or (is_person(noun) and (is_indefinite(noun) or noun[0].lower == "some"))
    if plural:
        return False
    if pronoun == "it":
        # The tagger's word on which names are people's is not to be relied on.
        return is_name(noun) or not is_person(noun)
    return is_person(noun) or noun[head].tag in NAMES


def _is_dummy(claim: Claim) -> bool:
    """`It rains`, `it is wise to wait`, `it is known that`."""
    words = [claim.verb, *claim.rest]
    verb = verb_group(claim)
    after = skip_adverbs(words, verb + 1)
    if words[verb].plays("dummy verb") or lower_at(words, after) in ("that", "whether", "out"):
        return True
    if words[verb].lemma != "be" or after >= len(words):
        return False
    cleft = positions(words[after : after + 4], "who") or (
        words[after].lower in ("better", "best") and after + 1 == len(words)
    )
    if cleft or words[after].plays("weather") or words[after].lower in ("because", "by"):
        return True
    after += words[after].lower in ("a", "more", "less") and after + 1 < len(words)
    rest = words[after + 1 :]
    if lower_at(rest, 0) in ("that", "whether") or (
        lower_at(rest, 0) == "for" and (is_infinitive(rest) or positions(rest, "that"))
    ):
        return True
    return lower_at(rest, 0) in ("to", "not") and words[after].plays("impersonal")


def _resolve_pronoun(
    claim: Claim, others: list[Claim], earlier: list[Words], main: list[Claim]
) -> None:
    """A pronoun with two good candidates stays as it is: a wrong guess makes false chains."""
    pronoun = claim.about[0].lower
    if pronoun == "it" and _is_dummy(claim):
        return
    before = [other for other in others if _place(other) < _place(claim)]
    if any(is_cue(other.about, "pronoun") and other.about[0].lower == pronoun for other in before):
        return
    # A subject on the pronoun's own side of the rule comes first.
    before.sort(key=lambda other: not other.variable and (other in main) != (claim in main))
    objects = [noun for other in before if _agrees(pronoun, noun := direct_object(other))]
    later = [
        other
        for other in others[len(before) :]
        if other in main and claim not in main and _is_foretold(claim, other, earlier)
    ]
    for other in before + later:
        if _can_stand_for(pronoun, other) and not _is_own_object(claim, other.about):
            if not (objects and _could_mean_object(claim, other)):
                _share(other, claim, others)
            return
    remembered = {spell(noun): noun for noun in earlier if _agrees(pronoun, noun) and not before}
    if any(cue_at(noun, 0, "partial") for noun in remembered.values()):
        # After `some biologists think that the fish differ`, it may as well mean the fish.
        remembered = {}
    if pronoun == "they" and any(_agrees(pronoun, other.about) for other in before):
        # It means `most firms`, which no other clause can take as its subject.
        return
    fitting = objects or remembered.values()
    if len(fitting) == 1:
        claim.about = _definite(next(iter(fitting)))


def _is_own_object(claim: Claim, noun: Words) -> bool:
    """`It drops the service` is not said of the service."""
    found = direct_object(claim)
    return lower_at(found, 0) in ("the", "this", "that") and _head(found) == _head(noun)


def _is_foretold(claim: Claim, later: Claim, earlier: list[Words]) -> bool:
    """As `a plant` is by `it` in `if it gets light, a plant grows`."""
    if later.variable or is_name(later.about):
        return True
    if is_passive(later) and not is_passive(claim):
        return False
    return not earlier or is_indefinite(later.about)


def _could_mean_object(claim: Claim, other: Claim) -> bool:
    """As `it` could in `the firm loses the contract unless it is sold`."""
    general = other.variable or is_indefinite(other.about) or other.about[0].tag not in DETERMINERS
    return not general and is_passive(claim) and not is_passive(other)


def _place(claim: Claim) -> int:
    return max((word.i for word in claim.source), default=0)


def _can_stand_for(pronoun: str, other: Claim) -> bool:
    about = other.about
    if (
        not about
        or about[0].lower == "you"
        or (is_cue(about, "generic pronoun") and pronoun != "he")
    ):
        return False
    if other.variable:
        return pronoun != "it" or not is_person(about)
    if (
        cue_at(about, 0, "partial", "empty", "only")
        or (about[0].tag == "JJR" and about[0].plays("selective"))
        or is_stranded(other)
    ):
        return False
    # `If a witch sings, she is glad`, though we don't know `witch` for a person.
    unknown = (
        pronoun in ("he", "she")
        and (is_indefinite(about) or len(about) == 1)
        and _agrees("it", about)
    )
    return unknown or _agrees(pronoun, about)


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
        if claim.rest[end - 1].tag in NOUNS and tag_at(claim.rest, end) in DETERMINERS | ADJECTIVES:
            break
    copular = [claim.verb, *claim.rest][start].lemma == "be"
    return [] if copular or tag_at(claim.rest, end - 1) not in NOUNS else claim.rest[start:end]


def _resolve_objects(claim: Claim, claims: list[Claim]) -> None:
    """`signs it` is `signs the plan`, if just one earlier phrase fits."""
    for word in claim.rest:
        if word.tag != "PRP" or word.lower not in ("it", "them", "him", "her"):
            continue
        pronoun = SUBJECTIVE[word.lower]
        fitting = {
            noun[0].i: (other, noun)
            for other in claims
            for noun in (other.about, direct_object(other))
            if noun and noun is not claim.about and noun[-1].i < word.i and _agrees(pronoun, noun)
            if not (pronoun == "it" and noun[-1].entity == "PERSON")
        }
        nouns = {
            each.i
            for other in claims
            for each in other.rest
            if each.i < word.i and each.dep in ("dobj", "pobj") and _agrees(pronoun, [each])
        }
        if len(fitting) == 1 and len(nouns) <= 1:
            [(other, noun)] = fitting.values()
            if noun is other.about and (other.variable or is_indefinite(noun)):
                other.variable = True
            elif word is claim.rest[verb_group(claim)] or is_name(noun):
                claim.referents[word.i] = _definite(noun)
