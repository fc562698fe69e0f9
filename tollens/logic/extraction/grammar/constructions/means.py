"""What an end needs: `in order to`, `without`, `only by` and `the only way`."""

from tollens.logic.extraction.grammar.claims.clauses import clause
from tollens.logic.extraction.grammar.claims.negation import affirmative, as_prohibition
from tollens.logic.extraction.grammar.claims.nouns import is_gerund
from tollens.logic.extraction.grammar.claims.phrases import infinitive, phrase_rules, state
from tollens.logic.extraction.grammar.claims.sides import (
    Claim,
    Junction,
    Rule,
    Side,
    first,
    is_denial,
    narrowed,
    negate,
)
from tollens.logic.extraction.grammar.constructions.quantifiers import open_clause
from tollens.logic.extraction.grammar.structure.asides import strip_discourse, without_afterthought
from tollens.logic.extraction.grammar.structure.boundaries import (
    dividing_commas,
    has_own_infinitive,
    is_clause,
    is_infinitive,
    subject_end,
    subject_start,
)
from tollens.logic.extraction.grammar.structure.inversion import split_inverted
from tollens.logic.extraction.grammar.structure.verbs import finite_verbs, force_verb, main_verb
from tollens.logic.extraction.words import (
    ADJECTIVES,
    DETERMINERS,
    FINITE,
    NOUNS,
    VERBS,
    Cue,
    Words,
    cue_at,
    find_cues,
    lower_at,
    positions,
    skip_adverbs,
    spell,
    tag_at,
    trim,
)

_SHORT_MAIN = 8  # words; after a longer affirmative clause, `without` mostly tells of manner
_SPANS = ("hours", "minutes", "weeks", "months", "decades", "centuries", "longer", "while")
_NEEDS = ("obligation", "requires")


def means_rules(words: Words) -> list[Rule]:
    return _only_by(words) or _without(words) or _purpose(words) or _in_case_of(words)


def _in_case_of(words: Words) -> list[Rule]:
    """`In case of fire, the alarm rings`."""
    cue = cue_at(words, 0, "in case of")
    if cue is None:
        return []
    end = _main_start(words, cue.end)
    return phrase_rules(state(words[cue.end : end]), clause(words[end:]), cue, words)


def _without(words: Words) -> list[Rule]:
    """`Plants cannot grow without water`, `without water, plants die`."""
    for cue in find_cues(words, "without"):
        halves = _fronted_without(words, cue) if cue.start == 0 else _trailing_without(words, cue)
        if halves is None or not halves[0]:
            continue
        lacking, main = halves
        lead = None if first(main).verb.lower == "would" and not is_gerund(lacking) else main
        lacked = state(affirmative(without_afterthought(lacking)), lead)
        return phrase_rules(lacked and negate(lacked), as_prohibition(main), cue, words)
    return []


def _fronted_without(words: Words, cue: Cue) -> tuple[Words, Side] | None:
    end = _main_start(words, cue.end)
    said = trim(words[end:])
    main = clause(said) if cue_at(said, 0, "partial") else open_clause(said)
    if main is None or (first(main).tense == "past" and not is_denial(main)):
        return None
    return words[cue.end : end], main


def _trailing_without(words: Words, cue: Cue) -> tuple[Words, Side] | None:
    before = trim(words[: cue.start])
    if cue.text == "absent" or main_verb(before) is None:
        return None
    if (
        before[-1].lemma == "be"
        or before[-1].lower in ("even", "those", "people", "anyone")
        or before[-1].tag == "CC"
    ):
        return None
    if len(finite_verbs(before).free) > 1 or (main := open_clause(before)) is None:
        return None
    claim = first(main)
    if claim.tense == "past" or (isinstance(main, Junction) and not main.negated):
        return None
    foretold = claim.verb.lower in ("would", "will") and len(before) < _SHORT_MAIN
    return (words[cue.end :], main) if is_denial(main) or foretold else None


def _main_start(words: Words, earliest: int) -> int:
    """Where the main clause starts after an opening phrase, or the end if none does."""
    commas = [i for i in dividing_commas(words) if is_clause(words[i + 1 :])]
    if not commas and main_verb(words) is None:
        commas = [i for i in dividing_commas(words)[-1:] if force_verb(words[i + 1 :])]
    if commas:
        return commas[0]
    verb = main_verb(words)
    start = 0 if verb is None else subject_start(words, verb, earliest + 1)
    return start if start > earliest else len(words)


