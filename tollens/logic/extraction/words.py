"""Classes of tags, the words that `grammar` cuts and rearranges, and the cues among them."""

from dataclasses import dataclass
from typing import NamedTuple

from tollens.logic.extraction.cues import WORDS, phrases_of
from tollens.logic.symbols import Span

NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS"})
NAMES = frozenset({"NNP", "NNPS"})
PLURALS = frozenset({"NNS", "NNPS"})
NOMINALS = NOUNS | {"PRP", "CD", "EX"}
FINITE = frozenset({"VBZ", "VBP", "VBD", "MD"})
NONFINITE = frozenset({"VB", "VBN", "VBG"})
VERBS = FINITE | NONFINITE
ADJECTIVES = frozenset({"JJ", "JJR", "JJS"})
ADVERBS = frozenset({"RB", "RBR", "RBS"})
DETERMINERS = frozenset({"DT", "PDT", "PRP$"})
PREPOSITIONS = frozenset({"IN", "TO"})
WH = frozenset({"WP", "WDT", "WP$", "WRB"})
SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "expl"})
ADDED = -1


@dataclass(slots=True, eq=False)
class Word:
    """A token, or a word that we add. `i` and `head` are token numbers in the sentence."""

    text: str
    lower: str
    tag: str
    lemma: str
    dep: str = ""
    i: int = ADDED
    head: int = ADDED
    start: int = ADDED
    end: int = ADDED
    glued: bool = False  # whether it touches the word before
    entity: str = ""

    def __repr__(self) -> str:
        return f"{self.text}/{self.tag}"

    def plays(self, role: str) -> bool:
        return self.lower in WORDS[role] or self.lemma in WORDS[role]

    def respelled(self, text: str, tag: str = "") -> Word:
        place = (self.dep, self.i, self.head, self.start, self.end)
        return Word(text, text.lower(), tag or self.tag, text.lower(), *place)


Words = list[Word]


class Cue(NamedTuple):
    """A phrase of the cue table, found at `words[start:end]`."""

    role: str
    text: str
    start: int
    end: int


def added(text: str, tag: str, lemma: str = "") -> Word:
    return Word(text, text.lower(), tag, lemma or text.lower())


def cue_at(words: Words, start: int, *roles: str) -> Cue | None:
    """The longest phrase with one of these roles that begins at `start`."""
    if not 0 <= start < len(words):
        return None
    index, first = phrases_of(roles), words[start]
    for role, text, tail in index.get(first.lower) or index.get(first.lemma) or ():
        end = start + 1
        for part in tail:
            if end == len(words) or (part != words[end].lower and part != words[end].lemma):
                break
            end += 1
        else:
            return Cue(role, text, start, end)
    return None


def is_cue(words: Words, role: str) -> bool:
    """Whether the words are one such phrase and no more."""
    cue = cue_at(words, 0, role)
    return cue is not None and cue.end == len(words)


def find_cues(words: Words, *roles: str, start: int = 0) -> list[Cue]:
    """Every such phrase, from left to right and without overlaps."""
    found: list[Cue] = []
    index = phrases_of(roles)
    for i, word in enumerate(words):
        if (
            (word.lower in index or word.lemma in index)
            and i >= start
            and (cue := cue_at(words, i, *roles))
        ):
            found.append(cue)
            start = cue.end
    return found


def without_cues(words: Words, role: str) -> Words:
    gone = {i for cue in find_cues(words, role) for i in range(cue.start, cue.end)}
    return [word for i, word in enumerate(words) if i not in gone] if gone else words


def respell_cues(words: Words, role: str, text: str, tag: str) -> Words:
    """With one word in the place of each such phrase."""
    for cue in reversed(find_cues(words, role)):
        words = [*words[: cue.start], words[cue.start].respelled(text, tag), *words[cue.end :]]
    return words


def lower_at(words: Words, i: int) -> str:
    return words[i].lower if 0 <= i < len(words) else ""


def tag_at(words: Words, i: int) -> str:
    return words[i].tag if 0 <= i < len(words) else ""


def positions(words: Words, *texts: str) -> list[int]:
    # Most searches find nothing, and a bare loop learns that soonest.
    for word in words:
        if word.lower in texts:
            return [i for i, each in enumerate(words) if each.lower in texts]
    return []


def skip_adverbs(words: Words, i: int) -> int:
    while tag_at(words, i) in ADVERBS:
        i += 1
    return i


def skip_adverbs_back(words: Words, i: int) -> int:
    while i > 0 and words[i].tag in ADVERBS:
        i -= 1
    return i


def trim(words: Words) -> Words:
    """Without the punctuation at either end."""
    start, end = 0, len(words)
    while start < end and words[start].tag in (",", ".", ":"):
        start += 1
    while start < end and words[end - 1].tag in (",", ".", ":"):
        end -= 1
    return words[start:end]


def spell(words: Words) -> str:
    pieces, end = [], None
    for word in words:
        close = end is None or word.tag in (",", "POS") or (word.glued and word.start == end)
        pieces.append(word.text if close else f" {word.text}")
        end = word.end
    return "".join(pieces)


def span_of(words: Words) -> Span | None:
    real = [word for word in words if word.i != ADDED]
    return Span(min(w.start for w in real), max(w.end for w in real)) if real else None
