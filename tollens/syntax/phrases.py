"""A sentence's constituents as a tree."""

from dataclasses import dataclass, field

from tollens.syntax.sentence import Sentence


@dataclass(eq=False, slots=True)
class Phrase:
    label: str
    start: int
    end: int
    children: list[Phrase] = field(default_factory=list)

    def around(self, start: int, end: int) -> list[Phrase]:
        """The phrases that hold these tokens, from the smallest up to this one."""
        path = [self]
        while inner := [p for p in path[-1].children if p.start <= start and end <= p.end]:
            path += inner
        return path[::-1]

    def inside(self, start: int, end: int) -> list[Phrase]:
        """The topmost phrases below this one that begin among these tokens, in order."""
        found, pending = [], self.children[::-1]
        while pending:
            phrase = pending.pop()
            if start <= phrase.start < end:
                found.append(phrase)
            elif phrase.start < start < phrase.end:
                pending += phrase.children[::-1]
        return found


def nest(sentence: Sentence, *, start: int = 0) -> Phrase:
    """The tree over the tokens from `start` on, under a phrase labelled TOP."""
    path = [Phrase("TOP", start, len(sentence.tokens))]
    for label, first, end in sentence.constituents:
        if end > start:
            phrase = Phrase(label, max(first, start), end)
            while path[-1].end < end:
                path.pop()
            path[-1].children.append(phrase)
            path.append(phrase)
    return path[0]
