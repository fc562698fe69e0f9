"""Cut a sentence into statements, and read each by its construction."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tollens.logic.extraction.cues import CONDITIONALS, STRICT_CONDITIONALS
from tollens.logic.extraction.grammar.checks import is_well_cut
from tollens.logic.extraction.grammar.claims.auxiliaries import verb_group
from tollens.logic.extraction.grammar.claims.binding import bind
from tollens.logic.extraction.grammar.claims.clauses import clause
from tollens.logic.extraction.grammar.claims.mentions import mention
from tollens.logic.extraction.grammar.claims.phrases import event
from tollens.logic.extraction.grammar.claims.predicates import extended
from tollens.logic.extraction.grammar.claims.sides import (
    Junction,
    Rule,
    Side,
    first,
    leaves,
    negate,
    split,
)
from tollens.logic.extraction.grammar.constructions.conditionals import conditional_rules
from tollens.logic.extraction.grammar.constructions.disjunctions import alternatives
from tollens.logic.extraction.grammar.constructions.generics import generic_rules
from tollens.logic.extraction.grammar.constructions.means import means_rules
from tollens.logic.extraction.grammar.constructions.objects import object_rules
from tollens.logic.extraction.grammar.constructions.quantifiers import quantified_rules
from tollens.logic.extraction.grammar.constructions.relations import relation_rules
from tollens.logic.extraction.grammar.structure.asides import strip_discourse
from tollens.logic.extraction.grammar.structure.frames import Frame, complements, frame_of
from tollens.logic.extraction.grammar.structure.fronting import opening_phrase
from tollens.logic.extraction.grammar.structure.links import Link
from tollens.logic.extraction.grammar.structure.preparation import prepare
from tollens.logic.extraction.grammar.structure.statements import cut, is_overlong
from tollens.logic.extraction.words import (
    ADJECTIVES,
    NOUNS,
    VERBS,
    Words,
    cue_at,
    find_cues,
    lower_at,
    span_of,
    tag_at,
    trim,
)
from tollens.logic.symbols import Fact, Implication, Reading, Span
from tollens.syntax.sentence import Sentence

_MAX_DEPTH = 24
_CONTENT = NOUNS | ADJECTIVES | VERBS | {"CD"}


@dataclass
class _Found:
    """What a sentence has stated so far. `earlier` holds the subjects that a pronoun may mean."""

    earlier: list[Words]
    rules: list[Rule] = field(default_factory=list)
    facts: list[Side] = field(default_factory=list)
    complete: bool = True


def read(sentences: Sequence[Sentence]) -> list[Reading]:
    """One reading for each sentence of a passage."""
    readings = []
    earlier: list[Words] = []
    for sentence in sentences:
        found = _Found(earlier)
        words = prepare(sentence)
        if not sentence.text.rstrip("\"'”’) .").endswith(("?", "？")):
            _read(words, found, 0)
        readings.append(_reading(found, words))
        sides = [side for rule in found.rules for side in (rule.consequence, rule.condition)]
        earlier = [first(side).about for side in sides + found.facts if not first(side).variable]
    return readings


def _read(words: Words, found: _Found, depth: int) -> Side | None:
    """Add what the words state. Returns them as a side if they are a plain assertion."""
    words = strip_discourse(words)
    if len(words) < 2 or depth > _MAX_DEPTH:
        found.complete = found.complete and not words
        return None
    if link := cut(words):
        return _read_linked(link, words, found, depth + 1)
    if is_overlong(words):
        found.complete = False
        return None
    leads = cue_at(words, 0, *CONDITIONALS, "purpose", "without") and not cue_at(words, 0, "time")
    leads = leads or (words[0].lower in ("to", "for") and bool(means_rules(words)))
    opening, rest = ([], words) if leads else opening_phrase(words)
    if opening and not means_rules(words):
        return _read_restricted(opening, rest, found, depth + 1)
    frame = None if leads else frame_of(words)
    if frame and frame.stance in ("true", "endorsed"):
        found.complete = found.complete and words[0].lower == "it"
        sides = [_read(part, found, depth + 1) for part in complements(words[frame.start :])]
        return sides[0] if len(sides) == 1 else None
    stated = _framed_rules(words, frame, found) if frame else _rules(words, found.earlier)
    stated = list(filter(is_well_cut, stated))
    found.rules += stated
    if any(rule.kind == "strict" for rule in stated) or find_cues(words, *STRICT_CONDITIONALS):
        found.complete = found.complete and bool(stated)
        return None
    return _assert(words, found)


def _rules(words: Words, earlier: list[Words]) -> list[Rule]:
    """The first construction that claims the words decides, even if it finds no rule in them."""
    stated = conditional_rules(words, earlier)
    if stated is None:
        stated = means_rules(words) or None
        if stated is None or cue_at(words, 0, "universal"):
            # `All seeds need water to sprout` is a rule of seeds, and one of sprouting.
            general = quantified_rules(words)
            stated = stated + (general or []) if stated else general
    if stated is None:
        stated = relation_rules(words)
    if stated is None:
        stated = object_rules(words) or generic_rules(words)
    return stated


def _framed_rules(words: Words, frame: Frame, found: _Found) -> list[Rule]:
    """What is only reported or denied is not stated. The frame itself may be part of a rule."""
    outer = words[: frame.start]
    foretold = any(word.tag == "MD" for word in outer) and not find_cues(outer, "doubting")
    trailing = not cue_at(trim(words[frame.start :]), 0, *CONDITIONALS)
    # In `the judge will say that it is fair if you pay`, the saying has the condition.
    outside = frame.stance == "reported" and foretold and trailing
    stated = conditional_rules(words, found.earlier) if outside else None
    return stated or quantified_rules(words) or []


def _read_restricted(opening: Words, words: Words, found: _Found, depth: int) -> Side | None:
    """`In France, all cats purr` is about cats in France."""
    rules, facts = len(found.rules), len(found.facts)
    side = _read(words, found, depth)
    if _is_finding(words):
        return side
    if cue_at(opening, 0, "hedge") or cue_at(opening, 1, "partial"):
        for rule in found.rules[rules:]:
            rule.kind = "generic" if rule.kind == "strict" else rule.kind
    for rule in found.rules[rules:]:
        # `By recycling, bottlers save money` tells how they save it.
        manner = opening[0].lower in ("by", "through") and first(rule.condition).variable
        extended(rule.consequence if manner else rule.condition, opening)
    for fact in found.facts[facts:]:
        extended(fact, opening)
    return side


def _is_finding(words: Words) -> bool:
    """`In 1990, a study found that` dates the study. `In France, the law says that` restricts."""
    points_back = words[0].lower in ("this", "that") and tag_at(words, 1) not in NOUNS | ADJECTIVES
    frame = None if points_back or cue_at(words, 0, *CONDITIONALS, "pronoun") else frame_of(words)
    if frame is None or frame.stance != "endorsed":
        return False
    return not find_cues(words[: frame.start], "authority")


def _assert(words: Words, found: _Found) -> Side | None:
    side = clause(words)
    if side is None:
        found.complete = False
        return None
    bind([side], found.earlier)
    if any(claim.variable for claim in leaves(side)):
        found.complete = False
        return side
    for part in split(side, "and"):
        stated = [rule for rule in alternatives(part, words) if is_well_cut(rule)]
        found.rules += stated
        found.facts += [] if stated else [part]
    return side


def _read_linked(link: Link, words: Words, found: _Found, depth: int) -> Side | None:
    rules = len(found.rules)
    one = _read_part(link, link.first, found, depth) if link.first_asserted else None
    found.complete = found.complete and link.role == "coordinator"
    if link.role == "otherwise":
        _read_otherwise(link, one, found.rules[rules:], words, found)
        return None
    other = _read_part(link, link.second, found, depth) if link.second_asserted else None
    if link.reason is not None and one and other:
        cause, effect = (one, other) if link.reason is link.first else (other, one)
        if not cue_at(first(effect).subject, 0, "partial") and not _is_demonstrative(effect):
            bind([cause, effect], [])
            rule = Rule(cause, effect, link.cue, link.cue_words, words, "causal")
            found.rules += filter(is_well_cut, [rule])
    if link.cue == "for":
        return one
    if link.role == "coordinator" and one and other:
        return Junction("and", [one, other])
    if link.role == "concession":
        return other if link.cue_words[0] is words[0] else one
    return None


def _read_part(link: Link, part: Words, found: _Found, depth: int) -> Side | None:
    if link.role == "reason noun" and part is link.reason:
        return event(part)
    side = _read(part, found, depth)
    if side:
        found.earlier = [first(side).about]
    return side


def _read_otherwise(
    link: Link, urged: Side | None, rules: list[Rule], words: Words, found: _Found
) -> None:
    """`A; otherwise B` and `if A, C; otherwise B` both state that B holds unless A does."""
    supposed = urged or (rules[0].condition if len(rules) == 1 and rules[0].cue == "if" else None)
    if supposed and (alternative := clause(link.second)):
        found.facts = [fact for fact in found.facts if fact is not urged]
        bind([supposed, alternative], found.earlier)
        rule = Rule(negate(supposed), alternative, link.cue, link.cue_words, words)
        found.rules += filter(is_well_cut, [rule])


def _is_demonstrative(side: Side) -> bool:
    """`This is so because ...` and `we know this because ...` have their effect elsewhere."""
    claim = first(side)
    said = claim.rest[verb_group(claim) :]
    if claim.verb.lemma != "be" and lower_at(said, 0) not in ("this", "that", "so"):
        return False
    return len(claim.about) == 1 and not any(word.tag in _CONTENT for word in said)


def _reading(found: _Found, words: Words) -> Reading:
    reading = Reading(facts=[Fact(mention(side)) for side in found.facts])
    for rule in found.rules:
        consequences = [mention(side) for side in split(rule.consequence, "and")]
        span, cue_span = span_of(rule.source) or Span(0, 0), span_of(rule.cue_words)
        reading.implications += [
            Implication(condition, consequence, rule.kind, rule.cue, span, cue_span)
            for condition in map(mention, split(rule.condition, "or"))
            for consequence in consequences
            if (condition.key, condition.negated) != (consequence.key, consequence.negated)
        ]
    reading.complete = found.complete and _is_covered(found, words)
    return reading


def _is_covered(found: _Found, words: Words) -> bool:
    """Whether no word of substance was set aside."""
    sides = found.facts + [s for rule in found.rules for s in (rule.condition, rule.consequence)]
    used = {word.i for rule in found.rules for word in rule.cue_words}
    for claim in (claim for side in sides for claim in leaves(side)):
        own = [claim.verb, claim.finite, claim.negator, *claim.subject, *claim.about, *claim.rest]
        used.update(word.i for word in own if word)
    return all(word.i in used or word.tag not in _CONTENT or word.plays("light") for word in words)
