"""What kind of phrase some words are, and where a subject begins and ends."""

from tollens.logic.extraction.grammar.structure.verbs import (
    PREVERBAL,
    finite_verbs,
    lexical_verb,
    main_verb,
)
from tollens.logic.extraction.words import (
    ADJECTIVES,
    ADVERBS,
    DETERMINERS,
    FINITE,
    NOMINALS,
    NONFINITE,
    NOUNS,
    PREPOSITIONS,
    SUBJECTS,
    WH,
    Word,
    Words,
    lower_at,
    positions,
    skip_adverbs,
    skip_adverbs_back,
    tag_at,
)

_MODIFIERS = NOUNS | ADJECTIVES | DETERMINERS | {"CD", "POS", "VBN"}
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
    if (
        len(subject) == 2
        and subject[0].tag == "NNS"
        and subject[1].tag == "PRP"
        and not subject[0].plays("occasion")
    ):
        # `Drinks they can have` is a noun phrase.
        return False
    commas = positions(subject, ",")
    if not commas or subject[-1].tag == "," or words[0].tag in PREPOSITIONS | ADVERBS | WH:
        return True
    own = lexical_verb(words, verb).i
    if any(word.dep in SUBJECTS and word.head == own for word in subject[: commas[0]]):
        return True
    last = subject[commas[-1] + 1 :]
    listed = any(word.tag == "CC" for word in last) and last[-1].tag != "PRP"
    return listed or subject[commas[-1] - 1].tag in ADJECTIVES or words[0].tag in NONFINITE


def starts_subject(words: Words) -> bool:
    """Whether a plain subject may start here, as it doesn't in `the more, the better`."""
    plain = tag_at(words, 0) in NOMINALS | DETERMINERS | {"JJ"}
    return plain and tag_at(words, 1) not in ("JJR", "RBR")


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


def subject_start(words: Words, verb: int, earliest: int) -> int:
    """Where this verb's subject begins, when no comma shows it."""
    end, own = skip_adverbs_back(words, verb - 1), lexical_verb(words, verb).i
    heads = [i for i in range(earliest, verb) if words[i].dep in SUBJECTS and words[i].head == own]
    start = heads[-1] if heads and words[end].tag not in ("PRP", "EX") else end
    while start > earliest and words[start].tag not in {"PRP", "EX"} | DETERMINERS:
        before = words[start - 1]
        modifies = before.tag in _MODIFIERS or (before.tag, before.dep) == ("VBG", "amod")
        if not modifies or before.dep in ("dobj", "pobj", "attr", "acomp", "advcl"):
            break
        start -= 1
    return start


def subject_end(words: Words, verb: int) -> int:
    """Where the predicate starts: adverbs before the verb belong to it."""
    end = verb
    while end > 1 and _leads_predicate(words[end - 1]) and not _ends_relative(words, end - 1):
        end -= 1
    return end


def _ends_relative(words: Words, i: int) -> bool:
    """As does `unjustly` in `those who act unjustly lose`, where `act` would be left bare."""
    word = words[i]
    if i < 3 or not word.lower.endswith("ly") or not words[i - 2].plays("relative"):
        return False
    sentential = any(map(word.plays, ("discourse", "filler", "emphasis", "hedge", "occasional")))
    return words[i - 1].tag in FINITE and not sentential and word.lower != "only"


def _leads_predicate(word: Word) -> bool:
    if word.tag not in ADVERBS and word.lower not in PREVERBAL:
        return False
    looks_back = word.dep in ("advmod", "pcomp", "pobj") and word.head < word.i
    looks_back = looks_back or word.plays("trailing adverb")
    return word.lower in ("not", "only", "also") or not looks_back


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
