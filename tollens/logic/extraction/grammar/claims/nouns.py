"""Noun phrases as claims: what it is to be one, and that there is one."""

from dataclasses import replace
from typing import NamedTuple

from tollens.logic.extraction.cues import WORDS
from tollens.logic.extraction.grammar.claims.articles import indefinite
from tollens.logic.extraction.grammar.claims.auxiliaries import HAS, IS
from tollens.logic.extraction.grammar.claims.negation import affirmative
from tollens.logic.extraction.grammar.claims.predicates import nonfinite, predicate
from tollens.logic.extraction.grammar.claims.sides import (
    Claim,
    Junction,
    Side,
    join,
    leaves,
    negate,
    said_of,
)
from tollens.logic.extraction.grammar.structure import coordination
from tollens.logic.extraction.grammar.structure.asides import without_afterthought, without_asides
from tollens.logic.extraction.grammar.structure.verbs import PREVERBAL, finite_verbs, head_noun
from tollens.logic.extraction.lexicon import conjugate, singular
from tollens.logic.extraction.words import (
    ADJECTIVES,
    ADVERBS,
    DETERMINERS,
    FINITE,
    NAMES,
    NOUNS,
    PLURALS,
    PREPOSITIONS,
    SUBJECTS,
    WH,
    Word,
    Words,
    added,
    cue_at,
    lower_at,
    skip_adverbs,
    tag_at,
    trim,
)

SOMEONE = [added("someone", "NN")]
SOMETHING = [added("something", "NN")]
_THERE = [added("there", "EX")]
_PERSONAL_ENDINGS = ("ist", "ian", "man", "ee", "er", "or")
_PERSONAL = ("everyone", "everybody", "anyone", "anybody", "nobody", "no-one", "whoever", "those")


class Restriction(NamedTuple):
    """What a quantifier ranges over: things of the sort `about` of which `side` holds."""

    side: Side
    about: Words


def is_person(noun: Words) -> bool:
    head = head_noun(noun)
    if any(word.lower in ("who", "whom") for word in noun[: (head or 0) + 2]):
        return True
    if head is None:
        return False
    if noun[head].entity == "PERSON" and is_name(noun[: head + 1]):
        return True
    word = singular(noun[head].lower)
    probe = added(word, "NN")
    if probe.plays("person") or word in (*_PERSONAL, "someone", "somebody"):
        return True
    return word.endswith(_PERSONAL_ENDINGS) and not probe.plays("thing")


def is_name(words: Words) -> bool:
    return (
        0 < len(words) <= 4 and words[0].tag == "NNP" and all(word.tag in NAMES for word in words)
    )


def one_of(noun: Words, *, counted: bool = False) -> Words:
    """`the red cars that run` as `a red car that runs`."""
    head = head_noun(noun)
    if head is None or noun[head].tag not in NOUNS:
        return noun
    word = noun[head]
    if word.tag in PLURALS and not word.lower.endswith("omics"):
        if noun[0].tag in ("PRP$", "CD") or any(w.tag in ("POS", "CD") for w in noun[:head]):
            return [added("one", "CD"), added("of", "IN"), *noun]
        if word.lower == "others":
            return [added("one", "CD"), added("of", "IN"), added("the", "DT"), *noun[head:]]
        if noun[0].lower in ("these", "those") or (
            noun[0].lower == "the" and head + 1 == len(noun)
        ):
            return [added("one", "CD"), added("of", "IN"), *noun]
        one = word.respelled(singular(word.text), "NN")
        noun = [*noun[noun[0].lower == "the" : head], one, *_agreeing(noun[head + 1 :])]
        counted = True
    return indefinite(noun, counted=counted)


def _agreeing(modifier: Words) -> Words:
    """A relative clause for a noun that has become singular."""
    verb = skip_adverbs(modifier, 1)
    if not (modifier and modifier[0].plays("relative")) or verb >= len(modifier):
        return modifier
    verbs = {verb} | {
        i for i, word in enumerate(modifier) if word.dep == "conj" and word.head == modifier[verb].i
    }
    return [third_person(w) if i in verbs else w for i, w in enumerate(modifier)]


