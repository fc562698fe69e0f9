"""The paper's measures, each a function of counts that add up over documents.

A bootstrap resample is then one weighted sum of those counts.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tollens.arguments.evaluation.compliance import applies, holds
from tollens.arguments.evaluation.predictions import Prediction
from tollens.arguments.graphs import Graphs, Labelling, document_key
from tollens.arguments.grounding import instances
from tollens.arguments.theory import Axiom
from tollens.tables import Row


@dataclass(frozen=True)
class Tally:
    """The counts [items, k] of components, pairs or instances, and the document of each."""

    documents: NDArray
    counts: NDArray
    score: Callable[[NDArray], NDArray]  # from totals [..., k]; NaN where it is undefined


@dataclass(frozen=True)
class Gold:
    documents: Sequence[Row]
    components: Sequence[Row]
    labelling: Labelling
    classes: Sequence[str]


def ratio(totals: NDArray) -> NDArray:
    with np.errstate(invalid="ignore"):
        return totals[..., 0] / totals[..., 1]


def macro_ratio(totals: NDArray) -> NDArray:
    """The mean over those classes that occur in the gold labels or in the prediction."""
    ratios = ratio(totals.reshape(*totals.shape[:-1], -1, 2))
    return ratio(np.stack([np.nansum(ratios, axis=-1), np.isfinite(ratios).sum(axis=-1)], axis=-1))


def alpha_counts(votes: NDArray) -> NDArray:
    """From each unit's votes for each value: its weighted disagreements, then those votes."""
    raters = votes.sum(axis=1)
    disagreements = (raters**2 - (votes**2).sum(axis=1)) / np.maximum(raters - 1, 1)
    return np.column_stack([disagreements, votes * (raters > 1)[:, None]])


def alpha(totals: NDArray) -> NDArray:
    """Krippendorff's alpha for nominal data, from the sums of `alpha_counts`."""
    values = totals[..., 1:]
    n = values.sum(axis=-1)
    return 1 - ratio(np.stack([(n - 1) * totals[..., 0], n**2 - (values**2).sum(axis=-1)], axis=-1))


def tallies(
    gold: Gold, marked: Prediction, found: Prediction, rules: Sequence[Axiom]
) -> Iterator[tuple[tuple[str, str], Tally]]:
    """Each labelling and measure with its counts. Documents index into `gold.documents`."""
    graphs = marked.graphs
    place = _places(gold, gold.components)
    grounded = {rule.name: instances(rule.formula, graphs) for rule in rules}
    for name, labelling in marked.labellings.items():
        for measure, tally in _accuracy(gold, marked, labelling, np.arange(len(place))):
            yield (name, measure), tally
        for rule, cases in grounded.items():
            relevant = applies(cases, labelling)
            counts = np.column_stack([relevant & holds(cases, labelling), relevant])
            documents = place[graphs.starts[cases.documents]]
            yield (name, f"compliance_{rule}"), Tally(documents, counts, ratio)
    yield ("members", "component_alpha"), Tally(place, alpha_counts(marked.class_votes), alpha)
    pairs = place[graphs.source]
    yield ("members", "link_alpha"), Tally(pairs, alpha_counts(marked.link_votes), alpha)

    matches = match_spans(found.components, gold.components)
    documents = np.r_[_places(gold, found.components), place]
    counts = _f1_counts(matches >= 0, np.ones(len(matches), bool), np.ones(len(place), bool))
    yield ("end_to_end", "span_f1"), Tally(documents, counts, ratio)
    for measure, tally in _accuracy(gold, found, found.output, matches):
        yield ("end_to_end", measure), tally


def match_spans(found: Sequence[Row], gold: Sequence[Row]) -> NDArray:
    """For each found span, the gold one that shares over half of the longer one, or -1."""
    free = defaultdict(list)
    for index, row in enumerate(gold):
        free[document_key(row)].append(index)
    matches = np.full(len(found), -1)
    for i, a in enumerate(found):
        for index in free[document_key(a)]:
            b = gold[index]
            shared = min(a["end"], b["end"]) - max(a["start"], b["start"])
            if 2 * shared > max(a["end"] - a["start"], b["end"] - b["start"]):
                matches[i] = index
                free[document_key(a)].remove(index)
                break
    return matches


def violations(prediction: Prediction, gold: Labelling, rules: Sequence[Axiom]) -> Iterator[Row]:
    components = prediction.components
    for rule in rules:
        cases = instances(rule.formula, prediction.graphs)
        for name, labelling in (prediction.labellings | {"gold": gold}).items():
            for row in np.flatnonzero(~holds(cases, labelling)):
                first = components[prediction.graphs.starts[cases.documents[row]]]
                bound = [components[values[row]] for values in cases.scope.values()]
                yield (
                    {"split": first["split"], "document_id": first["document_id"]}
                    | {"labelling": name, "rule": rule.name, "variables": list(cases.scope)}
                    | {"component_ids": [component["component_id"] for component in bound]}
                    | {"texts": [component["text"] for component in bound]}
                )


def _places(gold: Gold, components: Sequence[Row]) -> NDArray:
    index = {document_key(row): i for i, row in enumerate(gold.documents)}
    return np.array([index[document_key(row)] for row in components], int)


def _f1_counts(right: NDArray, predicted: NDArray, true: NDArray) -> NDArray:
    """F1's numerator and denominator, for the predicted items and then for the gold ones."""
    return np.r_[np.c_[2 * (right & predicted), predicted], np.c_[np.zeros(len(true)), true]]


def _accuracy(
    gold: Gold, prediction: Prediction, labelling: Labelling, matches: NDArray
) -> Iterator[tuple[str, Tally]]:
    """`matches` gives the gold component, or -1, that each predicted one stands for."""
    graphs, gold_graphs, truth = prediction.graphs, Graphs.of(gold.components), gold.labelling
    place, gold_place = _places(gold, prediction.components), _places(gold, gold.components)

    right = (matches >= 0) & (truth.classes[matches] == labelling.classes)
    by_class = [
        _f1_counts(right, labelling.classes == index, truth.classes == index)
        for index in range(len(gold.classes))
    ]
    documents = np.r_[place, gold_place]
    yield "component_f1", Tally(documents, np.hstack(by_class), macro_ratio)
    for name, counts in zip(gold.classes, by_class, strict=True):
        yield f"f1_{name}", Tally(documents, counts, ratio)

    source, target = matches[graphs.source], matches[graphs.target]
    both = (source >= 0) & (target >= 0)
    right = np.zeros(len(both), bool)
    right[both] = truth.links[gold_graphs.slot(source[both], target[both]) - 1]
    documents = np.r_[place[graphs.source], gold_place[gold_graphs.source]]
    counts = _f1_counts(right, labelling.links, truth.links)
    is_gold = np.arange(len(counts)) >= len(both)
    yield "link_f1", Tally(documents, counts, ratio)
    for name, side in (("link_precision", ~is_gold), ("link_recall", is_gold)):
        yield name, Tally(documents, np.c_[counts[:, 0] / 2, counts[:, 1] * side], ratio)
