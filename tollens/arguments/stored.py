"""The JSON files of a model's folder."""

import json
from pathlib import Path
from typing import Literal

from tollens.arguments.settings import Rules, TrainLtn
from tollens.corpora.settings import Scheme
from tollens.errors import FormatError
from tollens.files import check_version, write_json
from tollens.settings import Settings

VERSION = 1
CARD_FILE = "miner.json"


class Stored(Settings):
    format_version: int = VERSION

    def save(self, path: Path) -> None:
        write_json(path, self.model_dump())


class Card(Stored):
    """What an ensemble is, apart from its weights."""

    network: Literal["paper", "context"]
    component_features: int
    pair_features: int
    scheme: Scheme
    rules: Rules
    train_ltn: TrainLtn

    @property
    def classes(self) -> list[str]:
        return list(self.scheme.classes)


def load[S: Stored](kind: type[S], path: Path) -> S:
    try:
        values = json.loads(path.read_bytes())
        check_version(path, values["format_version"], VERSION)
        return kind.model_validate(values)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise damaged(path) from error


def damaged(path: Path) -> FormatError:
    return FormatError(
        f"{path} is missing or damaged. Give the whole folder of a trained ensemble, such as "
        "models/<data set>/nesy, or run `dvc repro` to make one."
    )
