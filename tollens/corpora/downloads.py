"""Downloads that are retried, checked, and kept in the per-user cache."""

import hashlib
import logging
import shutil
import time
import zipfile
import zlib
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from urllib.parse import unquote, urlsplit

import requests

from tollens.cache import cached
from tollens.corpora.settings import Download
from tollens.errors import DownloadError
from tollens.files import atomic
from tollens.progress import track

logger = logging.getLogger(__name__)

PAUSES_SECONDS = (1.0, 4.0, 16.0)
CHUNK_BYTES = 1 << 20
MAX_UNPACKED_BYTES = 20_000_000_000


def download(wanted: Download, target: Path) -> None:
    """Fill the folder `target` with each source's file, or with its `unzip` part."""
    if wanted.terms:
        logger.info("Terms of use: %s", wanted.terms)
    with atomic(target) as folder:
        folder.mkdir()
        for source in wanted.sources:
            file = fetch(source.url, sha256=source.sha256)
            if source.unzip is None:
                shutil.copyfile(file, folder / file_name(source.url))
            else:
                extract(file, folder, folder=source.unzip, password=source.password)


def fetch(url: str, *, sha256: str | None = None) -> Path:
    key = sha256 or hashlib.sha256(url.encode()).hexdigest()
    name = f"downloads/{key[:16]}-{file_name(url)}"
    make = partial(_fetch_with_retries, url, sha256)
    path = cached(name, make)
    if sha256 and sha256_of(path) != sha256:
        logger.warning("The cached copy of %s is damaged. Downloading it again.", url)
        path.unlink()
        path = cached(name, make)
    return path


def file_name(url: str) -> str:
    return PurePosixPath(unquote(urlsplit(url).path)).name or "index"


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _fetch_with_retries(url: str, sha256: str | None, path: Path) -> None:
    logger.info("Downloading %s", url)
    for pause in (*PAUSES_SECONDS, None):
        try:
            _stream(url, path)
            if sha256 and (found := sha256_of(path)) != sha256:
                raise requests.RequestException(f"its sha256 is {found}, not {sha256}")
            return
        except requests.RequestException as error:
            status = error.response.status_code if error.response is not None else None
            refused = status in range(400, 500) and status not in (408, 429)
            if refused or pause is None:
                raise DownloadError(f"Could not download {url}: {error}") from None
            logger.warning("Trying again in %g s: %s", pause, error)
            time.sleep(pause)


def _stream(url: str, path: Path) -> None:
    with requests.get(url, stream=True, timeout=60) as response, path.open("wb") as file:
        response.raise_for_status()
        megabytes = -(-int(response.headers.get("content-length", 0)) // CHUNK_BYTES)
        for chunk in track(response.iter_content(CHUNK_BYTES), "MB", megabytes):
            file.write(chunk)


def extract(archive: Path, target: Path, *, folder: str = "", password: str | None = None) -> None:
    """Unpack a zip into `target`: all of it, what is under `folder`, or the file of that name."""
    try:
        with zipfile.ZipFile(archive) as opened:
            members = _members(opened, PurePosixPath(folder))
            if not members:
                raise DownloadError(f"{archive} has no files under {folder!r}.")
            for member, relative in members:
                (target / relative).parent.mkdir(parents=True, exist_ok=True)
                source = opened.open(member, pwd=password.encode() if password else None)
                with source, (target / relative).open("wb") as file:
                    shutil.copyfileobj(source, file)
    except (zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise DownloadError(f"{archive} can't be unpacked: {error}. Delete it to retry.") from None


def _members(
    archive: zipfile.ZipFile, folder: PurePosixPath
) -> list[tuple[zipfile.ZipInfo, PurePosixPath]]:
    members = []
    for member in archive.infolist():
        # Windows' rules take both kinds of slash, and drives.
        if (name := PureWindowsPath(member.filename)).anchor or ".." in name.parts:
            raise DownloadError(f"{archive.filename} would write outside its folder: {name}")
        path = PurePosixPath(member.filename)
        if not member.is_dir() and path.is_relative_to(folder):
            members.append((member, path.relative_to(path.parent if path == folder else folder)))
    if (size := sum(member.file_size for member, _ in members)) > MAX_UNPACKED_BYTES:
        raise DownloadError(
            f"{archive.filename} unpacks to {size:,} bytes. The limit is {MAX_UNPACKED_BYTES:,}."
        )
    return members
