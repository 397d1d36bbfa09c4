"""Trains a model, and measures it on reviews that it has not seen."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from sentilab.corpora.splits import hold_out, into_folds
from sentilab.errors import SentilabError
from sentilab.kernels import Array, in_threads
from sentilab.models import CLASSIFIERS
from sentilab.models.calibration import calibrate_and_check
from sentilab.models.labelled import Labelled, Reviews, read_labelled
from sentilab.models.learners import learner
from sentilab.models.model import Model

FEWEST_OF_A_CLASS = 5
ENOUGH_FOR_ONE_HOLD_OUT = 1500
TOO_LARGE_TO_FIT_TWICE_AT_ONCE = 100_000_000  # tokens


def train(
    reviews: Reviews, labels: Iterable[Any] | None = None, *, classifier: str = "nbsvm", **how: Any
) -> Model:
    """Train on a file of reviews, or on texts and their labels.

    For a file, `text`, `title`, `label` and `group` name columns that are not evident. For texts,
    `groups` gives each one's product. `positive`, `negative` and `scale` say how to read labels.
    """
    if classifier not in CLASSIFIERS:
        raise SentilabError(
            f"No classifier is called {classifier!r}: try {', '.join(CLASSIFIERS)}."
        )
    return fit(read_labelled(reviews, labels, **how), classifier)


def fit(data: Labelled, classifier: str) -> Model:
    """Held-out scores give the calibration and the error rates. The model itself sees all rows."""
    positives, negatives = int(data.positive.sum()), int((~data.positive).sum())
    if min(positives, negatives) < FEWEST_OF_A_CLASS:
        raise SentilabError(
            f"Training needs at least {FEWEST_OF_A_CLASS} different reviews of each class, but "
            f"there are {positives:,} positive and {negatives:,} negative."
        )
    if not len(data.tokens.ids):
        raise SentilabError("The reviews hold no words to learn from.")
    learn = learner(classifier, data.tokens, data.positive)
    tests = _held_out(data)

    def without(test: Array) -> tuple[Any, Array]:
        scorer, scores = learn(np.flatnonzero(~test), np.flatnonzero(test))
        return None if test.any() else scorer, scores

    run = map if len(data.tokens.ids) > TOO_LARGE_TO_FIT_TWICE_AT_ONCE else in_threads
    (scorer, _), *checks = run(without, [np.zeros_like(data.positive), *tests])
    scores = np.concatenate([scores for _, scores in checks])
    truth = np.concatenate([data.positive[test] for test in tests])
    checked = calibrate_and_check(scores, truth)
    return Model(classifier, scorer, *checked, data.account.meanings, (positives, negatives))


def _held_out(data: Labelled) -> list[Array]:
    """A fifth of the reviews or, where a class is small, each fifth in turn."""
    labels, (groups, _) = data.positive.astype(int), data.groups
    if np.bincount(labels).min() >= ENOUGH_FOR_ONE_HOLD_OUT:
        return [hold_out(labels, groups, 0.2, seed=0)]
    folds = into_folds(labels, groups, 5, seed=0)
    return [folds == fold for fold in np.unique(folds)]
