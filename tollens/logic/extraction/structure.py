"""Where clauses begin and end, and which verb is theirs.

Small parsers misattach clauses often, so the order of words, tags and commas decides, and the
tree breaks ties.
"""

import itertools

from tollens.logic.extraction.lexicon import verb_forms, verb_lemma
from tollens.logic.extraction.preparation import could_be_finite, retag_as_verb
from tollens.logic.extraction.words import (
    ADJECTIVES,
    ADVERBS,
    DETERMINERS,
    FINITE,
    NOMINALS,
    NONFINITE,
    NOUNS,
    PLURALS,
    PREPOSITIONS,
    VERBS,
    WH,
    Word,
    Words,
    cue_at,
    find_cues,
    lower_at,
    positions,
    skip_adverbs,
    tag_at,
    trim,
)

CONDITIONALS = ("sufficient", "habitual", "necessary", "equivalent", "exception", "until", "idle")
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_MODIFIERS = NOUNS | ADJECTIVES | DETERMINERS | {"CD", "POS", "VBN"}
_FLOATING = ("all", "each", "both", "either", "neither")
_SUBJECT_PRONOUNS = ("i", "he", "she", "we", "they")


def opens_clause(words: Words, i: int) -> bool:
    """Whether a subordinate clause with a finite verb of its own starts here."""
    word = words[i]
    if word.lower == "that":
        if i == 0 or (words[i - 1].tag in ("IN", "CC") and word.tag == "DT"):
            return word.dep == "mark"
        return word.tag in ("WDT", "IN") or word.dep == "mark"
    marks = word.dep == "mark" and word.lower not in ("for", "so", "in")
    if not (word.tag in WH or marks or word.plays("subordinator")):
        return False
    after = skip_adverbs(words, i + 1)
    if word.lower in ("who", "which", "whose", "how"):
        return tag_at(words, after) != "TO"
    if tag_at(words, after) in ADJECTIVES | {"VBN", "VBG"}:
        return tag_at(words, after + 1) in NOUNS | ADJECTIVES or words[after].dep == "csubj"
    return tag_at(words, after) != "TO" and lower_at(words, after) != "of"


def _previous(words: Words, i: int) -> int:
    i -= 1
    while i > 0 and words[i].tag in ADVERBS:
        i -= 1
    return i


def finite_verbs(words: Words) -> tuple[list[int], list[int]]:
    """The finite verbs that no subordinator accounts for, and those that one does."""
    free: list[int] = []
    bound: list[int] = []
    depth = 0
    for i, word in enumerate(words):
        if word.tag in FINITE:
            before = _previous(words, i)
            if depth:
                depth -= 1
                bound.append(i)
            elif not (free or bound) or not _continues(words, before):
                free.append(i)
        elif word.tag not in NOUNS and opens_clause(words, i):
            depth += 1
    return free, bound


def _continues(words: Words, before: int) -> bool:
    """Whether the verb after `before` is one more of a list of verbs."""
    if words[before].tag == "CC":
        return True
    if words[before].tag != ",":
        return False
    return words[skip_adverbs(words, before + 1)].dep == "conj" and any(
        word.tag == "CC" for word in words[before:]
    )


def lexical_verb(words: Words, i: int) -> Word:
    """The verb that the auxiliary at `i` belongs to, or else the word itself."""
    word = words[i]
    if word.dep in ("aux", "auxpass"):
        return next((other for other in words[i:] if other.i == word.head), word)
    return word


def _embedded(words: Words, i: int, following: int) -> bool:
    """Whether this verb is part of the subject of the verb at `following`."""
    word, verb, before = words[i], lexical_verb(words, i), _previous(words, i)
    later = lexical_verb(words, following)
    if before > 0 and words[before].tag == "PRP" and words[before - 1].tag in NOUNS:
        return True
    has_subject = any(w.dep in _SUBJECTS and w.head == later.i for w in words[i + 1 : following])
    if has_subject or lower_at(words, following - 1) in _SUBJECT_PRONOUNS:
        return False
    if verb.dep in ("relcl", "acl", "amod", "csubj", "compound", "ccomp", "advcl"):
        return True
    if word.tag == "VBD" and word.lower == verb_forms(word.lemma).participle:
        return word.lemma != "have" and later.dep != "acl" and words[following].tag != "VBD"
    return word.lemma not in ("be", "have") and word.tag != "MD" and following == i + 1


