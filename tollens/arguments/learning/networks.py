"""The networks that ground the predicates, each as a stack of members."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from tollens.arguments.graphs import Examples
from tollens.arguments.learning.layers import (
    Activation,
    Shapes,
    Weights,
    dense,
    gather,
    softmax_by,
    sum_by,
)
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


@dataclass(frozen=True)
class ContextNetwork:
    """Both tasks in one network, whose components attend to each other through their pairs.

    Each width in `hidden` is one round: components first, then pairs. From the second round on, a
    component also sees the pairs that leave it and those that reach it, weighted by attention.
    """

    classes: int
    hidden: Sequence[int]
    component_features: int
    pair_features: int
    one_target: bool

    @property
    def shapes(self) -> Shapes:
        shapes, inputs = {}, self.component_features
        for depth, width in enumerate(self.hidden):
            if depth:
                shapes[f"attention{depth}"] = (self.hidden[depth - 1], 1)
            shapes[f"comp{depth}"] = (inputs, width)
            shapes[f"pair{depth}"] = (self.pair_features, width)
            shapes[f"source{depth}"] = shapes[f"target{depth}"] = (width, width)
            inputs = self.component_features + 2 * width
        return shapes | {
            "class": (width, self.classes),
            "class_direct": (self.component_features, self.classes),
            "link": (width, 1),
            "link_direct": (self.pair_features, 1),
            "no_link": (width, 1),
        }

    def inputs(self, examples: Examples) -> dict[str, NDArray]:
        graphs = examples.graphs
        return {
            "components": examples.components.T,
            "pairs": examples.pairs.T,
            "source": graphs.source.astype(np.int32),
            "target": graphs.target.astype(np.int32),
        }

    def __call__(self, w: Weights, x: Inputs, act: Activation) -> tuple[tf.Tensor, tf.Tensor]:
        """The truth of classes [classes, components, members] and of links [pairs, members]."""
        source, target, count = x["source"], x["target"], x["components"].shape[1]
        real = source != target  # padding pairs component 0 with itself

        def pairs(depth: int, h: tf.Tensor) -> tf.Tensor:
            ends = [gather(dense(w, f"{end}{depth}", h), x[end]) for end in ("source", "target")]
            return act(dense(w, f"pair{depth}", x["pairs"]) + ends[0] + ends[1])

        h = act(dense(w, "comp0", x["components"]))  # [members, units, components]
        e = pairs(0, h)  # [members, units, pairs]
        for depth in range(1, len(self.hidden)):
            scores = dense(w, f"attention{depth}", e)
            seen = [
                sum_by(softmax_by(scores, end, real, count) * e, end, count)
                for end in (source, target)
            ]
            own = tf.repeat(x["components"][None], h.shape[0], axis=0)
            h = act(dense(w, f"comp{depth}", tf.concat([own, *seen], axis=1)))
            e = pairs(depth, h)

        classes = dense(w, "class", h) + dense(w, "class_direct", x["components"])
        odds = dense(w, "link", e) + dense(w, "link_direct", x["pairs"])
        odds -= gather(dense(w, "no_link", h), source)
        links = softmax_by(odds, source, real, count) if self.one_target else tf.sigmoid(odds)
        return tf.nn.softmax(tf.transpose(classes, [1, 2, 0]), axis=0), tf.transpose(links[:, 0])


Network = PaperNetwork | ContextNetwork


def build_network(card: Card) -> Network:
    common = len(card.classes), card.train_ltn.hidden, card.component_features
    if card.network == "paper":
        return PaperNetwork(*common)
    return ContextNetwork(*common, card.pair_features, card.train_ltn.one_target)
