"""Settings of `miners`, `rules`, `embed`, `train_ltn` and `measure`."""

from typing import Any

from pydantic import PositiveInt

from tollens.settings import PerDataset, Run, Settings


class Miner(Run):
    train_ltn: dict[str, Any] = {}


class Rules(PerDataset):
    pass


class Embed(PerDataset):
    vectors: str = "data/sample/vectors.txt"


class TrainLtn(Settings):
    members: PositiveInt = 20


class Measure(Settings):
    pass
