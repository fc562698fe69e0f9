"""Settings of `extend_logic`, `verbalize` and `build_negatives`."""

from pydantic import NonNegativeInt

from tollens.settings import PerDataset


class ExtendLogic(PerDataset):
    pass


class Verbalize(PerDataset):
    max_sentences: NonNegativeInt = 2


class BuildNegatives(PerDataset):
    seed: NonNegativeInt = 0
