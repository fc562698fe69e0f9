"""A training step per member on AbstRCT: the stacked ensemble beside plain `ltn` at its best.

Usage: python benchmarks/ensemble.py [DATA]

Plain `ltn` ranges over same-document pairs by `ltn.diag`, shares `Link(x, y)` between its axioms,
and runs under `tf.function`, with or without XLA, whichever is faster. The ensemble's time also
covers scoring the validation set and keeping the best weights, which the baseline is spared.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import keras
import ltn
import numpy as np
import tensorflow as tf
from ltn import fuzzy_ops

from tollens.arguments.features.vectors import embed_components, write_embedder
from tollens.arguments.graphs import Examples, gold_labelling
from tollens.arguments.learning.networks import PaperNetwork
from tollens.arguments.learning.objective import Objective
from tollens.arguments.learning.training import Trainer, use_threads
from tollens.arguments.settings import Rule, Rules, TrainLtn
from tollens.arguments.theory import read_axioms
from tollens.corpora.brat import read_brat
from tollens.corpora.settings import Scheme

CLASSES = ["Evidence", "Claim"]
RULES = Rules(
    axioms={
        "asymmetry": Rule(formula="forall x, y: Link(x, y) -> ~Link(y, x)"),
        "claims": Rule(formula="forall x, y: Link(x, y) & Claim(x) -> Claim(y)"),
    }
)
ROUNDS = 5

Not = ltn.Wrapper_Connective(fuzzy_ops.Not_Std())
And = ltn.Wrapper_Connective(fuzzy_ops.And_Prod())
Implies = ltn.Wrapper_Connective(fuzzy_ops.Implies_Reichenbach())
Forall = ltn.Wrapper_Quantifier(fuzzy_ops.Aggreg_pMeanError(p=2), semantics="forall")
Satisfaction = ltn.Wrapper_Formula_Aggregator(fuzzy_ops.Aggreg_pMeanError(p=2))


def plain_step(train: Examples, settings: TrainLtn) -> Callable[[], None]:
    """One step of one member, as `ltn`'s tutorials write it."""
    assert train.gold

    def network(arity: int) -> keras.Model:
        inputs = [keras.Input(train.components.shape[1:]) for _ in range(arity)]
        x = keras.ops.concatenate(inputs, axis=1)
        for units in settings.hidden:
            x = keras.layers.Dropout(settings.dropout)(keras.layers.Dense(units, "relu")(x))
        return keras.Model(inputs, keras.layers.Dense(2, "softmax")(x))

    def predicate(model: keras.Model, output: int) -> ltn.Predicate:
        return ltn.Predicate(lambda terms: model(terms, training=True)[:, output])

    nn_comp, nn_link = network(1), network(2)
    Evidence, Claim, Link = predicate(nn_comp, 0), predicate(nn_comp, 1), predicate(nn_link, 0)
    evidence, claims = (
        ltn.Variable("c", train.components[train.gold.classes == index]) for index in (0, 1)
    )
    x = ltn.Variable("x", train.components[train.graphs.source])
    y = ltn.Variable("y", train.components[train.graphs.target])
    linked, unlinked = (np.flatnonzero(train.gold.links == value) for value in (True, False))
    variables = nn_comp.trainable_variables + nn_link.trainable_variables
    optimizer = keras.optimizers.Adam(settings.learning_rate)
    optimizer.build(variables)

    def step() -> None:
        with tf.GradientTape() as tape:
            ltn.diag(x, y)
            link = Link([x, y])
            bodies = [
                ltn.core.Formula(tf.gather(link.tensor, linked), link.free_vars),
                Not(ltn.core.Formula(tf.gather(link.tensor, unlinked), link.free_vars)),
                Implies(link, Not(Link([y, x]))),
                Implies(And(link, Claim([x])), Claim([y])),
            ]
            ltn.undiag(x, y)
            axioms = [Forall(evidence, Evidence([evidence])), Forall(claims, Claim([claims]))]
            axioms += [Forall(ltn.diag(x, y), body) for body in bodies]
            loss = 1 - Satisfaction(axioms).tensor
        optimizer.apply(tape.gradient(loss, variables), variables)

    return step


def read_splits(data: Path) -> list[Examples]:
    """AbstRCT's training and validation sets."""
    splits = []
    with TemporaryDirectory() as folder:
        write_embedder(Path(folder), next((data / "glove").glob("*.txt")), seed=0)
        for name in ("train", "dev"):
            corpus = read_brat(data / "abstrct" / name, Scheme())
            gold = gold_labelling(corpus.components, corpus.pairs, CLASSES)
            splits.append(replace(embed_components(Path(folder), corpus.components), gold=gold))
    return splits


def nesy_trainer(train: Examples, val: Examples, settings: TrainLtn) -> Trainer:
    network = PaperNetwork(len(CLASSES), settings.hidden, train.components.shape[1])
    return Trainer(Objective(network, read_axioms(RULES, CLASSES), settings), train, val)


def main(data: Path) -> None:
    settings = TrainLtn()
    use_threads(settings.threads)
    train, val = read_splits(data)
    trainer = nesy_trainer(train, val, settings)

    def plain(*, xla: bool) -> Callable[[], int]:
        step = tf.function(plain_step(train, settings), jit_compile=xla, autograph=False)
        return lambda: len([step() for _ in range(10)])

    # Each gives the number of members' steps that it took.
    ways = {
        "plain ltn, tf.function": plain(xla=False),
        "plain ltn, tf.function and XLA": plain(xla=True),
        "stacked ensemble": lambda: len(trainer.advance()) * settings.members,
    }
    times: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(1 + ROUNDS):  # the first round compiles
        for name, way in ways.items():
            start = time.process_time()
            steps = way()
            times[name].append((time.process_time() - start) / steps)
    medians = [float(np.median(values[1:])) for values in times.values()]
    print(f"{len(train.pairs):,} pairs, {settings.members} members, one thread")
    for name, seconds in zip(ways, medians, strict=True):
        print(f"{name}: {1000 * seconds:.2f} ms of CPU a step and member")
    print(f"ratio: {min(medians[:-1]) / medians[-1]:.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "../shared/data"))
