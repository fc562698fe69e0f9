"""Where the main clause starts, when a subordinate clause or a phrase stands before it."""

from tollens.logic.extraction.cues import CONDITIONALS
from tollens.logic.extraction.grammar.structure.asides import strip_discourse
from tollens.logic.extraction.grammar.structure.boundaries import (
    dividing_commas,
    is_clause,
    is_elliptical,
    is_imperative,
    subject_start,
)
from tollens.logic.extraction.grammar.structure.frames import opens_rule
from tollens.logic.extraction.grammar.structure.verbs import (
    finite_verbs,
    force_verb,
    lexical_verb,
    main_verb,
)
from tollens.logic.extraction.lexicon import verb_lemma
from tollens.logic.extraction.words import (
    ADVERBS,
    DETERMINERS,
    FINITE,
    NAMES,
    NOMINALS,
    NONFINITE,
    NOUNS,
    PREPOSITIONS,
    VERBS,
    WH,
    Word,
    Words,
    cue_at,
    find_cues,
    lower_at,
    positions,
    tag_at,
    trim,
)

_SHORT = 12  # words


def split_fronted(words: Words) -> tuple[Words, Words] | None:
    """What follows a leading conjunction, as its own clause and the main clause."""
    commas = dividing_commas(words) or positions(words, ",")
    starts = [i for i in commas if starts_main(words[i + 1 :]) and not _tells_result(words, i + 1)]
    ends = [i for i in starts if main_verb(words[:i]) is not None]
    if not ends or (starts[0] < ends[0] and words[0].tag != "IN"):
        ends = [i for i in starts if is_elliptical(words[:i])] or ends
    ends = ends or [i for i in starts if force_verb(words[:i]) is not None]
    for i in positions(words, "then"):
        if i > 1 and words[i - 1].tag not in {"CC", "MD"} and words[i - 1].dep != "aux":
            between = words[ends[0] : i] if ends else []
            if not find_cues(between, "sufficient", "exception", "habitual") and (
                words[i - 1].tag == "," or tag_at(words, i + 1) not in VERBS
            ):
                return trim(words[:i]), trim(words[i + 1 :])
    if ends:
        end = _end_of_list(words, ends)
        if cue_at(words, end + 1, "result") and (halves := _split_unmarked(words[:end])):
            return halves[0], halves[1] + words[end:]
        return words[:end], trim(words[end + 1 :])
    for i in positions(words, "then")[:1]:
        if not commas and force_verb(words[:i]) and force_verb(words[i + 1 :]):
            return words[:i], words[i + 1 :]
    for i in commas:
        left, right = words[:i], words[i + 1 :]
        if (
            tag_at(right, 0) != "CC"
            and not cue_at(right, 0, "aside")
            and force_verb(left)
            and (_is_command(right) or force_verb(right))
        ):
            return left, right
    return _split_unmarked(words)


def _tells_result(words: Words, i: int) -> bool:
    """`, thereby releasing fibres` belongs to the clause before it."""
    return lower_at(words, i) in ("thereby", "thus") and tag_at(words, i + 1) == "VBG"


def _is_command(words: Words) -> bool:
    """`..., use this one`, whatever the tagger made of `use`."""
    if len(words) < 2 or verb_lemma(words[0].lower) != words[0].lower or main_verb(words):
        return False
    if words[0].tag == "VBP" or words[1].tag in DETERMINERS | NAMES | {"PRP"}:
        words[0].tag, words[0].lemma = "VB", words[0].lower
    return words[0].tag == "VB"


def starts_main(words: Words) -> bool:
    """Whether a main clause starts here, perhaps after a subordinate one of its own."""
    if tag_at(words, 0) == "CC" and lower_at(words, 0) not in ("either", "neither", "both"):
        return False
    if lower_at(words, 0) == "so" and tag_at(words, 1) in FINITE:
        return True
    subordinate = cue_at(words, 0, "sufficient", "exception", "idle", "reason", "concession")
    if subordinate or lower_at(words, 0) in ("as", "when"):
        return any(is_clause(words[i + 1 :]) for i in positions(words, ","))
    return is_clause(words[tag_at(words, 0) == "CC" :]) or is_imperative(words)


