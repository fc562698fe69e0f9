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


def against_paper(score: Row, paper: float, *, rounding: float = 0) -> str:
    """`rounding` is how far the paper's printed figure may be from its true one."""
    figure = f"the paper's {paper:.3g}" if rounding else f"the paper's {paper:.1f}"
    if score["low"] - rounding <= paper <= score["high"] + rounding:
        return f"within noise of {figure}"
    gap = score["value"] - paper
    return f"{abs(gap):.1f} points {'above' if gap > 0 else 'below'} {figure}"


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


def data_contrast(corpus: str | None, reference: str, sizes: Iterable[int], unit: str) -> Row:
    """`corpus` is the papers' corpus that the data set is, if any, and `reference` the nearest."""

    def counted(name: str, counts: Iterable[int]) -> str:
        return f"{name}: {' / '.join(f'{count:,}' for count in counts)} {unit}"

    here = counted(papers.CORPORA[corpus] if corpus else "Another corpus", sizes)
    return contrast("Data", here, counted(papers.CORPORA[reference], papers.SIZES[reference]))
