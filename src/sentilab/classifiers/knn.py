"""The k nearest neighbours' vote, with ties shared so that the order of the rows plays no part."""

from typing import Any, Self

import numpy as np
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from sentilab.classifiers.base import BinaryClassifier, require_count
from sentilab.classifiers.distances import Frame, as_matrix, map_distances
from sentilab.errors import SentilabError
from sentilab.kernels import Array

ROUNDING = 1e-12  # distances this close, for their size, are equal


class NearestNeighbours(BinaryClassifier):
    """Exact k-nearest neighbours by Euclidean distance, on sparse or dense rows.

    All the rows at the k-th distance share the votes that nearer rows leave over, which is the mean
    result of every way to break the tie. An even vote goes to the first class.
    """

    def __init__(self, k: int = 5) -> None:
        self.k = k

    def fit(self, X: Any, y: Any) -> Self:
        require_count(self, "k")
        X = as_matrix(self, X, reset=True)
        self.signs_ = self._signs(y)
        check_consistent_length(X, self.signs_)
        if X.shape[0] < self.k:
            raise SentilabError(
                f"KNN with k = {self.k} needs at least {self.k} training rows, but there are only "
                f"{X.shape[0]}. Add rows or lower k."
            )
        self.frame_ = Frame(X)
        self.points_ = self.frame_.points(X)
        return self

    def decision_function(self, X: Any) -> Array:
        """The second class's share of the votes less the first's, from -1 to 1."""
        check_is_fitted(self, "points_")
        queries = self.frame_.points(as_matrix(self, X, reset=False))
        return map_distances(
            lambda distances, span: self._vote(distances, queries.norms[span]),
            self.points_,
            queries,
        )

    def _vote(self, distances: Array, norms: Array) -> Array:
        kth = np.partition(distances, self.k - 1)[:, self.k - 1]
        slack = ROUNDING * (norms + np.abs(kth))
        within = np.flatnonzero(distances <= (kth + slack)[:, None])
        queries, rows = np.divmod(within, len(self.signs_))
        tied = distances[queries, rows] >= (kth - slack)[queries]
        signs = self.signs_[rows]

        def total(values: Array) -> Array:
            return np.bincount(queries, values)

        left_over = self.k - total(~tied)
        return (total(signs * ~tied) + left_over * total(signs * tied) / total(tied)) / self.k
