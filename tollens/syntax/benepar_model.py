"""Finding, downloading and loading a benepar model."""

import os
import pickle
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

import torch
from benepar.nkutil import HParams
from benepar.parse_chart import ChartParser
from benepar.partitioned_transformer import PartitionedMultiHeadAttention
from transformers import AutoConfig, PreTrainedTokenizerFast
from transformers.initialization import no_init_weights

from tollens.cache import cached
from tollens.corpora.downloads import extract, fetch
from tollens.errors import ParamsError
from tollens.precision import uses_bf16

RELEASES = "https://github.com/nikitakit/self-attentive-parser/releases/download/models"
SHA256 = {"benepar_en3": "de97297ec17b92f7a40ef2e23fd1b4b8baed02eb8bee3d09b25ac6166ae17996"}
WEIGHTS = "benepar_model.bin"
VOCABULARIES = (
    "tokenizer.json",
    "spiece.model",
    "sentencepiece.bpe.model",
    "vocab.json",
    "vocab.txt",
)
# Older encoders saved these, and never learned or used them.
OBSOLETE_KEYS = ("position_ids", "EncDecAttention.relative_attention_bias.weight")


@contextmanager
def transformers_5() -> Iterator[None]:
    """Lend tokenizers the method that benepar calls while it loads, which transformers 5 lacks."""

    def build_inputs_with_special_tokens(tokenizer: Any, ids: list[int]) -> list[int]:
        probe = tokenizer("a", return_special_tokens_mask=True)
        ordinary = [i for i, special in enumerate(probe["special_tokens_mask"]) if not special]
        return [*probe["input_ids"][: ordinary[0]], *ids, *probe["input_ids"][ordinary[-1] + 1 :]]

    PreTrainedTokenizerFast.build_inputs_with_special_tokens = build_inputs_with_special_tokens
    try:
        yield
    finally:
        del PreTrainedTokenizerFast.build_inputs_with_special_tokens


def locate(name: str) -> Path:
    """The folder `name`, or else the released model of that name, downloaded on first use."""
    if Path(name).is_dir():
        return Path(name)
    if not re.fullmatch(r"benepar_\w+", name):
        raise ParamsError(
            f"parse.benepar: `{name}` is neither a folder nor a released model's name, "
            "such as `benepar_en3`."
        )
    return cached(f"benepar/{name}", partial(_download, name))


def _download(name: str, target: Path) -> None:
    releases = os.environ.get("TOLLENS_BENEPAR_URL", RELEASES).rstrip("/")
    extract(fetch(f"{releases}/{name}.zip", sha256=SHA256.get(name)), target, folder=name)


@cache
def load(name: str, precision: str = "fp32") -> ChartParser:
    """Load a model in the released layout. Nothing in the folder is run as code."""
    folder = locate(name)
    try:
        for file in ("config.json", WEIGHTS):
            if not (folder / file).is_file():
                raise ValueError(f"it has no {file}")
        # Without one of these, transformers makes up an empty vocabulary.
        if not any((folder / file).is_file() for file in VOCABULARIES):
            raise ValueError(f"it has no tokenizer: none of {', '.join(VOCABULARIES)}")
        settings = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        config = settings.to_dict().get("benepar")
        if not config:
            raise ValueError("its config.json has no `benepar` key")
        weights = torch.load(folder / WEIGHTS, map_location="cpu", weights_only=True)
        hparams = HParams(**{"force_root_constituent": True, **config["hparams"]})
        with transformers_5(), no_init_weights():
            parser = ChartParser(**config | {"hparams": hparams}, pretrained_model_path=str(folder))
        missing, unexpected = parser.load_state_dict(weights, strict=False, assign=True)
        if odd := missing + [key for key in unexpected if not key.endswith(OBSOLETE_KEYS)]:
            raise ValueError(f"its weights don't fit its config.json, as at `{odd[0]}`")
    except pickle.UnpicklingError:
        raise _unusable(folder, f"its {WEIGHTS} holds something other than tensors") from None
    except (OSError, EOFError, ValueError, KeyError, TypeError, RuntimeError) as error:
        raise _unusable(folder, str(error)) from None
    if uses_bf16(precision, parser.device):
        _halve_products(parser)
    return parser.eval()


def _halve_products(parser: ChartParser) -> None:
    """Embeddings, norms, the sums between layers and the spans' scores stay in fp32."""
    for stack in filter(None, (parser.pretrained_model, parser.encoder)):
        for module in stack.modules():
            if isinstance(module, torch.nn.Linear | PartitionedMultiHeadAttention):
                module.bfloat16()


def _unusable(folder: Path, cause: str) -> ParamsError:
    return ParamsError(f"parse.benepar: {folder} can't be loaded as a benepar model: {cause}.")
