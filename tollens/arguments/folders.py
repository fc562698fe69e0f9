"""The folders that the argument stages pass to each other."""

from pathlib import Path

from tollens import layout
from tollens.settings import Run

# Features and votes come twice: for the corpus's own components, and for the finder's sentences.
MARKED, FOUND_SENTENCES = "marked", "found"
EMBEDDER = "embedder"


def finder(dataset: str) -> Path:
    return layout.tables(dataset) / "features" / "finder"


def features(dataset: str, network: str) -> Path:
    return layout.tables(dataset) / "features" / network


def members(run: Run) -> Path:
    return layout.run_tables(run) / "members"


def measured(run: Run) -> Path:
    return layout.run_tables(run) / "measured"
