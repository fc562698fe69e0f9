"""From a parsed sentence to words: asides out, contractions spelled, common mis-tags mended."""

from tollens.logic.extraction.cues import CONTRACTIONS
from tollens.logic.extraction.lexicon import singular, verb_forms, verb_lemma
from tollens.logic.extraction.words import (
    ADJECTIVES,
    ADVERBS,
    DETERMINERS,
    FINITE,
    NAMES,
    NOUNS,
    VERBS,
    Word,
    Words,
    cue_at,
    lower_at,
    skip_adverbs,
    tag_at,
    trim,
)
from tollens.syntax.sentence import Sentence, Token

_QUOTES = frozenset({'"', "“", "”", "‘", "``", "''"})
_DASHES = frozenset({"--", "—", "–", "-", "---"})
_CONDITIONS = ("sufficient", "necessary", "exception", "equivalent", "intensifier")
_AUXILIARY_TAGS = {"is": "VBZ", "are": "VBP", "was": "VBD", "were": "VBD", "has": "VBZ"}
_MAX_LABEL = 5
_MAX_KEPT_BRACKET = 2


def prepare(sentence: Sentence) -> Words:
    words = _hyphenated(_words(sentence.tokens))
    words = trim(_without_label(_without_dashes(_without_brackets(words))))
    _mend_tags(words)
    for i, word in enumerate(words):
        if i == 0 or words[i - 1].lower == ":":
            _uncapitalize(word)
    return words


def _words(tokens: list[Token]) -> Words:
    words, end = [], None
    for token in tokens:
        if token.text in _QUOTES or token.tag in ("``", "''"):
            continue
        text, lower, tag = token.text, token.lower.replace("’", "'"), _tag(token)
        glued = token.start == end and lower != "not"
        lemma = token.lemma.lower() if tag in VERBS else lower
        if lower in CONTRACTIONS and (tag in VERBS or lower == "n't"):
            text = lower = CONTRACTIONS[lower]
            lemma, glued = lemma if tag in VERBS - {"MD"} else lower, False
        elif lower == "'s" and tag == "VBZ":
            text, lower, lemma, glued = "is", "is", "be", False
        end = token.end
        place = (token.dep, token.i, token.head.i, token.start, end)
        words.append(Word(text, lower, tag, lemma, *place, glued))
    return words


def _tag(token: Token) -> str:
    """The tag, with finiteness as the tree has it: the tagger and the parser often disagree."""
    if token.text in (",", ";"):
        return "," if token.text == "," else ":"
    if token.tag in ("VB", "VBN") and token.child("nsubj") and not token.child("aux", "auxpass"):
        if token.dep in ("ROOT", "advcl", "relcl"):
            return "VBP" if token.tag == "VB" else "VBD"
    return _AUXILIARY_TAGS.get(token.lower, token.tag)


def _hyphenated(words: Words) -> Words:
    """Join `no-fault` and `long-term`, so that their parts are taken for neither cues nor verbs."""
    joined: Words = []
    for word in words:
        if word.glued and len(joined) > 1 and joined[-1].text == "-" and joined[-1].glued:
            joined.pop()
            first = joined.pop()
            text = f"{first.text}-{word.text}"
            top = first if word.head == first.i else word
            verbal = top.tag in VERBS and first.lower in ("re", "co", "pre", "over", "under")
            tag = top.tag if verbal or top.tag in NOUNS else "JJ"
            lemma = f"{first.lower}-{word.lemma}" if verbal else text.lower()
            place = (top.dep, top.i, top.head, first.start, word.end)
            word = Word(text, text.lower(), tag, lemma, *place, first.glued)
        joined.append(word)
    return joined


def _aside(opening: Word, inside: Words, closing: Word) -> Words:
    """An aside that sets a condition stays, between commas."""
    if cue_at(inside, 0, *_CONDITIONS):
        return [opening.respelled(",", ","), *inside, closing.respelled(",", ",")]
    return []


