"""Literals as English clauses, and implications as If-Then sentences."""

from tollens.logic.inflection import conjugate, is_verb
from tollens.logic.symbols import Clause, Literal, Logic

# How the result takes up the condition's variable. An earlier subject wins over a later one.
_ANAPHORS = {
    "you": "you",
    "one": "one",
    "people": "they",
    "someone": "that person",
    "something": "it",
}
_NOBODY = {"someone": "no one", "something": "nothing", "one": "no one"}
# They mark a result as a result, and are no part of what it says.
_RESULT_MODALS = ("will", "would", "shall")


def if_then(condition: Literal, result: Literal, logic: Logic) -> str:
    first, second = (logic.symbols[each.symbol].clause for each in (condition, result))
    first = _without_modal(first)
    if first.variable and second.variable:
        first, second = _bound(first, second)
    elif second.variable and result.negated:
        second = second._replace(denied_subject=_NOBODY.get(second.subject, ""))
    return f"If {say(first, condition.negated)}, then {say(second, result.negated)}."


def say(clause: Clause, negated: bool) -> str:
    if not negated:
        words = [clause.subject, clause.adverb, _finite(clause, clause.verb), clause.rest]
    elif clause.compound:
        words = ["it is not the case that", say(clause, False)]
    elif clause.denied_subject:
        words = [say(clause._replace(subject=clause.denied_subject), False)]
    elif clause.auxiliary:
        verb = clause.denied_verb or _finite(clause, clause.verb)
        words = [clause.subject, deny(verb), clause.adverb, clause.denied_rest or clause.rest]
    else:
        support = deny(_finite(clause, "do"))
        rest = clause.denied_rest or clause.rest
        words = [clause.subject, support, clause.adverb, clause.verb, rest]
    return " ".join(filter(None, words)).replace(" ,", ",")


def deny(auxiliary: str) -> str:
    return "cannot" if auxiliary == "can" else f"{auxiliary} not"


def _finite(clause: Clause, verb: str) -> str:
    return verb and conjugate(verb, clause.tense, clause.agreement)


def _without_modal(clause: Clause) -> Clause:
    """English says "if it rains" for "if it will rain"."""
    if clause.verb not in _RESULT_MODALS or clause.compound:
        return clause
    verb, _, rest = clause.rest.partition(" ")
    if not is_verb(verb):
        return clause
    return clause._replace(
        verb=verb,
        rest=rest,
        tense="present",
        auxiliary=verb == "be",
        denied_verb="",
        denied_rest=clause.denied_rest.partition(" ")[2],
    )


def _bound(first: Clause, second: Clause) -> tuple[Clause, Clause]:
    """Give both clauses one subject, which the first brings in and the second refers to."""
    order = list(_ANAPHORS)
    lead = min(first, second, key=lambda c: order.index(c.subject) if c.subject in order else -1)
    article, _, noun = lead.subject.partition(" ")
    if lead.subject in _ANAPHORS:
        anaphor = _ANAPHORS[lead.subject]
    elif article in ("a", "an"):
        anaphor = f"the {noun}"
    else:
        anaphor = "they" if lead.agreement == "plural" else "it"
    return (
        first._replace(subject=lead.subject, agreement=lead.agreement, denied_subject=""),
        second._replace(subject=anaphor, agreement=lead.agreement, denied_subject=""),
    )
