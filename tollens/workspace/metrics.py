"""Metrics files, flattened to dotted keys as `dvc metrics` shows them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tollens.corpora.text import read_text
from tollens.errors import InputError


def read_metrics(path: Path) -> dict[str, Any]:
    try:
        return dict(_leaves(json.loads(read_text(path)), ()))
    except json.JSONDecodeError as error:
        raise InputError(f"is not valid JSON: {error.msg}.", path, error.lineno) from None


def _leaves(value: Any, keys: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, (*keys, str(key)))
    else:
        yield ".".join(keys), value
