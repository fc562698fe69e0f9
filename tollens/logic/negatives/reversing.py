"""`reverse`: let the condition and the consequence change places."""

from collections.abc import Iterator
from itertools import pairwise, product

from tollens.logic.extraction.cues import WORDS
from tollens.logic.extraction.lexicon import article
from tollens.logic.extraction.words import PLURALS, SUBJECTS
from tollens.logic.negatives.negating import opposites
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
from tollens.syntax.sentence import Token

_CONVERSES = {"necessary": "sufficient", "sufficient": "necessary"}
_PRONOUNS = frozenset(("it", "they", "he", "she", "its", "their", "his", "her", "them", "him"))
_POINTERS = frozenset(
    ("this", "these", "such", "so", "latter", "former", "too", "also", "thereby", "then", "thus")
)
_BEFORE_IF = frozenset(
    ("even", "as", "than", "that", "least", "especially", "particularly", "not", "only", "except")
)


def reversals(statement: Statement) -> Iterator[Edit]:
    if len(statement.implications) > 1:
        return
    if not cue_denies_one_side(statement) and (changes := swap(statement)):
        yield statement.edit("reverse", changes)
    for changes in (*_other_cues(statement), *_inverses(statement)):
        yield statement.edit("reverse", changes)


def cue_denies_one_side(statement: Statement) -> bool:
    """As `unless` and `no` do. A swap then gives the contrapositive, and not the converse."""
    (stated,) = statement.implications
    a, b = (
        side.negated != _denies_itself(statement.phrase(side))
        for side in (stated.condition, stated.consequence)
    )
    return a != b


def _denies_itself(phrase: Phrase) -> bool:
    negator = phrase.mention.negator_span
    return negator is not None and any(t.start == negator.start for t in phrase.tokens)


def _inverses(statement: Statement) -> Iterator[Changes]:
    """A → ¬B reversed is ¬B → A, which is ¬A → B: the denial moves, and the clauses stay."""
    (stated,) = statement.implications
    a, b = stated.condition, stated.consequence
    if stated.kind != "causal" and a.negated != b.negated:
        for first, second in product(opposites(a, statement), opposites(b, statement)):
            if first.keys().isdisjoint(second):
                yield first | second


def _other_cues(statement: Statement) -> Iterator[Changes]:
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
            yield {first: ""}
    elif words in (["if"], ["when"]):
        is_trailing = stated.consequence.span.end <= first.start
        if is_attached and is_trailing and not stated.consequence.negated:
            yield {first: f"only {words[0]}"}
    elif words in (["only"], ["all"]) and _is_bare_plural_subject(first.head, first):
        yield {first: "all" if words == ["only"] else "only"}
    for token, following in pairwise(tokens):
        if token in cue and token.lower in _CONVERSES and following.lower in ("for", "condition"):
            yield {token: _CONVERSES[token.lower]}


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
        return _swap_clauses(first, second, lower, asserted=stated.kind == "causal")
    if not first.verbs and first.head.pos == "NOUN":
        return _swap_nouns(first, second, lower)
    return None


def _swap_clauses(
    first: Phrase, second: Phrase, lower: Changes, *, asserted: bool
) -> Changes | None:
    """Clauses that are `asserted`, as around `because`, move with their own modals."""
    a, b = first.head, second.head
    if any(_is_fixed(p) or (p.is_hedged and not asserted) for p in (first, second)):
        return None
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
    if points_back(late, pronouns=not (shares_subject or may_point_ahead)):
        return None
    if shares_subject and first.agreement != second.agreement:
        return None
    to_second = {} if asserted else _moved(first, second)
    to_first = {} if asserted else _moved(second, first)
    if to_first is None or to_second is None:
        return None
    opening = write(late, lower | to_first)
    if a.dep == "advcl" and first.tokens[-1].i + 1 == second.tokens[0].i:
        opening += ","
    return replaced(early, opening) | replaced(late, write(early, lower | to_second))


def _is_fixed(phrase: Phrase) -> bool:
    """ "They do not" leans on the other clause, and "one is to win" suits a condition alone."""
    head, after = phrase.head, [t for t in phrase.tokens if t.i > phrase.head.i and t.dep != "neg"]
    if head.dep == "conj" or any(t.lower == "only" and t.head is head for t in phrase.tokens):
        return True
    if head.tag == "MD" or head.lemma in ("do", "be", "have"):
        return not after or (head.lemma == "be" and after[0].tag == "TO")
    return False


