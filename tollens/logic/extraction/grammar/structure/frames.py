"""Clauses that embed a statement: `it is clear that`, `critics say that`, `it is false that`."""

from typing import Literal, NamedTuple

from tollens.logic.extraction.cues import CONDITIONALS, STRICT_CONDITIONALS
from tollens.logic.extraction.grammar.structure.boundaries import is_clause
from tollens.logic.extraction.grammar.structure.verbs import finite_verbs, head_noun, main_verb
from tollens.logic.extraction.words import (
    ADVERBS,
    FINITE,
    NOUNS,
    VERBS,
    Word,
    Words,
    cue_at,
    find_cues,
    lower_at,
    positions,
    skip_adverbs,
    spell,
    tag_at,
    trim,
)

Stance = Literal["true", "false", "endorsed", "reported"]

_MAX_GAP = 7  # words between the frame's verb and its `that`
_NEGATIVE = ("not", "never", "no", "nobody", "nothing")
_PERSONAL = ("you", "he", "she", "one", "someone", "a", "an", "people")


class Frame(NamedTuple):
    """`True` and `false` frames add nothing of their own to the statement at `start`.

    The writer asserts an `endorsed` statement, and is not bound by a `reported` one.
    """

    stance: Stance
    start: int


def frame_of(words: Words) -> Frame | None:
    verb = main_verb(words)
    if verb is None or (start := _complement(words, verb)) is None:
        return None
    subject, said = words[:verb], words[verb:start]
    needs = any(word.plays("requires") or word.plays("guarantees") for word in said)
    if find_cues(said, "defining"):
        return None
    ruling = any(
        word.plays("authority") for word in (subject[head_noun(subject) or 0], subject[-1])
    )
    if needs and not ruling and subject[-1].tag not in ("DT", "PRP"):
        # `Growth requires that wages rise` relates two things, and asserts neither.
        return None
    return Frame(_stance(subject, said), start)


def _stance(subject: Words, said: Words) -> Stance:
    frame = subject + said
    so_that = lower_at(said, 1) in ("so", "such") and said[0].tag != "MD"
    granted = said[0].lemma == "be" and spell(said[1:]) in ("right that", "correct that")
    if said[-1].lower == "because" or so_that or granted:
        return "endorsed"
    negated = len(positions(frame, *_NEGATIVE)) % 2 == 1
    impersonal = subject[0].lower == "it" and any(word.lemma == "be" for word in said)
    doubted = any(word.plays("doubting") for word in frame)
    truth = any(word.plays("truth") for word in said) or (
        said[0].lower == "must" and len(said) == 3
    )
    if impersonal and truth and said[0].lower not in ("may", "might", "could", "can"):
        return "false" if negated != doubted else "true"
    undisputed = negated or subject[0].lower == "few"
    if undisputed and positions(said, "doubt", "question", "denying", "deny", "denies"):
        return "endorsed"
    # `It is safe to conclude that`, but not `it is rash to conclude that`.
    judged = impersonal and positions(said, "to") and not find_cues(said, "warranted")
    if negated or doubted or judged:
        return "reported"
    a_rule = spell(subject[:2]) == "one of" and subject[-1].plays("authority")
    if a_rule or spell(frame) in ("it seems that", "it appears that"):
        return "endorsed"
    if cue_at(subject, 0, "partial", "selective", "universal", "universal pronoun", "only"):
        evidence = any(word.lemma in ("show", "prove", "know", "demonstrate") for word in said)
        return (
            "endorsed"
            if evidence and len(said) < 5 and not finite_verbs(subject).bound
            else "reported"
        )
    if any(word.plays("reporting") for word in said):
        ours = subject[0].lower in ("i", "we") and said[0].tag != "VBD"
        ours = ours or (spell(subject) == "one" and bool(positions(said, "safely", "must")))
        return "endorsed" if ours or any(w.plays("authority") for w in subject) else "reported"
    speaking = subject if said[0].lemma == "be" and len(said) <= 2 else said
    endorsed = any(word.plays("endorsing") for word in speaking)
    endorsed = endorsed and not any(word.plays("reporting") for word in speaking)
    # What anyone knows is a claim about them too. What a study or someone found is not.
    knower = subject[0].lower in _PERSONAL and speaking is not subject
    found = said[0].tag == "VBD" or subject[head_noun(subject) or 0].plays("particular")
    knower = knower and not found
    return "endorsed" if endorsed and not knower else "reported"


