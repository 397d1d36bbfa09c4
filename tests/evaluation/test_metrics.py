import numpy as np
import pytest
from sklearn import metrics as oracle

from sentilab.evaluation import metrics


@pytest.mark.parametrize("classes", [2, 3, 5])
@pytest.mark.parametrize("called", [1, 2, 5])
def test_every_score_agrees_with_scikit_learn(classes, called):
    random = np.random.default_rng(classes)
    labels = random.integers(classes, size=200)
    predicted = np.clip(labels + random.integers(-1, 2, 200), 0, min(called, classes) - 1)
    matrix = metrics.confusion(labels, predicted, classes)
    assert np.array_equal(matrix, oracle.confusion_matrix(labels, predicted))
    by_class = oracle.precision_recall_fscore_support(labels, predicted, zero_division=0)
    ours = [metrics.precision, metrics.recall, metrics.f1, metrics.support]
    for score, expected in zip(ours, by_class, strict=True):
        assert score(matrix) == pytest.approx(expected)
    expected = {
        metrics.accuracy: oracle.accuracy_score(labels, predicted),
        metrics.balanced_accuracy: oracle.balanced_accuracy_score(labels, predicted),
        metrics.macro_f1: oracle.f1_score(labels, predicted, average="macro"),
        metrics.mean_error: oracle.mean_absolute_error(labels, predicted),
        metrics.kappa: oracle.cohen_kappa_score(labels, predicted, weights="quadratic"),
    }
    for score, value in expected.items():
        assert score(matrix) == pytest.approx(value)
        assert score(np.broadcast_to(matrix, (4, 3, classes, classes))) == pytest.approx(
            np.full((4, 3), value)
        )
    overall = oracle.f1_score(labels, predicted, average="weighted")
    assert metrics.weighted(metrics.f1(matrix), matrix) == pytest.approx(overall)


def test_a_ratio_of_nothing_is_zero():
    nothing = metrics.confusion([], [], 3)
    for score in (metrics.accuracy, metrics.macro_f1, metrics.mean_error, metrics.kappa):
        assert score(nothing) == 0


def test_each_threshold_gets_the_matrix_of_cutting_there():
    random = np.random.default_rng(0)
    positive, scores = random.random(60) < 0.3, random.integers(8, size=60)
    thresholds, matrices = metrics.confusion_by_threshold(positive, scores)
    assert thresholds.tolist() == [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5]
    for threshold, matrix in zip(thresholds, matrices, strict=True):
        assert np.array_equal(matrix, metrics.confusion(positive, scores > threshold))
    assert metrics.confusion_by_threshold([True, False], [1.0, 1.0])[1].shape == (0, 2, 2)
