"""Scores from confusion counts, whose last axis is `CELLS`.

A ratio of nothing, such as the precision of a class that is never predicted, is 0.
"""

import numpy as np
from numpy.typing import NDArray

CELLS = ("tn", "fp", "fn", "tp")  # a review's cell is 2 * label + predicted
Metrics = dict[str, tuple[NDArray, NDArray]]


def metrics(counts: NDArray) -> Metrics:
    """Each score, with the number of coin tosses that would make it as precise.

    `precision`, `recall` and `f1` are overall: the classes' scores, weighted by their sizes.
    """
    tn, fp, fn, tp = np.moveaxis(counts, -1, 0)
    total = tn + fp + fn + tp
    positive, negative = _of_class(tp, fp, fn), _of_class(tn, fn, fp)
    scores = {"accuracy": (_ratio(tp + tn, total), total)}
    for name in positive:
        scores[f"{name}_pos"], scores[f"{name}_neg"] = positive[name], negative[name]
        weighted = positive[name][0] * (tp + fn) + negative[name][0] * (tn + fp)
        scores[name] = _ratio(weighted, total), total
    return scores


def _of_class(found: NDArray, false: NDArray, missed: NDArray) -> Metrics:
    f1 = _ratio(2 * found, 2 * found + false + missed)
    return {
        "precision": (_ratio(found, found + false), found + false),
        "recall": (_ratio(found, found + missed), found + missed),
        # By the delta method, F1 has the variance of a share of this many tosses.
        "f1": (f1, (2 * found + false + missed) / (2 - f1)),
    }


def _ratio(part: NDArray, whole: NDArray) -> NDArray:
    return part / np.maximum(whole, 1)
