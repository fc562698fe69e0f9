"""A parsed sentence on one line, to write by hand or to read while debugging.

A token is `word/TAG/dep/head`, then `/lemma` unless that is the word in lower case, then `/ENTITY`
if it has one. `head` is a zero-based index:

    It/PRP/nsubj/1 rains/VBZ/ROOT/1/rain ././punct/1
"""

import re

from tollens.syntax.constituents import AUXILIARIES, from_dependencies
from tollens.syntax.sentence import Sentence, Token, link

# By the longest matching start of the tag.
_POS = {
    **{"NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "MD": "AUX", "JJ": "ADJ", "RB": "ADV"},
    **{"PRP": "PRON", "WP": "PRON", "WDT": "PRON", "EX": "PRON", "DT": "DET", "PDT": "DET"},
    **{"IN": "ADP", "RP": "ADP", "WRB": "SCONJ", "CC": "CCONJ", "CD": "NUM", "UH": "INTJ"},
    **{"TO": "PART", "POS": "PART"},
}
_TOKEN = re.compile(r"(.+?)/([^/]+)/(\w+)/(\d+)(?:/([^/]+))?(?:/([A-Z_]+))?")
_CLITIC = re.compile(r"[.,;:!?)%-]|n't|'(s|re|ve|ll|d|m)?")


def read(notation: str, *, index: int = 0, start: int = 0) -> Sentence:
    """Build the sentence. Its text, coarse tags and constituents follow from what is given."""
    text, tokens, heads = "", list[Token](), []
    for i, item in enumerate(notation.split()):
        match = _TOKEN.fullmatch(item)
        if match is None:
            raise ValueError(f"`{item}` is not word/TAG/dep/head[/lemma[/ENTITY]]")
        word, tag, dep, head, lemma, entity = match.groups()
        if text and not text.endswith(("-", "(")) and not _CLITIC.fullmatch(word):
            text += " "
        lemma = lemma or word.lower()
        pos = _pos(tag, dep, lemma)
        tokens.append(Token(i, word, start + len(text), tag, pos, lemma, dep, entity or ""))
        heads.append(int(head))
        text += word
    link(tokens, heads)
    return Sentence(index, start, text, "", tokens, from_dependencies(tokens), "spacy", [])


def read_passage(*notations: str) -> list[Sentence]:
    """Build consecutive sentences, with a space between them."""
    sentences: list[Sentence] = []
    for index, notation in enumerate(notations):
        start = sentences[-1].end + 1 if sentences else 0
        sentences.append(read(notation, index=index, start=start))
    for sentence in sentences[:-1]:
        sentence.space_after = " "
    return sentences


def write(sentence: Sentence) -> str:
    def item(token: Token) -> str:
        if token.entity:
            return f"{token!r}/{token.lemma}/{token.entity}"
        return repr(token) if token.lemma == token.lower else f"{token!r}/{token.lemma}"

    return " ".join(map(item, sentence.tokens))


def _pos(tag: str, dep: str, lemma: str) -> str:
    if tag.startswith("VB") and (dep in AUXILIARIES or lemma == "be"):
        return "AUX"
    if tag == "DT" and dep not in ("det", "predet", "preconj"):
        return "PRON"
    if dep == "mark":
        return "SCONJ"
    if dep == "neg" and lemma in ("not", "n't"):
        return "PART"
    return _POS.get(tag[:3]) or _POS.get(tag[:2], "PUNCT")
