"""The `paper` extractor: Algorithm 1 and Appendix A of Wang et al. (2022), on constituents.

It is a reproduction, and keeps the paper's mistakes: `unless` and `only if` are read backwards.
"""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from tollens.errors import InputError
from tollens.logic.extraction.overlap import content
from tollens.logic.extraction.paper_symbols import (
    may_be_verb,
    noun_symbol,
    subject_symbol,
    verb_symbol,
)
from tollens.logic.extraction.words import FINITE
from tollens.logic.symbols import Implication, Kind, Mention, Reading, Span
from tollens.syntax.phrases import Phrase, nest
from tollens.syntax.sentence import Sentence, Token
from tollens.syntax.splitting import lead_in


class Indicator(NamedTuple):
    kind: Kind
    opens_condition: bool = True
    negates_main: bool = False


THUS = ("thus",)
INDICATORS = {
    ("if",): Indicator("strict"),  # if α, then β
    ("in", "order", "for"): Indicator("strict", opens_condition=False),  # α in order for β
    THUS: Indicator("causal", opens_condition=False),  # α thus β
    ("due", "to"): Indicator("causal"),  # β due to α
    ("owing", "to"): Indicator("causal"),  # β owing to α
    ("since",): Indicator("causal"),  # β since α
    ("unless",): Indicator("strict", negates_main=True),  # ¬β unless α
}
MAX_INDICATORS = 100  # in one sentence, since each may search all of it
CUE_ADVERBS = {"only", "even", "as"}
CLAUSES = {"S", "SINV", "SQ", "SBARQ", "FRAG"}


class Predication(NamedTuple):
    subject: list[Token]
    predicate: list[Token]


def read(sentence: Sentence) -> Reading:
    """What its indicators state or, if it has none, what the active voice does."""
    tokens = sentence.tokens
    body = sentence.start + lead_in(sentence.text)
    root = nest(sentence, start=sum(token.start < body for token in tokens))
    words = tuple(token.lower for token in tokens)
    cues = [
        (cue, start)
        for start in range(root.start, root.end)
        for cue in INDICATORS
        if words[start : start + len(cue)] == cue
    ]
    if len(cues) > MAX_INDICATORS:
        raise InputError(
            f"The sentence that starts {sentence.text[:40]!r} has {len(cues):,} indicators such as "
            f"`if`, and the `paper` extractor's limit is {MAX_INDICATORS}. Split it."
        )
    found = [each for cue in cues if (each := _indicated(tokens, root, *cue))]
    # A `thus` that joins nothing within its sentence is no indicator.
    if not found and all(cue == THUS for cue, _ in cues):
        found = list(_active(tokens, root))
    found = [each for each in found if _joins_two_symbols(each)]
    whole = _span(tokens[root.start :])
    return Reading(found, complete=len(found) == 1 and found[0].span == whole)


def _joins_two_symbols(implication: Implication) -> bool:
    sides = (implication.condition, implication.consequence)
    first, second = (content(side.text.replace("_", " ")) for side in sides)  # `__` is a blank.
    return bool(first and second) and first != second


def _indicated(
    tokens: list[Token], root: Phrase, cue: tuple[str, ...], start: int
) -> Implication | None:
    after = start + len(cue)
    if after >= root.end:
        return None
    around = root.around(after - 1, after + 1)
    if cue == THUS:
        # It is an adverb, and governs nothing: its sides are what precedes and what follows.
        host = next((p for p in around if p.label in CLAUSES and _main(tokens, p, start)), None)
        if host is None:
            return None
        end, main = host.end, _main(tokens, host, start)
    else:
        end = _reach(tokens, root, around[0], start)
        clauses = (p for p in around if p.label in CLAUSES or p is root)
        # After a conjunction, as in "for if it rains, we stay", the main clause follows.
        opens = start > root.start and tokens[start - 1].tag in ("CC", "IN", ":")
        mains = (
            (p, _main(tokens, p, *side))
            for p in clauses
            for side in [(start,), (p.end, end)][:: -1 if opens else 1]
        )
        host, main = next(((p, found) for p, found in mains if found), (root, None))
    governed = _symbol(tokens, around[0] if cue != THUS else host, after, end)
    if main is None or governed is None:
        return None

    indicator = INDICATORS[cue]
    subject, predicate = main
    if len(predicate) > 1 and predicate[-1].i == start - 1 and predicate[-1].lower in CUE_ADVERBS:
        predicate = predicate[:-1]
    # In "the delay is due to rain", the verb phrase says nothing by itself.
    other = verb_symbol(subject, predicate)
    if not content(other.text) - {"have"}:
        if cue == THUS:
            return None  # It stands inside one predicate: "was thus sold".
        other = noun_symbol(subject) if subject else other
    other.negated ^= indicator.negates_main
    sides = (governed, other) if indicator.opens_condition else (other, governed)
    span = _span(tokens[host.start : host.end])
    return Implication(*sides, indicator.kind, " ".join(cue), span, _span(tokens[start:after]))


