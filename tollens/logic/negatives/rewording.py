"""Another way to say the same: an implication's contrapositive in its place."""

from collections.abc import Iterator
from dataclasses import replace

from tollens.logic.english import if_then
from tollens.logic.extraction.cues import WORDS
from tollens.logic.negatives.reversing import swap, swapped
from tollens.logic.negatives.surface import Edit, Statement, opening, replaced, within
from tollens.logic.symbols import Logic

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
    before = statement.sentence.tokens[opening(statement.sentence).i : tokens[0].i]
    after = statement.sentence.tokens[tokens[-1].i + 1 :]
    if all(t.lower in WORDS["discourse"] or t.pos == "PUNCT" for t in before) and len(after) <= 1:
        text = "if" + if_then(~result, ~condition, logic).removeprefix("If").removesuffix(".")
        yield statement.edit("contrapose", replaced(tokens, text), [contrapositive], RESTATING)
