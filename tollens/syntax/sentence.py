"""Parsed sentences, as plain objects that need no parser to read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from tollens.tables import Row


@dataclass(eq=False, slots=True, repr=False)
class Token:
    """A word. The root is its own head, and `children` are in the order of the text."""

    i: int
    text: str
    start: int
    tag: str
    pos: str
    lemma: str
    dep: str
    entity: str
    lower: str = field(init=False)
    head: Token = field(init=False)
    children: list[Token] = field(init=False, default_factory=list)

    def __post_init__(self) -> None:
        self.lower = self.text.lower()

    def __repr__(self) -> str:
        return f"{self.text}/{self.tag}/{self.dep}/{self.head.i}"

    def __hash__(self) -> int:
        # By position and not by address, so that sets of tokens iterate alike in every run.
        return self.i

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def child(self, *deps: str) -> Token | None:
        """The first child with one of these labels."""
        return next((child for child in self.children if child.dep in deps), None)

    def children_by(self, *deps: str) -> list[Token]:
        return [child for child in self.children if child.dep in deps]

    def subtree(self) -> list[Token]:
        """This token and all below it, in the order of the text."""
        found = [self]
        for token in found:
            found.extend(token.children)
        return sorted(found, key=lambda token: token.i)

    def ancestors(self) -> list[Token]:
        """From its head up to the root."""
        found, token = [], self
        while token.head is not token:
            token = token.head
            found.append(token)
        return found


def link(tokens: Sequence[Token], heads: Sequence[int]) -> None:
    """Give new tokens their heads and children."""
    for token, head in zip(tokens, heads, strict=True):
        token.head = tokens[head]
        if head != token.i:
            token.head.children.append(token)


class Constituent(NamedTuple):
    """A phrase over `tokens[start:end]`."""

    label: str
    start: int
    end: int


@dataclass(eq=False)
class Sentence:
    """A sequence of tokens. Character offsets count from the start of the repaired passage."""

    index: int
    start: int
    text: str
    space_after: str
    tokens: list[Token]
    constituents: list[Constituent]
    parser: str
    notes: list[str]

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @cached_property
    def root(self) -> Token:
        return next(token for token in self.tokens if token.head is token)

    @classmethod
    def from_row(cls, row: Row) -> Self:
        columns = ("words", "starts", "tags", "pos", "lemmas", "deps", "entities")
        tokens = [
            Token(i, *values)
            for i, values in enumerate(zip(*(row[name] for name in columns), strict=True))
        ]
        link(tokens, row["heads"])
        phrases = (row[f"constituent_{name}"] for name in ("labels", "starts", "ends"))
        return cls(
            row["sentence"],
            row["start"],
            row["text"],
            row["space_after"],
            tokens,
            [Constituent(*phrase) for phrase in zip(*phrases, strict=True)],
            row["parser"],
            list(row["notes"]),
        )

    def to_row(self, question_id: str, part: str) -> Row:
        return {
            "question_id": question_id,
            "part": part,
            "sentence": self.index,
            "start": self.start,
            "text": self.text,
            "space_after": self.space_after,
            "words": [token.text for token in self.tokens],
            "starts": [token.start for token in self.tokens],
            "tags": [token.tag for token in self.tokens],
            "pos": [token.pos for token in self.tokens],
            "lemmas": [token.lemma for token in self.tokens],
            "heads": [token.head.i for token in self.tokens],
            "deps": [token.dep for token in self.tokens],
            "entities": [token.entity for token in self.tokens],
            "constituent_labels": [phrase.label for phrase in self.constituents],
            "constituent_starts": [phrase.start for phrase in self.constituents],
            "constituent_ends": [phrase.end for phrase in self.constituents],
            "parser": self.parser,
            "notes": list(self.notes),
        }


def by_question(rows: Iterable[Row]) -> dict[str, dict[str, list[Sentence]]]:
    """Rows of `sentences` as {question id: {part: its sentences}}. An empty part has no key."""
    questions: dict[str, dict[str, list[Sentence]]] = {}
    for row in rows:
        parts = questions.setdefault(row["question_id"], {})
        parts.setdefault(row["part"], []).append(Sentence.from_row(row))
    return questions


def passage(sentences: Sequence[Sentence]) -> str:
    """The repaired text that these sentences were cut from."""
    return "".join(sentence.text + sentence.space_after for sentence in sentences)


def spell(tokens: Iterable[Token]) -> str:
    """The tokens' text, with a space between any two that don't touch in the source."""
    pieces, end = [], None
    for token in tokens:
        pieces.append(token.text if end in (None, token.start) else f" {token.text}")
        end = token.end
    return "".join(pieces)
