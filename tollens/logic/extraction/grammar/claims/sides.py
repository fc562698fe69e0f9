"""What a sentence says, before it becomes symbols: claims joined by and, or and not."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from tollens.logic.extraction.words import Word, Words
from tollens.logic.symbols import Form, Kind, Tense


@dataclass(slots=True, eq=False)
class Claim:
    """A positive clause, and whether it is denied."""

    verb: Word
    rest: Words
    source: Words
    subject: Words = field(default_factory=list)  # as written
    about: Words = field(default_factory=list)  # with pronouns and quantifiers resolved
    adverb: Words = field(default_factory=list)
    tense: Tense = "present"
    negated: bool = False
    variable: bool = False
    form: Form = "clause"
    finite: Word | None = None
    negator: Word | None = None
    denied_verb: str = ""
    wording: Words | None = None  # the symbol's text, if it isn't the clause
    referents: dict[int, Words] = field(default_factory=dict)  # of pronouns in `rest`


@dataclass(slots=True)
class Junction:
    """`whole` is the same thing as one clause, if the parts share their verb."""

    connective: Literal["and", "or"]
    parts: list[Side]
    negated: bool = False
    whole: Claim | None = None


Side = Claim | Junction


@dataclass(slots=True)
class Rule:
    condition: Side
    consequence: Side
    cue: str
    cue_words: Words
    source: Words
    kind: Kind = "strict"


def negate(side: Side) -> Side:
    return replace(side, negated=not side.negated)


def join(connective: Literal["and", "or"], parts: list[Side]) -> Side:
    return parts[0] if len(parts) == 1 else Junction(connective, parts)


def leaves(side: Side | None) -> Iterator[Claim]:
    """Every claim in it, the wholes too, for changes in place."""
    if isinstance(side, Claim):
        yield side
    elif side is not None:
        for part in [*side.parts, side.whole]:
            yield from leaves(part)


def first(side: Side) -> Claim:
    return next(leaves(side))


def split(side: Side, connective: Literal["and", "or"]) -> list[Side]:
    """The side as a conjunction or a disjunction of as many parts as De Morgan's laws allow."""
    if isinstance(side, Claim) or (side.connective == connective) == side.negated:
        return [side]
    parts = map(negate, side.parts) if side.negated else side.parts
    return [piece for part in parts for piece in split(part, connective)]


def is_denial(side: Side) -> bool:
    return any(part.negated for part in split(side, "and"))


def said_of(side: Side, about: Words, *, subject: Words | None = None) -> Side:
    """Make the side a predicate of a variable."""
    for claim in leaves(side):
        claim.about, claim.variable = about, True
        if subject is not None:
            claim.subject = subject
    return side


def narrowed(claim: Claim, phrase: Words) -> Claim:
    """The claim with a phrase added, such as `in shade`, and worded by that phrase alone."""
    rest = claim.rest + phrase
    return replace(claim, rest=rest, source=phrase, wording=phrase, form="phrase", finite=None)
