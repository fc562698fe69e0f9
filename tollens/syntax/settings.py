"""Settings of `parse`."""

from typing import Literal

from tollens.settings import PerDataset


class Parse(PerDataset):
    spacy: str = "en_core_web_sm"
    benepar: str | None = None
    precision: Literal["auto", "fp32", "bf16"] = "auto"
