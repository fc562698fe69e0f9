"""`negate`: deny one side of an implication, or take its denial away."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tollens.logic.extraction.cues import WORDS
from tollens.logic.extraction.lexicon import article
from tollens.logic.negatives.surface import (
    SUBJECTS,
    Changes,
    Edit,
    Phrase,
    Statement,
    is_plural,
    spelled_out,
)
from tollens.logic.symbols import Implication, Mention
from tollens.syntax.sentence import Token

# Passages affirm far more often than they deny. If every edit were as likely as the next,
# counting `not` would tell a negative from a real passage.
ADDING, REMOVING = 0.12, 4.0

_AFFIRMED = {"any": "some", "anyone": "someone", "anything": "something", "anybody": "somebody"}
# These read oddly in a clause that has lost its denial, or gained one.
_NEED_DENIAL = frozenset(
    ("ever", "either", "yet", "nor", "until", "necessarily", "even", "but", "anymore", "need", "almost")
)
_SHUN_DENIAL = frozenset(
    (
        *("no", "not", "n't", "never", "none", "nothing", "nobody", "neither", "few", "little"),
        *("hardly", "rarely", "seldom", "unable", "unlikely", "impossible", "without", "fail"),
        *("only", "also", "already", "still", "some", "least", "merely", "too", "both", "might"),
    )
)
_QUANTIFIERS = frozenset(("all", "every", "each", "any", "most", "many", "everyone", "anyone"))


def negations(statement: Statement) -> Iterator[Edit]:
    implications = statement.implications
    sides = [side for each in implications for side in (each.condition, each.consequence)]
    mentions = list({mention.span: mention for mention in sides}.values())
    for mention in mentions:
        if _stands_alone(mention, statement) and (phrase := statement.phrase(mention)).tokens:
            flipped = [_flipped(each, mention) for each in implications]
            for changes, weight in _toggles(phrase, statement):
                yield statement.edit("negate", changes, flipped, weight)


def _stands_alone(mention: Mention, statement: Statement) -> bool:
    """Whether its words belong to no other symbol, whose meaning would change with them."""
    others = [side for each in statement.others for side in (each.condition, each.consequence)]
    own = (side for each in statement.implications for side in (each.condition, each.consequence))
    others += [s for s in own if (s.span, s.symbol) != (mention.span, mention.symbol)]
    return not any(
        s.span.start < mention.span.end and mention.span.start < s.span.end for s in others
    )


def _flipped(implication: Implication, mention: Mention) -> Implication:
    condition, consequence = (
        replace(side, negated=not side.negated) if side.span == mention.span else side
        for side in (implication.condition, implication.consequence)
    )
    return replace(implication, condition=condition, consequence=consequence)


def _toggles(phrase: Phrase, statement: Statement) -> Iterator[tuple[Changes, float]]:
    cue = " ".join(token.lower for token in statement.cue)
    first, is_single = statement.implications[0], len(statement.implications) == 1
    is_condition = phrase.mention.span == first.condition.span
    if is_single and is_condition and cue == "unless" and not phrase.negator:
        yield {statement.cue[0]: "if"}, REMOVING / 2
    quantifies = is_single and not is_condition and _is_subject_quantifier(statement.cue)
    if quantifies and cue == "no" and not phrase.negator and _reads_affirmed(phrase.tokens):
        every = "all" if is_plural(statement.cue[0].head) else "every"
        yield {statement.cue[0]: every} | _mended(phrase.tokens), REMOVING / 2
    if not phrase.verbs or any(verb not in phrase.tokens for verb in phrase.joined):
        return
    if phrase.mention.clause.compound:
        return
    if changes := _affirmed(phrase):
        yield changes, REMOVING
    elif quantifies and cue in ("all", "every", "each") and _can_be_denied(phrase):
        yield {statement.cue[0]: "no"}, ADDING * 3
    elif _can_be_denied(phrase) and cue not in ("unless", "no", "none of", "without"):
        yield _denied(phrase), ADDING


def _is_subject_quantifier(cue: list[Token]) -> bool:
    noun = cue[0].head if len(cue) == 1 and cue[0].dep == "det" else None
    return noun is not None and noun.dep in SUBJECTS and noun.pos == "NOUN" and noun.lower != "one"


def _reads_affirmed(tokens: list[Token]) -> bool:
    words = [token.lower for token in tokens]
    return _NEED_DENIAL.isdisjoint(words) and ("at", "all") not in pairwise(words)


def _mended(tokens: list[Token]) -> Changes:
    return {token: _AFFIRMED[token.lower] for token in tokens if token.lower in _AFFIRMED}


def _affirmed(phrase: Phrase) -> Changes | None:
    if not phrase.mention.negator_span or not _reads_affirmed(phrase.predicate):
        return None
    mended = _mended(phrase.predicate)
    start = phrase.mention.negator_span.start
    negator = next((token for token in phrase.tokens if token.start == start), None)
    if negator is None:
        return None
    if negator is phrase.negator:
        finite = phrase.verbs[0]
        if finite.lemma == "do" and len(phrase.verbs) > 1:
            return mended | {negator: ""} | phrase.without_support()
        return mended | {negator: "", finite: spelled_out(finite)}
    if negator.lower == "unable":
        return mended | {negator: "able"}
    if negator.lower == "no" and negator.dep == "det" and negator is not phrase.tokens[-1]:
        following = phrase.tokens[phrase.tokens.index(negator) + 1]
        if following.lower == "one":
            return mended | {negator: "", following: "someone"}
        return mended | {negator: _indefinite(negator.head, following)}
    return None


def _indefinite(noun: Token, following: Token) -> str:
    """What stands where `no` stood."""
    if noun.dep in SUBJECTS:
        return "some"
    is_uncounted = is_plural(noun) or noun.lower in WORDS["mass"] or noun.lower == "sense"
    return "" if is_uncounted else article(following.text)


def _can_be_denied(phrase: Phrase) -> bool:
    if phrase.joined or _SHUN_DENIAL.intersection(t.lemma.lower() for t in phrase.tokens):
        return False
    before = phrase.tokens[: phrase.tokens.index(phrase.verbs[0])]
    is_inverted = phrase.subject is not None and phrase.subject not in before
    return not (
        is_inverted
        or phrase.mention.negator_span
        or phrase.verbs[0].lower == "may"
        or phrase.predicate[0] is not phrase.verbs[0]
        or _QUANTIFIERS.intersection(token.lower for token in before)
    )


def _denied(phrase: Phrase) -> Changes:
    finite = phrase.verbs[0]
    if len(phrase.verbs) > 1 or finite.lemma == "be" or finite.tag == "MD":
        word = spelled_out(finite)
        return {finite: "cannot" if word == "can" else f"{word} not"}
    return {finite: f"{phrase.finite('do')} not {finite.lemma}"}
