"""Documents as flat arrays: all their components in one list, and all their pairs in another."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from tollens.errors import InputError
from tollens.tables import Row

document_key = itemgetter("split", "document_id")


def ranges(starts: NDArray, sizes: NDArray) -> NDArray:
    """`arange(start, start + size)` for each start, end to end."""
    return np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())


@dataclass(frozen=True)
class Graphs:
    """Pairs are in order of document, source and target. No document is empty."""

    sizes: NDArray  # components in each document

    @classmethod
    def of(cls, components: Sequence[Row]) -> Graphs:
        return cls(
            np.array([len(list(rows)) for _, rows in groupby(components, document_key)], int)
        )

    @cached_property
    def starts(self) -> NDArray:
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def document(self) -> NDArray:
        """The document of each component."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @cached_property
    def others(self) -> NDArray:
        """How many pairs leave each component."""
        return self.sizes[self.document] - 1

    @cached_property
    def first_pair(self) -> NDArray:
        return np.cumsum(self.others) - self.others

    @cached_property
    def source(self) -> NDArray:
        return np.repeat(np.arange(len(self.document)), self.others)

    @cached_property
    def target(self) -> NDArray:
        target = ranges(self.starts[self.document], self.others)
        return target + (target >= self.source)

    def slot(self, source: NDArray, target: NDArray) -> NDArray:
        """One more than the pair's index, and 0 for a component paired with itself."""
        rank = target - self.starts[self.document[source]] - (target > source)
        return np.where(source == target, 0, 1 + self.first_pair[source] + rank)

    def select(self, documents: NDArray) -> tuple[Graphs, NDArray, NDArray]:
        """Those documents, and where their components and their pairs lie in this one."""
        components = ranges(self.starts[documents], self.sizes[documents])
        pairs = ranges(self.first_pair[components], self.others[components])
        return Graphs(self.sizes[documents]), components, pairs


@dataclass(frozen=True)
class Labelling:
    classes: NDArray  # [..., components], an index into the corpus's classes
    links: NDArray  # [..., pairs], bool


@dataclass(frozen=True)
class Probabilities:
    classes: NDArray  # [..., components, classes]
    links: NDArray  # [..., pairs]


def component_keys(components: Sequence[Row]) -> list[Row]:
    """The columns by which a table names each component."""
    names = ("split", "document_id", "component_id", "text")
    return [{name: row[name] for name in names} for row in components]


def pair_keys(components: Sequence[Row]) -> list[Row]:
    """The columns by which a table names each pair."""
    graphs = Graphs.of(components)
    return [
        {"split": components[s]["split"], "document_id": components[s]["document_id"]}
        | {"source_id": components[s]["component_id"], "target_id": components[t]["component_id"]}
        | {"source_text": components[s]["text"], "target_text": components[t]["text"]}
        for s, t in zip(graphs.source.tolist(), graphs.target.tolist(), strict=True)
    ]


def check_links(pairs: Sequence[Row]) -> None:
    for split, use in (("train", "nothing to learn"), ("val", "no link F1 to stop training by")):
        if not any(pair["linked"] for pair in pairs if pair["split"] == split):
            raise InputError(f"the split `{split}` has no links, so there is {use}. Add some.")


def gold_labelling(
    components: Sequence[Row], pairs: Sequence[Row], classes: Sequence[str]
) -> Labelling:
    key = itemgetter("split", "document_id", "source_id", "target_id")
    linked = {key(pair) for pair in pairs if pair["linked"]}
    links = [key(pair) in linked for pair in pair_keys(components)]
    return Labelling(
        np.array([classes.index(row["label"]) for row in components], int), np.array(links, bool)
    )


@dataclass(frozen=True)
class Examples:
    """What a network sees of some documents, and their right labelling if it is known."""

    graphs: Graphs
    components: NDArray  # [components, features]
    pairs: NDArray  # [pairs, features]
    gold: Labelling | None = None

    def select(self, documents: NDArray) -> Examples:
        graphs, components, pairs = self.graphs.select(documents)
        gold = self.gold and Labelling(self.gold.classes[components], self.gold.links[pairs])
        return Examples(graphs, self.components[components], self.pairs[pairs], gold)
