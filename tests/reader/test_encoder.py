import numpy as np
import pytest
import torch

from tollens.errors import ParamsError
from tollens.reader.network.batches import pack
from tollens.reader.network.encoder import _attend, _dropout, encode

PACKED = ["bert", "roberta", "albert", "electra"]
OTHERS = ["deberta", "deberta-v2", "distilbert"]


def states(reader, trees, slack):
    batch = pack(trees, pad_id=1, slack=slack, device=torch.device("cpu"))
    return encode(reader.backbone, batch, 0)


def gradients(reader, output):
    weights = torch.randn(output.shape, generator=torch.Generator().manual_seed(0))
    found = torch.autograd.grad(
        (output * weights).sum(), list(reader.backbone.parameters()), materialize_grads=True
    )
    return torch.cat([gradient.flatten() for gradient in found])


@pytest.mark.parametrize("slack", [0.0, 0.5])
@pytest.mark.parametrize("family", PACKED + OTHERS)
def test_the_separate_layout_is_the_backbones_own_forward_pass(model, corpus, family, slack):
    reader, rows = model(family, layout="separate"), corpus(val=4)
    pairs = [
        (row["context"], f"{row['question']} {option}" + (f" [EXT] {more}" if more else ""))
        for row in rows
        for option, more in zip(row["options"], row["extensions"], strict=True)
    ]
    typed = getattr(reader.backbone.config, "type_vocab_size", 0) > 1
    inputs = reader.template.tokenizer(
        pairs, padding=True, return_token_type_ids=typed, return_tensors="pt"
    )
    expected = reader.backbone(**inputs)[0][:, 0]
    found = states(reader, [tree for item in reader.encode(rows) for tree in item.trees], slack)
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=1e-4)
    torch.testing.assert_close(
        gradients(reader, found), gradients(reader, expected), atol=1e-3, rtol=1e-3
    )


@pytest.mark.parametrize("slack", [0.0, 0.9])
@pytest.mark.parametrize("family", PACKED)
def test_the_shared_layout_is_the_papers_with_a_passage_blind_to_the_option(
    model, corpus, family, slack
):
    rows = corpus(val=3)
    reader = model(family, layout="shared")
    expected = []
    for row, item in zip(rows, model(family, layout="separate").encode(rows), strict=True):
        trunk = len(f"CLS {row['context']} SEP {row['question']}".split()) + (family == "roberta")
        for tree in item.trees:
            # The option's [CLS], then the paper's sequence, whose own [CLS] is the passage's.
            ids, types, positions, _ = torch.tensor(tree.tokens[:, None, [0, *range(len(tree))]])
            sees = torch.ones(len(tree) + 1, len(tree) + 1, dtype=torch.bool)
            sees[:, 1] = False
            sees[1 : trunk + 1] = False
            sees[1 : trunk + 1, 1 : trunk + 1] = True
            output = reader.backbone(
                input_ids=ids,
                token_type_ids=types,
                position_ids=positions + 2 * (family == "roberta"),
                attention_mask=torch.where(sees, 0.0, -torch.inf)[None, None],
            )
            expected.append(output[0][0, 0])
    found = states(reader, [item.trees[0] for item in reader.encode(rows)], slack)
    torch.testing.assert_close(found, torch.stack(expected), atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("family", OTHERS)
def test_a_backbone_that_cannot_share_says_so(model, family):
    with pytest.raises(ParamsError, match=f"is a {family}. Set `layout: separate`"):
        model(family, layout="shared")


@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_the_backbones_last_position_is_usable_and_the_next_is_refused(model, example, family):
    reader = model(family, max_length=64)
    assert reader(reader.encode([example("a " * 99)])).isfinite().all()
    with pytest.raises(ParamsError, match="at most 64 tokens"):
        model(family, max_length=65)


def test_dropout_drops_its_share_independently_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = _dropout(torch.ones(100_001, 4), torch.nn.Dropout(0.1))
    assert dropped.unique().tolist() == pytest.approx([0, 1 / 0.9])
    assert (dropped == 0).float().mean(0).tolist() == pytest.approx([0.1] * 4, abs=0.004)
    assert np.corrcoef(dropped.T.numpy()) == pytest.approx(np.eye(4), abs=0.015)


def test_attention_with_dropout_averages_to_attention_without():
    torch.manual_seed(0)
    q, k, v = torch.randn(3, 1, 5, 8).expand(3, 4000, 5, 8).contiguous()
    mask = torch.tensor([0, 0, 0, -torch.inf, 0]).expand(1, 1, 5, 5)
    dropout = torch.nn.Dropout(0.2)
    noisy = _attend(q, k, v, mask, 2, dropout).view(4000, 5, 8)
    plain = _attend(q, k, v, mask, 2, dropout.eval()).view(4000, 5, 8)
    assert noisy.std(0).min() > 0
    torch.testing.assert_close(noisy.mean(0), plain[0], atol=0.05, rtol=0)
