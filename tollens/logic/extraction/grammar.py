"""The `grammar` extractor: cut a sentence into statements, and read each by its construction."""

from dataclasses import dataclass, field

from tollens.logic.extraction import conditionals, quantifiers, requirements
from tollens.logic.extraction.binding import bind
from tollens.logic.extraction.claims import (
    Junction,
    Rule,
    Side,
    first,
    join,
    leaves,
    negate,
    split,
)
from tollens.logic.extraction.frames import frame_of
from tollens.logic.extraction.mentions import mention
from tollens.logic.extraction.predicates import clause, extended
from tollens.logic.extraction.preparation import prepare
from tollens.logic.extraction.statements import Link, cut
from tollens.logic.extraction.structure import opening_phrase, strip_discourse
from tollens.logic.extraction.words import (
    ADJECTIVES,
    NOUNS,
    VERBS,
    Words,
    cue_at,
    find_cues,
    span_of,
)
from tollens.logic.symbols import Fact, Implication, Reading, Span
from tollens.syntax.sentence import Sentence

MAX_WORDS = 1000
_MAX_DEPTH = 24
_CONTENT = NOUNS | ADJECTIVES | VERBS | {"CD"}


@dataclass
class _Found:
    earlier: list[Words]
    rules: list[Rule] = field(default_factory=list)
    facts: list[Side] = field(default_factory=list)
    complete: bool = True


def read(sentences: list[Sentence]) -> list[Reading]:
    """One reading for each sentence of a passage."""
    readings = []
    earlier: list[Words] = []
    for sentence in sentences:
        found = _Found(earlier)
        words = prepare(sentence)
        if words and not sentence.text.rstrip("\"'”’) ").endswith(("?", "？")):
            _read(words, found, 0)
        readings.append(_reading(found, words))
        sides = [rule.consequence for rule in found.rules] + found.facts
        sides += [rule.condition for rule in found.rules]
        earlier = [first(side).about for side in sides if not first(side).variable]
    return readings


def _read(words: Words, found: _Found, depth: int) -> Side | None:
    """Add what the words state. Returns them as a side if they are a plain assertion."""
    words = strip_discourse(words)
    if len(words) < 2 or depth > _MAX_DEPTH:
        found.complete = found.complete and not words
        return None
    if link := cut(words):
        return _read_linked(link, words, found, depth + 1)
    frame = frame_of(words)
    if frame and frame.stance == "endorsed" and not _opens_conditional(words):
        found.complete = found.complete and words[0].lower == "it"
        return _read(words[frame.start :], found, depth + 1)
    stated = _conditional_rules(words, found.earlier)
    if stated is None:
        opening, rest = opening_phrase(words)
        if opening:
            return _read_restricted(opening, rest, found, depth + 1)
        stated = _other_rules(words, framed=frame is not None)
    found.rules += stated
    if any(rule.kind == "strict" for rule in stated) or _has_condition(words):
        found.complete = found.complete and bool(stated)
        return None
    return _assert(words, found)


def _opens_conditional(words: Words) -> bool:
    return cue_at(words, 0, *conditionals.CONDITIONALS, "purpose", "without") is not None


def _has_condition(words: Words) -> bool:
    return bool(find_cues(words, "sufficient", "necessary", "equivalent", "exception"))


def _conditional_rules(words: Words, earlier: list[Words], depth: int = 0) -> list[Rule] | None:
    """None if the words are no conditional."""
    conditional = conditionals.fronted(words)
    if conditional is None:
        opening, _ = opening_phrase(words)
        if opening:
            return (
                requirements.purpose(words)
                or requirements.without(
                    words[
                        : len(words) * (words[0].lower != "in" or bool(cue_at(words, 0, "without")))
                    ]
                )
                or None
            )
        conditional = conditionals.trailing(words)
    if conditional is None:
        return None

    def inner(main: Words) -> list[Rule]:
        return (depth < 2 and _conditional_rules(main, [], depth + 1)) or []

    stated = conditionals.rules(conditional, words, earlier, inner)
    timed = conditional.cue.role in ("habitual", "until") and conditional.cue.start > 0
    return None if timed and not stated else stated


