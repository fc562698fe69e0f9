"""Changes to `nesy_context`, scored by cross-validation on the training set. No test set is read.

It runs in a workspace that has run `encode` of the `cpu` preset. Each half of the training set is
labelled by a small ensemble that trained on the other half, and stopped by the validation set.
"""

import argparse
import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import softmax

from studies.argument_tables import BOTH_TASKS, gain
from studies.markdown import show
from tollens import layout
from tollens.arguments import folders
from tollens.arguments.evaluation.measures import Gold, tallies
from tollens.arguments.evaluation.predictions import combine
from tollens.arguments.evaluation.scores import Samples, resample, score_rows
from tollens.arguments.features.embedding import read_features
from tollens.arguments.graphs import Examples, Probabilities, gold_labelling
from tollens.arguments.learning.ensemble import Ensemble
from tollens.arguments.learning.networks import build_network
from tollens.arguments.learning.objective import Objective
from tollens.arguments.learning.training import train_ensemble, use_threads
from tollens.arguments.settings import Measure
from tollens.arguments.stored import Card
from tollens.arguments.theory import read_axioms
from tollens.corpora.settings import Scheme
from tollens.params import load_params
from tollens.schemas.corpora import COMPONENTS, PAIRS
from tollens.tables import Row

MINER, MEMBERS = "abstrct-nesy_context", 3
THRESHOLDS = (0.2, 0.25, 0.35, 0.4, 0.5)


@dataclass(frozen=True)
class Change:
    train_ltn: dict[str, Any] = field(default_factory=dict)
    # How many of a component's and a pair's features are kept, in the order of docs/arguments.md.
    columns: tuple[int | None, int | None] = (None, None)


CHANGES = {
    "No attention": Change({"hidden": [32]}),
    "No softmax over targets": Change({"one_target": False}),
    "No fine-tuning": Change(columns=(-6, -2)),
    "No encoder at all": Change(columns=(22, 16)),
    "More dropout and decay": Change({"dropout": 0.4, "weight_decay": 1.0}),
}


def cross_validate(card: Card, train: Examples, val: Examples) -> Probabilities:
    graphs, members = train.graphs, card.train_ltn.members
    classes = np.zeros((members, len(graphs.document), len(card.classes)))
    links = np.zeros((members, len(graphs.source)))
    halves = np.array_split(np.random.default_rng(0).permutation(len(graphs.sizes)), 2)
    rules = read_axioms(card.rules, card.classes)
    objective = Objective(build_network(card), rules, card.train_ltn)
    for seen, unseen in (halves, halves[::-1]):
        trained = train_ensemble(objective, train.select(seen), val)
        votes = Ensemble.of(card, trained.weights).predict(train.select(unseen))
        _, components, pairs = graphs.select(unseen)
        classes[:, components], links[:, pairs] = votes.classes, votes.links
    return Probabilities(classes, links)


def attempts(
    card: Card, train: Examples, val: Examples
) -> Iterator[tuple[str, Card, Probabilities]]:
    def changed(**train_ltn: Any) -> Card:
        return card.model_copy(update={"train_ltn": card.train_ltn.overridden(train_ltn)})

    votes = cross_validate(card, train, val)
    yield "The preset", card, votes
    for threshold in THRESHOLDS:
        yield f"`link_threshold: {threshold}`", changed(link_threshold=threshold), votes
    classes, links = softmax(train.components[None, :, -2:], axis=-1), train.pairs[None, :, -2]
    yield "The fine-tuned encoder alone", card, Probabilities(classes, links)
    mixed = Probabilities((votes.classes + classes) / 2, (votes.links + links) / 2)
    yield "The mean of it and the ensemble", card, mixed
    for name, change in CHANGES.items():
        a, b = change.columns
        splits = [
            replace(x, components=x.components[:, :a], pairs=x.pairs[:, :b]) for x in (train, val)
        ]
        own = changed(**change.train_ltn).model_copy(update=widths(splits[0]))
        yield name, own, cross_validate(own, *splits)


def widths(examples: Examples) -> dict[str, int]:
    return {
        "component_features": examples.components.shape[1],
        "pair_features": examples.pairs.shape[1],
    }


def figures(samples: Samples, preset: Samples) -> Iterator[str]:
    for row in score_rows(samples, ("preset", preset)):
        if row["labelling"] == "output" and row["measure"] in BOTH_TASKS:
            yield from (f"{row['value']:.1f}", "" if samples is preset else gain(row))


def main() -> None:
    params = load_params()
    miner, tables = params.miners[MINER], layout.tables(params.miners[MINER].dataset)
    components, classes = COMPONENTS.rows(tables), list(Scheme().classes)
    examples = replace(
        read_features(folders.features(miner.dataset, "context") / folders.MARKED, components),
        gold=gold_labelling(components, PAIRS.rows(tables), classes),
    )
    firsts: list[Row] = [components[start] for start in examples.graphs.starts]
    splits = np.array([row["split"] for row in firsts])
    train, val = (examples.select(np.flatnonzero(splits == split)) for split in ("train", "val"))
    documents, components = (
        [row for row in rows if row["split"] == "train"] for rows in (firsts, components)
    )
    assert train.gold
    gold = Gold(documents, components, train.gold, classes)
    card = Card(
        network="context",
        scheme=Scheme(),
        rules=params.rules.hardened(miner.hard),
        train_ltn=params.train_ltn.overridden(miner.train_ltn | {"members": MEMBERS}),
        **widths(train),
    )
    use_threads(card.train_ltn.threads)

    def rows() -> Iterator[list[str]]:
        preset: Samples = {}
        for name, own, votes in attempts(card, train, val):
            prediction = combine(components, votes, own)
            samples = resample(documents, tallies(gold, prediction, prediction, []), Measure())
            preset = preset or samples
            yield [name, *figures(samples, preset)]

    show("Choices", ["", "Comp. F1", "Change", "Link F1", "Change"], rows())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    os.chdir(parser.parse_args().workspace)
    main()