def third_person(verb: Word) -> Word:
    if verb.tag != "VBP" and verb.lower != "were":
        return verb
    text = conjugate(verb.lemma, "past" if verb.lower == "were" else "present", "singular")
    return replace(verb, text=text, lower=text, tag="VBZ")


def being(noun: Words, *, counted: bool = False) -> Side:
    """`is a dog`."""
    if found := coordination.phrases(noun):
        # `All cats and dogs` and `all cats and all dogs` are the things that are either.
        parts = [
            part[part[0].lower in ("all", "every", "any", "no") and len(part) > 1 :]
            for part in found.parts
        ]
        return Junction("or", [being(part, counted=counted) for part in parts])
    negated = lower_at(noun, 0) == "non" and len(noun) > 1
    words = (
        noun
        if is_name(noun) and (not counted or noun[-1].entity == "PERSON")
        else one_of(noun[negated:], counted=counted)
    )
    return Claim(IS, words, noun, form="noun", wording=noun[negated:], negated=negated)


def modifier_start(noun: Words) -> int | None:
    """Where the phrase after the noun starts, if it reads as a predicate of it."""
    head = head_noun(noun)
    determiner = noun[0].lower == "those" and noun[0].dep == "det"
    if noun[0].lower in (*_PERSONAL, "everything", "anything", "nothing", "one") and not determiner:
        head = 0
    if head is None:
        return None
    for i in range(head + 1, len(noun) - 1):
        said = skip_adverbs(noun, i + 1 + (noun[i + 1].lower in PREVERBAL))
        if noun[i].plays("relative") and tag_at(noun, said) in FINITE:
            plain = not any(word.tag in WH | FINITE | {"VBG", "VBN"} for word in noun[head + 1 : i])
            verb = next((w for w in noun[i:] if w.dep == "relcl"), None)
            attached = verb is not None and verb.head == noun[head].i
            ours = i == head + 1 or (attached and not finite_verbs(noun[:i]).bound)
            personal = noun[i].lower == "who" and is_person(noun[: head + 1])
            if ours or (plain and personal and not is_person(noun[i - 1 : i])):
                return i
            break
    start, after = head + 1, skip_adverbs(noun, head + 1)
    if after >= len(noun):
        return None
    word = noun[after]
    if word.tag == "IN" and tag_at(noun, after + 1) in WH:
        return None
    if (
        word.tag in ("VBN", "VBG", "VBD")
        or (word.plays("locative") and not _is_relational(noun[head]))
        or word.lower in ("with", "without")
    ):
        return start if len(noun) > after + 1 or word.tag not in PREPOSITIONS else None
    if word.tag in ADJECTIVES and (head == 0 or tag_at(noun, after + 1) in PREPOSITIONS | {""}):
        return start if tag_at(noun, after + 1) not in NOUNS else None
    return None


def _is_relational(noun: Word) -> bool:
    """`A rise in prices` is no rise that is in prices."""
    word = singular(noun.lower)
    return word in WORDS["relational"] or word.endswith(("ation", "ence", "ance"))


def modifier(words: Words) -> Side | None:
    """`who swims`, `made in Italy`, `with a garden`, `in Paris`."""
    if words[0].plays("relative"):
        again = [i for i, w in enumerate(words) if w.plays("relative") and words[i - 1].tag == "CC"]
        return predicate([word for i, word in enumerate(words) if i and i not in again])
    if words[0].lower in ("with", "without"):
        side = predicate([HAS, *affirmative(words[1:])])
        for claim in leaves(side):
            claim.form, claim.finite = "phrase", None
        return negate(side) if side and words[0].lower == "without" else side
    return nonfinite(words)


