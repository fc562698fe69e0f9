"""Whether a reader takes an implication's direction from the passage, or from the wording alone.

It is asked the validation drills twice: with their own passage, and with an unrelated one. What
it still gets right with the unrelated one, it didn't read in the passage.
"""

import argparse
import contextlib
import random
from collections.abc import Iterator
from pathlib import Path

from studies.markdown import interval, show
from tollens import layout
from tollens.console import console
from tollens.params import load_params
from tollens.reader.drills import PAIRS
from tollens.reader.network.storage import load_reader
from tollens.reader.probes import direction_metrics
from tollens.reader.settings import Reader
from tollens.schemas.examples import EXAMPLES
from tollens.schemas.inference import DRILLS


def directions(reader: Reader) -> Iterator[list[object]]:
    examples = EXAMPLES.rows(layout.run_tables(reader))
    own = [row for row in examples if row["split"] == "val"]
    passages = sorted({row["context"] for row in own})
    random.Random(0).shuffle(passages)
    following = dict(zip(passages, [*passages[1:], passages[0]], strict=True))
    unrelated = [row | {"context": following[row["context"]]} for row in own]
    model = load_reader(layout.model(reader), checkpoint="last")
    drills = DRILLS.rows(layout.tables(reader.dataset))
    for passage, rows in {"its own": own, "unrelated": unrelated}.items():
        if found := direction_metrics(model, rows, drills):
            yield [passage, found.pop("questions"), *map(interval, found.values())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("reader", help="an entry of `readers`, such as reclor-ce_da_drills")
    arguments = parser.parse_args()
    with console(), contextlib.chdir(arguments.workspace):
        header = ["Passage", "Questions", *(f"{right} over {wrong}" for right, wrong in PAIRS)]
        show(arguments.reader, header, directions(load_params().readers[arguments.reader]))


if __name__ == "__main__":
    main()
