"""Settings of `extract_symbols`."""

from typing import Annotated, Literal

from pydantic import Field

from tollens.settings import PerDataset


class ExtractSymbols(PerDataset):
    extractor: Literal["grammar", "paper"] = "grammar"
    # None is the extractor's own way: `exact` for `grammar`, and `overlap` for `paper`.
    merge: Literal["exact", "overlap"] | None = None
    overlap: Annotated[float, Field(gt=0, le=1)] = 0.6
