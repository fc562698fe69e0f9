"""The networks that ground the predicates, each as a stack of members."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from tollens.arguments.graphs import Examples
from tollens.arguments.learning.layers import Activation, Shapes, Weights, dense
from tollens.arguments.stored import Card

Inputs = Mapping[str, tf.Tensor]


@dataclass(frozen=True)
class PaperNetwork:
    """NNComp and NNLink (Appendix A): each sees only its components' mean word vectors."""

    classes: int
    hidden: Sequence[int]
    component_features: int

    @property
    def shapes(self) -> Shapes:
        width = self.component_features
        return {
            f"{name}{depth}": shape
            for name, inputs, outputs in (("comp", width, self.classes), ("link", 2 * width, 2))
            for depth, shape in enumerate(pairwise([inputs, *self.hidden, outputs]))
        }

    def inputs(self, examples: Examples) -> dict[str, NDArray]:
        x, graphs = examples.components.T, examples.graphs
        return {"components": x, "pairs": np.vstack([x[:, graphs.source], x[:, graphs.target]])}

    def __call__(self, w: Weights, x: Inputs, act: Activation) -> tuple[tf.Tensor, tf.Tensor]:
        """The truth of classes [classes, components, members] and of links [pairs, members]."""
        return self.nn_comp(w, x["components"], act), self.nn_link(w, x["pairs"], act)

    def nn_comp(self, w: Weights, x: tf.Tensor, act: Activation) -> tf.Tensor:
        logits = dense(w, f"comp{len(self.hidden)}", self._hidden(w, "comp", x, act))
        return tf.nn.softmax(tf.transpose(logits, [1, 2, 0]), axis=0)

    def nn_link(self, w: Weights, x: tf.Tensor, act: Activation) -> tf.Tensor:
        # A softmax over LINK and NOLINK is the sigmoid of their difference, for half the work.
        last = f"link{len(self.hidden)}"
        difference = {k: v[:, :1] - v[:, 1:] for k, v in w.items() if k.startswith(f"{last}.")}
        logit = dense(difference, last, self._hidden(w, "link", x, act))
        return tf.transpose(tf.sigmoid(logit[:, 0]))

    def _hidden(self, w: Weights, name: str, x: tf.Tensor, act: Activation) -> tf.Tensor:
        for depth in range(len(self.hidden)):
            x = act(dense(w, f"{name}{depth}", x))
        return x


Network = PaperNetwork


def build_network(card: Card) -> Network:
    return PaperNetwork(len(card.classes), card.train_ltn.hidden, card.component_features)
