from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import notation
from tollens.schemas.syntax import SENTENCES
from tollens.syntax.phrases import nest
from tollens.syntax.sentence import by_question, passage, spell

RAIN = (
    "If/IN/mark/2 it/PRP/nsubj/2 rains/VBZ/advcl/7/rain ,/,/punct/7 Ann/NNP/nsubj/7/Ann/PERSON "
    "does/VBZ/aux/7/do n't/RB/neg/7/not go/VB/ROOT/7 ././punct/7"
)
CATS = (
    "Cats/NNS/nsubj/3/cat in/IN/prep/0 hats/NNS/pobj/1/hat purr/VBP/ROOT/3 and/CC/cc/3 "
    "dogs/NNS/nsubj/6/dog bark/VBP/conj/3"
)


def phrases(sentence):
    return [
        f"{label} {spell(sentence.tokens[start:end])}"
        for label, start, end in sentence.constituents
    ]


def test_navigation():
    sentence = notation.read(RAIN)
    clause = sentence.root.child("advcl")
    assert spell(clause.subtree()) == "If it rains"
    assert spell(sentence.root.children_by("nsubj", "aux", "neg")) == "Ann doesn't"
    assert sentence.tokens[0].ancestors() == [clause, sentence.root]
    assert sentence.root.child("dobj") is None


def test_a_passage_survives_its_table(tmp_path):
    SENTENCES.write(tmp_path, [s.to_row("q", "A") for s in notation.read_passage(RAIN, CATS)])
    sentences = by_question(SENTENCES.rows(tmp_path))["q"]["A"]
    text = passage(sentences)
    assert text == "If it rains, Ann doesn't go. Cats in hats purr and dogs bark"
    assert [notation.write(sentence) for sentence in sentences] == [RAIN, CATS]
    assert all(text[t.start : t.end] == t.text for s in sentences for t in s.tokens)


def test_a_malformed_token_is_named():
    with pytest.raises(ValueError, match="rains/VBZ"):
        notation.read("rains/VBZ")


def test_constituents_of_a_conditional():
    assert phrases(notation.read(RAIN)) == [
        "S If it rains, Ann doesn't go.",
        *("SBAR If it rains", "S it rains", "NP it", "VP rains"),
        *("NP Ann", "VP doesn't go", "VP go"),
    ]


def test_constituents_of_coordinated_clauses():
    assert phrases(notation.read(CATS)) == [
        "S Cats in hats purr and dogs bark",
        *("S Cats in hats purr", "NP Cats in hats", "NP Cats", "PP in hats", "NP hats", "VP purr"),
        *("S dogs bark", "NP dogs", "VP bark"),
    ]


@st.composite
def any_tree(draw):
    """Arcs may cross."""
    order = draw(st.integers(1, 10).flatmap(lambda size: st.permutations(range(size))))
    tags = st.sampled_from(["NN", "VBZ", "IN", "WP", ",", "RB"])
    deps = st.sampled_from(["nsubj", "aux", "conj", "mark", "punct", "dobj", "prep", "det", "cc"])
    items = {
        i: f"w/{draw(tags)}/{draw(deps)}/{draw(st.sampled_from(order[:n]))}"
        for n, i in enumerate(order)
        if n
    }
    items[order[0]] = f"w/{draw(tags)}/ROOT/{order[0]}"
    return notation.read(" ".join(items[i] for i in sorted(items)))


@settings(max_examples=300)
@given(any_tree())
def test_constituents_form_a_tree(sentence):
    assert sentence.constituents[0][1:] == (0, len(sentence.tokens))
    for first, second in combinations(sentence.constituents, 2):
        assert first.start <= second.start < second.end
        assert second.end <= first.end or first.end <= second.start
    assert len(nest(sentence).children) == 1
