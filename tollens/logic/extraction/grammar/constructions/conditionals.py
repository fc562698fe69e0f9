"""What `if`, `only if`, `unless`, `until` and their like state."""

from tollens.logic.extraction.cues import STRICT_CONDITIONALS
from tollens.logic.extraction.grammar.claims.binding import bind
from tollens.logic.extraction.grammar.claims.clauses import clause
from tollens.logic.extraction.grammar.claims.ellipsis import filled_in
from tollens.logic.extraction.grammar.claims.negation import affirmative, as_prohibition
from tollens.logic.extraction.grammar.claims.predicates import nonfinite
from tollens.logic.extraction.grammar.claims.sides import (
    Claim,
    Junction,
    Rule,
    Side,
    first,
    is_denial,
    leaves,
    negate,
)
from tollens.logic.extraction.grammar.constructions.quantifiers import open_clause
from tollens.logic.extraction.grammar.structure import coordination
from tollens.logic.extraction.grammar.structure.asides import strip_discourse, without_afterthought
from tollens.logic.extraction.grammar.structure.boundaries import is_elliptical, is_infinitive
from tollens.logic.extraction.grammar.structure.conditions import Conditional, find_conditional
from tollens.logic.extraction.grammar.structure.frames import frame_of
from tollens.logic.extraction.grammar.structure.verbs import main_verb
from tollens.logic.extraction.words import (
    FINITE,
    Words,
    added,
    cue_at,
    find_cues,
    lower_at,
    positions,
    tag_at,
    trim,
)
from tollens.logic.symbols import Kind

_MAX_NESTING = 2


def conditional_rules(words: Words, earlier: list[Words], depth: int = 0) -> list[Rule] | None:
    """None if the words are no conditional. `earlier` holds the last sentence's subjects."""
    found = find_conditional(words)
    if found is None:
        return None
    main = found.main
    if main[0].lower == "so" and tag_at(main, 1) in FINITE:
        main = [*main[2:], main[1]]
    main = strip_discourse(main)
    if found.cue.role == "idle" or not main or _is_disclaimed(main):
        return []
    found = found._replace(main=main)
    stated = _nested(found, words, earlier, depth) or _simple(found, words, earlier)
    timed = found.cue.role in ("habitual", "until") and not found.fronted
    return None if timed and not stated else stated


def _is_disclaimed(main: Words) -> bool:
    """`It doesn't follow that`, `not necessarily`: the conditional is denied."""
    verb = main_verb(main) or 0
    for i in positions(main[: verb + 3], "not"):
        after = main[i + 1 : i + 3]
        if positions(after, "necessarily", "automatically", "mean", "imply"):
            return True
        if positions(after, "follow") and main[0].lower == "it":
            return True
    return False


def _nested(found: Conditional, source: Words, earlier: list[Words], depth: int) -> list[Rule]:
    """`If A, then C unless B` is `A and not B -> C`."""
    if (
        found.cue.role not in ("sufficient", "habitual")
        or not found.fronted
        or depth == _MAX_NESTING
    ):
        return []
    if not find_cues(found.main, *STRICT_CONDITIONALS):
        return []
    joined = []
    for rule in conditional_rules(found.main, [], depth + 1) or ():
        outer = _subordinate(found.subordinate, rule.consequence)
        if outer and rule.kind == "strict":
            condition = Junction("and", [outer, rule.condition])
            bind([condition, rule.consequence], earlier)
            joined.append(
                Rule(condition, rule.consequence, found.cue.text, found.cue_words, source)
            )
    return joined


def _simple(found: Conditional, source: Words, earlier: list[Words]) -> list[Rule]:
    cue = found.cue
    subordinate, exception = _without_exception(found.subordinate)
    consequence = _main_clause(found)
    if consequence is None or (condition := _subordinate(subordinate, consequence)) is None:
        return []
    if exception:
        excepted = _subordinate(exception, consequence)
        if excepted is None or cue.role != "sufficient":
            return []
        condition = Junction("and", [condition, negate(excepted)])
    if found.fronted:
        consequence = filled_in(consequence, condition)
    else:
        condition = filled_in(condition, consequence)
    bind([condition, consequence], earlier)
    kind = _kind(found, condition, consequence)
    if kind is None:
        return []
    if cue.role in ("exception", "until"):
        consequence = as_prohibition(consequence)
    pairs = {
        "necessary": [(consequence, condition)],
        "equivalent": [(condition, consequence), (consequence, condition)],
        "exception": [(negate(condition), consequence)],
        "until": [(negate(condition), consequence)],
    }.get(cue.role, [(condition, consequence)])
    return [Rule(*pair, cue.text, found.cue_words, source, kind) for pair in pairs]


