"""Where a workspace keeps things, relative to its root. dvc.yaml declares the same paths."""

from pathlib import Path

from tollens.settings import Run


def tables(dataset: str) -> Path:
    return Path("data", dataset)


def run_tables(run: Run) -> Path:
    return tables(run.dataset) / run.variant


def model(run: Run) -> Path:
    return Path("models", run.dataset, run.variant)


def checkpoints(run: Run) -> Path:
    """Not a DVC output, since DVC deletes those before a stage runs."""
    return Path(".checkpoints", run.dataset, run.variant)


def comparisons(dataset: str) -> Path:
    return Path("reports", "comparisons", dataset)


def metrics(name: str) -> Path:
    return Path("reports", "metrics", f"{name}.json")


def plot(name: str) -> Path:
    return Path("reports", "plots", f"{name}.csv")
