"""brat folders, as rows of the `documents`, `components` and `pairs` tables."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations
from pathlib import Path

from tollens.corpora.settings import ArgumentCorpus, Scheme
from tollens.corpora.standoff import Relation, Span, read_document
from tollens.errors import InputError
from tollens.tables import Row

MAX_COMPONENTS = 500


@dataclass
class Arguments:
    documents: list[Row] = field(default_factory=list)
    components: list[Row] = field(default_factory=list)
    pairs: list[Row] = field(default_factory=list)
    unmarked: list[str] = field(default_factory=list)
    """The ids of documents with no `.ann` file, which only an unlabelled reading allows."""


def load_arguments(corpus: ArgumentCorpus) -> Arguments:
    whole = Arguments()
    for split, name in corpus.splits.items():
        folder = Path(corpus.path, name)
        part = read_brat(folder, corpus, split=split)
        if not part.components:
            raise InputError(f"the split `{split}` has no components.", folder)
        whole.documents += part.documents
        whole.components += part.components
        whole.pairs += part.pairs
    return whole


def read_brat(folder: Path, scheme: Scheme | None, *, split: str = "data") -> Arguments:
    """Read and check a folder and its subfolders. With no `scheme`, ignore labels and links."""
    result = Arguments()
    for name, text_path, annotation_path in document_files(folder):
        if annotation_path is None:
            if scheme:
                raise InputError("has no .ann file beside it. Add one, even if empty.", text_path)
            result.unmarked.append(name)
        text, spans, relations = read_document(text_path, annotation_path)
        path = annotation_path or text_path
        if scheme:
            spans, relations = _in_scheme(spans, relations, scheme, path)
        else:
            relations = []
        if len(spans) > MAX_COMPONENTS:
            cause = f"has {len(spans)} components, and the limit is {MAX_COMPONENTS}. Split it."
            raise InputError(cause, path)
        key = {"split": split, "document_id": name}
        links = {(relation.source, relation.target) for relation in relations}
        result.documents.append(key | {"text": text})
        result.components += [
            key | _component(span, position, scheme) for position, span in enumerate(spans)
        ]
        result.pairs += [
            key
            | {"source_id": source.id, "target_id": target.id}
            | {"linked": (source.id, target.id) in links}
            | {"source_text": source.text, "target_text": target.text}
            for source, target in permutations(spans, 2)
        ]
    return result


def document_files(folder: Path) -> Iterator[tuple[str, Path, Path | None]]:
    """Each document's id, text file and annotation file, in the order of the ids."""
    if not folder.is_dir():
        raise InputError("is not a folder. Give a folder of brat's .txt and .ann files.", folder)
    found: dict[str, dict[str, Path]] = {}
    for path in folder.rglob("*"):
        relative = path.relative_to(folder)
        hidden = any(part.startswith(".") for part in relative.parts)
        if path.suffix.lower() in (".txt", ".ann") and not hidden:
            found.setdefault(relative.with_suffix("").as_posix(), {})[path.suffix.lower()] = path
    if not found:
        raise InputError("has no .txt or .ann files.", folder)
    for name, files in sorted(found.items()):
        if ".txt" not in files:
            raise InputError("has no .txt file beside it.", files[".ann"])
        yield name, files[".txt"], files.get(".ann")


def _in_scheme(
    spans: list[Span], relations: list[Relation], scheme: Scheme, path: Path
) -> tuple[list[Span], list[Relation]]:
    ignored = {name.casefold() for name in scheme.ignore}
    link_types = {name.casefold() for name in scheme.links}
    spans = [span for span in spans if span.type.casefold() not in ignored]
    relations = [relation for relation in relations if relation.type.casefold() not in ignored]
    for span in spans:
        if scheme.class_of(span.type) is None:
            cause = f"the type {span.type} is in no class. Add it to `classes` or to `ignore`."
            raise InputError(cause, path, span.line)
    ids = {span.id for span in spans}
    for link in relations:
        if link.type.casefold() not in link_types:
            cause = f"the relation {link.type} is unknown. Add it to `links` or to `ignore`."
        elif missing := sorted({link.source, link.target} - ids):
            cause = f"the link names {missing[0]}, which is no component of this document."
        elif link.source == link.target:
            cause = f"{link.source} is linked to itself."
        else:
            continue
        raise InputError(cause, path, link.line)
    return spans, relations


def _component(span: Span, position: int, scheme: Scheme | None) -> Row:
    return {
        "component_id": span.id,
        "position": position,
        "start": min(start for start, _ in span.fragments),
        "end": max(end for _, end in span.fragments),
        "fragments": ";".join(f"{start} {end}" for start, end in span.fragments),
        "text": span.text,
        "label": scheme.class_of(span.type) if scheme else None,
        "brat_type": span.type,
        "line": span.line,
    }


def infer_scheme(folder: Path) -> Scheme:
    """AbstRCT's classes, with each other type in the folder as a class or link of its own."""
    known = Scheme()
    classes, links = dict(known.classes), list(known.links)
    for _, text_path, annotation_path in document_files(folder):
        _, spans, relations = read_document(text_path, annotation_path)
        for span in spans:
            if not Scheme(classes=classes).class_of(span.type):
                classes[span.type] = [span.type]
        links += sorted({relation.type for relation in relations} - set(links))
    return Scheme(classes=classes, links=links)
