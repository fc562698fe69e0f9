"""Roundabout ways of setting a condition, put in the plain order that the constructions read."""

from tollens.logic.extraction.grammar.structure.boundaries import is_clause
from tollens.logic.extraction.grammar.structure.inversion import uninvert
from tollens.logic.extraction.grammar.structure.verbs import force_verb
from tollens.logic.extraction.words import (
    FINITE,
    Words,
    cue_at,
    find_cues,
    lower_at,
    positions,
    respell_cues,
    tag_at,
)


def plain_order(words: Words) -> Words:
    # `Were it not for the dam` is `without the dam`.
    return _not_only(_uncleft(respell_cues(words, "but for", "without", "IN")))


def _uncleft(words: Words) -> Words:
    """`It is only when A that B` is `B only when A`, and likewise with `only by`."""
    for cue in find_cues(words, "cleft"):
        only = cue.end - 1
        means = lower_at(words, cue.end) in ("by", "through", "with")
        if not (means or cue_at(words, only, "necessary")):
            continue
        end = next((i for i in positions(words, ";", ",") if i > only), len(words))
        for i in reversed(positions(words[:end], "that")):
            if i > cue.end + 1 and words[i].dep != "det" and force_verb(words[i + 1 : end]):
                return words[: cue.start] + words[i + 1 : end] + words[only:i] + words[end:]
    return words


def _not_only(words: Words) -> Words:
    """`Not only will the road flood, but B` is `the road will flood, and B`."""
    for cue in find_cues(words, "not only"):
        opens = cue.start == 0 or words[cue.start - 1].lower in (",", "then", "that")
        buts = [i for i in positions(words, "but") if i > cue.end + 2]
        if not (opens and buts and tag_at(words, cue.end) in FINITE):
            continue
        if is_clause(words[buts[0] + 1 :]) and (upright := uninvert(words[cue.end : buts[0]])):
            joint = words[buts[0]].respelled("and")
            return [*words[: cue.start], *upright, joint, *words[buts[0] + 1 :]]
    return words
