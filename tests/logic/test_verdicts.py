from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tollens.errors import InputError
from tollens.logic.settings import ExtendLogic
from tollens.logic.symbols import Clause, Fact, Implication, Logic, Mention, Span, Symbol
from tollens.logic.verdicts import Judge

# Two propositions, two predicates, and what they say of Ann and of Bob.
SYMBOLS = [
    Symbol(number, text, Clause("", "", variable=variable), individual, general)
    for number, (text, variable, individual, general) in enumerate(
        [
            ("rain", False, "", None),
            ("flood", False, "", None),
            ("pilot", True, "", None),
            ("flies", True, "", None),
            ("is-Ann", True, "Ann", None),
            ("is-Bob", True, "Bob", None),
            ("Ann-pilot", False, "Ann", 2),
            ("Ann-flies", False, "Ann", 3),
            ("Bob-flies", False, "Bob", 3),
        ]
    )
]
IDS = {symbol.text: symbol.id for symbol in SYMBOLS}
PEOPLE = ("Ann", "Bob", "a stranger")


def mention(word):
    text = word.lstrip("~")
    return Mention(text, word[0] == "~", Span(0, 0), SYMBOLS[IDS[text]].clause, symbol=IDS[text])


def judge(context, option, *, complete=True):
    """A statement is a literal, `a > b`, or `a > b kind`."""
    logic = Logic("q", SYMBOLS, complete={"A": complete})
    for part, statements in (("context", context), ("A", option)):
        for statement in statements:
            first, *rest = statement.replace(">", "").split()
            if rest:
                sides, kind = (mention(first), mention(rest[0])), [*rest, "strict"][1]
                logic.implications.append(Implication(*sides, kind, "if", Span(0, 0), part=part))
            else:
                logic.facts.append(Fact(mention(first), part))
    return Judge(logic, ExtendLogic()).verdict("A")


@pytest.mark.parametrize(
    ("context", "option", "verdict"),
    [
        (["rain > flood"], ["~flood > ~rain"], "proved"),
        (["rain > flood"], ["flood > rain"], "neither"),
        (["rain > flood"], ["~rain > ~flood"], "neither"),
        (["rain > flood"], ["rain > ~flood"], "refuted"),
        (["rain > flood causal"], ["~flood > ~rain"], "neither"),
        (["pilot > flies generic", "Ann-pilot"], ["Ann-flies"], "neither"),
        (["rain > flood", "rain"], ["flood"], "proved"),
        (["rain > flood", "~flood"], ["rain"], "refuted"),
        (["rain > flood", "flood"], ["rain"], "neither"),
        (["rain > flood", "rain"], ["flood", "Ann-flies"], "neither"),
        (["rain > flood", "~rain"], ["rain > ~flood"], "neither"),
        (["rain > flood", "flood"], ["~flood > ~rain"], "proved"),
        (["rain > ~rain", "~rain > flood"], ["rain > flood"], "neither"),
        (["rain > flood", "rain", "~flood"], ["flood"], "neither"),
        (["pilot > flies", "Ann-pilot"], ["Ann-flies"], "proved"),
        (["pilot > flies", "is-Ann > pilot"], ["Ann-flies"], "proved"),
        (["pilot > flies", "is-Ann > pilot"], ["is-Ann > ~flies"], "refuted"),
        (["pilot > flies", "Ann-pilot"], ["Bob-flies"], "neither"),
        (["Ann-pilot > Ann-flies"], ["pilot > flies"], "neither"),
        (["rain > pilot", "pilot > flies"], ["rain > flies"], "neither"),
    ],
)
def test_verdicts(context, option, verdict):
    assert judge(context, option).verdict == verdict


def test_an_option_that_says_more_can_be_refuted_but_not_proved():
    assert judge(["rain"], ["rain"], complete=False).verdict == "neither"
    assert judge(["rain"], ["~rain"], complete=False).verdict == "refuted"


def test_a_longer_strict_proof_is_found_behind_a_generic_shortcut():
    context = ["rain > flood generic", "rain > Bob-flies", "Bob-flies > flood"]
    verdict = judge(context, ["rain > flood"])
    assert (verdict.proof, verdict.premises) == ("rain → Bob-flies → flood", [1, 2])


def true_in(world, word, person):
    symbol = SYMBOLS[IDS[word.lstrip("~")]]
    if symbol.clause.variable:
        value = symbol.individual == person if symbol.individual else world[symbol.id, person]
    else:
        value = world[symbol.general, symbol.individual] if symbol.individual else world[symbol.id]
    return value != (word[0] == "~")


def holds(world, statement):
    *condition, result = statement.split(" > ")
    return all(
        true_in(world, result, person)
        for person in PEOPLE
        if all(true_in(world, word, person) for word in condition)
    )


ATOMS = [0, 1, *product((2, 3), PEOPLE)]
WORLDS = [dict(zip(ATOMS, row, strict=True)) for row in product((False, True), repeat=len(ATOMS))]
WORDS = [sign + symbol.text for symbol in SYMBOLS for sign in ("", "~")]
FACTS = [word for word in WORDS if not mention(word).clause.variable]
STATEMENTS = st.sampled_from([*FACTS * 10, *map(" > ".join, product(WORDS, WORDS))])


@given(st.lists(STATEMENTS, min_size=3, max_size=6), st.lists(STATEMENTS, min_size=25, max_size=25))
def test_verdicts_are_sound_in_first_order_models(context, options):
    models = [world for world in WORLDS if all(holds(world, each) for each in context)]
    for option in options:
        verdict = judge(context, [option]).verdict
        if verdict == "proved":
            assert all(holds(world, option) for world in models)
        elif verdict == "refuted":
            # It can then be true only where nothing meets its condition.
            for world in (world for world in models if holds(world, option)):
                condition, _ = option.split(" > ")
                assert not any(true_in(world, condition, person) for person in PEOPLE)


def test_the_limit_counts_every_individuals_closure():
    logic = Logic("q", SYMBOLS, complete={"A": True})
    sides = mention("pilot"), mention("flies")
    logic.implications += [
        Implication(*sides, "strict", "if", Span(0, 0), part=p) for p in ("context", "A")
    ]
    assert Judge(logic, ExtendLogic(max_implications=6)).verdict("A").verdict == "proved"
    with pytest.raises(InputError, match="limit of 5"):
        Judge(logic, ExtendLogic(max_implications=5)).verdict("A")
