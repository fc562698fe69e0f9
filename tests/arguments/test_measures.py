import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from tests.arguments.making import CLASSES, EQ_2, EQ_3, rows
from tollens.arguments.evaluation.measures import (
    Gold,
    Tally,
    alpha,
    alpha_counts,
    match_spans,
    ratio,
    tallies,
    violations,
)
from tollens.arguments.evaluation.predictions import combine
from tollens.arguments.evaluation.scores import TEST_MEAN, as_metrics, resample, score_rows
from tollens.arguments.graphs import Labelling, Probabilities
from tollens.arguments.settings import Measure, Rule, Rules, TrainLtn
from tollens.arguments.stored import Card
from tollens.arguments.theory import read_axioms
from tollens.corpora.settings import Scheme

RULES = Rules(axioms={"eq2": Rule(formula=EQ_2), "eq3": Rule(formula=EQ_3)})


def predicted(components, claim, links, hard=()):
    """From each member's probabilities."""
    card = Card(
        network="paper",
        component_features=1,
        pair_features=0,
        scheme=Scheme(),
        rules=RULES.hardened(hard),
        train_ltn=TrainLtn(),
    )
    claim = np.array(claim, float)
    members = Probabilities(np.stack([1 - claim, claim], axis=-1), np.array(links, float))
    return combine(components, members, card)


def scores(marked, classes, links, found=None):
    documents = list({row["document_id"]: row for row in marked.components}.values())
    truth = Labelling(np.array(classes), np.array(links, bool))
    gold = Gold(documents, marked.components, truth, CLASSES)
    counted = tallies(gold, marked, found or marked, read_axioms(RULES, CLASSES))
    table = score_rows(resample(documents, counted, Measure(resamples=5)), None)
    return {(row["labelling"], row["measure"]): row["value"] for row in table}


def test_alpha_matches_krippendorffs_worked_example():
    # Four observers and twelve units, from "Computing Krippendorff's Alpha-Reliability" (2011).
    observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    units = zip(*observers, strict=True)
    votes = np.array([[unit.count(value) for value in "12345"] for unit in units])
    assert alpha(alpha_counts(votes).sum(axis=0)) == pytest.approx(0.743, abs=0.0005)


@settings(max_examples=15)
@given(st.lists(st.integers(2, 5), min_size=1, max_size=4), st.integers(0, 99))
def test_f1_is_scikit_learns(sizes, seed):
    random, pairs = np.random.default_rng(seed), sum(n * (n - 1) for n in sizes)
    classes, links = random.integers(2, size=sum(sizes)), random.random(pairs) < 0.5
    links[0] = True
    prediction = predicted(rows(sizes), random.random((3, sum(sizes))), random.random((3, pairs)))
    figures = scores(prediction, classes, links)
    for name, labelling in prediction.labellings.items():
        macro = 100 * f1_score(classes, labelling.classes, average="macro")
        assert figures[name, "component_f1"] == pytest.approx(macro, abs=0.01)
        link = 100 * f1_score(links, labelling.links)
        assert figures[name, "link_f1"] == pytest.approx(link, abs=0.01)


def test_a_majority_can_overrule_the_mean_and_the_mean_settles_a_tie():
    votes = np.array([[0.6, 0.6, 0.6, 0.0], [0.9, 0.9, 0.4, 0.4], [0.6, 0.6, 0.1, 0.1]]).T
    prediction = predicted(rows([3]), votes, np.tile(votes, 2))
    assert prediction.maj.classes.tolist() == prediction.maj.links[:3].tolist() == [1, 1, 0]
    assert prediction.avg.classes.tolist() == prediction.avg.links[:3].tolist() == [0, 1, 0]


def test_compliance_before_and_after_decoding():
    # T1 and T2 link to each other, and T3 to T1. Nothing is a claim.
    prediction = predicted(rows([3]), [[0, 0, 0]], [[0.9, 0, 0.8, 0, 0.9, 0]], hard=["eq2"])
    figures = scores(prediction, [0, 0, 0], [0] * 6)
    assert figures["avg", "compliance_eq2"] == 33.33
    assert figures["output", "compliance_eq2"] == 100
    assert figures["avg", "compliance_eq3"] is None
    broken = violations(prediction, prediction.output, read_axioms(RULES, CLASSES))
    assert [(row["labelling"], row["component_ids"]) for row in broken] == [
        (name, ids) for name in ("maj", "avg") for ids in (["T1", "T2"], ["T2", "T1"])
    ]


def test_end_to_end_scores_count_missed_and_spurious_sentences():
    gold = rows([3])
    marked = predicted(gold, [[0, 0, 1]], [[0, 1, 0, 1, 0, 0]])
    sentences = [gold[0], gold[1] | {"end": 13}, gold[2] | {"start": 22}]
    assert match_spans(sentences, gold).tolist() == [0, -1, 2]
    found = predicted(sentences, [[0, 0, 1]], [[0, 1, 0, 1, 0, 0]])
    figures = scores(marked, [0, 0, 1], [0, 1, 0, 1, 0, 0], found)
    assert figures["output", "link_f1"] == 100
    names = ("span_f1", "component_f1", "link_f1")
    assert [figures["end_to_end", name] for name in names] == [66.67, 75, 50]


def test_intervals_are_over_documents_and_gains_are_paired():
    documents = rows([1] * 100)

    def samples(right):
        # Fifty items a document, all right or all wrong: only documents are independent.
        counts = np.c_[np.repeat(right, 50), np.ones(5000)]
        tally = Tally(np.repeat(np.arange(100), 50), counts, ratio)
        return resample(documents, [(("avg", "share"), tally)], Measure())

    (row,) = score_rows(samples(np.arange(100) < 50), ("b", samples(np.arange(100) < 45)))
    assert (row["value"], row["gain"]) == (50, 5)
    assert (row["low"], row["high"]) == pytest.approx((40, 60), abs=1.1)
    assert 0 < row["gain_low"] < 5 < row["gain_high"] <= 10


@pytest.mark.parametrize("tests", [["glaucoma"], [TEST_MEAN, "test", "mixed"]])
def test_the_metrics_are_the_headline_figures(tests):
    table = [
        {"split": split, "labelling": labelling, "measure": measure, "value": (split, labelling)}
        for split in ("val", *tests)
        for labelling in ("avg", "output", "end_to_end")
        for measure in ("link_f1", "link_recall", "compliance_eq2")
    ]
    assert as_metrics(table) == {
        name: {"link_f1": (split, "output"), "compliance_eq2": (split, "avg")}
        for name, split in (("val", "val"), ("test", tests[0]))
    }
