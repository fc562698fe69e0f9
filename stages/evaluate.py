"""Answer the held-out questions with one reader's best and last checkpoints."""

import torch

from stages.common import run
from tollens import layout
from tollens.files import write_json
from tollens.params import Params
from tollens.reader.evaluation import evaluate
from tollens.reader.leaderboard import write_test_preds
from tollens.schemas.examples import EXAMPLES
from tollens.schemas.inference import NEGATIVES
from tollens.schemas.reader import PREDICTIONS, SENSITIVITY


def main(params: Params, name: str) -> None:
    reader = params.readers[name]
    folder = layout.run_tables(reader)
    torch.set_num_threads(params.evaluate.threads)
    predictions, sensitivity, metrics = evaluate(
        layout.model(reader), EXAMPLES.rows(folder), NEGATIVES.rows(layout.tables(reader.dataset))
    )
    PREDICTIONS.write(folder, predictions)
    SENSITIVITY.write(folder, sensitivity)
    write_test_preds(folder, predictions)
    write_json(layout.metrics(name), metrics)


if __name__ == "__main__":
    run(main)
