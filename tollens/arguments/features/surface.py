"""What a document shows on its surface: each component's place, and each pair's distance and words.

Every function takes one document's components. Pairs come as [source, target, features].
"""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from tollens.arguments.features.sentences import split_sentences, words
from tollens.tables import Row

# A longer stretch of text between two components holds something that neither does.
GAP_CHARACTERS = 15
STEM_LETTERS = 5
_SHORT_FORM = re.compile(r"[(\[]([A-Za-z][A-Za-z0-9-]{1,9})[)\];,]")


def places(text: str, components: Sequence[Row]) -> NDArray:
    count, length = len(components), max(len(text.rstrip()), 1)
    starts, ends = (np.array([row[name] for row in components]) for name in ("start", "end"))
    rank, sentences_after = np.arange(count), _sentences_after(text, components)
    gaps = np.maximum([starts - np.r_[0, ends[:-1]], np.r_[starts[1:], length] - ends], 0)
    return np.column_stack(
        [
            *(rank == place for place in (0, count - 1, count - 2, count - 3)),
            *(rank / max(count - 1, 1), np.full(count, math.log(count))),
            *(starts / length, ends / length, np.log1p(ends - starts)),
            *(np.log1p(sentences_after), sentences_after == 0),
            *(gaps > GAP_CHARACTERS),
            *np.log1p(gaps),
            [_look(row["text"]) for row in components],
        ]
    )


def distances(text: str, components: Sequence[Row]) -> NDArray:
    rank, sentence = np.arange(len(components)), -_sentences_after(text, components)
    ahead, sentences = rank - rank[:, None], abs(sentence - sentence[:, None])
    far = np.log(np.maximum(abs(ahead), 1))
    return np.dstack(
        [
            *(ahead == steps for steps in (1, -1, 2, -2)),
            *(ahead > 0, far * (ahead > 0), far * (ahead < 0), np.log1p(sentences)),
            *((sentences == 0) & (ahead > 0), (sentences == 0) & (ahead < 0)),
        ]
    )


def stems(text: str, components: Sequence[Row]) -> list[set[str]]:
    """Each component's stems, with those of the words that its abbreviations stand for."""
    meanings = abbreviations(text)
    result = []
    for row in components:
        spelled = [meanings.get(word, "") for word in re.findall(r"[\w-]+", row["text"])]
        own = words(" ".join([row["text"], *spelled]))
        result.append({word[:STEM_LETTERS] for word in own if word.isalpha()})
    return result


def rarities(stemmed: Sequence[set[str]]) -> dict[str, float]:
    """Inverse document frequencies. The empty stem stands for any seen once or never."""
    counts = Counter(stem for own in stemmed for stem in own)
    common = sorted(item for item in counts.items() if item[1] > 1)
    return {stem: round(math.log(len(stemmed) / count), 4) for stem, count in [("", 1), *common]}


def overlaps(stemmed: Sequence[set[str]], rarity: Mapping[str, float]) -> NDArray:
    """Shared stems, weighted by their rarity in the corpus, and then also in the document."""
    vocabulary = sorted(set().union(*stemmed))
    has = np.array([[stem in own for stem in vocabulary] for own in stemmed], float)
    weights, holders = np.array([rarity.get(s, rarity[""]) for s in vocabulary]), has.sum(axis=0)
    features = []
    for weight in (weights, weights / holders):
        shared, own = (has * weight) @ has.T, has @ weight + 1e-6
        features += [shared / own[:, None], shared / own, np.log1p(shared)]
    return np.dstack(features)


def abbreviations(text: str) -> dict[str, str]:
    """From `quality of life (QOL)`: the shortest run of words that has the letters in order."""
    meanings = {}
    for match in _SHORT_FORM.finditer(text):
        letters = re.sub("[^a-z]", "", match[1].lower())
        if sum(map(str.isupper, match[1])) < 2:
            continue
        nearby = text[max(match.start() - 200, 0) : match.start()].lower().split()
        before = " ".join(nearby[-len(letters) - 3 :])
        end = len(before)
        for letter in reversed(letters[1:]):
            end = max(before.rfind(letter, 0, end), 0)
        if starts := [first.start() for first in re.finditer(rf"\b{letters[0]}", before[:end])]:
            meanings[match[1]] = before[starts[-1] :]
    return meanings


def _sentences_after(text: str, components: Sequence[Row]) -> NDArray:
    ends = [end for _, end in split_sentences(text)]
    own = np.searchsorted(ends, [row["start"] for row in components], side="right")
    return np.maximum(len(ends) - 1 - own, 0)


def _look(text: str) -> list[float]:
    """Signs of a measurement, and of being only part of a sentence."""
    own = words(text)
    signs = [sign in own for sign in ("0", "%", "p", "(")]
    return [math.log1p(own.count("0")), *signs, text[:1].islower(), not text.endswith(".")]