def _obligation(words: Words) -> Side | None:
    """The clause with `must`, `has to` or `it is necessary to` taken out, if it has one."""
    words = strip_discourse(words)
    verb = force_verb(words) if words else None
    if verb is None:
        return None
    start = skip_adverbs(words, verb + (words[verb].lower in ("will", "would")))
    end = subject_end(words, verb)
    after = skip_adverbs(words, start + 1)
    if positions(words[end:after], "not", "never") or cue_at(words, 0, "partial"):
        return None
    if words[0].lower == "it" and cue_at(words, after, "needed"):
        return state(words[after + 1 :])
    if words[verb].lower == "must":
        return open_clause(words)
    if cue := cue_at(words, start, "obligation"):
        return open_clause([*words[:end], words[start].respelled("must", "MD"), *words[cue.end :]])
    if (
        words[start % len(words)].lemma == "be"
        and cue_at(words, after, "needed")
        and not words[after + 1 :]
    ):
        return state(words[:end])
    cue = cue_at(words, start, "requires")
    if cue and not has_own_infinitive(words[cue.end :]) and lower_at(words, cue.end) != "that":
        owner = words[start].respelled("has" if words[start].tag == "VBZ" else "have")
        owner.lemma = "have"
        return open_clause([*words[:start], owner, *words[cue.end :]])
    return None


def _prohibition(words: Words) -> Side | None:
    """What `to be safe, a ladder cannot wobble` or `must not wobble` rules out."""
    verb = main_verb(words)
    if verb is None or words[verb].lower not in ("can", "must") or cue_at(words, 0, "partial"):
        return None
    denied = lower_at(words, verb + 1) in ("not", "never")
    return clause(words) if denied and not find_cues(words, "not only") else None


def _purpose(words: Words) -> list[Rule]:
    """`To pass, you must study`, `you need a key in order to enter`."""
    cue = cue_at(words, 0, "purpose")
    start = cue.end - 1 if cue else 0
    if cue or is_infinitive(words):
        end = _main_start(words, start + 1)
        verb = main_verb(words)
        # In `to win requires luck`, the infinitive is the subject.
        is_subject = (
            not cue and verb and words[verb].lemma == "require" and not positions(words[:verb], ",")
        )
        if end == len(words) or is_subject or main_verb(words[:end]) is not None:
            return []
        return _for_goal(words[start:end], trim(words[end:]), cue or Cue("", "to", 0, 1), words)
    for cue in find_cues(words, "purpose", start=2):
        before, goal = words[: cue.start], words[cue.end - 1 :]
        resumes = [i for i in positions(goal, ",") if tag_at(goal, i + 1) in FINITE]
        if resumes and main_verb(before) is None:
            return _for_goal(goal[: resumes[0]], trim(before) + goal[resumes[0] + 1 :], cue, words)
        return _for_goal(goal, trim(before), cue, words)
    return _impersonal_purpose(words) or _it_takes(words) or _bare_purpose(words)


def _it_takes(words: Words) -> list[Rule]:
    """`It takes courage to fly`, but not `it takes an hour to fly`."""
    if spell(words[:2]) != "it takes" or positions(words, "than", "less", "more"):
        return []
    for i in positions(words, "to")[:1]:
        needed = words[2:i]
        plain = all(word.tag in NOUNS | ADJECTIVES | DETERMINERS | {"CC"} for word in needed)
        timed = any(word.plays("occasion") or word.lower in _SPANS for word in needed)
        if needed and plain and not timed and is_infinitive(words[i:]):
            goal = infinitive(words[i:])
            return phrase_rules(goal, goal and state(needed, goal), Cue("", "takes", 1, 2), words)
    return []


def _impersonal_purpose(words: Words) -> list[Rule]:
    """`It is necessary to be a citizen to vote`."""
    if lower_at(words, 0) != "it" or not cue_at(words, 2, "needed", "enough"):
        return []
    for i in reversed(positions(words, "to")):
        if (
            i > 4
            and is_infinitive(words[i:])
            and words[i - 1].tag in NOUNS
            and not words[i - 1].plays("takes to")
        ):
            return _for_goal(words[i:], words[:i], Cue("", words[2].lower, 2, 3), words)
    return []


