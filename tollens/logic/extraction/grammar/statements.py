"""The statements of a sentence: what `but`, `because`, `although` and the semicolon hold apart."""

import itertools
from typing import NamedTuple

from tollens.logic.extraction.cues import CONDITIONALS, STRICT_CONDITIONALS
from tollens.logic.extraction.grammar import coordination
from tollens.logic.extraction.grammar.asides import strip_discourse
from tollens.logic.extraction.grammar.boundaries import (
    dividing_commas,
    is_clause,
    is_imperative,
    is_infinitive,
    noun_before,
    split_fronted,
    subject_end,
)
from tollens.logic.extraction.grammar.coordination import starts_clause
from tollens.logic.extraction.grammar.frames import Frame, frame_of, opens_rule
from tollens.logic.extraction.grammar.verbs import finite_verbs, main_verb
from tollens.logic.extraction.words import (
    ADVERBS,
    DETERMINERS,
    FINITE,
    NOMINALS,
    NOUNS,
    PREPOSITIONS,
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
_SUBORDINATE = (*CONDITIONALS, "concession", "reason", "purpose", "without")
_CONCESSIVE = ("even if", "even when", "whether", "no matter", "regardless of", "irrespective of")
MAX_WORDS = 1000
MAX_JOINTS = 60
_MAX_SPLICES = 12
_LONG = 60  # words
_CHAIN = 4  # statements
_FOCUSING = (
    "simply",
    "just",
    "merely",
    "partly",
    "only",
    "solely",
    "mainly",
    "precisely",
    "largely",
    "primarily",
)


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
    if link := _at_middle(words) or _at_semicolon(words):
        return link
    if is_overlong(words):
        return None
    return _fronted(words) or _at_relative(words) or _between(words) or _at_splice(words)


def is_overlong(words: Words) -> bool:
    """The search for clauses takes quadratic time in commas and cues, so they are limited."""
    if len(words) <= MAX_JOINTS:
        return False
    joints = sum(word.tag in FINITE | {","} or word.plays("subordinator") for word in words)
    return len(words) > MAX_WORDS or joints > MAX_JOINTS


def _at_middle(words: Words) -> Link | None:
    """Halve a very long chain of statements, so that the work stays near linear."""
    if len(words) < _LONG:
        return None
    joints = [i for i in positions(words, ";", ",") if _is_plain_joint(words, i)]
    if len(joints) < _CHAIN:
        return None
    middle = joints[len(joints) // 2]
    return Link("coordinator", "", [], words[:middle], words[middle + 1 :])


def _is_plain_joint(words: Words, i: int) -> bool:
    if words[i].lower == ";":
        return not cue_at(words, i + 1, "result", "otherwise") and lower_at(words, i + 1) != "then"
    return (
        cue_at(words, i + 1 + (lower_at(words, i + 1) == "and"), *STRICT_CONDITIONALS) is not None
    )


def _at_semicolon(words: Words) -> Link | None:
    for i in positions(words, ";", ":"):
        left, right = words[:i], trim(words[i + 1 :])
        if lower_at(right, 0) == "then" and cue_at(left, 0, "sufficient"):
            continue
        cue = cue_at(right, 0, "result", "otherwise")
        if cue and words[i].lower == ";":
            return _link_after(cue, left, right)
        quoted = words[i].lower == ":" and any(
            word.plays("reporting") or word.plays("doubting") for word in left
        )
        unfinished = words[i].lower == ":" and tag_at(left, len(left) - 1) in FINITE
        return Link("coordinator", "", [], left, right, None, not unfinished, not quoted)
    return None


def _link_after(cue: Cue, left: Words, right: Words) -> Link:
    """`right` opens with the cue, which is `therefore`, `otherwise` or their like."""
    reason = left if cue.role == "result" else None
    return Link(cue.role, cue.text, right[: cue.end], left, right[cue.end :], reason)


def _fronted(words: Words) -> Link | None:
    cue = cue_at(words, 0, "concession", "reason", "reason noun", "idle")
    if cue is None or (cue.role == "idle" and cue.text not in _CONCESSIVE):
        return None
    rest = words[cue.end :]
    commas = [i for i in dividing_commas(rest) if _is_statement(rest[i + 1 :])]
    phrasal = cue.role == "reason noun" or cue.text in ("despite", "in spite of", *_CONCESSIVE[2:])
    if cue.text == "since" and commas and main_verb(rest[: commas[0]]) is None:
        return None
    if phrasal:
        halves = (rest[: commas[0]], rest[commas[0] + 1 :]) if commas else None
    else:
        halves = split_fronted(rest) if commas or cue.text != "whether" else None
    if halves is None:
        return None
    first, second = halves
    if cue.role in ("reason", "reason noun"):
        return Link(cue.role, cue.text, words[: cue.end], first, second, first)
    asserted = cue.role == "concession" and not phrasal
    return Link("concession", cue.text, words[: cue.end], first, second, None, asserted)


def _at_relative(words: Words) -> Link | None:
    """`The zoo, which closes if it snows, is old` is two statements about the zoo."""
    commas = positions(words, ",")
    for start, end in itertools.pairwise([*commas, len(words)]):
        inside = words[start + 2 : end]
        if lower_at(words, start + 1) not in ("which", "who") or words[start - 1].tag not in NOUNS:
            continue
        if tag_at(inside, skip_adverbs(inside, 0)) in FINITE and find_cues(
            inside, *STRICT_CONDITIONALS
        ):
            second = noun_before(words, start) + inside
            return Link("aside", "", [], words[:start] + words[end + 1 :], second)
    return None


def _at_splice(words: Words) -> Link | None:
    """`A, B` and `A, if B, C`: two sentences with only a comma between them."""
    if cue_at(words, 0, *_SUBORDINATE) or words[0].tag in PREPOSITIONS:
        return None
    for i in dividing_commas(words)[:_MAX_SPLICES]:
        left, right = (
            words[:i],
            strip_discourse(words[i + 1 :]) if tag_at(words, i + 1) != "CC" else [],
        )
        if (
            not right
            or not is_clause(left)
            or find_cues(left, *CONDITIONALS)
            or finite_verbs(left).awaited
        ):
            continue
        if _is_run_on(right) or _is_own_rule(right):
            frame = frame_of(words)
            return None if frame else Link("coordinator", "", [], left, right)
    return None


def _is_own_rule(words: Words) -> bool:
    mains = (
        strip_discourse(words[i + 1 :])
        for i in positions(words, ",")
        if tag_at(words, i + 1) != "CC"
    )
    return opens_rule(words) and any(main and _is_run_on(main) for main in mains)


def _is_run_on(words: Words) -> bool:
    verb = main_verb(words)
    if (
        verb is None
        or words[0].tag not in NOMINALS | DETERMINERS | {"JJ"}
        or tag_at(words, 1) in ("JJR", "RBR")
    ):
        return False
    alternative = positions(words, "or") and coordination.clauses(words)
    return is_clause(words) and not positions(words[:verb], ",", "and", "or") and not alternative


def _is_statement(words: Words) -> bool:
    words = strip_discourse(words) if tag_at(words, 0) != "CC" else []
    if cue := cue_at(words, 0, *_SUBORDINATE):
        free, bound, _ = finite_verbs(words)
        clausal = cue.role not in ("purpose", "without") and not positions(words, ",")
        return len(free + bound) > 1 or (bool(free) and not clausal)
    return bool(words) and (is_clause(words) or is_imperative(words))


def _between(words: Words) -> Link | None:
    cues = find_cues(words, *_LINKS, *CONDITIONALS, start=1)
    cues = [cue for cue in cues if cue.role in _LINKS or cue.text in _CONCESSIVE]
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
    if not right or (main_verb(left[start:]) is None and not is_imperative(left[start:])):
        return None
    if cue.role == "idle":
        if cue.text == "whether" and not comma and lower_at(right, 0) != "or":
            return None
        # `B, even if C, unless A` keeps its condition.
        resumed = [i for i in positions(right, ",") if cue_at(right, i + 1, *STRICT_CONDITIONALS)]
        left = left + right[resumed[0] :] if resumed else left
        return Link("concession", cue.text, cue_words, left, right, second_asserted=False)
    if cue.role == "coordinator":
        return _coordinated(words, start, cue)
    if cue.role in ("reason", "reason noun"):
        return _reason(left, right, cue, cue_words, comma=comma)
    if not _is_statement(right) or is_imperative(right) != is_imperative(left):
        return None
    if cue.role == "result":
        if lower_at(right, 0) == "that" and cue.text == "so":
            return None
        if not comma and left[-1].lower != "and":
            return None
        left = trim(left[: -(left[-1].lower == "and") or None])
        return Link(cue.role, cue.text, cue_words, left, right, left)
    if cue.role == "concession" and not comma and cue.text in ("while", "just as"):
        return None
    if cue_at(words, cue.end, "necessary"):
        return None
    left = trim(left[: -(left[-1].lower in ("for", "because", "since", "or")) or None])
    return Link(cue.role, cue.text, cue_words, left, right)


def _reason(left: Words, right: Words, cue: Cue, cue_words: Words, *, comma: bool) -> Link | None:
    focused = left[-1].lower in _FOCUSING
    denied = bool(positions(left, "not", "never")) and (focused or left[-1].lower == "not")
    if denied or left[-1].lemma == "be" or left[-1].tag == "CC":
        return None
    if not comma and _ends_in_relative(left):
        return None
    if cue.role == "reason":
        if not _is_statement(right) or (
            cue.text == "since" and not comma and _is_since_then(left, right)
        ):
            return None
    elif main_verb(right) is not None or (
        cue_words[0].head == left[-1].i and left[-1].dep == "pobj"
    ):
        return None
    left = trim(left[: -focused or None])
    return Link(cue.role, cue.text, cue_words, left, right, right)


def _is_since_then(left: Words, right: Words) -> bool:
    """Whether `since` tells of time."""
    verb = main_verb(right)
    perfect = any(
        a.lemma == "have" and b.tag in ADVERBS | {"VBN"} for a, b in itertools.pairwise(left)
    )
    present = not any(word.tag == "VBD" for word in left)
    return verb is not None and right[verb].tag == "VBD" and (perfect or present)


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
        return _link_after(result, left, right) if is_clause(after) else None
    if cue.text == "for" and not comma:
        return None
    if lower_at(right, 0) in ("that", "which", "who") and right[0].tag != "DT":
        return None
    if second := _second_rule(left, right, start):
        return Link("coordinator", cue.text, cue_words, left, second)
    if cue.text in ("or", "nor") or not _is_statement(right) or is_imperative(right):
        return None
    if not cue_at(strip_discourse(right), 0, *_SUBORDINATE):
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


def _second_rule(left: Words, right: Words, start: int) -> Words:
    """The `C if D` of `B if A, and C if D`, with the subject that it shares with B."""
    verb = main_verb(left[start:])
    if verb is None:
        return []
    subject = left[start : start + subject_end(left[start:], verb)]
    if tag_at(right, skip_adverbs(right, 0)) in FINITE:
        both = find_cues(left, *CONDITIONALS) and find_cues(right, *CONDITIONALS)
        return subject + right if both and not start else []
    if cue_at(right, 0, *STRICT_CONDITIONALS, "habitual"):
        for i in positions(right, ","):
            if tag_at(right, skip_adverbs(right, i + 1)) in FINITE and main_verb(right[1:i]):
                return right[: i + 1] + subject + right[i + 1 :]
    return []
