"""Statements with `if`, `only if`, `unless`, `until` and their like."""

from collections.abc import Callable
from typing import NamedTuple

from tollens.logic.extraction.binding import bind
from tollens.logic.extraction.claims import (
    Junction,
    Rule,
    Side,
    first,
    is_denial,
    leaves,
    negate,
    said_of,
)
from tollens.logic.extraction.frames import frame_of
from tollens.logic.extraction.nouns import variable_for
from tollens.logic.extraction.predicates import affirmative, clause, nonfinite, predicate
from tollens.logic.extraction.quantifiers import quantified_subject
from tollens.logic.extraction.structure import (
    CONDITIONALS,
    finite_verbs,
    force_verb,
    head_noun,
    is_clause,
    is_elliptical,
    is_imperative,
    lexical_verb,
    main_verb,
    split_fronted,
    split_inverted,
    strip_discourse,
    uninvert,
    without_asides,
)
from tollens.logic.extraction.words import (
    FINITE,
    NOMINALS,
    VERBS,
    Cue,
    Words,
    added,
    cue_at,
    find_cues,
    lower_at,
    positions,
    skip_adverbs,
    tag_at,
    trim,
)
from tollens.logic.symbols import Kind


class Conditional(NamedTuple):
    cue: Cue
    cue_words: Words
    subordinate: Words
    main: Words


def fronted(words: Words) -> Conditional | None:
    """`If A, B`, `Only if A is B`, `Had A, B`."""
    cue = cue_at(words, 0, *CONDITIONALS)
    if cue and cue.text in ("if any", "if anything", "if only", "if not"):
        cue = Cue("sufficient", "if", 0, 1) if _is_subject_next(words, cue) else cue
    if cue is None:
        return _inverted(words)
    rest = trim(words[cue.end :])
    halves = split_inverted(rest) if cue.role == "necessary" else None
    halves = halves or split_fronted(rest)
    return Conditional(cue, words[: cue.end], *halves) if halves and all(halves) else None


def _is_subject_next(words: Words, cue: Cue) -> bool:
    return (lower_at(words, cue.end) not in (",", "") and cue.text != "if not") or (
        lower_at(words, cue.end) in ("all", "every", "everyone", "enough")
    )


def _inverted(words: Words) -> Conditional | None:
    if words[0].lower not in ("had", "were", "should"):
        return None
    for i in positions(words, ","):
        if is_clause(words[i + 1 :]) and (subordinate := uninvert(words[:i])):
            if words[0].lower == "should":
                words[0].lower = words[0].text = words[0].lemma = "will"
            cue = Cue("sufficient", "inversion", 0, 1)
            return Conditional(cue, words[:1], subordinate, words[i + 1 :])
    return None


def trailing(words: Words) -> Conditional | None:
    """`B if A`, and `S, if A, P`."""
    cues = find_cues(words, *CONDITIONALS, start=1)
    for cue in sorted(cues, key=lambda cue: cue.role in ("habitual", "until")):
        if cue.text in ("if any", "if anything", "if only") and _is_subject_next(words, cue):
            if is_clause(words[cue.start + 1 :]):
                cue = Cue("sufficient", "if", cue.start, cue.start + 1)
        if cue.role != "idle" and (found := _around(words, cue, cues)):
            return found
    return None


def _around(words: Words, cue: Cue, cues: list[Cue]) -> Conditional | None:
    before, after = words[: cue.start], trim(words[cue.end :])
    while before and (
        hint := cue_at(before, len(before) - 1 - (before[-1].lower == "least"), "intensifier")
    ):
        before = before[: hint.start]
    if not before or not after or _is_no_condition(before, cue, after):
        return None
    cue_words = words[cue.start : cue.end]
    if any(
        other.role == "idle" and other.text in ("whether", "as if") and other.end <= cue.start
        for other in cues
    ):
        if "," not in [word.lower for word in words[: cue.start]]:
            return None
    if before[-1].lower == ",":
        for i in positions(after, ","):
            resumes = tag_at(after, skip_adverbs(after, i + 1))
            if resumes in FINITE and main_verb(before) is None:
                return Conditional(
                    cue, cue_words, after[:i], trim(before) + _aside_end(before) + after[i + 1 :]
                )
            if tag_at(before, len(before) - 2) in ("MD", "TO") and resumes in VERBS:
                return Conditional(cue, cue_words, after[:i], trim(before) + after[i + 1 :])
    main = trim(before)
    if main_verb(main) is None and not is_imperative(main):
        # The cue is inside the subject, if a verb is left over after its own clause.
        if len(finite_verbs(after)[0]) > 1 or force_verb(main) is None:
            return None
    return Conditional(cue, cue_words, after, _governed(main, after))


