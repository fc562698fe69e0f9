"""Compare the readers of one data set."""

from stages.common import run
from tollens import layout
from tollens.files import atomic, write_json
from tollens.params import Params
from tollens.reader.comparison import compare, summarize
from tollens.reader.leaderboard import write_test_preds
from tollens.schemas.comparison import DIFFERENCES, QUESTION_TYPES, SCORES
from tollens.schemas.corpora import QUESTIONS
from tollens.schemas.inference import EXTENSIONS
from tollens.schemas.reader import PREDICTIONS


def main(params: Params, dataset: str) -> None:
    tables = layout.tables(dataset)
    readers = [reader for reader in params.readers.values() if reader.dataset == dataset]
    comparison = compare(
        QUESTIONS.rows(tables),
        EXTENSIONS.rows(tables),
        {reader.variant: PREDICTIONS.rows(layout.run_tables(reader)) for reader in readers},
        readers=readers,
        fine_tune=params.fine_tune,
        settings=params.compare.of(dataset),
    )
    with atomic(layout.comparisons(dataset)) as folder:
        SCORES.write(folder, comparison.scores)
        DIFFERENCES.write(folder, comparison.differences)
        QUESTION_TYPES.write(folder, comparison.question_types)
        for name, predictions in comparison.ensembles.items():
            PREDICTIONS.write(folder / name, predictions)
            write_test_preds(folder / name, predictions)
    write_json(layout.metrics(dataset), summarize(comparison))


if __name__ == "__main__":
    run(main)
