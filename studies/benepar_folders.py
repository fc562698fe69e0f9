"""New benepar models, and saving them in the layout of the released ones."""

from pathlib import Path
from typing import Any

import torch
from benepar.nkutil import HParams
from benepar.parse_chart import ChartParser

from tollens.files import atomic
from tollens.syntax.benepar_model import WEIGHTS, transformers_5

T5_SMALL = "google-t5/t5-small"

# benepar_en3 is T5-small under benepar's self-attentive layers. These are its trainer's defaults,
# with the two layers that its authors' recipes put on a pretrained encoder.
RELEASED_SHAPE = {
    "use_pretrained": True,
    "use_chars_lstm": False,
    "use_encoder": True,
    "num_layers": 2,
    "d_model": 1024,
    "num_heads": 8,
    "d_kv": 64,
    "d_ff": 2048,
    "encoder_max_len": 512,
    "d_label_hidden": 256,
    "predict_tags": True,
    "d_tag_hidden": 256,
    "tag_loss_scale": 5.0,
    "force_root_constituent": True,
    "morpho_emb_dropout": 0.2,
    "attention_dropout": 0.2,
    "relu_dropout": 0.1,
    "residual_dropout": 0.2,
}


def new_parser(encoder: str, labels: dict[str, int], **changes: Any) -> ChartParser:
    """A pretrained encoder under seeded, untrained layers."""
    torch.manual_seed(0)
    hparams = HParams(**RELEASED_SHAPE | changes, pretrained_model=encoder)
    with transformers_5():
        return ChartParser({"UNK": 0}, labels, None, hparams)


def save(parser: ChartParser, folder: Path) -> None:
    with atomic(folder) as partial:
        parser.retokenizer.tokenizer.save_pretrained(partial)
        config = parser.pretrained_model.config
        config.benepar = parser.config
        config.save_pretrained(partial)
        torch.save(parser.state_dict(), partial / WEIGHTS)
