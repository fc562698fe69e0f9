"""The logic tables of the real corpora, for benchmarks/logic.py and the studies of those tables."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import environ
from pathlib import Path

from tollens import layout
from tollens.files import write_json

ROOT = Path(__file__).resolve().parents[1]
STAGES = ("extract_symbols", "extend_logic", "verbalize", "build_negatives")
SPLITS = {
    "reclor": {"train": "train.json", "val": "val.json", "test": "test.json"},
    "logiqa": {"train": "Train.txt", "val": "Eval.txt", "test": "Test.txt"},
}


def arguments(about: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--extractor", choices=["grammar", "paper"], default="grammar")
    parser.add_argument("--workspace", type=Path, help="take the tables that this workspace has")
    return parser.parse_args()


def run_stage(workspace: Path, stage: str, dataset: str) -> None:
    command = [sys.executable, "-m", f"stages.{stage}", dataset]
    subprocess.run(command, cwd=workspace, env=environ | {"PYTHONPATH": str(ROOT)}, check=True)


@contextmanager
def new_workspace(args: argparse.Namespace, dataset: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        corpus = {"path": str(args.data.resolve() / dataset), "splits": SPLITS[dataset]}
        params = {
            "load_questions": {dataset: corpus},
            "extract_symbols": {"extractor": args.extractor},
            "verbalize": {"max_sentences": 3 if dataset == "logiqa" else 2},
        }
        write_json(Path(folder) / "params.yaml", params)
        yield Path(folder)


@contextmanager
def tables(args: argparse.Namespace, dataset: str, stages: Sequence[str] = ()) -> Iterator[Path]:
    """The data set's folder of tables, once `parse` and then `stages` have run."""
    if args.workspace:
        yield args.workspace / layout.tables(dataset)
        return
    with new_workspace(args, dataset) as workspace:
        for stage in ("load_questions", "parse", *stages):
            run_stage(workspace, stage, dataset)
        yield workspace / layout.tables(dataset)
