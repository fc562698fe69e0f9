"""Logic put to work in NLP. These are the commands, as functions; docs/api.md describes them."""

from importlib import import_module
from typing import Any

# Each is imported on first use, so that nobody waits for a framework that they don't need.
_HOMES = {
    "TollensError": "errors",
    "init_workspace": "workspace.create",
    "use_preset": "workspace.presets",
    "run": "workspace.launch",
    "verify": "workspace.verify",
    "read_corpus": "corpora.inspection",
    "analyze": "logic.analysis",
    "analyze_lines": "logic.analysis",
    "follow": "report.inspection",
    "load_reader": "reader.network.storage",
    "answer": "reader.answering",
    "mine": "arguments.mining",
    "query": "arguments.querying",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tollens' has no attribute {name!r}")
    return getattr(import_module(f"tollens.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
