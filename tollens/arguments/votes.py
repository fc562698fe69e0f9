"""Each member's probabilities, as tables."""

from collections.abc import Sequence
from pathlib import Path

from tollens.arguments.features.embedding import read_matrix
from tollens.arguments.graphs import Graphs, Probabilities, component_keys, pair_keys
from tollens.arguments.stored import Card
from tollens.schemas.arguments import CLASS_VOTES, LINK_VOTES
from tollens.tables import Row


def write_votes(folder: Path, components: Sequence[Row], card: Card, votes: Probabilities) -> None:
    CLASS_VOTES.write(
        folder,
        [
            key | {"label": label, "probabilities": votes.classes[:, i, j]}
            for i, key in enumerate(component_keys(components))
            for j, label in enumerate(card.classes)
        ],
    )
    pairs = enumerate(pair_keys(components))
    LINK_VOTES.write(folder, [key | {"probabilities": votes.links[:, i]} for i, key in pairs])


def read_votes(folder: Path, components: Sequence[Row], card: Card) -> Probabilities:
    members, pairs = card.train_ltn.members, len(Graphs.of(components).source)
    classes = read_matrix(CLASS_VOTES, folder, "probabilities", 1)
    links = read_matrix(LINK_VOTES, folder, "probabilities", 1)
    return Probabilities(
        classes.reshape(len(components), len(card.classes), members).transpose(2, 0, 1),
        links.reshape(pairs, members).T,
    )
