"""Where sentences stand in their texts. A sentence is parsed apart from that, and then placed."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from tollens.corpora.text import check_length
from tollens.syntax.cleanup import odd_spaces, repair
from tollens.syntax.splitting import split
from tollens.tables import Row


class Place(NamedTuple):
    """One occurrence of a sentence in a repaired text."""

    sentence: int
    start: int
    text: str
    space_after: str
    had_odd_space: bool

    def row(self, parse: Row, question_id: str = "", part: str = "") -> Row:
        """The row of `sentences`, from the parse of the sentence by itself."""
        return parse | {
            "question_id": question_id,
            "part": part,
            "sentence": self.sentence,
            "start": self.start,
            "space_after": self.space_after,
            "starts": [self.start + offset for offset in parse["starts"]],
            "notes": ["whitespace_skipped"] * self.had_odd_space + parse["notes"],
        }


def places(text: str) -> list[Place]:
    """Repair a text, and cut it into sentences."""
    check_length(text, "A text")
    gaps, repaired = odd_spaces(text), repair(text)
    spans = split(repaired)
    found, before = [], 0
    for rank, (start, end) in enumerate(spans):
        sentence = repaired[start:end]
        following = spans[rank + 1][0] if rank + 1 < len(spans) else end
        through = before + len("".join(sentence.split())) if gaps else 0
        is_odd = bisect_right(gaps, before) < bisect_left(gaps, through)
        found.append(Place(rank, start, sentence, repaired[end:following], is_odd))
        before = through
    return found


def question_places(questions: Sequence[Row]) -> list[tuple[Place, str, str]]:
    """Each sentence of these rows of `questions`, with its question's id and its part."""
    parts = [(row["question_id"], *part) for row in questions for part in _parts(row).items()]
    cut = {text: places(text) for text in {text for _, _, text in parts}}
    return [(place, question_id, part) for question_id, part, text in parts for place in cut[text]]


def _parts(question: Row) -> dict[str, str]:
    options = dict(zip(ascii_uppercase, question["options"], strict=False))
    return {"context": question["context"]} | (options or {"question": question["question"]})
