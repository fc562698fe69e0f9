"""Trees packed into one run of tokens, with little or no padding."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from tollens.reader.network.sequences import PADDING, TRUNK, TRUNK_CLS, Tree


@dataclass(frozen=True)
class Bucket:
    """Trees of about one length, which go through attention together."""

    rows: int
    length: int
    reads: int
    segments: Tensor | None  # (rows, length), or None if every token sees every other

    def mask(self, dtype: torch.dtype) -> Tensor | None:
        """(rows, 1, length, length): 0 where a query sees a key, and -inf elsewhere."""
        if self.segments is None:
            return None
        query, key = self.segments[:, None, :, None], self.segments[:, None, None, :]
        sees = (key == query) | (key == TRUNK) | ((key == TRUNK_CLS) & (query == TRUNK))
        return torch.where(sees, 0.0, -torch.inf).to(dtype)


@dataclass(frozen=True)
class Batch:
    tokens: Tensor  # (4, T): the buckets' rows end to end, laid out as in a Tree
    buckets: list[Bucket]
    order: Tensor  # where each tree's reads stand among the buckets' reads, tree by tree
    states: Tensor | None  # (T, H), if the trees have theirs

    def split(self, x: Tensor) -> list[Tensor]:
        """(T, ...) as one (rows, length, ...) a bucket."""
        pieces = x.split([b.rows * b.length for b in self.buckets])
        return [p.unflatten(0, (b.rows, -1)) for p, b in zip(pieces, self.buckets, strict=True)]

    def read(self, pieces: Sequence[Tensor]) -> Tensor:
        """Keep the tokens that get a score."""
        pairs = zip(pieces, self.buckets, strict=True)
        return torch.cat([piece[:, : bucket.reads].flatten(0, 1) for piece, bucket in pairs])


def pack(trees: Sequence[Tree], *, pad_id: int, slack: float, device: torch.device) -> Batch:
    """A tree joins a longer one's bucket if at most `slack` of its row is then padding."""

    def moved(array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(device, non_blocking=True)

    groups: list[list[int]] = []
    for index in sorted(range(len(trees)), key=lambda i: -len(trees[i])):
        if not groups or len(trees[index]) < (1 - slack) * len(trees[groups[-1][0]]):
            groups.append([])
        groups[-1].append(index)
    padding = np.array([pad_id, 0, 0, PADDING])[:, None, None]
    blocks, shapes, starts, done = [], [], {}, 0
    for group in groups:
        length, reads = len(trees[group[0]]), max(len(trees[i].reads) for i in group)
        block = np.tile(padding, (1, len(group), length))
        for row, index in enumerate(group):
            block[:, row, : len(trees[index])] = trees[index].tokens
            starts[index] = done
            done += reads
        blocks.append(block.reshape(4, -1))
        shapes.append((len(group), length, reads))
    tokens = moved(np.concatenate(blocks, axis=1))
    segments = tokens[3].split([block.shape[1] for block in blocks])
    buckets = [
        Bucket(*shape, segment.view(shape[:2]) if (block[3] != TRUNK).any() else None)
        for shape, segment, block in zip(shapes, segments, blocks, strict=True)
    ]
    order = np.concatenate([np.add(tree.reads, starts[i]) for i, tree in enumerate(trees)])
    states = [
        np.pad(own, [(0, len(trees[group[0]]) - len(own)), (0, 0)])
        for group in groups
        for index in group
        if (own := trees[index].states) is not None
    ]
    return Batch(tokens, buckets, moved(order), moved(np.concatenate(states)) if states else None)
