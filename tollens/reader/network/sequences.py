"""Text as token sequences, in the paper's layout and in the shared one.

separate  [CLS] c [SEP] q o [EXT] e [SEP], once for each option
shared    [CLS] c [SEP] q once, and for each option its own [CLS] and o [EXT] e [SEP]
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from tollens.errors import ParamsError

EXT = "[EXT]"

# A token sees those of its own segment, and the trunk. Options are segments 1, 2, ...
TRUNK = 0
TRUNK_CLS = -1  # seen by the trunk alone, since each option has a [CLS] of its own
PADDING = -2

Ids = list[int]


@dataclass(frozen=True)
class Tree:
    """Tokens that are encoded together: a trunk, and branches that see it but not each other."""

    tokens: np.ndarray  # (4, length): id, token type, position and segment
    reads: Sequence[int]  # the tokens that get a score: the first few, in any order
    states: np.ndarray | None = None  # (length, H): what the frozen layers make of the tokens

    def __len__(self) -> int:
        return self.tokens.shape[1]


class Contest(NamedTuple):
    """One cross-entropy term of the loss."""

    rivals: Ids  # indices of scores, with the winner first
    weight: float = 1.0


@dataclass(frozen=True)
class Item:
    """One encoded example. Its scores are those of its trees, end to end."""

    trees: list[Tree]
    contests: list[Contest]
    truncated: bool


class Template:
    """A tokenizer's special tokens and token types around a pair of texts."""

    def __init__(self, tokenizer: Any, max_length: int) -> None:
        pair = tokenizer("a", "b", return_token_type_ids=True)
        ids, types, owners = pair["input_ids"], pair["token_type_ids"], pair.sequence_ids()
        first, second = owners.index(0), owners.index(1)
        if first != 1:
            raise ParamsError(
                f"fine_tune.model: the tokenizer of `{tokenizer.name_or_path}` starts a text with "
                "no [CLS] token to take a score from. Choose an encoder such as BERT or RoBERTa."
            )
        self.tokenizer = tokenizer
        self.cls: int = ids[0]
        self.ext: int = tokenizer.convert_tokens_to_ids(EXT)
        self.middle: Ids = ids[first + owners.count(0) : second]
        self.end: Ids = ids[second + owners.count(1) :]
        self.types: tuple[int, int] = (types[first], types[second])
        self.room = max_length - 1 - len(self.middle) - len(self.end)

    def tokenize(self, texts: Iterable[str], *, spaced: bool = False) -> dict[str, Any]:
        """Each distinct text's `tokenizers.Encoding`. `spaced` texts follow another word."""
        distinct = list(dict.fromkeys(["", *texts]))
        batch = self.tokenizer(
            [f" {text}" if spaced and text else text for text in distinct],
            add_special_tokens=False,
            split_special_tokens=True,  # a "[SEP]" in a passage is text
            verbose=False,
        )
        return dict(zip(distinct, batch.encodings, strict=True))

    def extended(self, ids: Ids, extension: Ids, room: int) -> Ids:
        """`ids [EXT] extension`, with as much of the extension as fits in `room` tokens."""
        kept = extension[: max(room - len(ids) - 1, 0)]
        return [*ids, self.ext, *kept] if kept else ids

    def chain(self, context: Ids, rest: Ids, *, reads: int = 1) -> Tree:
        ids = [self.cls, *context, *self.middle, *rest, *self.end]
        second = len(rest) + len(self.end)
        types = [self.types[0]] * (len(ids) - second) + [self.types[1]] * second
        return Tree(
            np.array([ids, types, range(len(ids)), [TRUNK] * len(ids)], np.int32), range(reads)
        )

    def fork(self, context: Ids, question: Ids, branches: Sequence[Ids]) -> Tree:
        """Each branch has the very positions and token types that its own chain would have."""
        # Sorted, so that not even bf16's rounding depends on the order of the options.
        order = sorted(range(len(branches)), key=branches.__getitem__)
        chains = [self.chain(context, question + branches[i]).tokens for i in order]
        split = 1 + len(context) + len(self.middle) + len(question)
        trunk = chains[0][:, :split].copy()
        trunk[3, 0] = TRUNK_CLS
        for segment, chain in enumerate(chains, 1):
            chain[3] = segment
        pieces = [*(c[:, :1] for c in chains), trunk, *(c[:, split:] for c in chains)]
        return Tree(np.concatenate(pieces, axis=1), np.argsort(order).tolist())
