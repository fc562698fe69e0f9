"""Settings of `readers`, `fine_tune` and `evaluate`."""

from typing import Any, Literal

from pydantic import PositiveFloat

from tollens.settings import Run, Settings


class Reader(Run):
    extension: bool
    negatives: Literal["none", "logic", "random_context", "random_deletion"]
    fine_tune: dict[str, Any] = {}


class FineTune(Settings):
    model: str = "sentence-transformers/all-MiniLM-L6-v2"
    learning_rate: PositiveFloat = 1e-4


class Evaluate(Settings):
    pass
