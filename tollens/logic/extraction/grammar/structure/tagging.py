"""Mend the tags that a small tagger typically gets wrong: verbs for nouns, and names for words."""

from tollens.logic.extraction.cues import WORDS
from tollens.logic.extraction.lexicon import is_common, is_noun, singular, verb_forms, verb_lemma
from tollens.logic.extraction.words import (
    ADJECTIVES,
    DETERMINERS,
    FINITE,
    NOMINALS,
    NOUNS,
    SUBJECTS,
    VERBS,
    WH,
    Word,
    Words,
    lower_at,
    positions,
    skip_adverbs,
    skip_adverbs_back,
    tag_at,
)
from tollens.syntax.sentence import Token

_AUXILIARY_TAGS = {"is": "VBZ", "are": "VBP", "was": "VBD", "were": "VBD", "has": "VBZ"}
_DERIVED = ("ing", "ion", "ism", "ity", "ness", "ment", "ance", "ence", "ogy", "ship", "ware", "s")
_MENDABLE = FINITE | ADJECTIVES | {"VB", "NN", "NNS", "IN"}
_BEFORE_NOUNS = ("a", "an", "the", "every", "no")


def tag_of(token: Token) -> str:
    """The tag, with finiteness as the tree has it: the tagger and the parser often disagree."""
    if token.text in (",", ";"):
        return "," if token.text == "," else ":"
    clausal = token.tag in ("VB", "VBN") and token.dep in ("ROOT", "advcl", "relcl")
    if clausal and token.child("nsubj") and not token.child("aux", "auxpass"):
        return "VBP" if token.tag == "VB" else "VBD"
    if token.i == 0:
        return _opening_tag(token)
    if token.tag == "VBZ" and verb_lemma(token.lower) is None and _is_plural_noun(token.lower):
        return "NNS"
    if token.tag == "RB" and token.dep in ("nsubj", "nsubjpass") and not is_common(token.lower):
        return "NN"
    return _AUXILIARY_TAGS.get(token.lower, token.tag)


def _is_plural_noun(word: str) -> bool:
    return word.endswith(("tics", "ions", "ments", "ities")) and is_noun(word)


def _opening_tag(token: Token) -> str:
    """A capital at the start of a sentence says nothing of whether the word is a name."""
    plural = singular(token.lower) != token.lower
    if token.tag == "NNPS" and plural:
        return "NNS"
    if not token.text.istitle() or token.tag not in {"NN", "NNP", "VB", "UH", "RB"} | ADJECTIVES:
        return _AUXILIARY_TAGS.get(token.lower, token.tag)
    common = is_common(token.lower)
    if token.tag == "NNP":
        in_name = token.dep == "compound" and token.head.text[0].isupper()
        plain = token.dep == "compound" or token.lower.endswith(_DERIVED)
        if token.lower in WORDS["mass"] or (common and plain and not token.entity):
            return "NNP" if in_name else "NNS" if plural else "NN"
        return "NNP"
    unknown = not common and not token.lower.endswith((*_DERIVED, "one", "body"))
    return "NNP" if token.entity == "PERSON" or (unknown and token.dep in SUBJECTS) else token.tag


def retag_as_verb(word: Word) -> None:
    word.lemma = verb_lemma(word.lower) or word.lower
    if word.lower == word.lemma:
        word.tag = "VBP"
    else:
        word.tag = "VBZ" if word.lower == verb_forms(word.lemma).third else "VBD"


def could_be_finite(word: Word) -> bool:
    lemma = "be" if word.lower == "be" else verb_lemma(word.lower)
    if lemma is None or word.text != word.lower:
        return False
    forms = verb_forms(lemma)
    return word.lower in (lemma, forms.third, forms.past)


def could_be_participle(word: Word) -> bool:
    forms = verb_forms(word.lemma)
    return word.lower == forms.participle or forms.past == forms.participle


