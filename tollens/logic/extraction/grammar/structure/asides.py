"""What stands beside a clause and is no part of its subject or predicate."""

from tollens.logic.extraction.cues import CONDITIONALS
from tollens.logic.extraction.grammar.structure.verbs import head_noun, main_verb
from tollens.logic.extraction.words import (
    ADVERBS,
    DETERMINERS,
    FINITE,
    NOMINALS,
    NONFINITE,
    VERBS,
    Cue,
    Words,
    cue_at,
    lower_at,
    positions,
    skip_adverbs,
    tag_at,
    trim,
)


def strip_discourse(words: Words) -> Words:
    """Without `However,` and its like, in front, at the end or between commas."""
    words = trim(words)
    if lower_at(words, 0) == "for" and (
        lower_at(words, 1) == "," or cue_at(words, 1, *CONDITIONALS) or _is_subject_next(words)
    ):
        words = trim(words[1:])
    while (cue := cue_at(words, 0, "discourse")) and _is_marker(words, cue):
        words = trim(words[cue.end :])
    for comma in reversed(positions(words, ",")):
        # The longer cue wins, so the `then` of `then, and only then` is no marker.
        cue = cue_at(words, comma + 1, "discourse", "only then")
        if (
            cue
            and cue.role == "discourse"
            and lower_at(words, cue.end) in (",", "")
            and words[comma + 1].tag != "CC"
        ):
            words = words[: comma + _still_divides(words, comma, cue)] + words[cue.end + 1 :]
    return trim(words)


def _is_subject_next(words: Words) -> bool:
    """As in `for every state has laws`, where `for` is `because`."""
    cue = cue_at(words, 1, "universal", "empty", "only")
    head = head_noun(words[1:]) if cue else None
    if head is None or positions(words[: main_verb(words)], ",", "to"):
        return False
    return tag_at(words, skip_adverbs(words, head + 2)) in FINITE


def _is_marker(words: Words, cue: Cue) -> bool:
    if lower_at(words, cue.end) == ",":
        return True
    if cue_at(words, 0, "sufficient", "reason", "reason noun", "concession", "purpose"):
        return False
    if lower_at(words, cue.end) in ("of", "than") or _is_so_many(words):
        return False
    if cue.text in ("no", "too", "well", "next", "first", "second", "third", "again"):
        return False
    return words[0].tag in ADVERBS | {"CC", "IN"} or cue.text == "ttherefore"


def _is_so_many(words: Words) -> bool:
    return words[0].lower == "so" and lower_at(words, 1) == "many" and words[0].head == words[1].i


def _still_divides(words: Words, comma: int, cue: Cue) -> bool:
    """Whether one of the commas around a marker also ends a clause or a phrase."""
    before = words[comma - 1]
    if cue.end == len(words) or before.tag == "CC" or lower_at(words, cue.end + 1) == "that":
        return False
    if before.plays("subordinator"):
        return False
    if before.tag in VERBS - {"VBN", "VBD"} and before.dep != "advcl":
        return tag_at(words, cue.end + 1) in NOMINALS | DETERMINERS and before.dep != "ROOT"
    return tag_at(words, cue.end + 1) not in FINITE or bool(positions(words[:comma], ","))


def without_asides(words: Words) -> Words:
    """A subject without what commas set off: `, which ...,` or `, a poet,`."""
    commas = positions(words, ",")
    if not commas:
        return words
    if cue_at(words, commas[0] + 1, "excepted"):
        return trim(words)
    if words[-1].lower != ",":
        return without_afterthought(words)
    listed = len(commas) > 2 and any(word.tag == "CC" for word in words[commas[0] :])
    return words[: commas[-1 if listed and not cue_at(words, commas[0] + 1, "aside") else 0]]


def without_afterthought(words: Words) -> Words:
    """A phrase without `, which ...`, `, such as ...` or `, leaving ...` at its end."""
    commas = positions(words, ",")
    for i in commas:
        after = words[i + 1 :]
        participle = tag_at(after, skip_adverbs(after, 0)) == "VBG" and after[0].dep not in (
            "conj",
            "amod",
        )
        if cue_at(after, 0, "aside") or participle or (i == commas[-1] and _is_appositive(after)):
            return words[:i]
    return words


def _is_appositive(words: Words) -> bool:
    if lower_at(words, 0) not in ("a", "an", "the") or main_verb(words) is not None:
        return False
    head = head_noun(words)
    return head is not None and words[head].dep == "appos" and tag_at(words, head + 1) != "CC"


def is_restrictive(opening: Words) -> bool:
    """`In France` narrows what follows. `Sadly` and `according to Ann` do not."""
    if not opening or cue_at(opening, 0, "comment", "hedge", "discourse"):
        return False
    start = skip_adverbs(opening, 0)
    if tag_at(opening, start) in NONFINITE:
        return cue_at(opening, 0, "excepted") is not None
    if (
        lower_at(opening, start) == "in"
        and tag_at(opening, start + 1) == "VBG"
        and opening[start + 1].dep == "pcomp"
    ):
        return False
    return start < len(opening) or opening[-1].plays("occasional") or opening[-1].plays("time")


def after_joint(words: Words, i: int) -> Words:
    """What follows this comma or conjunction, or nothing if another conjunction does."""
    return [] if tag_at(words, i + 1) == "CC" else strip_discourse(words[i + 1 :])
