"""Which sentences of a plain abstract are argumentative: a logistic regression on their words."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from tollens.arguments.features.sentences import split_sentences, words
from tollens.arguments.graphs import document_key
from tollens.arguments.stored import Stored
from tollens.corpora.brat import MAX_COMPONENTS
from tollens.errors import InputError
from tollens.tables import Row

FINDER_FILE = "finder.json"


class Finder(Stored):
    bias: float
    weights: dict[str, float]


def train_finder(documents: Sequence[Row], components: Sequence[Row]) -> Finder:
    """A sentence counts as argumentative if components cover over half of it."""
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    marked: dict[object, set[int]] = defaultdict(set)
    for row in components:
        marked[document_key(row)].update(range(row["start"], row["end"]))
    features, labels = [], []
    for document in documents:
        spans, covered = split_sentences(document["text"]), marked[document_key(document)]
        features += _features(document["text"], spans)
        labels += [2 * len(covered.intersection(range(a, b))) > b - a for a, b in spans]
    if len(set(labels)) < 2:
        return Finder(bias=1.0, weights={})
    counts = Counter(name for row in features for name in row)
    vectorizer = DictVectorizer()
    x = vectorizer.fit_transform(
        {k: v for k, v in row.items() if counts[k] > 1} for row in features
    )
    model = LogisticRegression(max_iter=1000).fit(x, labels)
    weights = dict(zip(vectorizer.feature_names_, model.coef_[0].round(4).tolist(), strict=True))
    return Finder(bias=round(float(model.intercept_[0]), 4), weights=weights)


def find_components(finder: Finder, document: Row) -> list[Row]:
    """Rows of the `found` table."""
    text = document["text"]
    spans = split_sentences(text)
    chosen = [
        span
        for span, features in zip(spans, _features(text, spans), strict=True)
        if finder.bias + sum(finder.weights.get(k, 0) * v for k, v in features.items()) > 0
    ]
    if len(chosen) > MAX_COMPONENTS:
        raise InputError(
            f"has {len(chosen)} argumentative sentences, and the limit is {MAX_COMPONENTS}. "
            "Split it.",
            f"{document['document_id']}.txt",
        )
    return [
        {"split": document["split"], "document_id": document["document_id"]}
        | {"component_id": f"T{number}", "text": text[start:end].replace("\n", " ")}
        | {"start": start, "end": end}
        for number, (start, end) in enumerate(chosen, 1)
    ]


def _features(text: str, spans: Sequence[tuple[int, int]]) -> list[dict[str, float]]:
    sentences = [words(text[start:end]) for start, end in spans]
    rows = []
    for i, own in enumerate(sentences):
        row = _bag("", [*own, *map(" ".join, pairwise(["^", *own]))], 2.0)
        row |= _bag("before ", sentences[i - 1] if i else [], 1.0)
        row |= _bag("after ", sentences[i + 1] if i + 1 < len(spans) else [], 1.0)
        row[f"#tenth {10 * spans[i][0] // len(text)}"] = 0.5
        row[f"#first {min(i, 4)}"] = row[f"#last {min(len(spans) - 1 - i, 4)}"] = 0.5
        rows.append(row)
    return rows


def _bag(prefix: str, terms: Sequence[str], length: float) -> dict[str, float]:
    distinct = dict.fromkeys(terms)
    return {prefix + term: length / math.sqrt(len(distinct)) for term in distinct}
