"""A Hugging Face encoder's forward pass over a packed batch.

BERT and its relatives run through the loop here, on their own modules. It computes what their
`forward` does, but spends nothing on padding, and in the last layer nothing on unread tokens.
Other encoders run through their own `forward`, which can't take the shared layout.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention

from tollens.reader.network.batches import Batch
from tollens.reader.network.sequences import PADDING

PACKABLE = ("albert", "bert", "camembert", "electra", "roberta", "xlm-roberta")

# Not cuDNN's, which makes a new plan for each new shape.
BACKENDS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class Layer(NamedTuple):
    attention: Any  # has query, key and value
    attention_dropout: nn.Dropout
    merge: nn.Linear
    merge_dropout: nn.Dropout
    merge_norm: nn.LayerNorm
    feed_forward: Callable[[Tensor], Tensor]
    feed_forward_dropout: nn.Dropout | None
    norm: nn.LayerNorm


def is_packable(config: Any) -> bool:
    return config.model_type in PACKABLE and not getattr(config, "is_decoder", False)


def first_position(backbone: Any) -> int:
    """RoBERTa and its relatives count positions from just past their padding index."""
    table = getattr(getattr(backbone, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)
    return 0 if padding is None else padding + 1


def encode(backbone: Any, batch: Batch, frozen_layers: int) -> Tensor:
    """(reads, H): the last hidden state of each token that gets a score, tree by tree.

    A batch that has its `states` skips the frozen layers.
    """
    if is_packable(backbone.config):
        if batch.states is None:
            return _run(backbone, _embed(backbone, batch), batch, 0)[batch.order]
        return _run(backbone, batch.states, batch, frozen_layers)[batch.order]
    ids, types, _, segments = batch.tokens  # each (T,)
    columns = {"input_ids": ids, "attention_mask": (segments != PADDING).long()}
    columns |= {"token_type_ids": types} if _is_typed(backbone) else {}
    buckets = zip(*map(batch.split, columns.values()), strict=True)
    states = [backbone(**dict(zip(columns, bucket, strict=True)))[0] for bucket in buckets]
    return batch.read(states)[batch.order]


def encode_frozen(backbone: Any, batch: Batch, frozen_layers: int) -> Tensor:
    """(T, H): every token's hidden state after the frozen layers."""
    return _run(backbone, _embed(backbone, batch), batch, 0, frozen_layers)


def _is_typed(backbone: Any) -> bool:
    return getattr(backbone.config, "type_vocab_size", 0) > 1


def _embed(backbone: Any, batch: Batch) -> Tensor:
    ids, types, positions, _ = batch.tokens[:, None]  # each (1, T)
    x = backbone.embeddings(
        input_ids=ids,
        token_type_ids=types * _is_typed(backbone),
        position_ids=positions + first_position(backbone),
    )[0]
    # ALBERT's and ELECTRA's embeddings may be narrower than their layers.
    x = getattr(backbone.encoder, "embedding_hidden_mapping_in", nn.Identity())(x)
    return getattr(backbone, "embeddings_project", nn.Identity())(x)  # (T, H)


@sdpa_kernel(BACKENDS)
def _run(backbone: Any, x: Tensor, batch: Batch, start: int, stop: int | None = None) -> Tensor:
    """Layers `start` to `stop`."""
    device = x.device.type
    dtype = torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else x.dtype
    masks = [bucket.mask(dtype) for bucket in batch.buckets]
    heads = backbone.config.num_attention_heads
    layers = list(_layers(backbone))
    for depth, layer in enumerate(layers[start:stop], start + 1):
        last = depth == len(layers)
        source = x.to(dtype)
        keys = batch.split(layer.attention.key(source))  # each (rows, length, H)
        values = batch.split(layer.attention.value(source))
        if last:
            source = x = batch.read(batch.split(x))  # from here on, T counts only the reads
        sizes = [b.rows * (b.reads if last else b.length) for b in batch.buckets]
        queries = layer.attention.query(source).split(sizes)
        attended = [
            _attend(*bucket, heads, layer.attention_dropout)
            for bucket in zip(queries, keys, values, masks, strict=True)
        ]
        x = layer.merge_norm(x + _dropout(layer.merge(torch.cat(attended)), layer.merge_dropout))
        x = layer.norm(x + _dropout(layer.feed_forward(x), layer.feed_forward_dropout))
    return x


def _attend(
    q: Tensor, k: Tensor, v: Tensor, mask: Tensor | None, heads: int, dropout: nn.Dropout
) -> Tensor:
    rows, _, width = k.shape
    size = width // heads
    q, k, v = (t.view(rows, -1, heads, size).transpose(1, 2) for t in (q, k, v))
    mask = None if mask is None else mask[:, :, : q.shape[2]]  # (rows, 1, queries, length)
    rate = dropout.p if dropout.training else 0.0
    # The CPU's fused kernel has no dropout, and in bf16 its backward pass is several times slower.
    if q.is_cpu and (rate or q.requires_grad):
        scores = (q * size**-0.5) @ k.mT  # (rows, heads, queries, length)
        y = _dropout((scores if mask is None else scores.add_(mask)).softmax(-1), dropout) @ v
    else:
        y = scaled_dot_product_attention(q, k, v, mask, rate)
    return y.transpose(1, 2).reshape(-1, width)


def _dropout(x: Tensor, dropout: nn.Dropout | None) -> Tensor:
    if dropout is None or not dropout.training or not dropout.p:
        return x
    if not x.is_cpu:
        return dropout(x)
    # On a CPU torch draws a whole random number for each element. Here one serves four.
    words = torch.empty(x.numel() // 4 + 1, dtype=torch.int64).random_(-(2**63), None)
    draws = words.numpy().view(np.uint16)[: x.numel()].reshape(x.shape)
    keep = np.multiply(draws >= round(dropout.p * 2**16), 1 / (1 - dropout.p), dtype=np.float32)
    return x * torch.from_numpy(keep).to(x.dtype)


def _layers(backbone: Any) -> Iterator[Layer]:
    config = backbone.config
    if config.model_type != "albert":
        yield from map(_bert_layer, backbone.encoder.layer)
        return
    for depth in range(config.num_hidden_layers):
        group = depth * config.num_hidden_groups // config.num_hidden_layers
        yield from map(_albert_layer, backbone.encoder.albert_layer_groups[group].albert_layers)


def _bert_layer(layer: Any) -> Layer:
    attention, merge, output = layer.attention.self, layer.attention.output, layer.output
    return Layer(
        attention,
        attention.dropout,
        merge.dense,
        merge.dropout,
        merge.LayerNorm,
        lambda x: output.dense(layer.intermediate(x)),
        output.dropout,
        output.LayerNorm,
    )


def _albert_layer(layer: Any) -> Layer:
    attention = layer.attention
    return Layer(
        attention,
        attention.attention_dropout,
        attention.dense,
        attention.output_dropout,
        attention.LayerNorm,
        layer.ff_chunk,
        None,
        layer.full_layer_layer_norm,
    )
