"""Where a coordination of clauses, verbs or phrases may be cut."""

from typing import Literal, NamedTuple

from tollens.logic.extraction.cues import WORDS
from tollens.logic.extraction.grammar.structure.asides import after_joint
from tollens.logic.extraction.grammar.structure.boundaries import is_clause, starts_subject
from tollens.logic.extraction.grammar.structure.tagging import could_be_finite, retag_as_verb
from tollens.logic.extraction.grammar.structure.verbs import (
    agrees,
    finite_verbs,
    lexical_verb,
    main_verb,
)
from tollens.logic.extraction.lexicon import is_noun, verb_lemma
from tollens.logic.extraction.words import (
    ADJECTIVES,
    ADVERBS,
    DETERMINERS,
    FINITE,
    NAMES,
    NOMINALS,
    NONFINITE,
    NOUNS,
    PLURALS,
    PREPOSITIONS,
    VERBS,
    WH,
    Word,
    Words,
    cue_at,
    find_cues,
    lower_at,
    positions,
    skip_adverbs,
    tag_at,
    trim,
)

MAX_CONJUNCTS = 12
_CONNECTIVES = ("and", "or", "nor", "but", "and/or")
_NUMBERS = {2: "two", 3: "three", 4: "four"}
_OPENERS = ("either", "both", "neither")
_SIMPLE = NOMINALS | ADJECTIVES | ADVERBS | DETERMINERS | {"POS", "VBN", "VBG", "SYM", "$"}


class Conjuncts(NamedTuple):
    connective: Literal["and", "or"]
    parts: list[Words]
    denied: bool = False  # by `neither ... nor`


def _pieces(words: Words, cuts: list[int]) -> list[Words]:
    bounds = zip([-1, *cuts], [*cuts, len(words)], strict=True)
    return [part for start, end in bounds if (part := trim(words[start + 1 : end]))]


def _cut(words: Words, cuts: list[int]) -> Conjuncts | None:
    """Cut at commas and conjunctions. With mixed conjunctions, only the last kind is cut."""
    marks = [i for i in cuts if words[i].lower != ","]
    if not marks:
        return None
    marks = [i for i in marks if words[i - 1].lower == ","] or marks
    disjunctive = "or" in words[marks[-1]].lower
    cuts = [
        i
        for i in cuts
        if i <= marks[-1] and (words[i].lower == "," or ("or" in words[i].lower) == disjunctive)
    ]
    parts = _pieces(words, cuts)
    if not 1 < len(parts) <= MAX_CONJUNCTS:
        return None
    if any(part[-1].tag == "IN" and part[-1].dep == "prep" for part in parts[:-1]):
        # In `asks for and gets help`, they share what follows.
        return None
    opener = lower_at(parts[0], 0)
    if opener in _OPENERS and len(parts[0]) > 1:
        parts[0] = parts[0][1:]
    return Conjuncts("or" if disjunctive else "and", parts, opener == "neither")


def clauses(words: Words) -> Conjuncts | None:
    """`A and B`, where each has a subject and a verb. Commas alone also mean `and`."""
    marks = positions(words, *_CONNECTIVES, ",")
    if not marks or len(marks) > 2 * MAX_CONJUNCTS:
        return None
    start, cuts = int(words[0].lower == "either"), []
    for i in marks:
        left, right = words[start:i], without_repeated_cue(after_joint(words, i))
        if words[i].lower == "nor" or not left or not right or _awaits_and(left, words[i]):
            continue
        if words[i].lower != ",":
            _find_missed_verbs(trim(left), words[i].lower, right)
        elif (
            not starts_subject(right)
            or left[-1].plays("reporting")
            or cue_at(words, i + 1, "aside")
        ):
            continue
        if starts_clause(left, right, comma="," in (words[i - 1].lower, words[i].lower)):
            cuts.append(i)
            start = i + 1
    if cuts and all(words[i].lower == "," for i in cuts):
        return Conjuncts("and", _pieces(words, cuts))
    return _cut(words, cuts)


