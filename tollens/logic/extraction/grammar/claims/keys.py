"""A claim's normal form: the same across tense, number, voice and articles, and nothing else."""

from tollens.logic.extraction.cues import FREE_CHOICE, POSITIVE, SYNONYMS
from tollens.logic.extraction.grammar.claims.nouns import (
    SOMEONE,
    SOMETHING,
    modifier,
    modifier_start,
)
from tollens.logic.extraction.grammar.claims.sides import Claim
from tollens.logic.extraction.lexicon import singular, verb_lemma
from tollens.logic.extraction.words import (
    ADVERBS,
    FINITE,
    NOMINALS,
    NOUNS,
    PREPOSITIONS,
    VERBS,
    WH,
    Word,
    Words,
    cue_at,
    lower_at,
    skip_adverbs,
    tag_at,
    without_cues,
)

VARIABLE = "_"
_SPELLINGS = SYNONYMS | FREE_CHOICE | {"all": "every", "everybody": "everyone"}
_SILENT = frozenset({"a", "an", "the", "this", "these", "both", "either", "located", "situated"})


def subject_key(claim: Claim) -> list[str]:
    about = claim.about
    if claim.variable and (about in (SOMEONE, SOMETHING) or about[0].plays("generic pronoun")):
        return [VARIABLE]
    opening = (
        about[0].respelled(POSITIVE[about[0].lower])
        if about[0].lower.startswith("any") and about[0].lower in POSITIVE
        else about[0]
    )
    return ["some"] * (opening.lower == "some") + _phrase([opening, *about[1:]], own=False)


def key(claim: Claim, rest: Words, subject: list[str]) -> str:
    """`rest` stands in for the claim's own."""
    marks, verb, passive, rest = _verb_group([*claim.adverb, claim.verb, *rest], claim)
    if verb == "be" and subject == [VARIABLE] and not marks and (inner := _as_sort(rest)):
        return inner
    if verb == "be" and len(rest) > 2 and rest[-1].plays("empty noun") and rest[-2].tag == "JJ":
        rest = rest[:-1]
    while rest and _is_movable(rest[-1]):
        marks, rest = [*marks, rest[-1].lower], rest[:-1]
    if verb == "be" and rest[1:] and rest[0].tag == "RB" and rest[0].plays("occasional"):
        marks, rest = [*marks, rest[0].lower], rest[1:]
    if verb == "be" and lower_at(rest, 0) == "the" and subject != ["there"]:
        # Whoever is the cook is a cook, but not the other way round.
        marks = [*marks, "definite"]
    own = claim.variable or subject == [VARIABLE]
    agent = _agent(rest) if passive else None
    if agent:
        start, end = agent
        doer = _phrase(rest[start + 1 : end], own=own)
        words = [*doer, verb, *subject, *_phrase(rest[:start] + rest[end:], own=own)]
    else:
        words = [*subject, *(["be", f"{verb}-ed"] if passive else [verb]), *_phrase(rest, own=own)]
    return " ".join([*(word for word in words if word not in _SILENT), *sorted(marks)])


def _is_movable(word: Word) -> bool:
    return word.tag == "RB" and (word.lower.endswith("ly") or word.plays("occasional"))


