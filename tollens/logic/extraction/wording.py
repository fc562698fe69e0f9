"""A clause as text, affirmed or denied."""

import re

from tollens.logic.extraction.lexicon import conjugate
from tollens.logic.symbols import Clause


def _join(*pieces: str) -> str:
    return " ".join(filter(None, pieces)).replace(" ,", ",")


def affirm(clause: Clause) -> str:
    verb = conjugate(clause.verb, clause.tense, clause.agreement)
    return _join(clause.subject, clause.adverb, verb, clause.rest)


def deny(clause: Clause) -> str:
    if clause.compound:
        statement = re.sub(r"^that person", "the person", affirm(clause))  # not `that that`
        return f"it is not the case that {statement}"
    return affirm(denial(clause))


def denial(clause: Clause) -> Clause:
    """The clause with its negation written in."""
    if clause.denied_subject:
        return clause._replace(subject=clause.denied_subject)
    rest = clause.denied_rest or clause.rest
    if not clause.auxiliary:
        rest = _join("not", clause.adverb, clause.verb, rest)
        return clause._replace(adverb="", verb="do", rest=rest, auxiliary=True)
    verb = clause.denied_verb or clause.verb
    if verb == "can":
        return clause._replace(verb="cannot", rest=rest)
    return clause._replace(verb=verb, rest=_join("not", rest))
