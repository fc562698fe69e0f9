"""From a parsed sentence to words: asides and labels out, and contractions spelled."""

import itertools
import re
from dataclasses import replace

from tollens.logic.extraction.cues import CONDITIONALS, CONTRACTIONS, STRICT_CONDITIONALS
from tollens.logic.extraction.grammar.structure.paraphrases import plain_order
from tollens.logic.extraction.grammar.structure.tagging import mend_tags, tag_of
from tollens.logic.extraction.lexicon import verb_lemma
from tollens.logic.extraction.words import (
    ADJECTIVES,
    DETERMINERS,
    FINITE,
    NAMES,
    NOMINALS,
    NOUNS,
    VERBS,
    Word,
    Words,
    added,
    cue_at,
    find_cues,
    lower_at,
    positions,
    respell_cues,
    tag_at,
    trim,
)
from tollens.syntax.sentence import Sentence, Token

_QUOTES = frozenset({'"', "“", "”", "‘", "``", "''"})
_DASHES = frozenset({"--", "—", "–", "-", "---"})
_CONDITIONS = (*STRICT_CONDITIONALS, "intensifier", "idle")
_LETTER = re.compile(r"[A-Za-z]\d*")
_MAX_ATTRIBUTION = 6
_MAX_LABEL = 5
_MAX_KEPT_BRACKET = 2


def prepare(sentence: Sentence) -> Words:
    words = _either_sex(_hyphenated(_words(sentence.tokens)))
    words = trim(_without_label(_without_dashes(_without_brackets(words))))
    words = _without_hedging_if(_without_blank_reason(words))
    words = respell_cues(_generally(_without_else(words)), "cannot but", "must", "MD")
    if words and re.fullmatch(r"[A-Za-z]\d*\.", words[-1].text):
        words[-1].text, words[-1].lower = words[-1].text[:-1], words[-1].lower[:-1]
        words[-1].end -= 1
    if schematic := _schematic(words):
        return schematic
    mend_tags(words)
    for word in words[:1] + [words[i + 1] for i in positions(words[:-1], ":")]:
        if word.tag not in NAMES and word.text != "I" and word.text[1:] == word.lower[1:]:
            word.text = word.lower
    return plain_order(_without_inner_reason(_without_attribution(words)))


def _without_hedging_if(words: Words) -> Words:
    """The `, if at all,` of `it grows, if at all, only in shade` sets no condition."""
    for cue in reversed(find_cues(words, "hedging if", start=2)):
        if lower_at(words, cue.start - 1) == lower_at(words, cue.end) == ",":
            del words[cue.start - 1 : cue.end + 1]
    return words


def _without_inner_reason(words: Words) -> Words:
    """`It would glow and, since it is light, would rise` joins two predicates."""
    for start, end in itertools.pairwise(positions(words, ",")):
        joins = tag_at(words, start - 1) == "CC" and tag_at(words, end + 1) in FINITE
        if joins and start > 1 and cue_at(words, start + 1, "reason", "reason noun", "concession"):
            return words[:start] + words[end + 1 :]
    return words


def _without_blank_reason(words: Words) -> Words:
    """A passage that is to be completed often ends in `, since __`."""
    end = len(words)
    while end and not words[end - 1].text.strip("_"):
        end -= 1
    return (
        trim(words[: end - 1]) if 1 < end < len(words) and words[end - 1].plays("reason") else words
    )


def _without_else(words: Words) -> Words:
    """`Either A or else B` is `either A or B`."""
    if not positions(words, "either"):
        return words
    return [w for i, w in enumerate(words) if (lower_at(words, i - 1), w.lower) != ("or", "else")]


def _generally(words: Words) -> Words:
    """`In general` is an adverb in `people in general tend`, and not in `in general taxes`."""
    for i in reversed(positions(words, "general")):
        adverbial = tag_at(words, i + 1) in FINITE or lower_at(words, i - 2) == "not"
        if lower_at(words, i - 1) == "in" and adverbial:
            words[i - 1 : i + 1] = [replace(words[i].respelled("generally", "RB"), dep="")]
    return words


def _schematic(words: Words) -> Words:
    """In `if A, then not B`, a letter is a whole clause: `if A holds, then B does not hold`."""
    terms = (word for word in words if not (word.plays("connective") or word.lower in ",;"))
    letters = 0
    for word in terms:
        if not _LETTER.fullmatch(word.text):
            return []
        letters += 1
    if letters < 2:
        return []
    if not (find_cues(words, *CONDITIONALS) or positions(words, "or", "implies")):
        return []
    spelled: Words = []
    for word in words:
        if word.lower == "implies":
            spelled += [word.respelled("only", "RB"), word.respelled("if", "IN")]
            continue
        if word.plays("connective") or word.lower in ",;":
            tag = (
                "CC"
                if word.lower in ("and", "or", "nor")
                else word.tag
                if word.lower in ",;"
                else "IN"
            )
            spelled.append(
                replace(word, tag="RB" if word.lower in ("not", "then") else tag, dep="")
            )
            continue
        name = replace(word, lower=word.text, lemma=word.text, tag="NNP", dep="nsubj")
        if spelled and spelled[-1].lower == "not":
            spelled[-1:] = [name, added("does", "VBZ", "do"), spelled[-1], added("hold", "VB")]
        else:
            spelled += [name, added("holds", "VBZ", "hold")]
    return spelled


