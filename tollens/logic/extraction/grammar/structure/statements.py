"""Cut a sentence in two at its loosest joint, so that each statement is read by itself."""

import itertools

from tollens.logic.extraction.cues import CONDITIONALS, STRICT_CONDITIONALS
from tollens.logic.extraction.grammar.structure import coordination
from tollens.logic.extraction.grammar.structure.asides import after_joint
from tollens.logic.extraction.grammar.structure.boundaries import (
    dividing_commas,
    is_clause,
    noun_before,
    starts_subject,
)
from tollens.logic.extraction.grammar.structure.frames import frame_of, opens_rule
from tollens.logic.extraction.grammar.structure.fronting import split_fronted
from tollens.logic.extraction.grammar.structure.links import (
    CONCESSIVE,
    SUBORDINATE,
    Link,
    at_conjunction,
    is_statement,
    link_after,
    one_reason,
)
from tollens.logic.extraction.grammar.structure.verbs import finite_verbs, main_verb
from tollens.logic.extraction.words import (
    FINITE,
    NOUNS,
    PREPOSITIONS,
    Words,
    cue_at,
    find_cues,
    lower_at,
    positions,
    skip_adverbs,
    spell,
    tag_at,
    trim,
    without_cues,
)

MAX_WORDS = 1000
MAX_JOINTS = 60
_MAX_SPLICES = 12
_LONG = 60  # words
_CHAIN = 4  # statements


def cut(words: Words) -> Link | None:
    """The loosest joint of the words, if they have one."""
    if link := _at_middle(words) or _at_semicolon(words):
        return link
    if is_overlong(words):
        return None
    link = _fronted(words) or _at_relative(words) or _at_respect(words) or at_conjunction(words)
    return link or _at_degree(words) or _at_splice(words)


def is_overlong(words: Words) -> bool:
    """The search for clauses takes quadratic time in commas and cues, so they are limited."""
    if len(words) <= MAX_JOINTS:
        return False
    joints = sum(word.tag in FINITE | {","} or word.plays("subordinator") for word in words)
    return len(words) > MAX_WORDS or joints > MAX_JOINTS


