"""Train a stand-in for benepar_en3 on a treebank, in minutes on one core.

T5-small stays frozen, so its features are computed once, and only a small stack of benepar's
self-attentive layers learns. The loss is cross-entropy on each span's label, which needs fewer
epochs than benepar's margin loss. The epoch with the best F1 on dev.trees is saved.
"""

import argparse
import copy
import random
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import torch
from benepar import ptb_unescape, subbatching
from benepar.decode_chart import ChartDecoder, get_labeled_spans
from benepar.parse_chart import ChartParser
from nltk import Tree
from torch import Tensor
from torch.nn import functional

from studies.benepar_folders import T5_SMALL, new_parser, save
from tollens.syntax.chart import decode, span_scores, word_features
from tollens.syntax.sentence import Constituent

HEAD = {
    "num_layers": 2,
    "d_model": 384,
    "num_heads": 4,
    "d_ff": 768,
    "d_label_hidden": 128,
    "predict_tags": False,
    "morpho_emb_dropout": 0.1,
    "attention_dropout": 0.0,
    "residual_dropout": 0.1,
}
MAX_TRAINING_WORDS = 60
BATCH_SUBWORDS = 400
LEARNING_RATE = 2e-3


class Batch(NamedTuple):
    trees: list[Tree]
    features: Tensor
    mask: Tensor
    labels: Tensor


def read_trees(path: Path) -> list[Tree]:
    trees = [Tree.fromstring(line) for line in path.read_text(encoding="utf-8").splitlines()]
    for tree in trees:
        for phrase in tree.subtrees(lambda node: node.height() > 2):
            phrase.set_label(phrase.label().split("-")[0])  # NP-SBJ is an NP.
    return [tree for tree in trees if len(tree) == 1 and tree.height() > 3]


@torch.no_grad()
def featurize(parser: ChartParser, trees: list[Tree]) -> list[Batch]:
    encoded = [
        parser.retokenizer(ptb_unescape.ptb_unescape(words), ptb_unescape.guess_space_after(words))
        for words in (tree.leaves() for tree in trees)
    ]
    costs = [len(each["input_ids"]) for each in encoded]
    batches = []
    for _, some, inputs in subbatching.split(trees, encoded, costs=costs, max_cost=BATCH_SUBWORDS):
        padded = parser.pad_encoded(inputs)
        charts = [torch.tensor(parser.decoder.chart_from_tree(tree)) for tree in some]
        labels = torch.cat([chart[chart >= 0] for chart in charts])
        features = word_features(parser, padded)
        batches.append(Batch(some, features, padded["valid_token_mask"], labels))
    return batches


@torch.no_grad()
def bracket_f1(parser: ChartParser, batches: list[Batch]) -> float:
    """Labelled, over every phrase, with punctuation counted."""
    parser.eval()
    same = total = 0
    for batch in batches:
        scored = span_scores(parser, batch.features, batch.mask)
        for tree, scores in zip(batch.trees, scored, strict=True):
            found = Counter(decode(parser, scores))
            wanted = Counter(
                Constituent(label, first, last + 1)
                for first, last, chain in get_labeled_spans(tree)
                for label in chain.split("::")
            )
            same += (found & wanted).total()
            total += found.total() + wanted.total()
    return 200 * same / total


def train(parser: ChartParser, batches: list[Batch], dev: list[Batch], epochs: int) -> None:
    head = torch.nn.ModuleList(m for m in parser.children() if m is not parser.pretrained_model)
    optimizer = torch.optim.AdamW(head.parameters(), betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, LEARNING_RATE, epochs * len(batches), pct_start=0.1, cycle_momentum=False
    )
    order = random.Random(0)
    best = (-1.0, head.state_dict())
    for epoch in range(1, epochs + 1):
        head.train()
        for batch in order.sample(batches, len(batches)):
            scores = torch.cat(list(span_scores(parser, batch.features, batch.mask)))
            logits = functional.pad(scores, (1, 0))  # Label 0, no phrase, scores zero.
            loss = functional.cross_entropy(logits, batch.labels, reduction="sum")
            optimizer.zero_grad()
            (loss / batch.mask.sum()).backward()
            torch.nn.utils.clip_grad_norm_(head.parameters(), 1.0)
            optimizer.step()
            schedule.step()
        f1 = bracket_f1(parser, dev)
        print(
            f"epoch {epoch}: dev F1 {f1:.1f} after {time.process_time():.0f} CPU-seconds",
            flush=True,
        )
        if f1 > best[0]:
            best = (f1, copy.deepcopy(head.state_dict()))
    head.load_state_dict(best[1])


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("out", type=Path, nargs="?", default=Path("models/benepar-stand-in"))
    options.add_argument("--data", type=Path, default=Path("../shared/data"))
    options.add_argument("--epochs", type=int, default=8)
    args = options.parse_args()
    if args.out.exists():
        options.error(f"{args.out} exists. Name a new folder.")

    trees = {s: read_trees(args.data / f"treebank/{s}.trees") for s in ("train", "dev", "test")}
    trees["train"] = [tree for tree in trees["train"] if len(tree.leaves()) <= MAX_TRAINING_WORDS]
    print(", ".join(f"{len(some)} {split} trees" for split, some in trees.items()), flush=True)
    parser = new_parser(T5_SMALL, ChartDecoder.build_vocab(trees["train"]), **HEAD).eval()
    batches, dev = featurize(parser, trees["train"]), featurize(parser, trees["dev"])
    # A few of T5's features dwarf the rest. Train on rescaled ones, then fold the scale in.
    scale = torch.cat([batch.features[batch.mask] for batch in batches]).square().mean(0).sqrt()
    for batch in batches + dev:
        batch.features.div_(scale)
    train(parser, batches, dev, args.epochs)
    parser.project_pretrained.weight.data /= scale
    save(parser, args.out)
    print(f"test F1 {bracket_f1(parser, featurize(parser, trees['test'])):.1f}")


if __name__ == "__main__":
    main()
