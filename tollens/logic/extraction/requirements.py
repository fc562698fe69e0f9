"""Necessary and sufficient conditions without `if`: `requires`, `in order to`, `without`."""

from tollens.logic.extraction.binding import bind, is_indefinite
from tollens.logic.extraction.claims import Rule, Side, first, is_denial, leaves, negate, said_of
from tollens.logic.extraction.nouns import (
    SOMEONE,
    is_gerund,
    is_person,
    is_proper,
    occurrence,
    variable_for,
)
from tollens.logic.extraction.predicates import (
    affirmative,
    clause,
    nonfinite,
    predicate,
)
from tollens.logic.extraction.quantifiers import quantified_subject
from tollens.logic.extraction.structure import (
    force_verb,
    is_clause,
    lexical_verb,
    main_verb,
    split_inverted,
    subject_end,
    without_asides,
)
from tollens.logic.extraction.words import (
    ADJECTIVES,
    FINITE,
    NOUNS,
    Cue,
    Words,
    cue_at,
    find_cues,
    lower_at,
    positions,
    skip_adverbs,
    tag_at,
    trim,
)
from tollens.logic.symbols import Kind

Pair = tuple[Side | None, Side | None]


def _rule(pair: Pair, cue: Cue, words: Words, kind: Kind = "strict") -> list[Rule]:
    condition, consequence = pair
    if condition is None or consequence is None:
        return []
    bind([condition, consequence], [])
    return [Rule(condition, consequence, cue.text, words[cue.start : cue.end], words, kind, True)]


def _about(side: Side | None, lead: Side | None) -> Side | None:
    """Give a phrase the subject of the clause that it depends on."""
    if side is None or lead is None:
        return None
    leader = first(lead)
    if leader.about[0].lower in ("it", "there") and leader.about is leader.subject:
        return _anyone(side)
    variable = leader.variable or is_indefinite(leader.about)
    for claim in (*leaves(side), *(c for c in leaves(lead) if c.about is leader.about)):
        claim.about, claim.variable = leader.about, variable
    return side


def _anyone(side: Side | None) -> Side | None:
    return side and said_of(side, SOMEONE)


def _infinitive(words: Words, lead: Side | None = None) -> Side | None:
    """`to pass`, or `for Ann to pass`."""
    if lower_at(words, 0) == "for":
        marks = [i for i in positions(words, "to") if i > 1 and tag_at(words, i + 1) != "DT"]
        if not marks or (side := nonfinite(words[marks[0] :])) is None:
            return None
        subject = words[1 : marks[0]]
        cases = {"him": "he", "her": "she", "them": "they", "us": "we", "me": "I"}
        if len(subject) == 1 and subject[0].lower in cases:
            subject = [subject[0].respelled(cases[subject[0].lower])]
        for claim in leaves(side):
            claim.about = subject
            claim.wording = [*words[1 : marks[0] + 1], *claim.adverb, claim.verb, *claim.rest]
            claim.source = subject + claim.source
        return side
    if lower_at(words, 0) == "to" and words[1:]:
        words[skip_adverbs(words, 1) % len(words)].tag = "VB"
    return _about(nonfinite(words), lead) if lead else _anyone(nonfinite(words))


def _is_infinitive(words: Words) -> bool:
    if lower_at(words, 0) == "for":
        return any(
            tag_at(words, skip_adverbs(words, i + 1)) == "VB" for i in positions(words, "to")
        )
    return lower_at(words, 0) == "to" and tag_at(words, skip_adverbs(words, 1)) == "VB"


def state(words: Words, lead: Side | None = None) -> Side | None:
    """A phrase of any kind as something that is the case, for the subject of `lead` if it can be."""
    words = trim(words)
    if (lower_at(words, 0) == "that" and not is_clause(words)) or not words:
        return clause(words[1:])
    if words[0].lower == "that" and words[0].tag == "IN":
        return clause(words[1:])
    if _is_infinitive(words):
        return _infinitive(words, lead)
    if is_gerund(words):
        return _about(nonfinite(words), lead) if lead else _anyone(nonfinite(words))
    if words[0].tag in ("PRP", "EX") or (len(words) == 1 and words[0].tag == "DT"):
        return None
    if lead is None or first(lead).about[0].lower in ("it", "there") or is_proper(words):
        return occurrence(words)
    return _about(occurrence(words, owner=first(lead).about), lead)


