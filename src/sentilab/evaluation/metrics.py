"""Scores of a classifier, for any number of ordered classes.

They are computed from confusion matrices: a row for each true class, a column for each predicted
one, and any batch axes before those. A ratio of nothing, such as the precision of a class that is
never predicted, is 0.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def confusion(labels: ArrayLike, predicted: ArrayLike, classes: int = 2) -> NDArray:
    """The confusion matrix of classes numbered from 0. Booleans count as 0 and 1."""
    cells = np.asarray(labels, np.intp) * classes + np.asarray(predicted, np.intp)
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


def confusion_by_threshold(positive: ArrayLike, scores: ArrayLike) -> tuple[NDArray, NDArray]:
    """The midpoints between neighbouring scores, and the confusion matrix of cutting at each."""
    values, places = np.unique(scores, return_inverse=True)
    counts = np.bincount(2 * places + np.asarray(positive, np.intp), minlength=2 * len(values))
    at_value = counts.reshape(-1, 2)
    below = at_value.cumsum(axis=0)[:-1]
    above = at_value.sum(axis=0) - below
    return (values[:-1].astype(float) + values[1:]) / 2, np.stack([below, above], axis=-1)


def support(matrix: NDArray) -> NDArray:
    """How many reviews each class has."""
    return matrix.sum(axis=-1)


def accuracy(matrix: NDArray) -> NDArray:
    return _ratio(_right(matrix).sum(axis=-1), _total(matrix))


def precision(matrix: NDArray) -> NDArray:
    """For each class, along the last axis, as are `recall` and `f1`."""
    return _ratio(_right(matrix), matrix.sum(axis=-2))


def recall(matrix: NDArray) -> NDArray:
    return _ratio(_right(matrix), support(matrix))


def f1(matrix: NDArray) -> NDArray:
    return _ratio(2 * _right(matrix), support(matrix) + matrix.sum(axis=-2))


def weighted(by_class: NDArray, matrix: NDArray) -> NDArray:
    """The mean of the classes' scores, weighted by the classes' sizes."""
    return _ratio((by_class * support(matrix)).sum(axis=-1), _total(matrix))


def macro_f1(matrix: NDArray) -> NDArray:
    """The plain mean of all the classes' F1, which the largest class cannot carry alone."""
    return f1(matrix).mean(axis=-1)


def balanced_accuracy(matrix: NDArray) -> NDArray:
    """The plain mean of the recall of the classes that have reviews."""
    return _ratio(recall(matrix).sum(axis=-1), (support(matrix) > 0).sum(axis=-1))


def mean_error(matrix: NDArray) -> NDArray:
    """The mean absolute error, in classes."""
    return _ratio(_total(matrix * _distances(matrix)), _total(matrix))


def kappa(matrix: NDArray) -> NDArray:
    """Cohen's κ with quadratic weights: 0 for guessing, 1 for no errors."""
    penalties = _distances(matrix).astype(float) ** 2
    by_chance = ((support(matrix) @ penalties) * matrix.sum(axis=-2)).sum(axis=-1)
    return _ratio(by_chance - _total(matrix * penalties) * _total(matrix), by_chance)


def _right(matrix: NDArray) -> NDArray:
    return matrix.diagonal(axis1=-2, axis2=-1)


def _total(matrix: NDArray) -> NDArray:
    return matrix.sum(axis=(-2, -1))


def _distances(matrix: NDArray) -> NDArray:
    classes = np.arange(matrix.shape[-1])
    return abs(classes[:, None] - classes)


def _ratio(part: NDArray, whole: NDArray) -> NDArray:
    return part / np.where(whole > 0, whole, 1)
