"""Answer the held-out questions with one reader's best and last checkpoints."""

from stages.common import run
from tollens import layout
from tollens.files import write_json
from tollens.params import Params
from tollens.reader.evaluation import evaluate
from tollens.reader.leaderboard import write_test_preds
from tollens.reader.network.model import make_repeatable
from tollens.schemas.examples import EXAMPLES
from tollens.schemas.inference import DRILLS, NEGATIVES
from tollens.schemas.reader import PREDICTIONS, SENSITIVITY


def main(params: Params, name: str) -> None:
    reader = params.readers[name]
    tables, folder = layout.tables(reader.dataset), layout.run_tables(reader)
    make_repeatable(params.evaluate.threads)
    found = evaluate(
        layout.model(reader), EXAMPLES.rows(folder), NEGATIVES.rows(tables), DRILLS.rows(tables)
    )
    PREDICTIONS.write(folder, found.predictions)
    SENSITIVITY.write(folder, found.sensitivity)
    write_test_preds(folder, found.predictions)
    write_json(layout.metrics(name), found.metrics)


if __name__ == "__main__":
    run(main)
