"""A temporary workspace with the real corpora parsed, for the benchmarks of the logic stages."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import environ
from pathlib import Path

from tollens import layout
from tollens.files import write_json
from tollens.schemas.corpora import QUESTIONS
from tollens.schemas.syntax import SENTENCES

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
    parser.add_argument("--parsed", type=Path, help="a workspace whose parsed corpora to reuse")
    return parser.parse_args()


def run_stage(workspace: Path, stage: str, dataset: str) -> None:
    command = [sys.executable, "-m", f"stages.{stage}", dataset]
    subprocess.run(command, cwd=workspace, env=environ | {"PYTHONPATH": str(ROOT)}, check=True)


@contextmanager
def parsed(args: argparse.Namespace, dataset: str, stages: Sequence[str] = ()) -> Iterator[Path]:
    """The workspace, once `parse` and then `stages` have run on the data set."""
    with tempfile.TemporaryDirectory() as folder:
        workspace = Path(folder)
        corpus = {"path": str(args.data.resolve() / dataset), "splits": SPLITS[dataset]}
        params = {
            "load_questions": {dataset: corpus},
            "extract_symbols": {"extractor": args.extractor},
        }
        write_json(workspace / "params.yaml", params)
        tables = layout.tables(dataset)
        if args.parsed:
            (workspace / tables).mkdir(parents=True)
            for table in (QUESTIONS, SENTENCES):
                shutil.copy(table.path(args.parsed / tables), workspace / tables)
        for stage in stages if args.parsed else ("load_questions", "parse", *stages):
            run_stage(workspace, stage, dataset)
        yield workspace
