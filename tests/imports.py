"""The project's import graph, read from the source."""

import ast
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[1]
# Messages, checks and process handling: these can't change what a stage writes.
NEUTRAL = {
    "stages/common.py",
    *(f"tollens/{name}.py" for name in ("errors", "params", "progress", "console")),
    *(f"tollens/{name}.py" for name in ("cache", "executors", "processes", "files", "layout")),
    "tollens/corpora/downloads.py",
}


def modules(folder):
    paths = sorted((ROOT / folder).rglob("*.py"))
    return [path.relative_to(ROOT).as_posix() for path in paths if path.name != "__init__.py"]


@cache
def imported(module):
    """Every dotted name that a module imports, at its top or in a function."""
    names = set()
    for node in ast.walk(ast.parse((ROOT / module).read_text())):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return names


def own_imports(module):
    paths = (name.replace(".", "/") + ".py" for name in imported(module))
    return {path for path in paths if (ROOT / path).is_file()}


def code_of(module):
    """The modules that can change what `module` computes."""
    found, queue = set(), [module]
    while queue:
        found.add(current := queue.pop())
        queue += own_imports(current) - found - NEUTRAL
    return found
