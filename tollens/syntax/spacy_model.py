"""Finding and loading a spaCy model."""

import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from tollens.cache import cached
from tollens.errors import ParamsError

if TYPE_CHECKING:
    from spacy.language import Language

DEFAULT = "en_core_web_sm"
VERSION = "3.8.0"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


@cache
def load(name: str) -> Language:
    """The pinned default model, or any installed model or folder that tags and parses English."""
    if name == DEFAULT:
        _import_spacy_without_torch()
        source: str | Path = cached(f"spacy/{DEFAULT}-{VERSION}", _download)
    elif Path(name).is_dir() or (name.isidentifier() and find_spec(name)):
        source = name
    else:
        raise ParamsError(
            f"parse.spacy: `{name}` is neither a folder nor an installed model. "
            f"Install it with `python -m spacy download {name}`, or use `{DEFAULT}`."
        )
    import spacy
    from thinc.api import use_ops

    try:
        # NumPy's BLAS multiplies several times as fast as thinc's own.
        with use_ops("numpy", use_blis=False):
            nlp = spacy.load(source, exclude=["senter"])
    except (OSError, ValueError, AttributeError, TypeError) as error:
        raise ParamsError(f"parse.spacy: {source} can't be loaded as a model: {error}") from None
    assigned = {field for pipe in nlp.pipe_names for field in nlp.get_pipe_meta(pipe).assigns}
    if nlp.lang != "en" or not {"token.tag", "token.dep", "token.lemma"} <= assigned:
        raise ParamsError(
            f"parse.spacy: `{name}` must tag, lemmatize and parse English, as `{DEFAULT}` does."
        )
    return nlp


def _import_spacy_without_torch() -> None:
    """spaCy's import takes seconds longer with torch, which only transformer models need."""
    if "torch" in sys.modules:
        return
    sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        import spacy  # noqa: F401
    finally:
        del sys.modules["torch"]


def _download(target: Path) -> None:
    from tollens.syntax.spacy_download import download

    download(DEFAULT, VERSION, SHA256, target)
