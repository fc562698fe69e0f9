"""Statements whose subject has `all`, `no` or `only`."""

import itertools
from typing import NamedTuple

from tollens.logic.extraction.grammar.claims.auxiliaries import IS
from tollens.logic.extraction.grammar.claims.clauses import clause
from tollens.logic.extraction.grammar.claims.negation import affirmative
from tollens.logic.extraction.grammar.claims.nouns import (
    Restriction,
    being,
    modifier,
    modifier_start,
    restriction,
    variable_for,
)
from tollens.logic.extraction.grammar.claims.phrases import infinitive
from tollens.logic.extraction.grammar.claims.predicates import predicate
from tollens.logic.extraction.grammar.claims.sides import (
    Junction,
    Rule,
    Side,
    join,
    leaves,
    negate,
    said_of,
    split,
)
from tollens.logic.extraction.grammar.structure.asides import without_afterthought, without_asides
from tollens.logic.extraction.grammar.structure.boundaries import is_infinitive, subject_end
from tollens.logic.extraction.grammar.structure.verbs import (
    finite_verbs,
    force_verb,
    head_noun,
    main_verb,
)
from tollens.logic.extraction.words import (
    ADJECTIVES,
    ADVERBS,
    DETERMINERS,
    FINITE,
    NOUNS,
    PREPOSITIONS,
    SUBJECTS,
    VERBS,
    Cue,
    Words,
    added,
    cue_at,
    find_cues,
    lower_at,
    positions,
    skip_adverbs,
    spell,
    tag_at,
    trim,
)
from tollens.logic.symbols import Kind

_ROLES = ("universal", "universal pronoun", "exactly", "empty", "empty pronoun", "partial", "only")
_FRACTIONS = ("-half", "-third", "-thirds", "-quarter", "-quarters", "-fifth", "-fifths", "-tenth")
_SHARES = ("few", "handful", "minority", "proportion", "percentage", "fraction", "portion")
COUNTING = ("every", "each", "not a", "not one")


class Quantified(NamedTuple):
    noun: Words
    role: str
    counted: bool
    predicate: Words


def _quantifier(words: Words) -> Cue | None:
    cue = cue_at(words, 0, *_ROLES, "the only", "not a negation")
    if cue and cue.text == "no one" and tag_at(words, 2) == "NN" and words[1].dep == "nummod":
        # `No one part is new`.
        return cue._replace(role="empty", text="not one")
    return None if cue is None or cue.role == "not a negation" else cue


def quantified_subject(words: Words) -> Quantified | None:
    cue = _quantifier(words)
    if cue is None:
        return None
    if cue.text in ("whoever", "whatever"):
        relative = added("who" if cue.text == "whoever" else "that", "WP")
        words = [words[0].respelled(words[0].lower, "NN"), relative, *words[1:]]
    verb = force_verb(words)
    if verb is None or verb < cue.end:
        return None
    end = max(subject_end(words, verb), cue.end)
    role, _, pronoun = cue.role.partition(" ")
    said, relative_clause = _extraposed(words[end:])
    noun = words[cue.end : end]
    if cue.text == "neither" and positions(noun, "nor"):
        return None
    if relative_clause and (head := head_noun(noun)) is not None:
        # The parser hangs it on the verb.
        relative_clause[1].dep, relative_clause[1].head = "relcl", noun[head].i
    noun += relative_clause
    if cue.text == "those" and (not noun or noun[0].tag in NOUNS | ADJECTIVES):
        # `Those students who pass` is a quantifier, and `those students` points at some.
        if modifier_start(words[:end]) is None or head_noun(noun) == len(noun) - 1:
            return None
        if noun[0].tag in NOUNS or tag_at(noun, 1) in NOUNS | ADJECTIVES:
            return Quantified(noun, role, False, said)
    if pronoun == "pronoun":
        things = cue.text.endswith(("thing", "whatever")) or (
            lower_at(noun, 0) in ("that", "which") and cue.text == "those"
        )
        if spell(noun) == "else":
            return None
        noun = [words[cue.end - 1].respelled("anything" if things else "anyone", "NN"), *noun]
    return Quantified(noun, role, cue.text.startswith(COUNTING), said) if noun else None


def _extraposed(said: Words) -> tuple[Words, Words]:
    """`can graduate who has not paid` as the predicate and the subject's relative clause."""
    for i, word in enumerate(said[:-1]):
        if word.tag in VERBS | ADVERBS:
            continue
        relative = (
            word.lower in ("who", "that") and tag_at(said, skip_adverbs(said, i + 1)) in FINITE
        )
        if relative and i > 1 and not said[i - 1].plays("question verb"):
            return said[:i], said[i:]
        break
    return said, []


