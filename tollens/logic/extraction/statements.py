"""The statements of a sentence: what `but`, `because`, `although` and the semicolon hold apart."""

from typing import NamedTuple

from tollens.logic.extraction.coordination import starts_clause
from tollens.logic.extraction.frames import frame_of
from tollens.logic.extraction.structure import (
    CONDITIONALS,
    finite_verbs,
    is_clause,
    is_imperative,
    main_verb,
    split_fronted,
    strip_discourse,
)
from tollens.logic.extraction.words import (
    FINITE,
    Cue,
    Words,
    cue_at,
    find_cues,
    lower_at,
    positions,
    skip_adverbs,
    tag_at,
    trim,
)

_LINKS = ("concession", "reason", "reason noun", "result", "coordinator", "otherwise")
_CONCESSIVE = ("even if", "even when", "whether", "no matter", "regardless of", "irrespective of")
_RULES = ("sufficient", "necessary", "equivalent", "exception")


class Link(NamedTuple):
    """Two statements in the order of the text. `reason` is the one that explains the other."""

    role: str
    cue: str
    cue_words: Words
    first: Words
    second: Words
    reason: Words | None = None
    first_asserted: bool = True
    second_asserted: bool = True


def cut(words: Words) -> Link | None:
    """The loosest joint of the words, if they have one."""
    return _at_semicolon(words) or _fronted(words) or _between(words)


def _at_semicolon(words: Words) -> Link | None:
    for i in positions(words, ";", ":"):
        left, right = words[:i], trim(words[i + 1 :])
        if lower_at(right, 0) == "then" and cue_at(left, 0, "sufficient"):
            continue
        cue = cue_at(right, 0, "result", "otherwise")
        if cue and words[i].lower == ";":
            reason = left if cue.role == "result" else None
            return Link(cue.role, cue.text, right[: cue.end], left, right[cue.end :], reason)
        frame = words[i].lower == ":" and any(
            word.plays("reporting") or word.plays("doubting") for word in left
        )
        return Link("coordinator", "", [], left, right, second_asserted=not frame)
    return None


def _fronted(words: Words) -> Link | None:
    cue = cue_at(words, 0, "concession", "reason", "reason noun", "idle")
    if cue is None or (cue.role == "idle" and cue.text not in _CONCESSIVE):
        return None
    rest = words[cue.end :]
    commas = [i for i in positions(rest, ",") if _is_statement(rest[i + 1 :])]
    phrasal = cue.role == "reason noun" or cue.text in ("despite", "in spite of", *_CONCESSIVE[2:])
    if phrasal or (commas and main_verb(rest[: commas[0]]) is None and cue.text == "since"):
        halves = (rest[: commas[0]], rest[commas[0] + 1 :]) if commas else None
        if cue.text == "since":
            return None
    else:
        halves = split_fronted(rest)
    if halves is None:
        return None
    first, second = halves
    if cue.role in ("reason", "reason noun"):
        return Link(cue.role, cue.text, words[: cue.end], first, second, first)
    asserted = cue.role == "concession" and not phrasal
    return Link("concession", cue.text, words[: cue.end], first, second, None, asserted)


def _is_statement(words: Words) -> bool:
    words = strip_discourse(words) if tag_at(words, 0) != "CC" else []
    if cue_at(words, 0, *CONDITIONALS, "concession", "reason", "purpose", "without"):
        free, bound = finite_verbs(words)
        return len(free + bound) > 1 or (bool(free) and bool(positions(words, ",")))
    return bool(words) and (is_clause(words) or is_imperative(words))


def _between(words: Words) -> Link | None:
    cues = find_cues(words, *_LINKS, *CONDITIONALS, start=1)
    start = 0
    conditional = cue_at(words, 0, *CONDITIONALS, "purpose", "without") is not None
    if conditional and cues:
        # Nothing is cut off before the main clause has begun.
        halves = split_fronted(words[1:])
        if halves is None or not halves[1]:
            return None
        start = words.index(halves[1][0])
    frame = frame_of(words[start:]) if cues else None
    reported = frame is not None and frame.stance != "endorsed"
    ranked = sorted(cues, key=lambda cue: not _follows_comma(words, cue))
    for cue in ranked:
        if cue.start <= start or (cue.role in CONDITIONALS and cue.text not in _CONCESSIVE):
            continue
        if reported and not (_follows_comma(words, cue) and cue.text in ("but", "yet", "although")):
            continue
        if link := _link(words, start, cue, conditional=conditional):
            return link
    return None


