"""Curves: a classifier fitted again and again, on more reviews or more features."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sentilab.experiment.fitting import Fit, Options
from sentilab.experiment.folds import Fold
from sentilab.kernels import Array

LABELS = (10, 30, 100, 300, 1000, 3000)
MOST_TESTED = 2000


class Point(NamedTuple):
    series: str
    size: int
    features: int | None
    ids: Array
    predicted: Array


def labels_curve(name: str, fit: Fit, fold: Fold, options: Options, seed: int) -> Iterator[Point]:
    """A model on nested draws of the training reviews, with each class in proportion."""
    order = _stratified(fold.labels, seed)
    test = fold.test[np.unique(np.linspace(0, len(fold.test) - 1, MOST_TESTED).astype(int))]
    for size in LABELS:
        drawn = np.sort(order[:size])
        fewest = np.bincount(fold.labels[drawn], minlength=fold.labels.max() + 1).min()
        if len(drawn) == size and fewest >= 5:
            part = Fold(
                fold.number, fold.train[drawn], test, fold.labels[drawn], fold.groups[drawn]
            )
            fitted = fit(part, options)
            yield Point(name, size, fitted.features, test, fitted.answer().predicted)


def _stratified(labels: Array, seed: int) -> Array:
    """A shuffle, any beginning of which has the classes in their true proportions."""
    shuffled = np.random.default_rng(seed).permutation(len(labels))
    progress = np.empty(len(labels))
    for label in np.unique(labels):
        members = shuffled[labels[shuffled] == label]
        progress[members] = (np.arange(len(members)) + 0.5) / len(members)
    return np.argsort(progress, kind="stable")
