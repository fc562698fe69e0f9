"""Clauses that embed a statement: `it is clear that`, `critics believe that`, `it is false that`."""

from typing import Literal, NamedTuple

from tollens.logic.extraction.structure import CONDITIONALS, is_clause, main_verb
from tollens.logic.extraction.words import (
    ADVERBS,
    FINITE,
    NOUNS,
    VERBS,
    Words,
    cue_at,
    find_cues,
    lower_at,
    skip_adverbs,
    tag_at,
)

_MAX_GAP = 7  # words between the frame's verb and its `that`


class Frame(NamedTuple):
    """The writer asserts an `endorsed` statement, and is not bound by a `reported` one."""

    stance: Literal["endorsed", "reported", "denied"]
    start: int


def frame_of(words: Words) -> Frame | None:
    verb = main_verb(words)
    if verb is None or (start := _complement(words, verb)) is None:
        return None
    frame, said = words[:start], words[verb:start]
    negated = sum(word.lower in ("not", "never", "no", "nobody", "nothing") for word in frame) % 2
    impersonal = words[0].lower == "it" and words[verb].lemma == "be"
    if impersonal and any(word.plays("truth") for word in said):
        doubted = any(word.plays("doubting") for word in said)
        return Frame("denied" if negated != doubted else "endorsed", start)
    if negated and any(word.lower in ("doubt", "question", "denying") for word in said):
        return Frame("endorsed", start)
    if negated or any(word.plays("doubting") for word in frame):
        return Frame("reported", start)
    if cue_at(words, 0, "partial", "universal", "universal pronoun", "only"):
        evidence = any(word.lemma in ("show", "prove", "know", "demonstrate") for word in said)
        return Frame("endorsed" if evidence and start - verb < 5 else "reported", start)
    ours = words[0].lower in ("i", "we", "my", "our") and words[verb].tag != "VBD"
    if any(word.plays("reporting") for word in said):
        authority = any(word.plays("authority") for word in words[:verb])
        return Frame("endorsed" if ours or authority else "reported", start)
    endorsed = any(w.plays("endorsing") and w.lemma != "be" for w in said) or (
        words[verb].lemma == "be" and any(word.plays("endorsing") for word in words[:verb])
    )
    # What someone knows or what a thing means is a claim about them too.
    personal = words[0].lower in ("you", "he", "she", "they", "one", "someone", "a", "an", "people")
    return Frame("endorsed" if endorsed and not personal else "reported", start)


def _complement(words: Words, verb: int) -> int | None:
    """Where the embedded statement starts."""
    for i in range(verb + 1, min(verb + _MAX_GAP + 2, len(words) - 2)):
        word, before = words[i], words[i - 1]
        if word.tag in FINITE or word.tag == "CC":
            break
        if word.lower == "that":
            if before.lower in ("so", "such", "provided", "providing", "condition", "event"):
                break
            bare = tag_at(words, skip_adverbs(words, i + 1)) in FINITE
            abstract = before.plays("endorsing") or before.plays("reporting") or word.dep == "mark"
            if not bare and (before.tag not in NOUNS or abstract) and _is_statement(words[i + 1 :]):
                return i + 1
            break
        embeds = before.tag in VERBS and before.dep not in ("aux", "auxpass")
        if embeds and (before.plays("reporting") or before.lemma in ("know", "mean", "show")):
            rest = words[i + (word.lower in (",", ":")) :]
            if (
                lower_at(rest, 0) == "if"
                and lower_at(words, i - 1) != "know"
                and "," in _marks(rest)
            ):
                return len(words) - len(rest)
            if _is_bare_complement(rest):
                return len(words) - len(rest)
        if cue_at(words, i, *CONDITIONALS):
            break
    return None


def _marks(words: Words) -> list[str]:
    return [word.lower for word in words]


def _is_statement(words: Words) -> bool:
    return any(word.tag in FINITE or word.tag == "VB" for word in words[1:])


def _is_bare_complement(words: Words) -> bool:
    if not words or words[0].tag in ADVERBS | {"IN", "TO", "WP", "WRB"} or not is_clause(words):
        return False
    return not find_cues(words[: main_verb(words)], *CONDITIONALS, "coordinator")