def _end_of_list(words: Words, ends: list[int]) -> int:
    """In `if A, B, and C, D` the main clause is D."""
    for end in ends[1:]:
        last = words[positions(words[:end], ",")[-1] + 1 : end]
        subordinate = cue_at(last, 1, *CONDITIONALS, "reason", "concession")
        if lower_at(last, 0) in ("and", "or") and is_clause(last[1:]) and not subordinate:
            return end
    return ends[0]


def _split_unmarked(words: Words) -> tuple[Words, Words] | None:
    """With no comma, the main clause starts at the subject of the next free verb."""
    free = [i for i in finite_verbs(words).free if i > 0]
    own = main_verb(words)
    own = free[0] if own is not None and own == free[-1] else own
    later = [i for i in free if own is not None and i > own + 1]
    if own is None or not later:
        return _split_short(words)
    # What follows `, so` or `, but` is another statement.
    joints = [
        i for i in positions(words, "so", "but") if words[i - 1].lower == "," and i > later[0]
    ]
    later = [i for i in later if not joints or i < joints[0]]
    verb = next((i for i in later if lexical_verb(words, i).dep == "ROOT"), later[-1])
    start = subject_start(words, verb, own + 1)
    return (words[:start], words[start:]) if start > own else None


def _split_short(words: Words) -> tuple[Words, Words] | None:
    """`It snows the buses stop`, in which the tagger missed a verb."""
    if len(words) > _SHORT or positions(words, ",", "and", "or"):
        return None
    for i in reversed(range(2, len(words) - 1)):
        opens = (
            words[i].tag in DETERMINERS | {"PRP", "NNP"}
            and words[i - 1].tag not in DETERMINERS | PREPOSITIONS
        )
        if opens and force_verb(words[i:]) and force_verb(words[:i]):
            return words[:i], words[i:]
    return None


def opening_phrase(words: Words) -> tuple[Words, Words]:
    """`In France, cats purr` as the phrase and the clause."""
    opening = words[0]
    occasion = opening.tag == "DT" and cue_at(words, 1, "occasion") and lower_at(words, 2) == ","
    phrasal = opening.tag in PREPOSITIONS | ADVERBS | NONFINITE and opening.dep != "amod"
    if not (phrasal or occasion or cue_at(words, 0, "time")):
        return [], words
    if opening.lower == "not" or cue_at(words, 0, "partial"):
        return [], words
    for i in dividing_commas(words):
        rest = strip_discourse(words[i + 1 :])
        whole = main_verb(words[:i]) is None and not finite_verbs(words[1:i]).awaited
        if rest and whole and starts_main(rest) and not _is_subject(words, i):
            return words[:i], _past_setting(words[i - 1], rest)
    if opening.tag == "IN":
        for i in positions(words, "if", "whenever", "unless")[:1]:
            bare = not any(word.tag in FINITE | WH | {","} for word in words[:i])
            ruled = opens_rule(words[i:]) or positions(words[i:], ",")
            if bare and words[i - 1].tag in NOMINALS and ruled:
                return words[:i], words[i:]
    verb = main_verb(words)
    if opening.tag == "IN" and opening.dep == "prep" and verb is not None:
        start = subject_start(words, verb, 2)
        if start > 1 and words[start - 1].tag in NOMINALS and words[start].tag not in PREPOSITIONS:
            return words[:start], words[start:]
    return [], words


def _past_setting(noun: Word, words: Words) -> Words:
    """In `in Peru, where it is dry, B` and `in 1990, when it was dry, B`, there is no condition."""
    dated = noun.tag == "CD" or noun.plays("occasion")
    if words[0].lower == "where" or (words[0].lower == "when" and dated):
        halves = split_fronted(words[1:])
        return halves[1] if halves and halves[1] else words
    return words


def _is_subject(words: Words, comma: int) -> bool:
    """As is what comes before the comma in `only cats, dogs and mice live here`."""
    return (
        words[0].tag in ADVERBS
        and any(word.tag in NOUNS for word in words[:comma])
        and not any(word.tag == "IN" for word in words[:comma])
    )
