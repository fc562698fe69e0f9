"""Settings of `extend_logic`, `verbalize` and `build_negatives`."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from tollens.settings import PerDataset

Operation = Literal["delete", "reverse", "negate"]


class ExtendLogic(PerDataset):
    max_implications: PositiveInt = 20_000


class Verbalize(PerDataset):
    max_sentences: NonNegativeInt = 2
    min_overlap: Annotated[float, Field(gt=0, le=1)] = 0.5


class BuildNegatives(PerDataset):
    seed: NonNegativeInt = 0
    operations: Annotated[list[Operation], Field(min_length=1)] = ["delete", "reverse", "negate"]