def _main(words: Words) -> Side | None:
    """A clause, in which `all` and `no` make the subject a variable."""
    if quantified := quantified_subject(words):
        noun, role, counted, said = quantified
        if role not in ("universal", "empty") or not (side := predicate(said)):
            return None
        shown = noun if noun[0].lower not in ("anyone", "anything") else []
        said_of(side, variable_for(noun, counted=counted), subject=shown)
        return negate(side) if role == "empty" else side
    verb = main_verb(words)
    if words and words[0].lower == "it" and verb is not None:
        after = skip_adverbs(words, verb + 1 + (words[verb].tag == "MD"))
        after += lower_at(words, after) == "be"
        if lower_at(words, after) in ("impossible", "possible") and _is_infinitive(
            words[after + 1 :]
        ):
            side = _infinitive(words[after + 1 :])
            denied = (words[after].lower == "impossible") != bool(
                positions(words[:after], "not", "never")
            )
            return negate(side) if side and denied else None
    return clause(words)


def without(words: Words) -> list[Rule]:
    """`Plants cannot grow without water`, `without water, plants die`."""
    for cue in find_cues(words, "without"):
        if cue.start == 0:
            commas = [i for i in positions(words, ",") if is_clause(words[i + 1 :])]
            end = commas[0] if commas else _subject_after(words)
            lacking, main = words[cue.end : end], _main(trim(words[end:]))
            states = main and (first(main).tense != "past" or is_denial(main))
        else:
            before = trim(words[: cue.start])
            if main_verb(before) is None or before[-1].lemma == "be" or cue.text == "absent":
                continue
            lacking, main = words[cue.end :], _main(before)
            states = main and (is_denial(main) or first(main).verb.lower in ("would", "will"))
            states = (
                states
                and before[-1].lower != "even"
                and (first(main).tense != "past" and (is_denial(main) or len(before) < 8))
            )
        if main and states and lacking:
            lead = None if first(main).verb.lower == "would" and not is_gerund(lacking) else main
            lacked = state(affirmative(without_asides(lacking, trailing=True)), lead)
            return _rule((lacked and negate(lacked), main), cue, words)
    return []


def _subject_after(words: Words) -> int:
    verb = main_verb(words) or 0
    start = subject_end(words, verb) - 1
    while (
        start > 2
        and words[start].tag not in ("PRP", "EX", "DT")
        and words[start - 1].tag in ADJECTIVES | {"DT"}
    ):
        start -= 1
    return start if start > 1 else len(words)


def _obligation(words: Words) -> Side | None:
    """The clause with `must`, `has to` or `it is necessary to` taken out, if it has one."""
    verb = force_verb(words)
    if verb is None:
        return None
    after = skip_adverbs(words, verb + 1)
    after += lower_at(words, after) == "be"
    if words[0].lower == "it" and after < len(words) and words[after].plays("needed"):
        denied = positions(words[:after], "not", "never")
        return None if denied else state(words[after + 1 :])
    end = subject_end(words, verb)
    start = verb + (words[verb].lower in ("will", "would"))
    start = skip_adverbs(words, start)
    if positions(words[end:start], "not", "never") or cue_at(words, 0, "partial"):
        return None
    if lower_at(words, start) == "must" or words[verb].lower == "must":
        return _main(words)
    if cue := cue_at(words, start, "obligation"):
        must = words[start].respelled("must", "MD")
        return _main([*words[:end], must, *words[cue.end :]])
    if cue := cue_at(words, start, "requires"):
        if lower_at(words, cue.end) == "not" or _is_infinitive(["for", *words][1:][cue.end :]):
            return None
        owner = words[start].respelled("has" if words[start].tag == "VBZ" else "have")
        owner.lemma = "have"
        return _main([*words[:start], owner, *words[cue.end :]])
    return None


def purpose(words: Words) -> list[Rule]:
    """`To pass, you must study`, `you need a key in order to enter`."""
    cue = cue_at(words, 0, "purpose")
    start = cue.end - 1 if cue else 0
    if _is_infinitive(words[start:]) or (cue and cue.text != "in order for"):
        for i in positions(words, ","):
            if is_clause(words[i + 1 :]) and main_verb(words[:i]) is None:
                return _for_goal(words[start:i], words[i + 1 :], cue or Cue("", "to", 0, 1), words)
        if (verb := main_verb(words)) and cue_at(words, verb, "obligation", "requires"):
            end = _subject_after(words)
            if tag_at(words, end) in ("PRP", "DT"):
                return _for_goal(words[start:end], words[end:], cue or Cue("", "to", 0, 1), words)
        return []
    for cue in find_cues(words, "purpose", start=2):
        return _for_goal(words[cue.end - 1 :], trim(words[: cue.start]), cue, words)
    return _bare_purpose(words)


