"""Which wordings are one symbol. The sentences are model-written."""

import pytest

from tollens.logic.extraction.extract import extract_logic
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.extraction.wording import affirm
from tollens.syntax.parsing import parse_texts

SAME, OPPOSITE, DIFFERENT = "=", "!", "x"
PAIRS = """
= the board approves the plan | the plan is approved by the board
= the board approved the plan | the board will approve the plan
= the board has approved the plan | the board is approving the plan
= the dog barks | the dogs bark
= the child sleeps | the children slept
= you have any keyboarding skills | you have at least some keyboarding skills
! you have no skills | you have at least some skills
! Ann has no money | Ann has any money
! Ann is without a ticket | Ann has a ticket
! Ann lacks a ticket | Ann has a ticket
! Ann is unable to swim | Ann can swim
! Ann fails to pay | Ann pays
! Ann never pays | Ann pays
! nobody complains | somebody complains
! no one complains | anyone complains
! no guest complains | any guest complains
! no guests complain | some guests complain
! there are no errors | there is an error
! there is no rain | there is any rain
! Ann cannot swim | Ann is able to swim
! Ann does not pay anything | Ann pays something
! Ann doesn't pay | Ann paid
! Ann won't pay | Ann pays
! Ann no longer smokes | Ann still smokes
= Ann is happy now | Ann is now happy
= Ann often swims | Ann swims often
= the plan is approved | the plan has been approved
= the plan gets approved | the plan is approved
= the plan is to succeed | the plan succeeds
= Ann gives Bob the book | Ann gave Bob the book
= Ann pays the fee | the fee is paid by Ann
= Ann does pay | Ann pays
x Ann pays | Bob pays
x Ann loves Bob | Bob loves Ann
x Ann loves Bob | Ann is loved by Bob
x plan A wins | plan B wins
x valve 1 opens | valve 2 opens
x Ann has two cats | Ann has three cats
x Ann has a cat | Ann has two cats
x Ann is tall | Ann is very tall
x Ann is tall | Ann is taller
x Ann is tall | Ann is the tallest
x prices rise | prices fall
x prices rise slightly | prices rise sharply
x Ann earns more | Ann earns less
x Ann earns at least 5 dollars | Ann earns at most 5 dollars
x Ann earns at least 5 dollars | Ann earns 5 dollars
x all guests leave | some guests leave
x most guests leave | some guests leave
x some guests leave | the guests leave
x Ann can swim | Ann swims
x Ann should pay | Ann pays
x Ann may pay | Ann pays
x Ann wants to pay | Ann pays
x Ann always pays | Ann sometimes pays
x Ann eats only fish | Ann eats fish
x Ann flies to Rome | Ann flies from Rome
x Ann leaves before noon | Ann leaves after noon
x Ann sells her car | Ann sells his car
x Ann eats some of the cake | Ann eats the cake
x Ann has few friends | Ann has a few friends
x Ann has little money | Ann has a little money
x Ann buys this house | Ann buys that house
x Ann is a cook | Ann is the cook
x Ann eats fish and rice | Ann eats fish or rice
x it rains today | it rains tomorrow
x Ann wins | Ann probably wins
x the red car stops | the blue car stops
x Ann is likely to win | Ann wins
x the dog bites | the dog is bitten
x Ann does not always pay | Ann does not pay
x Ann solves any puzzle easily | Ann solves every puzzle easily
x Ann is employed | Ann is unemployed
x Ann earns $5 | Ann earns €5
x Ann must not pay | Ann need not pay
x Ann (Paris) wins | Ann (Rome) wins
x the tax (for cars) rises | the tax (for boats) rises
x Adams wins | Adam wins
x Ann tries not to pay | Ann tries to pay
x Ann can solve any puzzle | Ann can solve some puzzle
""".strip().splitlines()


def passage(pair):
    first, second = pair[2:].split(" | ")
    return f"If {first}, the lamp is lit. If {second}, the gate is shut."


def logic_of(sentences):
    return extract_logic("", {"context": sentences}, settings=ExtractSymbols())


def read(text):
    return logic_of(parse_texts([text])[0])


@pytest.fixture(scope="module")
def parsed():
    return dict(zip(PAIRS, parse_texts([passage(pair) for pair in PAIRS]), strict=True))


@pytest.mark.parametrize("pair", PAIRS)
def test_minimal_pairs(parsed, pair):
    conditions = [{}, {}]
    for each in logic_of(parsed[pair]).implications:
        conditions[each.sentence][each.condition.symbol] = each.condition.negated
    first, second = conditions
    assert first and second
    if first.keys() != second.keys():
        assert pair[0] == DIFFERENT
    else:
        assert pair[0] == (SAME if first == second else OPPOSITE)


@pytest.mark.parametrize(
    "text",
    [
        "If we pay, the tank is filled. If it is filled, the pump stops.",
        "All pilots are calm. If someone is calm, they sleep well.",
        "Every student who studies passes. Anyone who passes graduates.",
        "If you own a boat, you are rich. No one who is rich rents.",
        "If a plant dies, it has no water. Without water, a plant wilts.",
        "If Tom signs the plan, the board backs it. If the plan is backed by the board, we go.",
        "Ann and Bob are pilots. All pilots are calm.",
    ],
)
def test_one_sentence_leads_into_the_next(text):
    first, *_, last = read(text).implications
    assert first.consequence.literal == last.condition.literal


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("If a dog is hungry, it barks.", "a dog"),
        ("If Ann is late, she runs.", "Ann"),
        ("If the driver is late, he or she runs.", "the driver"),
        ("If the sky is dark, it rains.", "it"),
        ("If the price falls, it is wise to buy.", "it"),
        ("If the bank is shut, she walks.", "she"),
        ("If some guests leave, they walk.", "they"),
    ],
)
def test_a_pronoun_takes_only_a_subject_that_fits(text, subject):
    [found] = read(text).implications
    assert found.consequence.clause.subject == subject


def test_a_pronoun_with_two_candidates_stays():
    [found] = read("The firm will lose the contract unless it is sold.").implications
    assert affirm(found.condition.clause) == "it is sold"


def test_a_predicate_that_is_in_another_sentence_gives_no_symbol():
    assert read("Prices may rise. If they do, we stay.").implications == []


def test_a_claim_may_imply_its_own_denial():
    [found] = read("If it rains, it does not rain.").implications
    assert found.consequence.literal == ~found.condition.literal


def test_a_symbol_is_worded_by_its_plainest_mention():
    logic = read("If it snows, the road will be closed. If the road is closed, we stay.")
    assert [each.text for each in logic.symbols] == ["it snows", "the road is closed", "we stay"]
