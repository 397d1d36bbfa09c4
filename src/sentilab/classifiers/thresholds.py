"""Chooses the score above which a review is called positive."""

from typing import Any

import numpy as np

from sentilab.kernels import Array


def mean_f1(positive: Array, predicted: Array) -> float:
    """The mean of the two classes' F1, which the larger class cannot carry alone."""
    right = predicted == positive
    return float(_mean_f1((right & positive).sum(), (right & ~positive).sum(), (~right).sum()))


def best_threshold(positive: Array, scores: Array) -> float:
    """The midpoint between two neighbouring scores that gives the highest mean F1."""
    values, places = np.unique(scores, return_inverse=True)
    if len(values) < 2:
        return 0.0
    missed = np.cumsum(np.bincount(places, positive))[:-1]
    rejected = np.cumsum(np.bincount(places, ~positive))[:-1]
    errors = missed + (~positive).sum() - rejected
    best = np.argmax(_mean_f1(positive.sum() - missed, rejected, errors))
    return float(values[best] + values[best + 1]) / 2


def _mean_f1(true_positives: Any, true_negatives: Any, errors: Any) -> Any:
    return sum(
        right / np.maximum(2 * right + errors, 1) for right in (true_positives, true_negatives)
    )
