"""The plain statements that both pipelines' sections make."""

from collections.abc import Iterable, Mapping

from tollens.report import papers
from tollens.tables import Row


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def signed(value: float) -> str:
    return f"{value:+.1f}".replace("-0.0", "+0.0").replace("-", "−")


def verdict(gain: float, *, clear: bool) -> str:
    return "within noise" if not clear else "higher" if gain > 0 else "lower"


def beside_paper(name: str, score: Row, paper: float, *, rounding: float = 0) -> Row:
    """A finding for `compared`. `rounding` is how far a printed figure may be from the true one."""
    gap = score["value"] - paper
    inside = score["low"] - rounding <= paper <= score["high"] + rounding
    return {"name": name, "value": gap, "verdict": verdict(gap, clear=not inside)}


def compared(opening: str, findings: Iterable[Row]) -> list[str]:
    """A sentence that sorts differences by their verdict, or none if no difference is defined."""
    groups: dict[str, list[str]] = {}
    for each in findings:
        if each["verdict"]:
            groups.setdefault(each["verdict"], []).append(
                f"{each['name']} ({signed(each['value'])})"
            )
    clauses = [
        f"{listed(names)} {'are' if names[1:] else 'is'} {key}"
        for key, names in sorted(groups.items())
    ]
    return [f"{opening}, {'; '.join(clauses)}."] if clauses else []


def by_variant(values: Mapping[str, str]) -> str:
    """The value that all variants share, or else each value with its variants."""
    variants: dict[str, list[str]] = {}
    for name, value in values.items():
        variants.setdefault(value, []).append(name)
    if len(variants) == 1:
        return next(iter(variants))
    return "; ".join(f"{value} ({', '.join(names)})" for value, names in variants.items())


def contrast(aspect: str, here: str, paper: str) -> Row:
    """A row of the table of what differs."""
    return {"aspect": aspect, "here": here, "paper": paper, "same": here == paper}


def data_contrast(
    corpus: str | None, reference: str, sizes: Iterable[int], *, unit: str, note: str
) -> Row:
    """`corpus` is the papers' corpus that the data set is, if any, and `reference` the nearest."""

    def counted(name: str, counts: Iterable[int]) -> str:
        return f"{name}: {' / '.join(f'{count:,}' for count in counts)} {unit}"

    here = counted(papers.CORPORA[corpus] if corpus else "Another corpus", sizes)
    here += " (see the note)" if note else ""
    return contrast("Data", here, counted(papers.CORPORA[reference], papers.SIZES[reference]))
