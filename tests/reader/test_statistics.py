import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from tollens.reader.statistics import estimate, paired

PAIRS = st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=60)


@settings(max_examples=30)
@given(st.lists(st.booleans(), min_size=1, max_size=60))
def test_the_interval_is_wilsons(outcomes):
    low, high = stats.binomtest(sum(outcomes), len(outcomes)).proportion_ci(method="wilson")
    expected = {"value": 100 * np.mean(outcomes), "low": 100 * low, "high": 100 * high}
    assert estimate(outcomes) == pytest.approx(expected, abs=0.006)


@settings(max_examples=50)
@given(PAIRS)
def test_single_runs_get_mcnemars_exact_test(pairs):
    wins, losses = pairs.count((True, False)), pairs.count((False, True))
    found = paired(*zip(*pairs, strict=True))
    expected = stats.binomtest(wins, wins + losses).pvalue if wins + losses else 1
    assert (found["test"], found["p"]) == ("McNemar", pytest.approx(expected, rel=0.006))
    assert -100 <= found["low"] <= found["difference"] <= found["high"] <= 100


def test_means_over_seeds_get_the_paired_t_test():
    first, second = np.random.default_rng(0).integers(0, 4, (2, 80)) / 3
    expected, found = stats.ttest_rel(first, second), paired(first, second)
    assert (found["test"], found["p"]) == ("paired t", pytest.approx(expected.pvalue, rel=0.006))
    interval = 100 * np.array(expected.confidence_interval())
    assert [found["low"], found["high"]] == pytest.approx(interval, abs=0.006)
