import numpy as np
import pytest
from sklearn.calibration import _sigmoid_calibration
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from sentilab import NBSVM, SentilabError
from sentilab.classifiers.calibration import Belief, regress, softmax
from sentilab.classifiers.nbsvm_estimator import OrdinalNBSVM
from sentilab.classifiers.ordinal import Thresholds, verdicts
from sentilab.corpora.sample import generate
from sentilab.features.rows import BinaryRows


def drawn(count, classes):
    rng = np.random.default_rng(0)
    signals = np.column_stack([rng.normal(size=(count, 2)), np.ones(count)])
    p = softmax(signals @ rng.normal(size=(3, classes)))
    return signals, (rng.random((count, 1)) > p.cumsum(axis=1)).sum(axis=1)


def flat(classes):
    return Belief(np.zeros((3, classes)), np.full(3, 1e-6))


def test_two_classes_are_platts_method():
    signals, labels = drawn(300, 2)
    vague = Belief(np.zeros((2, 2)), np.full(2, 1e-6))
    weights = regress(signals[:, 1:], labels, np.zeros(2), vague)
    expected = _sigmoid_calibration(signals[:, 1], labels)
    assert weights[:, 0] - weights[:, 1] == pytest.approx(expected, abs=1e-3)


def test_more_classes_are_multinomial_regression():
    signals, labels = drawn(20_000, 4)
    expected = LogisticRegression(C=1e6, tol=1e-8).fit(signals, labels).predict_proba(signals)
    found = softmax(signals @ regress(signals, labels, np.zeros(4), flat(4)))
    assert found == pytest.approx(expected, abs=5e-3)


def test_signals_by_hand():
    # Two n-grams with w = 1, 2 and r = 3, -4, so ‖r‖ = 5 and g = 25 / (25 + 75) · 4 / 13.
    thresholds = Thresholds(np.array([[[1, 3]], [[2, -4]], [[0, 0]]], np.float32), np.array([75.0]))
    rows = BinaryRows(np.array([0, 3, 3]), np.arange(3, dtype=np.int32), 3)
    signals, known = thresholds.signals(rows)
    assert signals[0] == pytest.approx([1 / 13 * 3 / 5, 1 / 13, 12 / 13 * -1 / 2**0.5])
    assert (signals[1].tolist(), known.tolist()) == ([0, 0, 0], [2, 0])


def test_stars_get_the_median_and_three_classes_the_mode():
    assert verdicts(np.array([[0.4, 0.0, 0.15, 0.1, 0.35]])).tolist() == [2]
    assert verdicts(np.array([[0.4, 0.25, 0.35]])).tolist() == [0]


def test_the_ordinal_estimator_beats_the_base_rates():
    reviews = generate(1500, seed=4).reviews
    texts, stars = [r.text for r in reviews], np.array([r.stars for r in reviews])
    model, truth = OrdinalNBSVM().fit(texts[:1000], stars[:1000]), stars[1000:]
    shares = np.unique(truth, return_counts=True)[1] / len(truth)
    assert log_loss(truth, model.predict_proba(texts[1000:])) < -0.8 * shares @ np.log(shares)
    assert np.abs(model.predict(texts[1000:]) - truth).mean() < 0.7


def test_probabilities_agree_with_nbsvms_scores_and_change_none(texts, labels):
    model, plain = (
        NBSVM(probability=each).fit(texts[:800], labels[:800]) for each in (True, False)
    )
    test, p = texts[800:], model.predict_proba(texts[800:])
    assert np.array_equal(model.decision_function(test), plain.decision_function(test))
    assert np.array_equal(p.argmax(axis=1), model.predict(test))
    assert p.max(axis=1).mean() == pytest.approx(model.score(test, labels[800:]), abs=0.03)
    with pytest.raises(SentilabError, match="probability=True"):
        plain.predict_proba(test)


@pytest.mark.parametrize("kind", [NBSVM, OrdinalNBSVM])
@pytest.mark.parametrize("option", [{"C": -1}, {"beta": 2}, {"order": 0}, {"min_df": 0.5}])
def test_a_wrong_option_is_named(kind, option):
    with pytest.raises(SentilabError, match=next(iter(option))):
        kind(**option).fit(["good", "bad"], [1, 0])


@pytest.mark.parametrize("kind", [NBSVM, OrdinalNBSVM])
def test_one_review_of_each_class_is_enough(kind):
    assert kind().fit(["good", "bad"], [1, 0]).predict_proba(["good", "bad"]).shape == (2, 2)
