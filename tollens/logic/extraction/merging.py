"""Which mentions are the same symbol, and what is kept of facts and named individuals."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from tollens.logic.extraction.wording import affirm
from tollens.logic.symbols import CONTEXT, Clause, Fact, Implication, Logic, Mention, Symbol

Same = Callable[[str, str], bool]

_RIVALS = 50  # earlier symbols compared for each word, which bounds the work on long passages


def merge(logic: Logic, *, same: Same | None = None) -> None:
    """Give each mention its symbol: by equal keys, and then by `same` if it is given."""
    # The paper's extractor has no normal form, and its symbols are the text's own words.
    verbatim = [mention for mention in _mentions(logic) if not mention.key]
    for mention in verbatim:
        mention.key = mention.text.lower()
    _widen_sorts(logic.implications)
    if same is not None:
        _merge_similar(logic, same)
    _state_individuals(logic)
    _drop_idle_facts(logic)
    _number(logic, verbatim=bool(verbatim))


def _sides(logic: Logic) -> Iterator[Mention]:
    for each in logic.implications:
        yield from (each.condition, each.consequence)


def _mentions(logic: Logic) -> list[Mention]:
    return [*_sides(logic), *(fact.mention for fact in logic.facts)]


def _is_sorted(mention: Mention) -> bool:
    return mention.clause.variable and bool(mention.predicate_key)


def _widen_sorts(implications: list[Implication]) -> None:
    """Let `a student passes`, as a result, be the `passes` of `everyone who passes`.

    That is unsound where a sort's rules cover both a condition and its denial: a chain through
    them would then seem to hold of everyone.
    """
    mentions = [side for each in implications for side in (each.condition, each.consequence)]
    general = {m.key for m in mentions if m.clause.variable and not m.predicate_key}
    conditions = {(each.condition.key, each.condition.negated) for each in implications}
    stated = {(e.condition.key, e.condition.negated) for e in implications if e.part == CONTEXT}
    exhausted = {
        each.condition.clause.subject
        for each in implications
        if (each.condition.key, not each.condition.negated) in stated and each.part == CONTEXT
    }
    for each in implications:
        result = each.consequence
        if (
            _is_sorted(result)
            and _is_sorted(each.condition)
            and result.predicate_key in general
            and result.clause.subject not in exhausted
            and not {(result.key, False), (result.key, True)} & conditions
        ):
            result.key, result.predicate_key = result.predicate_key, ""


def _merge_similar(logic: Logic, same: Same) -> None:
    """Each mention joins the first earlier one that is like it, among those that share a word."""
    leaders: dict[str, Mention] = {}
    by_word: dict[str, list[Mention]] = defaultdict(list)
    for mention in _mentions(logic):
        probe = _without_name(mention) if mention.individual else mention
        if probe.key not in leaders:
            words = dict.fromkeys(probe.text.lower().split())
            rivals = {id(rival): rival for word in words for rival in by_word[word][-_RIVALS:]}
            leader = next(
                (rival for rival in rivals.values() if same(rival.text, probe.text)), probe
            )
            leaders[probe.key] = leader
            for word in words if leader is probe else ():
                by_word[word].append(leader)
        key = leaders[probe.key].key
        if not mention.individual:
            mention.key = key
        elif key != probe.key:
            mention.key, mention.predicate_key = f"{mention.individual}: {key}", key


def _anyone(named: Mention) -> str:
    return "someone" if named.personal else "something"


def _without_name(mention: Mention) -> Mention:
    clause = mention.clause._replace(subject=_anyone(mention), agreement="singular", variable=True)
    text = mention.text.removeprefix(mention.individual).strip()
    return replace(
        mention,
        text=text,
        clause=clause,
        key=mention.predicate_key,
        individual="",
        predicate_key="",
    )


def _state_individuals(logic: Logic) -> None:
    """`Ann is a pilot` is `is Ann -> is a pilot`, if a rule has pilots or Ann is in a list."""
    general = {mention.key for mention in _sides(logic) if mention.clause.variable}
    names: dict[tuple[str, int, str], set[str]] = defaultdict(set)
    for fact in logic.facts:
        if fact.mention.individual:
            names[fact.part, fact.sentence, fact.mention.predicate_key].add(fact.mention.individual)
    closed = {mention.key for mention in _sides(logic)}
    facts = []
    for fact in logic.facts:
        said = fact.mention
        several = len(names.get((fact.part, fact.sentence, said.predicate_key), ())) > 1
        stated = said.individual and (several or said.predicate_key in general)
        if stated:
            logic.implications.append(_individual_rule(fact))
        if not stated or said.key in closed:
            facts.append(fact)
    logic.facts = facts
    parts = {part: rank for rank, part in enumerate(logic.complete)}
    logic.implications.sort(key=lambda each: (parts[each.part], each.sentence))


def _individual_rule(fact: Fact) -> Implication:
    said, name = fact.mention, fact.mention.individual
    clause = Clause(_anyone(said), "be", name, auxiliary=True, variable=True)
    span = said.span._replace(end=min(said.span.start + len(name), said.span.end))
    # The key that `is Ann` has in a rule, in which a lone capital keeps its case.
    words = " ".join(word if len(word) == 1 else word.lower() for word in name.split())
    who = Mention(name, False, span, clause, f"_ be {words}", "noun", individual=name)
    return Implication(
        who, _without_name(said), "strict", "name", said.span, None, fact.part, fact.sentence
    )


def _drop_idle_facts(logic: Logic) -> None:
    """A fact is kept if a rule has its symbol, or if the context and an option both state it."""
    rules = {mention.key: mention.clause.variable for mention in _sides(logic)}
    given = {fact.mention.key for fact in logic.facts if fact.part == CONTEXT}
    asked = {fact.mention.key for fact in logic.facts if fact.part != CONTEXT}
    kept = []
    for fact in logic.facts:
        key = fact.mention.key
        if not rules[key] if key in rules else key in given & asked:
            kept.append(fact)
        else:
            logic.complete[fact.part] = False
    logic.facts = kept


def _number(logic: Logic, *, verbatim: bool) -> None:
    groups: dict[str, list[Mention]] = defaultdict(list)
    for mention in _mentions(logic):
        groups[mention.key].append(mention)
    numbers = {key: number for number, key in enumerate(groups)}
    for number, mentions in enumerate(groups.values()):
        for mention in mentions:
            mention.symbol = number
        best = min(mentions, key=_awkwardness)
        general = numbers.get(best.predicate_key) if best.individual else None
        text = best.text if verbatim else _text(best)
        logic.symbols.append(Symbol(number, text, best.clause, best.individual, general))


def _awkwardness(mention: Mention) -> tuple[bool, ...]:
    """A symbol is worded by its plainest mention, and the earliest of those."""
    clause = mention.clause
    narrowed = clause.variable and not mention.predicate_key and " " in clause.subject
    return (
        narrowed,
        clause.verb in ("will", "would", "must", "shall"),
        clause.subject in ("it", "they"),
    )


def _text(mention: Mention) -> str:
    bare = mention.clause.variable and mention.clause.subject in ("someone", "something")
    return affirm(mention.clause._replace(subject="") if bare else mention.clause)
