"""Layers for a stack of members. Activations are [members, units, items]."""

from collections.abc import Mapping

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

Weights = Mapping[str, tf.Tensor]
# Each layer's name, with its numbers of inputs and outputs.
Shapes = Mapping[str, tuple[int, int]]

# Far past certainty, and far from overflow in a sum or a gradient.
LARGEST_SCORE = 30.0


def initial_weights(shapes: Shapes, random: np.random.Generator) -> NDArray:
    """One member's weights, as Keras draws them: Glorot's uniform kernels and zero biases."""
    pieces = []
    for inputs, outputs in shapes.values():
        limit = np.sqrt(6 / (inputs + outputs))
        pieces += [random.uniform(-limit, limit, outputs * inputs), np.zeros(outputs)]
    return np.concatenate(pieces, dtype=np.float32)


def weight_shapes(shapes: Shapes) -> dict[str, tuple[int, int]]:
    named: dict[str, tuple[int, int]] = {}
    for name, (inputs, outputs) in shapes.items():
        named |= {f"{name}.kernel": (outputs, inputs), f"{name}.bias": (outputs, 1)}
    return named


def unflatten(shapes: Shapes, flat: tf.Tensor) -> Weights:
    """Cut [members, parameters] into layers. In one piece, they are quicker to update."""
    named = weight_shapes(shapes)
    pieces = tf.split(flat, [rows * columns for rows, columns in named.values()], axis=1)
    return {
        name: tf.reshape(piece, [flat.shape[0], *shape])
        for (name, shape), piece in zip(named.items(), pieces, strict=True)
    }


def dense(weights: Weights, name: str, x: tf.Tensor) -> tf.Tensor:
    """`x` may also be [units, items], the same for every member."""
    kernel = weights[f"{name}.kernel"]
    if len(x.shape) == 2:  # one large product is faster than many small ones
        y = tf.reshape(tf.reshape(kernel, [-1, x.shape[0]]) @ x, [*kernel.shape[:2], x.shape[1]])
    else:
        y = kernel @ x
    return y + weights[f"{name}.bias"]


def gather(x: tf.Tensor, items: tf.Tensor) -> tf.Tensor:
    # XLA moves whole rows quickly, and single numbers slowly.
    return tf.transpose(tf.gather(tf.transpose(x, [2, 0, 1]), items), [1, 2, 0])


def sum_by(x: tf.Tensor, groups: tf.Tensor, count: int) -> tf.Tensor:
    sums = tf.math.unsorted_segment_sum(tf.transpose(x, [2, 0, 1]), groups, count)
    return tf.transpose(sums, [1, 2, 0])


def softmax_by(scores: tf.Tensor, groups: tf.Tensor, mask: tf.Tensor, count: int) -> tf.Tensor:
    """Within each group, over its items where `mask` holds and one more choice that scores 0."""
    powers = tf.where(mask, tf.exp(tf.minimum(scores, LARGEST_SCORE)), 0.0)
    return powers / gather(1 + sum_by(powers, groups, count), groups)


class Activation:
    """ReLU, then dropout if there are `keys`: one random uint32 a member, new at each step."""

    def __init__(self, rate: float = 0.0, keys: tf.Tensor | None = None) -> None:
        self._rate, self._keys, self._drawn = rate, keys, 0

    def __call__(self, x: tf.Tensor) -> tf.Tensor:
        if self._keys is None:
            return tf.nn.relu(x)
        _, units, items = x.shape
        counters = tf.reshape(tf.cast(tf.range(units * items), tf.uint32), [units, items])
        self._drawn += 1
        keys = _mix(_mix(self._keys) + np.uint32(self._drawn))[:, None, None]
        kept = _mix(counters * np.uint32(0x9E3779B9) + keys) >= np.uint32(self._rate * 2**32)
        return tf.where(kept & (x > 0), x / (1 - self._rate), 0.0)


def _mix(x: tf.Tensor) -> tf.Tensor:
    """MurmurHash3's finalizer, up to the last shift, which leaves the high bits as they are.

    XLA fuses this into the layer. TensorFlow's generators cost as much as the rest of the step.
    """
    for shift, factor in ((16, 0x85EBCA6B), (13, 0xC2B2AE35)):
        x = (x ^ tf.bitwise.right_shift(x, np.uint32(shift))) * np.uint32(factor)
    return x
