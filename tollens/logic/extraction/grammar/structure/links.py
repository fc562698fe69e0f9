"""Conjunctions between two statements: `but`, `because`, `so`, `although`."""

import itertools
from typing import NamedTuple

from tollens.logic.extraction.cues import CONDITIONALS, STRICT_CONDITIONALS
from tollens.logic.extraction.grammar.structure.asides import strip_discourse
from tollens.logic.extraction.grammar.structure.boundaries import (
    dividing_commas,
    is_clause,
    is_imperative,
    is_infinitive,
    subject_end,
)
from tollens.logic.extraction.grammar.structure.coordination import starts_clause
from tollens.logic.extraction.grammar.structure.frames import Frame, frame_of
from tollens.logic.extraction.grammar.structure.fronting import split_fronted
from tollens.logic.extraction.grammar.structure.inversion import split_inverted
from tollens.logic.extraction.grammar.structure.verbs import finite_verbs, force_verb, main_verb
from tollens.logic.extraction.words import (
    ADVERBS,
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
SUBORDINATE = (*CONDITIONALS, "concession", "reason", "purpose", "without")
CONCESSIVE = ("even if", "even when", "whether", "no matter", "regardless of", "irrespective of")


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


def link_after(cue: Cue, left: Words, right: Words) -> Link:
    """`right` opens with the cue, which is `therefore`, `otherwise` or their like."""
    reason = left if cue.role == "result" else None
    return Link(cue.role, cue.text, right[: cue.end], left, right[cue.end :], reason)


def is_statement(words: Words) -> bool:
    words = strip_discourse(words) if tag_at(words, 0) != "CC" else []
    if cue := cue_at(words, 0, *SUBORDINATE):
        if cue.role == "idle" and cue.text not in CONCESSIVE:
            return False
        free, bound, _ = finite_verbs(words)
        clausal = cue.role not in ("purpose", "without") and not positions(words, ",")
        return bool(free and bound) if clausal else bool(free or bound)
    return bool(words) and (is_clause(words) or is_imperative(words))


def at_conjunction(words: Words) -> Link | None:
    cues = find_cues(words, *_LINKS, *CONDITIONALS, start=1)
    cues = [cue for cue in cues if cue.role in _LINKS or cue.text in CONCESSIVE]
    if not cues:
        return None
    start = 0
    if cue_at(words, 0, *CONDITIONALS, "purpose", "without") or is_infinitive(words):
        # Nothing is cut off before the main clause has begun.
        start = _main_start(words)
    frame = frame_of(words[start:])
    for cue in sorted(cues, key=lambda cue: not _follows_comma(words, cue)):
        if cue.start <= start:
            continue
        if frame and cue.start >= start + frame.start and not _ends_frame(words, cue, frame, start):
            continue
        if link := _link(words, start, cue):
            return link
    return None


def _main_start(words: Words) -> int:
    if words[0].lower in ("to", "in", "for", "without", "absent") and not cue_at(
        words, 0, "sufficient"
    ):
        commas = [i + 1 for i in dividing_commas(words) if is_clause(words[i + 1 :])]
        return commas[0] if commas and main_verb(words[: commas[0]]) is None else 1
    halves = split_fronted(words[1:])
    return words.index(halves[1][0]) if halves and halves[1] else len(words)


def _ends_frame(words: Words, cue: Cue, frame: Frame, start: int) -> bool:
    """An endorsed statement is cut once its frame is off. A reported one runs on to `, but`."""
    if frame.stance in ("true", "endorsed"):
        return start > 0
    return _follows_comma(words, cue) and cue.text in ("but", "yet", "although", "so", "for")


def _follows_comma(words: Words, cue: Cue) -> bool:
    return words[cue.start - 1].lower == ","


def _link(words: Words, start: int, cue: Cue) -> Link | None:
    """The joint at this cue, if it is one. The main clause begins at `start`."""
    left, right = trim(words[: cue.start]), trim(words[cue.end :])
    comma, cue_words = _follows_comma(words, cue), words[cue.start : cue.end]
    if not right or not _is_clause_before(left[start:], cue, right, comma=comma):
        return None
    if cue.role == "idle":
        asked = (
            lower_at(right, 0) != "or" or left[-1].tag == "IN" or left[-1].plays("question verb")
        )
        if cue.text == "whether" and not comma and asked:
            return None
        # `B, even if C, unless A` keeps its condition.
        resumed = [i for i in positions(right, ",") if cue_at(right, i + 1, *STRICT_CONDITIONALS)]
        left = left + right[resumed[0] :] if resumed else left
        return Link("concession", cue.text, cue_words, left, right, second_asserted=False)
    if cue.role == "coordinator":
        return _coordinated(words, start, cue)
    if cue.role in ("reason", "reason noun"):
        return _reason(left, right, cue, cue_words, comma=comma)
    if not is_statement(right) or is_imperative(right) != is_imperative(left):
        return None
    if cue.role == "result":
        if lower_at(right, 0) == "that" and cue.text == "so":
            return None
        if not comma and left[-1].lower != "and":
            return None
        if start and left[-1].lower == "and":
            # In `if A, then B and thus C`, C too has the condition.
            return None
        left = trim(left[: -(left[-1].lower == "and") or None])
        return Link(cue.role, cue.text, cue_words, left, right, left)
    if cue.role == "concession" and not comma and cue.text in ("while", "just as"):
        return None
    if cue_at(words, cue.end, "necessary"):
        return None
    left = trim(left[: -(left[-1].lower in ("for", "because", "since", "or")) or None])
    return Link(cue.role, cue.text, cue_words, left, right)


def _is_clause_before(left: Words, cue: Cue, right: Words, *, comma: bool) -> bool:
    """`Because` and `, so` can only follow a clause, so a verb that the tagger missed is sought."""
    if main_verb(left) is not None or is_imperative(left):
        return True
    sure = cue.text == "because" or (comma and cue.text in ("so", "but", "although"))
    plain = not positions(left[2:], ",")
    return sure and plain and is_statement(right) and bool(force_verb(left))


def _reason(left: Words, right: Words, cue: Cue, cue_words: Words, *, comma: bool) -> Link | None:
    focused = left[-1].plays("focusing")
    denied = bool(positions(left, "not", "never")) and (focused or left[-1].lower == "not")
    if denied or left[-1].lemma == "be" or left[-1].tag == "CC":
        return None
    if not comma and _ends_in_relative(left):
        return None
    if cue.role == "reason":
        temporal = cue.text == "since" and _is_since_then(left, right, comma=comma)
        gives_reason = is_statement(right) and not temporal
    else:
        # In `the risk of harm due to smoke`, it explains a noun.
        of_noun = cue_words[0].head == left[-1].i and left[-1].dep == "pobj"
        gives_reason = main_verb(right) is None and not of_noun
    if not gives_reason:
        return None
    left = trim(left[: -focused or None])
    if [word.lower for word in left[-2:]] == ["in", "part"]:
        left = trim(left[: -4 if lower_at(left, len(left) - 3) == "least" else -2])
    right = one_reason(right, cue)
    return Link(cue.role, cue.text, cue_words, left, right, right)


def one_reason(words: Words, cue: Cue) -> Words:
    """`Since A and since B` is `since A and B`."""
    again = {
        i
        for other in find_cues(words, cue.role, start=1)
        if other.text == cue.text and words[other.start - 1].lower == "and"
        for i in range(other.start, other.end)
    }
    return [word for i, word in enumerate(words) if i not in again]


def _is_since_then(left: Words, right: Words, *, comma: bool) -> bool:
    """Whether `since` tells of time."""
    verb = main_verb(right)
    perfect = any(
        a.lemma == "have" and b.tag in ADVERBS | {"VBN"} for a, b in itertools.pairwise(left)
    )
    present = not any(word.tag == "VBD" for word in left)
    # `The lowest on record, since it was first measured`.
    record = any(word.tag == "JJS" for word in left) and bool(positions(right, "first", "began"))
    dates = record or (not comma and (perfect or present))
    return verb is not None and right[verb].tag == "VBD" and dates


def _ends_in_relative(left: Words) -> bool:
    verb = main_verb(left) or 0
    inner = [i for i in finite_verbs(left).bound if i > verb]
    return bool(inner) and not find_cues(left, *STRICT_CONDITIONALS)


def _coordinated(words: Words, start: int, cue: Cue) -> Link | None:
    left, right = trim(words[: cue.start]), trim(words[cue.end :])
    comma, cue_words = _follows_comma(words, cue), words[cue.start : cue.end]
    if result := cue_at(right, 0, "result", "otherwise"):
        after = trim(right[result.end :])
        if start and cue.text == "and":
            return None
        return link_after(result, left, right) if is_clause(after) else None
    if cue.text == "for" and not comma:
        return None
    if lower_at(right, 0) in ("that", "which", "who") and right[0].tag != "DT":
        return None
    if (only := cue_at(right, 0, "necessary")) and not split_inverted(right[only.end :]):
        # `B, but only if A`.
        return None
    if second := _second_rule(left, right, start, opposed=comma and cue.text == "but"):
        return Link("coordinator", cue.text, cue_words, left, second)
    if cue.text in ("or", "nor") or not is_statement(right) or is_imperative(right):
        return None
    if not cue_at(strip_discourse(right), 0, *SUBORDINATE):
        if not starts_clause(left[start:], strip_discourse(right), comma=comma):
            return None
    elif not start and not comma and find_cues(left, *STRICT_CONDITIONALS, "reason", start=1):
        # `B if A and if C` has two conditions.
        return None
    own_rule = find_cues(right, *STRICT_CONDITIONALS) or cue_at(
        right, 0, "habitual", "purpose", "without"
    )
    if cue.text == "and" and not own_rule and not _has_own_logic(words, right, start):
        # It goes on with the main clause of `if A, B`, or with the condition of `B if A`.
        open_condition = find_cues(left, *STRICT_CONDITIONALS, start=1)
        listed = open_condition and positions(left[open_condition[-1].end :], ",")
        enumerated = lower_at(right, 0) in ("second", "secondly")
        if start or (open_condition and (not comma or listed or enumerated)):
            return None
    return Link("coordinator", cue.text, cue_words, left, right)


def _has_own_logic(words: Words, right: Words, start: int) -> bool:
    """What follows `to A, you must B, and` or `without A, B, and` is a statement of its own."""
    phrasal = start > 0 and not cue_at(words, 0, *CONDITIONALS)
    needs = cue_at(right, 0, "only", "universal", "empty") or find_cues(right, "requires")
    return (phrasal and bool(needs)) or is_infinitive(right)


def _second_rule(left: Words, right: Words, start: int, *, opposed: bool) -> Words:
    """The `C if D` of `B if A, and C if D`, or of `B, but C if D`, with the subject of B."""
    verb = main_verb(left[start:])
    if verb is None:
        return []
    subject = left[start : start + subject_end(left[start:], verb)]
    second = skip_adverbs(right, 0)
    opposed = opposed and not find_cues(left, *CONDITIONALS)
    if opposed and tag_at(right, second) == "VB" and left[start + verb].tag == "VBP":
        right[second].tag = "VBP"
    if tag_at(right, second) in FINITE:
        own = (opposed or find_cues(left, *CONDITIONALS)) and find_cues(right, *CONDITIONALS)
        return subject + right if own and not start else []
    if cue_at(right, 0, *STRICT_CONDITIONALS, "habitual"):
        for i in positions(right, ","):
            if tag_at(right, skip_adverbs(right, i + 1)) in FINITE and main_verb(right[1:i]):
                return right[: i + 1] + subject + right[i + 1 :]
    return []
