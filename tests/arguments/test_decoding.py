from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.arguments.making import EQ_2, EQ_3, axiom, formulas, is_true, link_set
from tollens.arguments.evaluation.decoding import decode
from tollens.arguments.graphs import Graphs, Probabilities
from tollens.errors import InputError


def decoded(graphs, claim, links, texts, threshold=0.5):
    probabilities = Probabilities(np.c_[1 - np.array(claim), claim], np.array(links))
    names = [f"d{i}" for i in range(len(graphs.sizes))]
    return decode(graphs, probabilities, [*map(axiom, texts)], threshold=threshold, names=names)


@settings(max_examples=60)
@given(formulas(depth=3) | st.sampled_from([EQ_2, EQ_3]), st.integers(1, 3), st.integers(0, 99))
def test_the_answer_is_the_most_probable_labelling_that_obeys(text, size, seed):
    graphs, formula = Graphs(np.array([size])), axiom(text).formula
    chances = np.random.default_rng(seed).uniform(0.02, 0.98, size**2)
    allowed = [
        bits
        for bits in map(np.array, product([False, True], repeat=size**2))
        if is_true(formula, bits[:size], link_set(graphs, bits[size:]))
    ]
    if not allowed:
        with pytest.raises(InputError, match="no labelling of the document `d0`"):
            decoded(graphs, chances[:size], chances[size:], [text])
        return
    best = max(allowed, key=lambda bits: np.where(bits, chances, 1 - chances).prod())
    answer = decoded(graphs, chances[:size], chances[size:], [text])
    assert [*answer.classes, *answer.links] == best.tolist()


def test_the_cheapest_change_mends_each_document():
    # Thrice a claim links to evidence. What is least sure gives way: link, source, target.
    claim, links = [0.9, 0.1, 0.6, 0.1, 0.9, 0.4], [0.6, 0.1, 0.9, 0.1, 0.9, 0.1]
    answer = decoded(Graphs(np.array([2, 2, 2])), claim, links, [EQ_2, EQ_3])
    assert answer.classes.tolist() == [1, 0, 0, 0, 1, 1]
    assert answer.links.tolist() == [False, False, True, False, True, False]


def test_a_link_counts_from_the_threshold():
    answer = decoded(Graphs(np.array([2])), [0.1, 0.1], [0.35, 0.4], [EQ_2], threshold=0.3)
    assert answer.links.tolist() == [False, True]