def main_verb(words: Words) -> int | None:
    """The place of the clause's first finite verb, going by the tags."""
    free = [i for i in finite_verbs(words)[0] if i > 0]
    for i, following in itertools.pairwise(free):
        if not _embedded(words, i, following):
            return i
    return free[-1] if free else None


def force_verb(words: Words) -> int | None:
    """The same for words that must be a clause: the likeliest word is retagged if need be."""
    found = main_verb(words)
    if found is not None and not _is_reduced_relative(words, found):
        return found
    bound = finite_verbs(words)[1]
    start = bound[0] + 1 if bound else 1
    scores = {i: _verb_score(words, i) for i in range(max(start, (found or 0) + 1), len(words))}
    best = max(scores, key=lambda i: scores[i], default=None)
    if found is not None and (best is None or scores[best] < 3):
        return found
    if len(bound) > 1 and words[_previous(words, bound[-1])].tag not in WH | {"PRP"}:
        return bound[-1]
    if best is not None and scores[best] > 0:
        retag_as_verb(words[best])
        if found is not None:
            words[found].tag = "VBN"
        return best
    if bound and bound[-1] > 0 and lexical_verb(words, bound[-1]).dep in ("ROOT", "advcl"):
        return bound[-1]
    return None


def _is_reduced_relative(words: Words, i: int) -> bool:
    return words[i].tag == "VBD" and words[i].lemma != "be" and lower_at(words, i + 1) == "by"


def _verb_score(words: Words, i: int) -> float:
    word, before = words[i], words[_previous(words, i)]
    if word.tag in FINITE or not could_be_finite(word):
        return 0
    after_phrase = before.tag in NOMINALS or before.lower in ("this", "that", "these", "those")
    if not after_phrase and not (word.tag in VERBS and before.tag in ADJECTIVES | VERBS):
        return 0
    if before.lemma in ("be", "have", "do") or before.tag == "MD":
        return 0
    score = 1.0 + (word.tag in VERBS) + (word.dep in ("ROOT", "advcl"))
    score += 2 * (tag_at(words, i + 1) in DETERMINERS | {"PRP"}) + (i + 1 == len(words)) / 2
    score -= 2 * (lower_at(words, i + 1) in ("of", "who", "which", "by"))
    lemma = verb_lemma(word.lower) or ""
    head = head_noun(words[:i])
    if head is not None and word.lower != verb_forms(lemma).past:
        plural = words[head].tag in PLURALS or words[head].lower in ("they", "we", "you", "i")
        score += 0.5 if plural == (word.lower == lemma) else -2
    return score


def head_noun(words: Words) -> int | None:
    """The last noun of the first run of nouns, past any possessor."""
    head = None
    for i, word in enumerate(words):
        if word.tag in NOMINALS and (word.tag != "CD" or head is None or word.lower == "one"):
            if head is not None and (word.tag == "PRP" or words[head].tag == "PRP"):
                break
            if head is not None and words[head].tag == "NNS" and words[head].dep != "compound":
                break
            head = i
        elif word.tag == "POS":
            head = None
        elif head is not None and words[head].tag != "CD":
            modifies = word.dep in ("amod", "compound", "nummod") and tag_at(words, i + 1) in NOUNS
            if not modifies or words[head].tag == "NNS":
                break
        elif word.tag in {"IN"} | WH and i > 0:
            return i - 1
    return head


def is_imperative(words: Words) -> bool:
    start = skip_adverbs(words, int(lower_at(words, 0) == "please"))
    if lower_at(words, start) == "do" and lower_at(words, start + 1) == "not":
        return True
    return tag_at(words, start) == "VB" and not finite_verbs(words)[0]


