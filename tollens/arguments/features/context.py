"""The context network's inputs: surface features, a frozen encoder's vectors, and the opinion of
encoders that were fine-tuned on the training set.

An encoder is too sure of the documents that it trained on, and a network fed with that would learn
to trust it blindly. So there is one encoder for each fold of the training set, trained on the other
folds. A training document gets the opinion of the one that never saw it, and any other the mean.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from tollens.arguments.features import surface
from tollens.arguments.features.embedding import EMBEDDER_FILE
from tollens.arguments.features.encoder import (
    Encoder,
    Tokens,
    fast_arithmetic,
    load_weights,
    save_weights,
)
from tollens.arguments.features.tuning import Document, Tuned, fine_tune, link_probabilities
from tollens.arguments.graphs import Examples, Graphs, Labelling, document_key
from tollens.arguments.settings import Encode
from tollens.arguments.stored import Stored, load
from tollens.errors import ParamsError
from tollens.progress import track
from tollens.settings import Settings
from tollens.tables import Row

# How many principal components of the frozen vectors are kept, and their spread.
DIMENSIONS, SPREAD = 48, 0.5
EVERY_FOLD = -1


class Scale(Settings):
    mean: list[float]
    deviation: list[float]

    @classmethod
    def of(cls, x: NDArray) -> Scale:
        deviation = np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1)
        return cls(mean=x.mean(axis=0).tolist(), deviation=deviation.tolist())

    def __call__(self, x: NDArray) -> NDArray:
        return ((x - self.mean) / self.deviation).astype(np.float32)


class Context(Stored):
    """What was learned from the training set, apart from the encoders' weights."""

    classes: int
    folds: int
    rarity: dict[str, float]
    places: Scale
    pairs: Scale
    centre: list[float]
    axes: list[list[float]]


@dataclass(frozen=True)
class Reading:
    """One document, through the frozen encoder."""

    text: str
    components: list[Row]
    tokens: Tokens
    vectors: NDArray  # [components, width], of length 1


def fit_context(
    folder: Path,
    documents: Sequence[Row],
    components: Sequence[Row],
    gold: Labelling,
    *,
    classes: int,
    settings: Encode,
) -> Examples:
    """Learn from the split `train`, save the embedder in `folder`, and embed all the splits."""
    torch.set_num_threads(settings.threads)
    graphs = Graphs.of(components)
    train = np.flatnonzero([components[start]["split"] == "train" for start in graphs.starts])
    folds = settings.folds if settings.epochs else 0
    if folds > len(train):
        raise ParamsError(
            f"`folds` under `encode` is {folds}, with {len(train)} training documents. Lower it."
        )
    Encoder.pretrained(settings.encoder).save(folder)
    readings = _read(Encoder.load(folder), documents, components)
    rarity = surface.rarities(
        [own for i in train for own in surface.stems(readings[i].text, readings[i].components)]
    )
    raw = replace(_surface(readings, rarity), gold=gold)
    vectors = np.concatenate([readings[i].vectors for i in train]).astype(float)
    context = Context(
        classes=classes,
        folds=folds,
        rarity=rarity,
        places=Scale.of(raw.select(train).components),
        pairs=Scale.of(raw.select(train).pairs),
        centre=vectors.mean(axis=0).tolist(),
        axes=_principal_axes(vectors).round(5).tolist(),
    )
    context.save(folder / EMBEDDER_FILE)

    inputs = _inputs(context, readings, raw)
    fold_of = np.full(len(readings), EVERY_FOLD)
    fold_of[train] = np.random.default_rng(settings.seed).permutation(len(train)) % settings.folds
    for fold in range(folds):
        torch.manual_seed(settings.seed * folds + fold)
        tuned = _untuned(Encoder.load(folder), context)
        seen = [inputs[i] for i in train if fold_of[i] != fold]
        fine_tune(tuned, seen, settings, f"fine-tuning encoder {fold + 1} of {folds}")
        save_weights(tuned, _tuned_path(folder, fold))
    return _examples(folder, Encoder.load(folder), context, readings, inputs, fold_of)


