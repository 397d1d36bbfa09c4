"""Fits any scikit-learn classifier, and gets real scores from it."""

from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.utils import get_tags

from sentilab.classifiers.base import BinaryClassifier
from sentilab.errors import SentilabError
from sentilab.experiment.components import build
from sentilab.experiment.fitting import Answers, Fitted, Options
from sentilab.kernels import Array

LARGEST_DENSE = 125_000_000  # numbers: a gigabyte


def fit_estimator(
    classifier: str, options: Options, seed: int, train: Any, labels: Array, test: Any
) -> Fitted:
    estimator = build(classifier, options, seed)
    train, test = _as_accepted(train, estimator), _as_accepted(test, estimator)
    width = train.shape[1] if len(getattr(train, "shape", ())) == 2 else None
    if width == 0:
        return Fitted(lambda: by_majority(labels, test.shape[0]), 0)
    fitted = fit_all(classifier, options, seed, train, labels)
    return Fitted(lambda: _answers(fitted, test), width or getattr(fitted[0], "n_ngrams_", None))


def fit_all(classifier: str, options: Options, seed: int, rows: Any, labels: Array) -> list[Any]:
    """One estimator or, if it knows only two classes of more, one for each against the rest."""
    targets = [labels]
    if labels.max() > 1 and not _is_multi_class(build(classifier, options, seed)):
        targets = [(labels == label).astype(int) for label in range(labels.max() + 1)]
    estimators = [build(classifier, options, seed) for _ in targets]
    for estimator, target in zip(estimators, targets, strict=True):
        estimator.fit(rows, target)
    return estimators


def scores_of(estimators: list[Any], rows: Any) -> Array:
    """As `Answers` has them, from what `fit_all` gave."""
    scores = [_scores(estimator, rows) for estimator in estimators]
    return np.column_stack(scores) if len(scores) > 1 else scores[0]


def by_majority(labels: Array, count: int) -> Answers:
    """All that is left to go by where there are no features."""
    shares = np.bincount(labels, minlength=2) / len(labels)
    return Answers.by_score(_centred(np.tile(shares, (count, 1))))


def _is_multi_class(estimator: Any) -> bool:
    tags = hasattr(estimator, "__sklearn_tags__") and get_tags(estimator).classifier_tags
    return not tags or tags.multi_class


def _as_accepted(rows: Any, estimator: Any) -> Any:
    if not issparse(rows) or not hasattr(estimator, "__sklearn_tags__"):
        return rows
    if get_tags(estimator).input_tags.sparse:
        return rows
    if rows.shape[0] * rows.shape[1] > LARGEST_DENSE:
        raise SentilabError(
            f"{type(estimator).__name__} needs dense rows, and {rows.shape[0]:,} × "
            f"{rows.shape[1]:,} are too many. Give it fewer features, or Doc2Vec's."
        )
    return rows.toarray()


def _answers(estimators: list[Any], rows: Any) -> Answers:
    """The `predict` of a `BinaryClassifier` would only score the rows again."""
    scores = scores_of(estimators, rows)
    if len(estimators) > 1 or isinstance(estimators[0], BinaryClassifier):
        return Answers.by_score(scores)
    return Answers(scores, np.asarray(estimators[0].predict(rows), int))


def _scores(estimator: Any, rows: Any) -> Array:
    if hasattr(estimator, "decision_function"):
        return np.asarray(estimator.decision_function(rows), float)
    if hasattr(estimator, "predict_joint_log_proba"):  # naive Bayes' probabilities round to 0 or 1
        joint = estimator.predict_joint_log_proba(rows)
        return joint[:, 1] - joint[:, 0] if joint.shape[1] == 2 else joint
    if hasattr(estimator, "predict_proba"):
        return _centred(np.asarray(estimator.predict_proba(rows), float))
    return np.asarray(estimator.predict(rows), float) - 0.5


def _centred(probabilities: Array) -> Array:
    return probabilities[:, 1] - 0.5 if probabilities.shape[1] == 2 else probabilities
