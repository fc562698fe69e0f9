"""Downloading spaCy's small English model. It isn't on PyPI, so it comes from a conda channel."""

import asyncio
import hashlib
import logging
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rattler import Gateway, package_streaming
from rattler.exceptions import GatewayError
from rattler.networking import Client
from rattler.networking.middleware import RetryMiddleware

from tollens.errors import DownloadError

logger = logging.getLogger(__name__)

CHANNEL = "conda-forge"


def download(name: str, version: str, sha256: str, target: Path, *, channel: str = CHANNEL) -> None:
    """Make `target` the model's folder."""
    logger.info("Downloading %s %s from %s", name, version, channel)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        unpack = _unpack(f"spacy-model-{name}=={version}", sha256, channel, Path(scratch))
        try:
            # In a thread of its own, since a notebook's thread already runs an event loop.
            with ThreadPoolExecutor(1) as pool:
                pool.submit(asyncio.run, unpack).result()
        except (GatewayError, OSError, RuntimeError) as error:
            raise DownloadError(
                f"Could not download {name} from {channel}: {error}. Check the connection, "
                "or set parse.spacy to the folder of a model."
            ) from None
        Path(scratch, "package/site-packages", name, f"{name}-{version}").rename(target)


async def _unpack(spec: str, sha256: str, channel: str, scratch: Path) -> None:
    client = Client([RetryMiddleware(max_retries=3)], timeout=120)
    gateway = Gateway(cache_dir=scratch / "index", client=client)
    [records] = await gateway.query([channel], ["noarch"], [spec], recursive=False)
    record = next((record for record in records if record.sha256 == bytes.fromhex(sha256)), None)
    if record is None:
        raise OSError(f"it has no {spec} with the sha256 {sha256}")
    archive = scratch / record.file_name
    await package_streaming.download_to_path(client, record.url, archive)
    if (found := hashlib.sha256(archive.read_bytes()).hexdigest()) != sha256:
        raise OSError(f"its sha256 is {found}, not {sha256}")
    package_streaming.extract(archive, scratch / "package")
