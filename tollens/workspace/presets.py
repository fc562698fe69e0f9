"""Presets, written to params.yaml without losing what a user changed there."""

import hashlib
import io
import logging
from itertools import count
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from tollens import layout
from tollens.corpora.downloads import file_name, sha256_of
from tollens.errors import InputError, ParamsError
from tollens.files import write_text

logger = logging.getLogger(__name__)


def use_preset(root: Path | str, name: str, *, data: Path | str | None = None) -> Path | None:
    """Write a preset to params.yaml. If that had edits, return the copy that keeps them.

    Corpora that are in the folder `data` are read from there, and not downloaded.
    """
    root = Path(root)
    presets = {path.stem: path.read_text("utf-8") for path in sorted(root.glob("presets/*.yaml"))}
    if name not in presets:
        raise ParamsError(f"There is no preset `{name}`. There are: {', '.join(presets)}.")
    text = presets[name]
    if data is not None:
        text = _stamped(_with_local_data(text, root, Path(data)))
    params = root / "params.yaml"
    backup = None
    if params.exists():
        old = params.read_bytes().decode("utf-8", "replace")
        if old not in (*presets.values(), _stamped(old.partition("\n")[2])):
            names = (root / f"params.{number}.yaml.bak" for number in count(1))
            backup = next(path for path in names if not path.exists())
            backup.write_bytes(params.read_bytes())
    write_text(params, text)
    return backup


def _stamped(text: str) -> str:
    """The stamp tells a file that is as it was written from one that has been edited."""
    return f"# Written by `tollens use` ({hashlib.sha256(text.encode()).hexdigest()[:8]})\n{text}"


def _with_local_data(text: str, root: Path, data: Path) -> str:
    yaml = YAML()
    yaml.width = 200
    params = yaml.load(text)
    found = [name for name in params["download"] if (data / name).is_dir()]
    if not data.is_dir() or (params["download"] and not found):
        raise InputError(f"must be a folder with one of: {', '.join(params['download'])}.", data)
    # A relative path stays relative, so that params.yaml can be shared.
    base = data if root.resolve() == Path.cwd().resolve() else data.resolve()
    for name in found:
        sources = params["download"].pop(name)["sources"]
        downloaded = layout.tables("downloads") / name
        for corpus in (*params["load_questions"].values(), *params["load_arguments"].values()):
            if Path(corpus["path"]) == downloaded:
                corpus["path"] = (base / name).as_posix()
                _check_splits(corpus, data / name, sources)
        vectors = Path(params["embed"]["vectors"])
        if vectors.parent == downloaded:
            local = _local_name(data / name, vectors.name, "word vectors")
            params["embed"]["vectors"] = (base / name / local).as_posix()
            if local != vectors.name:
                for corpus in params["load_arguments"].values():
                    _note(corpus, f"The word vectors are {local}, not {vectors.name}.")
    for name in params["download"]:
        logger.info("%s has no folder %s, so that will be downloaded.", data, name)
    if not params["download"]:
        params["download"] = {}
    stream = io.StringIO()
    yaml.dump(params, stream)
    return stream.getvalue()


def _check_splits(corpus: dict[str, Any], folder: Path, sources: list[dict[str, str]]) -> None:
    sums = {file_name(source["url"]): source.get("sha256") for source in sources}
    for split, name in corpus["splits"].items():
        local = corpus["splits"][split] = _local_name(folder, name, f"`{split}` split")
        if local != name:
            _note(corpus, f"The `{split}` split is {local}, not {name}.")
        elif sums.get(name) and sha256_of(folder / name) != sums[name]:
            _note(corpus, f"{name} is not the official file.")


def _local_name(folder: Path, name: str, purpose: str) -> str:
    """`name`, or else the one file that is named as a part of it, such as train-part-v1.json."""
    wanted = folder / name
    if wanted.exists():
        return name
    head, dash, tail = wanted.stem.partition("-")
    patterns = (f"{head}[-._]{part}*{dash}{tail}{wanted.suffix}" for part in ("part", "subset"))
    alike = [path for pattern in patterns for path in wanted.parent.glob(pattern)]
    if len(alike) != 1:
        raise InputError(f"is missing. The preset reads its {purpose} there.", wanted)
    return alike[0].relative_to(folder).as_posix()


def _note(corpus: dict[str, Any], note: str) -> None:
    logger.info("Note: %s", note)
    corpus["note"] = f"{corpus.get('note', '')} {note}".strip()
