"""The state of a training in progress, kept for the run that made it and for no other."""

import hashlib
import json
import logging
import pickle
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import torch

from tollens.files import atomic
from tollens.reader.network.model import Model
from tollens.tables import Row

logger = logging.getLogger(__name__)

HERE = Path(__file__).parent
CODE = [HERE / name for name in ("training.py", "checkpoints.py", "frozen.py")]
CODE += sorted(HERE.glob("network/*.py"))


def checkpoint_path(folder: Path, model: Model, examples: Sequence[Row], machine: object) -> Path:
    """Named after all that decides the result: params, data, starting weights and code."""
    facts = [
        model.settings.model_dump(),
        model.backbone.config.to_dict(),
        model.template.tokenizer.backend_tokenizer.to_str(),
        [version(name) for name in ("accelerate", "numpy", "torch", "transformers")],
        examples,
        machine,
    ]
    digest = hashlib.sha256(json.dumps(facts, sort_keys=True, default=str).encode())
    for source in CODE:
        digest.update(source.read_bytes())
    for weights in model.state_dict().values():
        digest.update(weights.contiguous().numpy())
    return folder / f"{digest.hexdigest()[:24]}.pt"


def save_checkpoint(path: Path, state: dict[str, Any]) -> None:
    """Write it, and drop those of other params, data or code."""
    try:
        with atomic(path) as partial, partial.open("wb") as file:
            torch.save(state, file)
    except (OSError, RuntimeError) as error:  # torch wraps a full disk's OSError in the latter
        cause = error if isinstance(error, OSError) else error.__context__ or error
        raise OSError(f"{path} could not be written: {cause}") from error
    for other in set(path.parent.iterdir()) - {path}:
        other.unlink()


def load_checkpoint(path: Path) -> dict[str, Any] | None:
    if not path.exists():
        return None
    try:
        return torch.load(path, map_location="cpu", weights_only=True)
    except RuntimeError, OSError, EOFError, pickle.UnpicklingError:
        logger.warning("%s is damaged, so training starts over", path)
        return None
