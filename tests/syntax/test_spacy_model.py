import hashlib
import io
import json
import tarfile

import pytest

from tollens.errors import DownloadError, ParamsError
from tollens.syntax import spacy_model
from tollens.syntax.spacy_download import download

NAME = "spacy-model-en_core_web_sm"


def publish(site):
    """A conda channel with a one-file model. Gives the archive and its checksum."""
    archive = site.folder / f"channel/noarch/{NAME}-3.8.0-0.tar.bz2"
    archive.parent.mkdir(parents=True)
    with tarfile.open(archive, "w:bz2") as tar:
        member = tarfile.TarInfo("site-packages/en_core_web_sm/en_core_web_sm-3.8.0/meta.json")
        member.size = 2
        tar.addfile(member, io.BytesIO(b"{}"))
    sha256 = hashlib.sha256(archive.read_bytes()).hexdigest()
    record = {"name": NAME.lower(), "version": "3.8.0", "build": "0", "build_number": 0}
    packages = {archive.name: record | {"sha256": sha256, "subdir": "noarch", "depends": []}}
    (archive.parent / "repodata.json").write_text(json.dumps({"packages": packages}))
    return archive, sha256


def test_download(site, tmp_path):
    _, sha256 = publish(site)
    download("en_core_web_sm", "3.8.0", sha256, tmp_path / "model", channel=f"{site.url}/channel")
    assert (tmp_path / "model/meta.json").read_text() == "{}"


@pytest.mark.parametrize("fault", ["altered", "gone", "other build", "no channel"])
def test_a_bad_download_leaves_nothing(site, tmp_path, fault):
    archive, sha256 = publish(site)
    if fault == "altered":
        archive.write_bytes(archive.read_bytes() + b"!")
    elif fault == "gone":
        archive.unlink()
    channel = f"{site.url}/{'other' if fault == 'no channel' else 'channel'}"
    sha256 = "0" * 64 if fault == "other build" else sha256
    (tmp_path / "into").mkdir()
    with pytest.raises(DownloadError, match="Could not download en_core_web_sm"):
        download("en_core_web_sm", "3.8.0", sha256, tmp_path / "into/model", channel=channel)
    assert not list((tmp_path / "into").iterdir())


def test_a_folder_is_loaded():
    folder = spacy_model.load(spacy_model.DEFAULT).path
    assert spacy_model.load(str(folder))("Cats purred.")[1].lemma_ == "purr"


def test_what_is_not_a_full_english_model_is_refused(tmp_path):
    import spacy

    spacy.blank("en").to_disk(tmp_path / "blank")
    for name, message in [
        ("en_core_web_xxl", "neither a folder nor an installed model"),
        ("pytest", "can't be loaded"),
        (str(tmp_path), "can't be loaded"),
        (str(tmp_path / "blank"), "must tag, lemmatize and parse"),
    ]:
        with pytest.raises(ParamsError, match=message):
            spacy_model.load(name)
