"""Finding, downloading and loading a spaCy model."""

import asyncio
import hashlib
import logging
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from tollens.cache import cached
from tollens.errors import DownloadError, ParamsError

if TYPE_CHECKING:
    from spacy.language import Language

logger = logging.getLogger(__name__)

DEFAULT = "en_core_web_sm"
VERSION = "3.8.0"
CHANNEL = "conda-forge"
SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


@cache
def load(name: str) -> "Language":
    """The pinned default model, or any installed model or folder that tags and parses English."""
    if name == DEFAULT:
        _import_spacy_without_torch()
        source: str | Path = cached(f"spacy/{DEFAULT}-{VERSION}", download)
    elif Path(name).is_dir() or (name.isidentifier() and find_spec(name)):
        source = name
    else:
        raise ParamsError(
            f"parse.spacy: `{name}` is neither a folder nor an installed model. "
            f"Install it with `python -m spacy download {name}`, or use `{DEFAULT}`."
        )
    import spacy

    try:
        nlp = spacy.load(source)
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


def download(target: Path, *, channel: str = CHANNEL, sha256: str = SHA256) -> None:
    """Put the default model in `target`. It isn't on PyPI, so it comes from a conda channel."""
    from rattler.exceptions import GatewayError

    logger.info("Downloading %s %s from %s", DEFAULT, VERSION, channel)
    with tempfile.TemporaryDirectory(dir=target.parent) as name:
        scratch = Path(name)
        try:
            # In a thread of its own, since a notebook's thread already runs an event loop.
            with ThreadPoolExecutor(1) as pool:
                pool.submit(asyncio.run, _unpack(channel, sha256, scratch)).result()
        except (GatewayError, OSError, RuntimeError) as error:
            raise DownloadError(
                f"Could not download {DEFAULT} from {channel}: {error}. Check the connection, "
                "or set parse.spacy to the folder of a model."
            ) from None
        next(scratch.glob(f"package/site-packages/{DEFAULT}/{DEFAULT}-*")).rename(target)


async def _unpack(channel: str, sha256: str, scratch: Path) -> None:
    from rattler import Gateway, package_streaming
    from rattler.networking import Client
    from rattler.networking.middleware import RetryMiddleware

    client = Client([RetryMiddleware(max_retries=3)], timeout=120)
    gateway = Gateway(cache_dir=scratch / "index", client=client)
    spec = f"spacy-model-{DEFAULT}=={VERSION}"
    [records] = await gateway.query([channel], ["noarch"], [spec], recursive=False)
    record = next((record for record in records if record.sha256 == bytes.fromhex(sha256)), None)
    if record is None:
        raise OSError(f"it has no {spec} with the sha256 {sha256}")
    archive = scratch / record.file_name
    await package_streaming.download_to_path(client, record.url, archive)
    if (found := hashlib.sha256(archive.read_bytes()).hexdigest()) != sha256:
        raise OSError(f"its sha256 is {found}, not {sha256}")
    package_streaming.extract(archive, scratch / "package")
