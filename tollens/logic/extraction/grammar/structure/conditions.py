"""Find the condition in a statement, and the clause that it is a condition on."""

from typing import NamedTuple

from tollens.logic.extraction.cues import CONDITIONALS
from tollens.logic.extraction.grammar.structure import coordination
from tollens.logic.extraction.grammar.structure.boundaries import (
    is_clause,
    is_imperative,
    noun_before,
)
from tollens.logic.extraction.grammar.structure.fronting import split_fronted, starts_main
from tollens.logic.extraction.grammar.structure.inversion import split_inverted, uninvert
from tollens.logic.extraction.grammar.structure.verbs import (
    finite_verbs,
    force_verb,
    main_verb,
    opens_clause,
)
from tollens.logic.extraction.words import (
    ADVERBS,
    DETERMINERS,
    FINITE,
    NAMES,
    NOMINALS,
    NOUNS,
    PLURALS,
    PREPOSITIONS,
    SUBJECTS,
    VERBS,
    Cue,
    Word,
    Words,
    added,
    cue_at,
    find_cues,
    lower_at,
    positions,
    skip_adverbs,
    skip_adverbs_back,
    tag_at,
    trim,
)

_COUNTERFACTUAL = ("would", "could", "might")
_SHORT_FORMS = ("if any", "if anything", "if only", "if not", "if so", "if ever")
_IDIOMS = ("if you will", "if you like")


class Conditional(NamedTuple):
    cue: Cue
    cue_words: Words
    subordinate: Words
    main: Words
    fronted: bool = False


def find_conditional(words: Words) -> Conditional | None:
    return (
        _fronted(words)
        or _inverted(words)
        or _both_ways(words)
        or _trailing(words)
        or _inverted_last(words)
    )


def _both_ways(words: Words) -> Conditional | None:
    """`B if A, but not otherwise`."""
    closing = cue_at(words, len(words) - 3, "and only if")
    found = _trailing(trim(words[:-3])) if closing else None
    if found is None or found.cue.text not in ("if", "when"):
        return None
    return found._replace(cue=found.cue._replace(role="equivalent", text="if and only if"))


def _fronted(words: Words) -> Conditional | None:
    """`If A, B` and `only if A is B`."""
    cue = cue_at(words, 0, *CONDITIONALS)
    if cue is None or (cue.text.endswith("time") and lower_at(words, cue.end) == ","):
        return None
    cue = _plain_if(words, cue)
    rest = _without_insert(words[cue.end :])
    for only in find_cues(rest, "only then"):
        main = uninvert(trim(rest[only.end :]))
        both = Cue("equivalent", "then and only then", 0, cue.end)
        return (
            Conditional(both, words[: cue.end], trim(rest[: only.start]), main, True)
            if main
            else None
        )
    halves = split_inverted(rest) if cue.role == "necessary" else None
    halves = halves or split_fronted(rest)
    return Conditional(cue, words[: cue.end], *halves, True) if halves and all(halves) else None


def _plain_if(words: Words, cue: Cue) -> Cue:
    """In `if any bird sings` and `if not all agree`, the cue is `if` alone."""
    if cue.text not in _SHORT_FORMS + _IDIOMS or lower_at(words, cue.end) in (",", ""):
        return cue
    quantified = lower_at(words, cue.end) in ("all", "every", "everyone", "enough")
    participle = tag_at(words, skip_adverbs(words, cue.end)) in ("VBN", "VBD")
    if cue.text == "if not" and not (quantified or participle):
        return cue
    if cue.start and cue.text != "if not" and not is_clause(words[cue.start + 1 :]):
        return cue
    return Cue("sufficient", "if", cue.start, cue.start + 1)


def _without_insert(words: Words) -> Words:
    """`If, as the mayor says, A` is `if A`. An insert that restricts A stays in front of it."""
    commas = positions(words, ",")
    if len(commas) > 1 and commas[0] == 0 and cue_at(words, 1, "comment", "discourse"):
        return words[commas[1] + 1 :]
    return trim(words)


def _inverted(words: Words) -> Conditional | None:
    """`Had she studied, she would have passed`."""
    if words[0].lower not in ("had", "were", "should"):
        return None
    for i in positions(words, ","):
        if starts_main(words[i + 1 :]) and (subordinate := uninvert(words[:i])):
            return _by_inversion(words[0], subordinate, words[i + 1 :], fronted=True)
    return None


def _inverted_last(words: Words) -> Conditional | None:
    """`She would have passed had she studied`, `the road will flood should the dam leak`."""
    for i in positions(words[:-2], "had", "should"):
        main = trim(words[:i])
        if i < 3 or words[i + 1].tag not in DETERMINERS | NAMES | {"PRP"}:
            continue
        free, bound, awaited = finite_verbs(main)
        if len(free) != 1 or bound or awaited or main[free[0]].tag != "MD":
            continue
        continues = main[-1].lemma == "have" or main[-1].tag in ("MD", "CC", "TO", *ADVERBS)
        if not continues and main[-1].dep not in SUBJECTS and (upright := uninvert(words[i:])):
            return _by_inversion(words[i], upright, main, fronted=False)
    return None


