"""One brat document: its text, and the spans and relations of its `.ann` file."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from operator import eq
from pathlib import Path

from tollens.corpora.text import check_length, read_text
from tollens.errors import InputError

_SPAN = re.compile(r"(T\S+)\s+(\S+) +(\d{1,9} \d{1,9}(?:;\d{1,9} \d{1,9})*)\s(.*)")
_RELATION = re.compile(r"R\S*\s+(\S+) +(\S+?):(\S+) +(\S+?):(\S+)\s*")
# Notes, attributes, modifiers, normalizations, events and equivalences.
_OTHER = re.compile(r"#|[AMNE]\d+\s|\*\s")


@dataclass(frozen=True)
class Span:
    id: str
    type: str
    fragments: list[tuple[int, int]]
    text: str
    line: int


@dataclass(frozen=True)
class Relation:
    type: str
    source: str
    target: str
    line: int


def read_document(
    text_path: Path, annotation_path: Path | None
) -> tuple[str, list[Span], list[Relation]]:
    """The text with `\\n` for line ends, the spans as offsets into that, and the relations."""
    raw = read_text(text_path, verbatim=True)
    try:
        check_length(raw, "the text")
    except InputError as error:
        raise InputError(str(error), text_path) from None
    text = re.sub(r"\r\n?", "\n", raw.removeprefix("\ufeff"))
    if annotation_path is None:
        return text, [], []
    spans, relations = _read_annotations(annotation_path)
    attempts = [_place(spans, text, convert) for convert in _ways_to_count(raw)]
    placed = max(attempts, key=len)
    if len(placed) < len(spans):
        span = spans[len(placed)]
        found = " ".join(text[start:end] for start, end in span.fragments)
        same = takewhile(bool, map(eq, span.text, found, strict=False))
        first = max(0, sum(same) - 30)
        near = slice(first, first + 60)
        raise InputError(
            f"{span.id} quotes {span.text[near]!r}, but {text_path.name} has {found[near]!r} at "
            "its offsets, and counting carriage returns doesn't mend it.",
            annotation_path,
            span.line,
        )
    return text, sorted(placed, key=lambda span: (span.fragments, span.id)), relations


def _read_annotations(path: Path) -> tuple[list[Span], list[Relation]]:
    spans: dict[str, Span] = {}
    relations = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        line = line.strip()
        if match := _SPAN.fullmatch(line):
            name, kind, offsets, quoted = match.groups()
            if name in spans:
                raise InputError(f"the id {name} is also on line {spans[name].line}.", path, number)
            fragments = [(int(a), int(b)) for a, b in map(str.split, offsets.split(";"))]
            spans[name] = Span(name, kind, fragments, quoted, number)
        elif match := _RELATION.fullmatch(line):
            kind, first_role, source, second_role, target = match.groups()
            if (first_role.lower(), second_role.lower()) == ("arg2", "arg1"):
                source, target = target, source
            relations.append(Relation(kind, source, target, number))
        elif line and not _OTHER.match(line):
            raise InputError(
                f"{line[:60]!r} is no brat annotation. Expected `T1<tab>Claim 0 9<tab>text` or "
                "`R1<tab>Support Arg1:T1 Arg2:T2`.",
                path,
                number,
            )
    return list(spans.values()), relations


def _ways_to_count(raw: str) -> Iterator[Callable[[int], int]]:
    """Tools differ in whether offsets count a byte-order mark and carriage returns."""
    yield lambda offset: offset
    bare = raw.removeprefix("\ufeff")
    for counted in (bare, raw, raw.replace("\r\n", "\n")):
        if extra := [match.start() for match in re.finditer("^\ufeff|\r(?=\n)", counted)]:
            yield lambda offset, extra=extra: offset - bisect_left(extra, offset)  # type: ignore[misc]


def _place(spans: list[Span], text: str, convert: Callable[[int], int]) -> list[Span]:
    """The spans with converted offsets, up to the first that doesn't match its quotation."""
    placed = []
    for span in spans:
        fragments = [(convert(start), convert(end)) for start, end in span.fragments]
        pieces = [text[start:end] for start, end in fragments]
        if " ".join(pieces).split() != span.text.split():
            break
        tight = [
            (start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip()))
            for (start, _), piece in zip(fragments, pieces, strict=True)
            if piece.strip()
        ]
        joined = " ".join(text[start:end] for start, end in tight).replace("\n", " ")
        placed.append(Span(span.id, span.type, tight, joined, span.line))
    return placed