def _bare_purpose(words: Words) -> list[Rule]:
    """`You must be 18 to vote`, `you must register before you can vote`."""
    cues = find_cues(words, "obligation", "requires")
    if not cues or main_verb(words) not in (cues[0].start, cues[0].start - 1):
        return []
    for i in range(cues[0].end + 1, len(words) - 1):
        word, before = words[i], words[i - 1]
        if word.lower == "before" and any(each.lower == "can" for each in words[i:]):
            if not cue_at(words, 0, "universal", "universal pronoun"):
                pair = (clause(words[i + 1 :]), _obligation(words[:i]))
                return _rule(pair, Cue("", "before", i, i + 1), words)
        if word.tag in FINITE | {"WDT", "WP"}:
            break
        if (
            word.lower in ("to", "for")
            and _is_infinitive(words[i:])
            and not before.plays("takes to")
        ):
            goal = next(each for each in words[i:] if each.tag == "VB")
            needs = cues[0].role == "requires" and cues[0].text == "need" and i > cues[0].end
            if goal.dep == "advcl" or needs or (before.tag == "CD" or before.lower == "old"):
                return _for_goal(words[i:], words[:i], Cue("", "to", i, i + 1), words)
    return []


def _for_goal(goal: Words, main: Words, cue: Cue, words: Words) -> list[Rule]:
    needed = _obligation(main)
    return _rule((needed and _infinitive(goal, needed), needed), cue, words)


def only_by(words: Words) -> list[Rule]:
    """`Only by training can one win`, `one can win only by training`, `the only way to win is`."""
    for cue in find_cues(words, "only", "the only"):
        after = words[cue.end :]
        if len(after) < 2:
            continue
        if cue.role == "the only" and after[0].plays("way"):
            return _only_way(words, cue)
        if cue.role != "only" or after[0].lower not in ("by", "through", "with", "after"):
            continue
        halves = split_inverted(after) if cue.start == 0 else (after, trim(words[: cue.start]))
        main = _main(halves[1]) if halves and main_verb(halves[1]) is not None else None
        if halves is None or main is None or is_denial(main) or first(main).tense == "past":
            continue
        means = halves[0][1:]
        if after[0].lower == "by" and not is_gerund(means):
            continue
        passive = tag_at(first(main).rest, len(first(main).rest) - 1) == "VBN"
        needed = state(
            means,
            None
            if passive or (after[0].lower in ("through", "after") and not is_gerund(means))
            else main,
        )
        return _rule(
            (main, needed), Cue("", f"only {after[0].lower}", cue.start, cue.end + 1), words
        )
    return []


def _only_way(words: Words, cue: Cue) -> list[Rule]:
    verb = main_verb(words)
    if verb is None:
        return []
    if cue.start == 0:
        copulas = [i for i in range(3, len(words) - 1) if words[i].lower in ("is", "be")]
        copulas = [
            i for i in copulas if words[i + 1].lower in ("to", "by", "for", "through", "if")
        ] or [verb]
        end = copulas[-1]
        goal, means = trim(words[cue.end + 1 : end - (words[end].lower == "be")]), words[end + 1 :]
    elif words[cue.start - 1].lemma == "be":
        goal, means = words[cue.end + 1 :], words[:verb]
    else:
        return []
    goal = goal[lower_at(goal, 0) in ("of", "that") :]
    aim = state(goal) if _is_infinitive(goal) or is_gerund(goal) else clause(goal)
    if lower_at(means, 0) == "if":
        needed = clause(means[1:])
    else:
        needed = aim and state(means[lower_at(means, 0) in ("by", "through") :], aim)
    return _rule((aim, needed), Cue("", "the only way", cue.start, cue.end + 1), words)