def _aside_end(before: Words) -> Words:
    return before[-1:] if len(positions(before, ",")) > 1 else []


def _is_no_condition(before: Words, cue: Cue, after: Words) -> bool:
    last = before[-1]
    if cue.text == "if" and (
        (last.plays("question verb") and last.tag != "VBN") or last.lower == "out"
    ):
        return last.lower != "out" or lower_at(before, len(before) - 2) in ("find", "figure")
    if cue.text in ("provided", "providing", "assuming", "supposing"):
        return (
            not is_clause(after)
            or (last.lower != "," and last.tag in FINITE | {"IN", "TO"})
            or (cue.text != "provided" and last.lower != ",")
            or lower_at(after, 0) in ("by", "for", "to", "in", "with")
        )
    if cue.role == "habitual":
        relative = last.plays("occasion") or last.tag in ("IN", "TO") or last.lemma == "be"
        return (
            relative
            or last.plays("question verb")
            or cue.text == "where"
            or (cue.text == "once" and not is_clause(after))
        )
    return cue.text in ("every time", "each time", "any time", "anytime") and not is_clause(after)


def _governed(main: Words, subordinate: Words) -> Words:
    """The clause that the condition is on: the main one, or a relative clause at its end."""
    verb = main_verb(main)
    relatives = [
        i for i in positions(main, "which", "who", "that") if verb is not None and i > verb
    ]
    if verb is None or not relatives or not finite_verbs(main[relatives[-1] :])[1]:
        return main
    start = relatives[-1]
    inner = main[start + 1 :]
    set_off = lower_at(main, start - 1) == "," and not positions(inner, ",")
    counterfactual = any(word.lower in ("would", "could") for word in inner[:4])
    if not set_off and not (counterfactual and main[verb].tag != "MD"):
        return main
    if tag_at(inner, skip_adverbs(inner, 0)) not in FINITE:
        return inner
    end = start - set_off
    begin = end
    while begin > verb + 1 and main[begin - 1].tag in NOMINALS | {"JJ", "DT", "PRP$", "POS"}:
        begin -= 1
    return main[begin:end] + inner if begin < end else main


def rules(
    found: Conditional, source: Words, earlier: list[Words], inner: Callable[[Words], list[Rule]]
) -> list[Rule]:
    """`inner` gives the conditional rules of a clause, for conditions that nest."""
    cue, main = found.cue, strip_discourse(found.main)
    if cue.role == "idle" or not main or _is_disclaimed(main):
        return []
    opening = source[0] is found.cue_words[0]
    nested = inner(main) if cue.role == "sufficient" and opening else []
    subordinate, exception = _without_exception(found.subordinate)
    if nested:
        return _nested(found, nested, source, earlier)
    consequence = _main_clause(main, subordinate, cue)
    if consequence is None or (condition := _subordinate(subordinate, consequence)) is None:
        return []
    if exception and (excepted := _subordinate(exception, consequence)):
        if cue.role != "sufficient":
            return []
        condition = Junction("and", [condition, negate(excepted)])
    bind([condition, consequence], earlier)
    kind = _kind(cue, condition, consequence, opening=opening)
    if kind is None:
        return []
    pairs = {
        "necessary": [(consequence, condition)],
        "equivalent": [(condition, consequence), (consequence, condition)],
        "exception": [(negate(condition), consequence)],
        "until": [(negate(condition), consequence)],
    }.get(cue.role, [(condition, consequence)])
    return [Rule(*pair, cue.text, found.cue_words, source, kind, True) for pair in pairs]


