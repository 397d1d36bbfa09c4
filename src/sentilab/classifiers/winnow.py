"""Winnow, with the thresholds of Cui, Mittal and Datar."""

from typing import Any, Literal

import numpy as np
from sklearn.utils import Tags

from sentilab.classifiers.base import require_count, require_positive
from sentilab.classifiers.online import OnlineClassifier, Rows
from sentilab.classifiers.thresholds import best_threshold
from sentilab.features.rows import BinaryRows
from sentilab.kernels import Array, kernel, offsets_of


class Winnow(OnlineClassifier):
    """Calls a review positive if h(x), the sum of its features' weights, is above a threshold.

    Weights start at one. A positive review below the training threshold doubles those of its
    features, and a negative one above it halves them. Both thresholds are shares of |V|, the
    number of features. A feature is present where its value is above zero.

    With `test_threshold="auto"`, `fit` learns from four fifths of the rows and chooses it on the
    last fifth. It does not learn again from all: the last few mistakes can double every h(x).
    """

    def __init__(
        self,
        train_threshold: float = 1 / 2,
        test_threshold: float | Literal["auto"] = 1 / 128,
        passes: int = 1,
        shuffle: bool = True,
        random_state: int | None = 0,
    ) -> None:
        self.train_threshold = train_threshold
        self.test_threshold = test_threshold
        self.passes = passes
        self.shuffle = shuffle
        self.random_state = random_state

    def decision_function(self, X: Any) -> Array:
        """h(x) / |V|, less the test threshold."""
        return self._products(X) / self.n_features_in_ - self.threshold_

    def _check_options(self) -> None:
        require_count(self, "passes")
        require_positive(self, "train_threshold")
        if self.test_threshold != "auto":
            require_positive(self, "test_threshold")

    def _rows(self, X: Any, reset: bool) -> Rows:
        indptr, indices, values = super()._rows(X, reset)
        if values is None:
            return Rows(indptr, indices, None)
        return Rows(offsets_of(values > 0)[indptr], indices[values > 0], None)

    def _start(self) -> None:
        self.coef_ = np.ones((1, self.n_features_in_))
        auto = self.test_threshold == "auto"
        self.threshold_ = self.train_threshold if auto else float(self.test_threshold)

    def _train(self, rows: Rows, signs: Array, order: Array) -> None:
        cut = len(order) * 4 // 5 if self.test_threshold == "auto" else len(order)
        super()._train(rows, signs, order[:cut])
        if len(held := order[cut:]):
            h = BinaryRows(rows.indptr, rows.indices, self.n_features_in_).dot(self.coef_[0])
            self.threshold_ = best_threshold(signs[held] > 0, h[held]) / self.n_features_in_

    def _learn(self, rows: Rows, signs: Array, order: Array) -> None:
        threshold = self.train_threshold * self.n_features_in_
        _promote_and_demote(rows.indptr, rows.indices, signs, order, threshold, self.coef_[0])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # its thresholds suit large vocabularies only
        return tags


@kernel
def _promote_and_demote(
    indptr: Array, indices: Array, signs: Array, order: Array, threshold: float, weights: Array
) -> None:
    for row in order:
        features = indices[indptr[row] : indptr[row + 1]]
        h = 0.0
        for feature in features:
            h += weights[np.uint32(feature)]
        if signs[row] * (h - threshold) < 0:
            for feature in features:
                weights[np.uint32(feature)] *= 2.0 if signs[row] > 0 else 0.5