def open_clause(words: Words) -> Side | None:
    """A clause that is said of anyone: `no student passes`, `it is impossible to win`."""
    if quantified := quantified_subject(words):
        noun, role, counted, said = quantified
        if role not in ("universal", "empty"):
            return None if role == "partial" else clause(words)
        if (side := predicate(said)) is None:
            return None
        shown = [] if noun[0].lower in ("anyone", "anything") and len(noun) == 1 else noun
        said_of(side, variable_for(noun, counted=counted), subject=shown)
        return negate(side) if role == "empty" else side
    verb = main_verb(words)
    if verb is not None and words[0].lower == "it":
        after = skip_adverbs(words, verb + 1)
        after += lower_at(words, after) == "be"
        denied = (lower_at(words, after) == "impossible") != bool(
            positions(words[:after], "not", "never")
        )
        possible = lower_at(words, after) in ("impossible", "possible")
        if possible and denied and is_infinitive(words[after + 1 :]):
            side = infinitive(words[after + 1 :])
            return side and negate(side)
    return clause(words)


def quantified_rules(words: Words) -> list[Rule] | None:
    """None if no quantifier leads the statement."""
    cue = _quantifier(words)
    if cue is None:
        return _there_is_no(words) or _only_as_complement(words)
    if cue.role == "partial":
        # `Some degree of trust is needed` is no claim about a part of a class.
        return None if cue_at(words, 0, "measure") else []
    quantified = quantified_subject(words)
    if quantified is None:
        return None
    quantified = _and_only_those(_nothing_except(quantified))
    if cue.role == "the only":
        return _the_only(quantified.noun, quantified.predicate, cue, words)
    if _is_no_class(quantified) or _is_not_all(quantified.predicate):
        return []
    limit = _excepting(quantified) or restriction(quantified.noun, counted=quantified.counted)
    said = predicate(quantified.predicate)
    if limit is None and quantified.role == "empty" and isinstance(said, Junction):
        return _nothing_is_both(said, quantified.noun, cue, words)
    if limit is None or said is None:
        return None
    said_of(said, limit.about)
    if quantified.role in ("empty", "only"):
        for claim in leaves(said):
            claim.rest, claim.adverb = affirmative(claim.rest), affirmative(claim.adverb)
    pairs = {
        "universal": [(limit.side, said)],
        "empty": [(limit.side, negate(said))],
        "only": [(said, limit.side)],
        "exactly": [(limit.side, said), (said, limit.side)],
    }[quantified.role]
    # `Those with cars drive` leaves open who `those` are.
    loose = cue.text == "those" and (
        is_hedged(quantified.predicate) or not positions(quantified.noun, "who")
    )
    kind: Kind = "generic" if loose else "strict"
    return [Rule(*pair, cue.text, words[: cue.end], words, kind) for pair in pairs]


def _and_only_those(quantified: Quantified) -> Quantified:
    """`All who paid, and only those, may enter` is `all and only`."""
    cues = find_cues(quantified.noun, "and only those", start=1)
    if quantified.role != "universal" or not cues or len(quantified.noun) > cues[0].end + 2:
        return quantified
    return quantified._replace(noun=trim(quantified.noun[: cues[0].start]), role="exactly")


def _nothing_except(quantified: Quantified) -> Quantified:
    """`Nothing grows here except moss` is `only moss grows here`."""
    noun, role, _, said = quantified
    cues = find_cues(said, "excepted", start=1)
    if role != "empty" or spell(noun) not in ("anyone", "anything") or len(cues) != 1:
        return quantified
    before, excepted = trim(said[: cues[0].start]), said[cues[0].end :]
    # In `nobody eats anything except moss`, the exception is to the object.
    of_object = any(word.lower.startswith("any") for word in before)
    if of_object or tag_at(excepted, 0) not in NOUNS | ADJECTIVES | DETERMINERS:
        return quantified
    return Quantified(excepted, "only", False, before)


def _nothing_is_both(said: Junction, noun: Words, cue: Cue, words: Words) -> list[Rule]:
    """`Nothing is both round and square`."""
    one, *others = split(said_of(said, variable_for(noun)), "and")
    if len(noun) > 1 or not others or not positions(words, "both"):
        return []
    return [Rule(one, negate(join("and", others)), cue.text, words[: cue.end], words)]


def _is_no_class(quantified: Quantified) -> bool:
    """`Only a few`, `all this`, `each year the firm`: the quantifier ranges over no subject."""
    noun = quantified.noun
    if quantified.role == "only":
        return is_amount(noun)
    if noun[0].lower == "anyone" and quantified.predicate[0].lower in ("include", "outnumber"):
        # These hold of `those who` as a group.
        return True
    if quantified.role == "universal" and _is_statistic(quantified):
        return True
    if quantified.role == "empty" and noun[0].lower in ("two", "three"):
        # `No two snowflakes are alike` is about pairs.
        return True
    if noun[0].lower in ("this", "that", "it", "we", "you", "i") and noun[0].tag != "WDT":
        return len(noun) == 1 or noun[1].tag in VERBS
    head = head_noun(noun)
    if noun[0].lower == "any" or (
        quantified.counted
        and head
        and noun[head].tag == "NNS"
        and noun[0].tag == "NN"
        and noun[0].dep != "compound"
    ):
        return True
    adverbial = head is not None and noun[head].plays("occasion") and noun[head].dep not in SUBJECTS
    return adverbial and len(noun) > (head or 0) + 1


