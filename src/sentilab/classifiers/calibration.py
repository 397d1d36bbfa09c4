"""Turns what a classifier says of held-out reviews into probabilities (after Platt, 1999)."""

from typing import NamedTuple

import numpy as np

from sentilab.corpora.splits import TRAIN_ONLY, hold_out, into_folds
from sentilab.kernels import Array

FOLDS = 5
ENOUGH_FOR_ONE_HOLD_OUT = 1500  # reviews on each side
MOST_CALIBRATED = 50_000  # reviews: more would change nothing


class Belief(NamedTuple):
    """A normal prior on the weights, which decides where there are few reviews."""

    mean: Array  # signals × classes
    precision: Array  # for each signal


class Calibration(NamedTuple):
    """Multinomial logistic regression, whose intercepts are the classes' base rates.

    So a review whose signals are all zero gets the base rates.
    """

    log_base: Array
    weights: Array  # signals × classes

    def logits(self, signals: Array) -> Array:
        return self.log_base + signals @ self.weights


def softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True, initial=-np.inf))
    return powers / powers.sum(axis=1, keepdims=True)


def log_shares(labels: Array, classes: int) -> Array:
    """Of each class, with half a review added so that none is impossible."""
    counts = np.bincount(labels, minlength=classes) + 0.5
    return np.log(counts / counts.sum())


def positions(classes: int) -> Array:
    """The classes on a line of length one, about zero."""
    return np.linspace(-0.5, 0.5, classes)


def held_out_folds(labels: Array, groups: Array, fewest: int, every_row: bool = False) -> Array:
    """A fifth of the reviews or, if the `fewest` on a side are few, each fifth in turn."""
    if fewest >= ENOUGH_FOR_ONE_HOLD_OUT and not every_row:
        return np.where(hold_out(labels, groups, 1 / FOLDS, seed=0), 0, TRAIN_ONLY)
    return np.unique(into_folds(labels, groups, FOLDS, seed=0), return_inverse=True)[1]


def left_out(folds: Array) -> list[Array]:
    """The rows that each fit leaves out: none, and then each fold."""
    return [np.zeros(len(folds), bool), *(folds == fold for fold in range(folds.max() + 1))]


def calibrate(signals: Array, labels: Array, log_base: Array, belief: Belief) -> Calibration:
    some = slice(None, None, len(labels) // MOST_CALIBRATED + 1)
    return Calibration(log_base, regress(signals[some], labels[some], log_base, belief))


def cross_calibrated(
    signals: Array, labels: Array, calibration: Calibration, belief: Belief
) -> Array:
    """Each review's probabilities, by a calibration that it did not help to fit."""
    if len(labels) > 1000 * calibration.weights.size:  # no review has any say among so many
        return softmax(calibration.logits(signals))
    part = np.empty(len(labels), int)
    part[np.argsort(labels, kind="stable")] = np.arange(len(labels)) % FOLDS
    logits = np.empty((len(labels), len(calibration.log_base)))
    for own in (part == number for number in range(FOLDS)):
        weights = regress(
            signals[~own], labels[~own], calibration.log_base, belief, calibration.weights
        )
        logits[own] = calibration.log_base + signals[own] @ weights
    return softmax(logits)


def regress(
    signals: Array, labels: Array, offsets: Array, belief: Belief, start: Array | None = None
) -> Array:
    """The most probable weights for logits = offsets + signals · weights, by Newton's method.

    As in Platt's method, a review of a class of n counts as (n + 1) / (n + 2) of one, so that a
    few reviews without an error do not make a model certain.
    """
    width, classes = belief.mean.shape
    doubt = 1 / (np.bincount(labels, minlength=classes) + 2)[labels, None]
    targets = np.where(np.arange(classes) == labels[:, None], 1 - doubt, doubt / (classes - 1))
    precision = 2 * belief.precision[:, None]  # of two classes, each has half of the log-odds

    def loss_and_p(weights: Array) -> tuple[float, Array]:
        p = softmax(offsets + signals @ weights)
        surprise = -np.sum(targets * np.log(np.maximum(p, 1e-300)))
        return surprise + np.sum(precision * (weights - belief.mean) ** 2) / 2, p

    weights = belief.mean if start is None else start
    loss, p = loss_and_p(weights)
    for _ in range(100):
        gradient = signals.T @ (p - targets) + precision * (weights - belief.mean)
        curvature = _curvature(signals, p) + np.diag(np.tile(precision[:, 0], classes))
        step = np.linalg.solve(curvature, gradient.T.ravel()).reshape(classes, width).T
        if np.sum(step * gradient) < 1e-3:
            return weights - step
        while (tried := loss_and_p(weights - step))[0] > loss:
            step /= 2
        weights, (loss, p) = weights - step, tried
    return weights


def _curvature(signals: Array, p: Array) -> Array:
    width, classes = signals.shape[1], p.shape[1]
    spread = (p[:, :, None] * signals[:, None, :]).reshape(len(p), classes * width)
    curvature = -spread.T @ spread
    for own in (slice(k * width, (k + 1) * width) for k in range(classes)):
        curvature[own, own] += signals.T @ spread[:, own]
    return curvature
