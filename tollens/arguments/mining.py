"""A trained ensemble at work on new documents."""

import logging
from collections.abc import Sequence
from pathlib import Path

from tollens.arguments.brat_writer import write_brat
from tollens.arguments.evaluation.predictions import (
    Prediction,
    combine,
    prediction_rows,
    write_predictions,
)
from tollens.arguments.features.finder import FINDER_FILE, Finder, find_components
from tollens.arguments.folders import EMBEDDER
from tollens.arguments.stored import CARD_FILE, Card, load
from tollens.corpora.brat import read_brat
from tollens.errors import InputError
from tollens.files import atomic
from tollens.tables import Row

logger = logging.getLogger(__name__)


def mine(folder: str | Path, *, model: str | Path, out: str | Path) -> tuple[list[Row], list[Row]]:
    """Label and link the components of the documents in `folder`, and write brat to `out`.

    Gives the rows of `predicted_components` and `predicted_links`, which `out` also holds.
    """
    out = Path(out)
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError("is already in use. Give a new or empty folder for the output.", out)
    card = load(Card, Path(model, CARD_FILE))
    documents, prediction = predict(Path(folder), Path(model), card)
    rows = prediction_rows(prediction, card.classes)
    with atomic(out.resolve()) as partial:
        write_brat(partial, documents, prediction, card.scheme)
        write_predictions(partial, *rows)
    return rows


def predict(folder: Path, model: Path, card: Card) -> tuple[list[Row], Prediction]:
    documents, components = _read(folder, model, card)
    # The frameworks take seconds to import, so they wait until the input has proved sound.
    if card.network == "context":
        from tollens.arguments.features.context import embed_in_context

        examples = embed_in_context(model / EMBEDDER, documents, components)
    else:
        from tollens.arguments.features.vectors import embed_components

        examples = embed_components(model / EMBEDDER, components)
    from tollens.arguments.learning.ensemble import Ensemble

    return documents, combine(components, Ensemble.load(model).predict(examples), card)


def _read(folder: Path, model: Path, card: Card) -> tuple[list[Row], list[Row]]:
    """The marked components, and the finder's sentences for each text with no .ann file."""
    corpus = read_brat(folder, None)
    finder, unmarked = load(Finder, model / FINDER_FILE), set(corpus.unmarked)
    ignored = {name.casefold() for name in card.scheme.ignore}
    components = [row for row in corpus.components if row["brat_type"].casefold() not in ignored]
    marked = {row["document_id"] for row in components}
    names = [row["document_id"] for row in corpus.documents]
    _note(
        [name for name in names if name not in marked and name not in unmarked],
        "no component is marked in %s. Remove an .ann file to have its sentences found.",
    )
    for document in corpus.documents:
        if document["document_id"] in unmarked:
            components += find_components(finder, document)
    found = {row["document_id"] for row in components}
    _note([name for name in corpus.unmarked if name not in found], "no argument was found in %s.")
    return corpus.documents, sorted(components, key=lambda row: row["document_id"])


def _note(names: Sequence[str], message: str) -> None:
    if names:
        more = f" and {len(names) - 3} more" if len(names) > 3 else ""
        logger.warning(message, ", ".join(names[:3]) + more)