def _either_sex(words: Words) -> Words:
    """`He or she` is one pronoun, and no disjunction."""
    for cue in reversed(find_cues(words, "either sex")):
        pronoun = words[cue.start]
        pronoun.text, pronoun.end = cue.text, words[cue.end - 1].end
        del words[cue.start + 1 : cue.end]
    return words


def _without_attribution(words: Words) -> Words:
    """Drop `, the staff argues,` from the middle of a sentence, as `according to` is dropped."""
    commas = positions(words, ",")
    for start, end in itertools.pairwise(commas):
        inside = words[start + 1 : end]
        before_that = tag_at(words, start - 1) in VERBS and lower_at(words, end + 1) == "that"
        if before_that and cue_at(inside, 0, "comment"):
            # `Shows, contrary to the report, that`.
            return words[:start] + words[end + 1 :]
        if (
            not 1 < len(inside) <= _MAX_ATTRIBUTION
            or inside[0].tag not in NOMINALS | DETERMINERS | ADJECTIVES
        ):
            continue
        verbs = [word for word in inside if word.tag in FINITE]
        if verbs == inside[-1:] and (verbs[0].plays("reporting") or verbs[0].plays("endorsing")):
            in_clause = tag_at(words, end + 1) in VERBS or lower_at(words, end + 1) == "that"
            return words[: start + (not in_clause)] + words[end + 1 :]
    return words


def _words(tokens: list[Token]) -> Words:
    words: Words = []
    end = None
    for token in tokens:
        if token.text in _QUOTES or token.tag in ("``", "''"):
            continue
        text, lower, tag = token.text, token.lower.replace("’", "'"), tag_of(token)
        glued = token.start == end and lower != "not"
        lemma = token.lemma.lower() if tag in VERBS else lower
        if lemma == lower and tag == "VBZ":
            lemma = verb_lemma(lower) or lemma
        if lower == "nt" and words and words[-1].tag in FINITE:
            lower, tag = "n't", "RB"
        if lower in CONTRACTIONS and (tag in VERBS or lower == "n't"):
            text = lower = CONTRACTIONS[lower]
            lemma, glued = lemma if tag in VERBS - {"MD"} else lower, False
        elif lower == "'s" and tag == "VBZ":
            text, lower, lemma, glued = "is", "is", "be", False
        elif tag in (".", ":", ",") and any(character.isalnum() for character in text):
            tag = "NN"
        end = token.end
        place = (token.dep, token.i, token.head.i, token.start, end)
        words.append(Word(text, lower, tag, lemma, *place, glued, token.entity))
    return words


def _hyphenated(words: Words) -> Words:
    """Join `no-fault` and `long-term`, so that their parts are taken for neither cues nor verbs."""
    joined: Words = []
    for i, word in enumerate(words):
        hyphen = word.glued and len(joined) > 1 and joined[-1].text == "-" and joined[-1].glued
        if hyphen and not _follows_dash(words, i):
            joined.pop()
            first = joined.pop()
            text = f"{first.text}-{word.text}"
            top = first if word.head == first.i else word
            verbal = top.tag in VERBS and first.lower in ("re", "co", "pre", "over", "under")
            tag = top.tag if verbal or top.tag in NOUNS else first.tag if word.tag == "CD" else "JJ"
            lemma = f"{first.lower}-{word.lemma}" if verbal else text.lower()
            place = (top.dep, top.i, top.head, first.start, word.end)
            word = Word(text, text.lower(), tag, lemma, *place, first.glued)
        joined.append(word)
    return joined


def _follows_dash(words: Words, i: int) -> bool:
    """The hyphen is a dash in `trucks-those with trailers-are`, and not in `on-the-job`."""
    return words[i].plays("after a dash") and lower_at(words, i + 1) != "-"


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
            elif kept and 1 < len(inside) <= 2 * _MAX_KEPT_BRACKET and inside[0].plays("means"):
                # Nor is `the tax (on cars)` the tax on boats.
                kept += inside
            else:
                kept += _aside(opening, inside, word)
            continue
        kept.append(word)
    return kept


def _without_dashes(words: Words) -> Words:
    dashes = [
        i
        for i, word in enumerate(words)
        if word.text in _DASHES
        and not tag_at(words, i - 1) == tag_at(words, i + 1) == "CD"
        and not (word.text == "-" and word.glued and lower_at(words, i + 1) in ("and", "or", ","))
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
        if word.tag in FINITE and (i > 1 or word.plays("reporting")):
            break
    return words
