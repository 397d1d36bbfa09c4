"""χ² selection as a scikit-learn transformer."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from sentilab.errors import SentilabError
from sentilab.features.selection import best, relevance
from sentilab.kernels import Array


class ChiSquareSelector(SelectorMixin, BaseEstimator):
    """Keeps the `k` features whose presence depends most on the class, or all if there are fewer.

    With more than two classes a feature's score is its highest against any one class.
    """

    def __init__(self, k: int = 100_000) -> None:
        self.k = k

    def fit(self, X: Any, y: Any) -> Self:
        if self.k < 1:
            raise SentilabError(f"k must be at least 1, not {self.k}.")
        X, y = validate_data(self, X, y, accept_sparse="csr")
        present, (classes, sizes) = X != 0, np.unique(y, return_counts=True)
        counts = [np.asarray(present[y == label].sum(axis=0)).ravel() for label in classes]
        self.scores_ = relevance(np.array(counts), sizes)
        return self

    def _get_support_mask(self) -> Array:
        check_is_fitted(self)
        mask = np.zeros(len(self.scores_), bool)
        mask[best(self.scores_, self.k)] = True
        return mask

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.target_tags.required = True
        return tags