def embed_in_context(folder: Path, documents: Sequence[Row], components: Sequence[Row]) -> Examples:
    """For documents outside the training set. Each one's result depends on it alone."""
    context, encoder = load(Context, folder / EMBEDDER_FILE), Encoder.load(folder)
    if not components:
        return Examples(Graphs.of([]), np.zeros((0, 0), np.float32), np.zeros((0, 0), np.float32))
    readings = _read(encoder, documents, components)
    inputs = _inputs(context, readings, _surface(readings, context.rarity))
    return _examples(folder, encoder, context, readings, inputs, np.full(len(inputs), EVERY_FOLD))


@torch.no_grad()
def _read(encoder: Encoder, documents: Sequence[Row], components: Sequence[Row]) -> list[Reading]:
    texts = {document_key(row): row["text"] for row in documents}
    groups = [(key, list(rows)) for key, rows in groupby(components, document_key)]
    readings = []
    with fast_arithmetic():
        for key, rows in track(groups, "encoding", len(groups)):
            tokens = encoder.tokenize([row["text"] for row in rows])
            readings.append(Reading(texts[key], rows, tokens, _unit(encoder.alone(tokens).numpy())))
    return readings


def _unit(vectors: NDArray) -> NDArray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)


def _surface(readings: Sequence[Reading], rarity: dict[str, float]) -> Examples:
    places, pairs = [], []
    for reading in readings:
        own, vectors = (reading.text, reading.components), reading.vectors
        # Without the document's mean, what is left is what sets a component apart in it.
        cosines = [x @ x.T for x in (vectors, _unit(vectors - vectors.mean(axis=0)))]
        square = [surface.distances(*own), surface.overlaps(surface.stems(*own), rarity), *cosines]
        places.append(surface.places(*own))
        pairs.append(np.dstack(square)[~np.eye(len(vectors), dtype=bool)])
    return Examples(Graphs(np.array([*map(len, places)])), np.vstack(places), np.vstack(pairs))


def _principal_axes(vectors: NDArray) -> NDArray:
    variances, axes = np.linalg.eigh(np.cov(vectors.T))
    return axes[:, -DIMENSIONS:] * SPREAD / np.sqrt(variances[-DIMENSIONS:].mean() + 1e-12)


def _inputs(context: Context, readings: Sequence[Reading], raw: Examples) -> list[Document]:
    scaled = replace(raw, components=context.places(raw.components), pairs=context.pairs(raw.pairs))
    return [Document(r.tokens, scaled.select(np.array([i]))) for i, r in enumerate(readings)]


def _untuned(encoder: Encoder, context: Context) -> Tuned:
    widths = {"places": len(context.places.mean), "pairs": len(context.pairs.mean)}
    return Tuned(encoder, classes=context.classes, **widths)


def _tuned_path(folder: Path, fold: int) -> Path:
    return folder / f"tuned-{fold}.safetensors"


@torch.no_grad()
def _examples(
    folder: Path,
    encoder: Encoder,
    context: Context,
    readings: Sequence[Reading],
    inputs: Sequence[Document],
    fold_of: NDArray,
) -> Examples:
    tuned = _untuned(encoder, context)
    opinions: list[list[tuple[torch.Tensor, torch.Tensor]]] = [[] for _ in inputs]
    for fold in range(context.folds):
        load_weights(tuned, _tuned_path(folder, fold))
        unseen = np.flatnonzero(np.isin(fold_of, [fold, EVERY_FOLD])).tolist()
        with fast_arithmetic():
            for i in track(unseen, f"asking encoder {fold + 1} of {context.folds}", len(unseen)):
                opinions[i].append(tuned(inputs[i]))

    centre, axes = np.array(context.centre), np.array(context.axes)
    components, pairs = [], []
    for reading, document, own in zip(readings, inputs, opinions, strict=True):
        columns = [document.surface.components, (reading.vectors - centre) @ axes]
        pair_columns = [document.surface.pairs]
        if own:
            classes, odds = (torch.stack(parts).mean(dim=0) for parts in zip(*own, strict=True))
            beside = np.pad(classes.softmax(dim=1).numpy(), [(1, 1), (0, 0)])
            columns += [beside[:-2], beside[2:], (classes - classes.mean(1, keepdim=True)).numpy()]
            pair_columns += [x.flatten().numpy() for x in (link_probabilities(odds), odds)]
        components.append(np.column_stack(columns))
        pairs.append(np.column_stack(pair_columns))
    return Examples(
        Graphs(np.array([*map(len, components)])),
        np.vstack(components, dtype=np.float32),
        np.vstack(pairs, dtype=np.float32),
    )
