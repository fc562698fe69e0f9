"""Score a variant's ensemble as in the paper's Table 1, and compare it with its baseline."""

from stages.common import run
from tollens import layout
from tollens.arguments import folders
from tollens.arguments.evaluation.measures import Gold, tallies, violations
from tollens.arguments.evaluation.predictions import (
    Prediction,
    combine,
    prediction_rows,
    write_predictions,
)
from tollens.arguments.evaluation.scores import as_metrics, resample, score_rows
from tollens.arguments.graphs import gold_labelling
from tollens.arguments.stored import CARD_FILE, Card, load
from tollens.arguments.theory import read_axioms
from tollens.arguments.votes import read_votes
from tollens.files import atomic, write_json
from tollens.params import Params
from tollens.schemas.arguments import FOUND
from tollens.schemas.corpora import COMPONENTS, DOCUMENTS, PAIRS
from tollens.schemas.measures import SCORES, VIOLATIONS
from tollens.settings import Run


def main(params: Params, name: str) -> None:
    miner = params.miners[name]
    documents, components, pairs = (
        [row for row in table.rows(layout.tables(miner.dataset)) if row["split"] != "train"]
        for table in (DOCUMENTS, COMPONENTS, PAIRS)
    )
    sentences = FOUND.rows(folders.finder(miner.dataset))
    card = load(Card, folders.members(miner) / CARD_FILE)
    gold = Gold(
        documents, components, gold_labelling(components, pairs, card.classes), card.classes
    )
    rules = read_axioms(card.rules, card.classes)

    def predictions(variant: str) -> tuple[Prediction, Prediction]:
        folder = folders.members(Run(dataset=miner.dataset, variant=variant))
        own = load(Card, folder / CARD_FILE)
        return (
            combine(components, read_votes(folder / folders.MARKED, components, own), own),
            combine(sentences, read_votes(folder / folders.FOUND_SENTENCES, sentences, own), own),
        )

    marked, found = predictions(miner.variant)
    samples = resample(documents, tallies(gold, marked, found, rules), params.measure)
    baseline = None
    if miner.baseline != miner.variant:
        theirs = tallies(gold, *predictions(miner.baseline), rules)
        baseline = miner.baseline, resample(documents, theirs, params.measure)
    scores = score_rows(samples, baseline)

    with atomic(folders.measured(miner)) as folder:
        SCORES.write(folder, scores)
        VIOLATIONS.write(folder, list(violations(marked, gold.labelling, rules)))
        write_predictions(folder, *prediction_rows(marked, card.classes, gold.labelling))
        write_predictions(folder / folders.FOUND_SENTENCES, *prediction_rows(found, card.classes))
    write_json(layout.metrics(name), as_metrics(scores))


if __name__ == "__main__":
    run(main)