def _is_statistic(quantified: Quantified) -> bool:
    """`Those who smoked died at a median age of 60` holds of no one of them."""
    return quantified.noun[0].lower == "anyone" and bool(
        find_cues(quantified.predicate, "statistic")
    )


def is_hedged(said: Words) -> bool:
    """Whether the predicate tells of a tendency or compares two groups."""
    return bool(find_cues(said, "hedge")) or any(word.plays("occasional") for word in said[:3])


def is_amount(noun: Words) -> bool:
    return (
        noun[0].tag == "CD"
        or noun[0].lower.endswith(_FRACTIONS)
        or bool(cue_at(noun, 0, "partial"))
        or (noun[0].lower == "a" and bool(positions(noun[:4], *_SHARES)))
        or (noun[0].tag in ("IN", "RB") and (tag_at(noun, 1) not in ADJECTIVES | {"VBN"}))
    )


def _is_not_all(said: Words) -> bool:
    """`All birds need not fly`, `all that glitters is not necessarily gold`."""
    return any(a.lower == "not" and b.plays("disclaimer") for a, b in itertools.pairwise(said))


def _excepting(quantified: Quantified) -> Restriction | None:
    """`All birds except penguins` are the birds that aren't penguins."""
    buts = [
        Cue("excepted", "but", i, i + 1)
        for i in positions(quantified.noun, "but")
        if head_noun(quantified.noun) == i - 1 and lower_at(quantified.noun, i + 1) != "not"
    ]
    for cue in buts + find_cues(quantified.noun, "excepted", start=1):
        if quantified.noun[cue.start - 1].lower == "each":
            continue
        noun, others = trim(quantified.noun[: cue.start]), trim(quantified.noun[cue.end :])
        sort = variable_for(noun, counted=quantified.counted)
        if excepted := restriction(others):
            return Restriction(negate(said_of(excepted.side, sort)), sort)
    return None


def _the_only(noun: Words, said: Words, cue: Cue, words: Words) -> list[Rule]:
    """`The only animals that fly are birds`, `the only birds that swim live here`."""
    limit = restriction(noun)
    verb = skip_adverbs(said, 0)
    verb += tag_at(said, verb) == "MD"
    if limit is None or verb >= len(said):
        return []
    side = (
        _identified(trim(said[verb + 1 :]), said) if said[verb].lemma == "be" else predicate(said)
    )
    if side is None:
        return []
    return [Rule(limit.side, said_of(side, limit.about), cue.text, words[: cue.end], words)]


def _identified(named: Words, said: Words) -> Side | None:
    """What `the only ones` are said to be."""
    if lower_at(named, 0) == "the" and lower_at(named, 1) in ("one", "ones"):
        named = [named[1].respelled("those", "DT"), *named[2:]]
    if lower_at(named, 0) == "that" and tag_at(named, 1) in ("VBG", "VBN", "WDT"):
        return modifier(named[1:])
    if not named or named[0].tag in ("WP", "WRB") or named[0].lower in ("that", "if", "because"):
        return None
    if named[0].lower == "those" and lower_at(named, 1) == "of":
        return predicate([IS, named[0].respelled("that"), *named[1:]])
    if named[0].lower == "those":
        found = restriction(named)
        return found.side if found else None
    nominal = named[0].tag not in PREPOSITIONS | VERBS
    return being(without_afterthought(named)) if nominal else predicate(said)


def _only_as_complement(words: Words) -> list[Rule] | None:
    """`Bats are the only mammals that fly`."""
    for cue in find_cues(words, "the only", start=2):
        if words[cue.start - 1].lemma == "be" and finite_verbs(words[: cue.start]).free == [
            cue.start - 1
        ]:
            subject, limit = without_asides(words[: cue.start - 1]), restriction(words[cue.end :])
            if (
                limit is None
                or not subject
                or subject[0].tag == "PRP"
                or subject[0].lower in ("this", "that")
                or subject[0].plays("occasional")
            ):
                return []
            named = said_of(being(subject), limit.about)
            return [Rule(limit.side, named, cue.text, words[cue.start : cue.end], words)]
    return None


def _there_is_no(words: Words) -> list[Rule] | None:
    """`There are no birds that have gills`."""
    if lower_at(words, 0) != "there" or lower_at(words, 2) != "no" or words[1].lemma != "be":
        return None
    noun = words[3:]
    start = modifier_start(noun) if noun else None
    if start is None or not noun[start].plays("relative"):
        return None
    limit, said = restriction(noun[:start]), predicate(noun[start + 1 :])
    if limit is None or said is None or noun[0].lower == "one":
        return None
    return [Rule(limit.side, negate(said_of(said, limit.about)), "no", words[2:3], words)]
