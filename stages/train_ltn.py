"""Train a variant's ensemble, and record each member's probabilities outside the training set."""

import shutil
from dataclasses import replace

import numpy as np

from stages.common import run
from tollens import layout
from tollens.arguments import folders
from tollens.arguments.features.embedding import read_features
from tollens.arguments.features.finder import FINDER_FILE
from tollens.arguments.graphs import check_links, gold_labelling
from tollens.arguments.learning.curves import mean_curves, training_curves
from tollens.arguments.learning.ensemble import Ensemble
from tollens.arguments.learning.networks import build_network
from tollens.arguments.learning.objective import Objective
from tollens.arguments.learning.training import train_ensemble, use_threads
from tollens.arguments.stored import CARD_FILE, Card
from tollens.arguments.theory import read_axioms, training_axioms
from tollens.arguments.votes import write_votes
from tollens.corpora.settings import Scheme
from tollens.files import atomic, write_text
from tollens.params import Params
from tollens.schemas.arguments import FOUND, TRAINING
from tollens.schemas.corpora import COMPONENTS, PAIRS


def main(params: Params, name: str) -> None:
    miner = params.miners[name]
    corpus, settings = (
        params.load_arguments[miner.dataset],
        params.train_ltn.overridden(miner.train_ltn),
    )
    use_threads(settings.threads)
    tables, features = layout.tables(miner.dataset), folders.features(miner.dataset, miner.network)
    components, found = COMPONENTS.rows(tables), FOUND.rows(folders.finder(miner.dataset))
    pairs = PAIRS.rows(tables, columns=["split", "document_id", "source_id", "target_id", "linked"])
    check_links(pairs)
    examples = replace(
        read_features(features / folders.MARKED, components),
        gold=gold_labelling(components, pairs, list(corpus.classes)),
    )
    card = Card(
        network=miner.network,
        component_features=examples.components.shape[1],
        pair_features=examples.pairs.shape[1],
        scheme=Scheme(classes=corpus.classes, links=corpus.links, ignore=corpus.ignore),
        rules=params.rules.of(miner.dataset).hardened(miner.hard),
        train_ltn=settings,
    )

    splits = np.array([components[start]["split"] for start in examples.graphs.starts])
    train, val = (examples.select(np.flatnonzero(splits == split)) for split in ("train", "val"))
    rules = training_axioms(miner, read_axioms(card.rules, card.classes))
    trained = train_ensemble(Objective(build_network(card), rules, settings), train, val)
    ensemble = Ensemble.of(card, trained.weights)

    with atomic(layout.model(miner)) as folder:
        ensemble.save(folder)
        shutil.copytree(
            features / folders.EMBEDDER, folder / folders.EMBEDDER, copy_function=shutil.copyfile
        )
        shutil.copyfile(folders.finder(miner.dataset) / FINDER_FILE, folder / FINDER_FILE)
    curves = training_curves(trained, card.classes, [rule.name for rule in rules])
    with atomic(folders.members(miner)) as folder:
        card.save(folder / CARD_FILE)
        TRAINING.write(folder, curves)
        held_out = [row for row in components if row["split"] != "train"]
        votes = ensemble.predict(examples.select(np.flatnonzero(splits != "train")))
        write_votes(folder / folders.MARKED, held_out, card, votes)
        votes = ensemble.predict(read_features(features / folders.FOUND_SENTENCES, found))
        write_votes(folder / folders.FOUND_SENTENCES, found, card, votes)
    write_text(layout.plot(name), mean_curves(curves))


if __name__ == "__main__":
    run(main)
