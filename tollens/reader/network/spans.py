"""Extractive questions: windows over the passage, the answer's span, and SQuAD's measures."""

import re
import string
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tollens.reader.network.sequences import Contest, Item, Template
from tollens.reader.settings import FineTune
from tollens.tables import Row

OUTPUTS = 2  # each token's score as the answer's start, and as its end

MAX_ANSWER_TOKENS = 30


@dataclass(frozen=True)
class SpanItem(Item):
    windows: list[range]  # the passage's tokens in each tree
    offsets: np.ndarray  # (tokens, 2): each one's characters in the passage


def encode(examples: Sequence[Row], template: Template, settings: FineTune) -> list[Item]:
    """With no options there is nothing to share, so both layouts are the paper's."""
    leading = template.tokenize(row[key] for row in examples for key in ("context", "question"))
    following = template.tokenize((row["extensions"][0] for row in examples), spaced=True)
    half = template.room // 2
    items: list[Item] = []
    for row in examples:
        context, question = leading[row["context"]], leading[row["question"]].ids
        extension = following[row["extensions"][0]].ids
        rest = template.extended(question[:half], extension, half)
        ids, offsets = context.ids, np.array(context.offsets, np.int32).reshape(-1, 2)
        size = template.room - len(rest)
        overlap = size // 3
        starts = range(0, max(len(ids) - overlap, 1), size - overlap)
        windows = [range(start, min(start + size, len(ids))) for start in starts]
        trees = [template.chain(ids[w.start : w.stop], rest, reads=1 + len(w)) for w in windows]
        contests = []
        if row["answer_starts"] and ids:
            start = row["answer_starts"][0]
            first = np.searchsorted(offsets[:, 1], start, side="right")
            last = np.searchsorted(offsets[:, 0], start + len(row["answers"][0])) - 1
            bounds = np.clip([first, last], 0, len(ids) - 1)
            contests = [_contest(windows, token, side) for side, token in enumerate(bounds)]
        truncated = len(question) + len(extension) + bool(extension) > half
        items.append(SpanItem(trees, contests, truncated, windows, offsets))
    return items


def _tokens(windows: Sequence[range]) -> np.ndarray:
    """For each token that is read, its place in the passage, or -1 for a [CLS]."""
    return np.concatenate([[-1, *window] for window in windows])


def _contest(windows: Sequence[range], winner: int, side: int) -> Contest:
    """One softmax over all windows makes their scores comparable."""
    tokens = _tokens(windows)
    rivals = np.flatnonzero((tokens != winner) & (tokens >= 0))
    return Contest((np.append(np.argmax(tokens == winner), rivals) * OUTPUTS + side).tolist())


def decode(example: Row, item: Item, scores: np.ndarray) -> Row:
    """The columns of PREDICTIONS that the scores decide."""
    assert isinstance(item, SpanItem)
    tokens = _tokens(item.windows)
    answer, score, probability = "", 0.0, 1.0
    if len(item.offsets):
        # A token in two windows keeps its higher score.
        best = np.full((len(item.offsets), OUTPUTS), -np.inf)
        np.maximum.at(best, tokens[tokens >= 0], scores.reshape(-1, OUTPUTS)[tokens >= 0])
        ends = np.pad(best[:, 1], (0, MAX_ANSWER_TOKENS - 1), constant_values=-np.inf)
        spans = best[:, :1] + np.lib.stride_tricks.sliding_window_view(ends, MAX_ANSWER_TOKENS)
        first, more = np.unravel_index(spans.argmax(), spans.shape)
        answer = example["context"][item.offsets[first, 0] : item.offsets[first + more, 1]].strip()
        score = float(spans.max())
        probability = float(1 / np.exp(spans - score).sum())
    given, accepted = _words(answer), [_words(text) for text in example["answers"]]
    return {
        "prediction": None,
        "answer": answer,
        "scores": [score],
        "probabilities": [probability],
        "correct": given in accepted if accepted else None,
        "f1": max((_f1(given, words) for words in accepted), default=None),
    }


_PUNCTUATION = str.maketrans("", "", string.punctuation)


def _words(text: str) -> list[str]:
    """SQuAD compares answers without case, ASCII punctuation or articles."""
    return re.sub(r"\b(?:an?|the)\b", " ", text.lower().translate(_PUNCTUATION)).split()


def _f1(given: list[str], accepted: list[str]) -> float:
    common = (Counter(given) & Counter(accepted)).total()
    return 2 * common / (len(given) + len(accepted)) if common else 0.0
