import time

import numpy as np
import pytest
import tensorflow as tf

from tests.arguments.making import EQ_2, axiom, examples
from tollens.arguments.learning import training
from tollens.arguments.learning.layers import Activation, unflatten
from tollens.arguments.learning.networks import PaperNetwork
from tollens.arguments.learning.objective import Objective
from tollens.arguments.learning.training import Trainer, train_ensemble
from tollens.arguments.settings import TrainLtn

pytestmark = pytest.mark.usefixtures("one_thread")

NETWORK = PaperNetwork(2, [4], 5)
TRAIN, VAL = examples([3, 4, 2, 1, 5] * 4, 0, width=5), examples([4, 3] * 5, 1, width=5)
SETTINGS = {"learning_rate": 0.02, "patience": 12, "max_epochs": 200, "batch_documents": 8}


def trained(rules=(), **settings):
    return train_ensemble(Objective(NETWORK, rules, TrainLtn(**settings)), TRAIN, VAL)


@pytest.fixture(scope="module")
def stack():
    return trained(members=4, **SETTINGS)


def test_the_networks_have_the_papers_sizes():
    shapes = PaperNetwork(2, TrainLtn().hidden, 25).shapes
    sizes = [
        sum((a + 1) * b for name, (a, b) in shapes.items() if name.startswith(network))
        for network in ("comp", "link")
    ]
    assert sizes == [712, 962]


def test_dropout_masks_are_independent_across_members_layers_and_items():
    act = Activation(0.4, tf.constant([1, 2, 3], tf.uint32))
    layers = np.array([act(tf.ones([3, 10, 2000])) for _ in range(2)])
    assert np.unique(layers) == pytest.approx([0, 1 / 0.6])
    masks = layers.reshape(6, -1) == 0
    assert masks.mean(axis=1) == pytest.approx(0.4, abs=0.015)
    correlations = np.corrcoef([*masks, np.roll(masks[0], 1), np.roll(masks[0], 2000)])
    assert np.abs(correlations - np.eye(8)).max() < 0.03


def test_each_member_stops_by_itself_and_keeps_its_best_weights(stack):
    assert len(set(stack.best_epochs)) > 1
    inputs = tf.nest.map_structure(tf.constant, NETWORK.inputs(VAL))
    _, links = NETWORK(unflatten(NETWORK.shapes, tf.constant(stack.weights)), inputs, Activation())
    for member, history in enumerate(stack.histories):
        assert history[:, 0].argmax() + 1 == stack.best_epochs[member] == len(history) - 12
        linked, gold = links[:, member].numpy() > 0.5, VAL.gold.links
        f1 = 2 * (linked & gold).sum() / (linked.sum() + gold.sum())
        assert f1 == pytest.approx(history[:, 0].max())
    assert max(history[:, 0].max() for history in stack.histories) > 0.7


def test_a_member_trains_the_same_whoever_else_is_in_the_stack(stack, monkeypatch):
    monkeypatch.setattr(training, "WORTH_COMPILING", 1)  # members leave as soon as they stop
    fewer = trained(members=3, **SETTINGS)
    assert len({-(-len(history) // training.EPOCHS_PER_CALL) for history in fewer.histories}) > 1
    assert (fewer.best_epochs == stack.best_epochs[:3]).all()
    np.testing.assert_allclose(fewer.weights, stack.weights[:3], atol=1e-4)


def test_a_new_order_of_batches_is_not_compiled_again():
    trainer = Trainer(Objective(NETWORK, [], TrainLtn(members=2, **SETTINGS)), TRAIN, VAL)
    clock = [time.process_time()]
    for _ in range(2):
        trainer.advance()
        clock.append(time.process_time())
    compiling, running = np.diff(clock)
    assert running < compiling / 10


def test_training_raises_the_satisfaction_of_a_rule_over_the_whole_corpus():
    rules = [axiom(EQ_2, weight=20.0)]
    result = trained(rules, members=2, variables_range="corpus", learning_rate=0.05, max_epochs=10)
    for history in result.histories:
        assert history[-1, -1] > history[0, -1] + 0.05