def _at_middle(words: Words) -> Link | None:
    """Halve a very long chain of statements, so that the work stays near linear."""
    if len(words) < _LONG:
        return None
    joints = [i for i in positions(words, ";", ",") if _is_plain_joint(words, i)]
    if len(joints) < _CHAIN:
        return None
    middle = joints[len(joints) // 2]
    return Link("coordinator", "", [], words[:middle], words[middle + 1 :])


def _is_plain_joint(words: Words, i: int) -> bool:
    if words[i].lower == ";":
        return not cue_at(words, i + 1, "result", "otherwise") and lower_at(words, i + 1) != "then"
    return (
        cue_at(words, i + 1 + (lower_at(words, i + 1) == "and"), *STRICT_CONDITIONALS) is not None
    )


def _at_semicolon(words: Words) -> Link | None:
    for i in positions(words, ";", ":"):
        left, right = words[:i], trim(words[i + 1 + (lower_at(words, i + 1) == "whereas") :])
        if lower_at(right, 0) == "then" and cue_at(left, 0, "sufficient"):
            continue
        cue = cue_at(right, 0, "result", "otherwise")
        if cue and words[i].lower == ";":
            return link_after(cue, left, right)
        quoted = words[i].lower == ":" and any(
            word.plays("reporting") or word.plays("doubting") for word in left
        )
        unfinished = words[i].lower == ":" and tag_at(left, len(left) - 1) in FINITE
        return Link("coordinator", "", [], left, right, None, not unfinished, not quoted)
    return None


def _fronted(words: Words) -> Link | None:
    cue = cue_at(words, 0, "concession", "reason", "reason noun", "idle")
    if cue is None or (cue.role == "idle" and cue.text not in CONCESSIVE):
        return None
    rest = words[cue.end :]
    commas = [i for i in dividing_commas(rest) if is_statement(rest[i + 1 :])]
    phrasal = cue.role == "reason noun" or cue.text in ("despite", "in spite of", *CONCESSIVE[2:])
    if cue.text == "since" and commas and main_verb(rest[: commas[0]]) is None:
        return None
    if phrasal:
        halves = (rest[: commas[0]], rest[commas[0] + 1 :]) if commas else None
    else:
        halves = split_fronted(rest) if commas or cue.text != "whether" else None
    if halves is None:
        return None
    first, second = halves
    if cue.role in ("reason", "reason noun"):
        first = one_reason(first, cue)
        return Link(cue.role, cue.text, words[: cue.end], first, second, first)
    asserted = cue.role == "concession" and not phrasal
    return Link("concession", cue.text, words[: cue.end], first, second, None, asserted)


def _at_relative(words: Words) -> Link | None:
    """`The zoo, which closes if it snows, is old` is two statements about the zoo."""
    commas = positions(words, ",")
    for start, end in itertools.pairwise([*commas, len(words)]):
        inside = words[start + 2 : end]
        if lower_at(words, start + 1) not in ("which", "who") or words[start - 1].tag not in NOUNS:
            continue
        # After a whole clause, the `which` of `which requires` may stand for all of it.
        of_subject = main_verb(words[:start]) is None
        roles = (*STRICT_CONDITIONALS, *(("requires", "needed") if of_subject else ()))
        inside = without_cues(inside, "filler")
        needed = spell(inside[:1]) in ("is", "are") and cue_at(inside, 1, "needed")
        ruled = needed or find_cues(inside, *roles)
        if tag_at(inside, skip_adverbs(inside, 0)) in FINITE and ruled:
            second = noun_before(words, start) + inside
            return Link("aside", "", [], words[:start] + words[end + 1 :], second)
    return None


def _at_respect(words: Words) -> Link | None:
    """`Bats are odd in that whenever they rest, they hang` states the rule after `in that`."""
    for i in positions(words[:-4], "in"):
        left, right = trim(words[:i]), words[i + 2 :]
        if words[i + 1].lower != "that" or not opens_rule(right) or not is_clause(left):
            continue
        if not find_cues(left, *CONDITIONALS, "negator", "partial") and not frame_of(left):
            return Link("aside", "", [], left, right)
    return None


def _at_degree(words: Words) -> Link | None:
    """`The ice is so thin that it breaks if you step on it` states the rule after `that`."""
    for i in positions(words[:-4], "so"):
        left, right = words[: i + 2], words[i + 3 :]
        verb = main_verb(left)
        if lower_at(words, i + 2) != "that" or verb is None or words[verb].lemma != "be":
            continue
        qualified = find_cues(left, *CONDITIONALS, "negator", "partial", "empty", "universal")
        general = cue_at(right, 0, "universal", "universal pronoun", "empty", "empty pronoun")
        ruled = general or find_cues(right, *STRICT_CONDITIONALS, "the only")
        if i == verb + 1 and not qualified and ruled:
            return Link("aside", "", [], left, right, first_asserted=False)
    return None


def _at_splice(words: Words) -> Link | None:
    """`A, B` and `A, if B, C`: two sentences with only a comma between them."""
    if cue_at(words, 0, *SUBORDINATE) or words[0].tag in PREPOSITIONS:
        return None
    for i in dividing_commas(words)[:_MAX_SPLICES]:
        left, right = words[:i], after_joint(words, i)
        if not right or not is_clause(left):
            continue
        unfinished = find_cues(left, *CONDITIONALS) or finite_verbs(left).awaited
        if not unfinished and (_is_run_on(right) or _is_own_rule(right)):
            return None if frame_of(words) else Link("coordinator", "", [], left, right)
    return None


def _is_own_rule(words: Words) -> bool:
    return opens_rule(words) and any(
        _is_run_on(after_joint(words, i)) for i in positions(words, ",")
    )


def _is_run_on(words: Words) -> bool:
    if not starts_subject(words) or not is_clause(words):
        return False
    alternative = positions(words, "or") and coordination.clauses(words)
    return not positions(words[: main_verb(words)], ",", "and", "or") and not alternative
