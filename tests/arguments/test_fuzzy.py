"""The stacked ensemble beside plain `ltn`, one member at a time."""

import ltn
import numpy as np
import pytest
import tensorflow as tf
from ltn import fuzzy_ops

from tests.arguments.making import EQ_2, EQ_3, axiom, examples
from tollens.arguments.learning.corpus_range import CorpusRule
from tollens.arguments.learning.layers import Activation, initial_weights, unflatten
from tollens.arguments.learning.networks import PaperNetwork
from tollens.arguments.learning.objective import Objective, stack_padded
from tollens.arguments.settings import TrainLtn

pytestmark = pytest.mark.usefixtures("one_thread")

NETWORK = PaperNetwork(2, [10, 20, 10], 25)
DATA = examples([3, 1, 4, 2])
NESTED = "forall x: Evidence(x) | exists y: Link(y, x) & x != y"
RULES = [axiom(EQ_2), axiom(EQ_3, weight=2.0), axiom(NESTED)]

Not, And, Or, Implies = (
    ltn.Wrapper_Connective(getattr(fuzzy_ops, name)())
    for name in ("Not_Std", "And_Prod", "Or_ProbSum", "Implies_Reichenbach")
)
Exists = ltn.Wrapper_Quantifier(fuzzy_ops.Aggreg_pMean(p=2), "exists")


def stacked_weights(members=3):
    randoms = map(np.random.default_rng, range(members))
    return tf.stack([initial_weights(NETWORK.shapes, random) + 0.01 for random in randoms])


def plain_axioms(flat, *, same_document, aggregator=None):
    """One member's data axioms and rules. A term is an index, a document and a vector."""
    Forall = ltn.Wrapper_Quantifier(aggregator or fuzzy_ops.Aggreg_pMeanError(p=2), "forall")
    w = {name: value[0] for name, value in unflatten(NETWORK.shapes, flat[None]).items()}

    def network(name, *terms):
        x = tf.concat([term[:, 2:] for term in terms], axis=1)
        for depth in range(4):
            x = x @ tf.transpose(w[f"{name}{depth}.kernel"]) + w[f"{name}{depth}.bias"][:, 0]
            x = tf.nn.relu(x) if depth < 3 else tf.nn.softmax(x)
        return x

    def equal(terms, column):
        return tf.cast(terms[0][:, column] == terms[1][:, column], tf.float32)

    Evidence = ltn.Predicate(lambda term: network("comp", term)[:, 0])
    Claim = ltn.Predicate(lambda term: network("comp", term)[:, 1])
    Link = ltn.Predicate(lambda terms: network("link", *terms)[:, 0] * (1 - equal(terms, 0)))
    Equal, Together = (ltn.Predicate(lambda terms, i=i: equal(terms, i)) for i in (0, 1))

    graphs, gold = DATA.graphs, DATA.gold
    terms = np.c_[np.arange(len(graphs.document)), graphs.document, DATA.components]
    e, c = (ltn.Variable("c", terms[gold.classes == index]) for index in (0, 1))
    linked, unlinked = (
        ltn.diag(
            ltn.Variable("s", terms[graphs.source[rows]]),
            ltn.Variable("t", terms[graphs.target[rows]]),
        )
        for rows in (gold.links, ~gold.links)
    )
    x, y = ltn.Variable("x", terms), ltn.Variable("y", terms)
    mask = Together([x, y]) if same_document else None
    return [
        Forall(e, Evidence(e)),
        Forall(c, Claim(c)),
        Forall(linked, Link(linked)),
        Forall(unlinked, Not(Link(unlinked))),
        Forall([x, y], Implies(Link([x, y]), Not(Link([y, x]))), mask=mask),
        Forall([x, y], Implies(And(Link([x, y]), Claim(x)), Claim(y)), mask=mask),
        Forall(x, Or(Evidence(x), Exists(y, And(Link([y, x]), Not(Equal([x, y]))), mask=mask))),
    ]


@pytest.mark.filterwarnings("ignore:`Aggreg_LogProd`")
@pytest.mark.parametrize("aggregator", ["p_mean", "log_product"])
def test_each_member_has_plain_ltns_satisfaction_and_gradients(aggregator):
    objective = Objective(NETWORK, RULES, TrainLtn(aggregator=aggregator))
    # Stacking beside a larger batch pads this one, which must change nothing.
    batches = stack_padded([objective.batch(DATA), objective.batch(examples([5, 5, 5, 5, 5]))])
    batch, weights = tf.nest.map_structure(lambda x: x[0], batches), stacked_weights()
    with tf.GradientTape() as tape:
        tape.watch(weights)
        axioms = objective.axioms(weights, batch, Activation())
        losses = objective.loss(axioms, batch)
    gradients = tape.gradient(losses, weights)

    for member, own in enumerate(tf.unstack(weights)):
        with tf.GradientTape() as tape:
            tape.watch(own)
            if aggregator == "p_mean":
                plain = plain_axioms(own, same_document=True)
                Satisfaction = ltn.Wrapper_Formula_Aggregator(fuzzy_ops.Aggreg_pMeanError(p=2))
                loss = 1 - Satisfaction([*plain, plain[5]]).tensor  # a weight of 2 counts twice
            else:
                plain = plain_axioms(own, same_document=True, aggregator=fuzzy_ops.Aggreg_LogProd())
                loss = -sum(a.tensor for a in [*plain, plain[5]]) / len(DATA.components)
        np.testing.assert_allclose(axioms[:, member], [a.tensor for a in plain], rtol=1e-4)
        np.testing.assert_allclose(losses[member], loss, rtol=1e-4)
        gradient = tape.gradient(loss, own)
        assert np.abs(gradient).max() > 0.01
        np.testing.assert_allclose(gradients[member], gradient, rtol=1e-3, atol=1e-5)


@pytest.mark.parametrize("rule", [1, 2])
def test_the_papers_range_in_blocks_equals_plain_ltn_over_all_pairs(rule):
    objective = Objective(NETWORK, RULES, TrainLtn(variables_range="corpus", dropout=0.0))
    weights, randoms = stacked_weights(2), [np.random.default_rng(0)] * 2
    blocks = CorpusRule(objective, RULES[rule].formula, DATA.components).tangent(weights, randoms)
    for member, own in enumerate(tf.unstack(weights)):
        with tf.GradientTape() as tape:
            tape.watch(own)
            truth = plain_axioms(own, same_document=False)[4 + rule].tensor
        np.testing.assert_allclose(blocks.value[member], truth, rtol=1e-4)
        gradient = tape.gradient(truth, own)
        np.testing.assert_allclose(blocks.gradient[member], gradient, rtol=1e-3, atol=1e-5)
