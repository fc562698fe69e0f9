"""The explorers' data: an index to search and filter, and the records in compressed chunks.

The page inflates a data set's index when it is chosen, and a chunk when one of its records is.
"""

import base64
import gzip
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tollens import layout
from tollens.errors import FormatError
from tollens.params import Params
from tollens.report.abstracts import gather_abstracts
from tollens.report.graphs import lay_out
from tollens.report.questions import gather_questions
from tollens.report.variants import readers_of, without_logic
from tollens.schemas.corpora import DOCUMENTS, QUESTIONS
from tollens.tables import Row

CHUNK = 256  # records that the page inflates at once
BATCH = 4096  # questions that are gathered at once, which bounds memory
MAX_DERIVED = 60  # of one passage on the page, shortest proofs first
LITERAL_BOX, COMPONENT_BOX = (196, 52), (108, 32)

LOGIC_FILTERS = {
    "stated": "States an implication",
    "derived": "Has a derived implication",
    "extended": "Has an extended context",
    "proved": "An option is proved",
    "refuted": "An option is refuted",
    "negative": "Has a logical negative",
    "forced": "A symbol is forced",
}


@dataclass
class Explorer:
    """One data set's records. `filters` gives each tag's group and wording, in the page's order."""

    dataset: str
    filters: Mapping[str, tuple[str, str]]
    index: list[list[Any]] = field(default_factory=list)
    chunks: list[str] = field(default_factory=list)
    sizes: Counter[str] = field(default_factory=Counter)  # by split
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)  # by split and tag

    def fill(self, entries: Iterable[tuple[Row, list[str], set[str]]]) -> Explorer:
        """Take each record with its searchable texts and its tags."""
        numbers = {tag: number for number, tag in enumerate(self.filters)}
        pending: list[Row] = []
        previous = None
        for record, (text, *others), tags in entries:
            if missing := record.pop("missing"):
                raise FormatError(f"{missing[0]} is missing. Run `dvc repro` to make it.")
            key, split = record.pop("id"), record.pop("split")
            self.sizes[split] += 1
            self.counts.update((split, tag) for tag in tags)
            # Questions on one passage follow each other, and only the first carries it.
            texts = [None if text == previous else text, *others]
            self.index.append([key, split, sorted(numbers[tag] for tag in tags), texts])
            previous = text
            pending.append(record)
            if len(pending) == CHUNK:
                self.chunks.append(pack(pending))
                pending = []
        self.chunks += [pack(pending)] if pending else []
        return self

    def payload(self) -> Row:
        return {
            "dataset": self.dataset,
            "splits": list(self.sizes),
            "filters": [[tag, *wording] for tag, wording in self.filters.items()],
            "chunk": CHUNK,
            "index": pack(self.index),
            "chunks": self.chunks,
        }


def pack(value: Any) -> str:
    """As base64, no corpus text can end its element or be read as markup."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()


def question_explorer(params: Params, dataset: str, workspace: Path) -> Explorer:
    rows = QUESTIONS.rows(workspace / layout.tables(dataset), columns=["question_id"])
    ids = [row["question_id"] for row in rows]
    filters = {}
    for name, plain in without_logic(params, dataset).items():
        group = f"{name} against {plain}"
        filters[f"fixed:{name}"] = group, f"Fixed by logic ({name})"
        filters[f"broken:{name}"] = group, f"Broken by logic ({name})"
    readers = readers_of(params, dataset)
    for name in [*readers, *(params.compare.of(dataset).ensembles if readers else ())]:
        filters[f"wrong:{name}"] = "Mistakes", f"Wrong answer from {name}"
    filters |= {tag: ("Logic", wording) for tag, wording in LOGIC_FILTERS.items()}
    return Explorer(dataset, filters).fill(
        _question(record)
        for start in range(0, len(ids), BATCH)
        for record in gather_questions(
            params, dataset, ids[start : start + BATCH], workspace=workspace
        )
    )


def abstract_explorer(params: Params, dataset: str, workspace: Path) -> Explorer:
    rows = DOCUMENTS.rows(workspace / layout.tables(dataset), columns=["document_id"])
    filters = {"gold_violated": ("The corpus", "Gold labels break a rule")}
    for miner in params.miners.values():
        if miner.dataset == dataset:
            name = miner.variant
            filters |= {
                f"violated:{name}": (name, f"Breaks a rule ({name})"),
                f"overruled:{name}": (name, f"Changed by a hard rule ({name})"),
                f"wrong:{name}": (name, f"Has a mistake ({name})"),
                f"exact:{name}": (name, f"Entirely right ({name})"),
            }
    ids = (row["document_id"] for row in rows)
    records = gather_abstracts(params, dataset, ids, workspace=workspace)
    return Explorer(dataset, filters).fill(map(_abstract, records))


def _question(record: Row) -> tuple[Row, list[str], set[str]]:
    options = record["options"]
    tags = {name for name in ("stated", "derived", "forced") if record[name]}
    tags |= {option["verdict"] for option in options} - {"neither"}
    tags |= {"extended" for option in options if option["extension"]}
    tags |= {"negative" for each in record["negatives"] if each["strategy"] == "logic"}
    for reader in record["readers"]:
        kinds = [reader["change"], "wrong" if reader["correct"] is False else None]
        tags |= {f"{kind}:{reader['variant']}" for kind in kinds if kind}

    record["more_derived"] = len(record["derived"][MAX_DERIVED:])
    del record["derived"][MAX_DERIVED:]
    edges = [
        tuple((each[side]["symbol"], each[side]["negated"]) for side in ("if", "then"))
        for each in [*record["stated"], *record["derived"]]
    ]
    record["literals"] = list(dict.fromkeys(literal for edge in edges for literal in edge))
    record["graph"] = lay_out(record["literals"], [(a, b) for a, b in edges], LITERAL_BOX)
    texts = [record.pop("repaired"), record.pop("question"), *(o.pop("text") for o in options)]
    return record, texts, tags


def _abstract(record: Row) -> tuple[Row, list[str], set[str]]:
    names = [each["id"] for each in record["components"]]
    record["graph"] = lay_out(names, [(a, b) for a, b in record["links"]], COMPONENT_BOX)
    tags = set()
    for miner in record["miners"]:
        # One layout for all of its labellings, so that nothing moves between them.
        edges = [(link["source"], link["target"]) for link in miner["links"]]
        miner["graph"] = lay_out(names, edges, COMPONENT_BOX)
        tags |= set(_miner_tags(miner, record))
    return record, [record.pop("text")], tags


def _miner_tags(miner: Row, record: Row) -> Iterator[str]:
    name = miner["variant"]
    for each in miner["violations"]:
        if each["labelling"] in ("gold", "output"):
            yield "gold_violated" if each["labelling"] == "gold" else f"violated:{name}"
    if any(each["output"] != each["avg"] for each in [*miner["components"], *miner["links"]]):
        yield f"overruled:{name}"
    labels = [each["output"] for each in miner["components"]]
    right = labels == [each["label"] for each in record["components"]]
    right &= all(link["output"] == link["gold"] for link in miner["links"])
    yield f"{'exact' if right else 'wrong'}:{name}"
