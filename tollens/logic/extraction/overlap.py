"""The paper's test of whether two wordings are one symbol (Appendix A)."""

import re
from functools import lru_cache

from tollens.logic.extraction.lexicon import singular, verb_lemma

DEGREE_WORDS = frozenset(
    {"only", "most", "least", "more", "less", "fewer", "fewest", "very", "too", "best", "worst"}
)
# These say nothing of which symbol is meant.
FUNCTION_WORDS = frozenset(
    """a an the this that these those some any all every each either be do will would shall to of
    in on at for by with as and or s o just ever also then i me my you your he him his she her it
    its we us our they them their there who which one someone something anyone anything everyone
    everything am is are was were been being""".split()  # noqa: SIM905
)
# "At least some" is the positive of "no", and not a degree.
_EMPHASIS = re.compile(r"\bat least(?= some\b)")


@lru_cache(maxsize=1 << 16)
def content(text: str) -> frozenset[str]:
    """The dictionary forms of the words that count."""
    # A lone capital is a name, as in "plan A".
    words = re.findall(r"\d+(?:[.,]\d+)*|\w+", _EMPHASIS.sub("", text))
    names = {word for word in words if len(word) == 1 and word.isupper() and word != "I"}
    lower = {word.lower() for word in words if word not in names} - FUNCTION_WORDS
    forms = {w if w in DEGREE_WORDS else verb_lemma(w) or singular(w) for w in lower}
    return frozenset(forms - FUNCTION_WORDS | names)


def same_symbol(first: str, second: str, *, overlap: float) -> bool:
    """Whether the share of words in common is over `overlap`, with the same degree words."""
    a, b = content(first), content(second)
    if a == b:
        return bool(a) or first == second
    return a & DEGREE_WORDS == b & DEGREE_WORDS and 2 * len(a & b) / (len(a) + len(b)) > overlap
