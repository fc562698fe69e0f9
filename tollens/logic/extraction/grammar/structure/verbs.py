"""Which verb is a clause's own.

Small parsers misattach clauses often, so the order of words, tags and commas decides, and the
tree breaks ties.
"""

import itertools
from typing import NamedTuple

from tollens.logic.extraction.cues import WORDS
from tollens.logic.extraction.grammar.structure.tagging import (
    could_be_finite,
    could_be_participle,
    retag_as_verb,
)
from tollens.logic.extraction.lexicon import is_common, is_noun, verb_forms, verb_lemma
from tollens.logic.extraction.words import (
    ADJECTIVES,
    ADVERBS,
    DETERMINERS,
    FINITE,
    NOMINALS,
    NOUNS,
    PLURALS,
    PREPOSITIONS,
    SUBJECTS,
    VERBS,
    WH,
    Word,
    Words,
    lower_at,
    positions,
    skip_adverbs,
    skip_adverbs_back,
    tag_at,
)

PREVERBAL = ("either", "neither", "both", "all", "each")
_SUBJECT_PRONOUNS = ("i", "he", "she", "we", "they", "you")
_SURE = 3  # the score at which a word is taken for a verb against a tagged rival


class FiniteVerbs(NamedTuple):
    """Places of the verbs that no subordinator accounts for, and of those that one does."""

    free: list[int]
    bound: list[int]
    awaited: int  # subordinate clauses that have begun and have no verb yet


def opens_clause(words: Words, i: int) -> bool:
    """Whether a subordinate clause with a finite verb of its own starts here."""
    word = words[i]
    if word.lower == "that":
        if i == 0 or (words[i - 1].tag in ("IN", "CC") and word.tag == "DT"):
            return word.dep == "mark"
        return word.tag in ("WDT", "IN") or word.dep == "mark"
    marks = word.dep == "mark" and word.lower not in ("for", "so", "in")
    if not (word.tag in WH or marks or word.lower in WORDS["subordinator"]):
        return False
    after = skip_adverbs(words, i + 1)
    if word.lower in ("who", "which", "whose", "how"):
        return tag_at(words, after) != "TO"
    if word.lower == "whether" and lower_at(words, i - 1) != ",":
        return tag_at(words, after) != "TO" and not positions(words[i + 3 : i + 4], "to")
    if word.lower == "whether":
        # `, whether raw or cooked,` has no verb.
        aside = itertools.takewhile(lambda each: each.lower != ",", words[i:])
        return any(each.tag in FINITE for each in aside)
    if word.lower in ("whatever", "whichever") and tag_at(words, i + 2) == ",":
        return False
    if tag_at(words, after) in ADJECTIVES | {"VBN", "VBG"}:
        return tag_at(words, after + 1) in NOUNS | ADJECTIVES or words[after].dep == "csubj"
    verbless = word.lower == "if" and "," in (lower_at(words, after), lower_at(words, after + 1))
    verbless = verbless and lower_at(words, i + 1) != ","
    return tag_at(words, after) != "TO" and lower_at(words, after) != "of" and not verbless


def _opens_contact_clause(words: Words, i: int) -> bool:
    """A relative clause with no pronoun, in a subject: `the books she reads are long`."""
    word, noun = words[i], words[i - 1]
    if noun.tag not in NOUNS or words[0].tag in PREPOSITIONS | ADVERBS or noun.plays("occasion"):
        return False
    if word.lower not in _SUBJECT_PRONOUNS and word.lower not in ("the", "this", "a", "an"):
        return False
    return sum(later.tag in FINITE for later in words[i:]) > 1 and not positions(words[:i], ",")


def _has_contact_subject(words: Words, verb: int) -> bool:
    """As has `reads` in `the books she reads`."""
    subject = skip_adverbs_back(words, verb - 1)
    return (
        subject > 0
        and words[subject].lower in _SUBJECT_PRONOUNS
        and words[subject - 1].tag in NOUNS
    )


def finite_verbs(words: Words) -> FiniteVerbs:
    free: list[int] = []
    bound: list[int] = []
    depth = 0
    for i, word in enumerate(words):
        tag = word.tag
        if tag in FINITE:
            if depth:
                depth -= 1
                bound.append(i)
            elif (
                (free or bound)
                and _has_contact_subject(words, i)
                and lexical_verb(words, i).dep == "relcl"
            ):
                bound.append(i)
            elif not (free or bound) or not _continues(words, skip_adverbs_back(words, i - 1)):
                free.append(i)
        elif tag in WH or tag == "IN" or word.lower == "that" or word.dep == "mark":
            depth += opens_clause(words, i)
        elif tag in ("PRP", "DT") and i and not (free or bound or depth):
            depth += _opens_contact_clause(words, i)
    return FiniteVerbs(free, bound, depth)


def _continues(words: Words, before: int) -> bool:
    """Whether the verb after `before` is one more of a list of verbs."""
    if words[before].tag == "CC":
        return words[before].lower not in PREVERBAL or words[before - 1].tag == "CC"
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
    word, verb, later = words[i], lexical_verb(words, i), lexical_verb(words, following)
    has_subject = any(w.dep in SUBJECTS and w.head == later.i for w in words[i + 1 : following])
    if has_subject or lower_at(words, following - 1) in _SUBJECT_PRONOUNS:
        return False
    if _has_contact_subject(words, i):
        return True
    if word.dep == "auxpass" and following == i + 2 and words[i + 1] is verb:
        # In `are fed milkweed`, it is the later word that is no verb.
        return words[following].lemma in ("be", "have", "do") or words[following].tag == "MD"
    if (word.tag == "MD" and verb.dep != "relcl") or positions(words[i:following], "than"):
        return False
    if verb.dep in ("relcl", "acl", "amod", "csubj", "compound", "ccomp", "advcl"):
        return True
    if word.tag == "VBD" and could_be_participle(word):
        return word.lemma != "have" and later.dep != "acl" and words[following].tag != "VBD"
    return word.lemma not in ("be", "have") and word.tag != "MD" and following == i + 1


