"""A trained ensemble: its card and weights, and each member's probabilities."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from tollens.arguments.graphs import Examples, Probabilities
from tollens.arguments.learning.layers import Activation, unflatten, weight_shapes
from tollens.arguments.learning.networks import build_network
from tollens.arguments.stored import CARD_FILE, Card, damaged, load

WEIGHTS_FILE = "weights.safetensors"
PAIRS_PER_BATCH = 10_000


@dataclass(frozen=True)
class Ensemble:
    card: Card
    weights: dict[str, NDArray]  # by layer: [members, outputs, inputs]

    @classmethod
    def of(cls, card: Card, flat: NDArray) -> Ensemble:
        weights = unflatten(build_network(card).shapes, tf.constant(flat))
        return cls(card, {name: np.array(values) for name, values in weights.items()})

    @classmethod
    def load(cls, folder: Path) -> Ensemble:
        card = load(Card, folder / CARD_FILE)
        try:
            weights = load_file(folder / WEIGHTS_FILE)
        except (OSError, SafetensorError) as error:
            raise damaged(folder / WEIGHTS_FILE) from error
        shapes = weight_shapes(build_network(card).shapes)
        expected = {name: (card.train_ltn.members, *shape) for name, shape in shapes.items()}
        if {name: values.shape for name, values in weights.items()} != expected:
            raise damaged(folder / WEIGHTS_FILE)
        return cls(card, weights)

    def save(self, folder: Path) -> None:
        self.card.save(folder / CARD_FILE)
        (folder / WEIGHTS_FILE).write_bytes(save(self.weights))

    def predict(self, examples: Examples) -> Probabilities:
        network, graphs = build_network(self.card), examples.graphs
        members = self.card.train_ltn.members
        # A table with no rows doesn't tell its width.
        pairs = examples.pairs.reshape(len(graphs.source), self.card.pair_features)
        examples = replace(examples, pairs=pairs)
        weights = tf.nest.map_structure(tf.constant, self.weights)
        classes = np.zeros((members, len(graphs.document), network.classes), np.float32)
        links = np.zeros((members, len(graphs.source)), np.float32)
        batch_of = np.cumsum(graphs.sizes**2) // PAIRS_PER_BATCH
        for batch in np.unique(batch_of):
            documents = np.flatnonzero(batch_of == batch)
            _, components, pairs = graphs.select(documents)
            inputs = tf.nest.map_structure(tf.constant, network.inputs(examples.select(documents)))
            own_classes, own_links = network(weights, inputs, Activation())
            classes[:, components] = np.transpose(own_classes)
            links[:, pairs] = np.transpose(own_links)
        return Probabilities(classes, links)
