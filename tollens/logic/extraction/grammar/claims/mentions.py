"""Claims as mentions: their text, their grammar and their key."""

import itertools
from dataclasses import replace

from tollens.logic.extraction.cues import FREE_CHOICE
from tollens.logic.extraction.grammar.claims.articles import is_mass
from tollens.logic.extraction.grammar.claims.auxiliaries import verb_group
from tollens.logic.extraction.grammar.claims.keys import VARIABLE, key, subject_key
from tollens.logic.extraction.grammar.claims.negation import opens_own_scope
from tollens.logic.extraction.grammar.claims.nouns import is_name, one_of
from tollens.logic.extraction.grammar.claims.sides import Claim, Junction, Side, leaves, negate
from tollens.logic.extraction.grammar.structure.verbs import finite_verbs, head_noun
from tollens.logic.extraction.wording import affirm, denial
from tollens.logic.extraction.words import (
    ADVERBS,
    FINITE,
    NAMES,
    PLURALS,
    PREPOSITIONS,
    Words,
    cue_at,
    lower_at,
    skip_adverbs,
    span_of,
    spell,
    tag_at,
)
from tollens.logic.symbols import Agreement, Clause, Mention, Span

_UNDER_DENIAL = {"some": "any", "someone": "anyone", "somebody": "anybody"} | {
    "something": "anything",
    "somewhere": "anywhere",
    "already": "yet",
}
_DENIED_SUBJECTS = {"someone": "no one", "anyone": "no one", "somebody": "nobody"} | {
    "anybody": "nobody",
    "something": "nothing",
    "anything": "nothing",
    "some": "no",
    "any": "no",
}


def mention(side: Side) -> Mention:
    return _simple(side) if isinstance(side, Claim) else _compound(side)


def _simple(claim: Claim) -> Mention:
    agreement = _agreement(claim)
    rest = _resolved_rest(claim, agreement)
    subject = subject_key(claim)
    denied_subject, opaque = _quantified(claim)
    if (denied_subject or opaque) and claim.negated and not _denied_at_subject(claim):
        # `All don't swim` is not the denial of `all swim`.
        subject, denied_subject, opaque = ["not:", *subject], "", False
    opaque = opaque or _resists_not(claim)
    denied_rest = _denied_rest(rest[claim.denied_verb in ("may", "might") :])
    affirmed_rest = spell(rest)
    clause = Clause(
        subject=spell(claim.about),
        verb=claim.verb.lower if claim.tense == "modal" else claim.verb.lemma,
        rest=affirmed_rest,
        tense=claim.tense,
        agreement=agreement,
        auxiliary=claim.tense == "modal" or claim.verb.lemma == "be" or verb_group(claim) > 0,
        adverb=spell(claim.adverb),
        variable=claim.variable,
        denied_subject=denied_subject,
        denied_verb=claim.denied_verb,
        denied_rest="" if denied_rest == affirmed_rest else denied_rest,
        compound=opaque,
    )
    named = is_name(claim.about) and not claim.variable
    restricted = named or (claim.variable and subject != [VARIABLE])
    shown = [word for word in claim.subject if word.i >= 0]
    return Mention(
        text=spell(claim.wording or [*shown, *claim.adverb, claim.verb, *claim.rest]),
        negated=claim.negated,
        span=span_of(claim.source) or Span(0, 0),
        clause=clause,
        key=key(claim, rest, subject),
        form=claim.form,
        verb_span=span_of([claim.finite] if claim.finite else []),
        negator_span=span_of([claim.negator] if claim.negator else []),
        individual=clause.subject if named else "",
        personal=not named or claim.about[-1].entity in ("", "PERSON"),
        predicate_key=key(claim, rest, [VARIABLE]) if restricted else "",
    )


def _resists_not(claim: Claim) -> bool:
    """Whether `not` at the verb would miss a clause that is still in it, or meet another `not`."""
    rest = claim.rest
    if rest and rest[0].plays("negator"):
        return True
    joined = any(word.tag == "CC" for word in rest)
    return joined and sum(word.tag in FINITE for word in rest) > len(finite_verbs(rest).bound)


def _agreement(claim: Claim) -> Agreement:
    about, finite = claim.about, claim.verb
    if len(about) == 1 and about[0].lower in ("i", "you", "we", "they"):
        return "first" if about[0].lower == "i" else "plural"
    written = claim.subject is about and not claim.variable and claim.form == "clause"
    existential = lower_at(about, 0) == "there"
    # `Were` and `need` may have a singular subject.
    telling = finite.tag in ("VBZ", "VBP") and finite.lower != "need"
    telling = telling or finite.lower == "was" or (finite.lower == "were" and existential)
    if telling and (existential or (written and not is_name(about))):
        return "singular" if finite.tag == "VBZ" or finite.lower == "was" else "plural"
    noun = claim.rest[verb_group(claim) :] if existential else about
    head = head_noun(noun)
    if head is None or (noun[0].tag == "VBG" and noun[0].dep != "amod"):
        return "singular"
    joined = lower_at(noun, head + 1) in ("and", ",") and not claim.variable
    return "plural" if noun[head].tag in PLURALS or joined else "singular"


