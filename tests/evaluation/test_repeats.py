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


def test_one_more_run_gets_the_prediction_interval():
    means = np.array([0.48, 0.49, 0.5, 0.51, 0.52])
    repeats, reviews = np.indices((5, 40_000)).reshape(2, -1)
    sample = Sample(Bootstrap(np.arange(40_000), 100, seed=0), reviews, repeats)
    counts = sample.counts((reviews < 40_000 * means[repeats]).astype(int), 2)
    expected = stats.t.interval(0.95, 4, 0.5, means.std(ddof=1) * np.sqrt(1 + 1 / 5))
    found = sample.single_run_interval(counts[:, 1] / counts.sum(axis=1), len(reviews))
    assert found == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("repeats", [2, 3, 5])
@pytest.mark.parametrize("seed_error", [0.1, 1, 3, 30])
def test_the_level_holds_however_much_the_seed_matters(repeats, seed_error):
    random, spare = np.random.default_rng(0), repeats - 1
    values = random.normal(0, np.hypot(1, seed_error), 2000)
    seen = seed_error * np.sqrt(random.chisquare(spare, 2000) / spare)
    intervals = [
        Estimate(value, [(1, 1000), (error, spare)]).interval()
        for value, error in zip(values, seen, strict=True)
    ]
    assert np.mean([low < 0 < high for low, high in intervals]) > 0.94


def test_p_values_agree_with_the_interval():
    estimate = Estimate(0.3, [(0.02, 150), (0.01, 2)])
    low, high = estimate.interval()
    found = estimate.p_above(low), estimate.p_below(high), estimate.p_above(high)
    assert found == pytest.approx((0.025, 0.025, 0.975))
    assert estimate.p_above(0.3) == 0.5


def test_sources_with_equal_freedom_give_students_test():
    mean = mean_of([Estimate(4, [(0.6, 7)]), Estimate(2, [(0.8, 7)])])
    assert (mean.value, mean.p_nonzero()) == pytest.approx((3, 2 * stats.t.sf(3 / 0.5, 7)))
