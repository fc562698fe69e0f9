"""Implications as If-Then sentences (the paper's Table 1, with the grammar filled in)."""

import re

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
_RESULT_MODALS = ("will", "would", "shall", "must")
_ADVERBS = re.compile(
    r"(?:(?:\w+(?<!p)(?<!\bre)(?<!\bf)ly|soon|still|always|never|often|sometimes|ever|now"
    r"|already|just|even|only|first|also|thereby|instead|later|almost|at least|no longer|very|most) )*"
)
_PARTICIPLE = re.compile(r"(?:been|\w+ed|\w+[^aeiou]en|\w+wn|had|made|done|gone|become|lost)\b")
_EXISTING = re.compile(r"(?:(?:an?|the|any|some) |(?!\w+'s |(?:this|these|that|those|such|its|their|"
    r"his|her|our|your|my|many|much|more|enough|only|all|at|one|two|three|several|few|\d)\b)(?=[a-z]))")
_AFTER_NOUN = re.compile(r" (?:of|in|on|at|for|from|with|to|by|that|who|which|whose)\b.*")


def if_then(condition: Literal, result: Literal, logic: Logic) -> str:
    first, second = (logic.symbols[each.symbol].clause for each in (condition, result))
    if first.verb == "would" and second.tense == "past":
        # The past of "if it rained, the river would rise" is a mood, and not a time.
        second = second._replace(tense="present")
    first = _without_modal(first)
    if second.verb == "must" and result.negated:
        second = _without_modal(second)
    if first.variable and second.variable:
        first, second = _bound(first, second)
    elif second.variable and result.negated:
        second = second._replace(denied_subject=_NOBODY.get(second.subject, ""))
    elif _repeats_plural(first, second) and not (condition.negated and first.denied_subject):
        second = second._replace(subject="they")
    return f"If {_say(first, condition.negated)}, then {_say(second, result.negated)}."


def _say(clause: Clause, negated: bool) -> str:
    if not negated:
        return affirm(clause)
    is_plain = clause.subject == "there" and clause.verb == "be" and not clause.compound
    if is_plain and (determiner := _EXISTING.match(clause.rest)):
        return affirm(clause._replace(rest=f"no {clause.rest[determiner.end() :]}"))
    return deny(clause)


def _without_modal(clause: Clause) -> Clause:
    """English says "if it rains" for "if it will rain"."""
    if clause.verb not in _RESULT_MODALS or (clause.compound and clause.denied_rest):
        return clause
    adverbs = _ADVERBS.match(clause.rest)[0]  # type: ignore[index]
    verb, _, rest = clause.rest.removeprefix(adverbs).partition(" ")
    is_infinitive = verb in ("be", verb_lemma(verb))
    if not is_infinitive or (clause.compound and re.search(r" (and|or) ", rest)):
        return clause
    denied = clause.denied_rest.partition(f"{verb} ")[2]
    plain = clause._replace(verb=verb, tense="present", denied_verb="")
    if verb == "be" or (verb == "have" and _PARTICIPLE.match(rest)):
        return plain._replace(rest=adverbs + rest, denied_rest=denied and adverbs + denied)
    return plain._replace(adverb=adverbs.strip(), rest=rest, denied_rest=denied, auxiliary=False)


def _repeats_plural(first: Clause, second: Clause) -> bool:
    plain = not (second.compound or second.denied_subject or second.subject in ("we", "you", "there"))
    return plain and first.subject == second.subject and second.agreement == "plural"


def _bound(first: Clause, second: Clause) -> tuple[Clause, Clause]:
    """Give both clauses one subject, which the first brings in and the second refers to."""
    order = list(_ANAPHORS)
    lead = min(first, second, key=lambda c: order.index(c.subject) if c.subject in order else -1)
    opening, _, noun = lead.subject.partition(" ")
    if opening in ("a", "an"):
        anaphor = f"the {_AFTER_NOUN.sub('', noun)}"
    else:
        anaphor = _ANAPHORS.get(opening) or ("they" if lead.agreement == "plural" else "it")
    return (
        first._replace(subject=lead.subject, agreement=lead.agreement, denied_subject=""),
        second._replace(subject=anaphor, agreement=lead.agreement, denied_subject=""),
    )