def _awaits_and(left: Words, conjunction: Word) -> bool:
    """Whether this is the `and` of a `both` or a `between` in the predicate."""
    marks = [i for i in positions(left, "both", "between") if i > 1 and left[i].dep != "det"]
    if conjunction.lower != "and" or not marks or left[-1].lower == ",":
        return False
    phrase = left[marks[-1] + 1 :]
    return bool(phrase) and phrase[-1].tag not in PLURALS | {"PRP"} and not positions(phrase, "and")


def without_repeated_cue(words: Words) -> Words:
    """`If A and if B` is `if A and B`."""
    if lower_at(words, 0) == "only" and lower_at(words, 1) in ("if", "when"):
        return words[2:]
    complementizer = lower_at(words, 0) == "that" and words[0].tag == "IN"
    return words[complementizer or lower_at(words, 0) in ("if", "unless", "when") :]


def _find_missed_verbs(left: Words, conjunction: str, right: Words) -> None:
    """Taggers read `the bell rings and the band plays` as two noun phrases."""
    if not left:
        return
    right = right[: min(positions(right, ",", *_CONNECTIVES), default=len(right))]
    no_object = main_verb(left) is not None and left[-1].tag not in NOMINALS
    if _ends_in_verb(right, sure=no_object) and (
        main_verb(left) or _ends_in_verb(left, sure=False)
    ):
        retag_as_verb(right[-1])
    verb = main_verb(right)
    if verb is not None:
        # Were the two one subject, its verb would be plural.
        singular_verb = right[verb].tag == "VBZ" and conjunction == "and"
        if _ends_in_verb(left, sure=singular_verb or right[0].tag in ("PRP", "EX")):
            retag_as_verb(left[-1])


def _ends_in_verb(words: Words, *, sure: bool) -> bool:
    """Whether this is a plain subject and a word that could be its verb."""
    if len(words) < 2 or not _is_simple(words[:-1]) or words[-2].tag not in NOMINALS | {"JJ"}:
        return False
    verb = words[-1]
    if verb.tag in FINITE or not could_be_finite(verb) or not agrees(words[:-1], verb):
        return False
    likely = verb_lemma(verb.lower) in WORDS["intransitive"] or not is_noun(verb.lower)
    if words[-2].tag == "JJ":
        # `The light flashes`, but not `the heavy rains`.
        return likely and len(words) == 3 and is_noun(words[-2].lower) and verb.tag == "NNS"
    determined = words[0].tag in DETERMINERS | NAMES | {"PRP"} or words[-2].tag in PLURALS | {"CD"}
    return (likely and (sure or determined or len(words) == 2)) or (sure and determined)


def starts_clause(left: Words, right: Words, *, comma: bool) -> bool:
    """Whether `right` is a clause on a level with `left`, and not inside it."""
    verb = main_verb(left)
    if verb is None or not is_clause(right):
        return False
    second = main_verb(right) or 0
    joined_names = right[0].tag in NAMES and (comma or left[-1].tag not in NAMES)
    if any(word.tag == "CC" for word in right[:second]) and not joined_names:
        # In `A buys x and y and B sells`, the later conjunction is the one between clauses.
        return comma and right[0].dep != "conj"
    free, bound, awaited = finite_verbs(left)
    if awaited or (not comma and _ends_in_comparison(left[verb:])):
        return False
    if comma or max(free + bound) == verb:
        return True
    head = lexical_verb(right, second).head
    inner = {lexical_verb(left, i).i for i in free + bound if i > verb}
    return head not in inner


def _ends_in_comparison(words: Words) -> bool:
    """In `as rich as Ann and Bob think`, the subject after `as` goes on."""
    marks = [
        i
        for i in positions(words[:-1], "as", "than")
        if words[i].dep == "mark" or words[i + 1].dep == "nsubj"
    ]
    return bool(marks) and not any(word.tag in FINITE for word in words[marks[-1] :])