def _without_exception(words: Words) -> tuple[Words, Words]:
    """`A unless B`, as a condition, in its two parts."""
    for cue in find_cues(words, "exception"):
        left = trim(words[: cue.start])
        if main_verb(left) is not None and left[-1].tag != "CC" and not coordination.clauses(left):
            return left, words[cue.end :]
    return words, []


def _main_clause(found: Conditional) -> Side | None:
    main, cue = found.main, found.cue
    refers_back = _refers_back(found.subordinate)
    if cue_at(main, 0, "partial") and (
        cue.role in ("habitual", "until") or (refers_back and not found.fronted)
    ):
        # `Most people cough if they run` says nothing of any given person.
        return None
    frame, verb = frame_of(main), main_verb(main)
    if frame and frame.stance == "endorsed" and cue.role == "sufficient":
        # In `if A, that shows that B`, the consequence is B.
        inferred = any(word.plays("inferring") for word in main[: frame.start])
        main = main[frame.start :] if inferred and found.fronted else main
    if not found.fronted and verb is not None and _is_intention(main, verb):
        return None
    general = refers_back and not (
        found.fronted and (main[0].lower == "it" or cue_at(main, 0, "partial"))
    )
    return open_clause(main) if general else clause(main)


def _is_intention(main: Words, verb: int) -> bool:
    """In `he promised to go if he lost`, the going has the condition, and not the promise."""
    declared = main[verb].plays("reporting") or main[verb].tag == "VBD"
    return declared and main[verb].plays("intending") and lower_at(main, verb + 1) == "to"


def _refers_back(subordinate: Words) -> bool:
    if is_elliptical(subordinate) or lower_at(subordinate, 0) in ("that", "those"):
        return True
    return cue_at(subordinate, 0, "pronoun") is not None or bool(
        find_cues(subordinate, "possessive")
    )


def _subordinate(words: Words, main: Side) -> Side | None:
    words = trim(words)
    words = without_afterthought(words) if main_verb(words) else words
    if not words:
        return None
    if is_elliptical(words[words[0].lower == "not" :]):
        side, lead = nonfinite(words), first(main)
        if words[0].lower in ("possible", "necessary", "desired", "needed", "appropriate"):
            # What is possible is the main clause itself, which no symbol can name.
            return None
        for claim in leaves(side):
            claim.about, claim.variable = lead.about, lead.variable
    else:
        side = clause(words)
    for claim in leaves(side):
        if claim.tense != "modal":
            claim.rest = affirmative(claim.rest)
        if _is_future(claim):
            claim.verb, claim.tense, claim.rest = added("will", "MD"), "modal", claim.rest[1:]
    return side


def _is_future(claim: Claim) -> bool:
    """`If we are to win` and `if it were to fail`, but not `if the aim is to win`."""
    if claim.verb.lemma != "be" or lower_at(claim.rest, 0) != "to":
        return False
    return is_infinitive(claim.rest) and not any(word.plays("aim") for word in claim.about)


def _kind(found: Conditional, condition: Side, consequence: Side) -> Kind | None:
    """`When` and `until` tell of time as often as of a rule."""
    cue = found.cue
    past = any(_is_past(first(side)) for side in (condition, consequence))
    if cue.role == "until":
        return "strict" if is_denial(consequence) and not past else None
    if cue.role == "habitual" or cue.text == "as soon as":
        elliptical = first(condition).form == "phrase"
        if past or (elliptical and not found.fronted and first(condition).verb.lemma != "be"):
            return None
        return "strict" if found.fronted and not elliptical else "generic"
    return None if past and cue.text in ("only after", "only once") else "strict"


def _is_past(claim: Claim) -> bool:
    return claim.tense == "past" or (
        claim.tense == "modal"
        and lower_at(claim.rest, 0) == "have"
        and tag_at(claim.rest, 1) == "VBN"
    )
