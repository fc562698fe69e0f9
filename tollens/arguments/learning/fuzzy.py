"""Truth in Real Logic, by `ltn`'s predicates, connectives and quantifiers.

Every formula has one extra free variable, `member`, so that one evaluation serves the ensemble.
"""

import warnings
from collections.abc import Callable

import ltn
import tensorflow as tf
from ltn import fuzzy_ops
from ltn.core import Formula, Term

CONNECTIVES = {
    "not": ltn.Wrapper_Connective(fuzzy_ops.Not_Std()),
    "and": ltn.Wrapper_Connective(fuzzy_ops.And_Prod()),
    "or": ltn.Wrapper_Connective(fuzzy_ops.Or_ProbSum()),
    "implies": ltn.Wrapper_Connective(fuzzy_ops.Implies_Reichenbach()),
}

# Indices [n] to each member's truth values [n, members].
Lookup = Callable[[tf.Tensor], tf.Tensor]


def p_mean(kind: str, truths: tf.Tensor, weights: tf.Tensor, p: int) -> tf.Tensor:
    """`ltn`'s aggregator for `kind`, from [..., n, members] with weights [..., n].

    Scaling a term by the p-th root of its weight turns the plain mean into a weighted one. That
    stands in for `ltn`'s masks, whose ragged tensors XLA can't compile.
    """
    weights = tf.cast(weights, tf.float32)[..., None]
    share = tf.reduce_mean(weights, axis=-2, keepdims=True)
    scale = tf.where(share > 0, tf.math.divide_no_nan(weights, share), 1.0) ** (1 / p)
    if kind == "forall":
        terms = 1 - (1 - fuzzy_ops.not_ones(truths)) * scale
        truth = fuzzy_ops.Aggreg_pMeanError(p, stable=False)(terms, axis=-2)
    else:
        truth = fuzzy_ops.Aggreg_pMean(p, stable=False)(
            fuzzy_ops.not_zeros(truths) * scale, axis=-2
        )
    return tf.where(share[..., 0, :] > 0, truth, float(kind == "forall"))


def log_product(truths: tf.Tensor, mask: tf.Tensor) -> tf.Tensor:
    """`ltn`'s logarithm of a product, from [n, members] with mask [n]."""
    with warnings.catch_warnings(action="ignore"):  # that a logarithm is no truth value
        aggregate = fuzzy_ops.Aggreg_LogProd()
    return aggregate(tf.where(mask[:, None], truths, 1.0), axis=0)


def quantified(
    kind: str, variable: str, body: Formula, aggregate: Callable[[tf.Tensor], tf.Tensor]
) -> tf.Tensor:
    """`variable` is the body's last before `member`. `ltn` reads only its name."""
    quantifier = ltn.Wrapper_Quantifier(lambda xs, axis: aggregate(xs), kind)
    return quantifier(ltn.Variable(variable, [0.0]), body).tensor


class Fuzzy:
    """The semantics for `grounding.evaluate`."""

    def __init__(
        self, has_class: Callable[[int], Lookup], link: Lookup, *, members: int, p: int
    ) -> None:
        self._has_class, self._link, self._members, self._p = has_class, link, members, p

    @classmethod
    def of_tables(cls, classes: tf.Tensor, links: tf.Tensor, *, p: int) -> Fuzzy:
        """From the truth of classes [classes, components, members] and links [pairs, members]."""
        slots = tf.pad(links, [[1, 0], [0, 0]])
        return cls(
            lambda index: lambda components: tf.gather(classes[index], components),
            lambda indices: tf.gather(slots, indices),
            members=classes.shape[-1],
            p=p,
        )

    def everywhere(self, truths: tf.Tensor) -> Formula:
        """A network's output [items, members], as a predicate over all those items."""
        return self._apply(lambda _: truths, tf.range(truths.shape[0]))

    def has_class(self, index: int, components: tf.Tensor) -> Formula:
        return self._apply(self._has_class(index), components)

    def link(self, slots: tf.Tensor) -> Formula:
        return self._apply(self._link, slots)

    def constant(self, truth: tf.Tensor) -> Formula:
        return self._apply(
            lambda t: tf.tile(tf.cast(t, tf.float32)[:, None], [1, self._members]), truth
        )

    def connect(self, kind: str, *operands: Formula) -> Formula:
        return CONNECTIVES[kind](*operands)

    def quantify(self, kind: str, body: Formula, mask: tf.Tensor, rows: tf.Tensor) -> Formula:
        table = quantified(kind, "column", body, lambda xs: p_mean(kind, xs, mask, self._p))
        return self._apply(lambda indices: tf.gather(table, indices), rows)

    def _apply(self, lookup: Lookup, indices: tf.Tensor) -> Formula:
        # ltn repeats each index for every member, and a lookup answers for all of them at once.
        predicate = ltn.Predicate(lambda terms: lookup(terms[0][:: self._members, 0]))
        term = Term(tf.expand_dims(indices, -1), ["row", "column"][: len(indices.shape)])
        return predicate([term, ltn.Variable("member", [*range(self._members)])])