def _reach(tokens: list[Token], root: Phrase, governed: Phrase, start: int) -> int:
    """Where a cue's phrase ends. An opening phrase can't take up the whole sentence."""
    if governed.end >= root.end - 1 and not any(
        t.tag in FINITE for t in tokens[root.start : start]
    ):
        breaks = (t.i for t in tokens[start + 2 : governed.end] if t.lower in (",", "then"))
        return next(breaks, governed.end)
    return governed.end


def _symbol(tokens: list[Token], within: Phrase, start: int, end: int) -> Mention | None:
    """A clause's verb phrase, or else a noun phrase."""
    if found := _predication(tokens, within, start, end):
        return verb_symbol(*found)
    noun = next((p for p in within.inside(start, end) if p.label == "NP"), None)
    words = _trimmed(tokens[noun.start : min(noun.end, end)]) if noun else []
    return noun_symbol(words) if words else None


def _main(tokens: list[Token], clause: Phrase, end: int, start: int = 0) -> Predication | None:
    """The clause's finite predication between these tokens."""
    found = _predication(tokens, clause, max(start, clause.start), end)
    if found is None:
        return None
    verb = next(filter(may_be_verb, found.predicate))
    return found if found.subject or verb.tag in FINITE or verb.dep == "ROOT" else None


def _predication(tokens: list[Token], within: Phrase, start: int, end: int) -> Predication | None:
    """The first verb phrase in the range that is in no noun phrase or subordinate clause."""
    subject: Phrase | None = None
    pending = within.inside(start, end)[::-1]
    while pending:
        phrase = pending.pop()
        if phrase.start >= end:
            break
        is_gerund = phrase.label == "S" and tokens[phrase.start].tag in ("VBG", "TO")
        if phrase.label == "NP" or (is_gerund and any(p.label == "VP" for p in pending)):
            subject = phrase
        elif phrase.label == "VP":
            first, floor = phrase.start, subject.end if subject else start
            while first > floor and _modifies_verb(tokens[first - 1]):
                first -= 1
            predicate = _trimmed(tokens[first : min(phrase.end, end)])
            if any(map(may_be_verb, predicate)):
                return Predication(
                    tokens[subject.start : subject.end] if subject else [], predicate
                )
        elif phrase.label in CLAUSES and not any(p.label == "VP" for p in pending):
            pending += phrase.children[::-1]
    return None


def _modifies_verb(token: Token) -> bool:
    return token.tag == "RB" and token.lower not in ("then", "thus", "so", "therefore")


def _active(tokens: list[Token], root: Phrase) -> Iterator[Implication]:
    """Subject → predicate, for each main clause that is not passive."""
    pending = [root]
    while pending:
        clause = pending.pop()
        if not any(child.label == "VP" for child in clause.children):
            pending += [child for child in clause.children[::-1] if child.label in CLAUSES]
            continue
        found = _predication(tokens, clause, clause.start, clause.end)
        if found and _trimmed(found.subject) and not _is_passive(found.predicate):
            sides = subject_symbol(_trimmed(found.subject), found.predicate)
            span = _span(tokens[clause.start : clause.end])
            yield Implication(*sides, "generic", "active voice", span)


def _is_passive(predicate: list[Token]) -> bool:
    verbs = takewhile(lambda token: token.tag.startswith(("VB", "MD", "RB")), predicate)
    chain = [token for token in verbs if not token.tag.startswith("RB")]
    return any(a.lemma in ("be", "get") and b.tag == "VBN" for a, b in pairwise(chain))


def _trimmed(tokens: list[Token]) -> list[Token]:
    """Without the punctuation and loose conjunctions at the edges."""
    kept = [i for i, token in enumerate(tokens) if token.tag not in (",", ".", ":", "CC")]
    if not kept:
        return []
    return tokens[0 if tokens[0].lower == "neither" else kept[0] : kept[-1] + 1]


def _span(tokens: list[Token]) -> Span:
    kept = _trimmed(tokens) or tokens
    return Span(kept[0].start, kept[-1].end)
