"""Time the reader's training and inference on ReClor beside Hugging Face's multiple-choice model.

All contenders have the same backbone, examples, loss (L_A + L_C), dropout, precision, gradient
clipping and fused AdamW. They take turns, step by step, so that they share the machine's noise.
"""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import cross_entropy
from transformers import AutoModelForMultipleChoice

from tollens.console import console
from tollens.corpora.questions import read_questions
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.negatives.build import Upstream, build_negatives
from tollens.logic.pipeline import run_logic
from tollens.logic.settings import BuildNegatives, ExtendLogic, Verbalize
from tollens.precision import uses_bf16
from tollens.reader.examples import build_examples
from tollens.reader.network.model import Model, best_device
from tollens.reader.network.sequences import EXT
from tollens.reader.network.storage import from_pretrained
from tollens.reader.settings import FineTune, Recipe
from tollens.reader.training import Step, Trainer, adamw
from tollens.schemas.examples import EXAMPLES
from tollens.schemas.extraction import LOGIC_TABLES
from tollens.syntax.settings import Parse
from tollens.tables import Row

AUTHORS_LENGTH = 288
# Hugging Face's `group_by_length` sorts this many batches' worth of shuffled questions at a time.
GROUP_BATCHES = 50

# Takes indices of examples.
Contender = Callable[[Sequence[int]], object]


class Baseline:
    """`AutoModelForMultipleChoice`, on sequences that were tokenized beforehand."""

    def __init__(self, ours: Model, examples: list[Row]) -> None:
        self.settings, self.tokenizer = ours.settings, ours.template.tokenizer
        self.examples, self.device = examples, best_device()
        self.model = AutoModelForMultipleChoice.from_pretrained(
            self.settings.model, dtype=torch.float32
        )
        for module in self.model.modules():
            if isinstance(module, torch.nn.Dropout) and self.settings.dropout is not None:
                module.p = self.settings.dropout
        self.model.resize_token_embeddings(len(self.tokenizer), mean_resizing=False)
        self.model.to(self.device)
        self.optimizer = adamw(self.model, self.settings)
        self.options = [
            [self._pair(row["context"], row, i, text) for i, text in enumerate(row["extensions"])]
            for row in examples
        ]
        self.negatives = {
            i: self._pair(row["negative_context"], row, row["label"], row["negative_extension"])
            for i, row in enumerate(examples)
            if row["negative_context"] is not None
        }

    def _pair(self, context: str, row: Row, option: int, extension: str) -> Any:
        second = f"{row['question']} {row['options'][option]}"
        second += f"{EXT} {extension}" if extension else ""
        return self.tokenizer(context, second, truncation=True, max_length=self.settings.max_length)

    def length(self, index: int) -> int:
        return max(len(pair["input_ids"]) for pair in self.options[index])

    def _scores(self, groups: list[list[Any]], length: int | None) -> torch.Tensor:
        pairs = [{key: ids[:length] for key, ids in p.items()} for group in groups for p in group]
        padding = "max_length" if length else "longest"
        batch = self.tokenizer.pad(pairs, padding=padding, max_length=length, return_tensors="np")
        inputs = {
            key: torch.from_numpy(ids).unflatten(0, (len(groups), -1)).to(self.device)
            for key, ids in batch.items()
        }
        bf16 = uses_bf16(self.settings.precision, self.device)
        with torch.autocast(self.device.type, torch.bfloat16, enabled=bf16):
            return self.model(**inputs).logits.float()

    def train(self, indices: Sequence[int], *, authors: bool = False) -> float:
        """Tuned: the right option's score is reused, and only real negatives are encoded."""
        self.model.train()
        length = AUTHORS_LENGTH if authors else None
        labels = [self.examples[i]["label"] for i in indices]
        targets = torch.tensor(labels, device=self.device)
        scores = self._scores([self.options[i] for i in indices], length)
        loss = cross_entropy(scores, targets, reduction="sum")
        if authors:
            rights = [self.options[i][label] for i, label in zip(indices, labels, strict=True)]
            pairs = [[r, self.negatives.get(i, r)] for i, r in zip(indices, rights, strict=True)]
            loss = loss - self._scores(pairs, length).log_softmax(1)[:, 0].sum()
        elif rows := [row for row, i in enumerate(indices) if i in self.negatives]:
            against = self._scores([[self.negatives[indices[row]]] for row in rows], length)
            contests = torch.cat([scores.gather(1, targets[:, None])[rows], against], dim=1)
            loss = loss - contests.log_softmax(1)[:, 0].sum()
        (loss / len(indices)).backward()
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), self.settings.max_gradient_norm)
        for group in self.optimizer.param_groups:
            group["lr"] = self.settings.learning_rate
        self.optimizer.step()
        self.optimizer.zero_grad()
        return loss.item()

    @torch.no_grad()
    def answer(self, indices: Sequence[int], *, authors: bool = False) -> None:
        self.model.eval()
        size = 4 if self.device.type == "cpu" else 32  # as in the product
        for start in range(0, len(indices), size):
            groups = [self.options[i] for i in indices[start : start + size]]
            self._scores(groups, AUTHORS_LENGTH if authors else None).cpu()


