"""The reader: an encoder with a linear layer on top, its loss and its predictions."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from tollens.precision import uses_bf16
from tollens.progress import track
from tollens.reader.network import choices, spans
from tollens.reader.network.batches import Batch, pack
from tollens.reader.network.encoder import encode, encode_frozen, is_packable
from tollens.reader.network.sequences import Item, Template, Tree
from tollens.reader.settings import FineTune, Recipe
from tollens.tables import Row


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def make_repeatable(threads: int) -> None:
    """Fix what could change a sum from run to run: the threads, and a GPU's order of work."""
    torch.set_num_threads(threads)
    if best_device().type == "cuda":
        os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
        torch.use_deterministic_algorithms(True)
        torch.utils.deterministic.fill_uninitialized_memory = False


class Model(nn.Module):
    def __init__(self, backbone: Any, tokenizer: Any, settings: FineTune, recipe: Recipe) -> None:
        super().__init__()
        self.settings, self.recipe = settings, recipe
        self.task = spans if recipe.extractive else choices
        self.template = Template(tokenizer, settings.max_length)
        self.backbone = backbone
        self.dropout = nn.Dropout(getattr(backbone.config, "hidden_dropout_prob", 0.1))
        self.head = nn.Linear(backbone.config.hidden_size, self.task.OUTPUTS)
        nn.init.normal_(self.head.weight, std=0.02)
        for module in self.modules():
            if isinstance(module, nn.Dropout) and settings.dropout is not None:
                module.p = settings.dropout

    def encode(self, examples: Sequence[Row]) -> list[Item]:
        return self.task.encode(examples, self.template, self.settings)

    def forward(self, items: Sequence[Item]) -> Tensor:
        """The scores of all items, end to end."""
        batch = self._pack([tree for item in items for tree in item.trees])
        with self._autocast():
            states = encode(self.backbone, batch, self.settings.frozen_layers)  # (reads, H)
        return self.head(self.dropout(states.float())).flatten()

    @torch.no_grad()
    def frozen_states(self, tree: Tree) -> np.ndarray:
        """The tree's `states`. Call `eval` first, so that they have no dropout."""
        with self._autocast():
            states = encode_frozen(self.backbone, self._pack([tree]), self.settings.frozen_layers)
        return states.float().cpu().numpy()

    def loss(self, items: Sequence[Item], scores: Tensor) -> Tensor:
        """L_A + L_C (Eq. 1 and 6), summed over the items."""
        contests = [
            np.add(contest.rivals, start)
            for item, start in zip(items, self._starts(items), strict=False)
            for contest in item.contests
        ]
        # Short contests are filled up with a last, hopeless score.
        index = np.full((len(contests), max(map(len, contests), default=1)), len(scores))
        for row, contest in zip(index, contests, strict=True):
            row[: len(contest)] = contest
        scores = nn.functional.pad(scores, (0, 1), value=-torch.inf)
        rivals = scores[torch.from_numpy(index).to(scores.device, non_blocking=True)]
        weights = torch.tensor([contest.weight for item in items for contest in item.contests])
        return -rivals.log_softmax(1)[:, 0] @ weights.to(scores.device, non_blocking=True)

    @torch.no_grad()
    def predict(self, examples: Sequence[Row], items: Sequence[Item]) -> list[Row]:
        """PREDICTIONS rows, but for `checkpoint`."""
        self.eval()
        order = sorted(range(len(items)), key=lambda i: max(map(len, items[i].trees)))
        # Small batches stay in a CPU's cache.
        size = 4 if self.head.weight.is_cpu else 32
        starts = range(0, len(order), size)
        rows = {}
        for start in track(starts, "answering, batches", len(starts)):
            indices = order[start : start + size]
            batch = [items[i] for i in indices]
            scores = np.split(self(batch).cpu().numpy(), self._starts(batch)[1:-1])
            for i, own in zip(indices, scores, strict=True):
                rows[i] = (
                    {key: examples[i][key] for key in ("question_id", "split", "label")}
                    | self.task.decode(examples[i], items[i], own)
                    | {"truncated": items[i].truncated}
                )
        return [rows[i] for i in range(len(items))]

    def _pack(self, trees: Sequence[Tree]) -> Batch:
        device = self.head.weight.device
        # A CPU pays for each padded token, and a GPU for each further kernel.
        exact = device.type == "cpu" and is_packable(self.backbone.config)
        return pack(
            trees,
            pad_id=self.template.tokenizer.pad_token_id or 0,
            slack=0.0 if exact else 0.2 if device.type == "cpu" else 0.5,
            device=device,
        )

    def _autocast(self) -> torch.autocast:
        device = self.head.weight.device
        bf16 = uses_bf16(self.settings.precision, device)
        return torch.autocast(device.type, torch.bfloat16, enabled=bf16)

    def _starts(self, items: Sequence[Item]) -> np.ndarray:
        reads = [sum(len(tree.reads) for tree in item.trees) for item in items]
        return np.cumsum([0, *reads]) * self.task.OUTPUTS
