"""The per-user cache of downloaded models and corpora."""

import os
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from tollens.files import atomic


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """The cache's entry `name`. On first use, `make` writes it, as a file or a folder."""
    path = Path(os.environ.get("TOLLENS_CACHE") or user_cache_path("tollens"), name)
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            if not path.exists():
                with atomic(path) as partial:
                    make(partial)
    return path
