"""Whether a labelling obeys a formula, in two-valued logic."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tollens.arguments.formulas import Connective, Defined
from tollens.arguments.graphs import Labelling
from tollens.arguments.grounding import Instances, evaluate

CONNECTIVES = {
    "not": np.logical_not,
    "and": np.logical_and,
    "or": np.logical_or,
    "implies": np.less_equal,
}


@dataclass(frozen=True)
class Crisp:
    """The semantics for `grounding.evaluate`."""

    labelling: Labelling

    def has_class(self, index: int, components: NDArray) -> NDArray:
        return self.labelling.classes[components] == index

    def link(self, slots: NDArray) -> NDArray:
        return np.insert(self.labelling.links, 0, False)[slots]

    def constant(self, truth: NDArray) -> NDArray:
        return truth

    def connect(self, kind: str, *operands: NDArray) -> NDArray:
        return CONNECTIVES[kind](*operands)

    def quantify(self, kind: str, body: NDArray, mask: NDArray, rows: NDArray) -> NDArray:
        return (np.all if kind == "forall" else np.any)(body, axis=1, where=mask)[rows]


def holds(instances: Instances, labelling: Labelling) -> NDArray:
    return evaluate(instances.body, instances.ground, Crisp(labelling))


def applies(instances: Instances, labelling: Labelling) -> NDArray:
    """Where an implication's left side holds. Any other formula applies everywhere.

    `a -> b -> c` applies where both a and b hold, as `a & b -> c` does.
    """
    body, ground = instances.body, instances.ground
    result = np.ones(len(instances.documents), bool)
    while True:
        match body:
            case Defined(_, meaning, _):
                body = meaning
            case Connective("implies", (left, right)):
                result &= evaluate(left, ground[0], Crisp(labelling))
                body, ground = right, ground[1]
            case _:
                return result
