"""The most probable labelling that obeys the hard rules, as an integer program solved by HiGHS."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array, vstack
from scipy.special import logit

from tollens.arguments.evaluation.compliance import holds
from tollens.arguments.graphs import Graphs, Labelling, Probabilities
from tollens.arguments.grounding import evaluate, instances
from tollens.arguments.theory import Axiom
from tollens.errors import InputError
from tollens.progress import track

SOLVER_SECONDS = 60
SMALLEST = 1e-7
INFEASIBLE = 2
TRUE = 1


def most_probable(probabilities: Probabilities, threshold: float) -> Labelling:
    return Labelling(probabilities.classes.argmax(axis=-1), probabilities.links > threshold)


def decode(
    graphs: Graphs,
    probabilities: Probabilities,
    rules: Sequence[Axiom],
    *,
    threshold: float,
    names: Sequence[str],
) -> Labelling:
    """Classes and links count as independent, and a link's odds as even at `threshold`."""
    labelling = most_probable(probabilities, threshold)
    for document, name in enumerate(track(names, "decoding", len(names)) if rules else []):
        graph, components, pairs = graphs.select(np.array([document]))
        own = Probabilities(probabilities.classes[components], probabilities.links[pairs])
        decoded = _decode_document(graph, own, rules, threshold, name)
        labelling.classes[components], labelling.links[pairs] = decoded.classes, decoded.links
    return labelling


def _decode_document(
    graph: Graphs, probabilities: Probabilities, rules: Sequence[Axiom], threshold: float, name: str
) -> Labelling:
    """Give the solver only the instances that some answer has broken: most never matter."""
    grounded = [instances(rule.formula, graph) for rule in rules]
    labelling = most_probable(probabilities, threshold)
    program = Program(probabilities, threshold)
    while True:
        broken = [np.flatnonzero(~holds(rule, labelling)) for rule in grounded]
        if not any(map(len, broken)):
            return labelling
        for rule, rows in zip(grounded, broken, strict=True):
            if len(rows):
                program.require(evaluate(rule.body, rule.ground_of(rows, graph), program)[:, None])
        labelling = program.solve(name, [rule.name for rule in rules])


class Program:
    """The semantics whose truth values are literals: n for variable n, and -n for its negation."""

    def __init__(self, probabilities: Probabilities, threshold: float) -> None:
        self._count = TRUE
        self._clauses: list[NDArray] = []
        self._classes = self._new(probabilities.classes.shape)
        self._links = self._new(probabilities.links.shape)
        links = np.clip(probabilities.links.astype(float), SMALLEST, 1 - SMALLEST)
        classes = np.maximum(probabilities.classes.astype(float), SMALLEST)
        self._costs = np.r_[0, -np.log(classes).ravel(), logit(threshold) - logit(links)]
        self.require(np.array([[TRUE]]))
        self.require(self._classes)
        for two in combinations(range(classes.shape[1]), 2):
            self.require(-self._classes[:, two])

    def require(self, clauses: NDArray) -> None:
        """In each row, at least one literal must be true."""
        self._clauses.append(clauses)

    def has_class(self, index: int, components: NDArray) -> NDArray:
        return self._classes[components, index]

    def link(self, slots: NDArray) -> NDArray:
        return np.insert(self._links, 0, -TRUE)[slots]

    def constant(self, truth: NDArray) -> NDArray:
        return np.where(truth, TRUE, -TRUE)

    def connect(self, kind: str, *operands: NDArray) -> NDArray:
        if kind == "not":
            return -operands[0]
        *signs, outer = {"or": (1, 1, 1), "implies": (-1, 1, 1), "and": (-1, -1, -1)}[kind]
        return outer * self._any(np.stack(operands, axis=-1) * signs)

    def quantify(self, kind: str, body: NDArray, mask: NDArray, rows: NDArray) -> NDArray:
        sign = 1 if kind == "exists" else -1
        return sign * self._any(np.where(mask, sign * body, -TRUE))[rows]

    def solve(self, document: str, rules: Sequence[str]) -> Labelling:
        matrix = vstack([self._matrix(clauses) for clauses in self._clauses])
        least = np.concatenate([1 - (clauses < 0).sum(axis=1) for clauses in self._clauses])
        result = milp(
            np.pad(self._costs, (0, self._count - len(self._costs))),
            integrality=1,
            bounds=Bounds(0, 1),
            constraints=LinearConstraint(matrix, lb=least),
            options={"mip_rel_gap": 0, "time_limit": SOLVER_SECONDS},
        )
        if not result.success:
            cause = "exists" if result.status == INFEASIBLE else f"was found in {SOLVER_SECONDS} s"
            raise InputError(
                f"no labelling of the document `{document}` that obeys the hard rules "
                f"({', '.join(rules)}) {cause}. Weaken a rule, or don't mark it hard."
            )
        return Labelling(
            result.x[self._classes - 1].argmax(axis=1), result.x[self._links - 1] > 0.5
        )

    def _new(self, shape: tuple[int, ...]) -> NDArray:
        variables = self._count + 1 + np.arange(np.prod(shape, dtype=int)).reshape(shape)
        self._count += variables.size
        return variables

    def _any(self, literals: NDArray) -> NDArray:
        """New variables that equal the disjunction along the last axis (Tseitin's encoding)."""
        result = self._new(literals.shape[:-1])
        column, rows = result.reshape(-1, 1), literals.reshape(-1, literals.shape[-1])
        self.require(np.hstack([-column, rows]))
        self.require(np.stack(np.broadcast_arrays(column, -rows), axis=-1).reshape(-1, 2))
        return result

    def _matrix(self, clauses: NDArray) -> coo_array:
        places = np.indices(clauses.shape)[0].ravel(), abs(clauses).ravel() - 1
        return coo_array((np.sign(clauses).ravel(), places), shape=(len(clauses), self._count))
