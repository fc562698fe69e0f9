"""Record a workspace's evaluated readers in reports/recorded, with none of the corpora's text.

A reader replaces its earlier record, and the records of other readers stay.

<data set>-<backbone>-<variant>.csv       the last epoch's choices on the validation questions
test/<data set>-<backbone>-<variant>.csv  the same on a labelled test set
figures/<backbone>-runs.csv               each run's metrics
figures/<data set>-extended.csv           the held-out questions that have an extended context
figures/<data set>-<backbone>.json        the comparison of extractive readers
"""

import argparse
import contextlib
import json
import shutil
from pathlib import Path

import pandas as pd

from tollens import layout
from tollens.console import console
from tollens.params import load_params
from tollens.schemas.inference import EXTENSIONS
from tollens.schemas.reader import PREDICTIONS

RECORDED = Path(__file__).resolve().parents[1] / "reports" / "recorded"


def write(frame: pd.DataFrame, name: str) -> None:
    (RECORDED / name).parent.mkdir(parents=True, exist_ok=True)
    frame.to_csv(RECORDED / name, index=False, lineterminator="\n")


def names(dataset: str, variant: str) -> tuple[str, str]:
    """`reclor_paper` is ReClor under other logic settings, so its suffix goes to the variant."""
    corpus, _, suffix = dataset.partition("_")
    system, seed, number = variant.partition("_seed")
    return corpus, f"{system}_{suffix}{seed}{number}" if suffix else variant


def record(backbone: str) -> None:
    params = load_params()
    done = [reader for name, reader in params.readers.items() if layout.metrics(name).exists()]
    folders = {(reader.dataset, reader.variant): layout.run_tables(reader) for reader in done}
    figures = []
    for dataset, variant in folders:
        metrics = json.loads(layout.metrics(f"{dataset}-{variant}").read_text())
        figures.append(dict(zip(("dataset", "variant"), names(dataset, variant), strict=True)))
        figures[-1] |= metrics
    runs = f"figures/{backbone}-runs.csv"
    earlier = [pd.read_csv(RECORDED / runs)] if (RECORDED / runs).exists() else []
    merged = pd.concat([*earlier, pd.json_normalize(figures)])
    write(merged.drop_duplicates(["dataset", "variant"], keep="last").convert_dtypes(), runs)
    for dataset in filter(lambda name: layout.metrics(name).exists(), params.load_questions):
        for name in params.compare.of(dataset).ensembles:
            folders[dataset, name] = layout.comparisons(dataset) / name
    held_out = {}
    for (dataset, variant), folder in folders.items():
        corpus, name = names(dataset, variant)
        rows = PREDICTIONS.frame(folder).query("checkpoint == 'last'")
        rows = rows.rename(columns={"question_id": "id"})
        if rows.prediction.isna().all():
            shutil.copy(layout.metrics(dataset), RECORDED / f"figures/{corpus}-{backbone}.json")
            continue
        if dataset == corpus:
            held_out[dataset] = rows.id
        for split, own in rows.groupby("split"):
            place = "" if split == "val" else f"{split}/"
            write(own[["id", "prediction"]], f"{place}{corpus}-{backbone}-{name}.csv")
    for dataset, ids in held_out.items():
        extended = EXTENSIONS.frame(layout.tables(dataset)).query("extension != ''").question_id
        write(ids[ids.isin(extended)].to_frame(), f"figures/{dataset}-extended.csv")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("workspace", nargs="?", type=Path, default=Path())
    parser.add_argument("--backbone", default="minilm", help="its name in the files' names")
    arguments = parser.parse_args()
    with console(), contextlib.chdir(arguments.workspace):
        record(arguments.backbone)
