from dataclasses import replace

import numpy as np
import pytest
import tensorflow as tf

from tests.arguments.making import examples, rows
from tollens.arguments.features import surface
from tollens.arguments.features.context import embed_in_context, fit_context
from tollens.arguments.features.encoder import Encoder
from tollens.arguments.graphs import Labelling
from tollens.arguments.learning.layers import Activation, initial_weights, unflatten
from tollens.arguments.learning.networks import ContextNetwork
from tollens.arguments.learning.objective import stack_padded
from tollens.arguments.settings import Encode
from tollens.errors import ParamsError

pytestmark = pytest.mark.usefixtures("one_thread")

NETWORK = ContextNetwork(2, [6, 4], 25, 3, one_target=True)
WEIGHTS = np.stack([initial_weights(NETWORK.shapes, np.random.default_rng(i)) for i in range(3)])


def outputs(inputs, weights=WEIGHTS, network=NETWORK):
    w = unflatten(network.shapes, tf.constant(weights))
    return [x.numpy() for x in network(w, tf.nest.map_structure(tf.constant, inputs), Activation())]


def test_a_document_is_judged_alone_whatever_else_is_in_the_batch_or_the_stack():
    data = examples([4, 1, 3])
    classes, links = outputs(NETWORK.inputs(data))
    first = NETWORK.inputs(data.select(np.array([0])))
    padded = {name: x[0] for name, x in stack_padded([first, NETWORK.inputs(data)]).items()}
    own_classes, own_links = outputs(padded, WEIGHTS[1:2])
    np.testing.assert_allclose(own_classes[:, :4, 0], classes[:, :4, 1], atol=1e-6)
    np.testing.assert_allclose(own_links[:12, 0], links[:12, 1], atol=1e-6)


def test_components_attend_to_each_other():
    data = examples([4])
    changed = replace(data, components=data.components * np.float32([[1], [1], [1], [-1]]))
    before, after = (outputs(NETWORK.inputs(d))[0][:, 0] for d in (data, changed))
    assert np.abs(before - after).max() > 1e-3


def test_a_components_targets_compete_unless_told_not_to():
    inputs = NETWORK.inputs(examples([6]))
    one, many = (
        outputs(inputs, network=replace(NETWORK, one_target=flag))[1].reshape(6, 5, 3).sum(axis=1)
        for flag in (True, False)
    )
    assert one.max() < 1 < many.max()


def test_an_abbreviation_overlaps_with_its_words():
    texts = ["Scores of QOL rose.", "The quality of life is better.", "Nausea was rare."]
    text = "We measured the quality of life (QOL) and pain (n) in adults (XYZ)."
    assert surface.abbreviations(text) == {"QOL": "quality of life"}
    stems = surface.stems(text, [{"text": own} for own in texts])
    shared = surface.overlaps(stems, {"": 1.0, "of": 0.0})[..., 0]
    assert shared[0, 1] == pytest.approx(2 / 5) and shared[0, 2] == 0


def test_a_document_longer_than_the_window_is_read_whole(tiny_encoder):
    encoder = Encoder.pretrained(tiny_encoder)
    tokens = encoder.tokenize(["pain fell " * 10] * 5 + ["rose " * 500, "", "[SEP]"])
    assert len(tokens[5]) == encoder.window - 1
    assert tokens[7].count(encoder.tokenizer.sep_token_id) == 1
    for vectors in (encoder.together(tokens), encoder.alone(tokens)):
        assert vectors.shape == (8, 16) and vectors.isfinite().all()


TRAIN, TEST = rows([3] * 6, "train"), rows([3, 1])
DOCUMENTS = [row | {"text": "text 0.   text 1.   text 2. "} for row in TRAIN + TEST]
GOLD = examples([3] * 7 + [1]).gold


def fitted(folder, encoder, gold=GOLD, **settings):
    settings = Encode(encoder=encoder, **{"folds": 2, "epochs": 3} | settings)
    return fit_context(folder, DOCUMENTS, TRAIN + TEST, gold, classes=2, settings=settings)


def test_no_documents_features_know_its_own_labels(tmp_path, tiny_encoder):
    first = fitted(tmp_path / "a", tiny_encoder)
    flipped = GOLD.classes.copy()
    flipped[:3], flipped[18:] = 1 - flipped[:3], 1 - flipped[18:]  # one in training, and the tests
    second = fitted(tmp_path / "b", tiny_encoder, Labelling(flipped, GOLD.links))
    same = (first.components == second.components)[:18].reshape(6, -1).all(axis=1)
    assert same[0] and same.sum() == 3  # its own fold, whose encoder trained on the other

    saved = embed_in_context(tmp_path / "a", DOCUMENTS, TEST)
    np.testing.assert_allclose(saved.components, first.components[18:], atol=1e-6)
    np.testing.assert_allclose(saved.pairs, first.pairs[36:], atol=1e-6)


def test_the_encoder_can_stay_frozen(tmp_path, tiny_encoder):
    frozen = fitted(tmp_path, tiny_encoder, epochs=0)
    assert not list(tmp_path.glob("tuned*"))
    saved = embed_in_context(tmp_path, DOCUMENTS, TEST)
    np.testing.assert_allclose(saved.components, frozen.components[18:], atol=1e-6)


def test_bad_settings_are_named(tmp_path, tiny_encoder):
    with pytest.raises(ParamsError, match="is 7, with 6 training documents"):
        fitted(tmp_path, tiny_encoder, folds=7)
    with pytest.raises(ParamsError, match="can't load the encoder"):
        fitted(tmp_path, str(tmp_path))
