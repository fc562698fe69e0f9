"""Small changes to a sentence's own words, which leave the rest as its author wrote it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tollens.logic.extraction.cues import CONTRACTIONS, WORDS
from tollens.logic.extraction.lexicon import conjugate
from tollens.logic.extraction.words import FINITE, NAMES, PLURALS, SUBJECTS
from tollens.logic.symbols import Agreement, Implication, Mention, Span, Tense
from tollens.syntax.sentence import Sentence, Token
from tollens.syntax.splitting import lead_in

# What to write in place of each token. An empty string deletes it.
Changes = dict[Token, str]

_AUXILIARIES = ("aux", "auxpass")
_HEDGES = frozenset(("may", "might", "probably", "likely", "perhaps", "possibly", "presumably"))
_LOOSE = (*SUBJECTS, "mark", "advmod", "advcl", "ccomp", "cc", "conj", "dep", "det", "predet")


class Edit(NamedTuple):
    """A sentence rewritten. `weight` is its chance against the passage's other edits."""

    operation: str
    sentence: Sentence
    after: str
    weight: float


@dataclass
class Statement:
    """The implications that one construction states, and those of the rest of its sentence."""

    sentence: Sentence
    implications: list[Implication]
    others: list[Implication]

    @cached_property
    def cue(self) -> list[Token]:
        return within(self.sentence, self.implications[0].cue_span)

    def phrase(self, mention: Mention) -> Phrase:
        phrase = Phrase(within(self.sentence, mention.span), mention)
        if phrase.tokens and mention.form == "predicate" and not mention.clause.variable:
            # The paper's symbols are verb phrases, which are edited along with their subjects.
            subject = phrase.head.child(*SUBJECTS)
            if subject and (words := subject.subtree())[-1].i + 1 == phrase.tokens[0].i:
                return Phrase(words + phrase.tokens, mention)
        return phrase

    def edit(self, operation: str, changes: Changes, weight: float = 1) -> Edit:
        return Edit(operation, self.sentence, rewrite(self.sentence, changes), weight)


@dataclass
class Phrase:
    """The words of a mention, and the verb group among them."""

    tokens: list[Token]
    mention: Mention

    @cached_property
    def head(self) -> Token:
        inside = set(self.tokens)
        tops = [t for t in self.tokens if t.head not in inside or t.head is t]
        return max(tops, key=lambda top: len(inside.intersection(top.subtree())))

    @cached_property
    def verbs(self) -> list[Token]:
        """From the finite verb to the main one. Empty if the phrase has no finite verb."""
        if not self.tokens:
            return []
        verbs = [*(t for t in self.head.children_by(*_AUXILIARIES) if t.i < self.head.i), self.head]
        return verbs if verbs[0].tag in FINITE and verbs[0] in self.tokens else []

    @cached_property
    def subject(self) -> Token | None:
        return next((t for t in self.head.children_by(*SUBJECTS) if t in self.tokens), None)

    @cached_property
    def negator(self) -> Token | None:
        """`not` or `never` in the verb group."""
        found = (t for verb in self.verbs for t in verb.children_by("neg"))
        return next((token for token in found if token in self.tokens), None)

    @cached_property
    def predicate(self) -> list[Token]:
        """From the finite verb on, with the adverbs just before it."""
        start = self.tokens.index(self.verbs[0])
        while start and self.tokens[start - 1].dep in ("advmod", "neg"):
            if self.tokens[start - 1].head not in self.verbs:
                break
            start -= 1
        return self.tokens[start:]

    @cached_property
    def is_whole(self) -> bool:
        """Whether it can move without leaving an object, a modifier or a second verb behind."""
        inside = set(self.tokens)
        if "CC" in (self.tokens[0].tag, self.tokens[-1].tag):
            return False
        return all(verb in inside for verb in self.joined) and all(
            child in inside or child.dep == "punct" or (token is self.head and child.dep in _LOOSE)
            for token in self.tokens
            for child in token.children
        )

    @cached_property
    def joined(self) -> list[Token]:
        """The further verbs that share its subject, as `leaves` in "it stops and leaves"."""
        found = [self.head]
        for verb in found:
            found += [t for t in verb.children_by("conj") if not t.child(*SUBJECTS)]
        return [token for token in found[1:] if token.pos in ("VERB", "AUX")]

    @property
    def is_hedged(self) -> bool:
        """As "it may rain" is, which takes no `not` and makes no condition."""
        words = (t for verb in self.verbs for t in verb.children_by("aux", "advmod"))
        return any(token.lower in _HEDGES for token in words)

    @property
    def tense(self) -> Tense:
        finite = self.verbs[0]
        return "past" if finite.tag == "VBD" or spelled_out(finite) == "would" else "present"

    @cached_property
    def agreement(self) -> Agreement:
        finite, subject = self.verbs[0], self.head.child(*SUBJECTS)
        if subject and subject.lower == "i":
            return "first"
        if finite.tag in ("VBZ", "VBP") or finite.lower in ("was", "were"):
            return "singular" if finite.tag == "VBZ" or finite.lower == "was" else "plural"
        if subject is None:
            return self.mention.clause.agreement
        if subject.lower in WORDS["relative"] and self.head.dep == "relcl":
            subject = self.head.head
        elif subject.dep == "expl":
            subject = self.head.child("attr") or subject
        return "plural" if is_plural(subject) else "singular"

    def finite(self, lemma: str) -> str:
        """Another verb in the form of its finite one."""
        is_subjunctive = lemma == "be" and spelled_out(self.verbs[0]) == "would"
        return "were" if is_subjunctive else conjugate(lemma, self.tense, self.agreement)

    def without_support(self) -> Changes:
        """Drop the first auxiliary, as in "does stop" to "stops" and "will be" to "is"."""
        shared = [t for t in self.joined if t.tag == "VB" and not t.child(*_AUXILIARIES)]
        first, second = self.verbs[:2]
        changes = {t: self.finite(t.lemma) for t in (second, *shared)}
        # An adverb stands before a main verb, and after an auxiliary.
        if second.lemma == "be" or self.verbs[2:]:
            return changes | {first: changes[second], second: ""}
        return changes | {first: ""}


