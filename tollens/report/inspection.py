"""What `tollens show` finds: one question or abstract, followed through every stage."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from tollens import layout
from tollens.errors import InputError
from tollens.params import PARAMS, Params, load_params
from tollens.report.abstracts import gather_abstracts
from tollens.report.questions import gather_questions
from tollens.schemas.corpora import DOCUMENTS, QUESTIONS
from tollens.tables import Row


def follow(
    id: str, *, dataset: str | None = None, split: str | None = None, workspace: str | Path = "."
) -> list[Row]:
    """A record for each question and abstract with this id, as far as the stages have run."""
    workspace = Path(workspace)
    params = load_params(workspace / PARAMS)
    gatherers = dict.fromkeys(params.load_questions, gather_questions)
    gatherers |= dict.fromkeys(params.load_arguments, gather_abstracts)
    if dataset is not None and dataset not in gatherers:
        raise InputError(f"No data set `{dataset}`. There are: {', '.join(gatherers)}.")
    datasets = [dataset] if dataset else list(gatherers)
    records = [
        record
        for name in datasets
        for record in gatherers[name](params, name, [id], workspace=workspace)
    ]
    if not records:
        raise InputError(" ".join(_hints(id, params, datasets, workspace)))
    if chosen := [record for record in records if split in (None, record["split"])]:
        return chosen
    splits = ", ".join(dict.fromkeys(record["split"] for record in records))
    raise InputError(f"{id!r} is not in the split {split!r}. It is in: {splits}.")


def _hints(wanted: str, params: Params, datasets: list[str], workspace: Path) -> Iterator[str]:
    yield f"No question or abstract has the id {wanted!r}."
    known: list[str] = []
    for name in datasets:
        table, key = (
            (QUESTIONS, "question_id")
            if name in params.load_questions
            else (DOCUMENTS, "document_id")
        )
        folder = workspace / layout.tables(name)
        if table.path(folder).exists():
            known += [row[key] for row in table.rows(folder, columns=[key])]
        else:
            yield f"`{name}` has not been loaded: run `dvc repro`."
    if close := get_close_matches(wanted, dict.fromkeys(known), cutoff=0.8):
        yield f"Did you mean {' or '.join(map(repr, close))}?"
    elif known:
        yield f"Ids look like {' and '.join(map(repr, dict.fromkeys([known[0], known[-1]])))}."
