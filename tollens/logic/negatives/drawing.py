"""The seeded order in which a passage's edits are tried."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

from tollens.logic.negatives.surface import Edit
from tollens.logic.relevance import Option, overlap

# An edit of what the right option is about is likelier to take its support away.
RELEVANCE_WEIGHT = 8
# Each unit by which an edit would widen the ledger's surplus divides its chance by this.
AVERSION = 3.0
MAX_SURPLUS = 6


def drawn(edits: Iterable[Edit], option: Option, random: Random) -> list[Edit]:
    """In a random order, in which an edit comes first in proportion to its weight."""

    def arrival(edit: Edit) -> float:
        relevance = overlap(edit.sentence.text, option)
        return random.expovariate(edit.weight * (1 + RELEVANCE_WEIGHT * relevance))

    return sorted((edit for edit in edits if edit.after != edit.sentence.text), key=arrival)


@dataclass
class Ledger:
    """How often the edits so far have added each word and pair of words, less how often removed.

    Passages affirm far more often than they deny. If every edit were as likely as the next,
    counting `not` would tell a negative from a real passage.
    """

    surplus: Counter[str] = field(default_factory=Counter)

    def weighed(self, edit: Edit) -> Edit:
        widening = sum(self.surplus[term] * count for term, count in _change(edit).items())
        exponent = max(-1, min(widening, MAX_SURPLUS))
        return edit._replace(weight=edit.weight / AVERSION**exponent)

    def record(self, edit: Edit) -> None:
        self.surplus.update(_change(edit))


def _change(edit: Edit) -> Counter[str]:
    change: Counter[str] = Counter()
    if edit.operation != "delete":
        change.update(_terms(edit.after))
        change.subtract(_terms(edit.sentence.text))
    return change


def _terms(text: str) -> list[str]:
    words = re.findall(r"\w+", text.lower())
    return [*words, *map(" ".join, pairwise(words))]
