"""Where clauses begin and end."""

from tollens.logic.extraction.cues import CONDITIONALS
from tollens.logic.extraction.grammar.asides import strip_discourse
from tollens.logic.extraction.grammar.tagging import retag_as_verb
from tollens.logic.extraction.grammar.verbs import finite_verbs, force_verb, lexical_verb, main_verb
from tollens.logic.extraction.lexicon import verb_lemma
from tollens.logic.extraction.words import (
    ADJECTIVES,
    ADVERBS,
    DETERMINERS,
    FINITE,
    NAMES,
    NOMINALS,
    NONFINITE,
    NOUNS,
    PREPOSITIONS,
    SUBJECTS,
    VERBS,
    WH,
    Words,
    cue_at,
    find_cues,
    lower_at,
    positions,
    skip_adverbs,
    skip_adverbs_back,
    tag_at,
    trim,
)

_MODIFIERS = NOUNS | ADJECTIVES | DETERMINERS | {"CD", "POS", "VBN"}
_FLOATING = ("all", "each", "both", "either", "neither")
_AFTER_NOUNS = (
    "there",
    "here",
    "alone",
    "abroad",
    "ago",
    "else",
    "away",
    "well",
    "hard",
    "daily",
    "earlier",
    "early",
    "late",
    "fast",
    "home",
    "together",
    "today",
)
_MAX_ELLIPTICAL_PHRASE = 5


def is_imperative(words: Words) -> bool:
    start = skip_adverbs(words, int(lower_at(words, 0) == "please"))
    if lower_at(words, start) == "do" and lower_at(words, start + 1) == "not":
        return True
    return tag_at(words, start) == "VB" and not finite_verbs(words).free


def is_clause(words: Words) -> bool:
    """Whether the words start with a subject, or an opening phrase, and have a verb for it."""
    verb = main_verb(words)
    if verb is None or tag_at(words, skip_adverbs(words, 0)) in FINITE | {"CC", "VB"}:
        return False
    if words[0].lower in ("which", "who", "whom", "whose", "including"):
        return False
    if words[0].lower == "such" and words[1].lower == "as":
        return False
    subject = words[: skip_adverbs_back(words, verb - 1) + 1]
    commas = positions(subject, ",")
    if not commas or subject[-1].tag == "," or words[0].tag in PREPOSITIONS | ADVERBS | WH:
        return True
    own = lexical_verb(words, verb).i
    if any(word.dep in SUBJECTS and word.head == own for word in subject[: commas[0]]):
        return True
    last = subject[commas[-1] + 1 :]
    listed = any(word.tag == "CC" for word in last) and last[-1].tag != "PRP"
    return listed or subject[commas[-1] - 1].tag in ADJECTIVES or words[0].tag in NONFINITE


def is_elliptical(words: Words) -> bool:
    """As in `if approved` and `unless absolutely necessary`."""
    start = skip_adverbs(words, 0)
    if start == len(words) or finite_verbs(words).free not in ([], [start]):
        return False
    if words[start].tag in ADJECTIVES:
        return tag_at(words, start + 1) not in NOUNS | ADJECTIVES
    if words[start].tag == "IN":
        return len(words) <= _MAX_ELLIPTICAL_PHRASE
    return words[start].tag in ("VBN", "VBG", "VBD") and words[start].dep != "amod"


def dividing_commas(words: Words) -> list[int]:
    """All but those between a noun's adjectives."""
    return [i for i in positions(words, ",") if i > 0 and not _is_between_adjectives(words, i)]


def _is_between_adjectives(words: Words, i: int) -> bool:
    before = words[i - 1]
    return (
        before.dep == "amod"
        and before.head > before.i
        and tag_at(words, i + 1) not in DETERMINERS | {"PRP", "EX"}
    )


def split_fronted(words: Words) -> tuple[Words, Words] | None:
    """What follows a leading conjunction, as its own clause and the main clause."""
    commas = dividing_commas(words)
    starts = [i for i in commas if starts_main(words[i + 1 :])]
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
        return words[:end], trim(words[end + 1 :])
    for i in commas:
        left, right = words[:i], words[i + 1 :]
        if (
            tag_at(right, 0) != "CC"
            and force_verb(left)
            and (_is_command(right) or force_verb(right))
        ):
            return left, right
    return _split_unmarked(words)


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
        if lower_at(last, 0) in ("and", "or") and is_clause(last[1:]):
            if not cue_at(last, 1, *CONDITIONALS, "reason", "concession"):
                return end
    return ends[0]


