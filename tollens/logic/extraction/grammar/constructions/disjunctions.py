"""`Either A or B` and `not both A and B`, which are implications too."""

from tollens.logic.extraction.grammar.claims.binding import is_indefinite
from tollens.logic.extraction.grammar.claims.sides import (
    Junction,
    Rule,
    Side,
    first,
    join,
    negate,
    split,
)
from tollens.logic.extraction.grammar.structure.frames import frame_of
from tollens.logic.extraction.grammar.structure.verbs import head_noun
from tollens.logic.extraction.words import PLURALS, Words, cue_at, find_cues, positions

_SHORT = 12  # words, up to which a bare `or` is taken to list all the cases


def alternatives(side: Side, words: Words) -> list[Rule]:
    """If the first option fails, one of the others holds. `words` are the whole statement."""
    options = split(side, "or")
    if len(options) == 1 or not isinstance(side, Junction) or not _is_exhaustive(side, words):
        return []
    cue = "not both" if side.negated else "either or"
    rules = [Rule(negate(options[0]), join("or", options[1:]), cue, [], words)]
    if len(options) == 2 and [word.lower for word in words[-2:]] == ["not", "both"]:
        rules.append(Rule(options[0], negate(options[1]), "not both", [], words))
    return rules


def _is_exhaustive(side: Junction, words: Words) -> bool:
    """`Either A or B`, or `A or B` between clauses, but not `he may walk or run`."""
    claim = first(side)
    if cue_at(words, 0, "partial", "selective") or frame_of(words):
        return False
    if side.negated:
        return bool(positions(words, "both"))
    if claim.verb.lower in ("can", "may", "might", "could") or find_cues(
        claim.adverb, "occasional"
    ):
        return False
    head = head_noun(claim.about)
    several = is_indefinite(claim.about) or (head is not None and claim.about[head].tag in PLURALS)
    if side.whole and several:
        # `The cats are black or white` leaves each cat its own colour.
        return False
    plain = len(words) <= _SHORT and (side.whole is None or claim.verb.lemma == "be")
    return plain or bool(positions(words, "either"))
