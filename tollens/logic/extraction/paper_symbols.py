"""The `paper` extractor's symbols: verb and noun phrases, with their negation taken out."""

from typing import NamedTuple

from tollens.logic.extraction.lexicon import article, singular
from tollens.logic.extraction.overlap import content
from tollens.logic.extraction.words import FINITE
from tollens.logic.symbols import Agreement, Clause, Form, Mention, Span, Tense
from tollens.syntax.sentence import Token

# Appendix A's negative words, each with what stands in its place in a positive subject.
NEGATIVES = {
    "not": "",
    "n't": "",
    "unable": "able",
    "no": "some",
    "few": "many",
    "little": "much",
    "neither": "either",
    "none of": "some of",
}
PEOPLE = {"everyone", "everybody", "anyone", "anybody", "someone", "one", "those", "people"}
UNIVERSALS = {"all", "every", "each", "any"}
MODALS = {"ca": "can", "wo": "will", "'ll": "will", "sha": "shall", "'d": "would"}
PRONOUN_AGREEMENT: dict[str, Agreement] = {
    "i": "first",
    **dict.fromkeys(("you", "we", "they", "these", "those"), "plural"),
}


class Word(NamedTuple):
    """A token, spelled as it is in the symbol."""

    text: str
    token: Token


class Positive(NamedTuple):
    words: list[Word]
    negator: Span | None


def may_be_verb(token: Token) -> bool:
    """A verb phrase's first such word is its verb, even where the tagger took it for a noun."""
    is_content = token.pos in ("VERB", "AUX", "NOUN", "PROPN", "ADJ", "ADP")
    return is_content and not _goes_with_negation(token)


def verb_symbol(subject: list[Token], predicate: list[Token]) -> Mention:
    """The verb phrase is the symbol. Its subject serves only to put it into words again."""
    quantifier = _quantifier(subject)
    words = _positive(subject, replace=True).words if quantifier else _words(subject)
    mention = _predicate(predicate, _spell(words).replace("some one", "someone") or "it", subject)
    if quantifier and not mention.negated:
        mention.clause = mention.clause._replace(denied_subject=_spell(_words(subject)))
        mention.negated, mention.negator_span = True, quantifier
    return mention


def noun_symbol(tokens: list[Token]) -> Mention:
    words, negator = _positive(tokens)
    clause = Clause("there", "be", _spell(words), agreement=_agreement(tokens), auxiliary=True)
    return _mention(tokens, _without_determiners(words), negator, clause, "noun")


def subject_symbol(subject: list[Token], predicate: list[Token]) -> tuple[Mention, Mention]:
    """Both sides of an active clause. As in Figure 4, `no golfer` denies the predicate."""
    quantifier = _quantifier(subject)
    is_person = any(t.lower in PEOPLE or t.entity == "PERSON" for t in _base(subject))
    variable = "someone" if is_person else "something"
    consequence = _predicate(predicate, variable, [])
    consequence.negated ^= quantifier is not None
    if modifier := _modifier(subject):
        condition = _predicate(modifier, variable, [])
    else:
        words, negator = _positive(subject)
        clause = Clause(variable, "be", _as_complement(words, subject), auxiliary=True)
        text = _without_determiners(words)
        condition = _mention(subject, text, None if quantifier else negator, clause, "noun")
    for mention in (condition, consequence):
        mention.clause = mention.clause._replace(variable=True)
    return condition, consequence


def _predicate(tokens: list[Token], subject: str, subject_tokens: list[Token]) -> Mention:
    words, negator = _positive(tokens)
    at = next(i for i, word in enumerate(words) if may_be_verb(word.token))
    first = words[at].token
    adverbs, rest = [w for w in words[:at] if w.token.tag != "TO"], words[at + 1 :]
    following = next((w for w in rest if not w.token.tag.startswith("RB")), None)
    helps = following is not None and following.token.tag.startswith("VB")
    tense: Tense = "past" if first.tag == "VBD" else "present"
    verb, auxiliary = first.lemma.lower(), first.lemma == "be" or (helps and first.lemma == "have")
    if first.tag == "MD":
        verb, tense, auxiliary = MODALS.get(words[at].text, words[at].text), "modal", True
    elif first.tag in ("VBG", "VBN") and not (subject_tokens or auxiliary):
        verb, auxiliary, rest = "be", True, words[at:]
    elif verb == "do" and following and helps:
        split = rest.index(following)
        verb, adverbs, rest = following.token.lemma, adverbs + rest[:split], rest[split + 1 :]
    if auxiliary:
        adverbs, rest = [], adverbs + rest
    agreement = _agreement(subject_tokens)
    clause = Clause(subject, verb, _spell(rest), tense, agreement, auxiliary, _spell(adverbs))
    mention = _mention(tokens, _without_auxiliaries(words), negator, clause, "phrase")
    if first.tag in FINITE:
        mention.form, mention.verb_span = "predicate", Span(first.start, first.end)
    return mention


def _mention(
    tokens: list[Token], words: list[Word], negator: Span | None, clause: Clause, form: Form
) -> Mention:
    span = Span(tokens[0].start, tokens[-1].end)
    return Mention(_spell(words), bool(negator), span, clause, form=form, negator_span=negator)