def _bare_purpose(words: Words) -> list[Rule]:
    """`You must be 18 to vote`, `you must register before you can vote`."""
    cues = find_cues(words, *_NEEDS)
    if not cues or main_verb(words) not in (cues[0].start, cues[0].start - 1):
        return []
    need = cues[0]
    guessed = lower_at(words, need.end) == "have" and (
        tag_at(words, skip_adverbs(words, need.end + 1)) == "VBN"
    )
    if guessed or cue_at(words, need.end, "occasional"):
        return []
    if (need.role == "requires" and need.text != "need") or lower_at(words, need.end) == "so":
        return []
    for i in range(need.end + 1, len(words) - 1):
        word, before = words[i], words[i - 1]
        quantified = cue_at(words, 0, "universal", "universal pronoun")
        if word.lower == "before" and positions(words[i:], "can") and not quantified:
            goal, needed = clause(words[i + 1 :]), _obligation(words[:i])
            return phrase_rules(goal, needed, Cue("", "before", i, i + 1), words)
        if word.tag in FINITE | {"WDT", "WP"}:
            break
        if (
            word.lower in ("to", "for")
            and is_infinitive(words[i:])
            and not before.plays("takes to")
        ):
            verb = next(each for each in words[i:] if each.tag == "VB")
            own = word.lower == "for" and before.plays("intransitive") and before.lemma != "wait"
            adjunct = verb.dep == "advcl" and (own or before.tag not in VERBS - {"VBN"})
            adjunct = adjunct and not positions(words[need.end : i], "for")
            if adjunct or need.role == "requires" or before.tag == "CD" or before.lower == "old":
                return _for_goal(words[i:], words[:i], Cue("", "to", i, i + 1), words)
    return []


def _for_goal(goal: Words, main: Words, cue: Cue, words: Words) -> list[Rule]:
    if [word.lemma for word in main[:2]] == ["it", "be"] and cue_at(main, 2, "enough"):
        enough = state(main[3:])
        return phrase_rules(enough, enough and infinitive(goal, enough), cue, words)
    needed = _obligation(main) or (_prohibition(main) if cue.start == 0 else None)
    # In `to call a film great, it is necessary that the film be new`, the film calls nothing.
    apart = needed and main[0].lower == "it" and lower_at(first(needed).subject, 0) == "the"
    return phrase_rules(needed and infinitive(goal, None if apart else needed), needed, cue, words)


def _only_by(words: Words) -> list[Rule]:
    """`Only by training can one win`, `one can win only by training`, `the only way to win is`."""
    for cue in find_cues(words, "only", "the only"):
        after = words[cue.end :]
        if len(after) < 2:
            continue
        way = cue.end + (after[0].tag == "JJ")
        if cue.role == "the only" and words[way].plays("way"):
            return _only_way(words, cue._replace(end=way))
        fronted = cue.start == 0 and after[0].tag == "IN"
        if cue.role != "only" or not (fronted or is_gerund(after[1:])):
            continue
        if after[0].lower not in ("by", "through", "after") and not fronted:
            continue
        halves = split_inverted(after) if fronted else (after, trim(words[: cue.start]))
        main = open_clause(halves[1]) if halves and main_verb(halves[1]) is not None else None
        if halves is None or main is None or is_denial(main) or first(main).tense == "past":
            continue
        named = Cue("", f"only {after[0].lower}", cue.start, cue.end + 1)
        return phrase_rules(main, _means(halves[0], main), named, words)
    return []


def _means(phrase: Words, main: Side) -> Side | None:
    if is_gerund(phrase[1:]) or phrase[0].lower == "with":
        return state(phrase[1:], main)
    if phrase[0].lower in ("by", "through", "after"):
        return state(phrase[1:])
    return narrowed(main, phrase) if isinstance(main, Claim) else None


def _only_way(words: Words, cue: Cue) -> list[Rule]:
    verb = main_verb(words)
    if verb is None:
        return []
    if cue.start == 0:
        copulas = [
            i
            for i in positions(words[:-1], "is", "be")
            if i > 2 and words[i + 1].lower in ("to", "by", "for", "through", "if")
        ]
        end = copulas[-1] if copulas else verb
        if words[end].lemma != "be":
            return []
        goal, means = trim(words[cue.end + 1 : end - (words[end].lower == "be")]), words[end + 1 :]
    elif cue.start == verb + 1 and words[verb].lemma == "be":
        goal, means = words[cue.end + 1 :], words[:verb]
    else:
        return []
    goal = goal[lower_at(goal, 0) in ("of", "that") :]
    aim = state(goal) if is_infinitive(goal) or is_gerund(goal) else clause(goal)
    if lower_at(means, 0) == "if":
        needed = clause(means[1:])
    else:
        needed = aim and state(means[lower_at(means, 0) in ("by", "through") :], aim)
    return phrase_rules(aim, needed, Cue("", "the only way", cue.start, cue.end + 1), words)
