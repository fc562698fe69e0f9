import pytest
from hypothesis import given
from hypothesis import strategies as st

from tollens.logic.analysis import analyze
from tollens.logic.english import if_then
from tollens.logic.extraction.wording import affirm
from tollens.logic.symbols import Clause, Literal, Logic, Symbol

CONTRAPOSITIVES = """
If the bridge is closed, the buses take the tunnel.
If the buses do not take the tunnel, then the bridge is not closed.

If I leave early, I will catch the train.
If I do not catch the train, then I do not leave early.

If the ferry sailed, the harbour was open.
If the harbour was not open, then the ferry did not sail.

If it rained, the river would rise.
If the river does not rise, then it does not rain.

If the dam had burst, the town would have flooded.
If the town has not flooded, then the dam has not burst.

If the key is missing, the thief must have found it.
If the thief has not found the key, then the key is not missing.

Every pilot holds a licence.
If someone does not hold a licence, then that person is not a pilot.

All otters groom their fur.
If something does not groom its fur, then it is not an otter.

Anyone who sings in the choir can read music.
If someone cannot read music, then that person does not sing in the choir.

No reptiles have feathers.
If something has feathers, then it is not a reptile.

Students who cheat always fail.
If a student does not fail, then the student does not cheat.

If a firm loses a lawsuit, the value of the firm falls.
If the value of a firm does not fall, then the firm does not lose a lawsuit.

If the tide is high, the road may flood.
If it is not the case that the road may flood, then the tide is not high.

If the oven is hot and the dough has risen, the baker starts.
If the baker does not start, then it is not the case that the oven is hot and the dough has risen.

If there are clouds, there is some chance of rain.
If there is no chance of rain, then there are no clouds.

If the farmers plant early, the farmers harvest early.
If the farmers do not harvest early, then they do not plant early.

If the guard sleeps, no one watches the door.
If someone watches the door, then the guard does not sleep.

If the price falls, the shop will sell some stock.
If the shop does not sell any stock, then the price does not fall.

Only members may vote.
If someone is not a member, then it is not the case that the person may vote.

If the frost comes, the roses will still be red.
If the roses are not red, then the frost does not come.

If the dust spreads, there are breathing problems.
If there are no breathing problems, then the dust does not spread.

If the roof leaks, there is such a risk.
If there is no such risk, then the roof does not leak.
"""
PAIRS = [pair.split("\n") for pair in CONTRAPOSITIVES.strip().split("\n\n")]


def signs(implication):
    return implication["if"]["negated"], implication["then"]["negated"]


@pytest.mark.parametrize(("passage", "sentence"), PAIRS)
def test_the_contrapositive_in_english(passage, sentence):
    assert [each["sentence"] for each in analyze(passage)["derived"]] == [sentence]


@pytest.mark.parametrize("passage", [passage for passage, _ in PAIRS])
def test_a_sentence_gives_back_its_implication(passage):
    (derived,) = analyze(passage)["derived"]
    found = analyze(passage, options=[derived["sentence"]])["options"][0]
    (again,) = analyze(derived["sentence"])["stated"]
    assert (signs(again), found["verdict"]) == (signs(derived), "proved")


def say(first, second, negated=(False, False)):
    logic = Logic("q", [Symbol(0, "", first), Symbol(1, "", second)])
    return if_then(Literal(0, negated[0]), Literal(1, negated[1]), logic)


def test_a_denial_is_not_stacked_on_a_negative_word():
    quiet = Clause("there", "be", "no less than a ton", auxiliary=True)
    assert say(quiet, Clause("it", "sink"), (True, False)) == (
        "If it is not the case that there is no less than a ton, then it sinks."
    )


@pytest.mark.parametrize(
    ("subject", "negated", "result"),
    [
        ("someone", True, "one does not float"),
        ("something", True, "nothing floats"),
        ("something", False, "everything floats"),
    ],
)
def test_a_variable_in_the_result_alone_is_universal(subject, negated, result):
    sentence = say(Clause("it", "rain"), Clause(subject, "float", variable=True), (False, negated))
    assert sentence == f"If it rains, then {result}."


@pytest.mark.parametrize(
    "clause",
    [
        Clause("both sides", "agree", agreement="plural"),
        Clause("20 ships", "sail", agreement="plural"),
        Clause("there", "be", "this delay", auxiliary=True),
        Clause("the bus", "stop", adverb="nearly always"),
        Clause("the bus", "stop", adverb="most certainly"),
        Clause("the bus", "stop", adverb="now sometimes"),
        Clause("the bus", "stop", adverb="likely"),
        Clause("the bus", "must", "either stop or turn", "modal", auxiliary=True),
    ],
    ids=affirm,
)
def test_not_stays_away_from_a_verb_where_it_would_deny_something_else(clause):
    assert say(clause, Clause("it", "rain"), (True, False)) == (
        f"If it is not the case that {affirm(clause)}, then it rains."
    )


@pytest.mark.parametrize(
    ("rest", "predicate"),
    [
        ("still be open", "is still open"),
        ("further reduce costs", "further reduces costs"),
        ("further the cause", "furthers the cause"),
        ("supply water", "supplies water"),
    ],
)
def test_a_condition_loses_its_will_to_the_verb_and_not_to_an_adverb(rest, predicate):
    clause = Clause("the mill", "will", rest, "modal", auxiliary=True)
    assert say(clause, Clause("it", "rain")) == f"If the mill {predicate}, then it rains."


@pytest.mark.parametrize(
    ("rest", "predicate"),
    [
        ("themselves on rocks", "warms itself on rocks"),
        ("those who cool themselves", "warms those who cool themselves"),
    ],
)
def test_a_reflexive_agrees_with_its_owner(rest, predicate):
    first = Clause("something", "warm", rest, variable=True)
    second = Clause("something", "be", "a lizard", auxiliary=True, variable=True)
    assert say(first, second) == f"If something {predicate}, then it is a lizard."


def test_an_abbreviation_ends_the_sentence():
    sentence = say(Clause("it", "rain"), Clause("the shop", "open", "at 9 a.m."))
    assert sentence == "If it rains, then the shop opens at 9 a.m."


def test_a_modal_that_two_verbs_share_stays():
    both = Clause("the motor", "will", "start and run", "modal", auxiliary=True, compound=True)
    assert say(both, Clause("it", "hum")) == "If the motor will start and run, then it hums."


words = st.sampled_from(["be", "have", "stop", "a", "not", "their", "and", "always", "gone", "cat"])
clauses = st.builds(
    Clause,
    subject=st.sampled_from(["someone", "something", "there", "a cat of mine", "the cats", "you"]),
    verb=st.sampled_from(["be", "have", "will", "must", "may", "stop"]),
    rest=st.lists(words, max_size=4).map(" ".join),
    auxiliary=st.booleans(),
    variable=st.booleans(),
    compound=st.booleans(),
    **dict.fromkeys(("adverb", "denied_subject", "denied_verb", "denied_rest"), st.just("")),
)


@given(clauses, clauses, st.booleans())
def test_any_clauses_make_one_sentence_in_which_a_denial_shows(first, second, negated):
    affirmed, denied = (say(first, second, (negated, each)) for each in (False, True))
    assert affirmed != denied
    for sentence in (affirmed, denied):
        assert sentence.startswith("If ")
        assert sentence.count(", then ") == 1
        assert "  " not in sentence
