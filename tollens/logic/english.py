"""Implications as If-Then sentences (the paper's Table 1, with the grammar filled in)."""

import re
from itertools import pairwise, takewhile

from tollens.logic.extraction.cues import WORDS
from tollens.logic.extraction.lexicon import article, singular, verb_forms, verb_lemma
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
# "May not come" and "not only sings" are no denials of "may come" and "only sings".
_OUTSCOPE_NOT = re.compile(
    r"(?:may|might|must|probably|possibly|perhaps|presumably|apparently|evidently|sometimes|simply"
    r"|merely|only|just|not|no|none|nothing|nobody|nowhere|never|neither|hardly|rarely|seldom"
    r"|at least|almost|(?:most |very )?likely(?! to\b| that\b| (?:for|in)\b))\b"
)
# "Both do not agree" denies more than that both agree.
_COUNTED = re.compile(r"(?:both|\d+)\b")
# The lexicon has these as verbs of their own, or not at all.
_PARTICIPLES = ("been", "found", "bound", "ground", "wound", "got", "gotten")
_ADVERB = re.compile(
    r"\w+ly|soon|still|always|never|often|sometimes|ever|now|already|just|even|first|also"
    r"|thereby|instead|later|almost|very|most|more|further|better|best|well"
)
# After these, `always` is no mere emphasis.
_DEGREES = ("almost", "nearly", "most", "very")
# What follows "there is", if "no" can stand in front of it or replace its article.
_COUNTABLE = re.compile(
    r"(?:an?|the|any|some) (?!few\b|lot\b)|(?!\w+'s |(?:this|these|that|those|its|their|his"
    r"|her|our|your|my|many|much|more|less|enough|all|at|about|one|two|three|several|few|little"
    r"|some\w+|(?:any|every)(?:thing|one|body)|\d+)\b)"
)
_DEFINITE = re.compile(r"(?:\w+'s|this|these|that|those|its|their|his|her|our|your|my) ")
_ITS = {"their": "its", "themselves": "itself"}
_THEIR = re.compile(rf"\b(?:{'|'.join(_ITS)})\b")
_AFTER_NOUN = re.compile(
    r" (?:of|in|on|at|for|from|with|to|by|that|who|which|whose|whom|as|under|about)\b.*"
)


def if_then(condition: Literal, result: Literal, logic: Logic) -> str:
    first, second = _clause(condition, logic), _clause(result, logic)
    if first.verb == "would" and second.tense == "past":
        # The past of "if it rained, the river would rise" is a mood, and not a time.
        second = second._replace(tense="present")
    first = _without_modal(first)
    if second.verb == "must" and result.negated:
        second = _without_modal(second)
    if first.variable and second.variable:
        first, second = _bound(first, second)
    elif second.variable:
        second = _of_all(second)
    elif _repeats_plural(first, second) and not (condition.negated and first.denied_subject):
        second = second._replace(subject="they")
    else:
        first, second = _introduced(first, second)
    return _sentence(f"if {_say(first, condition.negated)}, then {_say(second, result.negated)}")


def statement(literal: Literal, logic: Logic) -> str:
    return _sentence(_say(_clause(literal, logic), literal.negated))


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."


def _clause(literal: Literal, logic: Logic) -> Clause:
    """The denial of "always wins" is "does not win", where `always` only adds emphasis."""
    clause = logic.symbols[literal.symbol].clause
    if not literal.negated:
        return clause._replace(denied_verb="")
    opening = _adverbs(f"{clause.adverb} {clause.rest}")[0]
    if clause.compound or any(
        a in _DEGREES and b in WORDS["emphasis"] for a, b in pairwise(opening)
    ):
        return clause._replace(compound=True)

    def plain(text: str) -> str:
        adverbs, rest = _adverbs(text)
        kept = [word for word in adverbs if not _is_emphasis(word, literal.symbol, logic)]
        return " ".join(kept + rest)

    return clause._replace(
        adverb=plain(clause.adverb), rest=plain(clause.rest), denied_rest=plain(clause.denied_rest)
    )


def _is_emphasis(word: str, symbol: int, logic: Logic) -> bool:
    sides = (side for each in logic.implications for side in (each.condition, each.consequence))
    return word in WORDS["emphasis"] and not any(
        side.symbol == symbol and word in side.key.split() for side in sides
    )


def _adverbs(text: str) -> tuple[list[str], list[str]]:
    """The adverbs that open the text, and its other words."""
    words = text.split()
    count = len(list(takewhile(_is_adverb, pairwise([*words, ""]))))
    return words[:count], words[count:]


def _is_adverb(pair: tuple[str, str]) -> bool:
    """`further` is one in "will further reduce", and not in "will further the cause"."""
    word, following = pair
    if not _ADVERB.fullmatch(word):
        return False
    is_verb = verb_lemma(word) is not None and word != "still"
    return not is_verb or (not word.endswith("ly") and _is_bare_verb(following))


def _is_bare_verb(word: str) -> bool:
    return word in ("be", verb_lemma(word))


