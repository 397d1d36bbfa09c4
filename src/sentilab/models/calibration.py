"""Turns scores into probabilities (Platt, 1999), and counts the errors that remain."""

from typing import NamedTuple

import numpy as np

from sentilab.kernels import Array


class Calibration(NamedTuple):
    """The log-odds of a positive review are `slope · score + intercept`."""

    slope: float
    intercept: float

    def log_odds(self, scores: Array) -> Array:
        return self.slope * scores + self.intercept


class Confusion(NamedTuple):
    """Counts of reviews, by their true class and whether the model got them right."""

    true_positive: int = 0
    false_negative: int = 0
    false_positive: int = 0
    true_negative: int = 0

    @classmethod
    def of(cls, positive: Array, predicted: Array) -> "Confusion":
        return cls(*np.bincount(2 * ~positive + ~predicted, minlength=4).tolist())

    @property
    def accuracy(self) -> float:
        return (self.true_positive + self.true_negative) / sum(self)

    def of_class(self, positive: bool) -> tuple[float, float, float]:
        """Precision, recall and F1."""
        right, missed, wrong, _ = self if positive else self[::-1]
        return (
            right / max(right + wrong, 1),
            right / max(right + missed, 1),
            2 * right / max(2 * right + wrong + missed, 1),
        )

    def of_majority(self) -> "Confusion":
        """What always naming the larger class would score on the same reviews."""
        positives, negatives = sum(self[:2]), sum(self[2:])
        if positives >= negatives:
            return Confusion(true_positive=positives, false_positive=negatives)
        return Confusion(false_negative=positives, true_negative=negatives)


def sigmoid(log_odds: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def calibrate(scores: Array, positive: Array) -> Calibration:
    """Logistic regression on held-out scores, with Platt's softened targets.

    The slope stays above zero, so that noise in a few reviews cannot turn a model round.
    """
    positives, negatives = positive.sum(), (~positive).sum()
    targets = np.where(positive, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    centre, spread = scores.mean(), scores.std() or 1.0
    design = np.column_stack([(scores - centre) / spread, np.ones(len(scores))])

    def loss(line: Array) -> float:
        log_odds = design @ line
        return float(np.sum(np.logaddexp(0, log_odds) - targets * log_odds))

    line = np.zeros(2)
    for _ in range(100):
        p = sigmoid(design @ line)
        curvature = design.T * (p * (1 - p)) @ design + 1e-9 * np.eye(2)
        step = np.linalg.solve(curvature, design.T @ (p - targets))
        while loss(line - step) > loss(line):
            step /= 2
        line -= step
        if np.abs(step).max() < 1e-7:
            break
    if line[0] < 0.1:
        line = np.array([0.1, np.log(targets.sum() / (1 - targets).sum())])
    return Calibration(float(line[0] / spread), float(line[1] - line[0] * centre / spread))


def calibrate_and_check(scores: Array, positive: Array) -> tuple[Calibration, Confusion]:
    """No review is judged by a calibration that it helped to fit."""
    fifth = np.empty(len(scores), int)
    fifth[np.argsort(positive, kind="stable")] = np.arange(len(scores)) % 5
    predicted = np.empty(len(scores), bool)
    for part in range(5):
        own = fifth == part
        predicted[own] = calibrate(scores[~own], positive[~own]).log_odds(scores[own]) > 0
    return calibrate(scores, positive), Confusion.of(positive, predicted)
