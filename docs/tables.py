"""Writes tables.md from the schemas: `python docs/tables.py`."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pyarrow as pa

from tollens import schemas
from tollens.tables import Table

PAGE = Path(__file__).with_suffix(".md")
HEAD = """# Tables

Every table between stages is Parquet, and opens with `pandas.read_parquet`. Its format version is
in its metadata, under `tollens.format_version`. [Recipes](recipes.md) has examples.
`python docs/tables.py` writes this page from the schemas.
"""
# In the order of the pipeline, with the folder that holds each module's tables.
FOLDERS = {
    "corpora": "`data/<dataset>/`",
    "syntax": "`data/<dataset>/`",
    "extraction": "`data/<dataset>/`",
    "inference": "`data/<dataset>/`",
    "examples": "`data/<dataset>/<variant>/`",
    "reader": "`data/<dataset>/<variant>/`",
    "comparison": "`reports/comparisons/<dataset>/`",
    "arguments": "`data/<dataset>/features/` and `data/<dataset>/<variant>/members/`",
    "measures": "`data/<dataset>/<variant>/measured/`",
}


def type_name(kind: pa.DataType) -> str:
    return f"list of {type_name(kind.value_type)}" if pa.types.is_list(kind) else str(kind)


def describe(table: Table) -> Iterator[str]:
    yield f"### {table.name}.parquet\n\n{table.about}\n\n| Column | Type | Meaning |\n|---|---|---|"
    for field in table.columns:
        kind = type_name(field.type) + (", or null" if field.nullable else "")
        about = field.metadata[b"about"].decode().replace("|", "\\|")
        yield f"| `{field.name}` | {kind} | {about} |"
    yield ""


def page() -> str:
    lines, seen = [HEAD], set()
    names = (module.name for module in iter_modules(schemas.__path__))
    for name in sorted(names, key=list(FOLDERS).index):
        module = import_module(f"{schemas.__name__}.{name}")
        title = str(module.__doc__).splitlines()[0].removesuffix(".")
        lines.append(f"## {title}\n\nIn {FOLDERS[name]}.\n")
        for value in vars(module).values():
            if isinstance(value, Table) and id(value) not in seen:
                seen.add(id(value))
                lines += describe(value)
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
