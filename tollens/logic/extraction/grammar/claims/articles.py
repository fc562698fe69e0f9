"""Articles for nouns that have lost their quantifier."""

from tollens.logic.extraction.grammar.structure.verbs import head_noun
from tollens.logic.extraction.lexicon import article
from tollens.logic.extraction.words import NOUNS, PLURALS, Word, Words, added, lower_at

_MASS_ENDINGS = ("ing", "ics", "ism", "ness", "ware", "ology")


def indefinite(noun: Words, *, counted: bool) -> Words:
    """With `a` or `an` if it is a singular that can be counted."""
    head = head_noun(noun)
    if head is None or noun[head].tag in PLURALS or noun[head].tag not in NOUNS:
        return noun
    if noun[0].tag in ("DT", "PRP$", "CD") or (is_mass(noun[head]) and not counted):
        return noun
    one = added(article(noun[lower_at(noun, 0) == "such"].text), "DT")
    return [noun[0], one, *noun[1:]] if noun[0].lower == "such" else [one, *noun]


def is_mass(word: Word) -> bool:
    return word.plays("mass") or (word.lower.endswith(_MASS_ENDINGS) and not word.plays("count"))