def _share_subject(first: Phrase, second: Phrase) -> bool:
    a, b = first.mention.clause, second.mention.clause
    if any(_has_dummy_subject(phrase) for phrase in (first, second)):
        return False
    is_relative = first.head.dep == "relcl" and first.head.head.head is second.head
    if is_relative:
        subject = first.head.child("nsubj", "nsubjpass")
        return subject is not None and subject.lower in WORDS["relative"]
    return bool(first.subject and second.subject) and a.subject == b.subject


def _has_dummy_subject(phrase: Phrase) -> bool:
    """As in "there is a way" and "it is wise to wait"."""
    subject, head = phrase.subject, phrase.head
    holders = (head, *head.children_by("acomp"))
    is_extraposed = head.lemma == "be" and any(t.child("xcomp", "ccomp") for t in holders)
    return subject is not None and (
        subject.dep == "expl" or (subject.lower == "it" and is_extraposed)
    )


def points_back(tokens: list[Token], *, pronouns: bool) -> bool:
    return any(
        t.lower in _POINTERS
        or (t.lower in ("that", "those") and t.dep == "det")
        or (t.lower, t.tag) in (("that", "DT"), ("there", "RB"))
        or (t.lower in _PRONOUNS and (pronouns or t.dep in ("dobj", "pobj", "dative")))
        for t in tokens
    )


def _moved(phrase: Phrase, place: Phrase) -> Changes | None:
    """The verb group of `phrase` as it reads in `place`, where a `will` or `would` stays behind."""
    own, wanted = _result_modal(phrase, place), _result_modal(place, phrase)
    finite = phrase.verbs[0]
    if "would" in (own, wanted) and not _suits_mood(phrase, place):
        return None
    if own and not wanted:
        if phrase.negator is None or phrase.negator.lower == "never":
            return phrase.without_support()
        if phrase.verbs[1].lemma == "be" or len(phrase.verbs) > 2:
            verb = phrase.finite(phrase.verbs[1].lemma)
            return {finite: f"{verb} not", phrase.negator: "", phrase.verbs[1]: ""}
        return {finite: f"{phrase.finite('do')} not", phrase.negator: ""}
    if wanted and not own and finite.tag != "MD":
        if phrase.tense == "past" and wanted != "would":
            return None
        shared = {verb: verb.lemma for verb in phrase.joined if verb.tag == finite.tag}
        verb = "" if finite.lemma == "do" and len(phrase.verbs) > 1 else finite.lemma
        if phrase.negator and phrase.negator.lower != "never":
            return shared | {finite: f"{wanted} not {verb}".strip(), phrase.negator: ""}
        return shared | {finite: f"{wanted} {verb}".strip()}
    return {finite: spelled_out(finite)} if finite.text[0] in "'’" else {}


def _suits_mood(*phrases: Phrase) -> bool:
    """ "Would rise" pairs with "rained", and "would have risen" with "had rained"."""
    perfects = {len(p.verbs) > 1 and any(v.lemma == "have" for v in p.verbs[:-1]) for p in phrases}
    return all(phrase.tense == "past" for phrase in phrases) and len(perfects) == 1


def _result_modal(phrase: Phrase, other: Phrase) -> str:
    modal = spelled_out(phrase.verbs[0])
    is_main = phrase.head in other.head.ancestors()
    return modal if is_main and modal in WORDS["future"] and len(phrase.verbs) > 1 else ""


def _swap_nouns(first: Phrase, second: Phrase, lower: Changes) -> Changes | None:
    """As in "every whale is a mammal" and "smoking causes cancer"."""
    noun = second.head.child("attr") if second.verbs else second.head
    if noun is None or noun.pos != "NOUN" or is_plural(noun) != is_plural(first.head):
        return None
    a, b = first.tokens, [token for token in noun.subtree() if token in second.tokens]
    if points_back(b, pronouns=True) or (second.verbs and b[-1] is not second.tokens[-1]):
        return None
    if not second.verbs:
        return replaced(a, write(b, lower)) | replaced(b, write(a, lower))
    articles = [head.child("det") for head in (first.head, noun)]
    if second.negator or (
        articles[1] and (articles[1].lower not in ("a", "an") or is_plural(noun))
    ):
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