def _other_rules(words: Words, *, framed: bool) -> list[Rule]:
    if not framed and (
        stated := requirements.only_by(words)
        or requirements.without(words)
        or requirements.purpose(words)
    ):
        return stated
    quantified = quantifiers.rules(words)
    if quantified is not None:
        return quantified
    if stated := requirements.relation(words):
        return stated
    return [] if framed else quantifiers.object_rules(words) or quantifiers.generic_rules(words)


def _read_restricted(opening: Words, words: Words, found: _Found, depth: int) -> Side | None:
    """`In France, all cats purr` is about cats in France."""
    rules, facts = len(found.rules), len(found.facts)
    side = _read(words, found, depth)
    if cue_at(opening, 0, "comment"):
        return side
    for rule in found.rules[rules:]:
        if not any(opening[0] in claim.rest for claim in leaves(rule.condition)):
            extended(rule.condition, opening)
    for fact in found.facts[facts:]:
        extended(fact, opening)
    return side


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
        options = split(part, "or")
        if len(options) > 1 and _is_exhaustive(part, words):
            cue = "either or" if isinstance(part, Junction) and not part.negated else "not both"
            found.rules.append(Rule(negate(options[0]), join("or", options[1:]), cue, [], words))
        else:
            found.facts.append(part)
    return side


def _is_exhaustive(side: Side, words: Words) -> bool:
    """`Either A or B`, or `A or B` between clauses, but not `he may walk or run`."""
    if cue_at(words, 0, "partial") or first(side).verb.lower in ("can", "may", "might", "could"):
        return isinstance(side, Junction) and side.negated and not cue_at(words, 0, "partial")
    if any(word.lower in ("either", "both") for word in words):
        return True
    return (isinstance(side, Junction) and not side.negated and side.whole is None) or (
        first(side).verb.lemma == "be" and not side.negated and len(words) < 14
    )


def _read_linked(link: Link, words: Words, found: _Found, depth: int) -> Side | None:
    sides = []
    for part, asserted in ((link.first, link.first_asserted), (link.second, link.second_asserted)):
        side = None
        if asserted and link.role == "reason noun" and part is link.reason:
            side = requirements.event(part)
        elif asserted and (link.role != "otherwise" or part is link.first):
            side = _read(part, found, depth)
            found.earlier = [first(side).about, *found.earlier] if side else found.earlier
        sides.append(side)
    found.complete = found.complete and link.role == "coordinator"
    one, other = sides
    if link.role == "otherwise":
        if one and (alternative := clause(link.second)):
            # What comes before `otherwise` is urged or supposed, and not asserted.
            found.facts = [fact for fact in found.facts if fact is not one]
            bind([one, alternative], found.earlier)
            found.rules.append(Rule(negate(one), alternative, link.cue, link.cue_words, words))
    elif link.reason is not None and one and other:
        cause, effect = (one, other) if link.reason is link.first else (other, one)
        if not cue_at(first(effect).subject, 0, "partial") and not _is_demonstrative(effect):
            bind([cause, effect], [])
            found.rules.append(Rule(cause, effect, link.cue, link.cue_words, words, "causal"))
    if link.role == "coordinator" and one and other:
        return Junction("and", [one, other])
    if link.role == "concession":
        return other if link.cue_words[0] is words[0] else one
    return None


def _is_demonstrative(side: Side) -> bool:
    """`This is because ...` has its effect in another sentence."""
    claim = first(side)
    return (
        claim.verb.lemma == "be"
        and len(claim.about) == 1
        and not any(word.tag in _CONTENT for word in claim.rest)
    )


def _reading(found: _Found, words: Words) -> Reading:
    reading = Reading(facts=[Fact(mention(side)) for side in found.facts])
    for rule in found.rules:
        consequences = [mention(side) for side in split(rule.consequence, "and")]
        span, cue_span = span_of(rule.source) or Span(0, 0), span_of(rule.cue_words)
        reading.implications += [
            Implication(condition, consequence, rule.kind, rule.cue, span, cue_span)
            for condition in map(mention, split(rule.condition, "or"))
            for consequence in consequences
            if condition.key != consequence.key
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
