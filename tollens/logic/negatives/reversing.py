"""`reverse`: let the condition and the consequence change places."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tollens.logic.extraction.lexicon import article
from tollens.logic.extraction.words import PLURALS
from tollens.logic.negatives.surface import (
    SUBJECTS,
    Changes,
    Edit,
    Phrase,
    Statement,
    is_plural,
    replaced,
    spelled_out,
    uncapitalized,
    write,
)
from tollens.logic.symbols import Implication
from tollens.syntax.sentence import Token

# A swap keeps the passage's words. A change of cue is rarer, as `only` would give it away.
SWAPPING, ADDING_ONLY, DROPPING_ONLY = 2.0, 0.3, 3.0

_CONVERSES = {"necessary": "sufficient", "sufficient": "necessary"}
_RESULT_MODALS = ("will", "would", "must")
_PRONOUNS = frozenset(("it", "they", "he", "she", "its", "their", "his", "her", "them", "him"))
_POINTERS = frozenset(
    ("this", "these", "such", "so", "latter", "former", "too", "also", "thereby", "then", "thus")
)
_BEFORE_IF = ("even", "as", "than", "least", "especially", "particularly", "not", "only", "except")


def reversals(statement: Statement) -> Iterator[Edit]:
    if len(statement.implications) > 1:
        return
    (stated,) = statement.implications
    converse = replace(stated, condition=stated.consequence, consequence=stated.condition)
    if changes := swap(statement):
        yield statement.edit("reverse", changes, [swapped(statement)], SWAPPING)
    for changes, weight in _other_cues(statement):
        yield statement.edit("reverse", changes, [converse], weight)


def swapped(statement: Statement) -> Implication:
    """What a swap states. The denial in a cue such as `unless` stays where it is."""
    (stated,) = statement.implications
    a, b = stated.condition, stated.consequence
    by_cue = [side.negated != _denies_itself(statement.phrase(side)) for side in (a, b)]
    flip = by_cue[0] != by_cue[1]
    return replace(
        stated,
        condition=replace(b, negated=b.negated != flip),
        consequence=replace(a, negated=a.negated != flip),
    )


def _denies_itself(phrase: Phrase) -> bool:
    negator = phrase.mention.negator_span
    return negator is not None and any(t.start == negator.start for t in phrase.tokens)


def _other_cues(statement: Statement) -> Iterator[tuple[Changes, float]]:
    (stated,) = statement.implications
    cue, words = statement.cue, [token.lower for token in statement.cue]
    if not cue or statement.others:
        return
    tokens, first = statement.sentence.tokens, cue[0]
    # Not in "but only if", "even if", or after a comma.
    is_attached = first.i > 0 and tokens[first.i - 1].dep not in ("cc", "punct")
    is_attached = is_attached and tokens[first.i - 1].lower not in _BEFORE_IF
    if words in (["only", "if"], ["only", "when"]):
        if is_attached and stated.condition.span.start < first.start:
            yield {first: ""}, DROPPING_ONLY
    elif words in (["if"], ["when"]):
        is_trailing = stated.consequence.span.start < first.start
        if is_attached and is_trailing and not stated.consequence.negated:
            yield {first: f"only {words[0]}"}, ADDING_ONLY
    elif words in (["only"], ["all"]) and _is_bare_plural_subject(first.head, first):
        yield ({first: "all"}, DROPPING_ONLY) if words == ["only"] else ({first: "only"}, ADDING_ONLY)
    for token, following in pairwise(tokens):
        if token in cue and token.lower in _CONVERSES and following.lower in ("for", "condition"):
                yield {token: _CONVERSES[token.lower]}, SWAPPING


def _is_bare_plural_subject(noun: Token, quantifier: Token) -> bool:
    is_bare = noun.child("det", "poss", "nummod") in (None, quantifier)
    return noun.dep in SUBJECTS and noun.tag in PLURALS and is_bare


def swap(statement: Statement) -> Changes | None:
    """The changes that put each side's words in the other's place, if English allows it."""
    (stated,) = statement.implications
    sides = sorted((stated.condition, stated.consequence), key=lambda side: side.span)
    first, second = map(statement.phrase, sides)
    if not (first.tokens and second.tokens) or first.tokens[-1].i >= second.tokens[0].i:
        return None
    if not (first.is_whole and second.is_whole):
        return None
    inside = {*first.tokens, *second.tokens}
    others = (side for each in statement.others for side in (each.condition, each.consequence))
    if inside.intersection(statement.cue) or any(
        inside.intersection(statement.phrase(side).tokens) for side in others
    ):
        return None
    lower = uncapitalized(statement.sentence)
    if first.verbs and second.verbs:
        return _swap_clauses(first, second, lower)
    if not first.verbs and first.head.pos == "NOUN":
        return _swap_nouns(first, second, lower)
    return None


def _swap_clauses(first: Phrase, second: Phrase, lower: Changes) -> Changes | None:
    a, b = first.head, second.head
    if not (a.head is b or b.head is a or (a.dep == "relcl" and a.head.head is b)):
        return None
    if any(p.subject and p.subject.i > p.verbs[0].i for p in (first, second)):
        return None
    shares_subject = _share_subject(first, second)
    if not shares_subject and not (first.subject and second.subject):
        return None
    early, late = (p.predicate if shares_subject else p.tokens for p in (first, second))
    # "If their prices rise, firms ..." may point ahead, and "they rise if firms ..." may not.
    may_point_ahead = a.dep == "advcl" and second.subject and second.subject.tag != "PRP"
    if _points_back(late, pronouns=not (shares_subject or may_point_ahead)):
        return None
    to_second = _moved(first, second, keeps_subject=not shares_subject)
    to_first = _moved(second, first, keeps_subject=not shares_subject)
    if to_first is None or to_second is None:
        return None
    return replaced(early, write(late, lower | to_first)) | replaced(late, write(early, lower | to_second))


def _share_subject(first: Phrase, second: Phrase) -> bool:
    a, b = first.mention.clause, second.mention.clause
    if any(p.subject and p.subject.dep == "expl" for p in (first, second)):
        return False
    is_relative = first.head.dep == "relcl" and first.head.head.head is second.head
    if is_relative:
        subject = first.head.child("nsubj", "nsubjpass")
        return subject is not None and subject.lower in ("who", "that", "which")
    return bool(first.subject and second.subject) and a.subject == b.subject


def _points_back(tokens: list[Token], *, pronouns: bool) -> bool:
    return any(
        t.lower in _POINTERS
        or (t.lower, t.tag) == ("that", "DT")
        or (pronouns and t.lower in _PRONOUNS)
        for t in tokens
    )


def _moved(phrase: Phrase, place: Phrase, *, keeps_subject: bool) -> Changes | None:
    """The verb group of `phrase` as it reads in `place`, where a `will` or `would` stays behind."""
    own, wanted = _result_modal(phrase), _result_modal(place)
    finite = phrase.verbs[0]
    if not keeps_subject and phrase.agreement != place.agreement:
        return None
    if own and not wanted:
        if phrase.negator is None or phrase.negator.lower == "never":
            return phrase.without_support()
        if phrase.verbs[1].lemma == "be" or len(phrase.verbs) > 2:
            verb = phrase.finite(phrase.verbs[1].lemma)
            return {finite: f"{verb} not", phrase.negator: "", phrase.verbs[1]: ""}
        return {finite: f"{phrase.finite('do')} not", phrase.negator: ""}
    if wanted and not own and finite.tag != "MD":
        if (phrase.tense == "past") != (wanted == "would"):
            return None
        shared = {verb: verb.lemma for verb in phrase.joined if verb.tag == finite.tag}
        verb = "" if finite.lemma == "do" and len(phrase.verbs) > 1 else finite.lemma
        if phrase.negator and phrase.negator.lower != "never":
            return shared | {finite: f"{wanted} not {verb}".strip(), phrase.negator: ""}
        return shared | {finite: f"{wanted} {verb}".strip()}
    return {finite: spelled_out(finite)} if finite.text[0] in "'’" else {}


def _result_modal(phrase: Phrase) -> str:
    modal = spelled_out(phrase.verbs[0])
    return modal if modal in _RESULT_MODALS and len(phrase.verbs) > 1 else ""


def _swap_nouns(first: Phrase, second: Phrase, lower: Changes) -> Changes | None:
    """As in "every whale is a mammal" and "smoking causes cancer"."""
    noun = second.head.child("attr") if second.verbs else second.head
    if noun is None or noun.pos != "NOUN" or is_plural(noun) != is_plural(first.head):
        return None
    a, b = first.tokens, [token for token in noun.subtree() if token in second.tokens]
    if _points_back(b, pronouns=True) or (second.verbs and b[-1] is not second.tokens[-1]):
        return None
    if not second.verbs:
        return replaced(a, write(b, lower)) | replaced(b, write(a, lower))
    articles = [head.child("det") for head in (first.head, noun)]
    if second.negator or (articles[1] and articles[1].lower not in ("a", "an")):
        return None
    if articles[0] and articles[0] in a and articles[0].lower not in ("a", "an"):
        return None
    if (articles[0] is None) != (articles[1] is None) and not is_plural(noun):
        return None
    a, b = ([token for token in tokens if token not in articles] for tokens in (a, b))
    texts = write(b, lower), write(a, lower)
    changes = replaced(a, texts[0]) | replaced(b, texts[1])
    for token, text in zip(articles, texts, strict=True):
        if token and token.lower in ("a", "an"):
            changes[token] = article(text)
    return changes