def _by_inversion(verb: Word, subordinate: Words, main: Words, *, fronted: bool) -> Conditional:
    if verb.lower == "should":
        verb.lower = verb.text = verb.lemma = "will"
    return Conditional(Cue("sufficient", "inversion", 0, 1), [verb], subordinate, main, fronted)


def _trailing(words: Words) -> Conditional | None:
    """`B if A`, and `S, if A, P`."""
    cues = [_plain_if(words, cue) for cue in find_cues(words, *CONDITIONALS, start=1)]
    for cue in sorted(cues, key=lambda cue: cue.role in ("habitual", "until")):
        if cue.role != "idle" and (found := _around(words, cue)):
            return _with_early_only(found)
    return None


def _around(words: Words, cue: Cue) -> Conditional | None:
    before, after = words[: cue.start], _without_insert(words[cue.end :])
    while before and (
        hint := cue_at(before, len(before) - 1 - (before[-1].lower == "least"), "intensifier")
    ):
        before = before[: hint.start]
    if lower_at(before, len(before) - 1) == "either":
        before = before[:-1]
    if not trim(before) or not after or _is_no_condition(before, cue, after):
        return None
    cue_words = words[cue.start : cue.end]
    set_off = before[-1].lower == ","
    if set_off and (halves := _interrupted(before, after)):
        subordinate, main = halves
        main = _governed(main, cue) if main and main[0] is before[0] else main
        return Conditional(cue, cue_words, subordinate, main) if main else None
    main = trim(before)
    if not _is_complete(main, after) or (not set_off and _ends_in_participle_phrase(main)):
        return None
    governed = main if set_off else _governed(main, cue)
    return Conditional(cue, cue_words, after, governed) if governed else None


def _is_complete(main: Words, after: Words) -> bool:
    """Whether a whole clause stands before the cue, and not its subject or a `that`."""
    if main_verb(main) is None and not is_imperative(main):
        # The cue is inside the subject, if a verb is left over after its own clause.
        in_subject = len(finite_verbs(after).free) > 1 and not coordination.clauses(after)
        if in_subject or force_verb(main) is None:
            return False
    opened = finite_verbs(main).awaited or opens_clause(main + after, len(main) - 1)
    return (
        not opened
        and main[-1].tag != "CC"
        and (main[-1].lower, lower_at(main, len(main) - 2)) != ("so", ",")
    )


def _interrupted(before: Words, after: Words) -> tuple[Words, Words] | None:
    """The condition and the main clause of `S, if A, P` or `S must, if A, P`."""
    for i in positions(after, ","):
        resumes = tag_at(after, skip_adverbs(after, i + 1))
        if resumes in FINITE and main_verb(before) is None and not finite_verbs(before).awaited:
            aside_end = before[-1:] if len(positions(before, ",")) > 1 else []
            return after[:i], trim(before) + aside_end + after[i + 1 :]
        if resumes in FINITE and len(before) > 2 and before[-2].plays("relative"):
            return after[:i], _those(trim(before[:-2]), after[i + 1 :])
        if tag_at(before, len(before) - 2) in ("MD", "TO") and resumes in VERBS:
            return after[:i], trim(before) + after[i + 1 :]
    return None


def _is_no_condition(before: Words, cue: Cue, after: Words) -> bool:
    last = before[-1]
    if any(cue_at(after, i + 1, "sufficient", "habitual") for i in positions(after, "than")):
        return True
    if cue.text == "on the assumption that":
        # What `rests on the assumption that` names is no condition.
        return last.lower != ","
    if cue.text == "if":
        return _is_question(before, after)
    if cue.text.startswith(("provided", "providing", "assuming", "supposing")):
        verbal = last.lower != "," and (last.tag in PREPOSITIONS or "ing" in cue.text)
        auxiliary = before[skip_adverbs_back(before, len(before) - 1)].lemma in ("be", "have")
        if verbal or auxiliary or after[0].tag in PREPOSITIONS:
            return True
        return not _could_be_clause(after)
    if cue.text in ("as long as", "so long as", "as soon as"):
        # `For as long as we can` and `as soon as possible` measure time.
        measured = last.tag in PREPOSITIONS or last.lower in ("half", "twice", "times")
        return measured or not _could_be_clause(after)
    if cue.role == "habitual":
        if last.tag == "VBN" and last.dep == "acl":
            # In `cracks formed when ice melts`, it is about the cracks.
            return True
        # In `they only have time when A`, the clause is what `only` points to.
        dated = last.plays("occasion") and not positions(before[:-2], "only")
        relative = dated or last.tag in PREPOSITIONS or last.lemma == "be"
        if relative or last.plays("question verb") or last.lower in ("than", "not"):
            return True
        return cue.text == "where" or (cue.text == "once" and not is_clause(after))
    return cue.text.endswith("time") and not is_clause(after)


