"""What the sections of params.yaml have in common."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, StringConstraints

# Names become folders, stage names and shell words.
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]


class Settings(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, strict=True, allow_inf_nan=False, defer_build=True
    )

    def overridden(self, changes: Mapping[str, Any]) -> Self:
        return self.model_validate(self.model_dump() | dict(changes))


class PerDataset(Settings):
    """A section whose values a data set may replace."""

    per_dataset: dict[Name, dict[str, Any]] = {}

    def of(self, dataset: str) -> Self:
        return self.overridden(self.per_dataset.get(dataset, {}) | {"per_dataset": {}})


class Run(Settings):
    """One trained model: a variant on a data set."""

    dataset: Name
    variant: Name
