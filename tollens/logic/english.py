"""Literals as English clauses, and implications as If-Then sentences."""

from tollens.logic.extraction.lexicon import verb_lemma
from tollens.logic.extraction.wording import affirm, deny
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
    return deny(clause) if negated else affirm(clause)


def _without_modal(clause: Clause) -> Clause:
    """English says "if it rains" for "if it will rain"."""
    if clause.verb not in _RESULT_MODALS or clause.compound:
        return clause
    verb, _, rest = clause.rest.partition(" ")
    if verb_lemma(verb) != verb:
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
