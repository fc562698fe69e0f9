"""The passages here are model-written look-alikes of the paper's examples."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import notation
from tollens.errors import InputError
from tollens.logic.analysis import analyze
from tollens.logic.extraction import paper
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.extraction.wording import affirm, deny
from tollens.syntax.parsing import parse_texts
from tollens.syntax.sentence import Constituent

PAPER = ExtractSymbols(extractor="paper")


def side(text, negated):
    return f"¬{text}" if negated else text


def shown(sentence):
    return [
        " → ".join(side(m.text, m.negated) for m in (each.condition, each.consequence))
        for each in paper.read(sentence).implications
    ]


def read(text):
    [[sentence]] = parse_texts([text])
    return shown(sentence)


def pairs(implications, *anchors):
    """Each side by the one anchor that its symbol holds."""

    def named(literal):
        [anchor] = [anchor for anchor in anchors if anchor in literal["text"]]
        return side(anchor, literal["negated"])

    return sorted(f"{named(each['if'])} → {named(each['then'])}" for each in implications)


def test_two_stated_and_four_derived_implications_as_in_section_3_2():
    found = analyze(
        "If you have no swimming lessons at all, you will not be able to sail a boat. And if you "
        "are not able to sail a boat, you will not be able to reach the island using the old pier.",
        extraction=PAPER,
    )
    anchors = ("lessons", "sail", "island")
    assert len(found["symbols"]) == 3
    assert pairs(found["stated"], *anchors) == ["¬lessons → ¬sail", "¬sail → ¬island"]
    assert pairs(found["derived"], *anchors) == [
        "island → lessons",
        "island → sail",
        "sail → lessons",
        "¬lessons → ¬island",
    ]


def test_the_active_voice_and_overlap_derive_the_option_as_in_figure_4():
    found = analyze(
        "Everyone waiting in the lobby of the music school today at six o' clock had just paid for "
        "a beginner' s piano class. Maria, Peter, and Susan were waiting in the lobby this evening "
        "at six o' clock. No famous pianist would pay for a beginner' s piano class.",
        options=["Neither Maria nor Susan is a famous pianist."],
        extraction=PAPER,
    )
    anchors = ("lobby", "class", "Maria", "pianist")
    assert pairs(found["stated"], *anchors) == [
        "Maria → lobby",
        "lobby → class",
        "pianist → ¬class",
    ]
    assert "Maria → ¬pianist" in pairs(found["derived"], *anchors)
    assert "Susan, then that person is not a famous pianist" in found["options"][0]["extension"]


@pytest.mark.parametrize(
    ("text", "implication"),
    [
        ("If the river rises, then the town closes the bridge.", "rises → closes the bridge"),
        ("The town closes the bridge if the river rises.", "rises → closes the bridge"),
        ("We must dig a well in order for the farm to survive.", "dig a well → survive"),
        ("The road is icy and thus slows the traffic.", "is icy → slows the traffic"),
        ("The match ended early due to heavy rain.", "heavy rain → ended early"),
        ("Owing to the strike, the mine lost money.", "strike → lost money"),
        ("The delay is due to heavy rain.", "heavy rain → delay"),
        ("We sold the van, since it burned oil.", "burned oil → sold the van"),
        ("Mayor: If taxes fall, we will hire nurses.", "fall → hire nurses"),
        ("We left, for if the dam breaks, the town will flood.", "breaks → flood"),
    ],
)
def test_each_indicator_of_appendix_a(text, implication):
    assert read(text) == [implication]


def test_unless_and_only_if_are_read_backwards():
    # Logically these are ¬sounds → stops, and opens → has a key.
    assert read("The pump stops unless the alarm sounds.") == ["sounds → ¬stops"]
    assert read("The door will open only if Ann has a key.") == ["has a key → open"]


@pytest.mark.parametrize(
    ("condition", "symbol"),
    [
        ("Ann does not own a car", "¬own a car"),
        ("Ann doesn't own a car", "¬own a car"),
        ("Ann doesn’t own a car", "¬own a car"),
        ("Ann is unable to drive", "¬is able to drive"),
        ("Ann has no car", "¬has car"),
        ("Ann has few friends", "¬has friends"),
        ("Ann has little money", "¬has money"),
        ("Ann has neither a car nor a van", "¬has a car or a van"),
        ("none of the drivers own a car", "¬own a car"),
        ("Ann never drives", "never drives"),  # Not on the paper's list.
    ],
)
def test_each_negative_word_of_appendix_a(condition, symbol):
    assert read(f"If {condition}, we take the train.") == [f"{symbol} → take the train"]


@pytest.mark.parametrize(
    ("text", "implications"),
    [
        ("Some farmers grow rice.", ["farmers → grow rice"]),
        ("No farmer grows rice.", ["farmer → ¬grows rice"]),
        ("Ann sells tea, and Ben sells hats.", ["Ann → sells tea", "Ben → sells hats"]),
        ("Rice is grown by farmers.", []),
        ("Farmers grow rice if the valley is wet.", ["is wet → grow rice"]),
        ("The house was thus sold.", []),
        ("The plan is sound, since __.", []),
        ("Thus, farmers grow rice.", ["farmers → grow rice"]),
    ],
)
def test_the_active_voice_counts_only_where_no_indicator_does(text, implications):
    assert read(text) == implications


@pytest.mark.parametrize(
    ("first", "second", "overlap", "symbols"),
    [
        ("buys fresh green apples", "buys fresh red apples", 0.6, 3),
        ("buys fresh green apples", "buys fresh red apples", 0.75, 4),
        ("buys fresh green apples", "buys old red apples", 0.6, 4),
        ("buys fresh green apples", "buys only fresh green apples", 0.6, 4),
        ("is very tall", "was very tall", 0.9, 3),
        ("is a tall pilot", "is a tall nurse", 0.6, 4),
        ("buys the most costly apples", "buys the least costly apples", 0.6, 4),
    ],
)
def test_merging_needs_enough_overlap_and_the_same_degree_words(first, second, overlap, symbols):
    text = f"If Ann gets a raise, she {first}. If Ann {second}, she bakes a pie."
    found = analyze(text, extraction=ExtractSymbols(extractor="paper", overlap=overlap))
    assert len(found["symbols"]) == symbols


def test_a_verb_phrase_counts_even_if_its_verb_is_tagged_as_a_noun():
    sentence = notation.read(
        "If/IN/mark/2 Li/NNP/compound/2 runs/NNS/advcl/5/run ,/,/punct/5 we/PRP/nsubj/5 "
        "win/VBP/ROOT/5"
    )
    phrases = [("S", 0, 6), ("SBAR", 0, 3), ("S", 1, 3), ("NP", 1, 2), ("VP", 2, 3)]
    sentence.constituents = [Constituent(*p) for p in [*phrases, ("NP", 4, 5), ("VP", 5, 6)]]
    assert shown(sentence) == ["runs → win"]


def test_a_sentence_with_too_many_indicators_is_refused():
    with pytest.raises(InputError, match=r"starts 'if it rains.*101 indicators.*limit is 100"):
        read("if it rains, " * 101)


WORDS = """if/IN unless/IN thus/RB since/IN due/JJ to/TO then/RB only/RB not/RB n't/RB no/DT none/NN
    of/IN neither/CC nor/CC and/CC all/DT at/IN few/JJ unable/JJ who/WP everyone/NN cats/NNS Ann/NNP
    purr/VBP is/VBZ do/VBP will/MD sold/VBN going/VBG ,/, ./. --/:""".split()  # noqa: SIM905
LABELS = ["S", "S", "VP", "VP", "NP", "NP", "SBAR", "PP", None]


@settings(max_examples=600)
@given(st.randoms(use_true_random=True))
def test_any_tree_over_any_words_is_read_into_spans_of_its_sentence(random):
    """benepar's phrases need not agree with spaCy's tags."""

    def tree(start, end):
        label = random.choice(LABELS)
        own = [Constituent(label, start, end)] if label else []
        if end - start == 1:
            return own
        middle = random.randrange(start + 1, end)
        return own + tree(start, middle) + tree(middle, end)

    words = random.choices(WORDS, k=random.randint(1, 10))
    sentence = notation.read(" ".join(f"{word}/dep/0" for word in words))
    sentence.constituents = tree(0, len(words))
    for each in paper.read(sentence).implications:
        for mention in (each.condition, each.consequence):
            assert 0 <= mention.span.start < mention.span.end <= len(sentence.text)
            assert mention.text
            assert affirm(mention.clause) != deny(mention.clause)