def restriction(noun: Words, *, counted: bool = False) -> Restriction | None:
    """The noun phrase that follows a quantifier, or that starts with `anyone` or `those`."""
    noun = without_asides(noun)
    if (
        not noun
        or noun[0].tag in FINITE
        or (len(noun) > 1 and noun[-1].dep in SUBJECTS and noun[-1].tag in ("PRP", "EX"))
    ):
        return None
    variable = SOMEONE if is_person(noun) else SOMETHING
    bare = noun[0].plays("relative") or noun[0].tag in ("VBN", "VBD", "IN")
    bare = (bare and tag_at(noun, 1) not in NOUNS | ADJECTIVES) or noun[0].lower == "who"
    start = 0 if bare else modifier_start(noun)
    if start is not None and (side := modifier(noun[start:])):
        sort = _sort(noun[:start], variable, counted=counted)
        if not coordination.phrases(noun[:start]):
            shown = [] if sort is variable else noun[: start + noun[start].plays("relative")]
            for claim in leaves(side):
                if claim.verb.i < 0 and claim.verb.lemma == "be":
                    claim.wording = shown + claim.rest
            return Restriction(said_of(side, sort, subject=shown), sort)
    head = head_noun(noun)
    if noun[0].lower in (*_PERSONAL, "everything", "anything", "nothing") and head in (0, None):
        if len(noun) == 1:
            return None
        noun = [noun[0].respelled("person" if variable is SOMEONE else "thing", "NN"), *noun[1:]]
    elif head == len(noun) - 1 and _is_only_adjectives(noun) and (side := nonfinite(noun[:-1])):
        for claim in leaves(side):
            claim.wording, claim.form, claim.source = claim.rest + noun[-1:], "noun", noun
        return Restriction(said_of(side, variable), variable)
    return Restriction(said_of(being(noun, counted=counted), variable), variable)


def _is_only_adjectives(noun: Words) -> bool:
    """As in `small things`, where the noun adds nothing."""
    described = noun[0].tag in ADJECTIVES | ADVERBS and not noun[0].plays("selective")
    return described and _is_empty(noun[-1])


def _is_empty(word: Word) -> bool:
    return added(singular(word.lower), "NN").plays("empty noun")


def _sort(noun: Words, variable: Words, *, counted: bool) -> Words:
    noun = noun[lower_at(noun, 0) in ("the", "those") and len(noun) > 1 :]
    if not noun or (len(noun) == 1 and _is_empty(noun[0])):
        return variable
    if cue_at(noun, 0, "universal pronoun", "empty pronoun") or noun[0].lower in (
        "someone",
        "somebody",
        "something",
    ):
        return variable + noun[1:]
    return one_of(noun, counted=counted)


def variable_for(noun: Words, *, counted: bool = False) -> Words:
    """The whole noun phrase as a sort: `a student who cheats`."""
    return _sort(without_asides(noun), SOMEONE if is_person(noun) else SOMETHING, counted=counted)


def is_gerund(words: Words) -> bool:
    start = skip_adverbs(words, 0)
    if tag_at(words, start) != "VBG":
        return False
    return words[start].dep not in ("amod", "compound") or tag_at(words, start + 1) in DETERMINERS


def occurrence(noun: Words, *, owner: Words | None = None) -> Side | None:
    """`there is a drought`, or with an owner, `it has water`."""
    source = noun = without_afterthought(trim(noun))
    absent = cue_at(noun, 0, "absence", "no")
    noun = affirmative(noun[absent.end :] if absent else noun)
    if not noun or (noun[0].tag in WH | PREPOSITIONS and not cue_at(noun, 0, "partial")):
        return None
    found = coordination.phrases(noun)
    parts: list[Side] = []
    for words in found.parts if found else [noun]:
        head = head_noun(words)
        plural = head is not None and words[head].tag in PLURALS
        verb = HAS if owner else added("are", "VBP", "be") if plural else IS
        about = owner or _THERE
        shown = source if found is None and not absent else words
        parts.append(Claim(verb, words, shown, about=about, form="noun", wording=words))
    side = join(found.connective if found else "and", parts)
    return negate(side) if bool(absent) != bool(found and found.denied) else side


def is_proper(noun: Words) -> bool:
    return all(word.tag in NAMES | {"CC", ",", "DT"} for word in noun)