def mend_tags(words: Words) -> None:
    for i, word in enumerate(words):
        if len(word.text) == 1 and _is_letter_name(words, i):
            # Its `lower` keeps the capital, so that no rule takes it for the article.
            word.tag, word.lower, word.lemma = "NNP", word.text, word.text
        elif i > 0 and (word.tag in _MENDABLE or word.lower == "must"):
            _mend_by_previous(words, i)
    for i in range(len(words) - 2):
        if words[i + 1].tag == "CD" and (
            i == 0 or words[i - 1].plays("connective") or words[i - 1].tag == ","
        ):
            _mend_numbered(*words[i : i + 3])
    for i in positions(words[:-1], "and", "or", "nor"):
        _mend_pair(words, i)
    for i in positions(words, "that"):
        _mend_that(words, i)
    for i in positions(words, "who", "that"):
        _mend_relative(words, i)
    for i in positions(words[:-3], "whom", "that", "which"):
        # `The deans whom students respect are few`.
        subject, verb, main = words[i + 1 : i + 4]
        bare = subject.tag == "NNS" and verb.tag == "NN" and main.tag in FINITE
        if bare and words[i].tag in WH and verb_lemma(verb.lower) == verb.lower:
            retag_as_verb(verb)


def _is_letter_name(words: Words, i: int) -> bool:
    text = words[i].text
    if not "A" <= text <= "Z" or text == "I":
        return False
    if text != "A" or (i > 0 and words[i - 1].tag != ":"):
        return True
    return tag_at(words, i + 1) in {"CC", ",", "MD", "VBZ", "POS", "IN"} or (
        tag_at(words, i + 1) == "VBD" and words[i + 1].dep != "amod"
    )


def _mend_by_previous(words: Words, i: int) -> None:
    word, previous = words[i], words[skip_adverbs_back(words, i - 1)]
    following = tag_at(words, i + 1)
    supported = previous.tag == "MD" or (previous.lemma == "do" and words[i - 1].lower == "not")
    before_subject = previous.tag == "MD" and following in NOUNS
    if (
        word.tag == "VB"
        and word.dep in SUBJECTS
        and (before_subject or (following == "VBZ" and previous.tag != "TO"))
    ):
        word.tag = "NN"
    elif supported and word.tag in {"NN", "VBP", "IN"} | ADJECTIVES:
        inverted = word.tag != "VBP" and following in NOUNS | {"VB"} and word.dep != "ROOT"
        if verb_lemma(word.lower) == word.lower and not inverted:
            word.tag = "VB"
    elif word.tag == "NNS" and _opens_with_pronoun(words, i - 1) and could_be_finite(word):
        retag_as_verb(word)
    elif word.lower == "must" and previous.tag != "DT":
        word.tag = "MD"
    elif (
        word.tag == "VBZ"
        and word.text.istitle()
        and previous.tag == "NNP"
        and word.dep == "compound"
    ):
        word.tag, word.lemma = "NNPS", word.lower
    elif word.tag == "VBP" and (
        (previous.tag == "TO" and word.lower != "are") or _follows_then(words, i)
    ):
        word.tag = "VB"
    elif word.tag == "VBD" and word.lemma != "be" and _is_participle(words, i, previous):
        word.tag = "VBN"
    elif word.tag in FINITE - {"MD"} and word.lemma not in ("be", "have", "do"):
        determined = words[i - 1].lower in _BEFORE_NOUNS or words[i - 1].tag in ("PRP$", "POS")
        determined = determined or (lower_at(words, i - 2), previous.lower) == ("the", "only")
        modifies = word.dep in ("amod", "compound") and following in NOUNS
        if (
            determined
            or _is_subject_word(words, i)
            or (modifies and previous.tag in DETERMINERS | {"IN"})
        ):
            word.tag = {"VBZ": "NNS", "VBD": "VBN"}.get(word.tag, "NN")
            word.lemma = word.lower


def _follows_then(words: Words, i: int) -> bool:
    """As does the command in `if you buy tea, then buy milk`."""
    opens = (words[0].lower, lower_at(words, i - 2), words[i - 1].lower) == ("if", ",", "then")
    return opens and words[i].lemma != "be" and not any(w.tag in FINITE for w in words[i + 1 :])


def _opens_with_pronoun(words: Words, i: int) -> bool:
    """Whether this is a singular pronoun that can only be a subject."""
    opens = i == 0 or words[i - 1].lower in (",", "then", "if", "unless")
    return words[i].lower in ("he", "she") or (words[i].lower == "it" and opens)


def _is_subject_word(words: Words, i: int) -> bool:
    """As are `prices` in `then prices rise` and `tulip` in `all tulip trees are tall`."""
    if words[i].tag == "VBD":
        return False
    parsed = words[i].tag == "VBZ" and words[i].dep in ("nsubj", "nsubjpass")
    relative = words[i - 1].plays("relative") or words[i - 1].tag in WH - {"WRB"}
    if parsed and is_noun(words[i].lower) and not relative:
        return True
    if i == 1 and words[0].lower in ("all", "any", "each"):
        return tag_at(words, 2) in NOUNS and any(word.tag in FINITE for word in words[3:])
    return (
        words[i - 1].lower in ("if", "then", "unless", "whenever")
        and tag_at(words, i + 1) in FINITE
    )


