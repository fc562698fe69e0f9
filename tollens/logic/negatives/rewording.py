"""Another way to say the same: an implication's contrapositive in its place."""

from collections.abc import Iterator
from dataclasses import replace

from tollens.logic.english import if_then
from tollens.logic.extraction.cues import WORDS
from tollens.logic.negatives.reversing import swap, swapped
from tollens.logic.negatives.surface import Edit, Statement, opening, replaced, within
from tollens.logic.relevance import content_words
from tollens.logic.symbols import Logic
from tollens.syntax.sentence import Sentence, Token, spell

SWAPPING, RESTATING = 5.0, 1.0


def rewordings(statement: Statement, logic: Logic) -> Iterator[Edit]:
    stated, *more = statement.implications
    # "B because A" asserts both sides, which its contrapositive does not.
    if more or statement.others or stated.kind == "causal":
        return
    condition, result = stated.literals
    contrapositive = replace(
        stated,
        condition=replace(stated.consequence, negated=not result.negated),
        consequence=replace(stated.condition, negated=not condition.negated),
    )
    if (changes := swap(statement)) and swapped(statement).literals == (~result, ~condition):
        yield statement.edit("contrapose", changes, [contrapositive], SWAPPING)
    tokens = within(statement.sentence, stated.span)
    text = if_then(~result, ~condition, logic)
    if tokens and _fills_sentence(tokens, statement.sentence) and _same_words(text, tokens, statement):
        changes = replaced(tokens, "if" + text.removeprefix("If").removesuffix("."))
        yield statement.edit("contrapose", changes, [contrapositive], RESTATING)


def _fills_sentence(tokens: list[Token], sentence: Sentence) -> bool:
    before = sentence.tokens[opening(sentence).i : tokens[0].i]
    is_first = all(token.lower in WORDS["discourse"] or token.pos == "PUNCT" for token in before)
    return is_first and len(sentence.tokens) - tokens[-1].i <= 2


def _same_words(text: str, tokens: list[Token], statement: Statement) -> bool:
    """Whether restating it lost no word of substance and brought in none."""
    optional = content_words(f"person {spell(statement.cue)}")
    return content_words(text) - optional == content_words(spell(tokens)) - optional
