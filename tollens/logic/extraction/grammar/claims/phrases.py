"""Infinitives, gerunds and noun phrases as things that are the case."""

from dataclasses import replace

from tollens.logic.extraction.cues import SUBJECTIVE
from tollens.logic.extraction.grammar.claims.auxiliaries import is_passive, verb_group
from tollens.logic.extraction.grammar.claims.binding import bind, is_indefinite
from tollens.logic.extraction.grammar.claims.clauses import clause
from tollens.logic.extraction.grammar.claims.nouns import (
    SOMEONE,
    is_gerund,
    is_person,
    is_proper,
    occurrence,
)
from tollens.logic.extraction.grammar.claims.predicates import nonfinite
from tollens.logic.extraction.grammar.claims.sides import Claim, Rule, Side, first, leaves, said_of
from tollens.logic.extraction.grammar.structure.boundaries import is_infinitive
from tollens.logic.extraction.grammar.structure.verbs import head_noun
from tollens.logic.extraction.words import (
    DETERMINERS,
    NAMES,
    NOUNS,
    PLURALS,
    Cue,
    Words,
    lower_at,
    positions,
    skip_adverbs,
    tag_at,
    trim,
)
from tollens.logic.symbols import Kind


def _about(side: Side | None, lead: Side | None) -> Side | None:
    """Give a phrase the subject of the clause that it depends on, or else anyone."""
    if side is None:
        return None
    if lead is None or _is_impersonal(first(lead)):
        return said_of(side, SOMEONE)
    leader = first(lead)
    about, variable = leader.about, leader.variable or is_indefinite(leader.about)
    for claim in [*leaves(side), *(each for each in leaves(lead) if each.about is about)]:
        claim.about, claim.variable = about, variable
    return side


def _is_impersonal(claim: Claim) -> bool:
    opening = claim.about[0].lower
    return opening == "there" or (opening == "it" and claim.about is claim.subject)


def infinitive(words: Words, lead: Side | None = None) -> Side | None:
    """`to pass`, or `for Ann to pass`."""
    if lower_at(words, 0) != "for":
        verb = skip_adverbs(words, 1)
        if lower_at(words, 0) == "to" and verb < len(words):
            words[verb].tag = "VB"
        return _about(nonfinite(words), _doer(lead, words))
    marks = [i for i in positions(words, "to") if i > 1 and tag_at(words, i + 1) != "DT"]
    if not marks or (side := nonfinite(words[marks[0] :])) is None:
        return None
    subject = words[1 : marks[0]]
    if len(subject) == 1 and subject[0].lower in SUBJECTIVE:
        subject = [subject[0].respelled(SUBJECTIVE[subject[0].lower])]
    for claim in leaves(side):
        claim.about = subject
        claim.wording = [*words[1 : marks[0] + 1], *claim.adverb, claim.verb, *claim.rest]
        claim.source = subject + claim.source
    return side


def _doer(lead: Side | None, phrase: Words) -> Side | None:
    """In `to cut costs, a plant must be closed`, it is not the plant that cuts them."""
    if lead is None or is_person(first(lead).about) or not is_passive(first(lead)):
        return lead
    claim = first(lead)
    if [claim.verb, *claim.rest][verb_group(claim)].plays("reporting"):
        # What `must be believed to be strong` is still the one that acts.
        return lead
    acts = any(word.tag in NOUNS for word in phrase) and not any(
        w.lemma in ("be", "have") for w in phrase[:2]
    )
    return None if acts else lead


def state(words: Words, lead: Side | None = None) -> Side | None:
    """A phrase of any kind as something that is the case, of the subject of `lead` if it can be."""
    words = trim(words)
    if not words or words[0].tag in ("PRP", "EX") or (len(words) == 1 and words[0].tag == "DT"):
        return None
    if words[0].lower == "that" and words[0].dep != "det":
        side = clause(words[1:])
        for claim in leaves(side):
            # The verb of `requires that the film have a plot` shows no number.
            claim.verb = replace(claim.verb, tag="VB") if claim.verb.tag == "VBP" else claim.verb
        return side
    if is_infinitive(words):
        return infinitive(words, lead)
    if is_gerund(words):
        return _about(nonfinite(words), _doer(lead, words))
    if lead is None or _is_impersonal(first(lead)) or is_proper(words) or not _can_own(first(lead)):
        return occurrence(words)
    return _about(occurrence(words, owner=first(lead).about), lead)


def _can_own(claim: Claim) -> bool:
    """`Without water, plants die` is about their water. `Without it, chaos results` is not."""
    head = head_noun(claim.about)
    if claim.variable or is_person(claim.about) or head is None:
        return True
    if is_passive(claim):
        return False
    return claim.about[head].tag in PLURALS | NAMES | {"PRP"} or claim.about[0].tag in DETERMINERS


def event(words: Words) -> Side | None:
    """A cause or an effect: `someone smokes` is about no one in particular."""
    side = state(words)
    for claim in leaves(side):
        claim.variable = False
    return side


def phrase_rules(
    condition: Side | None, consequence: Side | None, cue: Cue, words: Words, kind: Kind = "strict"
) -> list[Rule]:
    """The rule between two phrases, if both could be read."""
    if condition is None or consequence is None:
        return []
    bind([condition, consequence], [])
    return [Rule(condition, consequence, cue.text, words[cue.start : cue.end], words, kind)]