def _verb_group(words: Words, claim: Claim) -> tuple[list[str], str, bool, Words]:
    """Modals and adverbs that matter, the verb's lemma, whether it is passive, and the rest."""
    marks: list[str] = []
    i = 0
    while True:
        word, after = words[i], skip_adverbs(words, i + 1)
        following, last = tag_at(words, after), i + 1 == len(words)
        if word.lemma == "be" and lower_at(claim.about, 0) == "there":
            return marks, "be", False, words[i + 1 :]
        if word.lemma == "be" and lower_at(words, i + 1) == "to" and tag_at(words, i + 2) == "VB":
            i += 1
        elif word.tag in ADVERBS and not last:
            # `Not always` denies less than `not` does.
            weakens = claim.negator is not None and word.lower not in ("still", "just", "already")
            if not word.plays("emphasis") or weakens:
                marks.append(word.lower)
        elif word.tag == "MD" and not last:
            if not word.plays("future"):
                marks.append(SYNONYMS.get(word.lower, word.lower))
            i += lower_at(words, i + 1) == "to" and i + 2 < len(words)
        elif (
            word.lemma == "be"
            and lower_at(words, after + 1) == "to"
            and words[after + 2 :]
            and (words[after].lower in ("able", "going"))
        ):
            marks += ["can"] * (words[after].lower == "able")
            i = after + 1
        elif word.lemma in ("be", "get") and following and _is_participle(words[after]):
            marks += [w.lower for w in words[i + 1 : after] if not w.plays("emphasis")]
            return marks, _word(words[after]), True, words[after + 1 :]
        elif not _is_aspect(word, words[after] if following else None):
            verb = word.lemma if word.tag in VERBS else word.lower
            return marks, verb, False, words[i + 1 :]
        i += 1


def _is_participle(word: Word) -> bool:
    shaped = word.tag == "VBN" or (word.tag == "JJ" and word.lower.endswith("ed"))
    return shaped and (word.lemma == "be" or verb_lemma(word.lower) is not None)


def _is_aspect(word: Word, following: Word | None) -> bool:
    if following is None or following.dep == "amod":
        return False
    return (word.lemma, following.tag) in (("have", "VBN"), ("be", "VBG"))


def _agent(rest: Words) -> tuple[int, int] | None:
    """The place of `by the board`."""
    start = next((i for i, word in enumerate(rest) if word.lower == "by"), None)
    if start is None or tag_at(rest, start + 1) in ("", "VBG", "CD", "$"):
        return None
    if any(word.tag in VERBS | WH for word in rest[:start]):
        return None
    end = start + 2
    while end < len(rest) and not (
        rest[end - 1].tag in NOMINALS
        and (rest[end].tag in PREPOSITIONS | ADVERBS or rest[end].dep == "npadvmod")
        and rest[end].lower != "of"
    ):
        end += 1
    return start, end


def _as_sort(noun: Words) -> str:
    """`is a student who swims` has the key of `a student swims`."""
    if lower_at(noun, 0) not in ("a", "an", "someone", "something"):
        return ""
    start = 1 if noun[0].tag != "DT" and len(noun) > 2 else modifier_start(noun)
    inner = modifier(noun[start:]) if start else None
    if not isinstance(inner, Claim) or inner.negated:
        return ""
    sort = _phrase(noun[:start], own=False)
    empty = start == 1 or (start == 2 and noun[1].plays("empty noun"))
    inner.variable = True
    return key(inner, inner.rest, [VARIABLE] if empty else sort)


def _phrase(words: Words, *, own: bool) -> list[str]:
    found = []
    words = without_cues(words, "possessive") if own else words
    for i, word in enumerate(words):
        if word.lower == "a" and lower_at(words, i + 1) in ("few", "little"):
            found.append("a-")
        if word.lower in _SILENT and word.tag not in NOUNS:
            continue
        if word.lower == "some" and tag_at(words, i + 1) != "CD":
            continue
        at_least = word.lower in ("at", "least")
        if at_least and cue_at(words, i - (word.lower == "least"), "existential"):
            continue
        if word.tag in (",", "HYPH"):
            continue
        if i == 0 and word.tag == "RB" and word.plays("emphasis") and words[1:]:
            continue
        found.append(_word(word))
    return found


def _word(word: Word) -> str:
    if word.tag == "NNP":
        return word.lower
    if word.plays("relative"):
        return "that"
    # Taggers confuse `painted` the verb, the participle and the adjective.
    if word.tag in FINITE - {"MD"} or word.tag == "VBN" or word.lower.endswith("ed"):
        return (
            word.lemma
            if word.lemma in ("be", "have", "do")
            else verb_lemma(word.lower) or word.lower.replace("-", " ")
        )
    lower = _SPELLINGS.get(word.lower, word.lower).replace("-", " ")
    return singular(lower) if word.tag in NOUNS else lower
