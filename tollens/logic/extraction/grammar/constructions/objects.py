"""`Only`, `all` and `any` in a predicate: `admits only adults`, `grows only in shade`."""

from dataclasses import replace

from tollens.logic.extraction.cues import OBJECTIVE
from tollens.logic.extraction.grammar.claims.auxiliaries import is_passive, verb_group
from tollens.logic.extraction.grammar.claims.binding import bind
from tollens.logic.extraction.grammar.claims.clauses import clause
from tollens.logic.extraction.grammar.claims.nouns import modifier_start, restriction
from tollens.logic.extraction.grammar.claims.sides import Claim, Rule, Side, narrowed
from tollens.logic.extraction.grammar.constructions.quantifiers import COUNTING, is_amount
from tollens.logic.extraction.grammar.structure.boundaries import has_own_infinitive, is_infinitive
from tollens.logic.extraction.grammar.structure.verbs import head_noun
from tollens.logic.extraction.lexicon import inflect
from tollens.logic.extraction.words import (
    ADJECTIVES,
    ADVERBS,
    DETERMINERS,
    PREPOSITIONS,
    VERBS,
    WH,
    Cue,
    Words,
    added,
    cue_at,
    find_cues,
    lower_at,
    positions,
    tag_at,
    trim,
)

_QUANTIFIERS = ("only", "universal", "universal pronoun")


def object_rules(words: Words) -> list[Rule]:
    if not find_cues(words, *_QUANTIFIERS, start=2) or cue_at(words, 0, "partial"):
        return []
    side = clause(words)
    if not isinstance(side, Claim) or side.negated or side.about[0].tag == "EX":
        return []
    return _only_phrase(side, words) or _obliged(side, words) or _quantified_object(side, words)


def _obliged(claim: Claim, words: Words) -> list[Rule]:
    """`The firm requires all clerks to sign`: a clerk is required by the firm to sign."""
    start = verb_group(claim)
    group, noun = [claim.verb, *claim.rest[:start]], claim.rest[start:]
    cue = cue_at(noun, 0, "universal", "only")
    if cue is None or not group[-1].plays("obliging") or is_passive(claim):
        return []
    named = noun[cue.end :]
    if not has_own_infinitive(named) or is_amount(named):
        return []
    end = next(i for i in range(len(named)) if is_infinitive(named[i:]) and named[i].tag == "TO")
    limit = restriction(named[:end], counted=cue.text.startswith(COUNTING))
    if limit is None or any(word.tag in VERBS for word in named[:end]):
        return []
    done = _passive(claim, group, limit.about)
    done.rest, done.source = done.rest + named[end:], done.source + named[end:]
    return [_of_object(limit.side, done, cue, noun, words)]


def _only_phrase(claim: Claim, words: Words) -> list[Rule]:
    """`Moss grows only in shade`: if it grows, it grows in shade."""
    # Of `only in shade, and not in sun` or `, and only in spring`, the first part is read.
    ends = [
        i for i in positions(claim.rest, "and") if lower_at(claim.rest, i + 1) in ("only", "not")
    ]
    claim = replace(claim, rest=trim(claim.rest[: ends[0]])) if ends else claim
    marks = positions(claim.rest, "only")
    if len(marks) != 1 or claim.tense == "past" or claim.verb.lemma in ("depend", "rely"):
        return []
    said, only, phrase = claim.rest[: marks[0]], claim.rest[marks[0]], claim.rest[marks[0] + 1 :]
    if len(phrase) < 2 or phrase[0].tag != "IN" or not phrase[0].plays("means"):
        return []
    if is_amount(phrase[1:]) or lower_at(said, len(said) - 1) in (
        "not",
        ",",
        "but",
        "and",
        "second",
    ):
        return []
    group = verb_group(claim)
    if any(word.tag in VERBS | WH for word in said[group:]):
        return []
    if [claim.verb, *said][min(group, len(said))].lemma == "be" and tag_at(
        said, len(said) - 1
    ) not in ADJECTIVES:
        return []
    bind([claim], [])
    before = [word for word in claim.source if word.i < only.i]
    happens = replace(claim, rest=said, source=before or claim.source)
    return [Rule(happens, narrowed(happens, phrase), f"only {phrase[0].lower}", [only], words)]


def _quantified_object(claim: Claim, words: Words) -> list[Rule]:
    """`The club admits anyone who pays`: whoever pays is admitted by the club."""
    start = verb_group(claim)
    group, noun = [claim.verb, *claim.rest[:start]], claim.rest[start:]
    cue = cue_at(noun, 0, *_QUANTIFIERS)
    if cue is None or group[-1].lemma in ("be", "have") or is_passive(claim):
        return []
    named = noun[cue.end * (cue.role != "universal pronoun") :]
    if not named or is_amount(named) or named[0].tag in PREPOSITIONS | ADVERBS:
        return []
    if named[0].tag in DETERMINERS and named[0].lower != "those":
        return []
    own = [i for i in positions(named, "to", "from") if tag_at(named, i + 1) in ("VB", "VBG")]
    if own:
        # In `asks all who work to help` and `bars all who lie from voting`, it may be the verb's.
        return []
    split = modifier_start(named)
    restricted = split is not None and named[split].plays("relative")
    if not restricted and (cue.role != "only" or head_noun(named) != len(named) - 1):
        return []
    limit = restriction(named, counted=cue.text.startswith(COUNTING))
    if limit is None:
        return []
    done = _passive(claim, group, limit.about)
    return [_of_object(limit.side, done, cue, noun, words)]


def _of_object(kind: Side, done: Side, cue: Cue, noun: Words, words: Words) -> Rule:
    condition, consequence = (done, kind) if cue.role == "only" else (kind, done)
    return Rule(condition, consequence, cue.text, noun[: cue.end], words)


def _passive(claim: Claim, group: Words, about: Words) -> Claim:
    done = group[-1].respelled(inflect(group[-1].lemma, "VBN"), "VBN")
    done.lemma = group[-1].lemma
    agent = claim.subject
    if agent[0].tag == "PRP":
        agent = [agent[0].respelled(OBJECTIVE.get(agent[0].lower, agent[0].lower))]
    rest = [*claim.adverb, done, added("by", "IN"), *agent]
    verb = added("was" if claim.tense == "past" else "is", "VBZ", "be")
    if claim.tense == "modal":
        verb, rest = claim.verb, [added("be", "VB"), *rest]
    source = [*claim.subject, *group]
    return Claim(verb, rest, source, about=about, tense=claim.tense, variable=True, form="phrase")
