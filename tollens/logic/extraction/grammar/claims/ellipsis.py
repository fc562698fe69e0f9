"""Predicates that are left out: the `comes` of `Ann comes if Bob does`."""

from dataclasses import replace

from tollens.logic.extraction.grammar.claims.auxiliaries import verb_group
from tollens.logic.extraction.grammar.claims.sides import Claim, Side
from tollens.logic.extraction.lexicon import conjugate
from tollens.logic.extraction.words import lower_at
from tollens.logic.symbols import Agreement

_ECHOES = ("too", "so", "either", "also", "as", "well")


def filled_in(side: Side, earlier: Side) -> Side:
    """The side with the earlier one's predicate, if it has only an auxiliary of its own."""
    if not (isinstance(side, Claim) and isinstance(earlier, Claim) and is_stranded(side)):
        return side
    if lower_at(side.about, 0) in ("it", "they"):
        # `If they did` mostly looks back to another sentence.
        return side
    start = verb_group(earlier)
    if lower_at(side.rest, 0) == "to":
        lexical = [earlier.verb, *earlier.rest][start]
        return replace(
            side, rest=[*side.rest, lexical.respelled(lexical.lemma, "VB"), *earlier.rest[start:]]
        )
    if side.verb.lemma == "do":
        lexical = [earlier.verb, *earlier.rest][start]
        if lexical.lemma == "be":
            return side
        verb = lexical.respelled(
            conjugate(lexical.lemma, side.tense, _agreement(side)), side.verb.tag
        )
        verb.lemma = lexical.lemma
        return replace(side, verb=verb, rest=earlier.rest[start:])
    if side.verb.lemma == earlier.verb.lemma or side.tense == earlier.tense == "modal":
        return replace(side, rest=list(earlier.rest))
    if side.tense == "modal":
        bare = earlier.verb.respelled(earlier.verb.lemma, "VB")
        return replace(side, rest=[bare, *earlier.rest])
    return side


def is_stranded(claim: Claim) -> bool:
    if [word.lower for word in claim.rest] == ["to"]:
        return True
    if lower_at(claim.about, 0) in ("this", "that") and [w.lower for w in claim.rest] == ["so"]:
        # `If this is so` says as much as `if this is true`.
        return claim.verb.lemma != "be"
    auxiliary = claim.tense == "modal" or claim.verb.lemma in ("be", "do", "have")
    return auxiliary and all(word.lower in _ECHOES for word in claim.rest)


def _agreement(claim: Claim) -> Agreement:
    return "singular" if claim.verb.tag == "VBZ" else "plural"
