"""Train one reader on its examples."""

import csv
import io

from stages.common import run
from tollens import layout
from tollens.files import write_text
from tollens.params import Params
from tollens.reader.settings import RECIPE, Recipe
from tollens.reader.training import fine_tune
from tollens.schemas.examples import EXAMPLES


def main(params: Params, name: str) -> None:
    reader = params.readers[name]
    tables = layout.run_tables(reader)
    curve = fine_tune(
        EXAMPLES.rows(tables),
        Recipe.model_validate_json((tables / RECIPE).read_bytes()),
        params.fine_tune.overridden(reader.fine_tune),
        folder=layout.model(reader),
        checkpoints=layout.checkpoints(reader),
    )
    if curve:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([curve[0], *map(dict.values, curve)])
        write_text(layout.plot(name), text.getvalue())


if __name__ == "__main__":
    run(main)