def _split_unmarked(words: Words) -> tuple[Words, Words] | None:
    """With no comma, the main clause starts at the subject of the next free verb."""
    first = main_verb(words)
    later = [i for i in finite_verbs(words).free if first is not None and i > first + 1]
    if first is None:
        return None
    if (
        not later
        and tag_at(words, first + 1) in DETERMINERS
        and words[-1].tag == "VB"
        and words[-2].tag in NOUNS
    ):
        retag_as_verb(words[-1])
        later = [len(words) - 1]
    if not later:
        return None
    verb = next((i for i in later if lexical_verb(words, i).dep == "ROOT"), later[-1])
    start = subject_start(words, verb, first + 1)
    return (words[:start], words[start:]) if start > first else None


def subject_start(words: Words, verb: int, earliest: int) -> int:
    """Where this verb's subject begins, when no comma shows it."""
    end, own = skip_adverbs_back(words, verb - 1), lexical_verb(words, verb).i
    heads = [i for i in range(earliest, verb) if words[i].dep in SUBJECTS and words[i].head == own]
    start = heads[-1] if heads and words[end].tag not in ("PRP", "EX") else end
    while start > earliest and words[start].tag not in {"PRP", "EX"} | DETERMINERS:
        before = words[start - 1]
        if before.tag not in _MODIFIERS or before.dep in ("dobj", "pobj", "attr", "acomp", "advcl"):
            break
        start -= 1
    return start


def subject_end(words: Words, verb: int) -> int:
    """Where the predicate starts: adverbs before the verb belong to it."""
    end = verb
    while end > 1 and (words[end - 1].tag in ADVERBS or words[end - 1].lower in _FLOATING):
        before = words[end - 1]
        ours = before.lower in ("not", "only", "also")
        if not ours and (
            before.lower in _AFTER_NOUNS or (before.dep == "advmod" and before.head < before.i)
        ):
            break
        end -= 1
    return end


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
        if (
            rest
            and main_verb(words[:i]) is None
            and starts_main(rest)
            and not _is_subject(words, i)
        ):
            return words[:i], rest
    verb = main_verb(words)
    if opening.tag == "IN" and opening.dep == "prep" and verb is not None:
        start = subject_start(words, verb, 2)
        if start > 1 and words[start - 1].tag in NOMINALS and words[start].tag not in PREPOSITIONS:
            return words[:start], words[start:]
    return [], words


def _is_subject(words: Words, comma: int) -> bool:
    """As is what comes before the comma in `only cats, dogs and mice live here`."""
    return (
        words[0].tag in ADVERBS
        and any(word.tag in NOUNS for word in words[:comma])
        and not any(word.tag == "IN" for word in words[:comma])
    )


def is_infinitive(words: Words) -> bool:
    """`to pass`, or `for Ann to pass`."""
    marks = positions(words, "to") if lower_at(words, 0) == "for" else positions(words[:1], "to")
    verb = main_verb(words[: marks[0]]) if marks else None
    return verb is None and any(tag_at(words, skip_adverbs(words, i + 1)) == "VB" for i in marks)


def noun_before(words: Words, end: int) -> Words:
    """The plain noun phrase that ends just before `end`."""
    start = end
    while start > 0 and words[start - 1].tag in _MODIFIERS - {"VBN"}:
        start -= 1
        if words[start].tag in DETERMINERS:
            break
    return words[start:end]


def has_own_infinitive(words: Words) -> bool:
    """As has what follows the verb in `requires drivers to stop`."""
    marks = [
        i
        for i in positions(words[:7], "to")
        if i and tag_at(words, skip_adverbs(words, i + 1)) == "VB"
    ]
    if not marks:
        return False
    before = words[marks[0] - 1]
    return before.tag in NOUNS | {"PRP"} and not before.plays("takes to")