def with_logic(questions: list[Row]) -> list[Row]:
    """The examples of `ce_da`, with the logic's default settings."""
    tables = run_logic(questions)
    (negatives,) = build_negatives(
        questions,
        [{"question_id": row["question_id"], "donor_id": None} for row in questions],
        tables["sentences"],
        *(tables[table.name] for table in LOGIC_TABLES),
        settings=BuildNegatives(),
        upstream=Upstream(Parse(), ExtractSymbols(), ExtendLogic(), Verbalize()),
    )
    negatives = [row for row in negatives if row["strategy"] == "logic"]
    return build_examples(questions, tables["extensions"], negatives, Recipe(extension=True))


def ours(model: Model, examples: list[Row]) -> tuple[Contender, Contender]:
    trainer, items = Trainer(model), model.encode(examples)
    plain = model.encode([row | {"negative_context": None} for row in examples])
    rate = model.settings.learning_rate
    return (
        lambda indices: trainer.step(Step(1, [items[i] for i in indices], rate, False), 0),
        lambda indices: model.predict([examples[i] for i in indices], [plain[i] for i in indices]),
    )


def race(title: str, contenders: dict[str, Contender], batches: list[list[int]]) -> float:
    """Print each one's speed, and give the first's over the second's."""
    seconds: dict[str, float] = defaultdict(float)
    questions: dict[str, int] = defaultdict(int)
    # With one thread, CPU time is the same figure, and other work on the machine doesn't count.
    alone = best_device().type == "cpu" and torch.get_num_threads() == 1
    clock = time.process_time if alone else time.perf_counter
    for contender in contenders.values():
        contender(batches[len(batches) // 2][: 1 if best_device().type == "cpu" else None])
    for number, batch in enumerate(batches):
        for name, contender in contenders.items():
            # The authors' recipe is slow, and takes as long on any batch.
            if name.startswith("authors") and number and best_device().type == "cpu":
                continue
            start = clock()
            contender(batch)
            seconds[name] += clock() - start
            questions[name] += len(batch)
    speeds = [questions[name] / seconds[name] for name in contenders]
    print(f"{title}, questions a second")
    for name, speed in zip(contenders, speeds, strict=True):
        print(f"  {name:<44}{speed:9.2f}{speed / speeds[1]:7.2f}x")
    return speeds[0] / speeds[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--examples", type=Path, help="a run's folder, such as data/reclor/ce_da")
    parser.add_argument("--model", default=FineTune().model)
    parser.add_argument("--steps", type=int, default=4)
    parser.add_argument("--batch-size", type=int, default=FineTune().batch_size)
    parser.add_argument("--threads", type=int, default=FineTune().threads)
    parser.add_argument("--dropout", type=float, help="in place of the backbone's own")
    arguments = parser.parse_args()
    settings = FineTune(
        model=arguments.model, batch_size=arguments.batch_size, dropout=arguments.dropout
    )
    if arguments.examples:
        rows = [row for row in EXAMPLES.rows(arguments.examples) if row["split"] == "train"]
    else:
        rows = read_questions(arguments.data / "reclor" / "train.json")
    rows = random.Random(0).sample(rows, min(GROUP_BATCHES * settings.batch_size, len(rows)))
    examples = rows if arguments.examples else with_logic(rows)
    torch.backends.cuda.enable_cudnn_sdp(False)  # it replans for each shape, to the baseline's cost
    shared, separate = (
        from_pretrained(settings.overridden({"layout": layout}), Recipe(extension=True))
        for layout in ("shared", "separate")
    )
    baseline = Baseline(shared, examples)
    order = sorted(range(len(examples)), key=baseline.length)
    middles = (
        (np.arange(arguments.steps) + 0.5) / arguments.steps * (len(order) - settings.batch_size)
    )
    batches = [order[int(start) :][: settings.batch_size] for start in middles]
    (train_shared, answer_shared), (train_separate, answer_separate) = (
        ours(model, examples) for model in (shared, separate)
    )
    torch.set_num_threads(arguments.threads)
    device = best_device()
    precision = "bf16" if uses_bf16(settings.precision, device) else "fp32"
    print(f"{settings.model} on {device.type} in {precision}, {arguments.threads} threads")
    print(f"{len(baseline.negatives)} of {len(examples)} questions have a negative")
    names = ["tollens, shared", "Hugging Face, tuned", "tollens, separate", "authors' recipe"]
    answering: list[Contender] = [answer_shared, baseline.answer, answer_separate]
    answering.append(lambda indices: baseline.answer(indices, authors=True))
    race("inference", dict(zip(names, answering, strict=True)), batches)
    training: list[Contender] = [train_shared, baseline.train, train_separate]
    training.append(lambda indices: baseline.train(indices, authors=True))
    print(f"ratio: {race('training', dict(zip(names, training, strict=True)), batches):.2f}")


if __name__ == "__main__":
    with console():
        main()
