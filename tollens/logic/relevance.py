"""Which derived implications are related to an option, and how closely (the paper's §3.3)."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tollens.logic.extraction.lexicon import singular, verb_lemma
from tollens.logic.questions import literals_of
from tollens.logic.symbols import KINDS, Literal, Logic
from tollens.tables import Row

# An option is short, and would never hold half of a long symbol's words.
ENOUGH_WORDS = 6

_WORD = re.compile(r"[^\W_]+(?:['’]t)?")
_NEGATOR = re.compile(r"\b(?:not?|none|never|neither|nor|cannot|unable|without)\b|n['’]t\b", re.I)
_FUNCTION_WORDS = frozenset(
    _WORD.findall(
        """a about all also an and another any anyone anything are as at be because been being both
        but by can could did do does each either every everyone for from had has have he her here
        him his i if in into is it its least may me might more most must my of on one only or other
        our own s shall she should so some someone something such than that the their them then
        there these they this those to unless us very was we were what when where whether which who
        whom whose will with would you your"""
    )
)


class Option(NamedTuple):
    """What an option offers to match: its symbols, its words, and whether it denies anything."""

    words: frozenset[str]
    denies: bool
    literals: frozenset[Literal] = frozenset()
    implications: tuple[tuple[Literal, Literal], ...] = ()


@lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    word = verb_lemma(word) or singular(word)
    return verb_lemma(word) or word


@lru_cache(maxsize=4096)
def content_words(text: str) -> frozenset[str]:
    words = _WORD.findall(_NEGATOR.sub(" ", text.lower()))
    return frozenset(_stem(word) for word in words if word not in _FUNCTION_WORDS)


def overlap(text: str, option: Option) -> float:
    """The share of the text's content words that the option has, counting up to `ENOUGH_WORDS`."""
    words = content_words(text)
    return min(len(words & option.words) / max(min(len(words), ENOUGH_WORDS), 1), 1)


def read_option(text: str, logic: Logic | None = None, part: str = "") -> Option:
    """Without `logic`, the option shares no symbol with the passage and is matched by its words."""
    option = Option(content_words(text), bool(_NEGATOR.search(text)))
    if logic is None:
        return option
    implications = tuple(each.literals for each in logic.implications_in(part))
    literals = {literal for pair in implications for literal in pair}
    literals.update(fact.mention.literal for fact in logic.facts_in(part))
    return option._replace(literals=frozenset(literals), implications=implications)


def rank(derived: Iterable[Row], option: Option, *, min_overlap: float) -> list[tuple[float, Row]]:
    """The related implications with their relevance, best first.

    Ties go to the stronger kind, and then to the shorter proof.
    """
    scored = [(_relevance(row, option, min_overlap), row) for row in derived]
    return sorted(
        ((score, row) for score, row in scored if score),
        key=lambda pair: (-pair[0], KINDS.index(pair[1]["kind"]), pair[1]["derived_id"]),
    )


def _relevance(row: Row, option: Option, min_overlap: float) -> float:
    """Up to 1 for each side, and 0.5 for each that the option has in the same place."""
    literals = literals_of(row)
    shares = [
        _share(*side, option)
        for side in zip(literals, (row["if_text"], row["then_text"]), strict=True)
    ]
    if max(shares) < min_overlap:
        return 0.0
    in_place = sum(any(pair[n] == literals[n] for pair in option.implications) for n in (0, 1))
    return round(sum(shares) + in_place / 2, 4)


def _share(literal: Literal, text: str, option: Option) -> float:
    """How much of a side the option has. It counts half if only one of them is denied."""
    if literal in option.literals:
        return 1.0
    if ~literal in option.literals:
        return 0.5
    return overlap(text, option) / (1 + (literal.negated != option.denies))
