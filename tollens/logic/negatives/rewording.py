"""Other ways to say the same: an implication's contrapositive, or a synonym for its cue."""

from collections.abc import Iterator

from tollens.logic.english import if_then
from tollens.logic.extraction.cues import WORDS
from tollens.logic.extraction.words import SUBJECTS
from tollens.logic.negatives.reversing import cue_denies_one_side, points_back, swap
from tollens.logic.negatives.surface import Edit, Phrase, Statement, opening, replaced, within
from tollens.logic.relevance import content_words
from tollens.logic.symbols import Logic
from tollens.syntax.sentence import Sentence, Token, spell

SWAPPING, RESTATING, RENAMING = 5.0, 1.0, 0.05

_SYNONYMS = {
    "if": "in the event that",
    "only if": "only in the event that",
    "provided that": "if",
    "as long as": "so long as",
    "whenever": "every time",
    "when": "whenever",
    "unless": "except if",
    "because": "since",
    "since": "because",
    "because of": "owing to",
    "due to": "owing to",
    "so": "and therefore",
    "thus": "therefore",
    "therefore": "thus",
    "hence": "thus",
    "every": "each",
    "each": "every",
    "anyone": "everyone",
    "everyone": "everybody",
    "no one": "nobody",
}


def rewordings(statement: Statement, logic: Logic) -> Iterator[Edit]:
    if synonym := _synonym(statement):
        yield statement.edit("synonym", replaced(statement.cue, synonym), RENAMING)
    stated, *more = statement.implications
    # "B because A" asserts both sides, and "birds fly" has exceptions: neither contraposes.
    if more or statement.others or stated.kind != "strict" or stated.cue == "name":
        return
    # "B unless not A" would be right, and hard to read.
    is_swappable = stated.cue != "otherwise" and not statement.phrase(stated.consequence).negator
    if is_swappable and cue_denies_one_side(statement) and (changes := swap(statement)):
        yield statement.edit("contrapose", changes, SWAPPING)
    if not _can_come_first(statement.phrase(stated.consequence)):
        return
    condition, result = stated.literals
    tokens = within(statement.sentence, stated.span)
    text = if_then(~result, ~condition, logic)
    if tokens and _is_whole(tokens, statement.sentence) and _same_words(text, tokens, statement):
        changes = replaced(tokens, "if" + text.removeprefix("If").removesuffix("."))
        yield statement.edit("contrapose", changes, RESTATING)


def _synonym(statement: Statement) -> str:
    cue, tokens = statement.cue, statement.sentence.tokens
    synonym = _SYNONYMS.get(spell(cue).lower(), "")
    if synonym == "since" and cue[0].i:
        return "" if _qualifies_a_reason(tokens[cue[0].i - 1]) else synonym
    if synonym.endswith((" that", " if", "time")):
        # "If eaten fresh" has no clause for them, and "if that is so" would say `that` twice.
        following = tokens[cue[-1].i + 1 : cue[-1].i + 2]
        if not cue[-1].head.child(*SUBJECTS) or any(t.lower == "that" for t in following):
            return ""
    return synonym


def _qualifies_a_reason(word: Token) -> bool:
    """ "Simply because", "in part because" and "this is because" take no `since`."""
    return word.pos in ("ADV", "AUX") or word.lower in ("not", "part")


def _can_come_first(result: Phrase) -> bool:
    """Whether it makes a condition, with no word that leans on the clause before it."""
    others = [t for t in result.tokens if t.dep != "poss" and t is not result.subject]
    return not (result.is_hedged or points_back(others, pronouns=True))


def _is_whole(tokens: list[Token], sentence: Sentence) -> bool:
    before = sentence.tokens[opening(sentence).i : tokens[0].i]
    is_first = all(token.lower in WORDS["discourse"] or token.pos == "PUNCT" for token in before)
    return is_first and len(sentence.tokens) - tokens[-1].i <= 2


def _same_words(text: str, tokens: list[Token], statement: Statement) -> bool:
    """Whether restating it lost no word of substance and brought in none."""
    optional = content_words(f"person {spell(statement.cue)}")
    return content_words(text) - optional == content_words(spell(tokens)) - optional
