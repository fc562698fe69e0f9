"""A transformer's vector for each component, read alone or among the rest of its document."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.initialization import no_init_weights
from transformers.utils.logging import disable_progress_bar

from tollens.arguments.stored import damaged
from tollens.errors import ParamsError
from tollens.precision import uses_bf16

WEIGHTS_FILE = "encoder.safetensors"
MAX_TOKENS = 512
COMPONENTS_PER_BATCH = 32

# Each component's token ids, with a separator last.
Tokens = list[list[int]]


@dataclass(frozen=True)
class Encoder:
    model: Any
    tokenizer: Any

    @classmethod
    def pretrained(cls, name: str) -> Encoder:
        disable_progress_bar()
        try:
            tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            if None in (tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.pad_token_id):
                raise ValueError("It lacks BERT's class, separator or padding token.")
            torch.manual_seed(0)  # for a pooler that the checkpoint lacks, and that is saved
            return cls(AutoModel.from_pretrained(name, trust_remote_code=False), tokenizer)
        except (OSError, ValueError) as error:
            raise ParamsError(
                f"can't load the encoder `{name}` under `encode`. Give the name of an encoder on "
                f"the Hugging Face Hub, or its folder. {error}"
            ) from error

    @classmethod
    def load(cls, folder: Path) -> Encoder:
        try:
            config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
            tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise damaged(folder) from error
        with no_init_weights():
            model = AutoModel.from_config(config, dtype=torch.float32, trust_remote_code=False)
        load_weights(model, folder / WEIGHTS_FILE)
        # No dropout in fine-tuning either, since drawing its masks is slow on a CPU.
        return cls(model.eval(), tokenizer)

    def save(self, folder: Path) -> None:
        self.model.config.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        save_weights(self.model, folder / WEIGHTS_FILE)

    @property
    def window(self) -> int:
        # RoBERTa and its kin reserve two positions.
        return int(min(MAX_TOKENS, self.model.config.max_position_embeddings - 2))

    def tokenize(self, texts: Sequence[str]) -> Tokens:
        options = {"add_special_tokens": False, "split_special_tokens": True, "truncation": True}
        ids = self.tokenizer(list(texts), max_length=self.window - 2, **options)["input_ids"]
        return [[*own, self.tokenizer.sep_token_id] for own in ids]

    def alone(self, tokens: Tokens) -> Tensor:
        """[components, width]: the mean over each one's tokens, as sentence encoders take it."""
        means = []
        for first in range(0, len(tokens), COMPONENTS_PER_BATCH):
            batch = tokens[first : first + COMPONENTS_PER_BATCH]
            states = self._states([[self.tokenizer.cls_token_id, *own] for own in batch])
            means += [states[i, : len(own) + 1].mean(dim=0) for i, own in enumerate(batch)]
        return torch.stack(means)

    def together(self, tokens: Tokens) -> Tensor:
        """The same, with as many components in one sequence as fit, attending to each other."""
        windows: Tokens = []
        for own in tokens:
            if not windows or len(windows[-1]) + len(own) > self.window:
                windows.append([self.tokenizer.cls_token_id])
            windows[-1] += own
        states = torch.cat([self._states([window])[0, 1:] for window in windows])
        return torch.stack([own.mean(dim=0) for own in states.split([*map(len, tokens)])])

    def _states(self, sequences: Tokens) -> Tensor:
        batch = self.tokenizer.pad(
            {"input_ids": sequences}, padding_side="right", return_tensors="pt"
        )
        with fast_arithmetic():
            return self.model(**batch).last_hidden_state.float()


def fast_arithmetic() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=uses_bf16("auto", torch.device("cpu")))


def _changing(module: nn.Module) -> dict[str, Tensor]:
    return {name: value for name, value in module.named_parameters() if value.requires_grad}


def save_weights(module: nn.Module, path: Path) -> None:
    """All but the frozen ones, in half precision."""
    weights = {
        name: value.detach().half().contiguous() for name, value in _changing(module).items()
    }
    path.write_bytes(save(weights))


def load_weights(module: nn.Module, path: Path) -> None:
    try:
        weights = load_file(path)
        if weights.keys() != _changing(module).keys():
            raise damaged(path)
        module.load_state_dict(weights, strict=False)
    except (OSError, RuntimeError, SafetensorError) as error:
        raise damaged(path) from error
