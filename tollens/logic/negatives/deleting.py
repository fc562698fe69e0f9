"""`delete`: take a statement out of the passage."""

from collections.abc import Iterator, Sequence

from tollens.logic.extraction.cues import WORDS
from tollens.logic.negatives.surface import Edit, Statement, opening
from tollens.syntax.sentence import Sentence

DELETING = 0.08  # against 1 for another edit, as nearly every statement can be deleted

_ANAPHORS = frozenset(("this", "these", "that", "such", "they", "it", "he", "she", "its", "their"))


def deletions(statement: Statement, sentences: Sequence[Sentence]) -> Iterator[Edit]:
    sentence = statement.sentence
    if len(sentences) > 1:
        following = sentences[sentence.index + 1 : sentence.index + 2]
        first = opening(following[0]).lower if following else ""
        # What leans on the deleted sentence would be left dangling.
        dangles = first in _ANAPHORS or (sentence.index == 0 and first in WORDS["discourse"])
        yield Edit("delete", sentence, "", DELETING / (20 if dangles else 1))
