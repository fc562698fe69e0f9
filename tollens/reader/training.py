"""Fine-tuning, as in the paper's Appendix B.

A step's examples, learning rate and dropout follow from the seed and the step's number alone. So
a checkpoint needs no random state, and a resumed run ends with an undisturbed one's weights.
"""

import logging
import math
import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from accelerate.utils import DistributedDataParallelKwargs, broadcast_object_list, gather_object
from torch import Tensor

from tollens.errors import ParamsError
from tollens.files import remove
from tollens.progress import track
from tollens.reader.checkpoints import checkpoint_path, load_checkpoint, save_checkpoint
from tollens.reader.frozen import with_states
from tollens.reader.network import storage
from tollens.reader.network.model import Model, best_device, make_repeatable
from tollens.reader.network.sequences import Item
from tollens.reader.settings import FineTune, Recipe
from tollens.tables import Row

logger = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 120


@dataclass(frozen=True)
class Step:
    epoch: int  # the round of drills is epoch 0
    items: list[Item]
    learning_rate: float
    ends_epoch: bool


@dataclass
class Progress:
    steps: int = 0
    losses: list[float] = field(default_factory=list)  # of this epoch's steps
    curve: list[Row] = field(default_factory=list)
    best_epoch: int = 0
    best_score: float = -1.0
    best: dict[str, Tensor] = field(default_factory=dict)


def plan(items: Sequence[Item], epochs: Sequence[int], settings: FineTune) -> Iterator[Step]:
    """Shuffled batches. The rate rises linearly through the warm-up, then falls to zero."""
    size = settings.batch_size
    starts = range(0, len(items), size)
    total = len(starts) * len(epochs)
    warmup = math.ceil(settings.warmup * total)
    done = 0
    for epoch in epochs:
        order = np.random.default_rng([settings.seed, epoch]).permutation(len(items))
        for start in starts:
            share = (done + 1) / warmup if done < warmup else (total - done) / (total - warmup)
            batch = [items[i] for i in order[start : start + size]]
            yield Step(epoch, batch, settings.learning_rate * share, start == starts[-1])
            done += 1


def adamw(model: torch.nn.Module, settings: FineTune) -> torch.optim.AdamW:
    """Biases and norms don't decay."""
    weights = list(model.parameters())
    groups = [
        {"params": [w for w in weights if w.ndim > 1], "weight_decay": settings.weight_decay},
        {"params": [w for w in weights if w.ndim <= 1], "weight_decay": 0.0},
    ]
    return torch.optim.AdamW(groups, betas=tuple(settings.betas), eps=settings.epsilon, fused=True)


class Trainer:
    """A model and its optimizer, on this process's device."""

    def __init__(self, model: Model) -> None:
        self.accelerator = Accelerator(
            cpu=best_device().type == "cpu",
            mixed_precision="no",  # the model casts by itself, whatever the launcher says
            # An encoder's pooler, for one, gets no gradient.
            kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
        )
        self.model = model.to(self.accelerator.device)
        self.replica, self.optimizer = self.accelerator.prepare(model, adamw(model, model.settings))

    def share(self, things: Sequence[Any]) -> Sequence[Any]:
        return things[self.accelerator.process_index :: self.accelerator.num_processes]

    def step(self, step: Step, number: int) -> float:
        """Update the weights once, and give the batch's mean loss."""
        accelerator, settings = self.accelerator, self.model.settings
        seed = np.random.SeedSequence([settings.seed, number, accelerator.process_index])
        torch.manual_seed(int(seed.generate_state(1)[0]))
        self.replica.train()
        # Accelerate averages the processes' gradients. One with no share must still take part.
        own = self.share(step.items)
        weight = accelerator.num_processes / len(step.items) if own else 0.0
        own = own or step.items[:1]
        passes = [own[i :: settings.accumulation] for i in range(settings.accumulation)][: len(own)]
        *early, last = passes
        with accelerator.no_sync(self.replica):
            loss = sum(self._backward(items, weight) for items in early)
        loss += self._backward(last, weight)
        accelerator.clip_grad_norm_(self.model.parameters(), settings.max_gradient_norm)
        for group in self.optimizer.param_groups:
            group["lr"] = step.learning_rate
        self.optimizer.step()
        self.optimizer.zero_grad()
        return accelerator.reduce(loss, "mean").item()

    def _backward(self, items: Sequence[Item], weight: float) -> Tensor:
        loss = self.model.loss(items, self.replica(items)) * weight
        loss.backward()  # `accelerator.backward` would also divide by the launcher's accumulation
        return loss.detach()

    def validate(self, examples: Sequence[Row], items: Sequence[Item]) -> Row:
        rows = gather_object(self.model.predict(self.share(examples), self.share(items)))
        columns = {"val_accuracy": "correct", "val_f1": "f1"}
        return {
            name: 100 * float(np.mean([row[column] for row in rows]))
            for name, column in columns.items()
            if rows[0][column] is not None
        }

    def save(self, path: Path, progress: Progress) -> None:
        if self.accelerator.is_main_process:
            state = {"model": self.model.state_dict(), "optimizer": self.optimizer.state_dict()}
            save_checkpoint(path, state | {"progress": vars(progress)})

    def resume(self, path: Path) -> Progress:
        """Only the first process reads the checkpoint, so the machines need no shared disk."""
        found = load_checkpoint(path) if self.accelerator.is_main_process else None
        (state,) = broadcast_object_list([found])
        if state is None:
            return Progress()
        self.model.load_state_dict(state["model"])
        self.optimizer.load_state_dict(state["optimizer"])
        logger.info("resuming after step %d", state["progress"]["steps"])
        return Progress(**state["progress"])

    def close(self) -> None:
        """Drop the replica, and only then leave the process group.

        As the group's last owner, the replica would wait for gloo's threads while it holds the
        GIL. They need the GIL to free their tensors, so the process could hang for ever.
        """
        del self.replica
        self.accelerator.free_memory()
        self.accelerator.end_training()