def is_clause(words: Words) -> bool:
    """Whether the words start with a subject, or an opening phrase, and have a verb for it."""
    verb = main_verb(words)
    if verb is None or words[skip_adverbs(words, 0)].tag in FINITE | {"CC"}:
        return False
    if words[0].lower in ("which", "who", "whom", "whose", "including", "such") and (
        words[0].lower != "such" or lower_at(words, 1) == "as"
    ):
        return False
    subject = words[: _previous(words, verb) + 1]
    commas = positions(subject, ",")
    if not commas or subject[-1].tag == "," or words[0].tag in PREPOSITIONS | ADVERBS | WH:
        return True
    last = subject[commas[-1] + 1 :]
    listed = any(word.tag == "CC" for word in last) and last[-1].tag != "PRP"
    return listed or subject[commas[-1] - 1].tag in ADJECTIVES or words[0].tag in NONFINITE


def is_elliptical(words: Words) -> bool:
    """As in `if approved` and `unless absolutely necessary`."""
    start = skip_adverbs(words, 0)
    if finite_verbs(words)[0] not in ([], [start]) or start == len(words):
        return False
    if words[start].tag in ADJECTIVES:
        return tag_at(words, start + 1) not in NOUNS | ADJECTIVES
    return words[start].tag in ("VBN", "VBG", "VBD", "IN")


def strip_discourse(words: Words) -> Words:
    """Without `However,` and its like, in front, at the end or between commas."""
    words = trim(words)
    while cue := cue_at(words, 0, "discourse"):
        ambiguous = words[0].tag not in ADVERBS | {"CC", "IN"} or cue.text in ("though", "too")
        if lower_at(words, cue.end) != "," and (ambiguous and cue.text != "ttherefore"):
            break
        if cue_at(words, 0, "sufficient", "reason", "reason noun", "concession", "purpose"):
            if lower_at(words, cue.end) != ",":
                break
        words = trim(words[cue.end :])
    for comma in reversed(positions(words, ",")):
        cue = cue_at(words, comma + 1, "discourse")
        if cue and lower_at(words, cue.end) in (",", "") and words[comma + 1].tag != "CC":
            # One comma stays if it may also end a clause or a phrase.
            inside = cue.end == len(words) or words[comma - 1].tag in VERBS - {"VBN", "VBD"}
            inside = words[comma - 1].tag == "CC" or (inside and words[comma - 1].dep != "advcl")
            subject = tag_at(words, cue.end + 1) in FINITE and "," not in spell_marks(words[:comma])
            words = words[: comma + (not (inside or subject))] + words[cue.end + 1 :]
    return trim(words)


def spell_marks(words: Words) -> list[str]:
    return [word.lower for word in words if word.tag in (",", ":")]


def split_fronted(words: Words) -> tuple[Words, Words] | None:
    """What follows a leading conjunction, as its own clause and the main clause."""
    commas = [i for i in positions(words, ",") if _starts_main(words[i + 1 :])]
    ends = [i for i in commas if main_verb(words[:i]) is not None or is_elliptical(words[:i])]
    ends = ends or [i for i in commas if force_verb(words[:i]) is not None]
    for i in positions(words, "then"):
        if i > 1 and words[i - 1].tag not in {"CC", "MD"} and words[i - 1].dep != "aux":
            between = words[ends[0] : i] if ends else []
            if not find_cues(between, "sufficient", "exception") and (
                words[i - 1].tag == "," or tag_at(words, i + 1) not in VERBS
            ):
                return trim(words[:i]), trim(words[i + 1 :])
    if ends:
        end = _end_of_list(words, ends)
        return words[:end], trim(words[end + 1 :])
    for i in positions(words, ","):
        if tag_at(words, i + 1) != "CC" and force_verb(words[:i]) and force_verb(words[i + 1 :]):
            return words[:i], words[i + 1 :]
    return _split_unmarked(words)


