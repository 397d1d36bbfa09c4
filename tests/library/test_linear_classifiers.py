import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import diags
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import f1_score
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from sentilab import NBSVM, NgramVectorizer, PassiveAggressive, SentilabError, Winnow
from sentilab.classifiers.nbsvm import INTERCEPT_SQUARED, NbsvmOptions, fit_nbsvm, log_count_ratio
from sentilab.classifiers.thresholds import best_threshold
from sentilab.features.miner import mine
from sentilab.text.tokenizer import tokenize


@pytest.fixture(scope="module")
def rows(texts):
    return mine(tokenize(texts), 3, 5)[1]


@pytest.mark.parametrize("cap", [None, 0.001])
def test_pa_equals_scikit_learn(rows, labels, cap):
    oracle = SGDClassifier(
        loss="hinge",
        penalty=None,
        learning_rate="pa1",
        eta0=cap or 1e300,
        fit_intercept=False,
        shuffle=False,
        max_iter=10,
        tol=None,
    ).fit(rows.to_scipy(), labels)
    for given_as in rows, rows.to_scipy(), rows.to_scipy().toarray():
        ours = PassiveAggressive(C=cap, shuffle=False).fit(given_as, labels)
        assert ours.coef_ == pytest.approx(oracle.coef_, abs=1e-12)


@given(arrays(float, 5, elements=st.integers(-9, 9)).filter(np.any), st.booleans())
def test_a_pa_step_leaves_a_margin_of_at_least_one(row, label):
    pa = PassiveAggressive().partial_fit(np.eye(5), [True, False, True, False, False])
    margin = pa.partial_fit([row], [label]).decision_function([row])[0] * (1 if label else -1)
    assert margin >= 1 - 1e-12


def test_batches_equal_one_pass(rows, labels):
    matrix, online = rows.to_scipy(), PassiveAggressive()
    for part in np.array_split(np.arange(len(labels)), [1, 500]):
        online.partial_fit(matrix[part], labels[part], classes=[0, 1])
    whole = PassiveAggressive(passes=1, shuffle=False).fit(matrix, labels)
    assert np.array_equal(online.coef_, whole.coef_)
    with pytest.raises(SentilabError, match="among"):
        online.partial_fit(matrix[:1], [7])


def test_rows_sorted_by_label_train_as_well(rows, labels):
    matrix, order = rows.to_scipy(), np.argsort(labels[:1500])
    fitted = PassiveAggressive().fit(matrix[order], labels[order])
    assert f1_score(labels[1500:], fitted.predict(matrix[1500:]), pos_label=0) > 0.75


def test_winnow_worked_example():
    # |V| = 4, so the training threshold is 2.
    X = [
        [1, 0, 0, 0],  # positive, h = 1: promote  -> 2 1 1 1
        [1, 1, 1, 0],  # negative, h = 4: demote   -> 1 .5 .5 1
        [1, 0, 0, 1],  # positive, h = 2: on the threshold, no change
        [0, 1, 1, 0],  # negative, h = 1: right
        [0, 3, 0, 1],  # positive, h = 1.5: promote -> 1 1 .5 2
    ]
    winnow = Winnow(shuffle=False, test_threshold=1 / 4).fit(X, [1, 0, 1, 0, 1])
    assert winnow.coef_.tolist() == [[1, 1, 0.5, 2]]
    assert winnow.predict([[0, 0, 1, 0], [1, 0, 0, 0], [1, 0, 1, 0]]).tolist() == [0, 0, 1]


def test_winnow_chooses_a_threshold_that_suits_its_own_weights(rows, labels):
    train, test = rows.select(np.arange(1500)), rows.select(np.arange(1500, len(labels)))
    fixed, chosen = (
        Winnow(train_threshold=1 / 8, test_threshold=each, passes=3).fit(train, labels[:1500])
        for each in (1 / 128, "auto")
    )
    assert chosen.score(test, labels[1500:]) > fixed.score(test, labels[1500:]) + 0.08


def test_log_count_ratio_by_hand():
    # Both masses are 4 + 1, so each class gets alpha = 1.
    ratio = log_count_ratio(np.array([3, 1, 0]), np.array([0, 1, 3]), alpha=1)
    assert ratio == pytest.approx([np.log(4), 0, -np.log(4)])


@pytest.mark.parametrize("beta", [1.0, 0.25])
def test_nbsvm_equals_liblinear_on_explicit_features(texts, labels, beta):
    ours = NBSVM(order=2, min_df=2, beta=beta, tol=1e-6).fit(texts, labels)
    matrix = NgramVectorizer(order=2, min_df=2).fit_transform(texts)
    p, q = (matrix[labels == label].sum(axis=0).A1 for label in (1, 0))
    scaled = normalize(matrix @ diags(log_count_ratio(p, q, 2.0).astype(float)))
    oracle = LinearSVC(tol=1e-8, intercept_scaling=INTERCEPT_SQUARED**0.5).fit(scaled, labels)
    w = beta * oracle.coef_[0] + (1 - beta) * np.abs(oracle.coef_).mean()
    expected = scaled @ w + beta * oracle.intercept_
    assert ours.decision_function(texts) == pytest.approx(expected, abs=2e-3)


def test_fitting_some_rows_sees_nothing_of_the_others(texts, labels):
    tokens, train = tokenize(texts), np.arange(800)
    scores = []
    for mined in tokens, tokens[train]:
        ngrams, rows = mine(mined, 3, 2)
        fitted = fit_nbsvm(rows, labels[: len(mined)] == 1, train, 2, NbsvmOptions())
        scores.append(fitted.bias + ngrams.rows(tokens).dot(fitted.w))
    assert scores[0] == pytest.approx(scores[1], abs=1e-3)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 6)), min_size=2))
def test_the_best_threshold_beats_every_cut(pairs):
    positive, scores = map(np.array, zip(*pairs, strict=True))

    def f1(cut):
        return f1_score(positive, scores > cut, average="macro", labels=[False, True])

    found = f1(best_threshold(positive, scores))
    for cut in np.unique(scores)[:-1]:
        assert found >= f1(cut) - 1e-12
