import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.metrics import accuracy_score, precision_recall_fscore_support
from statsmodels.api import OLS
from statsmodels.stats.proportion import proportion_confint

from sentilab.errors import SentilabError
from sentilab.evaluation.outcomes import EvaluationSet, lead
from sentilab.evaluation.papers import METRICS
from sentilab.evaluation.resampling import MOST_UNITS
from sentilab.evaluation.scores import star_rows


def tried(labels, *predictions, groups=None, stars=np.nan, resamples=300):
    ids = np.arange(len(labels))
    groups = ids if groups is None else groups
    split = pd.DataFrame({"id": ids, "label": labels, "stars": stars, "group": groups, "fold": 0})
    tested = EvaluationSet([split], 2, resamples, seed=0)
    frames = [pd.DataFrame({"id": ids, "repeat": 0, "predicted": each}) for each in predictions]
    return tested, *(tested.outcome("model", frame, None) for frame in frames)


def estimates(labels, predicted, **options):
    return tried(labels, predicted, **options)[1].columns(*METRICS)


def clustered(random, groups):
    """Products of unequal size, on each of which each of two models has its own luck."""
    group = np.repeat(np.arange(groups), random.integers(5, 60, groups))
    labels = (random.random(len(group)) < 0.7).astype(int)
    chances = [expit(skill + random.normal(size=groups))[group] for skill in (1.8, 1.4)]
    return group, labels, *(labels ^ (random.random(len(group)) > chance) for chance in chances)


@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 1), st.integers(0, 7)), min_size=1))
def test_scores_match_scikit_learn_and_lie_in_intervals_of_some_width(rows):
    labels, predicted, groups = np.array(rows).T
    found = estimates(labels, predicted, groups=groups, resamples=30)
    expected = {"accuracy": accuracy_score(labels, predicted)}
    for end, classes in (("_pos", [1]), ("_neg", [0]), ("", [0, 1])):
        scores = precision_recall_fscore_support(
            labels,
            predicted,
            labels=classes,
            average="macro" if end else "weighted",
            zero_division=0,
        )
        expected |= {
            m + end: s for m, s in zip(("precision", "recall", "f1"), scores, strict=False)
        }
    for name, value in expected.items():
        assert found[name] == pytest.approx(value)
        assert 0 <= found[f"{name}_low"] <= found[name] <= found[f"{name}_high"] <= 1
        assert found[f"{name}_low"] < found[f"{name}_high"]


@pytest.mark.parametrize("right", [0, 900, 1000])
def test_independent_reviews_get_wilsons_interval(right):
    found = estimates(np.ones(1000, int), np.arange(1000) < right, resamples=2000)
    expected = proportion_confint(right, 1000, method="wilson")
    assert (found["accuracy_low"], found["accuracy_high"]) == pytest.approx(expected, abs=5e-4)


@pytest.mark.parametrize("groups", [300, 3 * MOST_UNITS])
def test_the_error_of_a_difference_is_the_cluster_robust_one(groups):
    group, labels, first, second = clustered(np.random.default_rng(1), groups)
    tested, a, b = tried(labels, first, second, groups=group, resamples=2000)
    gaps = a.correct().astype(float) - b.correct()
    fit = OLS(gaps, np.ones(len(gaps))).fit(cov_type="cluster", cov_kwds={"groups": group})
    difference = lead([a], [b], "accuracy")
    assert difference.value == pytest.approx(fit.params[0])
    assert difference.error == pytest.approx(fit.bse[0], rel=0.06)
    assert tested.bootstrap.weights.shape[1] <= MOST_UNITS


@pytest.mark.parametrize("groups", [6, 40])
def test_intervals_cover_the_truth_95_times_in_100(groups):
    random = np.random.default_rng(groups)
    _, labels, first, second = clustered(random, 40_000)
    truth = {
        "accuracy": np.mean(first == labels),
        "f1_neg": precision_recall_fscore_support(labels, first)[2][0],
        "gain": np.mean(first == labels) - np.mean(second == labels),
    }
    covered = []
    for _ in range(250):
        group, labels, first, second = clustered(random, groups)
        _, a, b = tried(labels, first, second, groups=group, resamples=100)
        found = a.columns("accuracy", "f1_neg")
        found["gain_low"], found["gain_high"] = lead([a], [b], "accuracy").interval()
        covered.append([found[f"{k}_low"] <= v <= found[f"{k}_high"] for k, v in truth.items()])
    assert np.mean(covered, axis=0) == pytest.approx(0.955, abs=0.035)


def test_too_few_groups_are_resampled_by_review():
    labels, predicted = np.ones(200, int), np.arange(200) % 5 > 0
    assert estimates(labels, predicted, groups=np.arange(200) % 2) == estimates(labels, predicted)


def test_agreement_on_few_reviews_does_not_prove_two_models_equal():
    _, a, b = tried([0, 1] * 15, [0, 1] * 15, [0, 1] * 15)
    difference = lead([a], [b], "accuracy")
    assert difference.p_nonzero() == 1
    assert difference.p_below(0.01) > 0.25


def test_accuracy_by_star_leaves_out_unrated_reviews():
    stars = [2, 2, 2, 2, 4.1, 3.9, np.nan, np.nan]
    _, model = tried([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 1, 0, 1, 1], stars=stars)
    rows = [(row["stars"], row["n_test"], row["accuracy"]) for row in star_rows(model)]
    assert rows == [(2, 4, 0.75), (4, 2, 0.5)]


@pytest.mark.parametrize("ids", [[], [0, 1], [0, 1, 1], [0, 1, 5], [0, 1, 2, 3]])
def test_predictions_for_other_reviews_are_refused(ids):
    (tested,) = tried([0, 1, 1])
    with pytest.raises(SentilabError, match="predictions of knn"):
        tested.outcome("knn", pd.DataFrame({"id": ids, "repeat": 0, "predicted": 1}), None)
