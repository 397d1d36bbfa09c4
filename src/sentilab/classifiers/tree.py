"""A decision tree for wide, sparse rows."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from sentilab.classifiers.base import classes_of, require_count
from sentilab.classifiers.cart import CELL, grow, leaves
from sentilab.kernels import Array


class DecisionTree(ClassifierMixin, BaseEstimator):
    """The tree of scikit-learn's `DecisionTreeClassifier`, with its defaults.

    Each split has the lowest Gini impurity of all, and its threshold lies midway between two
    values. Of equally good columns one is drawn at random. It grows until its leaves are pure.
    """

    def __init__(self, max_depth: int | None = None, random_state: int | None = 0) -> None:
        self.max_depth = max_depth
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        self._check_options()
        X = self._matrix(X, reset=True)
        self.classes_, labels = classes_of(y)
        check_consistent_length(X, labels)
        keys = np.random.default_rng(self.random_state).integers(2**32, size=X.shape[1])
        self.nodes_, self.counts_ = grow(_cells(X, labels), labels, keys, self.max_depth or -1)
        return self

    def predict_proba(self, X: Any) -> Array:
        check_is_fitted(self, "nodes_")
        X = self._matrix(X, reset=False)
        counts = self.counts_[leaves(self.nodes_, X.indptr, X.indices, X.data, X.shape[1])]
        return counts / counts.sum(axis=1, keepdims=True)

    def predict(self, X: Any) -> Array:
        places = self.predict_proba(X).argmax(axis=1)
        return self.classes_[places]

    def _check_options(self) -> None:
        if self.max_depth is not None:
            require_count(self, "max_depth")

    def _matrix(self, X: Any, reset: bool) -> Any:
        X = validate_data(self, X, reset=reset, accept_sparse="csr", dtype=np.float32)
        X = sparse.csr_array(X, copy=True)
        X.sum_duplicates()
        X.eliminate_zeros()
        return X

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


def _cells(X: Any, labels: Array) -> Array:
    """Sorted by column, and then by value."""
    X = X.tocoo()
    magnitudes = np.abs(X.data).view(np.int32)  # a float's bits rise with it
    order = np.argsort((X.col.astype(np.int64) << 32) + np.where(X.data < 0, -1, 1) * magnitudes)
    columns = [X.col[order], X.data[order], X.row[order], labels[X.row[order]]]
    return np.rec.fromarrays(columns, CELL).view(CELL, np.ndarray)