def _starts_main(words: Words) -> bool:
    if tag_at(words, 0) == "CC" and lower_at(words, 0) not in ("either", "neither", "both"):
        return False
    if cue_at(words, 0, "sufficient", "exception", "idle", "reason", "concession") or (
        lower_at(words, 0) in ("as", "when")
    ):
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
    later = [i for i in finite_verbs(words)[0] if first is not None and i > first + 1]
    if first is None or not later:
        return None
    verb = next((i for i in later if lexical_verb(words, i).dep == "ROOT"), later[-1])
    end = _previous(words, verb)
    heads = [
        i
        for i in range(first + 1, verb)
        if words[i].dep in _SUBJECTS and words[i].head == lexical_verb(words, verb).i
    ]
    start = heads[-1] if heads and words[end].tag not in ("PRP", "EX") else end
    while start > first + 1 and words[start].tag not in {"PRP", "EX"} | DETERMINERS:
        before = words[start - 1]
        if before.tag not in _MODIFIERS or before.dep in ("dobj", "pobj", "attr", "acomp", "advcl"):
            break
        start -= 1
    return (words[:start], words[start:]) if start > first else None


def split_inverted(words: Words) -> tuple[Words, Words] | None:
    """`the sun shines can we go` as `the sun shines` and `we can go`."""
    for i in range(1, len(words) - 2):
        word = words[i]
        if word.tag not in FINITE or not (word.tag == "MD" or word.lemma in ("be", "do", "have")):
            continue
        starts_subject = words[i + 1].tag in NOMINALS | DETERMINERS | ADJECTIVES
        last = not any(w.tag == "MD" for w in words[i + 1 :]) or word.tag == "MD"
        own = word.tag != "MD" and word.lemma != "do" and finite_verbs(words[i + 1 :])[0]
        if starts_subject and last and not own and (main := uninvert(words[i:])):
            return trim(words[:i]), main
    return None


def uninvert(words: Words) -> Words | None:
    """`can we go` as `we can go`."""
    auxiliary, *rest = words
    head = head_noun(rest)
    if head is None:
        return None
    if auxiliary.lemma == "be":
        end = head + 1
    else:
        wanted = ("VBN", "VBD") if auxiliary.lemma == "have" else ("VB", "VBP")
        verbs = [
            i for i in range(1, len(rest)) if rest[i].tag in wanted and rest[i - 1].tag != "TO"
        ]
        verbs = verbs or [
            i for i in range(1, len(rest)) if verb_lemma(rest[i].lower) == rest[i].lower
        ]
        if not verbs:
            return None
        rest[verbs[0]].tag = wanted[0]
        end = _previous(rest, verbs[0]) + 1
    return [*rest[:end], auxiliary, *rest[end:]]


def subject_end(words: Words, verb: int) -> int:
    """Where the predicate starts: adverbs before the verb belong to it."""
    end = verb
    while end > 1 and (words[end - 1].tag in ADVERBS or words[end - 1].lower in _FLOATING):
        if words[end - 1].lower in ("there", "here", "alone", "abroad", "ago", "else", "away"):
            break
        end -= 1
    return end


def opening_phrase(words: Words) -> tuple[Words, Words]:
    """`In France, cats purr` as the phrase and the clause."""
    opening = words[0]
    timed = cue_at(words, 0, "time") is not None
    if not (timed or opening.tag in PREPOSITIONS | ADVERBS | NONFINITE) or opening.lower == "not":
        return [], words
    for i in positions(words, ","):
        rest = strip_discourse(words[i + 1 :])
        own_verb = opening.tag not in PREPOSITIONS and main_verb(words[:i]) is not None
        if rest and not own_verb and main_verb(words[:i]) is None and _starts_main(rest):
            return words[:i], rest
    return [], words


def without_asides(words: Words, *, trailing: bool = False) -> Words:
    """Without what is set off by commas and doesn't restrict: `, which ...`, `, such as ...`."""
    commas = positions(words, ",")
    if not commas:
        return words
    if not trailing and words[-1].lower == ",":
        listed = any(w.tag == "CC" for w in words[commas[0] :]) and words[commas[0] + 1 :][0:1]
        plain = not cue_at(words, commas[0] + 1, "aside") and len(commas) > 2
        return words[: commas[-1] if listed and plain else commas[0]]
    for i in commas:
        participle = trailing and tag_at(words, skip_adverbs(words, i + 1)) == "VBG"
        if cue_at(words, i + 1, "aside") or (participle and words[i + 1].dep != "conj"):
            return words[:i]
    return words
