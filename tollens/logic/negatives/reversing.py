"""`reverse`: let the condition and the consequence change places."""

from collections.abc import Iterator
from dataclasses import replace

from tollens.logic.extraction.lexicon import article, conjugate
from tollens.logic.negatives.surface import (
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
SWAPPING, ADDING_ONLY, DROPPING_ONLY = 2.0, 0.15, 3.0

_CONVERSES = {"necessary": "sufficient", "sufficient": "necessary"}
_RESULT_MODALS = ("will", "would", "must")
_PRONOUNS = frozenset(("it", "they", "he", "she", "its", "their", "his", "her", "them", "him"))
_POINTERS = frozenset(("this", "these", "those", "such", "so", "latter", "former", "same", "too"))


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
    is_trailing = stated.consequence.span.start < cue[0].start
    if words[0] == "only" and words[1:] in (["if"], ["when"]):
        if stated.condition.span.start < cue[0].start:
            yield {cue[0]: ""}, DROPPING_ONLY
    elif words in (["if"], ["when"]) and is_trailing and not stated.consequence.negated:
        yield {cue[0]: f"only {words[0]}"}, ADDING_ONLY * 3
    elif words in (["only"], ["all"]) and cue[0].head.dep in ("nsubj", "nsubjpass"):
        if is_plural(cue[0].head) and cue[0].head.child("det") in (None, cue[0]):
            yield {cue[0]: "all" if words == ["only"] else "only"}, SWAPPING / 2
    for token in cue:
        if token.lower in _CONVERSES:
            yield {token: _CONVERSES[token.lower]}, SWAPPING


def swap(statement: Statement) -> Changes | None:
    """The changes that put each side's words in the other's place, if English allows it."""
    (stated,) = statement.implications
    sides = sorted((stated.condition, stated.consequence), key=lambda side: side.span)
    first, second = map(statement.phrase, sides)
    if not (first.tokens and second.tokens) or first.tokens[-1].i >= second.tokens[0].i:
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
    if any(verb not in p.tokens for p in (first, second) for verb in p.joined):
        return None
    if any(p.subject and p.subject.i > p.verbs[0].i for p in (first, second)):
        return None
    shares_subject = _share_subject(first, second)
    if not shares_subject and not (first.subject and second.subject):
        return None
    a, b = (p.predicate if shares_subject else p.tokens for p in (first, second))
    may_point_ahead = first.head.dep == "advcl" and not shares_subject
    if _points_back(b, pronouns=not (shares_subject or may_point_ahead)):
        return None
    to_second = _moved(first, second, keeps_subject=not shares_subject)
    to_first = _moved(second, first, keeps_subject=not shares_subject)
    if to_first is None or to_second is None:
        return None
    return replaced(a, write(b, lower | to_first)) | replaced(b, write(a, lower | to_second))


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
        tense = "past" if own == "would" else "present"
        if phrase.verbs[1].lemma == "be" or len(phrase.verbs) > 2:
            verb = conjugate(phrase.verbs[1].lemma, tense, phrase.agreement)  # type: ignore[arg-type]
            return {finite: f"{verb} not", phrase.negator: "", phrase.verbs[1]: ""}
        return {finite: f"{conjugate('do', tense, phrase.agreement)} not", phrase.negator: ""}  # type: ignore[arg-type]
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
    if (articles[0] is None) != (articles[1] is None) and not is_plural(noun):
        return None
    a, b = ([token for token in tokens if token not in articles] for tokens in (a, b))
    texts = write(b, lower), write(a, lower)
    changes = replaced(a, texts[0]) | replaced(b, texts[1])
    for token, text in zip(articles, texts, strict=True):
        if token and token.lower in ("a", "an"):
            changes[token] = article(text)
    return changes
