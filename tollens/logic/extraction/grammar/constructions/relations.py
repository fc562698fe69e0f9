"""Verbs and adjectives that relate two things: `requires`, `is sufficient for`, `causes`."""

from tollens.logic.extraction.grammar.claims.nouns import SOMETHING, is_gerund, is_name, is_person
from tollens.logic.extraction.grammar.claims.phrases import event, infinitive, phrase_rules, state
from tollens.logic.extraction.grammar.claims.sides import Rule, first, leaves
from tollens.logic.extraction.grammar.structure.asides import without_asides
from tollens.logic.extraction.grammar.structure.boundaries import (
    has_own_infinitive,
    is_infinitive,
    subject_end,
)
from tollens.logic.extraction.grammar.structure.verbs import finite_verbs, force_verb
from tollens.logic.extraction.words import (
    FINITE,
    Cue,
    Word,
    Words,
    cue_at,
    find_cues,
    lower_at,
    positions,
    skip_adverbs,
    spell,
    tag_at,
    trim,
)
from tollens.logic.symbols import Kind

_ROLES = ("requires", "depends", "guarantees", "needed", "enough", "causes", "caused")
_QUANTIFIERS = ("partial", "empty", "empty pronoun", "only", "universal", "universal pronoun")
_CONDITION = ("condition", "conditions", "precondition", "prerequisite")


def relation_rules(words: Words) -> list[Rule] | None:
    """None if the main verb is no such word. A relation that is denied or hedged has no rules."""
    if not find_cues(words, *_ROLES, start=1) or (verb := force_verb(words)) is None:
        return None
    end = subject_end(words, verb)
    subject, start = without_asides(words[:end]), verb
    if cue_at(subject, 0, *_QUANTIFIERS) and not cue_at(subject, 0, "measure"):
        return None
    if named := _named_condition(subject, words[verb:], words):
        return named
    while not (cue := cue_at(words, start, *_ROLES)):
        if start + 1 == len(words) or not _is_light(words[start]):
            return None
        start += 1
    group, rest = words[end:start], words[cue.end :]
    if any(
        word.plays("negator") or word.plays("occasional") or word.lower in ("can", "neither")
        for word in group
    ):
        return []
    if (cue.role == "requires" or cue.text == "required") and positions(group, "should", "must"):
        # Someone is to make it a rule.
        return None
    if cue.role in ("needed", "enough"):
        return _predicative(subject, rest, cue, words) or None
    passive = words[start].tag == "VBN" and any(word.lemma == "be" for word in group)
    if (passive and cue.role != "caused") or lower_at(rest, 0) in (
        "",
        "no",
        "only",
        "not",
        "to",
        "neither",
        "little",
    ):
        return None
    if cue.role in ("causes", "caused"):
        return _cause(subject, rest, cue, words)
    kind: Kind = "generic" if cue.role == "depends" or find_cues(group, "hedge") else "strict"
    return _requirement(subject, rest, cue, words, kind) if words[verb].tag != "VBD" else None


def _is_light(word: Word) -> bool:
    if word.tag in ("MD", "RB") or word.lemma in ("be", "have", "do"):
        return True
    return word.lower in ("a", "an", "both", "neither")


def _requirement(
    subject: Words, rest: Words, cue: Cue, words: Words, kind: Kind
) -> list[Rule] | None:
    activity = is_gerund(subject) or is_infinitive(subject)
    if not activity and (is_person(subject) or is_name(subject) or subject[0].tag == "PRP"):
        return None
    if cue.text in ("need", "demand", "mean") and not activity:
        return None
    if cue.role == "depends" and (
        positions(rest, "whether", "how", "what", "which") or subject[0].lower == "the"
    ):
        return None
    if has_own_infinitive(rest) and cue.role == "requires":
        needed = infinitive([words[cue.start].respelled("for", "IN"), *rest])
        return phrase_rules(state(subject), needed, cue, words) if activity else None
    if any(word.plays("authority") for word in subject) and not activity:
        return None
    condition = state(subject)
    lead = condition if condition and first(condition).variable and cue.role == "requires" else None
    return phrase_rules(condition, state(_first_object(rest), lead), cue, words, kind)


def _first_object(rest: Words) -> Words:
    """`training and takes years` as `training`."""
    marks = [
        i
        for i in positions(rest, "and", "but")
        if tag_at(rest, skip_adverbs(rest, i + 1)) in FINITE
    ]
    return trim(rest[: marks[0]]) if marks and not finite_verbs(rest[: marks[0]]).bound else rest


def _named_condition(subject: Words, said: Words, words: Words) -> list[Rule]:
    """`A necessary condition for winning is scoring`, `what is needed to win is luck`."""
    cleft = spell(subject[:2]) == "what is"
    cue = cue_at(subject, 1 + cleft, "needed", "enough")
    if cue is None or not (cleft or subject[0].lower in ("a", "one")) or said[0].lemma != "be":
        return []
    if cleft and lower_at(said, 1) == "not":
        return []
    return _predicative(said[1:], subject[cue.end :], cue, words) if said[1:] else []


def _predicative(subject: Words, rest: Words, cue: Cue, words: Words) -> list[Rule]:
    """`A is a necessary condition for B`, `A is enough to B`."""
    both = [word.lower for word in rest[:2]] in (["and", "sufficient"], ["and", "necessary"])
    if both:
        rest = rest[2:]
    elif lower_at(rest, lower_at(rest, 0) == ",") in ("but", "though", "although"):
        marks = positions(rest[:6], "sufficient", "necessary", "enough")
        rest = trim(rest[marks[0] + 1 :]) if marks else []
    rest = rest[lower_at(rest, 0) in _CONDITION :]
    if purposive := cue_at(rest, 0, "purpose"):
        rest = rest[purposive.end - 1 :]
    if lower_at(rest, 0) not in ("for", "to", "of") or subject[0].lower in ("it", "there"):
        return []
    if not is_infinitive(rest):
        goal = state(rest[1:])
    elif (
        rest[0].lower == "to"
        and cue.text in ("required", "needed")
        and _is_obliged(subject)
        and not purposive
    ):
        return []
    elif cue.role == "enough" and (verb := cue_at(rest, 1, "guarantees", "causes")):
        goal = state(rest[verb.end :])
    elif rest[1].plays("causative"):
        goal = infinitive(rest)
        for claim in leaves(goal):
            claim.about, claim.variable = SOMETHING, False
    else:
        goal = state(rest)
    means = state(subject, goal if goal and first(goal).variable else None)
    pairs = [(goal, means), (means, goal)]
    chosen = pairs if both else [pairs[cue.role == "enough"]]
    return [rule for pair in chosen for rule in phrase_rules(*pair, cue, words)]


def _is_obliged(subject: Words) -> bool:
    """`Drivers are required to stop`, as against `a key is required to enter`."""
    particular = subject[0].tag == "PRP" or subject[0].lower == "the"
    return particular or is_person(subject) or subject[-1].tag in ("NNS", "NNP")


def _cause(subject: Words, rest: Words, cue: Cue, words: Words) -> list[Rule]:
    if positions(rest[:2], "little", "few") and rest[0].lower != "a":
        return []
    if has_own_infinitive(rest) and cue.role == "causes":
        effect = infinitive([words[cue.start].respelled("for", "IN"), *rest])
    else:
        effect = event(_first_object(rest))
    pair = (event(subject), effect) if cue.role == "causes" else (effect, event(subject))
    return phrase_rules(*pair, cue, words, "causal")
