"""Constituents from a benepar model (Kitaev and Klein, 2018).

The scores and the best tree are those of benepar's own `parse`, for less work: no tags, no scores
for spans that end before they start, and CKY without automatic differentiation.
"""

import math
import multiprocessing
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from benepar import subbatching
from benepar.integrations.spacy_plugin import SentenceWrapper
from benepar.parse_chart import ChartParser
from torch import Tensor

from tollens.processes import workers
from tollens.progress import track
from tollens.syntax.sentence import Constituent, Sentence

BATCH_SUBWORDS = 512
# The released models' limit, which holds even if a tokenizer's files state none.
MAX_SUBWORDS = 512

Encoded = Mapping[str, Any]


def add_constituents(parser: ChartParser, sentences: Sequence[Sentence]) -> None:
    """Replace each sentence's constituents with benepar's, or note why they are kept."""
    readable = [(s, encoded) for s in sentences if (encoded := _encode(parser, s)) is not None]
    costs = [len(encoded["input_ids"]) for _, encoded in readable]
    batches = [
        pairs for _, pairs in subbatching.split(readable, costs=costs, max_cost=BATCH_SUBWORDS)
    ]
    padded = [parser.pad_encoded([encoded for _, encoded in pairs]) for pairs in batches]
    # One thread a batch, so that no sum depends on the number of cores. In a worker process,
    # the other cores have shards of their own.
    threads = 1 if multiprocessing.parent_process() else workers()
    before = torch.get_num_threads()
    pool = ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,))
    try:
        trees = track(pool.map(partial(_parse, parser), padded), "benepar, batches", len(padded))
        for pairs, batch in zip(batches, trees, strict=True):
            for (sentence, _), tree in zip(pairs, batch, strict=True):
                sentence.constituents, sentence.parser = tree, "benepar"
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(before)


def _encode(parser: ChartParser, sentence: Sentence) -> Encoded | None:
    tokens = sentence.tokens
    words = [SentenceWrapper.TEXT_NORMALIZATION_MAPPING.get(t.text, t.text) for t in tokens]
    spaces = [left.end < right.start for left, right in pairwise(tokens)]
    try:
        encoded: Encoded = parser.retokenizer(words, [*spaces, False])
    except ValueError:
        sentence.notes.append("too_long_for_benepar")
        return None
    except StopIteration, AssertionError:
        # The tokenizer dropped the last words, as T5's drops U+FFFD.
        sentence.notes.append("unreadable_for_benepar")
        return None
    # Words can outnumber sub-words, and the layers above the encoder have a limit of their own.
    positions = MAX_SUBWORDS if parser.encoder is None else len(parser.add_timing.timing_table)
    if len(encoded["input_ids"]) > MAX_SUBWORDS or len(words) + 2 > positions:
        sentence.notes.append("too_long_for_benepar")
        return None
    return encoded


@torch.inference_mode()
def _parse(parser: ChartParser, batch: Encoded) -> list[list[Constituent]]:
    scores = span_scores(parser, word_features(parser, batch), batch["valid_token_mask"])
    return [decode(parser, each) for each in scores]


def _own_precision(stack: torch.nn.Module) -> torch.autocast:
    halved = any(weight.dtype == torch.bfloat16 for weight in stack.parameters())
    return torch.autocast("cpu", torch.bfloat16, enabled=halved)


def word_features(parser: ChartParser, batch: Encoded) -> Tensor:
    """The encoder's output at each word's last sub-word: (sentences, words + 2, features)."""
    inputs = {k: v for k, v in batch.items() if k not in ("words_from_tokens", "valid_token_mask")}
    with _own_precision(parser.pretrained_model):
        hidden = parser.pretrained_model(**inputs, use_cache=False).last_hidden_state.float()
    features = hidden[torch.arange(len(hidden))[:, None], batch["words_from_tokens"].clamp(min=0)]
    return features * batch["valid_token_mask"][..., None]


def span_scores(parser: ChartParser, features: Tensor, mask: Tensor) -> Iterator[Tensor]:
    """For each sentence, (spans in `triu_indices` order, labels). No label at all scores zero."""
    words = parser.project_pretrained(features)
    if parser.encoder is not None:
        with _own_precision(parser.encoder):
            words = parser.encoder(parser.add_timing(parser.morpho_emb_dropout(words)), mask)
        words = torch.cat([words[..., 0::2], words[..., 1::2]], -1)
    half = parser.d_model // 2
    fenceposts = torch.cat([words[:, :-1, :half], words[:, 1:, half:]], -1)
    # A span is the difference of two fenceposts, so the first, linear layer can come before it.
    first, rest = parser.f_label[0], parser.f_label[1:]
    projected = fenceposts @ first.weight.T  # (sentences, words + 1, hidden)
    for posts, length in zip(projected, (mask.sum(-1) - 2).tolist(), strict=True):
        starts, lasts = torch.triu_indices(length, length)
        yield rest(posts[lasts + 1] - posts[starts] + first.bias)


def decode(parser: ChartParser, scores: Tensor) -> list[Constituent]:
    """The phrases of the best tree, each parent before its children."""
    length = math.isqrt(2 * len(scores))
    best, labels = (each.numpy() for each in scores.max(-1))
    is_phrase = best > 0
    is_phrase[length - 1] |= parser.decoder.force_root_constituent
    spans = np.triu_indices(length)
    gains, chart = np.zeros((length, length)), np.zeros((length, length), int)
    gains[spans], chart[spans] = best * is_phrase, (labels + 1) * is_phrase
    return [
        Constituent(label, start, end)
        for start, end in best_tree(gains)
        if (chain := parser.decoder.label_from_index[chart[start, end - 1]])
        for label in chain.split("::")
    ]


def best_tree(gains: np.ndarray) -> list[tuple[int, int]]:
    """CKY: in preorder, the spans of the binary tree with the most `gains[first, last word]`."""
    length = len(gains)
    # The best total of a span, by [start, width] and again by [end, width].
    by_start, by_end = np.zeros((2, length + 1, length + 1))
    left_widths = np.zeros((length + 1, length + 1), int)
    by_start[:-1, 1] = by_end[1:, 1] = gains.diagonal()
    for width in range(2, length + 1):
        count = length - width + 1
        splits = by_start[:count, 1:width] + by_end[width:, width - 1 : 0 : -1]
        left_widths[:count, width] = splits.argmax(1) + 1
        by_start[:count, width] = by_end[width:, width] = splits.max(1) + gains.diagonal(width - 1)
    spans, pending = [], [(0, length)]
    while pending:
        start, end = pending.pop()
        spans.append((start, end))
        if end - start > 1:
            middle = start + int(left_widths[start, end - start])
            pending += [(middle, end), (start, middle)]
    return spans
