"""The encoder fine-tuned on both tasks, under a small head that gives its opinion of a document."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import get_linear_schedule_with_warmup

from tollens.arguments.features.encoder import Encoder, Tokens, fast_arithmetic
from tollens.arguments.graphs import Examples
from tollens.arguments.settings import Encode
from tollens.errors import ParamsError
from tollens.progress import track

HIDDEN, RANK, DROPOUT = 64, 32, 0.1
# Hundreds of dimensions at full size would drown the few surface features beside them.
VECTOR_SCALE = 0.3
HEAD_RATE = 0.002
WARM_UP = 0.1


@dataclass(frozen=True)
class Document:
    tokens: Tokens
    surface: Examples  # of this document alone


class Tuned(nn.Module):
    """It takes over `encoder`'s model, and changes all its weights but the token embeddings."""

    def __init__(self, encoder: Encoder, *, classes: int, places: int, pairs: int) -> None:
        super().__init__()
        self.encoder, self.body = encoder, encoder.model
        self.body.get_input_embeddings().requires_grad_(False)
        width = self.body.config.hidden_size
        layers = {
            "hidden": (places + width, HIDDEN),
            "class": (places + width + HIDDEN, classes),
            "left": (width, RANK),
            "right": (width, RANK),
            "source": (HIDDEN, HIDDEN),
            "target": (HIDDEN, HIDDEN),
            "pair": (pairs + RANK, HIDDEN),
            "link": (pairs + RANK + HIDDEN, 1),
            "no_link": (HIDDEN, 1),
        }
        self.head = nn.ModuleDict({name: nn.Linear(*shape) for name, shape in layers.items()})
        # So that their product starts out as a similarity.
        self.head["right"].load_state_dict(self.head["left"].state_dict())

    def forward(self, document: Document, *, dropout: float = 0.0) -> tuple[Tensor, Tensor]:
        """The classes' log-probabilities, and each link's log-odds against no link at all."""
        head, surface = self.head, document.surface
        source, target = surface.graphs.source, surface.graphs.target
        vectors = self.encoder.together(document.tokens)  # [components, width]
        with torch.autocast("cpu", enabled=False):
            u = functional.dropout(functional.layer_norm(vectors, vectors.shape[1:]), dropout)
            x = torch.cat([torch.tensor(surface.components), VECTOR_SCALE * u], dim=1)
            h = functional.dropout(head["hidden"](x).relu(), dropout)
            product = head["left"](u)[source] * head["right"](u)[target]
            pairs = torch.cat([torch.tensor(surface.pairs), product], dim=1)
            e = head["pair"](pairs) + head["source"](h)[source] + head["target"](h)[target]
            e = functional.dropout(e.relu(), dropout)
            odds = head["link"](torch.cat([pairs, e], dim=1)) - head["no_link"](h)[source]
            classes = head["class"](torch.cat([x, h], dim=1)).log_softmax(dim=1)
        return classes, odds.reshape(len(x), len(x) - 1)


def link_probabilities(odds: Tensor) -> Tensor:
    """A softmax over each component's possible targets, and having none."""
    return functional.pad(odds, (1, 0)).softmax(dim=1)[:, 1:]


def fine_tune(tuned: Tuned, documents: Sequence[Document], settings: Encode, what: str) -> None:
    """It draws from torch's own generator, which the caller seeds."""
    body = [weight for weight in tuned.body.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(
        [{"params": body}, {"params": tuned.head.parameters(), "lr": HEAD_RATE}],
        settings.learning_rate,
        fused=True,
    )
    batches = [
        batch.tolist()
        for _ in range(settings.epochs)
        for batch in torch.randperm(len(documents)).split(settings.batch_documents)
    ]
    schedule = get_linear_schedule_with_warmup(optimizer, WARM_UP * len(batches), len(batches))
    components = settings.batch_documents * np.mean([len(d.tokens) for d in documents])
    for batch in track(batches, what, len(batches)):
        with fast_arithmetic():  # around the whole batch, so that the weights are converted once
            outputs = [tuned(documents[index], dropout=DROPOUT) for index in batch]
        if not all(part.isfinite().all() for output in outputs for part in output):
            raise ParamsError(
                f"fine-tuning diverged. Lower `learning_rate` under `encode` from "
                f"{settings.learning_rate}."
            )
        losses = [_loss(documents[i].surface, *o) for i, o in zip(batch, outputs, strict=True)]
        optimizer.zero_grad()
        (torch.stack(losses).sum() / components).backward()
        nn.utils.clip_grad_norm_(tuned.parameters(), 1.0)
        optimizer.step()
        schedule.step()


def _loss(document: Examples, classes: Tensor, odds: Tensor) -> Tensor:
    assert document.gold
    links, linked = link_probabilities(odds).flatten(), torch.tensor(document.gold.links).float()
    class_loss = functional.nll_loss(classes, torch.tensor(document.gold.classes), reduction="sum")
    return class_loss + functional.binary_cross_entropy(links, linked, reduction="sum")