def _could_be_clause(words: Words) -> bool:
    """Whether it is one, or has a subject and a verb that the tagger missed."""
    if is_clause(words):
        return True
    described = any(word.dep == "acl" and word.tag == "VBN" for word in words)
    return words[0].tag in DETERMINERS | NOMINALS and not described and bool(force_verb(words))


def _is_question(before: Words, after: Words) -> bool:
    """Whether `if` means `whether`, as in `she asked him if he was ready`."""
    last = before[-1]
    if any(word.lemma == "ask" for word in before[-2:]):
        return last.tag not in NOUNS - NAMES
    if last.lower == "out":
        return lower_at(before, len(before) - 2) in ("find", "figure", "found")
    if [word.lower for word in after[-2:]] == ["or", "not"]:
        return True
    passive = last.tag == "VBN" and len(before) > 1 and before[-2].lemma == "be"
    return (last.plays("question verb") and not passive) or last.plays("indifferent")


def _governed(main: Words, cue: Cue) -> Words:
    """The clause that the condition is on: the main one, a relative clause, or none of ours.

    In `they spend less than they would if A`, it is on a clause that nobody asserts.
    """
    verb = 0 if is_imperative(main) else main_verb(main)
    inner = max((i for i, word in enumerate(main) if word.tag in FINITE), default=0)
    if verb is None or inner <= verb or main[skip_adverbs_back(main, inner - 1)].tag == "CC":
        return main
    opener = next((i for i in range(inner - 1, verb, -1) if _opens_inner(main, i)), None)
    modal, outer_modal = main[inner].tag == "MD", main[verb].tag == "MD"
    counterfactual = (
        main[inner].lower in _COUNTERFACTUAL and main[verb].lower not in _COUNTERFACTUAL
    )
    if opener is None:
        return [] if counterfactual else main
    if _is_unasserted(main, opener) or _is_compared(main[verb:opener], cue):
        return []
    if not (counterfactual or (modal and not outer_modal and cue.role != "exception")):
        embedded = main[opener].lower in ("what", "whether", "how") and cue.text == "if"
        return [] if cue.role == "habitual" or (embedded and not outer_modal) else main
    if main[opener].lower == "whose":
        return [main[opener].respelled("their", "PRP$"), *main[opener + 1 :]]
    if not main[opener].plays("relative") or main[opener].tag == "IN":
        return []
    clause = main[opener + 1 :]
    if tag_at(clause, skip_adverbs(clause, 0)) not in FINITE:
        return clause
    return _those(main[:opener], clause)


def _is_compared(said: Words, cue: Cue) -> bool:
    """In `are safer than those who brake only when A`, the condition is on the braking."""
    return cue.role == "necessary" and bool(positions(said, "than"))


def _ends_in_participle_phrase(main: Words) -> bool:
    """In `it is a valve, closing if it is hot`, the condition is on the closing."""
    said = main[main_verb(main) or 0 :]
    commas = positions(said, ",")
    verb = skip_adverbs(said, commas[-1] + 1) if commas else len(said)
    return tag_at(said, verb) == "VBG" and said[verb].dep == "advcl"


def _is_unasserted(main: Words, opener: int) -> bool:
    """As is the clause after `the view that`, or one that we can't restate: `, each of which`."""
    word, before = main[opener], main[opener - 1]
    if word.lower == "that" and word.tag == "IN":
        return before.lower == "," or (before.tag in NOUNS and before.plays("reporting"))
    # A clause after `during which` holds only then.
    setting = word.lower == "which" and before.lower in ("during", "in", "under", "after", "at")
    return setting or (before.lower == "of" and lower_at(main, opener - 3) == ",")


def _those(before: Words, said: Words) -> Words:
    """A relative clause's predicate, said of the noun that ends `before`."""
    noun = noun_before(before, len(before))
    if not noun or noun[0].tag == "PRP$" or noun[-1].tag not in NOUNS:
        return []
    pointer = added("those" if noun[-1].tag in PLURALS else "that", "DT")
    return [pointer, *noun[noun[0].tag == "DT" :], *said]


def _opens_inner(words: Words, i: int) -> bool:
    return words[i].lower in ("than", "as") or opens_clause(words, i)


def _with_early_only(found: Conditional) -> Conditional:
    """`You can only win if A` is `you can win only if A`, but `it only gets worse if A` is not."""
    main, verb = found.main, main_verb(found.main)
    if found.cue.text not in ("if", "when") or verb is None:
        return found
    for i in positions(main[: verb + 3], "only"):
        after = main[i + 1 :]
        before_verb = i > 0 and (tag_at(after, 0) in VERBS or main[i - 1].lemma == "be")
        merely = any(word.tag in ("JJR", "RBR", "CD") or word.plays("worsening") for word in after)
        if (
            before_verb
            and not merely
            and lower_at(main, i - 1) != "not"
            and tag_at(after, 0) != "DT"
        ):
            cue = found.cue._replace(role="necessary", text=f"only {found.cue.text}")
            return found._replace(cue=cue, main=main[:i] + after)
    return found