def finite_predicates(words: Words) -> Conjuncts | None:
    """`swims and has fins`."""
    main = skip_adverbs(words, int(lower_at(words, 0) in _OPENERS))
    if not positions(words, *_CONNECTIVES) or main >= len(words):
        return None
    own = {lexical_verb(words, main).i}
    cuts, inner = [], set()
    for i in range(main + 1, len(words)):
        verb = skip_adverbs(words, i + 1)
        if words[i].tag in FINITE and lexical_verb(words, i).i not in own:
            inner.add(lexical_verb(words, i).i)
        if words[i].lower not in (*_CONNECTIVES, ",") or verb == len(words):
            continue
        word, lexical = words[verb], lexical_verb(words, verb)
        bare = word.tag == "VB" and words[main].tag == "VBP" and words[main].dep != "aux"
        bare = bare and (lexical.head in own or not positions(words[:i], "to"))
        if word.tag not in FINITE and not (bare and all(w.tag != "TO" for w in words[:i])):
            continue
        if _is_participle(word, words[main:]):
            continue
        if (lexical.head in inner and words[i - 1].lower != ",") or _shares_object(words, i, verb):
            continue
        cuts.append(i)
        own.add(lexical.i)
    return _cut(words, cuts)


def _is_participle(word: Word, said: Words) -> bool:
    """As is `fed` in `is watered and fed`, though it is tagged as a past tense."""
    if word.tag != "VBD" or word.lemma == "be" or said[0].lemma not in ("be", "have"):
        return False
    return said[0].tag != "VBD" or tag_at(said, skip_adverbs(said, 1)) == "VBN"


def _shares_object(words: Words, mark: int, verb: int) -> bool:
    """`buys or sells cars` doesn't say `buys`."""
    bare = words[mark - 1].tag in VERBS and words[verb].lemma not in ("be", "have", "do")
    transitive = tag_at(words, verb + 1) in NOUNS | DETERMINERS | ADJECTIVES | {"PRP"}
    return words[mark].lower != "and" and bare and transitive and words[verb].tag != "MD"


def bare_predicates(words: Words) -> Conjuncts | None:
    """What follows an auxiliary: `swim or fly`, `made of wood and painted`."""
    main = skip_adverbs(words, int(lower_at(words, 0) in _OPENERS))
    if tag_at(words, main) not in NONFINITE or not positions(words, *_CONNECTIVES):
        return None
    tag, cuts = words[main].tag, []
    rivals: set[int] = set()
    for i in range(main + 1, len(words)):
        verb = skip_adverbs(words, i + 1)
        if (words[i].tag == tag and words[i - 1].tag not in ("CC", ",")) or words[i].tag in FINITE:
            rivals.add(words[i].i)
        if words[i].lower not in (*_CONNECTIVES, ",") or verb == len(words):
            continue
        same = words[verb].tag == tag or (tag, words[verb].tag) in (("VB", "VBP"), ("VBN", "VBD"))
        same = same or (
            tag == "VB" and verb + 1 == len(words) and words[verb].head == words[main].i
        )
        ours = not rivals or (words[verb].dep == "conj" and words[verb].head not in rivals)
        known = (
            verb_lemma(words[verb].lower) or words[verb].lemma == "be" or "-" in words[verb].lower
        )
        if (
            same
            and ours
            and known
            and words[verb].dep != "amod"
            and not _shares_object(words, i, verb)
        ):
            words[verb].tag = tag
            cuts.append(i)
    return _cut(words, cuts)


