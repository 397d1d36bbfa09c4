"""Ordered classes by an NBSVM for each threshold between two of them (Frank and Hall, 2001).

Two classes are the case of one threshold. A calibration on held-out reviews joins the thresholds'
signals into probabilities.

An NBSVM's score suits reviews as long as those it learnt from. On a few words its bias would
decide, and that points wherever length goes with class. So the less evidence a text holds, the more
its signals pass from the SVM to naive Bayes, which says nothing of a text without evidence.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from sentilab.classifiers.calibration import Belief, positions
from sentilab.classifiers.nbsvm import NbsvmOptions, fit_nbsvm
from sentilab.features.rows import BinaryRows
from sentilab.kernels import Array, kernel

HALFWAY = 0.1  # the SVM's say is halved at this share of the training reviews' median ‖r‖²
FEW = 3  # and again at so many known n-grams
# For the SVM's score, its bias, and naive Bayes. Whole reviews tell little of the last.
EXPECTED_WEIGHTS, PRECISIONS = (5.0, 0.0, 2.4), (0.05, 0.05, 50.0)


@dataclass(frozen=True)
class Thresholds:
    """`weights[g, t]` holds n-gram g's w and r at threshold t, and `halfway[t]` a value of ‖r‖²."""

    weights: Array
    halfway: Array

    @classmethod
    def fit(
        cls,
        rows: BinaryRows,
        labels: Array,
        classes: int,
        train: Array,
        min_df: int | Array,
        options: NbsvmOptions,
    ) -> Self:
        weights, halfway = np.empty((rows.width, classes - 1, 2), np.float32), np.empty(classes - 1)
        for threshold in range(classes - 1):
            fitted = fit_nbsvm(rows, labels > threshold, train, min_df, options)
            weights[:, threshold, 0], weights[:, threshold, 1] = fitted.w, fitted.r
            typical = np.median(fitted.squares[train]) if len(train) else 0
            halfway[threshold] = max(HALFWAY * typical, 1e-6)
        return cls(weights, halfway)

    def signals(self, rows: BinaryRows, among: Array | None = None) -> tuple[Array, Array]:
        """For each row and threshold: g Σw / ‖r‖, g, and (1 - g) Σr / √m. Also each row's m.

        m counts the row's known n-grams, and g = ‖r‖² / (‖r‖² + halfway) · m² / (m² + FEW²).
        """
        w, r, squares, known = self._sums(rows, among)
        say, per_w, per_r = self._factors(squares, known)
        signals = np.stack([per_w * w, say, per_r * r], axis=-1)
        return signals.reshape(len(w), 3 * len(self.halfway)), known.max(axis=1)

    def shares(self, rows: BinaryRows, slopes: Array) -> Array:
        """For each row, what one unit of each of `weights[g]` adds to signals · slopes."""
        _, _, squares, known = self._sums(rows, None)
        _, per_w, per_r = self._factors(squares, known)
        return np.stack([per_w * slopes[0::3], per_r * slopes[2::3]], axis=-1)

    def _factors(self, squares: Array, known: Array) -> tuple[Array, Array, Array]:
        say = squares / (squares + self.halfway) * known**2 / (known**2 + FEW**2)
        return say, say / np.sqrt(squares + 1e-30), (1 - say) / np.sqrt(np.maximum(known, 1))

    def _sums(self, rows: BinaryRows, among: Array | None) -> Array:
        among = np.arange(rows.shape[0]) if among is None else among
        sums = np.empty((4, len(among), len(self.halfway)))
        _sum(rows.indptr, rows.indices, among, self.weights.reshape(-1), sums)
        return sums


def belief(classes: int) -> Belief:
    """That each threshold's signals favour the higher classes."""
    each = np.tile(EXPECTED_WEIGHTS, classes - 1) / np.sqrt(classes - 1)
    return Belief(np.outer(each, positions(classes)), np.tile(PRECISIONS, classes - 1))


def verdicts(probabilities: Array) -> Array:
    """The likeliest of up to three classes. Of more, the median, which has the least mean error."""
    if probabilities.shape[1] <= 3:
        return probabilities.argmax(axis=1)
    return (probabilities.cumsum(axis=1)[:, :-1] < 0.5).sum(axis=1)


@kernel
def _sum(indptr: Array, indices: Array, among: Array, weights: Array, sums: Array) -> None:
    """Σw, Σr, Σr² and the count of r ≠ 0, for each of some rows and each threshold."""
    thresholds = sums.shape[2]
    for place, row in enumerate(among):
        for threshold in range(thresholds):
            total_w = total_r = squares = 0.0
            known = 0
            for ngram in indices[indptr[row] : indptr[row + 1]]:
                cell = np.uint64(2 * (ngram * thresholds + threshold))
                w, r = weights[cell], weights[cell + np.uint64(1)]
                total_w, total_r, squares = total_w + w, total_r + r, squares + r * r
                known += r != 0
            sums[0, place, threshold], sums[1, place, threshold] = total_w, total_r
            sums[2, place, threshold], sums[3, place, threshold] = squares, known
