"""A clause with its subject as a claim, or as several that are joined."""

from dataclasses import replace

from tollens.logic.extraction.grammar.claims.auxiliaries import as_claim, is_auxiliary
from tollens.logic.extraction.grammar.claims.negation import denied_by, positive_subject
from tollens.logic.extraction.grammar.claims.predicates import extended, joined, predicate
from tollens.logic.extraction.grammar.claims.sides import (
    Claim,
    Junction,
    Side,
    first,
    leaves,
    negate,
)
from tollens.logic.extraction.grammar.structure import coordination
from tollens.logic.extraction.grammar.structure.asides import strip_discourse, without_asides
from tollens.logic.extraction.grammar.structure.boundaries import is_imperative, subject_end
from tollens.logic.extraction.grammar.structure.frames import frame_of
from tollens.logic.extraction.grammar.structure.fronting import opening_phrase
from tollens.logic.extraction.grammar.structure.inversion import uninvert
from tollens.logic.extraction.grammar.structure.verbs import force_verb, head_noun
from tollens.logic.extraction.words import (
    ADVERBS,
    DETERMINERS,
    FINITE,
    NOMINALS,
    NOUNS,
    PLURALS,
    VERBS,
    Words,
    added,
    cue_at,
    lower_at,
    positions,
    spell,
    trim,
    without_cues,
)


def clause(words: Words) -> Side | None:
    """A clause with a subject, or several joined by `and` or `or`."""
    words = strip_discourse(words)
    if len(words) < 2:
        return None
    frame = frame_of(words)
    if frame and frame.stance in ("true", "false") and (inner := clause(words[frame.start :])):
        return negate(inner) if frame.stance == "false" else inner
    if both := _nor_is(words):
        return both
    if found := coordination.clauses(words):
        parts = [clause(coordination.without_repeated_cue(part)) for part in found.parts]
        if junction := joined(found, parts):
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


def _nor_is(words: Words) -> Side | None:
    """`It is not broken, nor is it bent` denies both."""
    for i in positions(words[:-2], "nor"):
        left = trim(words[:i])
        if words[i + 1].tag not in FINITE or not positions(left, "not", "never", "no"):
            continue
        upright = uninvert(words[i + 1 :]) if words[i + 2].tag in NOMINALS | DETERMINERS else None
        one, other = clause(left), clause(upright) if upright else None
        if one and other:
            return Junction("and", [one, denied_by(other, words[i])])
    return None


def with_subject(subject: Words, words: Words) -> Side | None:
    subject = trim(without_cues(subject, "filler"))
    if not subject:
        return None
    if len(subject) > 1 and subject[0].tag == "RB" and subject[0].plays("occasional"):
        side = with_subject(subject[1:], words)
        return side and extended(side, subject[:1])
    if found := coordination.subjects(subject, words):
        if found.connective == "and" and spell(words[1:3]) == "not both":
            # `Ann and Bob cannot both go` lets either go.
            both = joined(found, [with_subject(p, [words[0], *words[3:]]) for p in found.parts])
            return both and negate(both)
        each = [word for i, word in enumerate(words) if not _is_floating(words, i)]
        return joined(found, [with_subject(part, each) for part in found.parts])
    side = predicate(words)
    if side is None:
        return None
    if isinstance(side, Junction) and side.whole and _names_members(subject, side):
        side = replace(side.whole, negated=side.negated)
    opening = first(side).source[:1]
    positive, negator = positive_subject(subject)
    for claim in leaves(side):
        claim.subject = claim.about = positive
        if claim.source[:1] in (opening, words[:1]):
            claim.source, claim.form = subject + claim.source, "clause"
    if negator is None:
        return _under_quantifier(side, subject, words)
    if isinstance(side, Junction) and side.connective == "or" and not side.negated:
        return denied_by(side, negator)
    if isinstance(side, Junction) or side.negated:
        # `Nobody swims and flies` and `nobody doesn't swim` don't distribute.
        side = _undivided(positive, words)
        side.source = subject + words
    return denied_by(side, negator)


def _names_members(subject: Words, side: Junction) -> bool:
    """`The gases are neon and argon` doesn't say that they are neon."""
    head = head_noun(subject)
    if subject[0].lower != "the" or head is None or subject[head].tag != "NNS":
        return False
    claim = first(side)
    named = claim.verb.lemma == "be" and all(word.tag in NOUNS - PLURALS for word in claim.rest)
    return named and side.connective == "and"


def _is_floating(words: Words, i: int) -> bool:
    """As is `all` in `Ann, Bob and Carl are all pilots`."""
    if i != 1 or words[i].lower not in ("all", "both", "each") or positions(words, "and"):
        return False
    return is_auxiliary(words, 0)


def _under_quantifier(side: Side, subject: Words, words: Words) -> Side:
    """`Some don't swim` denies that all do. `Many don't swim` denies nothing that we can name.

    Nor do `some swim and fly` and `all swim or fly` come apart into two claims.
    """
    cue = cue_at(subject, 0, "partial", "universal", "universal pronoun", "only")
    if cue is None or cue.text == "those" or cue.text.startswith("any"):
        return side
    if isinstance(side, Junction):
        affirmed = not side.negated and not any(claim.negated for claim in leaves(side))
        if affirmed and cue.role.startswith("universal") and side.connective == "and":
            return side
    elif not side.negated or cue.role != "partial":
        return side
    elif cue.text == "some":
        side.subject = side.about = [subject[0].respelled("all"), *subject[1:]]
        return side
    return _undivided(subject, words)


def _undivided(subject: Words, words: Words) -> Claim:
    """The clause as it is written, with any `not`, `and` or `or` left inside it."""
    start = next(i for i, word in enumerate(words) if word.tag in VERBS)
    adverb = [word for word in words[:start] if word.tag in ADVERBS]
    verb, *rest = words[start:]
    negated = lower_at(rest, 0) == "not"
    whole = as_claim(adverb, words[start:], subject + words)
    if negated and verb.lemma == "do":
        whole = replace(whole, verb=verb, rest=rest, adverb=adverb)
    whole.subject = whole.about = subject
    whole.form = "clause"
    return whole