def _without_brackets(words: Words) -> Words:
    kept: Words = []
    opened: list[int] = []
    for word in words:
        if word.text in ("(", "[", "（"):
            opened.append(len(kept))
        elif word.text in (")", "]", "）") and opened:
            start = opened.pop()
            opening, *inside = kept[start:]
            del kept[start:]
            if kept and 0 < len(inside) <= _MAX_KEPT_BRACKET and inside[0].tag in NAMES | {"CD"}:
                # `Plan (2)` is not `Plan (3)`.
                label = word.respelled(f"({' '.join(w.text for w in inside)})", "SYM")
                label.start = opening.start
                kept.append(label)
            else:
                kept += _aside(opening, inside, word)
            continue
        kept.append(word)
    return kept


def _without_dashes(words: Words) -> Words:
    dashes = [
        i
        for i, word in enumerate(words)
        if word.text in _DASHES and not tag_at(words, i - 1) == tag_at(words, i + 1) == "CD"
    ]
    if len(dashes) == 2:
        first, last = dashes
        aside = _aside(words[first], words[first + 1 : last], words[last])
        return words[:first] + aside + words[last + 1 :]
    for i in dashes:
        mark = "," if cue_at(words, i + 1, *_CONDITIONS) else ";"
        words[i] = words[i].respelled(mark, "," if mark == "," else ":")
    return words


def _without_label(words: Words) -> Words:
    """Drop `Economist:` and `2.`."""
    for i, word in enumerate(words[: _MAX_LABEL + 1]):
        if word.text == ":" or (i == 1 and word.text in ").、" and len(words[0].text) <= 2):
            return words[i + 1 :]
        if word.tag in FINITE and i > 1:
            break
    return words


def _uncapitalize(word: Word) -> None:
    if word.tag == "NNPS" and singular(word.lower) != word.lower:
        word.tag = "NNS"
    if word.tag not in NAMES and word.text != "I" and word.text[1:] == word.lower[1:]:
        word.text = word.lower


def retag_as_verb(word: Word) -> None:
    word.lemma = verb_lemma(word.lower) or word.lower
    if word.lower == word.lemma:
        word.tag = "VBP"
    else:
        word.tag = "VBZ" if word.lower == verb_forms(word.lemma).third else "VBD"


def could_be_finite(word: Word) -> bool:
    lemma = verb_lemma(word.lower)
    if lemma is None or word.text != word.lower:
        return False
    forms = verb_forms(lemma)
    return word.lower in (lemma, forms.third, forms.past)


def _mend_tags(words: Words) -> None:
    previous = None
    for i, word in enumerate(words):
        if previous is not None:
            _mend_tag(words, i, previous)
        if word.tag not in ADVERBS:
            previous = word
    for i, word in enumerate(words):
        if word.lower == "who" or (word.lower == "that" and word.tag == "WDT"):
            after = skip_adverbs(words, i + 1)
            if (
                tag_at(words, after) in ("NN", "NNS", "VB", "VBN", "IN", "JJ")
                and could_be_finite(words[after])
                and (word.lower == "who" or tag_at(words, after + 1) not in FINITE | NOUNS)
            ):
                retag_as_verb(words[after])


def _mend_tag(words: Words, i: int, previous: Word) -> None:
    word = words[i]
    supported = previous.tag == "MD" or (previous.lemma == "do" and lower_at(words, i - 1) == "not")
    if supported and word.tag in {"NN", "VBP", "IN"} | ADJECTIVES:
        inverted = word.tag != "VBP" and tag_at(words, i + 1) in NOUNS | {"VB"}
        if verb_lemma(word.lower) == word.lower and not (inverted and word.dep != "ROOT"):
            word.tag = "VB"
    elif word.tag == "VBP" and previous.tag == "TO" and word.lower != "are":
        word.tag = "VB"
    elif word.tag == "VBD" and previous.lemma in ("be", "have") and word.lemma != "be":
        word.tag = "VBN"
    elif word.tag in FINITE and word.lemma not in ("be", "have", "do"):
        determined = previous.lower in ("a", "an", "the", "every", "no") or previous.tag == "PRP$"
        if determined and previous is words[i - 1] and previous.tag in DETERMINERS:
            word.tag = {"VBZ": "NNS", "VBD": "VBN"}.get(word.tag, "NN")
            word.lemma = word.lower