def _resolved_rest(claim: Claim, agreement: Agreement) -> Words:
    rest = [each for word in claim.rest for each in claim.referents.get(word.i, [word])]
    start = verb_group(claim)
    copular = [claim.verb, *claim.rest][start].lemma in ("be", "become")
    if copular and agreement == "singular" and (claim.variable or is_name(claim.about)):
        while tag_at(rest, start) in ADVERBS and (
            tag_at(rest, skip_adverbs(rest, start)) != "JJ" or rest[start].plays("emphasis")
        ):
            start += 1
        head = head_noun(rest[start:])
        if head is not None and rest[start + head].tag in PLURALS:
            before = rest[start : start + head]
            nominal = not any(w.tag in PREPOSITIONS | {"CD"} or w.lower == "not" for w in before)
            return rest[:start] + one_of(rest[start:]) if nominal else rest
    return rest


def _denied_at_subject(claim: Claim) -> bool:
    """Whether `no` or `not all` denied it, or a cue did, and not the verb."""
    return claim.negator is None or claim.negator.i <= claim.about[0].i


def _quantified(claim: Claim) -> tuple[str, bool]:
    """The subject that denies the clause, and whether nothing but a paraphrase does."""
    about = claim.about
    if claim.variable or not about:
        return "", False
    opening = about[0].lower
    if opening in _DENIED_SUBJECTS:
        denied = "none" if lower_at(about, 1) == "of" else _DENIED_SUBJECTS[opening]
        return " ".join(filter(None, [denied, spell(about[1:])])), False
    if opening in ("all", "every", "everyone", "everybody", "everything"):
        return f"not {spell(about)}", False
    quantified = cue_at(about, 0, "partial", "only", "universal") and about[0].tag not in NAMES
    return "", bool(quantified) or opening in ("more", "fewer", "less")


def _denied_rest(rest: Words) -> str:
    words: Words = []
    for i, word in enumerate(rest):
        if opens_own_scope(word):
            return spell(words + rest[i:])
        if word.lower == "some" and [w.lower for w in words[-2:]] == ["at", "least"]:
            del words[-2:]
        swap = _UNDER_DENIAL.get(word.lower) or FREE_CHOICE.get(word.lower)
        if word.lower == "any":
            head = head_noun(rest[i:])
            countable = (
                head is not None and rest[i + head].tag == "NN" and not is_mass(rest[i + head])
            )
            swap = "every" if countable else "all"
        words.append(word.respelled(swap) if swap else word)
    return spell(words)


def _compound(side: Junction) -> Mention:
    """`A and B` as one symbol. `Not A and not B` is the denial of `A or B`."""
    if all(part.negated for part in side.parts):
        affirmed = [negate(part) for part in side.parts]
        side = Junction("or" if side.connective == "and" else "and", affirmed, not side.negated)
    parts = [mention(part) for part in side.parts]
    opening = parts[0]
    if side.whole:
        whole = _simple(replace(side.whole, negated=False))
        text, clause = whole.text, whole.clause
        plain = side.connective == "or" or lower_at(side.whole.rest, 0) == "both"
        clause = clause._replace(compound=clause.compound or not plain)
    else:
        text, clause = _joined(side, parts)
    alike = all(part.individual == opening.individual and part.predicate_key for part in parts)
    return Mention(
        text=text,
        negated=side.negated,
        span=span_of([word for claim in leaves(side) for word in claim.source]) or opening.span,
        clause=clause,
        key=_joined_key(side, [(part.negated, part.key) for part in parts]),
        form=opening.form,
        verb_span=opening.verb_span,
        negator_span=opening.negator_span if side.negated else None,
        individual=opening.individual if alike else "",
        predicate_key=_joined_key(side, [(p.negated, p.predicate_key) for p in parts]) * alike,
    )


def _joined_key(side: Junction, keys: list[tuple[bool, str]]) -> str:
    return f" {side.connective} ".join(sorted(f"{'not' * no}({text})" for no, text in keys))


def _joined(side: Junction, parts: list[Mention]) -> tuple[str, Clause]:
    clauses = [denial(part.clause) if part.negated else part.clause for part in parts]
    opening = clauses[0]
    later = []
    for before, clause in itertools.pairwise(clauses):
        shared = clause.subject == before.subject != "there"
        later.append(affirm(clause._replace(subject="") if shared else clause))
    tail = "".join(f" {side.connective} {text}" for text in later)
    clause = opening._replace(
        rest=(opening.rest + tail).strip(),
        variable=any(each.variable for each in clauses),
        denied_subject="",
        denied_verb="",
        denied_rest="",
        compound=True,
    )
    written = next(leaves(side)).subject
    head = affirm(opening._replace(subject=spell(written))) if parts[0].negated else parts[0].text
    if opening.variable and opening.agreement == "singular" and not parts[0].negated:
        head = affirm(opening._replace(subject=opening.subject * bool(written)))
    return head + tail, clause
