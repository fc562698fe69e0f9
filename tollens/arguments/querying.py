"""How true a formula is of a trained ensemble."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tollens.arguments.evaluation.compliance import applies, holds
from tollens.arguments.formulas import free_variables, parse, predicates
from tollens.arguments.graphs import Probabilities
from tollens.arguments.grounding import Instances, evaluate, instances
from tollens.arguments.mining import predict
from tollens.arguments.stored import CARD_FILE, Card, load
from tollens.errors import InputError, ParamsError
from tollens.tables import Row


@dataclass(frozen=True)
class Answer:
    formula: str
    free_variables: list[str]
    truth: float | None
    """Fuzzy, from the members' mean probabilities. None if the formula has free variables."""
    applies: int
    """The instances in the output. Of an implication, only those whose left side holds."""
    holds: int
    """In how many of those the whole formula holds."""
    before_hard_rules: tuple[int, int] | None
    """`holds` and `applies` before decoding, if the model has hard rules."""
    examples: list[Row]
    """Counterexamples, least true first. With free variables, the matches, truest first."""


def query(
    formula: str, *, model: str | Path, data: str | Path, definitions: Sequence[str] = ()
) -> Answer:
    """Evaluate a formula, or the model's rule of that name, on the documents in `data`."""
    card = load(Card, Path(model, CARD_FILE))
    if formula in card.rules.axioms:
        formula = card.rules.axioms[formula].formula
    elif re.fullmatch(r"[\w-]+", formula):
        raise ParamsError(
            f"the model has no rule `{formula}`. Give one of its rules "
            f"({', '.join(card.rules.axioms) or 'it has none'}), or a formula such as "
            f"`{card.classes[0]}(x)`."
        )
    known = predicates(card.classes, [*card.rules.definitions, *definitions])
    parsed = parse(formula, known, closed=False)
    _, prediction = predict(Path(data), Path(model), card)
    if not prediction.components:
        raise InputError("has no components, so there is nothing to ask about.", data)
    cases, free = instances(parsed, prediction.graphs), list(free_variables(parsed))
    truths, truth = _truth(cases, prediction.mean, card.train_ltn.p)

    relevant, true = applies(cases, prediction.output), holds(cases, prediction.output)
    shown = np.flatnonzero(relevant & true if free else ~true)
    shown = shown[np.argsort(-truths[shown] if free else truths[shown], kind="stable")]

    def component(index: int) -> Row:
        row, label = prediction.components[index], prediction.output.classes[index]
        return {"id": row["component_id"], "label": card.classes[label], "text": row["text"]}

    names = [prediction.components[start]["document_id"] for start in prediction.graphs.starts]
    examples = [
        {"document_id": names[cases.documents[i]], "truth": float(truths[i])}
        | {"components": {name: component(values[i]) for name, values in cases.scope.items()}}
        for i in shown
    ]
    before = None
    if any(rule.hard for rule in card.rules.axioms.values()):
        earlier = applies(cases, prediction.avg)
        before = int((earlier & holds(cases, prediction.avg)).sum()), int(earlier.sum())
    counts = int(relevant.sum()), int((relevant & true).sum())
    return Answer(formula, free, None if free else truth, *counts, before, examples)


def _truth(cases: Instances, mean: Probabilities, p: int) -> tuple[NDArray, float]:
    """The truth of each instance, and of `forall` over them."""
    import tensorflow as tf

    from tollens.arguments.learning.fuzzy import Fuzzy, p_mean

    classes, links = tf.constant(mean.classes.T[..., None]), tf.constant(mean.links[:, None])
    truths = evaluate(cases.body, cases.ground, Fuzzy.of_tables(classes, links, p=p)).tensor
    return np.asarray(truths[:, 0]), float(p_mean("forall", truths, tf.ones(len(truths)), p)[0])
