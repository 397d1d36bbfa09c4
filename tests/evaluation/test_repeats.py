import numpy as np
import pytest
from evaluation.simulated_training import LUCKS, coverage
from scipy import stats

from sentilab.evaluation.estimates import Estimate, mean_of
from sentilab.evaluation.resampling import Bootstrap, Sample


def accuracy(right):
    """Of a model that is right or wrong on each review (column) in each repeat (row)."""
    repeats, reviews = np.indices(right.shape).reshape(2, -1)
    sample = Sample(Bootstrap(np.arange(right.shape[1]), 300, seed=0), reviews, repeats)
    counts = sample.counts(right.ravel().astype(int), 2)
    draws = counts[:, 1] / np.maximum(counts.sum(axis=1), 1)
    return sample.estimate(draws), sample.share_interval(draws, right.size)


@pytest.mark.parametrize("luck", LUCKS)
def test_intervals_cover_the_luck_of_training_once_there_are_repeats(luck):
    (single, *repeated), _ = coverage(luck, (1, 2, 5), experiments=50)
    assert single < 0.85 < min(repeated)


@pytest.mark.parametrize("share", [0.8, 1])
def test_repeats_that_are_all_alike_add_nothing(share):
    right = np.arange(200) < 200 * share
    once, again = accuracy(np.tile(right, (1, 1))), accuracy(np.tile(right, (5, 1)))
    assert again[1] == pytest.approx(once[1])


def test_where_only_the_seed_matters_the_interval_is_students():
    means = np.array([0.3, 0.5, 0.6, 0.8])
    estimate, _ = accuracy(np.arange(20_000) < 20_000 * means[:, None])
    expected = stats.t.interval(0.95, 3, means.mean(), stats.sem(means))
    assert estimate.interval() == pytest.approx(expected, abs=1e-3)


def test_a_mean_of_estimates_has_welchs_degrees_of_freedom():
    random = np.random.default_rng(0)
    a, b = random.normal(size=5), random.normal(1, 3, size=12)
    mean = mean_of([Estimate(x.mean(), stats.sem(x) ** 2, len(x) - 1) for x in (a, -b)])
    welch = stats.ttest_ind(a, b, equal_var=False)
    assert (mean.freedom, mean.p_nonzero()) == pytest.approx((welch.df, welch.pvalue))
