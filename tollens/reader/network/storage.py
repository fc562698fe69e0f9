"""Readers made from a pretrained encoder, and saved in and loaded from a model's folder."""

import shutil
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import torch
from safetensors import SafetensorError
from safetensors.torch import load_model, save_model
from torch import Tensor
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.initialization import no_init_weights
from transformers.utils.logging import disable_progress_bar, set_verbosity_error

from tollens.errors import ParamsError
from tollens.files import atomic, write_json
from tollens.reader.network.card import CARD, Card, check_file, checksum, read_card
from tollens.reader.network.encoder import PACKABLE, first_position, is_packable
from tollens.reader.network.model import Model, best_device
from tollens.reader.network.sequences import EXT
from tollens.reader.settings import FineTune, Recipe

WEIGHTS = {"best": "best.safetensors", "last": "last.safetensors"}

# Left unset, transformers offers to run the Python files that come with a model.
NO_CODE = {"trust_remote_code": False}

Checkpoint = Literal["best", "last"]


def from_pretrained(settings: FineTune, recipe: Recipe) -> Model:
    disable_progress_bar()
    set_verbosity_error()
    torch.manual_seed(settings.seed)
    try:
        _check_config(AutoConfig.from_pretrained(settings.model, **NO_CODE), settings, recipe)
        tokenizer = AutoTokenizer.from_pretrained(settings.model, **NO_CODE)
        backbone, loading = AutoModel.from_pretrained(
            settings.model, dtype=torch.float32, output_loading_info=True, **NO_CODE
        )
    except (OSError, ValueError, SafetensorError) as error:
        raise ParamsError(
            f"fine_tune.model: can't load `{settings.model}`. Give the name of an encoder on the "
            f"Hugging Face Hub, or its folder. {error}"
        ) from error
    # transformers would go on with random weights, or with a tokenizer that knows no word.
    missing = sorted(key for key in loading["missing_keys"] if not key.startswith("pooler."))
    if missing or len(tokenizer) <= len(tokenizer.all_special_ids):
        lacking = missing[0] if missing else "a tokenizer"
        raise ParamsError(
            f"fine_tune.model: `{settings.model}` lacks {lacking}. Give a whole pretrained encoder."
        )
    positions = getattr(backbone.config, "max_position_embeddings", settings.max_length)
    if settings.max_length > (limit := positions - first_position(backbone)):
        raise ParamsError(
            f"fine_tune.max_length is {settings.max_length}, and `{settings.model}` reads at most "
            f"{limit} tokens. Lower it."
        )
    tokenizer.add_tokens([EXT], special_tokens=True)
    if len(tokenizer) > backbone.get_input_embeddings().num_embeddings:
        backbone.resize_token_embeddings(len(tokenizer), mean_resizing=False)
    model = Model(backbone, tokenizer, settings, recipe)
    # [EXT] starts out as the separator that the encoder knows.
    embeddings = backbone.get_input_embeddings().weight.data
    embeddings[model.template.ext] = embeddings[model.template.end[-1]]
    return model


def _check_config(config: Any, settings: FineTune, recipe: Recipe) -> None:
    if config.is_encoder_decoder:
        raise ParamsError(
            f"fine_tune.model: `{settings.model}` has a decoder. Choose an encoder such as BERT."
        )
    if settings.layout == "shared" and not recipe.extractive and not is_packable(config):
        raise ParamsError(
            f"fine_tune.layout: `shared` works with {', '.join(PACKABLE)}, and `{settings.model}` "
            f"is a {config.model_type}. Set `layout: separate`."
        )
    if settings.frozen_layers:
        # ALBERT's lower layers are its upper ones.
        families = [family for family in PACKABLE if family != "albert"]
        if not is_packable(config) or config.model_type not in families:
            raise ParamsError(
                f"fine_tune.frozen_layers works with {', '.join(families)}, and "
                f"`{settings.model}` is a {config.model_type}. Set it to 0."
            )
        if settings.frozen_layers >= config.num_hidden_layers:
            raise ParamsError(
                f"fine_tune.frozen_layers is {settings.frozen_layers}, and `{settings.model}` has "
                f"{config.num_hidden_layers} layers. Leave at least one to train."
            )


def save(
    model: Model, folder: Path, *, best: dict[str, Tensor], best_epoch: int, truncated: int
) -> None:
    """Save the model as the last epoch's weights and `best` as the best's, which it then holds."""
    with atomic(folder) as partial:
        model.backbone.config.save_pretrained(partial)
        try:
            model.template.tokenizer.save_pretrained(partial)
            if best_epoch != model.settings.epochs:
                save_model(model, str(partial / WEIGHTS["last"]))
            model.load_state_dict(best)
            save_model(model, str(partial / WEIGHTS["best"]))
        except Exception as error:  # tokenizers and safetensors raise no OSError on a full disk
            raise OSError(f"{folder} could not be written: {error}") from error
        card = Card(
            best_epoch=best_epoch,
            truncated_in_training=truncated,
            recipe=model.recipe,
            fine_tune=model.settings,
            sha256={path.name: checksum(path) for path in sorted(partial.iterdir())},
        )
        write_json(partial / CARD, card.model_dump())
        for path in partial.glob("*.safetensors"):
            shutil.copymode(partial / CARD, path)  # safetensors leaves them to their owner alone


def load_reader(folder: str | PathLike[str], *, checkpoint: Checkpoint = "best") -> Model:
    """A trained reader, with the weights of its best epoch or of its last."""
    folder = Path(folder)
    card = read_card(folder)
    weights = WEIGHTS["best" if card.last_is_best else checkpoint]
    for name in [*(name for name in card.sha256 if name not in WEIGHTS.values()), weights]:
        check_file(folder / name, card)
    with no_init_weights():
        config = AutoConfig.from_pretrained(folder, **NO_CODE)
        backbone = AutoModel.from_config(config, dtype=torch.float32, **NO_CODE)
    tokenizer = AutoTokenizer.from_pretrained(folder, **NO_CODE)
    model = Model(backbone, tokenizer, card.fine_tune, card.recipe)
    load_model(model, folder / weights)
    return model.to(best_device()).eval()