def phrases(words: Words) -> Conjuncts | None:
    """`a cat or a dog`, `tall and strong`: only where each part stands for itself."""
    marks = positions(words, *_CONNECTIVES)
    if not marks or find_cues(words, "collective"):
        return None
    found = _cut(words, sorted(marks + positions(words[: marks[-1]], ",")))
    if found is None or any(word.tag == "CC" for part in found.parts for word in part):
        return None
    *heads, last = parts = found.parts
    announced = words[0].lower in _OPENERS or words[marks[-1]].lower == "but"
    if words[0].lower in ("the", "a", "an") and {heads[-1][-1].tag, last[0].tag} <= ADJECTIVES:
        # `The lucrative but illegal trade`.
        return None
    if words[0].lower == "both" and len(parts) > 2:
        return _cut(words, marks[:1])
    if announced and parts[0][0].tag in PREPOSITIONS and last[0].tag not in PREPOSITIONS:
        return None
    if announced and len(last) == 2 and last[0].tag == "JJ" and last[1].tag == "NNS":
        # `Neither red nor blue cars`.
        bare = all(len(part) == 1 and part[0].tag == "JJ" for part in heads)
        found = found._replace(parts=[*(part + last[1:] * bare for part in heads), last])
    if announced and not any(word.tag in FINITE for part in heads for word in part):
        return found
    if all(map(_is_adjectival, parts)):
        shared = not _is_simple(last) and _is_simple(heads[0]) and found.connective == "or"
        return None if shared else found
    if not all(_is_simple(part) and part[-1].tag in NOMINALS for part in heads):
        return None
    if _is_adjectival(last):
        return found
    core = next((i for i, word in enumerate(last) if word.tag not in _SIMPLE), len(last))
    if core == 0 or last[core - 1].tag not in NOMINALS | {"VBG", "VBN"}:
        return None
    # What follows the last noun may belong to them all: `the size and shape of the box`.
    shared = lower_at(last, core) == "of" and last[0].tag not in DETERMINERS
    shared = shared or found.connective == "or" or tag_at(last, core) in FINITE | {"TO"}
    if core < len(last) and shared:
        return None
    return _with_own_modifiers(found)


def _with_own_modifiers(found: Conjuncts) -> Conjuncts | None:
    """Refuse parts that share a word, but repeat the article of `a cat or dog`."""
    opening, last = found.parts[0], found.parts[-1]
    named = opening[0].tag in NAMES and all(part[-1].tag in NAMES for part in found.parts)
    if named or last[0].tag in DETERMINERS | {"CD", "PRP"}:
        return found
    determined = opening[0].tag in DETERMINERS
    modified = len(opening) > 1 + determined
    if _shares_head(opening[determined:], last):
        return None
    if modified and len(last) == 1 and found.connective == "or":
        # `Red cars or bikes`.
        return None
    if determined and (opening[0].lower not in ("a", "an") or last[-1].tag == "NN"):
        return found._replace(parts=[opening, *([opening[0], *part] for part in found.parts[1:])])
    return found


def _shares_head(opening: Words, last: Words) -> bool:
    """As in `solar or wind power` and `health and safety standards`."""
    if len(last) == 1 or not opening or opening[-1].tag in PLURALS:
        return False
    compound = last[0].tag == opening[-1].tag == "NN" and last[0].dep != "amod"
    if compound and (len(opening) > 1 or last[-1].tag in PLURALS):
        return True
    return len(opening) == 1 and opening[-1].dep not in ("dobj", "attr", "pobj", "nsubj")


def _is_simple(words: Words) -> bool:
    return all(word.tag in _SIMPLE for word in words)


def _is_adjectival(words: Words) -> bool:
    start = skip_adverbs(words, 0)
    if tag_at(words, start) not in ADJECTIVES | {"VBN"} or any(w.tag in WH for w in words):
        return False
    return start + 1 == len(words) or words[start + 1].tag in PREPOSITIONS


def subjects(words: Words, predicate: Words) -> Conjuncts | None:
    """`Ann and Bob`, unless the predicate holds of them only together."""
    found = phrases(words)
    if found is None or (found.connective == "and" and find_cues(predicate, "collective")):
        return None
    if found.connective == "and" and tag_at(predicate, skip_adverbs(predicate, 0)) == "VBZ":
        return None
    counted = lower_at(predicate, 0) in ("are", "were") and tag_at(predicate, 1) == "CD"
    if counted and predicate[1].lower == _NUMBERS.get(len(found.parts)):
        # `Ann and Bob are two pilots`.
        return None
    if cue_at(found.parts[0], 0, "partial", "empty", "universal"):
        repeated = len({part[0].lower for part in found.parts}) == 1
        return found if repeated else None
    named = all(part[-1].tag in NAMES | {"PRP"} for part in found.parts)
    simple = all(_is_simple(part) and part[0].tag in DETERMINERS for part in found.parts)
    return (
        found if named or simple or found.connective == "or" or words[0].lower == "both" else None
    )