def _complement(words: Words, verb: int) -> int | None:
    """Where the embedded statement starts."""
    if verb == 1 and words[verb].lemma == "be" and lower_at(words, 2) == "because":
        return 3 if lower_at(words, 3) not in ("of", "") else None
    # Past the gap, only a `that` can open one.
    last = max([verb + _MAX_GAP + 1, *positions(words, "that")])
    for i in range(verb + 1, min(last + 1, len(words) - 2)):
        word, before = words[i], words[i - 1]
        if word.lower == "that" and opens_rule(words[i + 1 :]):
            return i + 1
        if cue_at(words, i, *CONDITIONALS) and not _is_saying(before):
            return None
        if i > verb + _MAX_GAP + 1:
            continue
        if word.tag in FINITE or word.tag == "CC":
            return None
        if word.lower == "that":
            return i + 1 if _is_complementizer(words, i) else None
        if _is_saying(before):
            rest = trim(words[i:])
            asks = before.plays("question verb") and not positions(rest, ",")
            if (opens_rule(rest) and not asks) or _is_bare_complement(rest):
                return words.index(rest[0])
    return None


def _is_saying(word: Word) -> bool:
    if word.tag not in VERBS or word.dep in ("aux", "auxpass"):
        return False
    return word.plays("reporting") or word.lemma in ("know", "mean", "show", "predict")


def opens_rule(words: Words) -> bool:
    """Whether both clauses of a conditional follow, and not just the condition."""
    words = trim(words)
    cue = cue_at(words, 0, *STRICT_CONDITIONALS)
    if cue is None:
        return False
    rest = words[cue.end :]
    return len(finite_verbs(rest).free) > 1 or any(
        is_clause(rest[i + 1 :]) for i in positions(rest, ",")
    )


def _is_complementizer(words: Words, i: int) -> bool:
    word, before, rest = words[i], words[i - 1], words[i + 1 :]
    if before.tag == "VBG" and words[i - 2].tag == "IN":
        return False
    if before.lower in ("so", "such", "provided", "providing", "condition", "event"):
        return False
    if words[i - 2].lower == "so":
        return False
    if before.lemma == "do" and cue_at(rest, 0, *CONDITIONALS):
        # `We do that unless it rains`.
        return False
    if before.plays("truth") and words[0].lower == "it":
        return True
    if tag_at(rest, skip_adverbs(rest, 0)) in FINITE or word.dep == "det":
        return False
    abstract = before.plays("endorsing") or before.plays("reporting") or word.dep == "mark"
    has_verb = any(each.tag in FINITE or each.tag == "VB" for each in rest[1:])
    return (before.tag not in NOUNS or abstract) and (has_verb or word.dep == "mark")


def _is_bare_complement(words: Words) -> bool:
    if not words or words[0].tag in ADVERBS | {"IN", "TO", "WP", "WRB"} or not is_clause(words):
        return False
    return not find_cues(words[: main_verb(words)], *CONDITIONALS, "coordinator")


def complements(words: Words) -> list[Words]:
    """What follows a frame, cut at each `and that`."""
    cuts = [
        i
        for i in positions(words, "and", "but")
        if lower_at(words, i + 1) == "that" and words[i + 1].tag == "IN" and main_verb(words[:i])
    ]
    starts = [0, *(i + 2 for i in cuts)]
    return [trim(words[a:b]) for a, b in zip(starts, [*cuts, len(words)], strict=True)]