def _follows_comma(words: Words, cue: Cue) -> bool:
    return words[cue.start - 1].lower == ","


def _link(words: Words, start: int, cue: Cue, *, conditional: bool) -> Link | None:
    left, right = trim(words[: cue.start]), trim(words[cue.end :])
    comma, cue_words = _follows_comma(words, cue), words[cue.start : cue.end]
    if not right or (main_verb(left[start:]) is None and not is_imperative(left[start:])):
        return None
    if cue.role == "idle":
        if cue.text == "whether" and not comma and lower_at(right, 0) != "or":
            return None
        return Link("concession", cue.text, cue_words, left, right, second_asserted=False)
    if cue.role == "reason noun":
        if left[-1].lemma == "be" or _is_denied(left) or (left[-1].tag == "RB" and not comma):
            return None
        return Link(cue.role, cue.text, cue_words, left, right, right)
    if cue.role == "coordinator":
        return _coordinated(left, right, cue, words, start, conditional=conditional)
    if not _is_statement(right) or (lower_at(right, 0) == "that" and cue.text == "so"):
        return None
    if cue.role == "result":
        if not comma and left[-1].lower != "and":
            return None
        if conditional:
            return None
        left = trim(left[: -(left[-1].lower == "and") or None])
        return Link(cue.role, cue.text, cue_words, left, right, left)
    if cue.role == "reason":
        temporal = cue.text == "since" and not comma and any(w.lemma == "have" for w in left)
        if temporal or (not comma and (_is_denied(left) or _is_in_relative(left))):
            return None
        if left[-1].lower in ("simply", "just", "merely", "partly", "only", "solely", "mainly"):
            left = trim(left[:-1])
        return Link(cue.role, cue.text, cue_words, left, right, right)
    if cue.role == "concession" and not comma and cue.text in ("while", "just as"):
        return None
    left = trim(left[: -(left[-1].lower in ("for", "because", "since", "or")) or None])
    return Link(cue.role, cue.text, cue_words, left, right)


def _is_denied(left: Words) -> bool:
    """`It is not because of`, and `is not so just because`."""
    tail = [word.lower for word in left[-2:]]
    hedged = tail[-1] in ("simply", "just", "merely", "solely", "only")
    return "not" in tail[-1:] or (hedged and bool(positions(left, "not", "never")))


def _is_in_relative(left: Words) -> bool:
    verb = main_verb(left) or 0
    return any(i > verb for i in finite_verbs(left)[1]) and not find_cues(left, *_RULES)


def _coordinated(
    left: Words, right: Words, cue: Cue, words: Words, start: int, *, conditional: bool
) -> Link | None:
    comma = _follows_comma(words, cue)
    if cue.text in ("or", "nor") and not cue_at(right, 0, "otherwise"):
        return None
    if cue.text == "for" and not (
        (comma and is_clause(right)) or (comma and cue_at(right, 0, *_RULES))
    ):
        return None
    if lower_at(right, 0) in ("that", "which", "who") and right[0].tag != "DT":
        return None
    if result := cue_at(right, 0, "result", "otherwise"):
        if conditional or (
            not _is_statement(right[result.end :]) and tag_at(right, result.end) != ","
        ):
            return None
        reason = left if result.role == "result" else None
        return Link(
            result.role, result.text, right[: result.end], left, right[result.end :], reason
        )
    if not _is_statement(right) or tag_at(right, skip_adverbs(right, 0)) in FINITE:
        return None
    own_rule = bool(find_cues(right, *_RULES))
    if not cue_at(right, 0, *CONDITIONALS, "concession", "reason", "purpose", "without"):
        if not is_clause(strip_discourse(right)):
            return None
        if not starts_clause(left[start:], strip_discourse(right), comma=comma):
            return None
    if cue.text == "and" and not own_rule:
        # It goes on with the main clause of `if A, B`, or with the condition of `B if A`.
        open_condition = find_cues(left, *_RULES, start=1)
        listed = open_condition and positions(left[open_condition[-1].end :], ",")
        if conditional or (open_condition and (not comma or listed)):
            return None
    return Link("coordinator", cue.text, words[cue.start : cue.end], left, right)
