import numpy as np
import pytest
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.utils.estimator_checks import check_estimator

from sentilab.classifiers import head
from sentilab.classifiers.head import Head, fit_head, nudged
from sentilab.classifiers.hybrid_estimator import EncoderLogisticRegression

TRUTH = Head(np.outer(np.r_[1.0, np.zeros(19)], [-2, 2]), np.zeros(2))


def drawn(count, seed=0, classes=2):
    rng = np.random.default_rng(seed)
    vectors = rng.normal(size=(count, 20))
    cuts = np.linspace(-1, 1, classes + 1)[1:-1] * 1.5
    return vectors, np.searchsorted(cuts, vectors[:, 0] + rng.logistic(0, 0.25, count))


def accuracy(fitted):
    vectors, labels = drawn(4000, seed=99)
    return np.mean(fitted.logits(vectors).argmax(axis=1) == labels)


@pytest.mark.parametrize("classes", [2, 4])
def test_it_is_scikit_learns_regression_on_centred_vectors(classes, monkeypatch):
    monkeypatch.setattr(head, "BEND", 1.0)
    monkeypatch.setattr(head, "FROM_NOTHING", head.Prior(slopes=3, intercept=100))
    vectors, labels = drawn(300, classes=classes)
    centred = vectors - vectors.mean(axis=0)
    centred /= np.linalg.norm(centred, axis=1).mean()
    oracle = LogisticRegression(C=3 if classes == 2 else 3 / 2, tol=1e-8)
    ours = softmax(fit_head(7 * vectors + 3, labels, classes).logits(7 * vectors + 3), axis=1)
    assert np.allclose(ours, oracle.fit(centred, labels).predict_proba(centred), atol=0.005)


def test_ten_labels_keep_what_the_start_knows():
    vectors, labels = drawn(10)
    assert accuracy(fit_head(vectors, labels, 2, TRUTH)) > accuracy(TRUTH) - 0.02
    assert accuracy(fit_head(vectors, labels, 2)) < accuracy(TRUTH) - 0.1


def test_labels_overrule_a_wrong_start():
    vectors, labels = drawn(200)
    assert accuracy(fit_head(vectors, labels, 2, TRUTH @ -np.eye(2))) > 0.8


@pytest.mark.parametrize("picked", ["one class", "mistakes"])
def test_a_picked_batch_does_not_turn_a_head(picked):
    vectors, labels = drawn(400)
    wrong = TRUTH.logits(vectors).argmax(axis=1) != labels
    rows = labels == 0 if picked == "one class" else wrong
    offset = np.log(np.bincount(labels[rows], minlength=2) + 0.5)
    after = nudged(TRUTH, vectors[rows], labels[rows], offset, firmness=3)
    assert accuracy(after) > accuracy(TRUTH) - 0.01
    assert accuracy(fit_head(vectors[rows], labels[rows], 2, TRUTH)) < accuracy(TRUTH) - 0.02


def test_three_classes_stretch_to_other_scales():
    three = Head(np.zeros((1, 3)), np.array([1.0, 0, 5]))
    assert three.for_classes(2).bias.tolist() == [1, 5]
    assert three.for_classes(5).bias.tolist() == [1, -0.25, 0, 1.75, 5]


def test_the_estimator_follows_scikit_learn():
    check_estimator(EncoderLogisticRegression(), on_skip=None)
