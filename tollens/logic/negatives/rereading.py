"""What an edited sentence states when it is read afresh, and whether that is what was meant."""

from collections.abc import Iterable
from dataclasses import replace

from tollens.logic.extraction.extract import extract_logic
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.negatives.surface import Edit
from tollens.logic.symbols import CONTEXT, Fact, Implication, Literal, Logic, Mention
from tollens.syntax.sentence import Sentence

Pair = tuple[Literal, Literal]

_ORIGINAL = "original"


def reread(logic: Logic, edit: Edit, edited: Sentence, settings: ExtractSymbols) -> Logic | None:
    """The passage's logic after the edit, or None if the edit does other than its operation."""
    index = edit.sentence.index
    own = [each for each in logic.implications_in(CONTEXT) if each.sentence == index]
    fresh, known = _read(edited, edit.sentence, own, settings)
    after = fresh.implications_in(CONTEXT)
    if any(side.symbol not in known for side in _sides(after)):
        return None

    def placed(mention: Mention) -> Mention:
        return replace(known[mention.symbol], negated=mention.negated)

    implications = [
        replace(
            each,
            condition=placed(each.condition),
            consequence=placed(each.consequence),
            sentence=index,
        )
        for each in after
    ]
    if not _performs(edit.operation, own, implications):
        return None
    facts = [
        Fact(placed(fact.mention), CONTEXT, index)
        for fact in fresh.facts_in(CONTEXT)
        if fact.mention.symbol in known
    ]
    rest = without_sentence(logic, index)
    rest.implications = sorted(rest.implications + implications, key=lambda each: each.sentence)
    rest.facts += facts
    return rest


def _read(
    edited: Sentence, original: Sentence, own: list[Implication], settings: ExtractSymbols
) -> tuple[Logic, dict[int, Mention]]:
    """The edited sentence's logic, and the passage's mention of each symbol that it has too."""
    alone = extract_logic("", {CONTEXT: [edited]}, settings=settings)
    by_key = {side.key: side for side in _sides(own)}
    sides = _sides(alone.implications)
    if all(side.key in by_key for side in sides):
        return alone, {side.symbol: by_key[side.key] for side in sides}
    # Merging can change a key. Read side by side, the two share symbols by the extractor's measure.
    both = extract_logic("", {CONTEXT: [edited], _ORIGINAL: [original]}, settings=settings)
    by_place = {(side.span, side.text): side for side in _sides(own)}
    return both, {
        side.symbol: found
        for side in _sides(both.implications_in(_ORIGINAL))
        if (found := by_place.get((side.span, side.text)))
    }


def without_sentence(logic: Logic, index: int) -> Logic:
    place = CONTEXT, index
    return replace(
        logic,
        implications=[each for each in logic.implications if (each.part, each.sentence) != place],
        facts=[each for each in logic.facts if (each.part, each.sentence) != place],
    )


def _sides(implications: Iterable[Implication]) -> list[Mention]:
    return [side for each in implications for side in (each.condition, each.consequence)]


def _performs(operation: str, before: list[Implication], after: list[Implication]) -> bool:
    old, new = ({_normal(*each.literals) for each in stated} for stated in (before, after))
    gone, come = old - new, new - old
    if operation == "reverse":
        return bool(gone) and come == {_normal(b, a) for a, b in gone}
    if operation == "negate":
        negations = {pair for a, b in gone for pair in (_normal(~a, b), _normal(a, ~b))}
        return bool(gone) and len(come) == len(gone) and come <= negations
    return old == new and {each.kind for each in before} == {each.kind for each in after}


def _normal(condition: Literal, result: Literal) -> Pair:
    """The same for an implication and its contrapositive."""
    return min((condition, result), (~result, ~condition))
