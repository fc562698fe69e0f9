"""`negate`: deny one side of an implication, or take its denial away."""

from collections.abc import Iterator
from itertools import pairwise

from tollens.logic.extraction.cues import POSITIVE, WORDS
from tollens.logic.extraction.lexicon import article, verb_lemma
from tollens.logic.extraction.words import SUBJECTS
from tollens.logic.negatives.surface import Changes, Edit, Phrase, Statement, is_plural, spelled_out
from tollens.logic.symbols import Mention
from tollens.syntax.sentence import Token

_AFFIRMED = {word: positive for word, positive in POSITIVE.items() if word.startswith("any")}
# These read oddly in a clause that has lost its denial, or gained one.
_NEED_DENIAL = frozenset(
    (
        *("ever", "either", "yet", "nor", "until", "necessarily", "even", "but", "anymore"),
        *("need", "almost"),
    )
)
_SHUN_DENIAL = frozenset(
    (
        *("no", "not", "n't", "never", "none", "nothing", "nobody", "neither", "few", "little"),
        *("hardly", "rarely", "seldom", "unable", "unlikely", "impossible", "without", "fail"),
        *("only", "also", "already", "still", "some", "least", "merely", "too", "both", "almost"),
    )
)
_SHUN_UNLESS = frozenset(("then", "would", "had", "were", "any", "ever", "only", "even", "no"))
_DENYING_CUES = ("unless", "no", "none of", "without")
_OPPOSITES = {"able": "unable", "always": "never"}
_QUANTIFIERS = frozenset(("all", "every", "each", "any", "most", "many", "everyone", "anyone"))


def negations(statement: Statement) -> Iterator[Edit]:
    implications = statement.implications
    sides = [side for each in implications for side in (each.condition, each.consequence)]
    for mention in {mention.span: mention for mention in sides}.values():
        for changes in opposites(mention, statement):
            yield statement.edit("negate", changes)


def opposites(mention: Mention, statement: Statement) -> list[Changes]:
    """Each way to turn one side of the statement into its opposite."""
    phrase = statement.phrase(mention)
    is_free = phrase.tokens and _stands_alone(mention, statement)
    return list(_toggles(phrase, statement)) if is_free else []


def _stands_alone(mention: Mention, statement: Statement) -> bool:
    """Whether its words belong to no other symbol, whose meaning would change with them."""
    others = [side for each in statement.others for side in (each.condition, each.consequence)]
    own = (side for each in statement.implications for side in (each.condition, each.consequence))
    others += [s for s in own if (s.span, s.symbol) != (mention.span, mention.symbol)]
    return not any(
        s.span.start < mention.span.end and mention.span.start < s.span.end for s in others
    )


def _toggles(phrase: Phrase, statement: Statement) -> Iterator[Changes]:
    cue = " ".join(token.lower for token in statement.cue)
    words = {token.lower for token in statement.sentence.tokens}
    is_condition = phrase.mention.span == statement.implications[0].condition.span
    is_single = len(statement.implications) == 1
    quantifies = is_single and not is_condition and _is_subject_quantifier(statement.cue)
    if is_condition and not phrase.negator and (opposite := _opposite_cue(statement, words)):
        yield {statement.cue[0]: opposite}
    if quantifies and cue == "no" and not phrase.negator and _reads_affirmed(phrase.tokens):
        every = "all" if is_plural(statement.cue[0].head) else "every"
        yield {statement.cue[0]: every} | _mended(phrase.tokens)
    if not phrase.verbs or phrase.mention.clause.compound:
        return
    if any(verb not in phrase.tokens for verb in phrase.joined) or "nor" in words:
        return
    # "He did not leave because it rained" may deny the reason and not the leaving.
    is_explained = cue.startswith("because") and statement.cue[0].i == phrase.tokens[-1].i + 1
    # "It does not open only if you push" may deny the `only`.
    is_restricted = cue.startswith("only ") and statement.cue[0].i > phrase.verbs[0].i
    if changes := _affirmed(phrase):
        yield changes
    elif _can_be_denied(phrase) and not (is_explained or is_restricted or cue in _DENYING_CUES):
        if quantifies and cue in ("all", "every", "each"):
            yield {statement.cue[0]: "no"}
        else:
            yield from _denials(phrase)


