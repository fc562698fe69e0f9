import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

LAYOUTS = ["shared", "separate"]


def texts(most, least=0):
    return st.lists(st.sampled_from("abcdefgh"), min_size=least, max_size=most).map(" ".join)


@pytest.fixture(scope="module")
def readers(model):
    return {layout: model(layout=layout, max_length=24) for layout in LAYOUTS}


def scores(reader, *rows):
    return [row["scores"] for row in reader.predict(rows, reader.encode(rows))]


def words(reader, row):
    (item,) = reader.encode([row])
    convert = reader.template.tokenizer.convert_ids_to_tokens
    return [" ".join(convert(tree.tokens[0].tolist())) for tree in item.trees], item.truncated


@pytest.mark.parametrize("precision", ["fp32", "bf16"])
def test_shared_scores_do_not_depend_on_the_options_order(model, example, precision):
    reader = model(precision=precision)
    pairs = st.lists(st.tuples(texts(9, 1), texts(4)), min_size=2, max_size=5, unique=True)

    @settings(max_examples=20)
    @given(texts(70), pairs, st.data())
    def check(context, pairs, data):
        def scored(pairs):
            options, extensions = map(list, zip(*pairs, strict=True))
            (found,) = scores(reader, example(context, "d", options, extensions=extensions))
            return dict(zip(pairs, found, strict=True))

        assert scored(data.draw(st.permutations(pairs))) == pytest.approx(scored(pairs), abs=1e-6)

    check()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_option_sees_the_passage_and_its_extension_but_no_other_option(readers, example, layout):
    plain, rival, passage, extended = scores(
        readers[layout],
        example("a b c", "d", ["e", "f"]),
        example("a b c", "d", ["e", "a g h", "k"]),
        example("a b g", "d", ["e", "f"]),
        example("a b c", "d", ["e", "f"], extensions=["h", ""]),
    )
    assert rival[0] == pytest.approx(plain[0], abs=1e-6)
    assert passage[0] != pytest.approx(plain[0], abs=1e-4)
    assert extended[0] != pytest.approx(plain[0], abs=1e-4)
    assert extended[1] == pytest.approx(plain[1], abs=1e-6)


@pytest.mark.parametrize(
    ("context", "option", "kept", "truncated"),
    [
        (2, 2, (2, 3, 2, 6), False),
        (9, 2, (9, 3, 2, 6), False),
        (10, 2, (10, 3, 2, 5), True),
        (15, 2, (15, 3, 2, 0), True),
        (40, 5, (13, 3, 5, 0), True),
        (40, 20, (0, 1, 20, 0), True),
        (40, 30, (0, 0, 21, 0), True),
    ],
)
def test_the_extension_is_cut_first_and_the_option_last(
    readers, example, context, option, kept, truncated
):
    row = example("a " * context, "b b b", ["c " * option, "c"], extensions=["d " * 6, ""])
    (first, _), found = words(readers["separate"], row)
    assert tuple(first.split().count(word) for word in "abcd") == kept
    assert ("[EXT]" in first) == bool(kept[3])
    assert found == truncated


@settings(max_examples=40)
@given(texts(30), texts(8), st.lists(st.tuples(texts(25), texts(25)), min_size=2, max_size=4))
def test_no_position_passes_the_limit_and_every_cut_is_counted(
    readers, example, context, question, pairs
):
    options, extensions = map(list, zip(*pairs, strict=True))
    longest = max(len(f"{context} {question} {o} {e and 'EXT'} {e}".split()) for o, e in pairs)
    for reader in readers.values():
        (item,) = reader.encode([example(context, question, options, extensions=extensions)])
        assert max(tree.tokens[2].max() for tree in item.trees) < 24
        assert item.truncated == (longest + 3 > 24)


def test_special_tokens_in_a_users_text_are_text(readers, example):
    (first, _), _ = words(readers["separate"], example("a [SEP]", "b", ["c [EXT]", "d"]))
    assert first == "[CLS] a [ SEP ] [SEP] b c [ EXT ] [SEP]"


@pytest.mark.parametrize("weight", [1.0, 0.25])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_loss_is_equations_1_and_6(model, example, layout, weight):
    reader = model(layout=layout, contrastive_weight=weight)
    first = example("a b c", "d", ["e", "f g", "h"], label=1, extensions=["", "i", ""])
    second = example("k", "l", ["m", "n"])
    negative = example("c b a", "d", ["f g"], extensions=["j"])
    one, two, (against,) = scores(reader, first, second, negative)
    answer = np.logaddexp.reduce(one) - one[1] + np.logaddexp.reduce(two) - two[0]
    contrast = np.logaddexp(one[1], against) - one[1]
    items = reader.encode(
        [first | {"negative_context": "c b a", "negative_extension": "j"}, second]
    )
    with torch.no_grad():
        found = reader.loss(items, reader(items)).item()
    assert found == pytest.approx(answer + weight * contrast, abs=1e-5)
