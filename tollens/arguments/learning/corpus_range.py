"""Rules whose variables range over all training components, as in the paper.

The instances never stand in memory together. They are taken one value of the first variable at a
time, and the rule's value and gradient are summed over those blocks.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from tollens.arguments.formulas import Formula, Quantified, parts
from tollens.arguments.graphs import Graphs
from tollens.arguments.grounding import Ground, evaluate, instances, outermost
from tollens.arguments.learning.fuzzy import Fuzzy
from tollens.arguments.learning.layers import Activation, Weights, unflatten
from tollens.arguments.learning.networks import PaperNetwork
from tollens.arguments.learning.objective import Objective
from tollens.errors import ParamsError

MAX_BLOCK = 50_000
# Pairs are numbered in 32 bits.
MAX_COMPONENTS = 46_000


class Tangent(NamedTuple):
    """A rule's value for each member at some weights, and its gradient there."""

    value: tf.Tensor
    gradient: tf.Tensor

    def at(self, weights: tf.Tensor) -> tf.Tensor:
        """The value, as a function of those same weights that has that gradient."""
        return self.value + tf.reduce_sum(self.gradient * (weights - tf.stop_gradient(weights)), 1)


class CorpusRule:
    def __init__(self, objective: Objective, formula: Formula, components: NDArray) -> None:
        self._objective, self._formula = objective, formula
        self._x = tf.constant(components)
        self._graphs = Graphs(np.array([len(components)]))
        self._block = tf.function(self._block_sum, jit_compile=True, autograph=False)
        self.count = len(components) ** len(outermost(formula)[0])
        block = len(components) ** (_depth(formula) - 1)
        if block > MAX_BLOCK or len(components) > MAX_COMPONENTS:
            raise ParamsError(
                f"a rule over {len(components):,} components has {block:,} instances for each, and "
                f"the limits are {MAX_COMPONENTS:,} and {MAX_BLOCK:,}. Use fewer variables, or "
                "`variables_range: document`."
            )

    def tangent(self, weights: tf.Tensor, randoms: Sequence[np.random.Generator]) -> Tangent:
        size = int(self._graphs.sizes[0])
        keys = np.stack([random.integers(2**32, size=size, dtype=np.uint32) for random in randoms])
        total = Tangent(tf.zeros(len(randoms)), tf.zeros_like(weights))
        for first in range(size):
            ground = instances(self._formula, self._graphs, first=np.array([first])).ground
            total = self._block(weights, ground, keys[:, first], total)
        settings = self._objective.settings
        if settings.aggregator == "log_product":
            return total
        error = (total.value / size) ** (1 / settings.p)
        slope = -error / (settings.p * total.value)
        return Tangent(1 - error, slope[:, None] * total.gradient)

    def _block_sum(
        self, weights: tf.Tensor, ground: Ground, keys: tf.Tensor, total: Tangent
    ) -> Tangent:
        """Add the block's term: its logarithm, or the p-th power of its error."""
        network, settings = self._objective.network, self._objective.settings
        assert isinstance(network, PaperNetwork)
        act, others = Activation(settings.dropout, keys), max(self._x.shape[0] - 1, 1)

        def link(w: Weights, slots: tf.Tensor) -> tf.Tensor:
            pair = tf.maximum(slots - 1, 0)
            source, rank = pair // others, pair % others
            target = tf.minimum(rank + tf.cast(rank >= source, tf.int32), self._x.shape[0] - 1)
            x = tf.concat([tf.gather(self._x, source), tf.gather(self._x, target)], axis=1)
            x = tf.ensure_shape(x, [slots.shape[0], 2 * self._x.shape[1]])
            return tf.where(slots[:, None] > 0, network.nn_link(w, tf.transpose(x), act), 0.0)

        with tf.GradientTape() as tape:
            tape.watch(weights)
            w = unflatten(network.shapes, weights)
            classes = network.nn_comp(w, tf.transpose(self._x), act)
            fuzzy = Fuzzy(
                lambda index: partial(tf.gather, classes[index]),
                partial(link, w),
                members=keys.shape[0],
                p=settings.p,
            )
            body = evaluate(outermost(self._formula)[1], ground, fuzzy)
            term = self._objective.forall(body, tf.ones(tf.shape(body.tensor)[0], tf.bool))
            if settings.aggregator == "p_mean":
                term = (1 - term) ** settings.p
        gradient = tape.gradient(term, weights, unconnected_gradients="zero")
        return Tangent(total.value + term, total.gradient + gradient)


def _depth(formula: Formula) -> int:
    """The most variables that are bound around any one part."""
    return max(
        (len(p.variables) + _depth(p.body) for p in parts(formula) if isinstance(p, Quantified)),
        default=0,
    )
