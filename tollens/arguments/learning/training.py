"""All members of an ensemble trained at once, in one graph compiled by XLA.

Every tensor of the state has the member on its first axis, and nothing is summed across that axis,
so each member trains as it would alone.
"""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import tensorflow as tf
from numpy.typing import NDArray

from tollens.arguments.graphs import Examples
from tollens.arguments.learning.corpus_range import CorpusRule, Tangent
from tollens.arguments.learning.layers import Activation, initial_weights, unflatten
from tollens.arguments.learning.objective import Batch, Objective, stack_padded
from tollens.errors import ParamsError
from tollens.progress import INTERVAL_SECONDS

logger = logging.getLogger(__name__)

# XLA maps its scratch memory anew at each call, which costs about as much as a step.
EPOCHS_PER_CALL = 25
# Stopped members leave the stack once their pairs times the patience outweigh compiling again.
WORTH_COMPILING = 40_000_000
# Keras's defaults for Adam.
BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-7


class Adam(NamedTuple):
    weights: tf.Tensor
    mean: tf.Tensor
    square: tf.Tensor


class Best(NamedTuple):
    weights: tf.Tensor
    link_f1: tf.Tensor
    epoch: tf.Tensor


@dataclass(frozen=True)
class Trained:
    weights: NDArray  # [members, parameters], each member's at its best epoch
    best_epochs: NDArray
    # For each member, [epochs, 2 + axioms]: validation link F1, loss, and each satisfaction.
    histories: list[NDArray]


def use_threads(threads: int) -> None:
    """Call it before TensorFlow's first operation."""
    tf.config.threading.set_intra_op_parallelism_threads(threads)
    tf.config.threading.set_inter_op_parallelism_threads(1)


