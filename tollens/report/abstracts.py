"""All that the stages have made of an abstract, as plain data for the page and the terminal."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from tollens import layout
from tollens.arguments import folders
from tollens.params import Params
from tollens.report.lookup import Lookup, in_step
from tollens.schemas.arguments import CLASS_VOTES, LINK_VOTES
from tollens.schemas.corpora import COMPONENTS, DOCUMENTS, PAIRS
from tollens.schemas.measures import PREDICTED_COMPONENTS, PREDICTED_LINKS, VIOLATIONS
from tollens.settings import Run
from tollens.tables import Row

_PAIR = ["split", "source_id", "target_id"]

Found = Mapping[str, Mapping[str, list[Row]]]  # by table, then by document id


def gather_abstracts(
    params: Params, dataset: str, ids: Iterable[str], *, workspace: Path = Path()
) -> Iterator[Row]:
    """A record for each split that has one of these documents, in the order of the splits."""
    lookup, folder = Lookup(workspace, "document_id", ids), layout.tables(dataset)
    documents = [(key, row) for key, rows in lookup(DOCUMENTS, folder).items() for row in rows]
    if not documents:
        return
    corpus = {
        "components": lookup(COMPONENTS, folder),
        "pairs": lookup(PAIRS, folder, [*_PAIR, "linked"]),
    }
    miners = [miner for miner in params.miners.values() if miner.dataset == dataset]
    outputs = {miner.variant: _outputs(lookup, miner) for miner in miners}
    splits = {name: place for place, name in enumerate(params.load_arguments[dataset].splits)}
    with in_step(dataset):
        documents.sort(key=lambda each: splits[each[1]["split"]])

    for key, document in documents:
        gold = _own(corpus, key, document["split"])
        predicted = {name: _own(found, key, document["split"]) for name, found in outputs.items()}
        names = [row["component_id"] for row in gold["components"]]
        with in_step(dataset):
            mined = [
                _mined(variant, rows, names)
                for variant, rows in predicted.items()
                if rows["components"]
            ]
        yield {
            "kind": "abstract",
            "dataset": dataset,
            "id": key,
            "split": document["split"],
            "text": document["text"],
            "classes": list(params.load_arguments[dataset].classes),
            "components": [
                {"id": row["component_id"], "label": row["label"], "spans": _spans(row)}
                for row in gold["components"]
            ],
            "links": [[r["source_id"], r["target_id"]] for r in gold["pairs"] if r["linked"]],
            "miners": mined,
            "missing": lookup.missing,
        }


def _outputs(lookup: Lookup, miner: Run) -> Found:
    measured, members = folders.measured(miner), folders.members(miner) / folders.MARKED
    component = ["split", "component_id", "label"]
    decisions = ["votes", "maj", "avg"]
    return {
        "components": lookup(
            PREDICTED_COMPONENTS, measured, [*component, "confidence", *decisions]
        ),
        "links": lookup(
            PREDICTED_LINKS, measured, [*_PAIR, "linked", "probability", "gold", *decisions]
        ),
        "violations": lookup(
            VIOLATIONS, measured, ["split", "labelling", "rule", "variables", "component_ids"]
        ),
        "class_votes": lookup(CLASS_VOTES, members, [*component, "probabilities"]),
        "link_votes": lookup(LINK_VOTES, members, [*_PAIR, "probabilities"]),
    }


def _own(found: Found, key: str, split: str) -> dict[str, list[Row]]:
    return {
        name: [row for row in table[key] if row["split"] == split] for name, table in found.items()
    }


def _spans(component: Row) -> list[list[int]]:
    return [[int(n) for n in fragment.split()] for fragment in component["fragments"].split(";")]


def _mined(variant: str, rows: Mapping[str, list[Row]], names: list[str]) -> Row:
    """Raises KeyError if one table refers to what another lacks.

    Of the pairs, only those are kept that the corpus or one of the labellings links.
    """
    components = {row["component_id"]: row for row in rows["components"]}
    if extra := components.keys() - set(names):
        raise KeyError(extra)
    class_votes = {(row["component_id"], row["label"]): row for row in rows["class_votes"]}
    link_votes = {(row["source_id"], row["target_id"]): row for row in rows["link_votes"]}
    return {
        "variant": variant,
        "components": [
            {"id": row["component_id"], "output": row["label"]}
            | _decision(row, row["confidence"], class_votes[row["component_id"], row["label"]])
            for row in (components[name] for name in names)
        ],
        "links": [
            {"source": row["source_id"], "target": row["target_id"]}
            | {"gold": row["gold"], "output": row["linked"]}
            | _decision(row, row["probability"], link_votes[row["source_id"], row["target_id"]])
            for row in rows["links"]
            if row["gold"] or row["linked"] or row["maj"] or row["avg"]
        ],
        "violations": [
            {"labelling": row["labelling"], "rule": row["rule"]}
            | {"binding": dict(zip(row["variables"], row["component_ids"], strict=True))}
            for row in rows["violations"]
        ],
    }


def _decision(row: Row, probability: float, members: Row) -> Row:
    return {key: row[key] for key in ("maj", "avg", "votes")} | {
        "probability": round(probability, 2),
        "members": [round(value, 2) for value in members["probabilities"]],
    }
