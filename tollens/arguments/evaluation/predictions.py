"""An ensemble's answer: by majority (MAJ), by mean probability (AVG), and under the hard rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tollens.arguments.evaluation.decoding import decode, most_probable
from tollens.arguments.graphs import Graphs, Labelling, Probabilities, component_keys, pair_keys
from tollens.arguments.stored import Card
from tollens.arguments.theory import read_axioms
from tollens.schemas.measures import PREDICTED_COMPONENTS, PREDICTED_LINKS
from tollens.tables import Row


@dataclass(frozen=True)
class Prediction:
    components: Sequence[Row]
    graphs: Graphs
    mean: Probabilities
    class_votes: NDArray  # [components, classes]
    link_votes: NDArray  # [pairs, 2]: against and for
    maj: Labelling
    avg: Labelling
    output: Labelling

    @property
    def labellings(self) -> dict[str, Labelling]:
        return {"maj": self.maj, "avg": self.avg, "output": self.output}


def combine(components: Sequence[Row], members: Probabilities, card: Card) -> Prediction:
    """The mean probability settles a tied vote."""
    graphs, threshold = Graphs.of(components), card.train_ltn.link_threshold
    mean = Probabilities(members.classes.mean(axis=0), members.links.mean(axis=0))
    each, avg = most_probable(members, threshold), most_probable(mean, threshold)
    class_votes = (each.classes[..., None] == np.arange(len(card.classes))).sum(axis=0)
    against, in_favour = (~each.links).sum(axis=0), each.links.sum(axis=0)
    maj = Labelling(
        (class_votes + mean.classes / 2).argmax(axis=1),
        np.where(against == in_favour, avg.links, in_favour > against),
    )
    hard = [axiom for axiom in read_axioms(card.rules, card.classes) if axiom.hard]
    names = [components[start]["document_id"] for start in graphs.starts]
    output = decode(graphs, mean, hard, threshold=threshold, names=names)
    link_votes = np.stack([against, in_favour], axis=1)
    return Prediction(components, graphs, mean, class_votes, link_votes, maj, avg, output)


def prediction_rows(
    prediction: Prediction, classes: Sequence[str], gold: Labelling | None = None
) -> tuple[list[Row], list[Row]]:
    """Rows of `predicted_components` and `predicted_links`."""
    p = prediction
    components = [
        key
        | {"start": p.components[i]["start"], "end": p.components[i]["end"]}
        | {"label": classes[label], "confidence": float(p.mean.classes[i, label])}
        | {"votes": int(p.class_votes[i, label])}
        | {"maj": classes[p.maj.classes[i]], "avg": classes[p.avg.classes[i]]}
        | {"gold": classes[gold.classes[i]] if gold else None}
        for i, (key, label) in enumerate(
            zip(component_keys(p.components), p.output.classes, strict=True)
        )
    ]
    links = [
        key
        | {"linked": bool(p.output.links[i]), "probability": float(p.mean.links[i])}
        | {"votes": int(p.link_votes[i, 1]), "maj": bool(p.maj.links[i])}
        | {"avg": bool(p.avg.links[i]), "gold": bool(gold.links[i]) if gold else None}
        for i, key in enumerate(pair_keys(p.components))
    ]
    return components, links


def write_predictions(folder: Path, components: Sequence[Row], links: Sequence[Row]) -> None:
    PREDICTED_COMPONENTS.write(folder, components)
    PREDICTED_LINKS.write(folder, links)
