"""What Passive-Aggressive and Winnow share: a weight for each feature, learnt a row at a time."""

from typing import Any, NamedTuple, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from sentilab.classifiers.base import BinaryClassifier
from sentilab.errors import SentilabError
from sentilab.features.rows import BinaryRows
from sentilab.kernels import Array


class Rows(NamedTuple):
    indptr: Array
    indices: Array
    values: Array | None  # None where all are one


class OnlineClassifier(BinaryClassifier):
    """Subclasses give `_start`, `_learn` and `decision_function`."""

    passes: int
    shuffle: bool
    random_state: int | None

    def fit(self, X: Any, y: Any) -> Self:
        """Make `passes` passes from the initial weights, over one shuffle of the rows."""
        self._check_options()
        rows, signs = self._rows(X, reset=True), self._signs(y)
        check_consistent_length(rows.indptr[1:], signs)
        order = np.arange(len(signs))
        if self.shuffle:
            np.random.default_rng(self.random_state).shuffle(order)
        self._start()
        self._train(rows, signs, order)
        return self

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> Self:
        """Make one pass in the order given. A first batch of one class needs `classes`."""
        self._check_options()
        first = not hasattr(self, "coef_")
        rows, y = self._rows(X, reset=first), np.asarray(y).ravel()
        check_consistent_length(rows.indptr[1:], y)
        if first:
            self._signs(y if classes is None else classes)
            self._start()
        if not np.isin(y, self.classes_).all():
            raise SentilabError(f"The labels must be among {self.classes_.tolist()}.")
        self._learn(rows, np.where(y == self.classes_[1], 1.0, -1.0), np.arange(len(y)))
        return self

    def _train(self, rows: Rows, signs: Array, order: Array) -> None:
        for _ in range(self.passes):
            self._learn(rows, signs, order)

    def _start(self) -> None:
        raise NotImplementedError

    def _learn(self, rows: Rows, signs: Array, order: Array) -> None:
        raise NotImplementedError

    def _products(self, X: Any) -> Array:
        """The dot product of each row with the weights."""
        check_is_fitted(self)
        rows = self._rows(X, reset=False)
        if rows.values is None:
            return BinaryRows(rows.indptr, rows.indices, self.n_features_in_).dot(self.coef_[0])
        shape = (len(rows.indptr) - 1, self.n_features_in_)
        return csr_matrix((rows.values, rows.indices, rows.indptr), shape=shape) @ self.coef_[0]

    def _rows(self, X: Any, reset: bool) -> Rows:
        if isinstance(X, BinaryRows):
            validate_data(self, X, reset=reset, skip_check_array=True)
            return Rows(X.indptr, X.indices, None)
        X = csr_matrix(validate_data(self, X, reset=reset, accept_sparse="csr", dtype=np.float64))
        if not X.has_canonical_format:
            X = X.copy()
            X.sum_duplicates()
        return Rows(X.indptr, X.indices, X.data)