class Trainer:
    def __init__(self, objective: Objective, train: Examples, val: Examples) -> None:
        self.objective, self.settings = objective, objective.settings
        settings = self.settings
        self.members = np.arange(settings.members)
        self.epoch = 0
        self._shuffle = np.random.default_rng([settings.seed, 0])
        self._randoms = [
            np.random.default_rng([settings.seed, 1, member]) for member in range(settings.members)
        ]
        self._train = self._batches(objective, train)
        self._val = self._batches(Objective(objective.network, [], settings), val)
        self._corpus_rules = [
            CorpusRule(objective, rule.formula, train.components)
            for rule in objective.rules[len(objective.local_rules) :]
        ]
        weights = tf.stack([initial_weights(objective.network.shapes, r) for r in self._randoms])
        self.adam = Adam(weights, tf.zeros_like(weights), tf.zeros_like(weights))
        self.best = Best(weights, -tf.ones(settings.members), tf.zeros(settings.members, tf.int32))
        self._compiled = tf.function(self._epochs, jit_compile=True, autograph=False)

    def advance(self) -> NDArray:
        """Train for some epochs, and give their history: [epochs, 2 + axioms, members]."""
        epochs = 1 if self._corpus_rules else min(EPOCHS_PER_CALL, self.settings.max_epochs)
        randoms = [self._randoms[member] for member in self.members]
        order = np.tile(np.arange(len(self._train["links"]), dtype=np.int32), (epochs, 1))
        keys = [random.integers(2**32, size=order.shape, dtype=np.uint32) for random in randoms]
        self.adam, self.best, history = self._compiled(
            (self.adam, self.best),
            (self._train, self._val),
            tf.constant(self.epoch),
            self._shuffle.permuted(order, axis=1),
            np.stack(keys, axis=-1),
            [rule.tangent(self.adam.weights, randoms) for rule in self._corpus_rules],
        )
        self.epoch += epochs
        return np.asarray(history)

    def keep(self, kept: NDArray) -> None:
        self.members = self.members[kept]
        self.adam, self.best = tf.nest.map_structure(lambda x: x[kept], (self.adam, self.best))

    def _batches(self, objective: Objective, examples: Examples) -> Batch:
        documents = len(examples.graphs.sizes)
        count = -(-documents // (self.settings.batch_documents or documents))
        # Dealing the documents out by size makes the batches alike, so that little is padding.
        order = self._shuffle.permutation(documents)
        order = order[np.argsort(examples.graphs.sizes[order], kind="stable")]
        groups = [np.sort(order[first::count]) for first in range(count)]
        return stack_padded([objective.batch(examples.select(group)) for group in groups])

    def _epochs(
        self,
        state: tuple[Adam, Best],
        data: tuple[Batch, Batch],
        done: tf.Tensor,
        order: tf.Tensor,  # [epochs, batches]
        keys: tf.Tensor,  # [epochs, batches, members]
        tangents: list[Tangent],
    ) -> tuple[Adam, Best, tf.Tensor]:
        train, val = data
        epochs, batches, members = keys.shape
        rows = 2 + self.objective.network.classes + 2 + len(self.objective.rules)

        def epoch(i: tf.Tensor, adam: Adam, best: Best, history: tf.TensorArray) -> tuple:
            def step(j: tf.Tensor, adam: Adam, record: tf.Tensor) -> tuple:
                batch = _pick(train, order[i, j])
                gradient, values = self._gradient(adam.weights, batch, keys[i, j], tangents)
                adam = self._update(adam, gradient, (done + i) * batches + j + 1)
                return adam, record + tf.ensure_shape(values, record.shape) / batches

            adam, record = _repeat(batches, step, adam, tf.zeros([rows - 1, members]))
            link_f1 = self._link_f1(adam.weights, val, members)
            best = self._remember(best, adam.weights, link_f1, done + i + 1)
            return adam, best, history.write(i, tf.concat([link_f1[None], record], axis=0))

        history = tf.TensorArray(tf.float32, epochs, element_shape=[rows, members])
        adam, best, history = _repeat(epochs, epoch, *state, history)
        return adam, best, history.stack()

    def _gradient(
        self, weights: tf.Tensor, batch: Batch, keys: tf.Tensor, tangents: list[Tangent]
    ) -> tuple[tf.Tensor, tf.Tensor]:
        with tf.GradientTape() as tape:
            tape.watch(weights)
            axioms = self.objective.axioms(weights, batch, Activation(self.settings.dropout, keys))
            axioms = tf.concat([axioms, *(rule.at(weights)[None] for rule in tangents)], axis=0)
            loss = self.objective.loss(axioms, batch)
        counts = [rule.count for rule in self._corpus_rules]
        values = tf.concat([loss[None], self.objective.satisfaction(axioms, batch, counts)], axis=0)
        return tape.gradient(loss, weights), values

    def _update(self, adam: Adam, gradient: tf.Tensor, step: tf.Tensor) -> Adam:
        """AdamW. Keras's own keeps its state in variables, which can't leave a stack."""
        step = tf.cast(step, tf.float32)
        rate = self.settings.learning_rate * tf.sqrt(1 - BETA_2**step) / (1 - BETA_1**step)
        decay = 1 - self.settings.learning_rate * self.settings.weight_decay
        mean = BETA_1 * adam.mean + (1 - BETA_1) * gradient
        square = BETA_2 * adam.square + (1 - BETA_2) * gradient * gradient
        return Adam(decay * adam.weights - rate * mean / (tf.sqrt(square) + EPSILON), mean, square)

    def _link_f1(self, weights: tf.Tensor, val: Batch, members: int) -> tf.Tensor:
        network = self.objective.network

        def count(j: tf.Tensor, found: tf.Tensor) -> tuple:
            batch = _pick(val, j)
            _, links = network(unflatten(network.shapes, weights), batch["inputs"], Activation())
            predicted = tf.cast(links > self.settings.link_threshold, tf.float32)
            return (found + tf.cast(batch["links"], tf.float32) @ predicted,)

        right, wrong = tf.unstack(_repeat(val["links"].shape[0], count, tf.zeros([2, members]))[0])
        linked = tf.reduce_sum(tf.cast(val["links"][:, 0], tf.float32))
        return tf.math.divide_no_nan(2 * right, right + wrong + linked)

    def _remember(
        self, best: Best, weights: tf.Tensor, link_f1: tf.Tensor, epoch: tf.Tensor
    ) -> Best:
        running = epoch <= tf.minimum(best.epoch + self.settings.patience, self.settings.max_epochs)
        better = running & (link_f1 > best.link_f1)
        return Best(
            tf.where(better[:, None], weights, best.weights),
            tf.where(better, link_f1, best.link_f1),
            tf.where(better, epoch, best.epoch),
        )


def _pick(batches: Batch, index: tf.Tensor) -> Batch:
    # XLA takes the index of `x[index]` for a constant, and would compile each order of batches.
    return dict(tf.nest.map_structure(lambda x: tf.gather(x, index), batches))


def _repeat(times: int, body: Callable[..., tuple], *state: object) -> tuple:
    """`state = body(i, *state)` for each i, inside the graph."""
    if times == 1:
        return body(0, *state)
    loop = tf.while_loop(lambda i, *_: i < times, lambda i, *s: (i + 1, *body(i, *s)), (0, *state))
    return tuple(loop[1:])


def train_ensemble(objective: Objective, train: Examples, val: Examples) -> Trained:
    """Train each member until `patience` epochs pass without a better validation link F1."""
    settings = objective.settings
    trainer = Trainer(objective, train, val)
    histories: list[list[NDArray]] = [[] for _ in trainer.members]
    weights = np.array(trainer.best.weights)
    best_epochs = np.zeros(settings.members, int)
    logged = time.monotonic()
    while True:
        history = trainer.advance()
        if not np.isfinite(history).all():
            raise ParamsError(
                f"training diverged by epoch {trainer.epoch}. Lower `learning_rate` from "
                f"{settings.learning_rate}."
            )
        for place, member in enumerate(trainer.members):
            histories[member].append(history[..., place])
        best_epochs[trainer.members] = trainer.best.epoch
        weights[trainer.members] = trainer.best.weights
        ends = np.minimum(best_epochs + settings.patience, settings.max_epochs)
        running = ends[trainer.members] > trainer.epoch
        if not running.any():
            whole = [np.concatenate(h)[:end] for h, end in zip(histories, ends, strict=True)]
            return Trained(weights, best_epochs, whole)
        if time.monotonic() - logged >= INTERVAL_SECONDS:
            logged = time.monotonic()
            message = "epoch %d: %d of %d members still train, until epoch %d at least"
            logger.info(message, trainer.epoch, running.sum(), settings.members, ends.max())
        if (~running).sum() * len(train.pairs) * settings.patience >= WORTH_COMPILING:
            trainer.keep(running)