def _opposite_cue(statement: Statement, words: set[str]) -> str:
    """`if` and `unless` differ in the denial of the condition."""
    cue = [token.lower for token in statement.cue]
    if cue == ["if"] and words.isdisjoint(_SHUN_UNLESS):
        return "unless"
    return "if" if cue == ["unless"] else ""


def _is_subject_quantifier(cue: list[Token]) -> bool:
    noun = cue[0].head if len(cue) == 1 and cue[0].dep == "det" else None
    if noun is None or any(word.lower in ("one", "such", "similar") for word in noun.subtree()):
        return False
    return noun.dep in SUBJECTS and noun.pos == "NOUN"


def _reads_affirmed(tokens: list[Token]) -> bool:
    words = [token.lower for token in tokens]
    return _NEED_DENIAL.isdisjoint(words) and ("at", "all") not in pairwise(words)


def _mended(tokens: list[Token]) -> Changes:
    changes = {token: _AFFIRMED[token.lower] for token in tokens if token.lower in _AFFIRMED}
    for token, noun in pairwise(tokens):
        if token.lower == "any" and noun.tag == "NN" and noun.lower not in WORDS["mass"]:
            changes[token] = article(noun.text) if token.head is noun else "some"
    return changes


def _affirmed(phrase: Phrase) -> Changes | None:
    if not phrase.mention.negator_span or not _reads_affirmed(phrase.predicate):
        return None
    mended = _mended(phrase.predicate)
    start = phrase.mention.negator_span.start
    negator = next((token for token in phrase.tokens if token.start == start), None)
    if negator is None:
        return None
    if negator is phrase.negator:
        if any(token.i == negator.i - 1 and token.tag == "CC" for token in phrase.tokens):
            return None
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
    if is_plural(noun) or noun.lower in WORDS["mass"]:
        return ""
    is_complement = noun.dep == "attr" and not noun.head.child("expl")
    return article(following.text) if is_complement else "some"


def _can_be_denied(phrase: Phrase) -> bool:
    if phrase.joined or _SHUN_DENIAL.intersection(t.lemma.lower() for t in phrase.tokens):
        return False
    before = phrase.tokens[: phrase.tokens.index(phrase.verbs[0])]
    is_inverted = phrase.subject is not None and phrase.subject not in before
    return not (
        is_inverted
        or phrase.mention.negator_span
        or phrase.is_hedged
        or any(t.lower in WORDS["discourse"] for t in phrase.predicate[1:2])
        or not (phrase.verbs[0].tag == "MD" or verb_lemma(phrase.verbs[0].lemma))
        or phrase.predicate[0] is not phrase.verbs[0]
        or _QUANTIFIERS.intersection(token.lower for token in before)
    )


def _denials(phrase: Phrase) -> Iterator[Changes]:
    finite, head = phrase.verbs[0], phrase.head
    opposed = [t for t in head.children if t.lower in _OPPOSITES and t in phrase.tokens]
    if opposed:
        yield {opposed[0]: _OPPOSITES[opposed[0].lower]}
        return
    noun = head.child("attr" if head.child("expl") else "dobj")
    determiner = noun.child("det") if noun and head.lemma in ("be", "have") else None
    if determiner and determiner.lower in ("a", "an") and determiner in phrase.tokens:
        yield {determiner: "no"}
    is_helper = len(phrase.verbs) > 1 and finite.lemma in ("have", "do")
    if is_helper or finite.lemma == "be" or finite.tag == "MD":
        word = spelled_out(finite)
        yield {finite: "cannot" if word == "can" else f"{word} not"}
    else:
        yield {finite: f"{phrase.finite('do')} not {finite.lemma}"}