def main_verb(words: Words) -> int | None:
    """The place of the clause's first finite verb, going by the tags."""
    free = [i for i in finite_verbs(words).free if i > 0]
    for i, following in itertools.pairwise(free):
        if not _embedded(words, i, following):
            return i
    return free[-1] if free else None


def force_verb(words: Words) -> int | None:
    """The same for words that must be a clause: the likeliest word is retagged if need be."""
    found = main_verb(words)
    if found is not None and not _is_reduced_relative(words, found):
        return found
    if not words:
        return None
    bound = finite_verbs(words).bound
    start = max(bound[0] if bound else 0, found or 0) + 1
    scores = {i: _verb_score(words, i) for i in range(start, len(words))}
    best = max(scores, key=lambda i: scores[i], default=None)
    score = 0 if best is None else scores[best]
    if found is not None and score < _SURE:
        return found
    if len(bound) > 1 and score < _SURE and _could_be_main(words, bound[-1]):
        return bound[-1]
    last = max((i for i, word in enumerate(words) if word.tag in FINITE), default=0)
    auxiliary = words[last].lemma in ("be", "have", "do") or words[last].tag == "MD"
    if last and last not in bound and score < (_SURE if auxiliary else 1):
        return last
    if best is not None and score > 0:
        retag_as_verb(words[best])
        if found is not None:
            words[found].tag = "VBN"
        return best
    if not last and _ends_in_unknown_verb(words):
        retag_as_verb(words[-1])
        return len(words) - 1
    return last if last and lexical_verb(words, last).dep in ("ROOT", "advcl") else None


def _ends_in_unknown_verb(words: Words) -> bool:
    """As does `no humans photosynthesize`: a plural seldom modifies a noun."""
    plural = tag_at(words, len(words) - 2) == "NNS" and words[0].lower in ("all", "no")
    return plural and words[-1].tag == "NN" and not is_common(words[-1].lower)


def _could_be_main(words: Words, i: int) -> bool:
    return words[skip_adverbs_back(words, i - 1)].tag not in WH | {"PRP"}


def _is_reduced_relative(words: Words, i: int) -> bool:
    return words[i].tag == "VBD" and words[i].lemma != "be" and lower_at(words, i + 1) == "by"


def _verb_score(words: Words, i: int) -> float:
    """How likely it is that this word is a finite verb, in spite of its tag. Zero is not at all."""
    word, before = words[i], words[skip_adverbs_back(words, i - 1)]
    if word.tag in FINITE or not could_be_finite(word):
        return 0
    if before.lemma in ("be", "have", "do") or before.tag in ("MD", "TO", "PRP$", "POS", "IN"):
        return 0
    if before.tag == "NNS" and before.dep == "compound" and words[0].lower in ("every", "each"):
        # The noun after `every` is singular.
        return 0
    if before.tag in NOMINALS or before.lower in ("this", "that", "these", "those"):
        score = 1.0
    elif before.tag in ADJECTIVES | VERBS:
        score = 0.25
    else:
        return 0
    score += (word.tag in VERBS) + 2 * (word.tag == "VB") + (word.dep in ("ROOT", "advcl"))
    score += 2 * (tag_at(words, i + 1) in DETERMINERS | {"PRP"}) + (i + 1 == len(words)) / 2
    score -= 2 * (lower_at(words, i + 1) in ("of", "who", "which", "by"))
    score += 1.5 * (word.tag in NOUNS and not is_noun(word.lower))
    score -= 2 * (word.tag == "IN" and word.lower != "like")
    score -= (word.tag, word.dep, tag_at(words, i + 1)) == ("VBN", "acl", "IN")
    score -= 2 * (tag_at(words, i + 1) == "VBN" and lower_at(words, i + 2) == "by")
    if word.lower not in ("be", verb_forms(verb_lemma(word.lower) or "").past):
        score += 0.5 if agrees(words[:i], word) else -2
    return score


def agrees(subject: Words, verb: Word) -> bool:
    """Whether the word has the present-tense form that this subject needs."""
    head = head_noun(subject)
    if head is None or subject[head].lower in ("all", "none", "some", "any"):
        return True
    plural = subject[head].tag in PLURALS or subject[head].lower in ("they", "we", "you", "i")
    plural = (
        plural
        or lower_at(subject, head + 1) == "and"
        or "those" in (subject[0].lower, subject[head].lower)
    )
    plural = plural and subject[0].lower not in ("every", "each")
    return plural == (verb.lower == verb_lemma(verb.lower))


def is_confirmed(words: Words, verb: int) -> bool:
    """Whether the tree, too, has this as a main verb with the words before it as its subject."""
    lexical = lexical_verb(words, verb)
    head = head_noun(words[:verb])
    if head is None or lexical.dep not in ("ROOT", "conj", "ccomp", "advcl", "parataxis", "acl"):
        return False
    return words[head].dep in SUBJECTS and words[head].head == lexical.i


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
