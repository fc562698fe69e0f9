"""Tables as docs/results has them."""

from collections.abc import Iterable, Sequence

from tollens.tables import Row


def show(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |")


def interval(estimate: Row) -> str:
    return "{value:.1f} ({low:.1f} to {high:.1f})".format(**estimate)


def tested(difference: Row) -> str:
    return "{difference:+.1f} ({low:+.1f} to {high:+.1f}), p = {p:.2g}".format(**difference)
