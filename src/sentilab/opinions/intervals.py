"""95% intervals for a share whose classes were only estimated."""

import numpy as np

from sentilab.evaluation.estimates import Z
from sentilab.kernels import Array
from sentilab.opinions.prior_shift import group_sums


def misclassified(
    scores: Array, group: Array, shares: Array, held_out: Array, labels: Array, drift: Array
) -> tuple[Array, Array]:
    """The ends for each group and class, where the classes were only estimated.

    `scores` and `held_out` have a column for each class. Undoing the held-out classes' mean scores
    gives votes that average 1 in their own class and 0 in the others, so a group's mean vote is its
    share without bias (Bella et al., 2010). The interval holds each share s that a score test of
    the mean vote accepts (Fieller, 1954). Its variance has three parts: the group's reviews, the
    held-out reviews, and `drift`, how far each mean score may move with the model's leaning.
    For a model without errors this is Wilson's interval. `shares` are the estimates.
    """
    classes = scores.shape[1]
    sizes, known = np.bincount(group, minlength=len(shares)), np.bincount(labels, minlength=classes)
    sizes = np.maximum(sizes, 1)
    means = group_sums(held_out, labels, classes) / known[:, None]
    undo = np.linalg.pinv(means)
    observed = group_sums(scores, group, len(shares)) @ undo / sizes[:, None]
    # An unseen error in each class, so that a flawless small sample proves no flawless model.
    squares = group_sums((held_out @ undo - np.eye(classes)[labels]) ** 2, labels, classes)
    spread = (squares + 1) / (known[:, None] + 1)

    drift = drift * np.diag(undo)

    low, high = np.empty((2, *shares.shape))
    for own in range(classes):
        rest = np.where(np.arange(classes) == own, 0, shares + 0.01)
        rest /= rest.sum(axis=1, keepdims=True)
        inside, outside = spread[own, own], rest @ spread[:, own]
        doubt = spread[:, own] / known
        doubt_inside, doubt_outside = doubt[own], rest**2 @ doubt
        # The variance at s is a s² + b s + c.
        a = doubt_inside + doubt_outside - 1 / sizes
        b = (inside - outside + 1) / sizes - 2 * doubt_outside
        c = outside / sizes + doubt_outside + drift[:, own] ** 2
        # The estimate uses more of the scores than their mean, so it gets the same allowance.
        ends = [
            *_accepted(observed[:, own].clip(0, 1), a, b, c),
            *_accepted(shares[:, own], a, b, c),
        ]
        low[:, own], high[:, own] = np.min(ends, axis=0), np.max(ends, axis=0)
    return np.minimum(low, shares), np.maximum(high, shares)


def _accepted(observed: Array, a: Array, b: Array, c: Array) -> tuple[Array, Array]:
    """The s for which (observed - s)² ≤ Z² (a s² + b s + c); all of them if that is unbounded."""
    square, linear, constant = 1 - Z**2 * a, 2 * observed + Z**2 * b, observed**2 - Z**2 * c
    bounded = square > 0
    root = np.sqrt(np.maximum(linear**2 - 4 * square * constant, 0))
    low, high = ((linear + sign * root) / (2 * np.where(bounded, square, 1)) for sign in (-1, 1))
    return np.where(bounded, low.clip(0, 1), 0), np.where(bounded, high.clip(0, 1), 1)
