"""Labelled documents as a folder that the brat tool opens."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from tollens.arguments.evaluation.predictions import Prediction
from tollens.corpora.settings import Scheme
from tollens.files import write_text
from tollens.tables import Row

# brat refuses a span that crosses a line end, so each line's share is a fragment of its own.
_LINE = re.compile(r"\S(?:[^\n\v\f\x1c-\x1e\x85\u2028\u2029]*\S)?")


def write_brat(
    folder: Path, documents: Sequence[Row], prediction: Prediction, scheme: Scheme
) -> None:
    """Each class is written as its first brat type.

    The networks don't tell kinds of link apart, so if the corpus has several, the type is `Link`.
    """
    types = [names[0] for names in scheme.classes.values()]
    link_type = scheme.links[0] if len(scheme.links) == 1 else "Link"
    components, graphs, labelling = prediction.components, prediction.graphs, prediction.output
    spans, links = defaultdict(list), defaultdict(list)
    for row, label in zip(components, labelling.classes, strict=True):
        spans[row["document_id"]].append((row, types[label]))
    for s, t in zip(graphs.source[labelling.links], graphs.target[labelling.links], strict=True):
        arguments = f"Arg1:{components[s]['component_id']} Arg2:{components[t]['component_id']}"
        links[components[s]["document_id"]].append(f"{link_type} {arguments}")

    for document in documents:
        name, text = document["document_id"], document["text"]
        lines = [_span_line(row, kind, text) for row, kind in spans[name]]
        lines += [f"R{number}\t{link}\t\n" for number, link in enumerate(links[name], 1)]
        write_text(folder / f"{name}.txt", text)
        write_text(folder / f"{name}.ann", "".join(lines))
    write_text(folder / "annotation.conf", _configuration(scheme, link_type))


def _span_line(component: Row, kind: str, text: str) -> str:
    fragments = list(_fragments(component, text))
    offsets = ";".join(f"{start} {end}" for start, end in fragments)
    quoted = " ".join(text[start:end] for start, end in fragments)
    return f"{component['component_id']}\t{kind} {offsets}\t{quoted}\n"


def _fragments(component: Row, text: str) -> Iterator[tuple[int, int]]:
    offsets = component.get("fragments", f"{component['start']} {component['end']}")
    # brat refuses fragments that overlap, so those are joined.
    joined: list[list[int]] = []
    for start, end in sorted([*map(int, fragment.split())] for fragment in offsets.split(";")):
        if joined and start <= joined[-1][1]:
            joined[-1][1] = max(end, joined[-1][1])
        else:
            joined.append([start, end])
    return (line.span() for start, end in joined for line in _LINE.finditer(text, start, end))


def _configuration(scheme: Scheme, link_type: str) -> str:
    """It has all the corpus's types, so that a person can correct the output in brat."""
    entities = [name for names in scheme.classes.values() for name in names]
    relations = [
        f"{name}\tArg1:<ENTITY>, Arg2:<ENTITY>"
        for name in dict.fromkeys([link_type, *scheme.links])
    ]
    overlap = "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"
    sections = ["[entities]", *entities, "", "[relations]", *relations, overlap, ""]
    return "\n".join([*sections, "[events]", "", "[attributes]", ""])