def is_plural(noun: Token) -> bool:
    pronouns = ("they", "we", "you", "these", "those", "both", "many", "few", "most", "some", "all")
    joiner = noun.child("cc")
    return noun.tag in PLURALS or noun.lower in pronouns or bool(joiner and joiner.lower == "and")


def spelled_out(auxiliary: Token) -> str:
    word = auxiliary.lower.replace("’", "'")
    if word == "'s":
        return "is" if auxiliary.lemma == "be" else "has"
    return CONTRACTIONS.get(word, word)


def within(sentence: Sentence, span: Span | None) -> list[Token]:
    return [t for t in sentence.tokens if span and span.start <= t.start and t.end <= span.end]


def replaced(tokens: Sequence[Token], text: str) -> Changes:
    return dict.fromkeys(tokens, "") | {tokens[0]: text}


def opening(sentence: Sentence) -> Token:
    """The first word, after any speaker's name."""
    start = sentence.start + lead_in(sentence.text)
    words = (t for t in sentence.tokens if t.start >= start and t.text[0].isalnum())
    return next(words, sentence.tokens[0])


def write(tokens: Sequence[Token], changes: Changes) -> str:
    """The tokens with their changes, and their own spacing."""
    pieces: list[str] = []
    end, spaced = tokens[0].start, False
    for token in tokens:
        text = changes.get(token, token.text)
        is_contraction = token.text[0] in "'’" and token.pos in ("AUX", "VERB")
        spaced |= token.start != end or (is_contraction and token in changes)
        end = token.end
        if text:
            pieces.append(f" {text}" if spaced and pieces and text[0] not in ",.;:" else text)
            spaced = False
    return "".join(pieces)


def uncapitalized(sentence: Sentence) -> Changes:
    """The sentence's first word as it would stand further on."""
    word = opening(sentence)
    keeps = word.tag in NAMES or word.text == "I" or word.text[1:] != word.lower[1:]
    is_letter = len(word.text) == 1 and word.tag != "DT"
    return {} if keeps or is_letter or word.entity in ("NORP", "PERSON") else {word: word.lower}


def rewrite(sentence: Sentence, changes: Changes) -> str:
    first = opening(sentence)
    body = write(sentence.tokens[first.i :], changes)
    if first.text[0].isupper():
        body = body[:1].upper() + body[1:]
    return sentence.text[: first.start - sentence.start] + body
