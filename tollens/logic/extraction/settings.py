"""Settings of `extract_symbols`."""

from typing import Literal

from tollens.settings import PerDataset


class ExtractSymbols(PerDataset):
    extractor: Literal["grammar", "paper"] = "grammar"
