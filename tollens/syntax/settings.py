"""Settings of `parse`."""

from tollens.settings import PerDataset


class Parse(PerDataset):
    spacy: str = "en_core_web_sm"
    benepar: str | None = None
