"""A trained reader's `reader.json`, which can be read without torch."""

import hashlib
import json
from pathlib import Path

from tollens.errors import FormatError
from tollens.files import check_version
from tollens.reader.settings import FineTune, Recipe
from tollens.settings import Settings

VERSION = 1
CARD = "reader.json"


class Card(Settings):
    format_version: int = VERSION
    best_epoch: int
    truncated_in_training: int
    recipe: Recipe
    fine_tune: FineTune
    sha256: dict[str, str]  # of the folder's other files

    @property
    def last_is_best(self) -> bool:
        return self.best_epoch == self.fine_tune.epochs


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def check_file(path: Path, card: Card) -> None:
    """transformers makes up what a folder lacks, down to a tokenizer that knows no word."""
    if not path.is_file() or checksum(path) != card.sha256.get(path.name):
        raise FormatError(f"{path} is missing or damaged. Copy or train the reader again.")


def read_card(folder: Path) -> Card:
    path = folder / CARD
    try:
        values = json.loads(path.read_bytes())
        check_version(path, values["format_version"], VERSION)
        return Card.model_validate(values)
    except FileNotFoundError, NotADirectoryError:
        raise FormatError(
            f"{folder} is not a trained reader: it has no {CARD}. "
            "`dvc repro` leaves readers in models/<data set>/<variant>."
        ) from None
    except (ValueError, KeyError, TypeError) as error:
        raise FormatError(f"{path} is damaged. Copy or train the reader again. {error}") from error