def relation(words: Words) -> list[Rule]:
    """`A requires B`, `A guarantees B`, `A is necessary for B`, `A causes B`."""
    roles = ("requires", "depends", "guarantees", "needed", "enough", "causes", "caused")
    if not find_cues(words, *roles, start=1) or (verb := force_verb(words)) is None:
        return []
    subject, start = without_asides(words[: subject_end(words, verb)]), verb
    if cue_at(
        subject, 0, "partial", "empty", "empty pronoun", "only", "universal", "universal pronoun"
    ):
        return []
    while not (cue := cue_at(words, start, *roles)):
        if start + 1 == len(words) or not _is_light(words, start):
            return []
        start += 1
    group = words[len(subject) : start]
    rest = words[cue.end :]
    if any(
        word.plays("negator") or word.plays("occasional") or word.lower == "can" for word in group
    ):
        return []
    if cue.role in ("needed", "enough"):
        return _predicative(subject, rest, cue, words)
    passive = words[start].tag == "VBN" and any(word.lemma == "be" for word in group)
    if (
        (passive and cue.role != "caused")
        or not rest
        or lower_at(rest, 0) in ("no", "only", "not", "to", "neither", "little")
    ):
        return []
    if cue.role in ("causes", "caused"):
        return _cause(subject, rest, cue, words)
    if subject[0].tag == "PRP" or lexical_verb(words, verb).tag == "VBD":
        return []
    if cue.text in ("need", "demand", "mean") and not (
        is_gerund(subject) or _is_infinitive(subject)
    ):
        return []
    if any(word.plays("authority") for word in subject) or (
        _has_own_infinitive(rest) and cue.role == "requires"
    ):
        return _required_of(subject, rest, cue, words)
    if cue.role == "depends" and any(word.lower in ("whether", "how", "what") for word in rest):
        return []
    condition = state(subject)
    lead = condition if condition and first(condition).variable and cue.role == "requires" else None
    kind: Kind = "generic" if cue.role == "depends" or find_cues(group, "hedge") else "strict"
    return _rule((condition, state(rest, lead)), cue, words, kind)


def _is_light(words: Words, i: int) -> bool:
    word = words[i]
    return (
        word.tag in ("MD", "RB")
        or word.lemma in ("be", "have", "do")
        or word.lower in ("a", "an", "both")
    )


def _has_own_infinitive(rest: Words) -> bool:
    """As in `requires drivers to stop`."""
    marks = [i for i in positions(rest[:5], "to") if i and tag_at(rest, i + 1) == "VB"]
    return (
        bool(marks)
        and rest[marks[0] - 1].tag in NOUNS | {"PRP"}
        and not rest[marks[0] - 1].plays("takes to")
    )


def _required_of(subject: Words, rest: Words, cue: Cue, words: Words) -> list[Rule]:
    if not (is_gerund(subject) and _has_own_infinitive(rest)):
        return []
    needed = _infinitive([words[cue.start].respelled("for", "IN"), *rest])
    return _rule((state(subject), needed), cue, words)


def _predicative(subject: Words, rest: Words, cue: Cue, words: Words) -> list[Rule]:
    """`A is a necessary condition for B`, `it is enough to A in order to B`."""
    both = [word.lower for word in rest[:2]] in (["and", "sufficient"], ["and", "necessary"])
    if both:
        rest = rest[2:]
    elif lower_at(rest, lower_at(rest, 0) == ",") in ("but", "though", "although"):
        marks = positions(rest[:6], "sufficient", "necessary", "enough")
        rest = trim(rest[marks[0] + 1 :]) if marks else []
    rest = rest[lower_at(rest, 0) in ("condition", "conditions", "precondition", "prerequisite") :]
    if purposive := cue_at(rest, 0, "purpose"):
        rest = rest[purposive.end - 1 :]
    if lower_at(rest, 0) not in ("for", "to", "of") or subject[0].lower in ("it", "there"):
        return []
    if _is_infinitive(rest):
        if rest[0].lower == "to" and cue.text in ("required", "needed") and _is_obliged(subject):
            return []
        if cue.role == "enough" and (verb := cue_at(rest, 1, "guarantees", "causes")):
            rest = rest[verb.end :]
    else:
        rest = rest[1:]
    goal = state(rest)
    means = state(subject, goal if goal and first(goal).variable else None)
    pairs = [(goal, means), (means, goal)]
    chosen = pairs if both else [pairs[cue.role == "enough"]]
    return [rule for pair in chosen for rule in _rule(pair, cue, words)]


def _is_obliged(subject: Words) -> bool:
    """`Drivers are required to stop`, as against `a key is required to enter`."""
    return (
        is_person(subject)
        or subject[0].tag == "PRP"
        or subject[-1].tag in ("NNS", "NNP")
        or subject[0].lower == "the"
    )


def _cause(subject: Words, rest: Words, cue: Cue, words: Words) -> list[Rule]:
    if _has_own_infinitive(rest) and cue.role == "causes":
        effect = _infinitive([words[cue.start].respelled("for", "IN"), *rest])
    else:
        effect = event(rest)
    pair = (event(subject), effect)
    return _rule(pair if cue.role == "causes" else (pair[1], pair[0]), cue, words, "causal")


def event(words: Words) -> Side | None:
    """A cause or an effect: `someone smokes` is about no one in particular."""
    side = state(words)
    for claim in leaves(side) if side else ():
        claim.variable = False
    return side