def _say(clause: Clause, negated: bool) -> str:
    if not negated:
        return affirm(clause)
    if clause.compound or clause.denied_subject or clause.denied_verb:
        return deny(clause)
    is_existential = (clause.subject, clause.verb) == ("there", "be")
    if _resists_not(clause) or (is_existential and _DEFINITE.match(clause.rest)):
        return deny(clause._replace(compound=True))
    if is_existential and (determiner := _COUNTABLE.match(clause.rest)):
        noun = re.sub("^such an? ", "such ", clause.rest[determiner.end() :])
        return affirm(clause._replace(rest=f"no {noun}"))
    return deny(clause)


def _resists_not(clause: Clause) -> bool:
    """Whether `not` at the verb would deny something other than the clause."""
    after_not = (clause.denied_rest or clause.rest) if clause.auxiliary else clause.adverb
    adverbs = _adverbs(after_not)[0]
    openings = (after_not.split(" ", n)[-1] for n in range(max(len(adverbs), 1)))
    return bool(_COUNTED.match(clause.subject)) or any(
        map(_OUTSCOPE_NOT.match, (clause.verb, *openings))
    )


def _without_modal(clause: Clause) -> Clause:
    """English says "if it rains" for "if it will rain"."""
    adverbs, words = _adverbs(clause.rest)
    if clause.verb not in WORDS["future"] or not words or clause.denied_verb:
        return clause
    verb, *rest = words
    # A second bare verb, as in "will stop and leave", would have to change too.
    shared = any(a in ("and", "or") and b == verb_lemma(b) for a, b in pairwise(rest))
    if not _is_bare_verb(verb) or (shared and clause.agreement == "singular"):
        return clause
    denied = clause.denied_rest.partition(f"{verb} ")[2].split()
    is_auxiliary = verb == "be" or (verb == "have" and _opens_with_participle(rest))
    moved = adverbs if is_auxiliary else []
    return clause._replace(
        verb=verb,
        tense="present",
        auxiliary=is_auxiliary,
        adverb="" if is_auxiliary else " ".join(adverbs),
        rest=" ".join(moved + rest),
        denied_rest=" ".join(moved + denied) if denied else "",
    )


def _opens_with_participle(words: list[str]) -> bool:
    word = next(iter(_adverbs(" ".join(words))[1]), "")
    lemma = verb_lemma(word)
    return word in _PARTICIPLES or (lemma is not None and verb_forms(lemma).participle == word)


def _repeats_plural(first: Clause, second: Clause) -> bool:
    is_plain = not (second.compound or second.denied_subject or " and " in second.subject)
    is_noun = second.subject not in ("we", "you", "there")
    return is_plain and is_noun and (second.subject, second.agreement) == (first.subject, "plural")


def _bound(first: Clause, second: Clause) -> tuple[Clause, Clause]:
    """Give both clauses one subject, which the first brings in and the second refers to."""
    order = list(_ANAPHORS)
    lead = min(first, second, key=lambda c: order.index(c.subject) if c.subject in order else -1)
    subject = lead.subject
    if subject == "someone" and "a person" in (first.rest, second.rest):
        subject = "something"
    opening, _, noun = subject.partition(" ")
    if opening in ("a", "an"):
        anaphor = f"the {_AFTER_NOUN.sub('', noun)}"
    else:
        anaphor = _ANAPHORS.get(opening) or ("they" if lead.agreement == "plural" else "it")
    if anaphor == "it":
        first, second = _owned_by_one(first), _owned_by_one(second)
    return (
        first._replace(subject=subject, agreement=lead.agreement, denied_subject=""),
        second._replace(subject=anaphor, agreement=lead.agreement, denied_subject=""),
    )


def _of_all(clause: Clause) -> Clause:
    """A variable that only the result has stands for everything, which "someone" would not."""
    if clause.subject == "something":
        return clause._replace(subject="everything", denied_subject="nothing")
    return clause._replace(subject="one") if clause.subject == "someone" else clause


def _owned_by_one(clause: Clause) -> Clause:
    """ "Snakes shed their skin" is about something that sheds its skin."""
    before = _THEIR.split(clause.rest)[0]
    if any(singular(word) != word or word == "those" for word in before.split()):
        return clause
    rest, denied = (
        _THEIR.sub(lambda word: _ITS[word[0]], text) for text in (clause.rest, clause.denied_rest)
    )
    return clause._replace(rest=rest, denied_rest=denied)


def _introduced(first: Clause, second: Clause) -> tuple[Clause, Clause]:
    """Where "the firm" has come to stand before "a firm", the articles change places."""
    opening, _, noun = second.subject.partition(" ")
    if opening not in ("a", "an") or second.denied_subject or first.denied_subject:
        return first, second
    head = _AFTER_NOUN.sub("", noun).rpartition(" ")[2]
    definite = re.compile(rf"\b(?:the|that|this) (?={re.escape(head)}\b)")
    subject, count = definite.subn(f"{article(head)} ", first.subject, count=1)
    if not count:
        return first, second
    return first._replace(subject=subject), second._replace(subject=f"the {noun}")
