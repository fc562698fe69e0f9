"""The last look at a rule: a side that was cut in the wrong place shows it, and is not stated."""

from tollens.logic.extraction.grammar.claims.ellipsis import is_stranded
from tollens.logic.extraction.grammar.claims.sides import Claim, Rule, leaves
from tollens.logic.extraction.grammar.structure.verbs import finite_verbs, lexical_verb
from tollens.logic.extraction.words import ADVERBS, Words, lower_at, positions

_DANGLING = (
    "since",
    "because",
    "if",
    "unless",
    "and",
    "or",
    "but",
    "than",
    "although",
    "the",
    "an",
)


def is_well_cut(rule: Rule) -> bool:
    """A cue such as `if` vouches for its rule. One with no cue, or a causal one, must be plain."""
    claims = [*leaves(rule.condition), *leaves(rule.consequence)]
    if not all(map(_is_whole, claims)):
        return False
    vouched = rule.kind == "strict" and bool(rule.cue_words)
    return vouched or all(map(_is_one_clause, claims))


def _is_whole(claim: Claim) -> bool:
    words = [*claim.about, claim.verb, *claim.rest]
    if len(claim.about) == 1 and claim.about[0].lower in ("what", "who", "which"):
        return False
    if lower_at(claim.about, 0) == "when" and not positions(claim.about, ","):
        return False
    if is_stranded(claim):
        # What `they do` says is in another sentence.
        return False
    if not claim.about or all(word.tag in ADVERBS for word in claim.about):
        return False
    if any(not word.text.strip("_") for word in words):
        return False
    if words[-1].lower in _DANGLING or (words[-1].lower, words[-1].tag) == ("that", "IN"):
        return False
    return claim.about[-1].tag != "CC" and claim.about[0].lower not in _DANGLING[:-2]


def _is_one_clause(claim: Claim) -> bool:
    """No verb is left over in it, as one is where sentences run on or a verb was mistaken."""
    if finite_verbs(claim.about).free or lower_at(claim.about, 0) in ("which", "who"):
        return False
    words = [claim.verb, *claim.rest]
    for i in finite_verbs(words).free:
        if i > 0 and not _is_attached(words, i):
            return False
    return not any(
        word.text.istitle() and word.tag in {"DT", "PRP", "EX", "VB"} and word.text != "I"
        for word in claim.rest
    )


def _is_attached(words: Words, verb: int) -> bool:
    """As in `the books she reads`, `thinks she reads` and `more than she reads`."""
    if positions(words[:verb], "than", "as"):
        return True
    subordinate = lexical_verb(words, verb).dep in ("relcl", "ccomp", "advcl", "acl")
    return subordinate and not positions(words[:verb], ",")
