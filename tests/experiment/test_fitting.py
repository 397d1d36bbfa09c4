import numpy as np
import pytest
from scipy.stats import rankdata
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import BernoulliNB
from sklearn.preprocessing import StandardScaler

from sentilab import PassiveAggressive, RoundedRegression
from sentilab.experiment.estimators import fit_estimator
from sentilab.experiment.fitting import Answers, Fitted, choose, fit_and_predict
from sentilab.experiment.folds import Fold
from sentilab.experiment.stacking import stack

LOGREG = "sklearn.linear_model.LogisticRegression"


def problem(classes=2):
    return make_classification(300, n_informative=6, n_classes=classes, random_state=0)


def test_the_best_setting_on_validation_rows_is_refitted_and_every_score_is_kept():
    X, y = problem()
    fold = Fold(0, np.arange(200), np.arange(200, 300), y[:200], np.arange(200))
    inner = fold.inner(0.3, seed=0)

    def fit(part, options):
        return fit_estimator(LOGREG, options, 0, X[part.train], part.labels, X[part.test])

    choice = choose(fit, inner, y[inner.test], {}, {"C": [1e-6, 1.0]})
    for options, score in choice.tried:
        predicted = LogisticRegression(**options).fit(X[inner.train], inner.labels).predict(X)
        assert score == pytest.approx(
            f1_score(y[inner.test], predicted[inner.test], average="macro")
        )
    result = fit_and_predict(fit, fold, {}, choice)
    assert result.chosen == {"C": 1.0}
    expected = LogisticRegression().fit(X[:200], y[:200]).decision_function(X[200:])
    assert result.answers.scores == pytest.approx(expected)


def test_the_first_of_equal_settings_wins_and_its_threshold_parts_the_classes():
    inner = Fold(0, np.arange(2), np.arange(2, 6), np.array([0, 1]), np.arange(2))
    fitted = Fitted(lambda: Answers.by_score(np.array([1.0, 2, 4, 5])))
    choice = choose(lambda *_: fitted, inner, np.array([0, 0, 1, 1]), {}, {"a": [7, 8]})
    assert (choice.settings, choice.threshold) == ({"a": 7}, 3)


def test_naive_bayes_keeps_real_scores_where_its_probabilities_are_0_or_1():
    labels = np.arange(100) % 2
    X = np.random.default_rng(0).random((100, 2000)) < 0.3 + 0.4 * labels[:, None]
    scores = fit_estimator("sklearn.naive_bayes.BernoulliNB", {}, 0, X, labels, X).answer().scores
    assert set(BernoulliNB().fit(X, labels).predict_proba(X)[:, 1].round(9)) == {0, 1}
    assert len(set(rankdata(scores))) == 100
    assert np.array_equal(scores > 0, labels)


def test_a_two_class_classifier_learns_more_one_against_all():
    X, y = problem(classes=4)
    answers = fit_estimator("sentilab.PassiveAggressive", {}, 0, X, y, X).answer()
    oracle = OneVsRestClassifier(PassiveAggressive()).fit(X, y)
    assert answers.scores == pytest.approx(oracle.decision_function(X))
    assert np.array_equal(answers.predicted, oracle.predict(X))


@pytest.mark.parametrize(("labels", "larger"), [([0, 1, 1], 1), ([0, 0, 1], 0), ([0, 1, 2, 2], 2)])
def test_without_features_the_majority_answers(labels, larger):
    rows = np.empty((len(labels), 0))
    fitted = fit_estimator(LOGREG, {}, 0, rows, np.array(labels), rows[:2])
    assert fitted.answer().predicted.tolist() == [larger] * 2


def test_a_stack_leans_on_the_member_that_knows():
    rng = np.random.default_rng(0)
    truth = rng.integers(2, size=400)
    members = [100 * rng.normal(size=400), truth + 0.5 * rng.normal(size=400)]
    answers, weights = stack([m[:200] for m in members], truth[:200], [m[200:] for m in members])
    scaler = StandardScaler().fit(np.transpose(members)[:200])
    scaled = scaler.transform(np.transpose(members))
    expected = LogisticRegression().fit(scaled[:200], truth[:200]).decision_function(scaled[200:])
    assert answers.scores == pytest.approx(expected)
    assert weights[1] > 5 * abs(weights[0])


def test_regression_rounds_to_a_rating_that_lies_between():
    X = np.repeat([[1, 0, 0], [0, 1, 0], [0, 0, 1]], 30, axis=0)
    fitted = RoundedRegression().fit(X, np.repeat([1, 5, 3], 30))
    assert fitted.predict([[1, 0, 0], [0, 2, 0], [1, 1, 0]]).tolist() == [1, 5, 3]


def test_a_study_takes_the_median_rating_as_the_estimator_does():
    texts = ["it divides people"] * 90 + ["plain", "fine", "good"] * 10
    stars = np.array([0] * 40 + [2] * 20 + [4] * 30 + [1, 2, 3] * 10)
    answers = fit_estimator("sentilab.OrdinalNBSVM", {}, 0, texts, stars, texts[:1]).answer()
    assert (answers.scores.argmax(), answers.predicted.item()) == (0, 2)
