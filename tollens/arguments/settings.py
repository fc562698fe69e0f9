"""Settings of `miners`, `rules`, `embed`, `encode`, `train_ltn` and `measure`."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from tollens.settings import Name, PerDataset, Run, Settings


class Miner(Run):
    # No defaults for these two, since dvc.yaml makes paths of them.
    network: Literal["paper", "context"]
    baseline: Name
    train_on_rules: bool = True
    hard: list[Name] = []
    train_ltn: dict[str, Any] = {}


class Rule(Settings):
    formula: str
    weight: NonNegativeFloat = 1.0
    hard: bool = False


class Rules(PerDataset):
    definitions: list[str] = []
    axioms: dict[Name, Rule] = {}

    def hardened(self, names: Sequence[str]) -> Self:
        axioms = {
            name: rule.overridden({"hard": rule.hard or name in names})
            for name, rule in self.axioms.items()
        }
        return self.model_copy(update={"axioms": axioms})


class Embed(Settings):
    vectors: str = "data/sample/vectors.txt"
    seed: NonNegativeInt = 0


class Encode(Settings):
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    folds: Annotated[int, Field(ge=2)] = 5
    epochs: NonNegativeInt = 3
    batch_documents: PositiveInt = 4
    learning_rate: PositiveFloat = 1e-4
    seed: NonNegativeInt = 0
    threads: PositiveInt = 1


class TrainLtn(Settings):
    members: PositiveInt = 20
    hidden: list[PositiveInt] = Field(default=[10, 20, 10], min_length=1)
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.4
    learning_rate: PositiveFloat = 0.003
    weight_decay: NonNegativeFloat = 0.0
    max_epochs: PositiveInt = 10_000
    patience: PositiveInt = 1000
    batch_documents: PositiveInt | None = None
    variables_range: Literal["document", "corpus"] = "document"
    aggregator: Literal["p_mean", "log_product"] = "p_mean"
    # Above 8, ltn's smallest truth value underflows.
    p: Annotated[int, Field(ge=1, le=8)] = 2
    one_target: bool = True
    link_threshold: Annotated[float, Field(gt=0, lt=1)] = 0.5
    seed: NonNegativeInt = 0
    threads: PositiveInt = 1

    @model_validator(mode="after")
    def _corpus_is_one_batch(self) -> Self:
        if self.variables_range == "corpus" and self.batch_documents:
            raise ValueError("`variables_range: corpus` needs `batch_documents: null`")
        return self


class Measure(Settings):
    resamples: PositiveInt = 2000
    seed: NonNegativeInt = 0
