import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tollens.reader.network.spans import OUTPUTS, decode


@pytest.fixture(scope="module")
def reader(model):
    return model(extractive=True, max_length=20)


def ideal_answer(reader, row, **changes):
    """What is decoded if the scores that the loss rewards are the only high ones."""
    (item,) = reader.encode([row])
    scores = np.zeros(sum(len(tree.reads) for tree in item.trees) * OUTPUTS)
    scores[[contest.rivals[0] for contest in item.contests]] = 9
    return decode(row | changes, item, scores)


@settings(max_examples=60)
@given(st.lists(st.sampled_from(["a", "b", "yes", "é😀"]), min_size=1, max_size=70), st.data())
def test_the_target_decodes_to_the_answer_in_whichever_window_it_lies(reader, example, words, data):
    first = data.draw(st.integers(0, len(words) - 1))
    text = " ".join(words[first : first + data.draw(st.integers(1, 6))])
    start = sum(len(word) + 1 for word in words[:first])
    row = example(" ".join(words), "c d", [], answers=[text], answer_starts=[start])
    assert ideal_answer(reader, row)["answer"] == text
    assert max(map(len, reader.encode([row])[0].trees)) <= 20


@pytest.mark.parametrize(
    ("accepted", "exact", "f1"),
    [
        (["RED  kite"], True, 1),
        (["a red kite!"], True, 1),
        (["kite"], False, 2 / 3),
        (["owl", "red kite of Wales"], False, 2 / 3),
        (["kite kite"], False, 1 / 2),
        (["owl"], False, 0),
        ([], None, None),
    ],
)
def test_exact_match_and_f1_are_squads(reader, example, accepted, exact, f1):
    row = example("See the red kite.", "c", [], answers=["the red kite."], answer_starts=[4])
    found = ideal_answer(reader, row, answers=accepted)
    assert (found["correct"], found["f1"]) == (exact, pytest.approx(f1))


def test_the_extension_follows_the_question_in_every_window(reader, example):
    (item,) = reader.encode([example("a " * 40, "b", [], extensions=["c d"])])
    convert = reader.template.tokenizer.convert_ids_to_tokens
    endings = {" ".join(convert(tree.tokens[0, -6:].tolist())) for tree in item.trees}
    assert len(item.trees) > 1
    assert endings == {"[SEP] b [EXT] c d [SEP]"}


def test_an_empty_passage_has_an_empty_answer(reader, example):
    rows = [example("", "b", [])]
    assert reader.predict(rows, reader.encode(rows))[0]["answer"] == ""
