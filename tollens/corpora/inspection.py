"""A corpus as plain records, and a summary of them."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from string import ascii_uppercase

from tollens.corpora.brat import infer_scheme, read_brat
from tollens.corpora.questions import read_questions
from tollens.tables import Row


def read_corpus(path: Path | str) -> list[Row]:
    """The questions of a file, or the documents of a brat folder."""
    path = Path(path)
    if path.is_dir():
        return _documents(path)
    keys = ("context", "question", "options", "label")
    return [
        {"id": row["question_id"]}
        | {key: row[key] for key in keys}
        | {key: row[key] for key in ("question_type", "answers") if row[key]}
        for row in read_questions(path)
    ]


def _documents(folder: Path) -> list[Row]:
    arguments = read_brat(folder, infer_scheme(folder))
    documents = {
        row["document_id"]: {"id": row["document_id"], "components": [], "links": []}
        for row in arguments.documents
    }
    for row in arguments.components:
        documents[row["document_id"]]["components"].append(
            {"id": row["component_id"], "label": row["label"], "text": row["text"]}
        )
    for row in arguments.pairs:
        if row["linked"]:
            documents[row["document_id"]]["links"].append([row["source_id"], row["target_id"]])
    return list(documents.values())


def summarize(records: list[Row]) -> list[str]:
    if "components" in records[0]:
        sizes = [len(record["components"]) for record in records]
        labels = (part["label"] for record in records for part in record["components"])
        return [
            f"documents: {len(records):,}",
            f"components: {_tally(labels)}",
            f"ordered pairs: {sum(size * (size - 1) for size in sizes):,}",
            f"distinct links: {sum(len(record['links']) for record in records):,}",
        ]
    lines = [f"questions: {len(records):,}"]
    if not any(record["options"] for record in records):
        return [*lines, f"extractive, with answers: {sum('answers' in r for r in records):,}"]
    sizes = sorted({len(record["options"]) for record in records})
    letters = (ascii_uppercase[r["label"]] for r in records if r["label"] is not None)
    lines += [f"options a question: {', '.join(map(str, sizes))}", f"labelled: {_tally(letters)}"]
    if empty := sum("" in record["options"] for record in records):
        lines.append(f"with an empty option: {empty:,}")
    return lines


def _tally(values: Iterable[str]) -> str:
    counts = Counter(values)
    parts = ", ".join(f"{value}: {count:,}" for value, count in sorted(counts.items()))
    return f"{counts.total():,} ({parts})" if counts else "0"
