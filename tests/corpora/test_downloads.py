import hashlib
import io
import logging
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tollens.corpora import downloads
from tollens.corpora.downloads import download, extract, fetch
from tollens.corpora.settings import Download, Source
from tollens.errors import DownloadError

BODY = b"a whole corpus\n" * 100
SUM = hashlib.sha256(BODY).hexdigest()
WHOLE, CUT, CORRUPT = (200, BODY, len(BODY)), (200, BODY[:50], len(BODY)), (200, b"other", 5)


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Give replies as (status, body, announced length). Get a URL, and the replies not yet sent."""
    monkeypatch.setenv("TOLLENS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(downloads, "PAUSES_SECONDS", (0, 0, 0))
    replies = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body, length = replies.pop(0)
            self.send_response(status)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)

    def start(*given):
        replies.extend(given)
        return f"http://127.0.0.1:{server.server_port}/corpus.txt", replies

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield start
        server.shutdown()


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def test_failures_that_may_pass_are_retried_and_the_file_is_cached(serve):
    url, left = serve((503, b"", 0), CUT, CORRUPT, WHOLE, WHOLE)
    assert fetch(url, sha256=SUM).read_bytes() == fetch(url, sha256=SUM).read_bytes() == BODY
    assert len(left) == 1


def test_a_missing_file_is_not_retried(serve):
    url, left = serve((404, b"", 0), WHOLE)
    with pytest.raises(DownloadError, match="404"):
        fetch(url)
    assert left


@pytest.mark.parametrize(("reply", "sha256"), [(CUT, None), (CORRUPT, SUM)])
def test_a_bad_download_leaves_nothing_and_the_next_one_recovers(serve, tmp_path, reply, sha256):
    url, _ = serve(*[reply] * 4, WHOLE)
    wanted = Download(sources=[Source(url=url, sha256=sha256)])
    with pytest.raises(DownloadError):
        download(wanted, tmp_path / "out")
    assert not list(tmp_path.rglob("*corpus.txt")) + list(tmp_path.glob("*out*"))
    download(wanted, tmp_path / "out")
    assert (tmp_path / "out/corpus.txt").read_bytes() == BODY


def test_a_damaged_cache_entry_is_fetched_again(serve):
    url, _ = serve(WHOLE, WHOLE)
    fetch(url, sha256=SUM).write_bytes(b"rot")
    assert fetch(url, sha256=SUM).read_bytes() == BODY


def test_two_at_once_download_once(serve):
    url, left = serve(WHOLE, WHOLE)
    with ThreadPoolExecutor(2) as pool:
        assert {path.read_bytes() for path in pool.map(fetch, [url, url])} == {BODY}
    assert len(left) == 1


@pytest.mark.parametrize(
    ("part", "found"), [("top/data", "train/a.txt"), ("top/big.txt", "big.txt")]
)
def test_only_the_wanted_part_is_unpacked_and_the_terms_are_shown(
    serve, tmp_path, caplog, part, found
):
    caplog.set_level(logging.INFO)
    body = zipped({"top/data/train/a.txt": "a", "top/big.txt": "b"})
    url, _ = serve((200, body, len(body)))
    out = tmp_path / "out"
    download(Download(sources=[Source(url=url, unzip=part)], terms="Research only."), out)
    assert [path for path in out.rglob("*") if path.is_file()] == [out / found]
    assert "Research only." in caplog.text


def test_an_archive_with_a_password(tmp_path):
    archive = Path(__file__).parents[1] / "inputs/locked.zip"
    with pytest.raises(DownloadError, match="password"):
        extract(archive, tmp_path, password="wrong")
    extract(archive, tmp_path, password="sesame")
    assert (tmp_path / "note.txt").read_text() == "open\n"


@pytest.mark.parametrize("name", ["../escaped", "a/../../escaped", "..\\escaped", "{tmp}/escaped"])
def test_an_archive_cannot_write_outside_its_folder(tmp_path, name):
    (tmp_path / "a.zip").write_bytes(zipped({"fine": "x", name.format(tmp=tmp_path): "x"}))
    with pytest.raises(DownloadError, match="outside its folder"):
        extract(tmp_path / "a.zip", tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]
