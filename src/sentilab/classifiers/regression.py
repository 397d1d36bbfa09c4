"""Ratings by regression, as in Pang and Lee (ACL 2005), here with a squared loss."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import Ridge
from sklearn.preprocessing import normalize
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from sentilab.classifiers.base import require_positive
from sentilab.kernels import Array


class RoundedRegression(ClassifierMixin, BaseEstimator):
    """Ridge regression of a class's rank on rows of unit length, rounded to the nearest rank."""

    def __init__(self, alpha: float = 1.0) -> None:
        self.alpha = alpha

    def fit(self, X: Any, y: Any) -> Self:
        require_positive(self, "alpha")
        X, y = validate_data(self, X, y, accept_sparse="csr")
        self.classes_, ranks = np.unique(y, return_inverse=True)
        self.ridge_ = Ridge(self.alpha, solver="lsqr").fit(normalize(X), ranks)
        return self

    def decision_function(self, X: Any) -> Array:
        """Minus the distance to each class's rank. For two classes, the lead of the second."""
        distances = self._distances(X)
        return distances[:, 0] - distances[:, 1] if len(self.classes_) == 2 else -distances

    def predict(self, X: Any) -> Array:
        nearest = self._distances(X).argmin(axis=1)
        return self.classes_[nearest]

    def _distances(self, X: Any) -> Array:
        check_is_fitted(self)
        ranks = self.ridge_.predict(
            normalize(validate_data(self, X, reset=False, accept_sparse="csr"))
        )
        return np.abs(ranks[:, None] - np.arange(len(self.classes_)))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
