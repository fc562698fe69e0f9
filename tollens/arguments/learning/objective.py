"""The knowledge base of data axioms and rules, and the loss that maximizes its satisfaction."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import tensorflow as tf
from ltn.core import Formula
from numpy.typing import NDArray

from tollens.arguments.graphs import Examples
from tollens.arguments.grounding import evaluate, instances, outermost
from tollens.arguments.learning.fuzzy import Fuzzy, log_product, p_mean, quantified
from tollens.arguments.learning.layers import Activation, unflatten
from tollens.arguments.learning.networks import Network
from tollens.arguments.settings import TrainLtn
from tollens.arguments.theory import Axiom

# Nested arrays or tensors, which can all be padded with zeros.
Batch = dict[str, Any]


def data_axioms(classes: Sequence[str]) -> list[str]:
    """Eq. 1 for each class of both tasks."""
    return [*(f"{name}(x)" for name in classes), "Link(x, y)", "~Link(x, y)"]


@dataclass(frozen=True)
class Objective:
    network: Network
    rules: Sequence[Axiom]
    settings: TrainLtn

    @property
    def local_rules(self) -> Sequence[Axiom]:
        """Those whose instances all lie in a batch."""
        return self.rules if self.settings.variables_range == "document" else []

    def batch(self, examples: Examples) -> Batch:
        assert examples.gold
        grounded = [instances(rule.formula, examples.graphs) for rule in self.local_rules]
        return {
            "inputs": self.network.inputs(examples),
            "classes": examples.gold.classes == np.arange(self.network.classes)[:, None],
            "links": np.stack([examples.gold.links, ~examples.gold.links]),
            "rules": [(rule.ground, np.ones(len(rule.documents), bool)) for rule in grounded],
        }

    def forall(self, body: Formula, mask: tf.Tensor) -> tf.Tensor:
        """An axiom's outermost quantifier, from [instances, members] to [members]."""

        def aggregate(truths: tf.Tensor) -> tf.Tensor:
            if self.settings.aggregator == "p_mean":
                return p_mean("forall", truths, mask, self.settings.p)
            return log_product(truths, mask)

        return quantified("forall", "row", body, aggregate)

    def axioms(self, weights: tf.Tensor, batch: Batch, act: Activation) -> tf.Tensor:
        """The value of each data axiom and local rule: [axioms, members]."""
        classes, links = self.network(unflatten(self.network.shapes, weights), batch["inputs"], act)
        fuzzy = Fuzzy.of_tables(classes, links, p=self.settings.p)
        bodies = [fuzzy.everywhere(truths) for truths in (*tf.unstack(classes), links)]
        bodies.append(fuzzy.connect("not", bodies[-1]))
        for rule, (ground, _) in zip(self.local_rules, batch["rules"], strict=True):
            bodies.append(evaluate(outermost(rule.formula)[1], ground, fuzzy))
        return tf.stack([self.forall(*pair) for pair in zip(bodies, _masks(batch), strict=True)])

    def loss(self, axioms: tf.Tensor, batch: Batch) -> tf.Tensor:
        """One for each member, from the values of all axioms."""
        weights = [1.0] * (self.network.classes + 2) + [rule.weight for rule in self.rules]
        if self.settings.aggregator == "p_mean":
            return 1 - p_mean("forall", axioms, tf.constant(weights), self.settings.p)
        return -tf.linalg.matvec(axioms, weights, transpose_a=True) / _count(batch["classes"])

    def satisfaction(self, axioms: tf.Tensor, batch: Batch, others: Sequence[int]) -> tf.Tensor:
        """The axioms' values as truths. `others` counts the instances of rules not in the batch."""
        if self.settings.aggregator == "p_mean":
            return axioms
        counts = tf.stack([*map(_count, _masks(batch)), *map(float, others)])
        return tf.exp(tf.math.divide_no_nan(axioms, counts[:, None]))


def stack_padded(batches: Sequence[Batch]) -> Batch:
    """Give the batches one shape, so that one compiled step serves them all."""

    def stack(*arrays: NDArray) -> tf.Tensor:
        shape = np.max([array.shape for array in arrays], axis=0)
        whole = np.zeros((len(arrays), *np.maximum(shape, 1)), arrays[0].dtype)
        for into, array in zip(whole, arrays, strict=True):
            into[tuple(map(slice, array.shape))] = array
        return tf.constant(whole)

    return dict(tf.nest.map_structure(stack, *batches))


def _masks(batch: Batch) -> list[tf.Tensor]:
    rules = [mask for _, mask in batch["rules"]]
    return [*tf.unstack(batch["classes"]), *tf.unstack(batch["links"]), *rules]


def _count(mask: tf.Tensor) -> tf.Tensor:
    return tf.reduce_sum(tf.cast(mask, tf.float32))
