"""A clause with its subject as a claim, or as several that are joined."""

from tollens.logic.extraction.grammar import coordination
from tollens.logic.extraction.grammar.asides import strip_discourse, without_asides
from tollens.logic.extraction.grammar.auxiliaries import as_claim
from tollens.logic.extraction.grammar.boundaries import is_imperative, opening_phrase, subject_end
from tollens.logic.extraction.grammar.claims import Claim, Junction, Side, first, leaves, negate
from tollens.logic.extraction.grammar.frames import frame_of
from tollens.logic.extraction.grammar.inversion import uninvert
from tollens.logic.extraction.grammar.negation import denied_by, positive_subject
from tollens.logic.extraction.grammar.predicates import extended, joined, predicate
from tollens.logic.extraction.grammar.verbs import force_verb
from tollens.logic.extraction.words import (
    DETERMINERS,
    FINITE,
    NOMINALS,
    Words,
    added,
    cue_at,
    positions,
    skip_adverbs,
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
        parts = [clause(_without_repeated_cue(part)) for part in found.parts]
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


def _without_repeated_cue(words: Words) -> Words:
    repeated = words[0].lower in ("if", "unless", "when") or (words[0].lower, words[0].tag) == (
        "that",
        "IN",
    )
    return words[repeated:]


def with_subject(subject: Words, words: Words) -> Side | None:
    source = subject + words
    subject = trim(without_cues(subject, "filler"))
    if not subject:
        return None
    if len(subject) > 1 and subject[0].tag == "RB" and subject[0].plays("occasional"):
        side = with_subject(subject[1:], words)
        return side and extended(side, subject[:1])
    if found := coordination.subjects(subject, words):
        each = [word for i, word in enumerate(words) if not _is_floating(words, i)]
        return joined(found, [with_subject(part, each) for part in found.parts])
    side = predicate(words)
    if side is None:
        return None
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
        side = as_claim([], words[skip_adverbs(words, 0) :], source)
        side.subject = side.about = positive
    return denied_by(side, negator)


def _is_floating(words: Words, i: int) -> bool:
    """As is `all` in `Ann, Bob and Carl are all pilots`."""
    if i != 1 or words[i].lower not in ("all", "both", "each") or positions(words, "and"):
        return False
    return words[0].tag == "MD" or words[0].lemma == "be"


def _under_quantifier(side: Side, subject: Words, words: Words) -> Side:
    """`Some don't swim` denies that all do. `Many don't swim` denies nothing that we can name.

    Nor do `some swim and fly` and `all swim or fly` come apart into two claims.
    """
    cue = cue_at(subject, 0, "partial", "universal", "universal pronoun", "only")
    if cue is None or cue.text in ("those", "any", "anyone", "anybody", "anything"):
        return side
    if isinstance(side, Claim):
        if not side.negated or (cue.role != "partial" and side.negator is not None):
            return side
        if cue.text == "some":
            side.subject = side.about = [subject[0].respelled("all"), *subject[1:]]
            return side
    elif not any(claim.negated for claim in leaves(side)) and not side.negated:
        if cue.role.startswith("universal") and side.connective == "and":
            return side
    whole = as_claim([], words[skip_adverbs(words, 0) :], subject + words)
    whole.subject = whole.about = subject
    whole.form = "clause"
    return whole
