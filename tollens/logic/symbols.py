"""The logic that a question's text states: symbols, their mentions, implications and facts.

An extractor reads one sentence into a `Reading`. Merging then gives each mention its symbol, and
the result for a context and its options together is one `Logic`.
"""

import typing
from dataclasses import dataclass, field
from typing import NamedTuple

Kind = typing.Literal["strict", "causal", "generic"]
KINDS: tuple[Kind, ...] = typing.get_args(Kind)  # strongest first

Agreement = typing.Literal["singular", "plural", "first"]
Tense = typing.Literal["present", "past", "modal"]
Form = typing.Literal["clause", "predicate", "noun", "phrase"]

CONTEXT = "context"
UNMERGED = -1


class Span(NamedTuple):
    """Character offsets in the repaired text of a part."""

    start: int
    end: int


class Literal(NamedTuple):
    symbol: int
    negated: bool

    def __invert__(self) -> Literal:
        return Literal(self.symbol, not self.negated)


class Clause(NamedTuple):
    """A symbol as a positive English clause: subject, adverb, finite verb, rest.

    The fields are described with the columns of the `mentions` table.
    """

    subject: str
    verb: str
    rest: str = ""
    tense: Tense = "present"
    agreement: Agreement = "singular"
    auxiliary: bool = False
    adverb: str = ""
    variable: bool = False
    denied_subject: str = ""
    denied_verb: str = ""
    denied_rest: str = ""
    compound: bool = False


@dataclass(slots=True)
class Mention:
    """One occurrence of a symbol, affirmed or denied. Equal keys mean the same symbol."""

    text: str
    negated: bool
    span: Span
    clause: Clause
    key: str = ""
    form: Form = "clause"
    verb_span: Span | None = None
    negator_span: Span | None = None
    individual: str = ""
    predicate_key: str = ""
    symbol: int = UNMERGED
    personal: bool = field(default=True, compare=False)  # whether `individual` is a person

    @property
    def literal(self) -> Literal:
        return Literal(self.symbol, self.negated)


@dataclass(slots=True)
class Implication:
    condition: Mention
    consequence: Mention
    kind: Kind
    cue: str
    span: Span
    cue_span: Span | None = None
    part: str = CONTEXT
    sentence: int = 0

    @property
    def literals(self) -> tuple[Literal, Literal]:
        return self.condition.literal, self.consequence.literal


@dataclass(slots=True)
class Fact:
    """A literal that the text asserts outright."""

    mention: Mention
    part: str = CONTEXT
    sentence: int = 0


@dataclass(slots=True)
class Reading:
    """What one sentence states. It is `complete` if it claims nothing more than that."""

    implications: list[Implication] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    complete: bool = False


class Symbol(NamedTuple):
    """`general` is the symbol that says of a variable what this one says of `individual`."""

    id: int
    text: str
    clause: Clause
    individual: str = ""
    general: int | None = None


@dataclass(slots=True)
class Logic:
    """One question. `symbols[n].id == n`, and `complete` has a key for each part with text."""

    question_id: str
    symbols: list[Symbol] = field(default_factory=list)
    implications: list[Implication] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    complete: dict[str, bool] = field(default_factory=dict)

    def implications_in(self, part: str) -> list[Implication]:
        return [each for each in self.implications if each.part == part]

    def facts_in(self, part: str) -> list[Fact]:
        return [each for each in self.facts if each.part == part]