def _mend_pair(words: Words, i: int) -> None:
    """In `he sings or dances` and `he neither sings nor dances`, both are verbs."""
    one, other = words[i - 1], words[i + 1]
    if i < 2 or other.tag not in ("NN", "NNS") or not could_be_finite(other):
        return
    announced = words[i - 2].lower in ("neither", "either")
    announced = announced and tag_at(words, i - 3) in NOMINALS | WH
    if other.tag == "NN":
        if announced and one.tag == "VBP":
            retag_as_verb(other)
        return
    if announced and one.tag == "NNS" and could_be_finite(one):
        retag_as_verb(one)
    if (
        one.tag == "VBZ"
        and one.lemma not in ("be", "have", "do")
        and tag_at(words, i + 2) not in FINITE
    ):
        retag_as_verb(other)


def _mend_numbered(noun: Word, number: Word, verb: Word) -> None:
    """Where a clause may start, `valve 2 opens` is a subject and its verb."""
    if noun.tag not in ("NN", "NNP", "VB", "VBP") or not number.text.isdigit():
        return
    if (
        verb.tag == "NNS"
        and could_be_finite(verb)
        and (
            noun.tag in NOUNS
            or noun.dep != "conj"
            or verb_lemma(verb.lower) in WORDS["intransitive"]
        )
    ):
        retag_as_verb(verb)
    if verb.tag in FINITE and noun.tag in VERBS:
        noun.tag, noun.lemma = "NN", noun.lower


def _is_participle(words: Words, i: int, previous: Word) -> bool:
    """After `has`, `is` or `if`, and in `all invited are` or `books printed by hand are`."""
    if previous.lemma in ("be", "have") or previous.lower in ("if", "unless", "when", "once"):
        return True
    if not could_be_participle(words[i]):
        return False
    headless = words[i - 1].lower == "so" and previous.tag in NOUNS
    headless = headless or (i == 1 and previous.lower in ("all", "those"))
    reduced = headless or (previous.tag in NOUNS and lower_at(words, i + 1) == "by")
    return reduced and any(word.tag in FINITE - {"VBD"} for word in words[i + 1 :])


def _mend_that(words: Words, i: int) -> None:
    word, after = words[i], words[i + 1 : i + 3]
    if tag_at(after, 0) == "NN" and lower_at(words, i - 1) in (",", "then"):
        # `If a firm grows, that firm hires`.
        if any(each.lower == after[0].lower for each in words[:i]):
            word.tag, word.dep = "DT", "det"
    elif word.dep == "dobj" and tag_at(words, i - 1) in VERBS | {"PRP"}:
        word.tag = "DT"
    elif words[0].lower == "if" and positions(words, ",") == [i + 1]:
        # `If she believes that, she is wrong`.
        word.tag, word.dep = "DT", "dobj"
    elif lower_at(after, 0) == "one" and tag_at(after, 1) == "NN" and _is_only_a_verb(after[1]):
        # `Requires that one respond`.
        retag_as_verb(after[1])


def _is_only_a_verb(word: Word) -> bool:
    return could_be_finite(word) and not is_noun(word.lower)


def _mend_relative(words: Words, i: int) -> None:
    """A relative pronoun that is followed by no subject is followed by its verb."""
    word, after = words[i], skip_adverbs(words, i + 1)
    if word.lower == "that" and tag_at(words, after) in FINITE and i > 0:
        before = words[i - 1]
        stranded = before.tag == "IN" and tag_at(words, i - 2) in FINITE
        if before.tag in NOUNS or before.lower in ("all", "those") or stranded:
            word.tag = "WDT"
    if tag_at(words, after) not in ("NN", "NNS", "VB", "VBN", "IN", "JJ"):
        return
    following = tag_at(words, skip_adverbs(words, after + 1))
    own_verb = following in FINITE | NOUNS and any(each.tag in FINITE for each in words[after:])
    headless = word.lower == "that" and lower_at(words, i - 1) == "all" and i == 1
    relative = word.lower == "who" or (word.tag == "WDT" and not own_verb)
    if (relative or (headless and words[after].tag == "NNS")) and could_be_finite(words[after]):
        retag_as_verb(words[after])
        word.tag = "WP" if word.lower == "who" else "WDT"