def _words(tokens: list[Token]) -> list[Word]:
    def spelled(token: Token) -> str:
        is_capitalized = token.text.istitle() and token.pos != "PROPN"
        is_capitalized &= len(token.text) > 1 or token.dep == "det"
        text = token.lower if is_capitalized and token is tokens[0] else token.text
        return text.replace("’", "'")

    return [Word(spelled(token), token) for token in tokens]


def _goes_with_negation(token: Token) -> bool:
    return token.lower.replace("’", "'") in (*NEGATIVES, "none", "of", "at", "all")


def _negative(words: list[Word], at: int) -> str | None:
    one, two = (" ".join(word.text.lower() for word in words[at : at + n]) for n in (1, 2))
    return one if one in NEGATIVES else two if two in NEGATIVES else None


def _quantifier(subject: list[Token]) -> Span | None:
    """The negative word that opens a subject."""
    negative = _negative(_words(subject), 0)
    return Span(subject[0].start, subject[negative.count(" ")].end) if negative else None


def _positive(tokens: list[Token], *, replace: bool = False) -> Positive:
    """Take out the first negative word, and the words that go with it (Algorithm 1, line 5)."""
    words = _words(tokens)
    for at in range(len(words)):
        if negative := _negative(words, at):
            end = at + len(negative.split())
            span = Span(tokens[at].start, tokens[end - 1].end)
            kept = NEGATIVES[negative] if replace or negative == "unable" else ""
            rest = [w._replace(text="or") if w.text == "nor" else w for w in words[end:]]
            if [word.text for word in rest[-2:]] == ["at", "all"]:
                del rest[-2:]
            return Positive([*words[:at], *([Word(kept, tokens[at])] if kept else []), *rest], span)
    return Positive(words, None)


def _without_auxiliaries(words: list[Word]) -> list[Word]:
    """`will have been running` is `running`. A copula or a passive's `be` stays."""
    kept = []
    for at, word in enumerate(words):
        token = word.token
        following = next((w.token.tag for w in words[at + 1 :] if w.token.tag != "RB"), "")
        helps = {"do": "VB", "have": "VBN", "be": "VBG"}.get(token.lemma) == following
        if token.tag == "RB":
            kept.append(word)
        elif not (helps or (token.tag in ("MD", "TO") and following)):
            return kept + words[at:]
    return kept


def _without_determiners(words: list[Word]) -> list[Word]:
    first = next((at for at, word in enumerate(words) if word.token.pos != "DET"), 0)
    return words[first:]


def _modifier(subject: list[Token]) -> list[Token]:
    """Of `everyone sitting here` or `those who sit here`, the verb phrase."""
    for at, token in enumerate(subject[1:], 1):
        if token.tag == "VBG" or (token.pos in ("VERB", "AUX") and subject[at - 1].tag[:1] == "W"):
            said = content(" ".join(t.text for t in subject[:at] if t.lower not in PEOPLE))
            is_bare = said <= {"no", "none"} and subject[at - 1].pos != "DET"
            return subject[at:] if is_bare and token.pos in ("VERB", "AUX") else []
    return []


def _base(tokens: list[Token]) -> list[Token]:
    """The tokens up to the noun phrase's head."""
    inside = {token.i for token in tokens}
    heads = (n for n, t in enumerate(tokens, 1) if t.head is t or t.head.i not in inside)
    return tokens[: next(heads, 0)]


def _agreement(subject: list[Token]) -> Agreement:
    if not (base := _base(subject)):
        return "singular"
    head = base[-1]
    joined = any(child.lower == "and" for child in head.children)
    is_plural = joined or head.tag in ("NNS", "NNPS") or head.head.tag == "VBP"
    return PRONOUN_AGREEMENT.get(head.lower, "plural" if is_plural else "singular")


def _as_complement(words: list[Word], tokens: list[Token]) -> str:
    """What follows `something is`: `all cats` gives `a cat`, and `the cats` `one of the cats`."""
    head = _base(tokens)[-1]
    if words and words[0].text in UNIVERSALS:
        words = words[2:] if head is words[0].token else words[1:]
    is_bare = bool(words) and words[0].token.tag not in ("DT", "PRP$", "CD", "NNP", "PRP")
    is_joined = any(child.lower == "and" for child in head.children)
    if is_bare and not is_joined and (head.tag == "NNS" or words[0].token is not tokens[0]):
        text = _spell([w._replace(text=singular(w.text)) if w.token is head else w for w in words])
        return f"{article(text)} {text}"
    return f"one of {_spell(words)}" if _agreement(tokens) == "plural" else _spell(words)


def _spell(words: list[Word]) -> str:
    pieces, end = [], None
    for text, token in words:
        text = {"n't": "not", **MODALS}.get(text, text) if token.tag in ("MD", "RB") else text
        touches = end in (None, token.start) and (end is None or text != "not")
        pieces.append(text if touches or token.tag == "," else f" {text}")
        end = token.end
    return "".join(pieces).strip()