def fine_tune(
    examples: Sequence[Row], recipe: Recipe, settings: FineTune, *, folder: Path, checkpoints: Path
) -> list[Row] | None:
    """Train a reader, save it in `folder`, and give its learning curve, one row an epoch.

    Of several processes, the first saves and gets the curve. The others get None.
    """
    model = storage.from_pretrained(settings, recipe)
    examples = [row for row in examples if row["split"] in ("drill", "train", "val")]
    machine = [best_device().type, os.environ.get("WORLD_SIZE", "1")]
    path = checkpoint_path(checkpoints, model, examples, machine)
    drills, train, val = (
        [row for row in examples if row["split"] == split] for split in ("drill", "train", "val")
    )
    trainer = Trainer(model)
    make_repeatable(settings.threads)  # after Accelerate, which sets its own threads
    drill_items, train_items, val_items = (
        with_states(model, model.encode(rows), checkpoints.parent) for rows in (drills, train, val)
    )
    truncated = sum(item.truncated for item in train_items)
    logger.info("%d of %d training questions are truncated", truncated, len(train))
    steps = [
        *plan(drill_items, [0], settings),
        *plan(train_items, range(1, settings.epochs + 1), settings),
    ]
    progress = trainer.resume(path)
    interval = float(os.environ.get("TOLLENS_CHECKPOINT_SECONDS", CHECKPOINT_SECONDS))
    saved = time.monotonic()
    for step in track(steps[progress.steps :], "fine_tune, steps", len(steps) - progress.steps):
        progress.losses.append(trainer.step(step, progress.steps))
        progress.steps += 1
        if not math.isfinite(progress.losses[-1]):
            raise ParamsError(
                f"training diverged at step {progress.steps}. "
                f"Lower fine_tune.learning_rate from {settings.learning_rate}."
            )
        if step.ends_epoch:
            _end_epoch(progress, step.epoch, trainer.validate(val, val_items), model)
        if time.monotonic() - saved >= interval:
            trainer.save(path, progress)
            saved = time.monotonic()
    trainer.close()
    if not trainer.accelerator.is_main_process:
        return None
    storage.save(
        model, folder, best=progress.best, best_epoch=progress.best_epoch, truncated=truncated
    )
    remove(checkpoints)
    return progress.curve


def _end_epoch(progress: Progress, epoch: int, scores: Row, model: Model) -> None:
    figures = {"train_loss": float(np.mean(progress.losses))} | scores
    logger.info("epoch %d: %s", epoch, ", ".join(f"{k} {v:.3f}" for k, v in figures.items()))
    rounded = {name: round(value, 4) for name, value in figures.items()}
    progress.curve.append({"epoch": epoch, "step": progress.steps} | rounded)
    progress.losses = []
    score = scores["val_f1" if model.recipe.extractive else "val_accuracy"]
    if epoch > 0 and score >= progress.best_score:
        progress.best_epoch, progress.best_score = epoch, score
        progress.best = {k: v.to("cpu", copy=True) for k, v in model.state_dict().items()}
