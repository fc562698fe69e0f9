"""A formula's instances in some documents, as index arrays, and their truth in any semantics.

Training, compliance, queries and decoding all evaluate the same grounding. They differ only in
what a truth value is: a fuzzy tensor, a boolean or a solver's variable.
"""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from tollens.arguments.formulas import (
    Class,
    Connective,
    Defined,
    Equal,
    Formula,
    Link,
    Quantified,
    free_variables,
)
from tollens.arguments.graphs import Graphs, ranges
from tollens.errors import InputError

MAX_INSTANCES = 20_000_000

# Nested tuples of arrays that mirror the formula. Padding any array with zeros is harmless.
Ground = Any


class Semantics(Protocol):
    """Each method gives one truth value for each element of its index array."""

    def has_class(self, index: int, components: Any) -> Any: ...

    def link(self, slots: Any) -> Any: ...

    def constant(self, truth: Any) -> Any: ...

    def connect(self, kind: str, *operands: Any) -> Any: ...

    def quantify(self, kind: str, body: Any, mask: Any, rows: Any) -> Any:
        """Aggregate each row of `body` where `mask` holds, then pick `rows`."""


@dataclass(frozen=True)
class Instances:
    """Each way to fill a formula's free or outermost `forall` variables from one document.

    A formula with neither has one instance a document.
    """

    body: Formula
    documents: NDArray
    scope: dict[str, NDArray]
    ground: Ground

    def ground_of(self, rows: NDArray, graphs: Graphs) -> Ground:
        scope = {name: values[rows] for name, values in self.scope.items()}
        return _ground(self.body, self.documents[rows], scope, graphs)


def outermost(formula: Formula) -> tuple[tuple[str, ...], Formula]:
    free = free_variables(formula)
    if not free and isinstance(formula, Quantified) and formula.kind == "forall":
        return formula.variables, formula.body
    return free, formula


def instances(formula: Formula, graphs: Graphs, *, first: NDArray | None = None) -> Instances:
    """`first` limits the first variable to those components."""
    variables, body = outermost(formula)
    documents, scope = np.arange(len(graphs.sizes)), {}
    if first is not None:
        documents, scope, variables = graphs.document[first], {variables[0]: first}, variables[1:]
    _limit(int((graphs.sizes[documents] ** len(variables)).sum()))
    for variable in variables:
        sizes = graphs.sizes[documents]
        scope = {name: np.repeat(values, sizes) for name, values in scope.items()}
        scope[variable] = ranges(graphs.starts[documents], sizes)
        documents = np.repeat(documents, sizes)
    return Instances(body, documents, scope, _ground(body, documents, scope, graphs))


def evaluate(formula: Formula, ground: Ground, semantics: Semantics) -> Any:
    match formula:
        case Class(index, _):
            return semantics.has_class(index, ground)
        case Link():
            return semantics.link(ground)
        case Equal():
            return semantics.constant(ground)
        case Defined(_, body, _):
            return evaluate(body, ground, semantics)
        case Connective(kind, operands):
            pairs = zip(operands, ground, strict=True)
            return semantics.connect(kind, *(evaluate(f, g, semantics) for f, g in pairs))
        case Quantified(kind, _, body):
            inner, mask, rows = ground
            return semantics.quantify(kind, evaluate(body, inner, semantics), mask, rows)


def _limit(count: int) -> None:
    if count > MAX_INSTANCES:
        raise InputError(
            f"a formula has {count:,} instances in these documents, and the limit is "
            f"{MAX_INSTANCES:,}. Use fewer variables, or fewer documents at a time."
        )


def _ground(
    formula: Formula, documents: NDArray, scope: dict[str, NDArray], graphs: Graphs
) -> Ground:
    match formula:
        case Class(_, variable):
            return scope[variable].astype(np.int32)
        case Link(source, target):
            return graphs.slot(scope[source], scope[target]).astype(np.int32)
        case Equal(left, right):
            return scope[left] == scope[right]
        case Defined(parameters, body, arguments):
            renamed = {p: scope[a] for p, a in zip(parameters, arguments, strict=True)}
            return _ground(body, documents, renamed, graphs)
        case Connective(_, operands):
            return tuple(_ground(operand, documents, scope, graphs) for operand in operands)
        case Quantified():
            return _ground_quantifier(formula, documents, scope, graphs)


def _ground_quantifier(
    formula: Quantified, documents: NDArray, scope: dict[str, NDArray], graphs: Graphs
) -> Ground:
    """A row for each filling of the free variables, and a column for each of the bound ones."""
    free = free_variables(formula)
    fillings = np.stack([documents.ravel(), *(scope[name].ravel() for name in free)])
    fillings, rows = np.unique(fillings, axis=1, return_inverse=True)
    sizes, starts = graphs.sizes[fillings[0], None], graphs.starts[fillings[0], None]
    width = int(sizes.max(initial=1)) ** len(formula.variables)
    _limit(len(sizes) * width)
    columns = np.arange(width)
    mask = columns < sizes ** len(formula.variables)
    inner_documents, *values = np.broadcast_to(fillings[..., None], (len(fillings), *mask.shape))
    inner = dict(zip(free, values, strict=True))
    for digit, variable in enumerate(formula.variables):
        inner[variable] = starts + columns // sizes**digit % sizes
    body = _ground(formula.body, inner_documents, inner, graphs)
    return body, mask, rows.reshape(documents.shape).astype(np.int32)
