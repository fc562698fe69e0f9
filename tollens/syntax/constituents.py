"""Penn Treebank phrases, read off a dependency tree."""

from tollens.syntax.sentence import Constituent, Token

SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"}
AUXILIARIES = {"aux", "auxpass"}
# Dependents that stay bare words inside their head's phrase.
FLAT = {
    *AUXILIARIES,
    *("det", "predet", "compound", "amod", "nummod", "nmod", "quantmod", "case"),
    *("mark", "neg", "cc", "preconj", "punct"),
}
LABELS = {
    "ADJ": "ADJP",
    "ADV": "ADVP",
    "ADP": "PP",
    "SCONJ": "PP",
    "INTJ": "INTJ",
    **dict.fromkeys(("NOUN", "PROPN", "PRON", "NUM", "DET", "SYM", "X"), "NP"),
}
WH_LABELS = {"WDT": "WHNP", "WP": "WHNP", "WRB": "WHADVP"}

Extent = tuple[int, int]


def from_dependencies(tokens: list[Token]) -> list[Constituent]:
    """Phrases that never cross, each parent before its children."""
    extents = _extents(tokens)
    phrases = []
    for token in tokens:
        if token.dep in FLAT and token.head is not token:
            continue
        start, end = extents[token.i]
        inside = [child for child in token.children if start <= child.i < end]
        build = _clause if _is_predicate(token) else _phrase
        phrases += build(token, inside, extents)
    # The sort is stable, and each builder lists a parent before a child of the same extent.
    phrases.sort(key=lambda phrase: (phrase.start, -phrase.end))
    return list(dict.fromkeys(phrases))


def _extents(tokens: list[Token]) -> list[Extent]:
    """The unbroken run of words under each token. A crossing arc's dependent is left out."""
    order = [token for token in tokens if token.head is token]
    for token in order:
        order.extend(token.children)
    owner = list(range(len(tokens)))
    extents = [(i, i + 1) for i in owner]
    for token in reversed(order):
        start, end = extents[token.i]
        while start > 0 and tokens[owner[start - 1]].head is token:
            start = extents[owner[start - 1]][0]
        while end < len(tokens) and tokens[owner[end]].head is token:
            end = extents[owner[end]][1]
        extents[token.i] = (0, len(tokens)) if token.head is token else (start, end)
        owner[start] = owner[end - 1] = token.i
    return extents


def _is_predicate(token: Token) -> bool:
    if token.dep in ("prep", "agent"):
        return False
    return token.pos in ("VERB", "AUX") or token.child(*SUBJECTS) is not None


def _trimmed(head: Token, children: list[Token], extents: list[Extent]) -> Extent:
    """The extent of a head with these neighbouring children, less punctuation at the edges."""
    kept = [extents[child.i] for child in children if child.dep not in ("punct", "cc")]
    return min([head.i, *(s for s, _ in kept)]), max([head.i + 1, *(e for _, e in kept)])


def _phrase(head: Token, children: list[Token], extents: list[Extent]) -> list[Constituent]:
    label = WH_LABELS.get(head.tag) or LABELS.get(head.pos)
    if head.dep in ("prep", "agent"):
        label = "PP"
    elif head.dep == "prt":
        label = "PRT"
    if head.head is head:
        phrases = [Constituent(label or "FRAG", *extents[head.i])]
    elif label is None:
        return []
    else:
        phrases = [Constituent(label, *_trimmed(head, children, extents))]
    if label == "NP" and any(child.i > head.i and child.dep not in FLAT for child in children):
        before = [child for child in children if child.i < head.i]
        phrases.append(Constituent("NP", *_trimmed(head, before, extents)))
    return phrases


def _clause(verb: Token, children: list[Token], extents: list[Extent]) -> list[Constituent]:
    """(SBAR opener (S subject (VP auxiliary (VP verb complements)))), as far as they are there."""
    is_root = verb.head is verb
    whole = extents[verb.i] if is_root else _trimmed(verb, children, extents)
    phrases = []
    openers = [child for child in children if child.i < verb.i and _opens_clause(child)]
    if openers and not is_root:
        phrases.append(Constituent("SBAR", *whole))
        children = [child for child in children if child.i > openers[-1].i]
        whole = _trimmed(verb, children, extents)
    has_subject = any(child.dep in SUBJECTS for child in children)
    if has_subject or phrases or verb.dep not in ("conj", "acl"):
        phrases.append(Constituent("S", *whole))

    clauses = [c for c in children if c.i > verb.i and c.dep == "conj" and c.child(*SUBJECTS)]
    if clauses:
        children = [child for child in children if child.i < clauses[0].i]
        phrases.append(Constituent("S", *_trimmed(verb, children, extents)))

    subjects = [child.i for child in children if child.dep in SUBJECTS and child.i < verb.i]
    children = [child for child in children if child.i > max(subjects, default=-1)]
    after = [child for child in children if child.i > verb.i]
    end = _trimmed(verb, after, extents)[1]
    starts = [extents[c.i][0] for c in children if c.dep in AUXILIARIES and c.i < verb.i]
    phrases += [Constituent("VP", start, end) for start in [*starts, verb.i]]

    conjuncts = [child.i for child in after if child.dep == "conj"]
    if conjuncts:
        first = [child for child in after if child.i < conjuncts[0]]
        phrases.append(Constituent("VP", verb.i, _trimmed(verb, first, extents)[1]))
    return phrases


def _opens_clause(token: Token) -> bool:
    return token.dep == "mark" or (token.tag in WH_LABELS and token.dep != "advcl")
