"""Settings of `readers`, `fine_tune`, `evaluate` and `compare`."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from tollens.errors import ParamsError
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.settings import ExtendLogic, Verbalize
from tollens.settings import Name, PerDataset, Run, Settings
from tollens.syntax.settings import Parse

RECIPE = "recipe.json"

Share = Annotated[float, Field(ge=0, lt=1)]


class View(Settings):
    """What a reader is shown of a question."""

    extension: bool
    verdict: bool = False
    options_only: bool = False

    @property
    def needs_logic(self) -> bool:
        return self.extension or self.verdict


class Reader(Run, View):
    negatives: Literal["none", "logic", "random_context", "random_deletion"]
    drills: bool = False
    fine_tune: dict[str, Any] = {}

    @property
    def is_plain(self) -> bool:
        return not (self.needs_logic or self.drills) and self.negatives == "none"

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.options_only and not self.is_plain:
            raise ValueError(
                "`options_only` hides the passage: set `negatives: none` with it, and turn off "
                "`extension`, `verdict` and `drills`"
            )
        return self


class LogicSettings(Settings):
    parse: Parse = Parse()
    extract_symbols: ExtractSymbols = ExtractSymbols()
    extend_logic: ExtendLogic = ExtendLogic()
    verbalize: Verbalize = Verbalize()


class Recipe(View):
    """How a reader's examples were made, so that new questions can be made alike.

    A reader that is shown no logic has no `logic`, and so a change to that doesn't retrain it.
    """

    extractive: bool = False
    logic: LogicSettings | None = None


class FineTune(Settings):
    model: str = "sentence-transformers/all-MiniLM-L6-v2"
    layout: Literal["shared", "separate"] = "shared"
    max_length: Annotated[int, Field(ge=16)] = 384
    frozen_layers: NonNegativeInt = 0
    epochs: PositiveInt = 3
    batch_size: PositiveInt = 16
    accumulation: PositiveInt = 1
    learning_rate: PositiveFloat = 1e-4
    warmup: Share = 0.1
    betas: Annotated[list[Share], Field(min_length=2, max_length=2)] = [0.9, 0.98]
    epsilon: PositiveFloat = 1e-6
    weight_decay: NonNegativeFloat = 0.01
    max_gradient_norm: PositiveFloat = 1.0
    contrastive_weight: PositiveFloat = 1.0
    dropout: Share | None = None
    precision: Literal["auto", "fp32", "bf16"] = "auto"
    seed: NonNegativeInt = 1
    threads: PositiveInt = 2


class Evaluate(Settings):
    threads: PositiveInt = 2


class Compare(PerDataset):
    baseline: Name | None = None
    pairs: list[Annotated[list[Name], Field(min_length=2, max_length=2)]] = []
    ensembles: dict[Name, Annotated[list[Name], Field(min_length=2)]] = {}

    def check(self, variants: Collection[str]) -> None:
        """Check the names against the variants of one data set."""
        systems = [*variants, *self.ensembles]
        members = [name for names in self.ensembles.values() for name in names]
        compared = [name for pair in self.pairs for name in pair]
        compared += [self.baseline] if self.baseline else []
        for names, known in [(members, variants), (compared, systems)]:
            for name in names:
                if name not in known:
                    raise ParamsError(
                        f"no variant `{name}`. There are: {', '.join(known)}. "
                        "Put what concerns one data set under `per_dataset`."
                    )
        for name in self.ensembles:
            if name in variants:
                raise ParamsError(f"the ensemble `{name}` has a variant's name. Choose another.")