def _nested(
    found: Conditional, nested: list[Rule], source: Words, earlier: list[Words]
) -> list[Rule]:
    """`If A, then C unless B` is `A and not B -> C`."""
    joined = []
    for rule in nested:
        if outer := _subordinate(found.subordinate, rule.consequence):
            condition = Junction("and", [outer, rule.condition])
            bind([condition, rule.consequence], earlier)
            cue = (found.cue.text, found.cue_words)
            joined.append(Rule(condition, rule.consequence, *cue, source, rule.kind, True))
    return joined


def _without_exception(words: Words) -> tuple[Words, Words]:
    for cue in find_cues(words, "exception"):
        if main_verb(words[: cue.start]) is not None:
            return trim(words[: cue.start]), words[cue.end :]
    return words, []


def _is_disclaimed(main: Words) -> bool:
    """`It doesn't follow that`, `not necessarily`: the conditional is denied."""
    for i in positions(main, "not"):
        after = main[i + 1 : i + 3]
        if any(
            w.lower in ("necessarily", "automatically", "follow", "mean", "imply") for w in after
        ):
            return after[0].lower != "follow" or main[0].lower == "it"
    return False


def _main_clause(main: Words, subordinate: Words, cue: Cue) -> Side | None:
    if (quantified := quantified_subject(main)) and _refers_back(subordinate):
        # `No student passes unless he studies` is about each student.
        noun, role, counted, words = quantified
        if role not in ("universal", "empty") or not (side := predicate(words)):
            return None
        said_of(
            side, variable_for(noun, counted=counted), subject=noun[: (head_noun(noun) or 0) + 1]
        )
        return negate(side) if role == "empty" else side
    if cue_at(main, 0, "partial") and cue.role in ("habitual", "until"):
        return None
    if main[0].lower == "so" and tag_at(main, 1) in FINITE:
        return None
    side = clause(main)
    verb = main_verb(main)
    if side and verb is not None and main[-1].i < subordinate[0].i:
        lexical = lexical_verb(main, verb)
        intends = lexical.plays("intending") and main[verb].tag != "MD"
        frame = frame_of(main)
        if intends or (frame and frame.stance != "endorsed" and main[verb].tag != "MD"):
            return None
    return side


def _refers_back(subordinate: Words) -> bool:
    return is_elliptical(subordinate) or bool(
        cue_at(subordinate, 0, "pronoun", "possessive")
        or lower_at(subordinate, 0) in ("that", "those")
    )


def _subordinate(words: Words, main: Side) -> Side | None:
    words = without_asides(trim(words), trailing=True) if main_verb(words) else trim(words)
    if not words:
        return None
    side = None
    if is_elliptical(words[words[0].lower == "not" :]):
        lead = first(main)
        if side := nonfinite(words):
            for claim in leaves(side):
                claim.about, claim.variable = lead.about, lead.variable
    else:
        side = clause(words)
    for claim in leaves(side) if side else ():
        if claim.tense != "modal":
            claim.rest = affirmative(claim.rest)
        if claim.verb.lemma == "be" and lower_at(claim.rest, 0) == "to" and claim.rest[1:]:
            # `If we are to win`, `if it were to fail`.
            if tag_at(claim.rest, skip_adverbs(claim.rest, 1)) == "VB" and len(claim.about) < 9:
                claim.verb, claim.tense, claim.rest = added("will", "MD"), "modal", claim.rest[1:]
    return side


def _kind(cue: Cue, condition: Side, consequence: Side, *, opening: bool) -> Kind | None:
    """`When` and `until` tell of time as often as of a rule."""
    past = any(first(side).tense == "past" for side in (condition, consequence))
    if cue.role == "until":
        return "strict" if is_denial(consequence) and not past else None
    if cue.role == "habitual" or cue.text == "as soon as":
        return None if past else "strict" if opening else "generic"
    return None if past and cue.text in ("only after", "only once") else "strict"
